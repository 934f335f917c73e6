//! A foundation: a list of ranks and a suit test.

use crate::cards::sets::{CLUBS, Cards, PACK, of_rank};
use crate::cards::{Card, Pack, Suit};
use crate::rules::Laid;
use crate::rules::building::{Discard, Shape, SuitRule, Take};

#[derive(Clone, Debug)]
pub(crate) struct Foundation {
    /// Which set of the rule file it belongs to.
    pub set: usize,
    pub take: Take,
    pub build: SuitRule,
    /// The suit of its first card, if that is fixed.
    pub suit: Option<Suit>,
    pub start: Start,
    /// The card that is taken out of the pack for it before the deal.
    pub dealt: Option<Card>,
    pub ladder: Ladder,
    pub capacity: usize,
    pub discard: Discard,
    /// Its top card may go to the tableau.
    pub worry_back: bool,
    /// Its top card may go to a foundation of another set.
    pub transfer: bool,
    /// Its first card never leaves.
    pub keeps_first: bool,
    /// It turns face down when it is complete.
    pub closes: bool,
    pub shape: Shape,
}

/// The rank of a foundation's first card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    Rank(u8),
    /// That of the first card that went to any foundation.
    Shared,
    /// Any.
    Own,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ladder {
    /// So many ranks up, or down if it is negative, with King and Ace as neighbours.
    Step(i8),
    /// A cycle, which is entered at the start's rank.
    Listed(Vec<u8>),
    /// So many ranks up or down, as the first foundation with two cards goes.
    Chosen(i8),
    /// The ranks that the foundation before it holds, in any order. The first takes any.
    Osmosis,
}

impl Foundation {
    /// The rank at this height. There is none if the start is not among the ranks listed, or they have no order.
    pub fn rank_at(&self, pack: &Pack, start: u8, downward: bool, height: usize) -> Option<u8> {
        let stepped = |step: i8| pack.rank_above(start, height * step.rem_euclid(pack.ranks as i8) as usize);
        match self.ladder {
            Ladder::Step(step) => Some(stepped(step)),
            Ladder::Chosen(step) => Some(stepped(if downward { -step } else { step })),
            Ladder::Listed(ref ranks) => {
                Some(ranks[(ranks.iter().position(|&rank| rank == start)? + height) % ranks.len()])
            }
            Ladder::Osmosis => None,
        }
    }

    /// Every card that this pile takes next, and perhaps others.
    pub fn may_take(&self, pack: &Pack, pile: &[Laid]) -> Cards {
        let (Take::Cards, Start::Rank(start), Ladder::Step(_)) = (self.take, self.start, &self.ladder) else {
            return PACK;
        };
        let suit =
            pile.last().map_or(self.suit, |top| (self.build == SuitRule::Suit).then(|| top.card.suit()));
        self.rank_at(pack, start, false, pile.len()).map_or(PACK, of_rank)
            & suit.map_or(PACK, |suit| CLUBS << suit as u8)
    }

    /// Whether these cards are one whole suit or rank, as this foundation takes them.
    pub fn is_batch(&self, pack: &Pack, cards: &[Laid]) -> bool {
        let follows = |pair: &[Laid]| {
            let (under, over) = (pair[0].card, pair[1].card);
            match (self.take, self.build) {
                (Take::Ranks, _) => over.rank() == under.rank(),
                (_, build) => over.rank() + 1 == under.rank() && build.allows(over, under),
            }
        };
        cards.len() == self.batch(pack) && cards.iter().all(|laid| laid.up) && cards.windows(2).all(follows)
    }

    /// How many cards it takes at once.
    pub fn batch(&self, pack: &Pack) -> usize {
        match self.take {
            Take::Cards => 1,
            Take::Suits => pack.ranks.into(),
            Take::Ranks => pack.sequences(),
        }
    }
}

impl SuitRule {
    pub fn allows(self, card: Card, under: Card) -> bool {
        match self {
            Self::Suit => card.suit() == under.suit(),
            Self::Alternate => card.is_red() != under.is_red(),
            Self::Any => true,
        }
    }
}
