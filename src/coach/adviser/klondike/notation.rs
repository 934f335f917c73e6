//! Translates between the plain engine and the specialist's boards.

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

/// The position with its talon taken as known and its face-down column cards as not, if it is Klondike's.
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
        stock:
            Stock { deals: Deals::Waste, draw: draw @ (1 | 3), passes: Passes::Unlimited, deal_on_empty: _ },
        scoring: _,
        timed: _,
    } = *rules
    else {
        return None;
    };
    let piles = position.piles();
    let talon: Vec<u8> =
        piles.waste.iter().chain(piles.stock.iter().rev()).map(|laid| id_of(laid.card)).collect();
    let down = || piles.tableau.iter().flatten().filter(|laid| !laid.up);
    if !piles.reserve.is_empty() || talon.len() > MOST_IN_TALON || down().count() > MOST_DOWN {
        return None;
    }
    let mut board = Board {
        home: set(piles.foundations.iter().flatten()),
        unseen: set(down()),
        talon: (1 << talon.len()) - 1,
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
    let talon = std::array::from_fn(|place| talon.get(place).copied().unwrap_or(0));
    Some((Setting { talon, draw: draw as u8, worry_back }, board))
}

/// The plain moves of a route, with the draws and the hops between twins that it leaves unsaid.
pub(super) fn moves_of(start: &Position, steps: &[Step]) -> Option<Vec<Move>> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for step in steps {
        let card = card_of(step.card);
        if step.place.is_some() {
            moves.extend(position.draw_until(|waste| waste.last().is_some_and(|top| top.card == card))?);
        }
        let cover = position
            .piles()
            .tableau
            .iter()
            .flat_map(|column| column.windows(2))
            .find(|pair| pair[0].card == card);
        if let Some(cover) = cover.map(|pair| pair[1].card).filter(|_| step.goes_home) {
            moves.push(send(&mut position, cover, false)?);
        }
        moves.push(send(&mut position, card, step.goes_home)?);
    }
    Some(moves)
}

/// Plays a card to a foundation, or else to a column.
fn send(position: &mut Position, wanted: Card, goes_home: bool) -> Option<Move> {
    let fits = |next: &Move| matches!(*next, Move::Shift { card, to, .. } if card == wanted && matches!(to, Place::Foundation(_)) == goes_home);
    position.legal_moves().into_iter().find(fits).filter(|&next| position.play(next).is_ok())
}
