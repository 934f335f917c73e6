//! Which cards go together. Cards are of kinds, by rank or by suit, and a kind pairs with one kind at most.

use super::{Likeness, Pairing};
use crate::cards::{ACE, Card, Pack};
use crate::rules::SetupError;
use crate::rules::refusal::Reason;
use crate::rules::setup::require;
use crate::rules::words::{a_rank, list};

/// How a card leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// With a card of this kind.
    Pairs(u8),
    Alone,
    Stays,
}

#[derive(Clone, Copy)]
pub(crate) struct Matching<'a> {
    rules: &'a Pairing,
    pack: Pack,
}

impl Pairing {
    pub const fn matching(&self, pack: &Pack) -> Matching<'_> {
        Matching { rules: self, pack: *pack }
    }
}

impl Matching<'_> {
    /// From 1 to 13: the card's rank, or its suit's number.
    pub fn kind(self, card: Card) -> u8 {
        if self.rules.likeness == Likeness::Suit { card.suit() as u8 + 1 } else { card.rank() }
    }

    pub fn fate(self, kind: u8) -> Fate {
        if self.rules.likeness != Likeness::Total {
            return Fate::Pairs(kind);
        }
        match self.rules.also.iter().find(|pair| pair.contains(&kind)) {
            Some([one, other]) => Fate::Pairs(one + other - kind),
            None => match self.rules.total(&self.pack).checked_sub(kind) {
                Some(0) if self.rules.alone => Fate::Alone,
                Some(rest) if (ACE..=self.pack.ranks).contains(&rest) => Fate::Pairs(rest),
                _ => Fate::Stays,
            },
        }
    }

    pub fn are_a_pair(self, one: Card, other: Card) -> bool {
        self.fate(self.kind(one)) == Fate::Pairs(self.kind(other))
    }

    /// Each kind that the pack holds, with its number of cards.
    fn kinds(self) -> impl Iterator<Item = (u8, usize)> {
        let Pack { suits, ranks, .. } = self.pack;
        let (count, step) =
            if self.rules.likeness == Likeness::Suit { (suits, 4 / suits) } else { (ranks.into(), 1) };
        (1..).step_by(step).take(count).map(move |kind| (kind, self.pack.size() / count))
    }

    /// How many cards of the pack are left when all that can go have gone.
    pub fn spare(self) -> usize {
        let left = |(kind, cards): (u8, usize)| match self.fate(kind) {
            Fate::Stays => cards,
            Fate::Pairs(partner) if partner == kind => cards % 2,
            Fate::Pairs(_) | Fate::Alone => 0,
        };
        self.kinds().map(left).sum()
    }

    pub(super) fn check(self, card: Card, partner: Option<Card>) -> Result<(), Reason> {
        let (rank, fate) = (card.rank(), self.fate(self.kind(card)));
        let reason = match (self.rules.likeness, fate) {
            (Likeness::Suit, _) => Reason::Rule("a card pairs with another of its suit"),
            (Likeness::Rank, _) => Reason::Rule("a card pairs with another of its rank"),
            (Likeness::Total, Fate::Pairs(partner)) => Reason::WrongPartner { rank, partner },
            (Likeness::Total, Fate::Alone) => Reason::GoesAlone(rank),
            (Likeness::Total, Fate::Stays) => Reason::NeverLeaves(rank),
        };
        reason.unless(fate == partner.map_or(Fate::Alone, |partner| Fate::Pairs(self.kind(partner))))
    }

    /// Refuses missing cards that cannot all have been discarded.
    pub(super) fn check_discarded(self, missing: &[Card]) -> Result<(), SetupError> {
        let gone = |kind: u8| missing.iter().filter(move |&&card| self.kind(card) == kind);
        self.kinds().try_for_each(|(kind, _)| {
            let (fate, count) = (self.fate(kind), gone(kind).count());
            let adds_up = match fate {
                Fate::Pairs(partner) if partner == kind => count % 2 == 0,
                Fate::Pairs(partner) => count <= gone(partner).count(),
                Fate::Alone => true,
                Fate::Stays => count == 0,
            };
            require(adds_up, || {
                let names: Vec<String> = gone(kind).map(Card::to_string).collect();
                let why = match fate {
                    _ if self.rules.likeness == Likeness::Suit => "was not discarded with its suit".into(),
                    Fate::Pairs(partner) => format!("was not discarded with {}", a_rank(partner)),
                    Fate::Alone | Fate::Stays => "is never discarded".into(),
                };
                format!("{} is missing, and {why}", list(&names, "or"))
            })
        })
    }
}
