//! Picking winnable deals, and grading them.

use std::iter;

use serde::{Deserialize, Serialize};

use super::ease::Ease;
use crate::cards::DealNumber;
use crate::rules::{Family, Game, Position};
use crate::solver::{Limits, Solver, Verdict};

/// A deal that is not won within these is passed over.
const LIMITS: Limits = Limits { nodes: Some(400_000), memory: 128 << 20 };
/// Counted for dealing and setting up a search, so that quick losses use up the work too.
const NODES_A_DEAL: u64 = 1000;
/// Rules that give no win for this many nodes' work almost never win.
const NODES_A_WIN: u64 = 20_000_000;
/// The grades are drawn from this many winnable deals, or from as many as the work allows, if those are enough.
const SAMPLE: usize = 60;
const LEAST_SAMPLE: usize = 9;
const NODES_A_SAMPLE: u64 = 40_000_000;

/// The third of a game's winnable deals that a deal falls in, by how far simple players get without peeking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(ts_rs::TS))]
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
        if matches!(game.rules().family, Family::Clock(_)) {
            return Ok(Self::new(game));
        }
        let mut hunt = Hunt::new(&game, DealNumber::FIRST, solver);
        let mut sample = Vec::new();
        while sample.len() < SAMPLE && hunt.nodes < NODES_A_SAMPLE {
            match hunt.next_win() {
                Ok((_, start)) => sample.push(Ease::of(&start)),
                Err(scarcity) if sample.is_empty() => return Err(scarcity),
                Err(_) => break,
            }
        }
        if sample.len() < LEAST_SAMPLE {
            return Err(Scarcity::TooFewToGrade);
        }
        sample.sort_unstable();
        let thresholds = Some((sample[sample.len() / 3], sample[sample.len() * 2 / 3]));
        Ok(Self { game, thresholds })
    }

    /// The grade of a winnable opening position, if this picker gives grades.
    pub fn grade(&self, start: &Position) -> Option<Grade> {
        let (medium, easy) = self.thresholds?;
        Some(match Ease::of(start) {
            ease if ease >= easy => Grade::Easy,
            ease if ease >= medium => Grade::Medium,
            _ => Grade::Hard,
        })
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
        let mut hunt = Hunt::new(&self.game, first, solver);
        let mut passed_over = 0;
        loop {
            let (deal, start) = hunt.next_win()?;
            match (wanted, self.grade(&start)) {
                (Some(wanted), Some(grade)) if wanted != grade && passed_over == SAMPLE => {
                    return Err(Scarcity::NoneOf(wanted));
                }
                (Some(wanted), Some(grade)) if wanted != grade => passed_over += 1,
                (_, grade) => return Ok((deal, grade)),
            }
        }
    }
}

/// A walk through the deals in order.
struct Hunt<'a> {
    game: &'a Game,
    next: Option<DealNumber>,
    solver: &'a mut Solver,
    nodes: u64,
}

impl<'a> Hunt<'a> {
    const fn new(game: &'a Game, first: DealNumber, solver: &'a mut Solver) -> Self {
        Self { game, next: Some(first), solver, nodes: 0 }
    }

    fn next_win(&mut self) -> Result<(DealNumber, Position), Scarcity> {
        let (most_nodes, mut tried) = (self.nodes + NODES_A_WIN, 0);
        for deal in iter::successors(self.next, |deal| deal.checked_add(1)) {
            let start = self.game.deal(deal);
            let outcome = self.solver.solve(&start, LIMITS);
            (self.next, self.nodes) = (deal.checked_add(1), self.nodes + outcome.nodes + NODES_A_DEAL);
            tried += 1;
            if outcome.verdict == Verdict::Winnable {
                return Ok((deal, start));
            } else if self.nodes >= most_nodes {
                break;
            }
        }
        Err(Scarcity::NoWins(tried))
    }
}
