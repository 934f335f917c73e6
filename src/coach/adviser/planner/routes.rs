//! Finds the ways to turn up another card.

mod guided;
mod past_the_turn;
mod promising;
mod purposeful;
mod pursuit;
mod short;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::pursuit::Pursuit;
use super::blindfold::{Blindfold, Rating};
use crate::solver::{Moves, Puzzle, Tier};

/// What rating a state costs, in the solver's nodes. Reaching it costs one.
const WORK_OF_A_RATING: u64 = 3;

/// How a search goes, and how many states it looks at.
#[derive(Clone, Copy)]
pub(in crate::coach::adviser) enum Reach {
    /// Every short way, breadth first: `usual` states once it has found one, or else `widest`, and then `deepest`
    /// more, depth first.
    Short { usual: usize, widest: usize, deepest: usize },
    /// The ways with the fewest detours: `usual` states once it has found one, or else `widest`. With no card left to
    /// turn it searches `deepest`, depth first. Every move needs a [name](Blindfold::haste).
    Purposeful { usual: usize, widest: usize, deepest: usize },
    /// The ways that the evaluator leads along, move by move. It rates `least` states or more, until none looks
    /// better than a way that it has found, and `widest` at most.
    Guided { least: usize, widest: usize },
    /// The ways to the most promising states, best first, with each card that is turned taken as a blank. It
    /// rates `usual` states after the best so far, and `widest` at most. Each move costs a unit of promise.
    PastTheTurn { usual: usize, widest: usize },
    /// The best way to each [kinship](Blindfold::kinship) of turn. It rates `usual` states if it has found a way, or
    /// else `widest`, and only then tries the unlikely moves. It tries no move whose odds look `slack` halvings worse than
    /// those of its best way.
    Promising { usual: usize, widest: usize, slack: f32 },
}

/// A state reached, and how.
#[derive(Clone)]
struct Waypoint<S, M> {
    state: S,
    from: Option<(u32, M)>,
    /// The [hasty](Blindfold::haste) moves that could have turned a card earlier on the way.
    passed_over: u128,
}

type WaypointIn<G> = Waypoint<<G as Puzzle>::State, <G as Puzzle>::Move>;

/// A search that can be used again.
pub(super) struct Routes<G: Blindfold> {
    waypoints: Vec<WaypointIn<G>>,
    ends: Vec<(WaypointIn<G>, Rating)>,
    waiting: Vec<u32>,
    /// Past the turn: for each waypoint, how many moves led to it, and through which end.
    ways: Vec<(u32, Option<u32>)>,
    /// The waypoints that a best-first search is yet to go on from, and by which moves.
    promising: BinaryHeap<(i32, Reverse<u32>, Tier)>,
    pursuit: Pursuit,
    moves: Moves<G::Move>,
    keys: Vec<u64>,
    /// Added to each key, so that the slots need no clearing.
    searches: u64,
    work: u64,
}

impl<G: Blindfold> Default for Routes<G> {
    fn default() -> Self {
        let (waypoints, ends, waiting, ways, promising, pursuit, moves, keys) = Default::default();
        Self { waypoints, ends, waiting, ways, promising, pursuit, moves, keys, searches: 0, work: 0 }
    }
}

impl<G: Blindfold> Routes<G> {
    /// Finds the routes that turn a card. If it finds a win, or no route, the one end is where the game stops.
    pub fn search(
        &mut self,
        game: &G,
        start: G::State,
        reach: Reach,
        evaluator: &impl Fn(&G, &G::State) -> Rating,
        may_begin: &dyn Fn(G::Move) -> bool,
    ) {
        let slots = match reach {
            Reach::Short { deepest, .. } => 16 * deepest,
            Reach::Purposeful { widest, .. }
            | Reach::Guided { widest, .. }
            | Reach::PastTheTurn { widest, .. }
            | Reach::Promising { widest, .. } => 4 * widest,
        };
        self.waypoints.clear();
        self.ends.clear();
        self.keys.resize(slots.next_power_of_two(), 0);
        self.searches += 1;
        self.add(game, Waypoint { state: start, from: None, passed_over: 0 });
        let win = match reach {
            Reach::Short { usual, widest, deepest } => {
                let win = self.spread(game, [usual, widest, deepest], may_begin);
                self.rate_the_ends(game, evaluator);
                win
            }
            Reach::Purposeful { usual, widest, deepest } => {
                let win = self.pursue(game, [usual, widest, deepest], may_begin);
                self.rate_the_ends(game, evaluator);
                win
            }
            Reach::Guided { least, widest } => self.follow(game, [least, widest], evaluator, may_begin),
            Reach::Promising { usual, widest, slack } => {
                self.follow_promise(game, [usual, widest], slack, evaluator, may_begin)
            }
            Reach::PastTheTurn { usual, widest } => {
                let win = self.look_past(game, [usual, widest], evaluator, may_begin);
                self.work += WORK_OF_A_RATING * self.ways.len() as u64;
                win
            }
        };
        self.work += self.waypoints.len() as u64;
        if win.is_some() || self.ends.is_empty() {
            let nearest_last = self.waypoints.iter().map(|way| game.progress(&way.state)).enumerate().rev();
            let furthest =
                || nearest_last.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index);
            let last = &self.waypoints[win.or_else(furthest).unwrap_or(0)];
            self.ends.clear();
            self.ends.push((last.clone(), Rating::at_the_end(game, &last.state)));
        }
    }

    fn rate_the_ends(&mut self, game: &G, evaluator: &impl Fn(&G, &G::State) -> Rating) {
        self.work += WORK_OF_A_RATING * self.ends.len() as u64;
        self.ends.iter_mut().for_each(|(end, rating)| *rating = evaluator(game, &end.state));
    }

    /// Playing on before turning a card that could be turned now only throws away what it would have shown,
    /// so such routes are left out.
    fn go_on_from(
        &mut self,
        game: &G,
        index: usize,
        tier: Tier,
        ends_at_turns: bool,
        may_begin: &dyn Fn(G::Move) -> bool,
    ) {
        let Waypoint { state, mut passed_over, .. } = self.waypoints[index].clone();
        let first_new = self.waypoints.len();
        self.moves.list(game, &state, tier);
        for listed in 0..self.moves.len() {
            let step = self.moves[listed];
            if index == 0 && !may_begin(step) {
                continue;
            }
            let mut next = Waypoint { state: state.clone(), from: Some((index as u32, step)), passed_over };
            game.play(&mut next.state, step);
            if !(ends_at_turns && game.is_turning(&next.state)) {
                self.add(game, next);
            } else if passed_over & game.haste(step) == 0 {
                passed_over |= game.haste(step);
                self.ends.push((next, Rating::default()));
            }
        }
        self.waypoints[first_new..].iter_mut().for_each(|next| next.passed_over = passed_over);
    }

    fn add(&mut self, game: &G, waypoint: WaypointIn<G>) {
        if self.is_new(game, &waypoint.state) {
            self.waypoints.push(waypoint);
        }
    }

    /// A state that is forgotten is only searched twice, so each slot holds just the latest.
    fn is_new(&mut self, game: &G, state: &G::State) -> bool {
        let key = game.key(state) | 1;
        let slot = (key >> 40) as usize & (self.keys.len() - 1);
        let entry = key.wrapping_add(self.searches);
        std::mem::replace(&mut self.keys[slot], entry) != entry
    }

    /// The states at which the routes end, with their ratings.
    pub fn ends(&self) -> impl Iterator<Item = (&G::State, Rating)> {
        self.ends.iter().map(|(end, rating)| (&end.state, *rating))
    }

    /// Each state on a route with the move that is made from it, from the last to the first.
    pub fn way_back(&self, end: usize) -> impl Iterator<Item = (&G::State, G::Move)> {
        std::iter::successors(self.ends[end].0.from, |&(waypoint, _)| self.waypoints[waypoint as usize].from)
            .map(|(waypoint, step)| (&self.waypoints[waypoint as usize].state, step))
    }

    pub fn route_to(&self, end: usize) -> Vec<G::Move> {
        let mut route: Vec<G::Move> = self.way_back(end).map(|(_, step)| step).collect();
        route.reverse();
        route
    }

    /// The work since it was last asked, in the solver's nodes.
    pub fn take_work(&mut self) -> u64 {
        G::HEFT * std::mem::take(&mut self.work)
    }
}
