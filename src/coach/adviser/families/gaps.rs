//! The gaps family, before a redeal: Montana. It plays for a win, or else for the most cards in order.

use super::{Ready, by_rules_of_thumb};
use crate::coach::adviser::planner::{Blindfold, Manner, Packed, Reach};
use crate::rules::{Family, MOST_PILES, Move, Position};
use crate::solver::{GapsState, GapsStep, Moves, Puzzle, Rows, mix};

const MANNER: Manner = Manner {
    quick: Reach::PastTheTurn { usual: 3000, widest: 3000 },
    thorough: Reach::PastTheTurn { usual: 40_000, widest: 40_000 },
    ..Manner::AT_A_GLANCE
};

/// What each thing is worth, in moves. Only the cards in order outlast a redeal.
const IN_ORDER: i32 = 24;
const LINK: i32 = 12;
const DEAD_GAP: i32 = -16;
const KEPT_IN_ORDER: i32 = 1000;

struct Gaps<'a> {
    rows: Rows<'a, MOST_PILES>,
    cards: i32,
}

#[derive(Clone, Copy)]
struct State {
    places: GapsState<MOST_PILES>,
    is_shuffling: bool,
}

pub(super) fn prepare(position: &Position) -> Option<Box<dyn Ready + '_>> {
    let Family::Gaps(rules) = &position.game().rules().family else { return None };
    let ((rows, places), cards) = (Rows::new(position, rules), position.piles().in_tableau() as i32);
    let (game, start) = (Gaps { rows, cards }, State { places, is_shuffling: false });
    Some(by_rules_of_thumb(Packed { game, start, unseen: Vec::new() }, MANNER, cost))
}

fn cost(game: &Gaps<'_>, state: &State) -> i32 {
    if state.is_shuffling {
        return -KEPT_IN_ORDER * game.rows.in_order(&state.places);
    }
    let order = game.rows.order(&state.places);
    -(IN_ORDER * order.in_order + LINK * order.links + DEAD_GAP * order.dead_gaps)
}

impl Puzzle for Gaps<'_> {
    type State = State;
    type Move = GapsStep;

    fn is_won(&self, state: &State) -> bool {
        self.rows.in_order(&state.places) == self.cards
    }

    fn moves(&self, state: &State, moves: &mut Moves<GapsStep>) {
        if !state.is_shuffling {
            self.rows.shifts(&state.places, |step| moves.push(step));
            moves.extend((state.places.redeals_left > 0).then_some(GapsStep::Redeal));
        }
    }

    fn play(&self, state: &mut State, step: GapsStep) {
        match step {
            GapsStep::Redeal => state.is_shuffling = true,
            GapsStep::Shift { .. } => self.rows.play(&mut state.places, step),
        }
    }
}

impl Blindfold for Gaps<'_> {
    fn is_turning(&self, state: &State) -> bool {
        state.is_shuffling
    }

    fn plays_to_the_end(&self) -> bool {
        false
    }

    /// Redeals that keep as many cards are alike.
    fn key(&self, state: &State) -> u64 {
        if state.is_shuffling {
            mix(self.rows.in_order(&state.places) as u64)
        } else {
            self.rows.hash(&state.places)
        }
    }

    fn progress(&self, state: &State) -> f32 {
        self.rows.in_order(&state.places) as f32 / self.cards as f32
    }

    fn spell(&self, _: &Position, start: State, route: &[GapsStep]) -> Option<Vec<Move>> {
        Some(self.rows.expand(start.places, route))
    }
}
