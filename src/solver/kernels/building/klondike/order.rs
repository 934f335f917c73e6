//! Which steps to try first. The order changes only how soon an answer comes.

use super::masks::{cards_of, classes_of};
use super::state::State;
use super::steps::Step;
use super::variant::{Fit, Origin, Variant};
use crate::solver::kernels::tuning::tuned;

const LAST_RESORT: i32 = i32::MIN / 2;

#[derive(Clone, Copy)]
struct Weights {
    /// For moving a head,
    head: i32,
    /// and for each card beneath it.
    buried: i32,
    /// For drawing a card to a foundation,
    drawn_up: i32,
    /// and more if it is safe there.
    safe: i32,
    /// For drawing a parent that a head waits for,
    parent: i32,
    /// or a grandparent.
    grandparent: i32,
    /// For putting up a loose card.
    loose_up: i32,
    /// For each card that the step makes loose.
    loosened: i32,
    /// For each place that the cursor moves on.
    delay: i32,
}

/// With endless passes, late cards are best taken first: that leaves the early ones where they were.
fn weights(limits_passes: bool) -> Weights {
    if limits_passes {
        tuned!(
            "klondike.limited",
            Weights {
                head: 400,
                buried: 16,
                drawn_up: 120,
                safe: 80,
                parent: 240,
                grandparent: 80,
                loose_up: 0,
                loosened: -10,
                delay: -100
            }
        )
    } else {
        tuned!(
            "klondike.endless",
            Weights {
                head: 360,
                buried: 16,
                drawn_up: 120,
                safe: 80,
                parent: 240,
                grandparent: 80,
                loose_up: -40,
                loosened: -10,
                delay: 1
            }
        )
    }
}

impl<const PACKS: usize> Variant<'_, PACKS> {
    /// Gives each of a state's steps its promise.
    pub fn rate(&self, state: &State<PACKS>, fit: &Fit, steps: &mut [Step<PACKS>]) {
        let weights = weights(self.drawing.limits_passes);
        let (_, safe) = self.safe_cards(state);
        let awaited = cards_of(classes_of(state.heads.any()) << 1 & !fit.open);
        let row_length = (state.talon.left | 1).ilog2() as i32 + 1;
        for step in steps {
            let card = step.card;
            let kind = match step.origin {
                Origin::Head(copy) => {
                    weights.head + weights.buried * i32::from(self.layout.dealt(card, copy).depth)
                }
                Origin::Talon(place) => {
                    let redeals = i32::from(state.talon.redeals - step.moved.talon.redeals);
                    let delay = redeals * row_length + i32::from(place) - i32::from(state.talon.cursor);
                    weights.delay * delay
                        + match step.goes_up {
                            true => weights.drawn_up + weights.safe * i32::from(card & safe != 0),
                            false if card & awaited != 0 => weights.parent,
                            false => weights.grandparent * i32::from(card & awaited << 1 != 0),
                        }
                }
                Origin::Loose | Origin::Reserve => weights.loose_up,
                Origin::Foundation => LAST_RESORT,
            };
            let loosened = step.moved.loose().beyond(state.loose()).count(!0) as i32;
            step.promise = kind + weights.loosened * loosened;
        }
    }
}
