//! Advice that uses only what the player has seen.

mod evaluator;
mod hindsight;
mod klondike;
mod plan;
mod routes;
#[cfg(test)]
mod tests;

use std::collections::{HashSet, VecDeque};

use self::plan::{Plan, seeded_by};
use super::{Player, PlayerError};
use crate::rules::folding::{Compulsion, Ending, Folding};
use crate::rules::{Family, Move, Position, Seen};
use crate::solver::{Limits, Solver, Verdict, shorten, way_to_an_unseen_card};

/// For a position with no unseen card, in the game on the table and in one that is only imagined.
const SOLVER_NODES: u64 = 3_000_000;
const IMAGINED_SOLVER_NODES: u64 = 50_000;
/// How many games are imagined for a chance: as many as the work allows, within these bounds.
const IMAGINED_GAMES: std::ops::RangeInclusive<u32> = 12..=200;
/// In the solver's nodes, or about half a second.
const IMAGINED_WORK: u64 = 2_500_000;
/// Past this, as in a huge invented game, even fewer games than the least must do.
const MOST_IMAGINED_WORK: u64 = 8 * IMAGINED_WORK;

/// A move to play, and how likely the game is to be won by following the advice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The move, or `None` if the game is over or no move is of any use.
    pub best: Option<Move>,
    /// From 0 to 1.
    pub win_chance: f64,
}

/// The best move by what the player has seen. The same knowledge always gives the same advice.
///
/// ```
/// use patience::coach::advise;
/// use patience::rules::Game;
///
/// let position = Game::builtin("clock")?.deal("1".parse()?);
/// let advice = advise(&position.seen());
/// assert_eq!(advice.best, position.legal_moves().first().copied());
/// assert!(advice.win_chance < 0.2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn advise(seen: &Seen) -> Advice {
    Adviser::new().advise(seen)
}

/// A player that never peeks. Through a game it keeps to its plan until a card is turned or the player strays.
pub struct Adviser {
    solver: Solver,
    /// Whether its game is only played in the mind, for the sake of a chance.
    is_imagined: bool,
    /// The moves still to play, each with the fingerprint of the position that it is played from.
    plan: VecDeque<(Vec<u8>, Move)>,
    /// How many cards were unseen when the plan was made, and its chance if making it gave one.
    planned_with: (usize, Option<f64>),
    visited: HashSet<Vec<u8>>,
    work: u64,
}

impl Adviser {
    /// An adviser at the start of a game.
    pub fn new() -> Self {
        Self {
            solver: Solver::new(),
            is_imagined: false,
            plan: VecDeque::new(),
            planned_with: (0, None),
            visited: HashSet::new(),
            work: 0,
        }
    }

    /// Notes a position that the game has been through, so that advice does not lead back to it.
    pub fn passed(&mut self, seen: &Seen) {
        self.visited.insert(seen.stand_in().fingerprint());
    }

    /// The move to play. It takes milliseconds, where the chance of winning may take a second.
    pub fn best_move(&mut self, seen: &Seen) -> Option<Move> {
        let here = seen.stand_in().fingerprint();
        let resumes_at = self.plan.iter().position(|(from, _)| *from == here);
        match resumes_at.filter(|_| self.planned_with.0 == seen.unseen().len()) {
            Some(played) => drop(self.plan.drain(..played)),
            None => self.plan_afresh(seen),
        }
        self.visited.insert(here);
        self.plan.front().map(|&(_, next)| next)
    }

    /// The move to play, and the chance of winning.
    pub fn advise(&mut self, seen: &Seen) -> Advice {
        let best = self.best_move(seen);
        let win_chance = match (best, self.planned_with.1) {
            _ if seen.stand_in().is_won() => 1.0,
            (None, _) => 0.0,
            (_, Some(chance)) => chance,
            _ => klondike::chance_before_the_stock_is_seen(seen).unwrap_or_else(|| imagined_chance(seen)),
        };
        Advice { best, win_chance }
    }

    fn plan_afresh(&mut self, seen: &Seen) {
        let start = seen.stand_in();
        let mut plan = self.make_plan(seen, false);
        let goes_back = |first: &&Move| {
            !matches!(first, Move::Draw | Move::Redeal) && self.has_been_after(start, **first)
        };
        if plan.moves.first().filter(goes_back).is_some() {
            plan = Some(self.make_plan(seen, true)).filter(|other| !other.moves.is_empty()).unwrap_or(plan);
        }
        self.planned_with = (seen.unseen().len(), plan.chance);
        let mut position = start.clone();
        let with_origin = |next: Move| {
            let from = position.fingerprint();
            position.play(next).ok().map(|()| (from, next))
        };
        self.plan = plan.moves.into_iter().map_while(with_origin).collect();
    }

    fn has_been_after(&self, position: &Position, next: Move) -> bool {
        position.after(next).is_ok_and(|there| self.visited.contains(&there.fingerprint()))
    }

    fn make_plan(&mut self, seen: &Seen, onward_only: bool) -> Plan {
        let start = seen.stand_in();
        if is_all_known(seen) {
            return self.plan_with_the_solver(start, onward_only);
        } else if looking_is_free(start) {
            return Plan { moves: vec![Move::Draw], chance: None };
        } else if let Some(plan) = (!onward_only).then(|| klondike::plan(seen)).flatten() {
            return plan;
        } else if let Some((moves, positions)) =
            (!onward_only).then(|| way_to_an_unseen_card(start)).flatten()
            && !moves.is_empty()
        {
            self.work += positions;
            return Plan { moves, chance: None };
        }
        let barred = onward_only.then_some(&self.visited);
        let routes = routes::likeliest(start, barred, &mut self.work);
        Plan { moves: hindsight::choose(seen, routes, &mut self.solver, &mut self.work), chance: None }
    }

    fn plan_with_the_solver(&mut self, start: &Position, onward_only: bool) -> Plan {
        let firsts: Vec<Option<Move>> = if onward_only {
            start
                .legal_moves()
                .into_iter()
                .filter(|&first| !self.has_been_after(start, first))
                .map(Some)
                .collect()
        } else {
            vec![None]
        };
        let nodes = if self.is_imagined { IMAGINED_SOLVER_NODES } else { SOLVER_NODES };
        let limits = Limits::nodes(nodes / firsts.len().max(1) as u64);
        let mut is_lost = !onward_only;
        for first in firsts {
            let from = first.and_then(|first| start.after(first).ok()).unwrap_or_else(|| start.clone());
            let outcome = self.solver.solve(&from, limits);
            self.work += outcome.nodes;
            let chance = Some(f64::from(outcome.verdict == Verdict::Winnable));

            let win =
                outcome.solution.map(|line| if self.is_imagined { line } else { shorten(&from, &line) });
            if let Some(line) = outcome.best.map(|best| best.line).or(win) {
                return Plan { moves: first.into_iter().chain(line).collect(), chance };
            }
            is_lost &= outcome.verdict == Verdict::Unwinnable;
        }
        // A game that is lost, or too hard to see through, is still played for its score.
        let routes = routes::likeliest(start, Some(&self.visited), &mut self.work);
        let moves = routes.into_iter().next().filter(|_| !onward_only).unwrap_or_default();
        Plan { moves, chance: is_lost.then_some(0.0) }
    }

    /// Plays a game plan by plan, which is quicker than move by move.
    fn wins(&mut self, mut position: Position) -> bool {
        self.visited.clear();
        while !position.is_won() {
            // A look through the stock comes back to where it began, but knowing more.
            if !self.visited.insert(position.fingerprint()) && !looking_is_free(&position) {
                return false;
            }
            let seen = position.seen();
            let plan = self.make_plan(&seen, false);
            if is_all_known(&seen) {
                return plan.chance == Some(1.0);
            }
            plan.moves.into_iter().take_while(|&next| position.play(next).is_ok()).for_each(drop);
        }
        true
    }
}

impl Default for Adviser {
    fn default() -> Self {
        Self::new()
    }
}

impl Player for Adviser {
    fn begin(&mut self) {
        self.plan.clear();
        self.visited.clear();
    }

    fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError> {
        Ok(self.best_move(seen))
    }
}

/// The last unseen card is known too, by elimination.
fn is_all_known(seen: &Seen) -> bool {
    seen.unseen().len() <= 1 || seen.stand_in().piles().cards().all(|laid| laid.seen)
}

/// Whether the stock can be gone through for its cards' sake, with every move still open afterwards.
fn looking_is_free(position: &Position) -> bool {
    let costs_nothing = match &position.game().rules().family {
        &Family::Folding(Folding { deal: _, moves, ending, goal: _, result: _ }) => {
            (moves, ending) == (Compulsion::Optional, Ending::PlayOn)
        }
        Family::Building(_)
        | Family::Chaining(_)
        | Family::Pairing(_)
        | Family::Storing(_)
        | Family::Grid(_)
        | Family::Clock(_) => position.redeals_left().is_none(),
    };
    costs_nothing && position.piles().stock.iter().any(|laid| !laid.seen)
}

/// The share of games that an adviser wins, without peeking, when the unseen cards are dealt at random.
///
/// Solving the same deals would count on a foresight that no player has.
fn imagined_chance(seen: &Seen) -> f64 {
    let rng = &mut seeded_by(seen);
    let mut adviser = Adviser { is_imagined: true, ..Adviser::new() };
    let (mut games, mut won) = (0, 0);
    let allowed = |games| if games < *IMAGINED_GAMES.start() { MOST_IMAGINED_WORK } else { IMAGINED_WORK };
    while games < *IMAGINED_GAMES.end() && adviser.work < allowed(games) {
        won += u32::from(adviser.wins(seen.sample_with(rng)));
        games += 1;
    }
    // A few games that all went one way do not make a certainty.
    (f64::from(won) + 0.25) / (f64::from(games) + 0.5)
}
