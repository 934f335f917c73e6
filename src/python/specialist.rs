//! Lists the moves of Klondike and its near kin from tables, several times as fast as the rules do.
//!
//! It is not trusted: the rules check each move that is played, and the package's tests compare the two lists.

use crate::cards::{Card, Pack};
use crate::rules::building::{Foundation, Group, Ladder, Model, Runs, Spaces, Start, SuitRule, Take, Zone};
use crate::rules::{Game, Move, Place, Position};

/// A bit for each card, by its index.
type CardSet = u64;

const MOST_COLUMNS: usize = 16;

pub struct Specialist {
    /// For each card, those that may be put on it.
    builders: [CardSet; 52],
    /// For each card, those that it takes along if they lie on it.
    riders: [CardSet; 52],
    fill_a_space: CardSet,
    /// For each foundation, its cards in order and whether they may come back.
    ladders: Vec<(Vec<Card>, bool)>,
}

const fn only(card: Card) -> CardSet {
    1 << card.index()
}

fn cards_where(test: impl Fn(Card) -> bool) -> CardSet {
    (0..52).map(Card::from_index).filter(|&card| test(card)).map(only).sum()
}

fn ladder(pack: &Pack, foundation: &Foundation) -> Option<(Vec<Card>, bool)> {
    let &Foundation {
        take: Take::Cards,
        build: SuitRule::Suit,
        suit: Some(suit),
        start: Start::Rank(start),
        ladder: Ladder::Step(_),
        transfer: false,
        keeps_first: false,
        closes: false,
        capacity,
        worry_back,
        set: _,
        dealt: _,
        discard: _,
        shape: _,
    } = foundation
    else {
        return None;
    };
    let cards =
        (0..capacity).map(|height| Some(Card::new(foundation.rank_at(pack, start, false, height)?, suit)));
    Some((cards.collect::<Option<_>>()?, worry_back))
}

impl Specialist {
    /// There is one for a game of one pack, with nothing but columns, foundations in suit, a stock and a waste.
    pub fn of(game: &Game) -> Option<Self> {
        let model @ Model { pack, groups, foundations, bars, bases, .. } = game.rules().model()?;
        let columns @ Group {
            zone: Zone::Tableau,
            keeps_direction: false,
            base: None,
            limit: None,
            closes: false,
            spaces: spaces @ (Spaces::Any | Spaces::Kings | Spaces::None),
            runs: runs @ (Runs::Any | Runs::Heap | Runs::Single),
            places,
            links,
            wrap: _,
            refill: _,
            blind: _,
            faces: _,
            name: _,
            noun: _,
            shape: _,
        } = &groups[0]
        else {
            return None;
        };
        let is_simple = (pack.decks, pack.suits, links.len()) == (1, 4, 1)
            && places.len() <= MOST_COLUMNS
            && groups[1..].iter().all(|group| group.places.is_empty())
            && bars.is_empty()
            && !bases.are_shared();
        if !is_simple {
            return None;
        }
        let builders = std::array::from_fn(|parent| {
            cards_where(|card| columns.builds_on(pack, card, Card::from_index(parent)))
        });
        let space_rank = model.space_rank(columns, None);
        Some(Self {
            builders,
            riders: match runs {
                Runs::Any => builders,
                Runs::Heap => [CardSet::MAX; 52],
                _ => [0; 52],
            },
            fill_a_space: cards_where(|card| {
                *spaces != Spaces::None && space_rank.is_none_or(|rank| card.rank() == rank)
            }),
            ladders: foundations.iter().map(|foundation| ladder(pack, foundation)).collect::<Option<_>>()?,
        })
    }

    /// Gives every legal move of a position that is not won, in an order of its own.
    #[inline]
    pub fn list(&self, position: &Position, mut give: impl FnMut(Move)) {
        let piles = position.piles();
        let mut homes = [Place::Waste; 52];
        // The cards that may leave, those of them that are on top, and for each column the cards that may come.
        let mut tops = piles.waste.last().filter(|top| top.up).map_or(0, |top| only(top.card));
        let (mut free, mut wanted) = (tops, [0; MOST_COLUMNS]);
        for (index, pile) in piles.tableau.iter().enumerate() {
            let (mut own, mut above) = (0, 0);
            for laid in pile.iter().rev() {
                if !laid.up || above & !self.riders[laid.card.index()] != 0 {
                    break;
                }
                above = only(laid.card);
                own |= above;
                homes[laid.card.index()] = Place::Tableau(index as u8);
            }
            free |= own;
            wanted[index] = match pile.last() {
                None => self.fill_a_space,
                Some(top) => {
                    tops |= own & only(top.card);
                    if top.up { self.builders[top.card.index()] & !own } else { 0 }
                }
            };
        }
        for (index, (pile, (ladder, may_come_back))) in
            piles.foundations.iter().zip(&self.ladders).enumerate()
        {
            let foundation = Place::Foundation(index as u8);
            if let Some(&next) = ladder.get(pile.len()).filter(|&&next| tops & only(next) != 0) {
                give(Move::shift(next, homes[next.index()], foundation));
            }
            if let Some(top) = pile.last().filter(|_| *may_come_back) {
                free |= only(top.card);
                homes[top.card.index()] = foundation;
            }
        }
        for (index, wanted) in wanted[..piles.tableau.len()].iter().enumerate() {
            let mut cards = wanted & free;
            while cards != 0 {
                let card = cards.trailing_zeros() as usize;
                give(Move::shift(Card::from_index(card), homes[card], Place::Tableau(index as u8)));
                cards &= cards - 1;
            }
        }
        [Move::Draw, Move::Redeal].into_iter().filter(|&turn| position.check(turn).is_ok()).for_each(give);
    }
}
