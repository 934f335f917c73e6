//! Translates between the plain engine and Klondike's boards.

use super::board::{Board, COLUMNS, MOST_IN_TALON, NO_HEAD, Setting, Step};
use crate::cards::sets::{Cards, card_of, id_of};
use crate::cards::{Card, Pack};
use crate::rules::building::{
    Bases, Build, Centre, Deals, Foundations, Plain, Runs, Spaces, Stock, Tableau, Take,
};
use crate::rules::{Laid, Move, Passes, Place, Position};

/// The network was taught with no more than Klondike's own deal hides.
const MOST_DOWN: usize = 21;

fn set<'a>(cards: impl IntoIterator<Item = &'a Laid>) -> Cards {
    cards.into_iter().fold(0, |set, laid| set | 1 << id_of(laid.card))
}

/// The position, if it is Klondike's. Its face-down column cards are taken as unseen, and an endless talon as known.
pub(super) fn board_of(position: &Position) -> Option<(Setting, Board)> {
    let (rules, pack) = (position.game().rules().plain()?, &position.game().rules().pack);
    let Pack { decks: 1, suits: 4, ranks: 13, cards: None } = *pack else { return None };
    let Plain {
        deal: _,
        tableau:
            tableau @ Tableau {
                piles: COLUMNS,
                build: Build::Alternate,
                wrap: false,
                runs: Runs::Any,
                spaces: Spaces::Kings,
                centre: Centre::Pile,
                shape: _,
            },
        foundations: Foundations { piles: _, bases: Bases::Found, take: Take::Cards, discard: _, worry_back },
        cells: 0,
        reserve: _,
        stock: Stock { deals: Deals::Waste, draw: draw @ (1 | 3), passes, deal_on_empty: _ },
        scoring: _,
        timed: _,
    } = *rules
    else {
        return None;
    };
    let piles = position.piles();
    let is_endless = passes == Passes::Unlimited;
    let talon: Vec<&Laid> = piles.waste.iter().chain(piles.stock.iter().rev()).collect();
    let (known, blind) = talon.split_at(talon.iter().take_while(|laid| is_endless || laid.seen).count());
    let down = || piles.tableau.iter().flatten().filter(|laid| !laid.up);
    let is_too_large = talon.len() > MOST_IN_TALON || down().count() > MOST_DOWN;
    if !piles.reserve.is_empty() || is_too_large || known.len() < piles.waste.len() {
        return None;
    }
    let mut board = Board {
        home: set(piles.foundations.iter().flatten()),
        unseen: set(down().chain(blind.iter().copied())),
        places: std::array::from_fn(|place| known.get(place).map_or(0, |laid| id_of(laid.card))),
        talon: (1 << known.len()) - 1,
        blind: blind.len() as u8,
        redeals: position.redeals_left().map_or(1, |left| left as u8),
        waste: piles.waste.len() as u8,
        head: [NO_HEAD; COLUMNS],
        ..Board::default()
    };
    for (column, cards) in piles.tableau.iter().enumerate() {
        let (under, run) = cards.split_at(cards.iter().take_while(|laid| !laid.up).count());
        if under.len() >= COLUMNS
            || !run.windows(2).all(|pair| tableau.builds_on(pack, pair[1].card, pair[0].card))
        {
            return None;
        }
        board.down[column] = under.len() as u8;
        match run.split_first() {
            Some((head, built)) => {
                (board.unseen, board.built) = (board.unseen | set([head]), board.built | set(built));
                board = board.showing(column, id_of(head.card));
            }
            None => board.spaces += 1,
        }
    }
    Some((Setting { draw: draw as u8, is_endless, worry_back }, board))
}

/// The plain moves of a route, with the draws and the hops between twins that it leaves unsaid.
pub(super) fn moves_of(
    start: &Position,
    setting: &Setting,
    mut board: Board,
    steps: &[Step],
) -> Option<Vec<Move>> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for &step in steps {
        board.play(setting, step);
        let Step::Send { card, goes_home, place } = step else {
            moves.extend(position.draw_until(|waste| waste.len() == usize::from(board.waste))?);
            continue;
        };
        let card = card_of(card);
        if place.is_some() {
            moves.extend(position.draw_until(|waste| waste.last().is_some_and(|top| top.card == card))?);
        }
        let cover = position
            .piles()
            .tableau
            .iter()
            .flat_map(|column| column.windows(2))
            .find(|pair| pair[0].card == card);
        if let Some(cover) = cover.map(|pair| pair[1].card).filter(|_| goes_home) {
            moves.push(send(&mut position, cover, false)?);
        }
        moves.push(send(&mut position, card, goes_home)?);
    }
    Some(moves)
}

/// Plays a card to a foundation, or else to a column.
fn send(position: &mut Position, wanted: Card, goes_home: bool) -> Option<Move> {
    let fits = |next: &Move| matches!(*next, Move::Shift { card, to, .. } if card == wanted && matches!(to, Place::Foundation(_)) == goes_home);
    position.legal_moves().into_iter().find(fits).filter(|&next| position.play(next).is_ok())
}
