//! Finds the ways to turn up another card.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::blindfold::{Blindfold, Rating};
use crate::solver::{Moves, Puzzle};

/// What rating a state costs, in the solver's nodes. Reaching it costs one.
const WORK_OF_A_RATING: u64 = 3;

/// How a search goes, and how many states it looks at.
#[derive(Clone, Copy)]
pub(in crate::coach::adviser) enum Reach {
    /// Every short way, breadth first: `usual` states once it has found one, or else `widest`, and then `deepest`
    /// more, depth first.
    Short { usual: usize, widest: usize, deepest: usize },
    /// One way: that to the most promising state, best first, with each card that is turned taken as a blank. It
    /// rates `usual` states if it has found a way, or else `widest`. Each move costs a unit of promise.
    PastTheTurn { usual: usize, widest: usize },
}

/// A state reached, and how.
#[derive(Clone, Copy)]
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
    moves: Moves<G::Move>,
    keys: Vec<u64>,
    /// Added to each key, so that the slots need no clearing.
    searches: u64,
    work: u64,
}

impl<G: Blindfold> Default for Routes<G> {
    fn default() -> Self {
        let (waypoints, ends, waiting, moves, keys) = Default::default();
        Self { waypoints, ends, waiting, moves, keys, searches: 0, work: 0 }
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
            Reach::PastTheTurn { widest, .. } => 4 * widest,
        };
        self.waypoints.clear();
        self.ends.clear();
        self.keys.resize(slots.next_power_of_two(), 0);
        self.searches += 1;
        self.add(game, Waypoint { state: start, from: None, passed_over: 0 });
        let win = match reach {
            Reach::Short { usual, widest, deepest } => {
                let win = self.spread(game, [usual, widest, deepest], may_begin);
                self.work += WORK_OF_A_RATING * self.ends.len() as u64;
                self.ends.iter_mut().for_each(|(end, rating)| *rating = evaluator(game, &end.state));
                win
            }
            Reach::PastTheTurn { usual, widest } => {
                self.look_past(game, [usual, widest], evaluator, may_begin)
            }
        };
        self.work += self.waypoints.len() as u64;
        if win.is_some() || self.ends.is_empty() {
            let progress = |&index: &usize| game.progress(&self.waypoints[index].state);
            let nearest_last = (0..self.waypoints.len()).rev();
            let furthest = || nearest_last.max_by(|one, other| progress(one).total_cmp(&progress(other)));
            let last = self.waypoints[win.or_else(furthest).unwrap_or(0)];
            self.ends.clear();
            self.ends.push((last, Rating::at_the_end(game, &last.state)));
        }
    }

    /// Searches breadth first, and then depth first if that found no way. Gives a waypoint that is won.
    fn spread(
        &mut self,
        game: &G,
        [usual, widest, deepest]: [usize; 3],
        may_begin: &dyn Fn(G::Move) -> bool,
    ) -> Option<usize> {
        let widest = if game.has_more_to_turn(&self.waypoints[0].state) { widest } else { 0 };
        let mut first_new = 0;
        while first_new < self.waypoints.len().min(if self.ends.is_empty() { widest } else { usual }) {
            if game.is_won(&self.waypoints[first_new].state) {
                return Some(first_new);
            }
            self.go_on_from(game, first_new, true, may_begin);
            first_new += 1;
        }
        self.waiting.clear();
        for _ in 0..deepest {
            self.waiting.extend((first_new as u32..self.waypoints.len() as u32).rev());
            let index = self.waiting.pop().filter(|_| self.ends.is_empty())? as usize;
            if game.is_won(&self.waypoints[index].state) {
                return Some(index);
            }
            first_new = self.waypoints.len();
            self.go_on_from(game, index, true, may_begin);
        }
        None
    }

    /// The end is the first turn on the way to the best state. Gives a waypoint that is won.
    fn look_past(
        &mut self,
        game: &G,
        [usual, widest]: [usize; 2],
        evaluator: &impl Fn(&G, &G::State) -> Rating,
        may_begin: &dyn Fn(G::Move) -> bool,
    ) -> Option<usize> {
        // For each waypoint, the moves that led to it and the first turn on the way.
        let mut ways: Vec<(i32, Option<usize>)> = vec![(0, None)];
        let (mut waiting, mut best) = (BinaryHeap::from([(0, Reverse(0))]), None);
        while self.waypoints.len() < if best.is_none() { widest } else { usual }
            && let Some((_, Reverse(index))) = waiting.pop()
        {
            if game.is_won(&self.waypoints[index].state) {
                return Some(index);
            }
            self.go_on_from(game, index, false, may_begin);
            let (moves, first_turn) = ways[index];
            for (new, Waypoint { state, .. }) in self.waypoints.iter().enumerate().skip(ways.len()) {
                let first_turn = first_turn.or_else(|| game.is_turning(state).then_some(new));
                let promise = evaluator(game, state).progress as i32 - moves;
                ways.push((moves + 1, first_turn));
                waiting.push((promise, Reverse(new)));
                best = best.max(first_turn.map(|turn| (promise, Reverse(turn))));
            }
        }
        self.work += WORK_OF_A_RATING * ways.len() as u64;
        self.ends.extend(best.map(|(_, Reverse(turn))| (self.waypoints[turn], Rating::default())));
        None
    }

    /// Playing on before turning a card that could be turned now only throws away what it would have shown,
    /// so such routes are left out.
    fn go_on_from(
        &mut self,
        game: &G,
        index: usize,
        ends_at_turns: bool,
        may_begin: &dyn Fn(G::Move) -> bool,
    ) {
        let Waypoint { state, mut passed_over, .. } = self.waypoints[index];
        let first_new = self.waypoints.len();
        self.moves.clear();
        game.moves(&state, &mut self.moves);
        for listed in 0..self.moves.len() {
            let step = self.moves[listed];
            if index == 0 && !may_begin(step) {
                continue;
            }
            let mut next = Waypoint { state, from: Some((index as u32, step)), passed_over };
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

    /// A state that is forgotten is only searched twice, so each slot holds just the latest.
    fn add(&mut self, game: &G, waypoint: WaypointIn<G>) {
        let key = game.key(&waypoint.state) | 1;
        let slot = (key >> 40) as usize & (self.keys.len() - 1);
        let entry = key.wrapping_add(self.searches);
        if std::mem::replace(&mut self.keys[slot], entry) != entry {
            self.waypoints.push(waypoint);
        }
    }

    /// The states at which the routes end, with their ratings.
    pub fn ends(&self) -> impl Iterator<Item = (G::State, Rating)> {
        self.ends.iter().map(|&(end, rating)| (end.state, rating))
    }

    pub fn route_to(&self, end: usize) -> Vec<G::Move> {
        let way_back = std::iter::successors(self.ends[end].0.from, |&(waypoint, _)| {
            self.waypoints[waypoint as usize].from
        });
        let mut route: Vec<G::Move> = way_back.map(|(_, step)| step).collect();
        route.reverse();
        route
    }

    /// The work since it was last asked, in the solver's nodes.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}
