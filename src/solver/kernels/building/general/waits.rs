//! Which cards the foundations want soonest, and so which lie in the way.

use super::board::Board;
use super::card_sets::face;
use super::compiled_rules::CompiledRules;
use crate::cards::sets::members;
use crate::rules::Passes;
use crate::rules::building::Deals;

/// How long each card has to wait for a foundation. Boards with the same foundations and stock share it.
#[derive(Clone, Copy)]
pub(super) struct Waits {
    pub of: u64,
    /// How many rungs come before its own.
    pub rungs: [u8; 64],
    /// How far into the stock the last of their cards lies.
    due: [u8; 64],
    pub lead: i32,
}

impl Waits {
    pub const UNKNOWN: Self = Self { of: 0, rungs: [0; 64], due: [0; 64], lead: 0 };

    pub fn new<const CARDS: usize, const PILES: usize>(
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
        of: u64,
    ) -> Self {
        let mut arrivals = [0; 64];
        let stock = &board.pile(rules.talon)[board.waste.into()..];
        if rules.model.stock.passes != Passes::Unlimited && !stock.is_empty() {
            let at_once = match rules.model.stock.deals {
                Deals::Columns => rules.groups[rules.model.stock.to].piles.len(),
                Deals::None | Deals::Waste => 1,
            };
            stock
                .iter()
                .enumerate()
                .rev()
                .for_each(|(index, &card)| arrivals[face(card)] = (1 + index / at_once) as u8);
            let on_the_table = board.span(rules.talon).end - stock.len();
            board.cards[..on_the_table].iter().for_each(|&card| arrivals[face(card)] = 0);
        }
        let (mut waits, way) =
            (Self { of, rungs: [rules.pack.ranks; 64], due: [u8::MAX; 64], lead: 0 }, board.way(rules));
        for foundation in rules.foundations() {
            let mut due = 0;
            for (distance, rung) in
                board.rungs(rules, foundation, way)[board.height(foundation)..].iter().enumerate()
            {
                // Past a rung that takes several ranks, nothing is known.
                let is_known = rung.takes.count_ones() <= 4;
                let takes =
                    if is_known || distance > 0 { rung.takes } else { board.wanted(rules, foundation, way) };
                let mut arrival = u8::MAX;
                for card in members(takes).map(face) {
                    waits.rungs[card] = waits.rungs[card].min(distance as u8);
                    waits.due[card] = waits.due[card].min(due);
                    arrival = arrival.min(arrivals[usize::from(rules.stand_ins[card])]);
                }
                due = due.max(arrival);
                if !is_known {
                    break;
                }
            }
        }
        let heights = || rules.foundations().map(|foundation| board.height(foundation) as i32);
        let lowest = heights().min().filter(|_| !rules.takes_batches);
        waits.lead = lowest.map_or(0, |lowest| heights().map(|height| height - lowest).sum());
        waits
    }
}

/// The soonest wanted of the cards met so far on the way up a pile.
pub(super) struct Buried {
    rungs: u8,
    rungs_by_suit: [u8; 4],
    due: u8,
}

/// How a card stands in the way of those under it.
pub(super) struct Burial {
    pub over_sooner: i32,
    pub over_own_suit: i32,
    pub by_rungs: i32,
    pub over_due: i32,
}

impl Buried {
    pub const NONE: Self = Self { rungs: u8::MAX, rungs_by_suit: [u8::MAX; 4], due: u8::MAX };

    #[inline]
    pub fn cover_with(&mut self, card: u8, waits: &Waits) -> Burial {
        let (rungs, due, of_suit) =
            (waits.rungs[face(card)], waits.due[face(card)], &mut self.rungs_by_suit[face(card) / 13 % 4]);
        let burial = Burial {
            over_sooner: (rungs > self.rungs).into(),
            over_own_suit: (rungs > *of_suit).into(),
            by_rungs: rungs.saturating_sub(self.rungs).into(),
            over_due: (due > self.due).into(),
        };
        (self.rungs, *of_suit, self.due) = (self.rungs.min(rungs), rungs.min(*of_suit), self.due.min(due));
        burial
    }
}
