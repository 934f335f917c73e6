//! Plans the moves up to the next card turned, by whichever means suits the position.

use std::collections::HashSet;

use super::families::{self, IsAllowed, Kept};
use super::look::{is_all_known, looking_is_free};
use super::plan::{Effort, Plan};
use crate::rules::{Family, Game, Move, Position, Seen};
use crate::solver::{Allowance, Stopped, Verdict, shorten_within};

/// The solver's nodes where no card is unseen: in an open game, at the end of another, and in one that is only imagined
/// or has baffled it already.
const NODES_OF_AN_OPEN_GAME: u64 = 3_000_000;
const NODES_OF_AN_ENDING: u64 = 200_000;
const NODES_OF_A_GLANCE: u64 = 30_000;

/// The fingerprints of the positions that a game has been through.
type Visited = HashSet<Vec<u8>>;

pub(super) struct Means<'a> {
    effort: Effort<'a>,
    pub kept: Kept,
}

impl<'a> Means<'a> {
    pub fn for_the_table(allowance: Allowance<'a>, kept: Kept) -> Self {
        Self { effort: Effort::new(allowance), kept }
    }

    pub fn for_imagined_games(allowance: Allowance<'a>) -> Self {
        Self { effort: Effort::imagined(allowance), kept: Kept::default() }
    }

    pub const fn work(&self) -> u64 {
        self.effort.work()
    }

    pub const fn ran_short(&self) -> bool {
        self.effort.meter.ran_short()
    }

    /// A plan that does not begin by going back, if there is one.
    pub fn plan_onward(&mut self, seen: &Seen, visited: &Visited) -> Result<Plan, Stopped> {
        let plan = self.plan(seen, None)?;
        let is_onward = |first: Move| {
            let leads_back = |there: Position| visited.contains(&there.fingerprint());
            first.turns_the_stock() || !seen.stand_in().after(first).is_ok_and(leads_back)
        };
        if plan.moves.first().copied().is_none_or(is_onward) {
            return Ok(plan);
        }
        Ok(Some(self.plan(seen, Some(&is_onward))?).filter(|other| !other.moves.is_empty()).unwrap_or(plan))
    }

    pub fn plan(&mut self, seen: &Seen, is_allowed: IsAllowed<'_>) -> Result<Plan, Stopped> {
        let start = seen.stand_in();
        self.effort.meter.handle(start)?;
        if is_all_known(seen) {
            self.plan_with_the_solver(seen, is_allowed)
        } else if looking_is_free(start) {
            let turn = if start.piles().stock.is_empty() { Move::Redeal } else { Move::Draw };
            Ok(Plan { moves: vec![turn], chance: None })
        } else {
            families::plan(seen, is_allowed, &mut self.kept, &mut self.effort)
        }
    }

    fn nodes_for(&self, game: &Game) -> u64 {
        if self.effort.is_imagined {
            // A folding game is nearly all ending, and its nodes are cheap.
            let is_folding = matches!(game.rules().family, Family::Folding(_));
            if is_folding { NODES_OF_AN_ENDING } else { NODES_OF_A_GLANCE }
        } else if self.kept.has_baffled_the_solver {
            NODES_OF_A_GLANCE
        } else if game.hides_cards() && !game.rules().thoughtful {
            NODES_OF_AN_ENDING
        } else {
            NODES_OF_AN_OPEN_GAME
        }
    }

    fn plan_with_the_solver(&mut self, seen: &Seen, is_allowed: IsAllowed<'_>) -> Result<Plan, Stopped> {
        let (start, mut firsts) = (seen.stand_in(), vec![None]);
        if let Some(allows) = is_allowed {
            firsts.clear();
            for first in self.effort.meter.legal_moves(start)? {
                self.effort.meter.handle(start)?;
                firsts.extend(allows(first).then_some(Some(first)));
            }
        }
        let nodes_each = self.nodes_for(start.game()) / firsts.len().max(1) as u64;
        let mut is_lost = is_allowed.is_none();
        for first in firsts {
            let from = first.and_then(|first| start.after(first).ok()).unwrap_or_else(|| start.clone());
            let outcome = self.effort.solve(&from, nodes_each)?;
            if first.is_none() {
                self.kept.has_baffled_the_solver = outcome.verdict == Verdict::Unknown;
            }
            let chance = Some(f64::from(outcome.verdict == Verdict::Winnable));
            let line = match (outcome.best, outcome.solution) {
                (Some(best), _) => best.line,
                (_, Some(win)) if self.effort.is_imagined => win,
                (_, Some(win)) => shorten_within(&from, &win, self.effort.meter.allowance())?,
                (None, None) => {
                    is_lost &= outcome.verdict == Verdict::Unwinnable;
                    continue;
                }
            };
            return Ok(Plan { moves: first.into_iter().chain(line).collect(), chance });
        }
        // A game that is lost, or too hard to see through, is still played for its score.
        let plan = families::plan(seen, is_allowed, &mut self.kept, &mut self.effort)?;
        let is_won = plan
            .moves
            .iter()
            .try_fold(start.clone(), |here, &next| here.after(next))
            .is_ok_and(|end| end.is_won());
        Ok(Plan { chance: (is_won || is_lost).then_some(is_won.into()), ..plan })
    }
}
