//! Whether a game can still be won, and hints that win it.

use std::collections::HashMap;
use std::iter;

use super::best_play::{counts_a_loss, improved, objective_of};
use super::progress_plan::ProgressPlan;
use super::purpose::purpose;
use super::temptation::losing_temptation;
use super::{Aim, Hint, Par, Prospect, Status, TurningPoint};
use crate::coach::History;
use crate::rules::{Family, Move, Position};
use crate::solver::{
    Allowance, Meter, Objective, Outcome, Stopped, Verdict, shorten_within, to_the_end, with_draws_last,
};

/// Past this many positions, all that is known is forgotten before the next line is learnt.
const MOST_REMEMBERED: usize = 8000;
/// Looking for the move that lost the game ends after so many undecided searches.
const MOST_UNDECIDED: usize = 2;
/// The nodes that go into a better line for a hint.
const EFFORT: u64 = 100_000;
/// A line that is not proven the best is gone over again after so many moves, when less is left to search.
const MOVES_TRUSTED: usize = 30;

/// A call of the solver, under the caller's own limits.
pub type Search<'a> = &'a mut dyn FnMut(&Position) -> Outcome;

/// What is known of one position.
#[derive(Clone, Copy)]
struct Knowledge {
    verdict: Verdict,
    par: Option<Par>,
    /// Following these from any position ends in a win, or at par.
    next: Option<Move>,
    /// Whether a better move than that has been looked for.
    is_polished: bool,
}

/// Follows one game with every card known, and keeps what it has found so that most moves need no search.
///
/// ```
/// use patience::coach::{Coach, History};
/// use patience::rules::Game;
/// use patience::solver::{Limits, solve};
///
/// let mut history = History::new(Game::builtin("freecell")?.deal("1".parse()?));
/// let mut coach = Coach::new();
/// while let Some(hint) = coach.hint(&history, &mut |position| solve(position, Limits::nodes(1_000_000))) {
///     history.play(hint.advised)?;
/// }
/// assert!(history.position().is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Coach {
    known: HashMap<Vec<u8>, Knowledge>,
    progress_plan: ProgressPlan,
}

impl Coach {
    /// A coach for one game, which knows nothing of it yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the game can still be won and, if not, how far back it could.
    pub fn status(&mut self, history: &History, search: Search<'_>) -> Status {
        to_the_end(|allowance| self.status_within(history, search, allowance))
    }

    /// As [`Coach::status`], unless it is stopped. Nothing is kept of a search that a stop left open.
    pub(crate) fn status_within(
        &mut self,
        history: &History,
        search: Search<'_>,
        allowance: Allowance<'_>,
    ) -> Result<Status, Stopped> {
        let meter = &mut Meter::new(allowance);
        let (now, last) = (self.examine(history, search, meter)?, history.moves().len());
        let mut point = TurningPoint::default();
        point.note(last, now.verdict);
        if now.verdict != Verdict::Winnable {
            for (index, position) in history.walk().enumerate() {
                meter.handle(&position)?;
                point.note(index, self.recall(&position).map_or(Verdict::Unknown, |known| known.verdict));
            }
        }
        if point.first_lost.is_some() {
            point.narrow(last, MOST_UNDECIDED, |index| self.verdict(&history.at(index), search, meter))?;
        }
        let (last_winnable, lost_at) = (point.last_winnable, point.lost_at().filter(|&number| number > 0));
        Ok(Status { prospect: Prospect::of(point, last), last_winnable, lost_at, par: now.par })
    }

    /// The next move of a short or high-scoring win if one is known, or else of the way to par, to the best score or to
    /// any progress.
    ///
    /// Following hints never goes round in a circle. There is none once the game is over or gets nowhere.
    pub fn hint(&mut self, history: &History, search: Search<'_>) -> Option<Hint> {
        to_the_end(|allowance| self.hint_within(history, search, allowance))
    }

    /// As [`Coach::hint`], unless it is stopped.
    pub(crate) fn hint_within(
        &mut self,
        history: &History,
        search: Search<'_>,
        allowance: Allowance<'_>,
    ) -> Result<Option<Hint>, Stopped> {
        let (position, meter) = (history.position(), &mut Meter::new(allowance));
        let finding = self.examine(history, search, meter)?;
        let (mut aim, mut line) = match (finding.verdict, finding.par) {
            (Verdict::Winnable, Some(_)) => (Aim::Win, self.line_from(position)),
            (_, Some(_)) => (Aim::Par, self.line_from(position)),
            (Verdict::Winnable, _) => (Aim::Win, self.best_line(position, finding, meter)?),
            (Verdict::Unwinnable, _) if counts_a_loss(position.game()) => {
                (Aim::Score, self.best_line(position, finding, meter)?)
            }
            _ => (Aim::Progress, Vec::new()),
        };
        // In a building game, a way to progress might take back a card that the score then asks for again.
        let may_go_on = aim == Aim::Score && position.game().rules().model().is_none();
        if line.is_empty() && (aim == Aim::Progress || may_go_on) {
            (aim, line) = (Aim::Progress, self.progress_plan.line_from(position, meter)?);
        }
        let Some(&advised) = line.first() else { return Ok(None) };
        let passed_over = if aim == Aim::Win { losing_temptation(position, advised, meter)? } else { None };
        Ok(Some(Hint { advised, purpose: purpose(position, &line), aim, passed_over }))
    }

    fn best_line(
        &mut self,
        position: &Position,
        known: Knowledge,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Move>, Stopped> {
        let line = self.line_from(position);
        if known.is_polished {
            return Ok(line);
        }
        let best = improved(position, (known.verdict, line), EFFORT, meter.allowance())?;
        let trusted = if best.proven { usize::MAX } else { MOVES_TRUSTED };
        self.learn(position, best.verdict, None, &best.line, trusted);
        Ok(best.line)
    }

    /// Has undecided positions searched again when next asked about, as is due after a search was cancelled.
    pub fn forget_undecided(&mut self) {
        self.known
            .retain(|_, known| known.verdict != Verdict::Unknown && known.par.is_none_or(|par| par.proven));
    }

    fn recall(&self, position: &Position) -> Option<Knowledge> {
        self.known.get(&position.fingerprint()).copied()
    }

    /// What can be found of the latest position, by the cheapest means that will do.
    fn examine(
        &mut self,
        history: &History,
        search: Search<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Knowledge, Stopped> {
        let position = history.position();
        if let Some(known) = self.recall(position) {
            return Ok(known);
        }
        // A folding game's par has to be searched for, whatever its verdict.
        if !matches!(position.game().rules().family, Family::Folding(_))
            && let Some((index, earlier)) = self.latest_decided(history, meter)?
        {
            if earlier == Verdict::Unwinnable {
                return Ok(Knowledge { verdict: earlier, par: None, next: None, is_polished: false });
            }
            let (from, played_since) = (history.at(index), &history.moves()[index..]);
            let planned = self.line_from(&from);
            let length = planned.len();
            if let Some(line) = mended(position, planned, played_since) {
                // As after auto-play: the same moves in another order.
                let is_as_good = objective_of(position.game()) == Objective::Shortest
                    && self.recall(&from).is_some_and(|known| known.is_polished)
                    && played_since.len() + line.len() <= length;
                let line = with_draws_last(position, line);
                return Ok(self.learn(
                    position,
                    Verdict::Winnable,
                    None,
                    &line,
                    if is_as_good { MOVES_TRUSTED } else { 0 },
                ));
            }
        }
        self.solve(position, search, meter)
    }

    fn latest_decided(
        &self,
        history: &History,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(usize, Verdict)>, Stopped> {
        for (index, position) in (0..=history.moves().len()).rev().zip(history.walk().rev()) {
            meter.handle(&position)?;
            if let Some(known) = self.recall(&position).filter(|known| known.verdict != Verdict::Unknown) {
                return Ok(Some((index, known.verdict)));
            }
        }
        Ok(None)
    }

    fn verdict(
        &mut self,
        position: &Position,
        search: Search<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Stopped> {
        Ok(self.recall(position).map_or_else(|| self.solve(position, search, meter), Ok)?.verdict)
    }

    fn solve(
        &mut self,
        position: &Position,
        search: Search<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Knowledge, Stopped> {
        let Outcome { verdict, solution, best, .. } = meter.accept(search(position))?;
        Ok(match (best, solution) {
            (Some(best), _) => self.learn(
                position,
                verdict,
                Some(Par::from(&best)),
                &with_draws_last(position, best.line),
                0,
            ),
            (_, Some(line)) => {
                self.learn(position, verdict, None, &shorten_within(position, &line, meter.allowance())?, 0)
            }
            _ if verdict == Verdict::Unknown
                && let Some(line) = self.rejoined(position, meter)? =>
            {
                self.learn(position, Verdict::Winnable, None, &line, 0)
            }
            _ => self.learn(position, verdict, None, &[], 0),
        })
    }

    /// A win by way of a position one move away that is known to be winnable.
    fn rejoined(&self, position: &Position, meter: &mut Meter<'_>) -> Result<Option<Vec<Move>>, Stopped> {
        for first in meter.legal_moves(position)? {
            meter.handle(position)?;
            if let Ok(next) = position.after(first)
                && self.recall(&next).is_some_and(|known| known.verdict == Verdict::Winnable)
            {
                return Ok(Some(iter::once(first).chain(self.line_from(&next)).collect()));
            }
        }
        Ok(None)
    }

    /// Notes a finding for every position of a line. Each is left by the move that the line last made from it,
    /// and the line is noted to its end, so no circle can form, within it or with older lines. Its first `polished`
    /// moves need no second look.
    fn learn(
        &mut self,
        start: &Position,
        verdict: Verdict,
        par: Option<Par>,
        line: &[Move],
        polished: usize,
    ) -> Knowledge {
        if self.known.len() > MOST_REMEMBERED {
            self.known.clear();
        }
        let finding =
            |index| Knowledge { verdict, par, next: line.get(index).copied(), is_polished: index < polished };
        let first = finding(0);
        // The next position is smaller, so searching it afresh may settle what this search left open.
        if verdict != Verdict::Winnable && par.is_some_and(|par| !par.proven) {
            self.known.insert(start.fingerprint(), first);
            return first;
        }
        let mut position = start.clone();
        for (index, &next) in line.iter().enumerate() {
            self.known.insert(position.fingerprint(), finding(index));
            position.play(next).expect("the solver's lines have been replayed");
        }
        self.known.insert(position.fingerprint(), finding(line.len()));
        first
    }

    fn line_from(&self, start: &Position) -> Vec<Move> {
        let mut position = start.clone();
        iter::from_fn(|| self.recall(&position)?.next.filter(|&next| position.play(next).is_ok())).collect()
    }
}

/// An earlier winning line, less the moves played since and those that no longer apply, if that still wins.
fn mended(position: &Position, mut line: Vec<Move>, played_since: &[Move]) -> Option<Vec<Move>> {
    for played in played_since {
        if let Some(index) = line.iter().position(|planned| planned == played) {
            line.remove(index);
        }
    }
    let mut end = position.clone();
    line.retain(|&planned| end.play(planned).is_ok());
    end.is_won().then_some(line)
}
