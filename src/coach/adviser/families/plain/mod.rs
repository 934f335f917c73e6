//! Small games that no family packs, such as Pyramid and Labyrinth, on the plain engine.

mod cost;
mod hindsight;

use self::cost::Appraiser;
use super::{IsAllowed, Ready, by_cost};
use crate::coach::adviser::plan::{Effort, Plan};
use crate::coach::adviser::planner::{Blindfold, Manner, Packed, Planner, Reach};
use crate::rules::{Move, Position, Seen};
use crate::solver::{Moves, Puzzle, Stopped, mix};

/// How many positions are looked at once there is a way to turn a card, and how many to find one.
const POSITIONS: usize = 600;
const MOST_POSITIONS: usize = 3000;
/// Listing the moves tries each pile on every other, so a large table gets fewer.
const MOST_PAIRS_OF_PILES: usize = 4_000_000;

const MANNER: Manner = Manner { candidates: 5, margin: 75.0, ..Manner::AT_A_GLANCE };

/// Its positions are stand-ins: their unseen cards mean nothing, and are not read.
struct Plain(Appraiser);

#[derive(Clone)]
struct State {
    position: Position,
    is_turning: bool,
}

pub(super) fn prepare(position: &Position) -> Option<Box<dyn Ready + '_>> {
    let (game, start) =
        (Plain(Appraiser::of(position)?), State { position: position.clone(), is_turning: false });
    Some(Box::new(Packed { game, start, unseen: Vec::new() }))
}

impl Ready for Packed<Plain> {
    fn plan(
        &self,
        seen: &Seen,
        is_allowed: IsAllowed<'_>,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Plan>, Stopped> {
        let piles = seen.stand_in().piles();
        let widest = MOST_POSITIONS.min(MOST_PAIRS_OF_PILES / piles.iter().count().pow(2));
        let usual = if effort.is_imagined { POSITIONS / 10 } else { POSITIONS };
        let manner = Manner { thorough: Reach::PastTheTurn { usual: usual.min(widest), widest }, ..MANNER };
        let planner = Planner::new(self, &manner, by_cost(|game: &Plain, state: &State| game.cost(state)));
        let mut routes = planner.shortlist(is_allowed.unwrap_or(&|_| true), &mut effort.meter)?;
        // In hindsight nearly any order of uncovering wins, so the solver would only add noise.
        if effort.is_imagined || piles.tableau.iter().flatten().any(|laid| !laid.seen) {
            routes.truncate(1);
        }
        let moves = hindsight::choose(seen, routes, effort)?;
        Ok((!moves.is_empty()).then_some(Plan { moves, chance: None }))
    }
}

impl Plain {
    /// The rules of thumb count a move as two.
    fn cost(&self, state: &State) -> i32 {
        self.0.cost(&state.position) / 2
    }
}

impl Puzzle for Plain {
    type State = State;
    type Move = Move;

    fn is_won(&self, state: &State) -> bool {
        state.position.is_won()
    }

    fn moves(&self, state: &State, moves: &mut Moves<Move>) {
        if !state.is_turning {
            moves.extend(state.position.legal_moves());
        }
    }

    /// What a stand-in's shuffle brings means nothing, so it is judged by what went before.
    fn play(&self, State { position, is_turning }: &mut State, next: Move) {
        *is_turning =
            position.is_shuffle(next) || position.play(next).is_ok() && self.0.has_turned_a_card(position);
    }
}

impl Blindfold for Plain {
    const HEFT: u64 = 4;

    fn is_turning(&self, state: &State) -> bool {
        state.is_turning
    }

    fn key(&self, state: &State) -> u64 {
        state
            .position
            .fingerprint()
            .into_iter()
            .fold(state.is_turning.into(), |key, byte| mix(key ^ u64::from(byte)))
    }

    fn progress(&self, state: &State) -> f32 {
        -self.cost(state) as f32 / 100.0
    }

    fn spell(&self, _: &Position, _: State, route: &[Move]) -> Option<Vec<Move>> {
        Some(route.to_vec())
    }
}
