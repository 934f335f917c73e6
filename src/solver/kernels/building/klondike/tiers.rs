//! The variants as tiers.
//!
//! Most hard deals are hard because of the many ways to thin the talon once the game is already lost in the
//! columns. A variant with a reserve has none of those ways, and so refutes such a state at little cost.

use super::state::{Key, State};
use super::steps::Step;
use super::variant::{Variant, WorryBack};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::Loosening;

/// How many eighths of the talon each looser tier keeps in order, as they join.
const ORDERED_EIGHTHS: [u32; 4] = [1, 3, 5, 7];
/// Each tier joins when so many times more nodes have been spent than for the last.
const JOINING_FACTOR: u64 = 4;

impl<const PACKS: usize> Loosening for Variant<'_, PACKS> {
    type State = State<PACKS>;
    type Step = Step<PACKS>;

    /// With two packs a looser game is nearly always won.
    const SELDOM_REFUTES: bool = PACKS > 1;

    #[inline]
    fn key(&self, state: &Self::State) -> Key {
        state.key(self.drawing.draw)
    }

    #[inline]
    fn handicap(state: &Self::State) -> u8 {
        state.talon.cursor
    }

    #[inline]
    fn fallback(&self, state: &Self::State) -> Option<Self::State> {
        let mut next = *state;
        next.talon = self.drawing.redealt(state.talon)?;
        Some(next)
    }

    #[inline]
    fn is_won(&self, state: &Self::State) -> bool {
        state.is_won(self.drawing.ordered)
    }

    #[inline]
    fn list(&self, state: &Self::State, steps: &mut Vec<Self::Step>) {
        let (first, fit) = (steps.len(), state.fit(0));
        self.list_steps(state, &fit, steps);
        if steps.len() > first + 1 {
            self.rate(state, &fit, &mut steps[first..]);
        }
    }

    #[inline]
    fn promise(step: &Self::Step) -> i32 {
        step.promise
    }

    #[inline]
    fn vary(step: &mut Self::Step, chance: u32) {
        step.promise += ((u64::from(chance) * tuned!("klondike.noise", 160) as u64) >> 32) as i32;
    }

    #[inline]
    fn after(&self, step: &Self::Step) -> Self::State {
        self.play(step, |_, _| {})
    }

    /// They differ only in which loose cards are up.
    #[inline]
    fn are_interchangeable(&self, state: &Self::State, next: &Self::State) -> bool {
        self.worry_back != WorryBack::Never && next.free == state.free
    }

    fn next_looser(&self, start: &Self::State, joined: usize, slices: u64) -> Option<Self> {
        let ordered = (start.talon.left & self.drawing.ordered).count_ones();
        let (eighths, first_join) =
            (ORDERED_EIGHTHS.get(joined)?, if Self::SELDOM_REFUTES { 100 } else { 1 });
        (ordered > 0 && slices >= first_join * JOINING_FACTOR.pow(joined as u32))
            .then(|| self.with_ordered(ordered * eighths / 8))
    }

    #[inline]
    fn adopted(&self, state: Self::State, from: &Self) -> Self::State {
        self.adopt(state, from.drawing.ordered, |_, _| {})
    }
}
