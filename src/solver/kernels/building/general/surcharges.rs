//! The weights of the guess at how many moves a board still needs.

use super::compiled_rules::CompiledRules;
use crate::rules::building::Deals;
use crate::solver::kernels::tuning::tuned;

/// What each is likely to cost beyond the floor. They were fitted by simultaneous perturbation, to shorten the lines
/// of narrow trawls on deals from 100001 up.
#[derive(Clone, Copy)]
pub(super) struct Surcharges {
    /// Runs with a card over a lower one of its suit, and over any lower one.
    pub blocker: i32,
    pub over_lower: i32,
    /// Runs that lie on other cards.
    pub run: i32,
    pub down: i32,
    pub column: i32,
    pub card: i32,
    pub in_cell: i32,
    /// Runs over a card that a foundation takes now, and after one more.
    pub over_wanted: i32,
    pub over_next: i32,
    /// The cards by which foundations are ahead of the lowest.
    pub lead: i32,
    /// Columns that stand on a King.
    pub rooted: i32,
    /// The square of a column's face-down cards.
    pub deep: i32,
    pub in_stock: i32,
    pub in_waste: i32,
    pub waste_over_own_suit: i32,
    pub waste_over_lower: i32,
    pub waste_over_wanted: i32,
    /// For each rung, up to six, that a card of the waste has to wait.
    pub waste_wait: i32,
}

impl Surcharges {
    pub fn of(rules: &CompiledRules) -> Self {
        match (rules.model.stock.deals, rules.model.stock.draw.most()) {
            (Deals::Waste, 1) => tuned!(
                "short.one",
                Surcharges {
                    blocker: 14,
                    over_lower: 33,
                    run: 39,
                    down: 93,
                    column: 14,
                    card: 2,
                    in_cell: 30,
                    over_wanted: 7,
                    over_next: 2,
                    lead: 3,
                    rooted: -19,
                    deep: 5,
                    in_stock: 23,
                    in_waste: 69,
                    waste_over_own_suit: 29,
                    waste_over_lower: 18,
                    waste_over_wanted: 16,
                    waste_wait: 2
                }
            ),
            (Deals::Waste, _) => tuned!(
                "short.three",
                Surcharges {
                    blocker: 15,
                    over_lower: 45,
                    run: 30,
                    down: 99,
                    column: 32,
                    card: 1,
                    in_cell: 30,
                    over_wanted: 9,
                    over_next: 8,
                    lead: 5,
                    rooted: -24,
                    deep: 6,
                    in_stock: 56,
                    in_waste: 80,
                    waste_over_own_suit: 7,
                    waste_over_lower: 1,
                    waste_over_wanted: 1,
                    waste_wait: 5
                }
            ),
            _ => tuned!(
                "short.open",
                Surcharges {
                    blocker: -10,
                    over_lower: 47,
                    run: 17,
                    down: 60,
                    column: 38,
                    card: 13,
                    in_cell: 63,
                    over_wanted: 7,
                    over_next: 6,
                    lead: 7,
                    rooted: 1,
                    deep: 3,
                    in_stock: 0,
                    in_waste: 0,
                    waste_over_own_suit: 0,
                    waste_over_lower: 0,
                    waste_over_wanted: 0,
                    waste_wait: 0
                }
            ),
        }
    }
}
