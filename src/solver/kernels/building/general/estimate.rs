//! How far a board looks from a win. It only orders the search.

use super::board::{Board, DOWN};
use super::compiled_rules::{CardSet, CompiledRules, has};
use crate::rules::Passes;
use crate::rules::building::{Deals, Reserve, Runs};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::mix;

/// What each feature of a board costs.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// A card that is not on the foundations.
    card: i32,
    down: i32,
    /// A card that is not built on the one under it.
    unbuilt: i32,
    /// A card that is built on the one under it, but does not move with it.
    loose: i32,
    over_lower_rank: i32,
    over_own_suit: i32,
    /// A card that lies over one that a foundation wants now.
    over_wanted: i32,
    filled_column: i32,
    filled_cell: i32,
    in_reserve: i32,
    in_talon: i32,
    /// A card in the waste on the last pass.
    passed: i32,
    passed_over_own_suit: i32,
    redeal_used: i32,
    /// Added while a position waits for its unlikely steps.
    pub unlikely: i32,
}

impl Weights {
    /// The tuned weights at first. Later attempts scale each by a half to one and a half, since no one set
    /// suits every game that a rule file can describe.
    pub fn for_attempt(rules: &CompiledRules, attempt: u64) -> Self {
        let tuned = if rules.runs == Runs::Single {
            tuned!(
                "building.single",
                Weights {
                    card: 10,
                    down: 20,
                    unbuilt: 10,
                    loose: 0,
                    over_lower_rank: 8,
                    over_own_suit: 12,
                    over_wanted: 4,
                    filled_column: 25,
                    filled_cell: 20,
                    in_reserve: 6,
                    in_talon: 6,
                    passed: 16,
                    passed_over_own_suit: 14,
                    redeal_used: 150,
                    unlikely: 20,
                }
            )
        } else {
            tuned!(
                "building.runs",
                Weights {
                    card: 8,
                    down: 20,
                    unbuilt: 16,
                    loose: 8,
                    over_lower_rank: 6,
                    over_own_suit: 10,
                    over_wanted: 3,
                    filled_column: 14,
                    filled_cell: 20,
                    in_reserve: 30,
                    in_talon: 20,
                    passed: 12,
                    passed_over_own_suit: 10,
                    redeal_used: 150,
                    unlikely: 30,
                }
            )
        };
        let mut seed = attempt;
        let mut vary = |weight: i32| {
            seed = mix(seed + 1);
            if attempt == 0 { weight } else { weight * (32 + (seed >> 58) as i32) / 64 }
        };
        Self {
            card: vary(tuned.card),
            down: vary(tuned.down),
            unbuilt: vary(tuned.unbuilt),
            loose: vary(tuned.loose),
            over_lower_rank: vary(tuned.over_lower_rank),
            over_own_suit: vary(tuned.over_own_suit),
            over_wanted: vary(tuned.over_wanted),
            filled_column: vary(tuned.filled_column),
            filled_cell: vary(tuned.filled_cell),
            in_reserve: vary(tuned.in_reserve),
            in_talon: vary(tuned.in_talon),
            passed: vary(tuned.passed),
            passed_over_own_suit: vary(tuned.passed_over_own_suit),
            redeal_used: vary(tuned.redeal_used),
            unlikely: vary(tuned.unlikely),
        }
    }

    pub fn cost<const CARDS: usize, const PILES: usize>(
        &self,
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
    ) -> i32 {
        let size = |pile: usize| board.span(pile).len() as i32;
        let wanted = (0..rules.foundations).fold(0, |set, index| set | 1 << board.wanted(rules, index));
        let columns: i32 =
            (0..rules.columns).map(|column| self.column_cost(rules, board.pile(column), wanted)).sum();
        let in_reserve = if rules.reserve == Reserve::Open { self.in_reserve / 4 } else { self.in_reserve };
        columns
            + self.card * board.left(rules) as i32
            + self.filled_cell * size(rules.cell_pile())
            + in_reserve * size(rules.reserve_pile())
            + self.in_talon * size(rules.talon_pile())
            + self.passes_cost(rules, board)
    }

    fn column_cost(&self, rules: &CompiledRules, column: &[u8], wanted: CardSet) -> i32 {
        let mut cost = if column.is_empty() { 0 } else { self.filled_column };
        let mut buried = Buried::default();
        let mut under = None;
        for &laid in column {
            let card = laid & !DOWN;
            cost += match under {
                _ if laid >= DOWN => self.down,
                Some(under) if under >= DOWN || !has(rules.children[usize::from(under)], card) => {
                    self.unbuilt
                }
                Some(under) if !has(rules.companions[usize::from(under)], card) => self.loose,
                _ => 0,
            };
            if !rules.takes_suits {
                cost += self.over_lower_rank * i32::from(buried.holds_lower_rank(rules, card))
                    + self.over_own_suit * i32::from(buried.holds_lower_of_suit(rules, card))
                    + self.over_wanted * (buried.cards & wanted).count_ones() as i32;
                buried.add(rules, card);
            }
            under = Some(laid);
        }
        cost
    }

    fn passes_cost<const CARDS: usize, const PILES: usize>(
        &self,
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
    ) -> i32 {
        let (Deals::Waste, Passes::Limited(passes)) = (rules.stock.deals, rules.stock.passes) else {
            return 0;
        };
        let talon = board.pile(rules.talon_pile());
        let redeals = self.redeal_used * (passes as i32 - 1 - i32::from(board.redeals_left));
        if board.redeals_left > 0 {
            return redeals + self.redeal_used * i32::from(board.waste) / (talon.len() as i32 + 1);
        }
        let mut buried = Buried::default();
        let passed_cost = |&card: &u8| {
            let blocks = buried.holds_lower_of_suit(rules, card);
            buried.add(rules, card);
            self.passed + self.passed_over_own_suit * i32::from(blocks)
        };
        redeals + talon[..board.waste.into()].iter().map(passed_cost).sum::<i32>()
    }
}

/// The cards met so far on the way up a pile.
#[derive(Default)]
struct Buried {
    cards: CardSet,
    /// For each suit, a bit for each place in the foundations' order.
    orders: [u16; 4],
}

impl Buried {
    fn add(&mut self, rules: &CompiledRules, card: u8) {
        self.cards |= 1 << card;
        self.orders[usize::from(card / 13) % 4] |= 1 << rules.order[usize::from(card)];
    }

    fn holds_lower_rank(&self, rules: &CompiledRules, card: u8) -> bool {
        self.orders.iter().fold(0, |all, orders| all | orders).trailing_zeros()
            < rules.order[usize::from(card)].into()
    }

    fn holds_lower_of_suit(&self, rules: &CompiledRules, card: u8) -> bool {
        self.orders[usize::from(card / 13) % 4].trailing_zeros() < rules.order[usize::from(card)].into()
    }
}
