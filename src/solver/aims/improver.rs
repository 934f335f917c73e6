//! Keeps the best line so far, and trawls ever more widely for a better one.

use super::optimum::Objective;
use super::order::without_stopovers;
use super::plain::{self, cost_of, fewest_moves};
use crate::rules::building::Scoring;
use crate::rules::{Family, Move, Position};
use crate::solver::allowance::Allowance;
use crate::solver::kernels;
use crate::solver::kernels::quest::{Attempt, Quest};
use crate::solver::replay::replay;
use crate::solver::search::{Budget, Halt};
use crate::solver::shorten::shorten_within;

/// With more packs, lines are longer and positions have more moves, so a hint could not afford as wide a trawl.
const FIRST_WIDTHS: [usize; 2] = [24, 6];
/// Most deals of Golf or Pyramid fit a layer this wide, so it comes straight after one for a good bound.
const SMALL_GAMES_WIDTHS: [usize; 2] = [96, 1 << 16];
/// While no trawl gets all the way, the line's ends are trawled, from so many eighths along.
const TAILS: [usize; 5] = [7, 6, 4, 2, 1];

pub(super) struct Improver<'a> {
    start: &'a Position,
    objective: Objective,
    pub line: Vec<Move>,
    pub end: Position,
    width: usize,
    /// Whether the line still begins as it did when it was found by a search for any win.
    is_rough: bool,
    pub is_shortened: bool,
}

impl<'a> Improver<'a> {
    pub fn new(start: &'a Position, objective: Objective) -> Self {
        let has_more_packs = start.game().rules().pack.decks > 1;
        let width =
            if is_small(start) { SMALL_GAMES_WIDTHS[0] } else { FIRST_WIDTHS[usize::from(has_more_packs)] };
        Self {
            start,
            objective,
            line: Vec::new(),
            end: start.clone(),
            width,
            is_rough: true,
            is_shortened: false,
        }
    }

    /// Takes a line if the rules replay it and it is better, and says whether it did.
    pub fn offer(&mut self, mut line: Vec<Move>) -> bool {
        if self.start.awaits_an_unknown_shuffle() && line.contains(&Move::Redeal) {
            return false;
        }
        let mut end = self.start.clone();
        let mut played = 0;
        while played < line.len() && !(self.objective == Objective::Shortest && end.is_won()) {
            if end.play(line[played]).is_err() {
                debug_assert!(false, "a kernel's line is illegal in {:?}", self.start.setup());
                return false;
            }
            played += 1;
        }
        line.truncate(played);
        line = without_stopovers(self.start, &line);
        // A loop can earn points, as when a card comes back for nothing at a score of 0.
        if let Some(direct) = replay(self.start, line.clone()).filter(|direct| direct.line.len() < line.len())
            && self.worth(&direct.line, &direct.end) <= self.worth(&line, &end)
        {
            (line, end) = (direct.line, direct.end);
        }
        let is_better = self.worth(&line, &end) < self.worth(&self.line, &self.end);
        if is_better {
            (self.line, self.end) = (line, end);
        }
        is_better
    }

    /// Lower is better.
    fn worth(&self, line: &[Move], end: &Position) -> (bool, i32, usize) {
        (!end.is_won(), if self.objective == Objective::Score { cost_of(end) } else { 0 }, line.len())
    }

    fn quest(&self) -> Quest {
        match self.objective {
            Objective::Shortest => Quest::FewestMoves,
            Objective::Score if self.end.is_won() => Quest::BestWin,
            Objective::Score => Quest::BestEnd,
        }
    }

    /// Whether counting shows that no line is better.
    fn is_plainly_best(&self) -> bool {
        match (self.quest(), &self.start.game().rules().family) {
            (Quest::FewestMoves, _) => self.line.len() == fewest_moves(self.start),
            (_, Family::Pairing(_)) => self.end.score() == 0,
            (Quest::BestEnd, _) => false,
            (Quest::BestWin, Family::Building(words)) => {
                matches!(words.scoring, Scoring::Cards | Scoring::Vegas)
            }
            (Quest::BestWin, Family::Chaining(_)) => self.start.piles().stock.is_empty(),
            (Quest::BestWin, Family::Folding(_)) => self.end.score() == 1,
            (
                Quest::BestWin,
                Family::Storing(_)
                | Family::Grid(_)
                | Family::Clock(_)
                | Family::Gaps(_)
                | Family::Discarding(_),
            ) => true,
        }
    }

    /// Goes on until no line is better, of those that win if this one does.
    pub fn improve(&mut self, allowance: Allowance<'_>, budget: &mut Budget) -> Result<(), Halt> {
        loop {
            let before = budget.nodes();
            if self.is_plainly_best() || self.trawl(0, self.width, false, budget)? {
                return Ok(());
            }
            let cost = budget.nodes() - before;
            if self.is_rough && self.end.is_won() && !is_small(self.start) {
                self.smooth(allowance, budget)?;
            }
            self.width = self.next_width(cost, budget.nodes_left());
        }
    }

    /// A trawl that is halted finds nothing, so the last one is made to fit the nodes that are left.
    fn next_width(&self, last_cost: u64, nodes_left: u64) -> usize {
        let tenths_that_fit = nodes_left.saturating_mul(8) / last_cost.max(1);
        match tenths_that_fit {
            _ if is_small(self.start) && self.width == SMALL_GAMES_WIDTHS[0] => SMALL_GAMES_WIDTHS[1],
            12..70 => self.width.saturating_mul(tenths_that_fit as usize) / 10,
            _ => self.width.saturating_mul(3),
        }
    }

    /// Makes the best of a win that no ordinary trawl has matched.
    fn smooth(&mut self, allowance: Allowance<'_>, budget: &mut Budget) -> Result<(), Halt> {
        if self.start.game().rules().model().is_some() {
            self.trawl(0, self.width / 2, true, budget)?;
        }
        if !self.is_rough {
            return Ok(());
        }
        if !std::mem::replace(&mut self.is_shortened, true) {
            self.offer(shorten_within(self.start, &self.line, allowance).map_err(|_| Halt::Stopped)?);
        }
        TAILS.into_iter().try_for_each(|eighths| {
            self.trawl(self.line.len() * eighths / 8, self.width / 4, false, budget).map(drop)
        })
    }

    /// Looks for a better line that begins with so many moves of this one, and says whether that was settled.
    fn trawl(
        &mut self,
        kept: usize,
        width: usize,
        is_hasty: bool,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let (mut from, quest) = (self.start.clone(), self.quest());
        self.line[..kept].iter().for_each(|&played| from.play(played).expect("the line was replayed"));
        budget.spend(self.line.len() as u64)?;
        let bound =
            if quest == Quest::FewestMoves { (self.line.len() - kept) as i32 } else { cost_of(&self.end) };
        let attempt = Attempt { quest, bound, width, is_hasty };
        let trawled = kernels::best::trawl(&from, attempt, budget)
            .unwrap_or_else(|| plain::trawl(&from, attempt, budget));
        let is_taken = trawled.line.map(|rest| self.offer([&self.line[..kept], &rest].concat()));
        debug_assert!(
            is_taken != Some(false) || self.start.awaits_an_unknown_shuffle(),
            "a kernel miscounts {:?}",
            from.setup()
        );
        self.is_rough &= !(kept == 0 && is_taken == Some(true));
        Ok(trawled.is_complete?
            && (is_taken != Some(false) || self.start.awaits_an_unknown_shuffle())
            && quest == self.quest())
    }
}

fn is_small(position: &Position) -> bool {
    match &position.game().rules().family {
        Family::Chaining(rules) => rules.holes == 1,
        Family::Pairing(rules) => {
            rules.has_waste() && rules.draw == 1 && position.game().rules().pack.decks == 1
        }
        _ => false,
    }
}
