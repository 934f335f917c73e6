//! Picking winnable deals, and grading them.

use serde::{Deserialize, Serialize};

use super::ease::Ease;
use super::hunt::{Dry, Hunt};
use crate::cards::DealNumber;
use crate::rules::{Family, Game, Position};
use crate::solver::{Allowance, Meter, Solver, Stopped, to_the_end};

/// The grades are drawn from this many winnable deals, or from as many as the work allows, if those are enough.
const SAMPLE: usize = 60;
const LEAST_SAMPLE: usize = 9;
const NODES_A_SAMPLE: u64 = 40_000_000;

/// The third of a game's winnable deals that a deal falls in, by how far simple players get without peeking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    /// The third that they get furthest with.
    Easy,
    /// The middle third.
    Medium,
    /// The third that stops them soonest.
    Hard,
}

impl Grade {
    /// "easy", "medium" or "hard".
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// Why no deal can be offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Scarcity {
    /// So many deals were tried in a row, and none was won.
    #[error("these rules almost never win: the solver won none of {0} deals")]
    NoWins(u64),
    /// Winnable deals are too rare, or too slow to prove, to be divided into thirds.
    #[error("these rules give too few winnable deals to grade them")]
    TooFewToGrade,
    /// Hardly any deal is of this grade, since simple players fare alike on most.
    #[error("these rules give no {} deals", .0.name())]
    NoneOf(Grade),
    /// The last deal number was passed.
    #[error("the deal numbers ran out")]
    NoMoreNumbers,
}

impl From<Dry> for Scarcity {
    fn from(dry: Dry) -> Self {
        match dry {
            Dry::NoWins(tried) => Self::NoWins(tried),
            Dry::NoMoreNumbers => Self::NoMoreNumbers,
        }
    }
}

/// Finds a game's winnable deals. Its work is counted in nodes, so its answers are the same on every machine.
///
/// ```
/// use patience::cards::DealNumber;
/// use patience::coach::{Grade, Picker};
/// use patience::rules::Game;
/// use patience::solver::Solver;
///
/// let (game, solver) = (Game::builtin("tri-peaks")?, &mut Solver::new());
/// let picker = Picker::grading(game, solver)?;
/// let (_deal, grade) = picker.pick(DealNumber::new(1000)?, Some(Grade::Hard), solver)?;
/// assert_eq!(grade, Some(Grade::Hard));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picker {
    game: Game,
    /// The least ease of a medium deal, and of an easy one.
    thresholds: Option<(Ease, Ease)>,
}

impl Picker {
    /// A picker that gives no grades, and is ready at once.
    pub const fn new(game: Game) -> Self {
        Self { game, thresholds: None }
    }

    /// A picker that grades deals against the game's first winnable ones, which may take seconds to find.
    /// A game without choices, such as Clock, has no grades.
    ///
    /// # Errors
    /// If the rules give too few winnable deals.
    pub fn grading(game: Game, solver: &mut Solver) -> Result<Self, Scarcity> {
        to_the_end(|allowance| Grading::new(game).advance_with(solver, allowance))
    }

    /// The grade of a winnable opening position, if this picker gives grades.
    pub fn grade(&self, start: &Position) -> Option<Grade> {
        to_the_end(|allowance| self.grade_with(start, &mut Meter::new(allowance)))
    }

    fn grade_with(&self, start: &Position, meter: &mut Meter<'_>) -> Result<Option<Grade>, Stopped> {
        let Some((medium, easy)) = self.thresholds else { return Ok(None) };
        Ok(Some(match Ease::of(start, meter)? {
            ease if ease >= easy => Grade::Easy,
            ease if ease >= medium => Grade::Medium,
            _ => Grade::Hard,
        }))
    }

    /// The first deal from `first` on that is proven winnable and, where there are grades, is of the one wanted.
    ///
    /// # Errors
    /// If a few seconds' work finds none.
    pub fn pick(
        &self,
        first: DealNumber,
        wanted: Option<Grade>,
        solver: &mut Solver,
    ) -> Result<(DealNumber, Option<Grade>), Scarcity> {
        to_the_end(|allowance| DealSearch::new(self.clone(), first, wanted).advance_with(solver, allowance))
    }
}

/// The work of [`Picker::grading`], which can be stopped and taken up again.
pub(crate) struct Grading {
    hunt: Hunt,
    sample: Vec<Ease>,
}

impl Grading {
    pub const fn new(game: Game) -> Self {
        Self { hunt: Hunt::new(game, DealNumber::FIRST), sample: Vec::new() }
    }

    pub const fn deals_tried(&self) -> u64 {
        self.hunt.tried
    }

    /// Goes on from the last deal that it finished.
    pub fn advance(&mut self, allowance: Allowance<'_>) -> Result<Result<Picker, Scarcity>, Stopped> {
        self.advance_with(&mut Solver::new(), allowance)
    }

    fn advance_with(
        &mut self,
        solver: &mut Solver,
        allowance: Allowance<'_>,
    ) -> Result<Result<Picker, Scarcity>, Stopped> {
        let (game, meter) = (self.hunt.game().clone(), &mut Meter::new(allowance));
        if matches!(game.rules().family, Family::Clock(_)) {
            return Ok(Ok(Picker::new(game)));
        }
        while self.sample.len() < SAMPLE && self.hunt.nodes_at_last_win() < NODES_A_SAMPLE {
            match self.hunt.win(solver, meter)? {
                Ok((_, start)) => self.sample.push(Ease::of(&start, meter)?),
                Err(dry) if self.sample.is_empty() => return Ok(Err(dry.into())),
                Err(_) => break,
            }
            self.hunt.pass();
        }
        if self.sample.len() < LEAST_SAMPLE {
            return Ok(Err(Scarcity::TooFewToGrade));
        }
        self.sample.sort_unstable();
        let third = |thirds: usize| self.sample[self.sample.len() * thirds / 3];
        Ok(Ok(Picker { game, thresholds: Some((third(1), third(2))) }))
    }
}

/// The work of [`Picker::pick`], which can be stopped and taken up again.
pub(crate) struct DealSearch {
    picker: Picker,
    hunt: Hunt,
    wanted: Option<Grade>,
    passed_over: usize,
}

/// A winnable deal and its grade, or why there is none.
type Pick = Result<(DealNumber, Option<Grade>), Scarcity>;

impl DealSearch {
    pub fn new(picker: Picker, first: DealNumber, wanted: Option<Grade>) -> Self {
        Self { hunt: Hunt::new(picker.game.clone(), first), picker, wanted, passed_over: 0 }
    }

    pub const fn deals_tried(&self) -> u64 {
        self.hunt.tried
    }

    /// Goes on from the last deal that it finished.
    pub fn advance(&mut self, allowance: Allowance<'_>) -> Result<Pick, Stopped> {
        self.advance_with(&mut Solver::new(), allowance)
    }

    fn advance_with(&mut self, solver: &mut Solver, allowance: Allowance<'_>) -> Result<Pick, Stopped> {
        let meter = &mut Meter::new(allowance);
        loop {
            let (deal, start) = match self.hunt.win(solver, meter)? {
                Ok(win) => win,
                Err(dry) => return Ok(Err(dry.into())),
            };
            match (self.wanted, self.picker.grade_with(&start, meter)?) {
                (Some(wanted), Some(grade)) if wanted != grade && self.passed_over == SAMPLE => {
                    return Ok(Err(Scarcity::NoneOf(wanted)));
                }
                (Some(wanted), Some(grade)) if wanted != grade => self.passed_over += 1,
                (_, grade) => return Ok(Ok((deal, grade))),
            }
            self.hunt.pass();
        }
    }
}
