//! Plans the moves up to the next card turned, by whichever means suits the position.

use std::collections::HashSet;

use super::families::{self, Kept};
use super::plain::{hindsight, routes};
use super::plan::{Effort, Plan};
use crate::coach::progress::has_a_shuffle_to_come;
use crate::rules::folding::{Compulsion, Ending, Folding};
use crate::rules::{Family, Move, Position, Seen};
use crate::solver::{Allowance, Stopped, Verdict, shorten_within, way_to_an_unseen_card};

/// For a position with no unseen card, in the game on the table and in one that is only imagined.
const SOLVER_NODES: u64 = 3_000_000;
const IMAGINED_SOLVER_NODES: u64 = 50_000;

/// The fingerprints of the positions that a game has been through.
type Visited = HashSet<Vec<u8>>;

pub(super) struct Means<'a> {
    effort: Effort<'a>,
    pub kept: Kept,
    /// Whether its game is only played in the mind, for the sake of a chance.
    is_imagined: bool,
}

impl<'a> Means<'a> {
    pub fn for_the_table(allowance: Allowance<'a>, kept: Kept) -> Self {
        Self { effort: Effort::new(allowance), kept, is_imagined: false }
    }

    pub fn for_imagined_games(allowance: Allowance<'a>) -> Self {
        Self { effort: Effort::new(allowance), kept: None, is_imagined: true }
    }

    pub const fn work(&self) -> u64 {
        self.effort.work
    }

    pub const fn ran_short(&self) -> bool {
        self.effort.meter.ran_short()
    }

    /// A plan that does not begin by going back, if there is one.
    pub fn plan_onward(&mut self, seen: &Seen, visited: &Visited) -> Result<Plan, Stopped> {
        let plan = self.plan(seen, visited)?;
        let goes_back =
            |&first: &Move| !is_a_turn_of_the_stock(first) && leads_back(seen.stand_in(), first, visited);
        if !plan.moves.first().is_some_and(goes_back) {
            return Ok(plan);
        }
        Ok(Some(self.make_plan(seen, visited, true)?).filter(|other| !other.moves.is_empty()).unwrap_or(plan))
    }

    pub fn plan(&mut self, seen: &Seen, visited: &Visited) -> Result<Plan, Stopped> {
        self.make_plan(seen, visited, false)
    }

    fn make_plan(&mut self, seen: &Seen, visited: &Visited, onward_only: bool) -> Result<Plan, Stopped> {
        let start = seen.stand_in();
        self.effort.meter.handle(start)?;
        let is_onward = |first: Move| is_a_turn_of_the_stock(first) || !leads_back(start, first, visited);
        let is_allowed = onward_only.then_some::<&dyn Fn(Move) -> bool>(&is_onward);
        if is_all_known(seen) {
            return self.plan_with_the_solver(start, visited, onward_only);
        } else if looking_is_free(start) {
            let turn = if start.piles().stock.is_empty() { Move::Redeal } else { Move::Draw };
            return Ok(Plan { moves: vec![turn], chance: None });
        } else if let Some(plan) = families::plan(seen, is_allowed, &mut self.kept, &mut self.effort.meter)? {
            return Ok(plan);
        } else if !onward_only
            && let Some((moves, positions)) = way_to_an_unseen_card(start)
            && !moves.is_empty()
        {
            self.effort.work += positions;
            self.effort.meter.spend(positions)?;
            return Ok(Plan { moves, chance: None });
        }
        let routes = routes::likeliest(start, onward_only.then_some(visited), &mut self.effort)?;
        Ok(Plan { moves: hindsight::choose(seen, routes, &mut self.effort)?, chance: None })
    }

    fn plan_with_the_solver(
        &mut self,
        start: &Position,
        visited: &Visited,
        onward_only: bool,
    ) -> Result<Plan, Stopped> {
        let mut firsts = vec![None];
        if onward_only {
            firsts.clear();
            for first in self.effort.meter.legal_moves(start)? {
                self.effort.meter.handle(start)?;
                firsts.extend((!leads_back(start, first, visited)).then_some(Some(first)));
            }
        }
        let nodes = if self.is_imagined { IMAGINED_SOLVER_NODES } else { SOLVER_NODES };
        let nodes_each = nodes / firsts.len().max(1) as u64;
        let mut is_lost = !onward_only;
        for first in firsts {
            let from = first.and_then(|first| start.after(first).ok()).unwrap_or_else(|| start.clone());
            let outcome = self.effort.solve(&from, nodes_each)?;
            let chance = Some(f64::from(outcome.verdict == Verdict::Winnable));
            let line = match (outcome.best, outcome.solution) {
                (Some(best), _) => best.line,
                (_, Some(win)) if self.is_imagined => win,
                (_, Some(win)) => shorten_within(&from, &win, self.effort.meter.allowance())?,
                (None, None) => {
                    is_lost &= outcome.verdict == Verdict::Unwinnable;
                    continue;
                }
            };
            return Ok(Plan { moves: first.into_iter().chain(line).collect(), chance });
        }
        // A game that is lost, or too hard to see through, is still played for its score.
        let routes = routes::likeliest(start, Some(visited), &mut self.effort)?;
        let moves = routes.into_iter().next().filter(|_| !onward_only).unwrap_or_default();
        Ok(Plan { moves, chance: is_lost.then_some(0.0) })
    }
}

const fn is_a_turn_of_the_stock(next: Move) -> bool {
    matches!(next, Move::Draw | Move::Redeal)
}

fn leads_back(position: &Position, next: Move, visited: &Visited) -> bool {
    position.after(next).is_ok_and(|there| visited.contains(&there.fingerprint()))
}

/// The last unseen card is known too, by elimination.
pub(super) fn is_all_known(seen: &Seen) -> bool {
    !has_a_shuffle_to_come(seen.stand_in())
        && (seen.unseen().len() <= 1 || seen.stand_in().piles().cards().all(|laid| laid.seen))
}

/// Whether the stock can be gone through for its cards' sake, with every move still open afterwards.
pub(super) fn looking_is_free(position: &Position) -> bool {
    if position.game().rules().model().is_some_and(|model| !model.draws_can_wait()) {
        return false;
    }
    let costs_nothing = match &position.game().rules().family {
        &Family::Folding(Folding { deal: _, moves, ending, goal: _, result: _, jumps: _, direction: _ }) => {
            (moves, ending) == (Compulsion::Optional, Ending::PlayOn)
        }
        Family::Building(_)
        | Family::Chaining(_)
        | Family::Pairing(_)
        | Family::Storing(_)
        | Family::Grid(_)
        | Family::Gaps(_)
        | Family::Discarding(_)
        | Family::Clock(_) => position.redeals_left().is_none(),
    };
    // Beside a real pack, cards in the waste may be unknown too.
    costs_nothing && position.piles().stock.iter().chain(&position.piles().waste).any(|laid| !laid.seen)
}
