//! Which cards the foundations want soonest, and so which lie in the way.

use super::board::Board;
use super::card_sets::{ByCard, CardSet, face, only};
use super::compiled_rules::CompiledRules;
use super::forecast::Forecast;
use crate::cards::sets::members;

/// How long each card has to wait for a foundation. Boards with the same foundations and stock share it.
#[derive(Clone, Copy)]
pub(super) struct Waits {
    pub of: u64,
    /// How many rungs come before its own.
    pub rungs: [u8; 64],
    /// How far into the stock the last of their cards lies.
    due: [u8; 64],
    /// Those of their cards that have no other copy in play.
    needs: ByCard,
    /// Those that go home just after it.
    pub followers: ByCard,
    pub last_copies: CardSet,
    pub lead: i32,
}

impl Waits {
    pub const UNKNOWN: Self = Self {
        of: 0,
        rungs: [0; 64],
        due: [0; 64],
        needs: [0; 64],
        followers: [0; 64],
        last_copies: 0,
        lead: 0,
    };

    pub fn renew<const CARDS: usize, const PILES: usize>(
        &mut self,
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
        forecast: &Forecast,
        of: u64,
    ) {
        let mut in_play = [0u8; 64];
        let (mut once, mut twice): (CardSet, CardSet) = (0, 0);
        for &card in &board.cards[..board.span(rules.talon).end] {
            in_play[face(card)] += 1;
            (once, twice) = (once | only(card), twice | once & only(card));
        }
        (self.of, self.last_copies) = (of, once & !twice);
        (self.rungs, self.due, self.followers) = ([rules.pack.ranks; 64], [u8::MAX; 64], [0; 64]);
        let way = board.way(rules);
        for foundation in rules.foundations() {
            let (mut due, mut needs) = (0, 0);
            let rungs = &board.rungs(rules, foundation, way)[board.height(foundation)..];
            for (distance, (rung, next)) in rungs.iter().zip(&rungs[1..]).enumerate() {
                // Past a rung that takes several ranks, nothing is known.
                let is_known = rung.takes.count_ones() <= 4;
                let takes =
                    if is_known || distance > 0 { rung.takes } else { board.wanted(rules, foundation, way) };
                let mut arrival = u8::MAX;
                for card in members(takes & once).map(face) {
                    if distance < usize::from(self.rungs[card]) {
                        (self.rungs[card], self.needs[card]) = (distance as u8, needs);
                    }
                    self.followers[card] |= next.takes;
                    self.due[card] = self.due[card].min(due);
                    let is_all_to_come = forecast.copies[card] == in_play[card];
                    arrival = arrival.min(if is_all_to_come { forecast.arrivals[card] } else { 0 });
                }
                (due, needs) = (due.max(arrival), needs | takes & self.last_copies);
                if !is_known {
                    break;
                }
            }
        }
        let heights = || rules.foundations().map(|foundation| board.height(foundation) as i32);
        let lowest = heights().min().filter(|_| !rules.takes_batches);
        self.lead = lowest.map_or(0, |lowest| heights().map(|height| height - lowest).sum());
    }

    #[inline]
    pub fn rungs_before(&self, card: u8) -> i32 {
        self.rungs[face(card)].into()
    }

    /// How long a card waits for the stock, in stretches that double.
    #[inline]
    pub fn wait(&self, card: u8) -> i32 {
        (u8::BITS - self.due[face(card)].leading_zeros()) as i32
    }
}

/// The soonest wanted of the cards met so far on the way up a pile.
pub(super) struct Buried {
    pub cards: CardSet,
    pub rungs: u8,
    rungs_by_suit: [u8; 4],
    due: u8,
    /// How many a foundation wants now, and next.
    pub wanted: i32,
    pub next: i32,
}

/// How a card stands in the way of those under it.
pub(super) struct Burial {
    pub over_sooner: bool,
    pub over_own_suit: bool,
    pub by_rungs: i32,
    pub over_due: bool,
    pub is_knot: bool,
}

impl Buried {
    pub const NONE: Self =
        Self { cards: 0, rungs: u8::MAX, rungs_by_suit: [u8::MAX; 4], due: u8::MAX, wanted: 0, next: 0 };

    #[inline]
    pub fn cover_with(&mut self, card: u8, waits: &Waits) -> Burial {
        let (rungs, due, of_suit) =
            (waits.rungs[face(card)], waits.due[face(card)], &mut self.rungs_by_suit[face(card) / 13 % 4]);
        let burial = Burial {
            over_sooner: rungs > self.rungs,
            over_own_suit: rungs > *of_suit,
            by_rungs: rungs.saturating_sub(self.rungs).into(),
            over_due: due > self.due,
            is_knot: waits.needs[face(card)] & self.cards != 0,
        };
        (self.rungs, *of_suit, self.due) = (self.rungs.min(rungs), rungs.min(*of_suit), self.due.min(due));
        self.cards |= only(card);
        self.wanted += i32::from(rungs == 0);
        self.next += i32::from(rungs == 1);
        burial
    }
}
