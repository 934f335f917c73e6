//! Where a played game was lost, and whether the player could have known.

use serde::Serialize;

use super::{Par, Prospect, Search, TurningPoint};
use crate::coach::progress::has_a_shuffle_to_come;
use crate::coach::{Adviser, History};
use crate::rules::Move;
use crate::solver::{Allowance, Meter, Stopped, Verdict, shorten_within, to_the_end};

/// Looking for the move that lost the game ends after so many undecided searches.
const MOST_UNDECIDED: usize = 6;

/// What became of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Whether its last position can be won.
    pub prospect: Prospect,
    /// How far it is proven winnable, and from where lost.
    pub turning_point: TurningPoint,
    /// The move that lost it, if one is proven to have.
    pub slip: Option<Slip>,
    /// In a folding game, the fewest piles that its start allowed.
    pub par: Option<Par>,
}

/// The move that made a winnable game unwinnable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slip {
    /// Its number, from 1.
    pub number: usize,
    /// The move.
    pub played: Move,
    /// A move in its place that would have kept the win.
    pub better: Move,
    /// Whether what the player had seen was enough to do better.
    pub blame: Blame,
}

/// Whether a slip could have been avoided without peeking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "app", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Blame {
    /// No card was hidden, or the fair adviser's move keeps the win.
    CouldHaveKnown,
    /// The fair adviser's move loses too.
    Unlucky,
    /// The solver could not decide the fair adviser's move.
    Undecided,
}

/// Finds the move that lost a game, and one that would have kept the win.
///
/// ```
/// use patience::coach::{History, review};
/// use patience::rules::Game;
/// use patience::solver::{Limits, solve};
///
/// let history = History::new(Game::builtin("freecell")?.deal("11982".parse()?));
/// let review = review(&history, &mut |position| solve(position, Limits::default()));
/// assert_eq!(review.turning_point.lost_at(), Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review(history: &History, search: Search<'_>) -> Review {
    to_the_end(|allowance| review_within(history, search, allowance))
}

/// As [`review`], unless it is stopped.
pub(crate) fn review_within(
    history: &History,
    search: Search<'_>,
    allowance: Allowance<'_>,
) -> Result<Review, Stopped> {
    let (last, meter) = (history.moves().len(), &mut Meter::new(allowance));
    let (mut point, mut par, mut last_win) = (TurningPoint::default(), None, Vec::new());
    point.narrow(last, MOST_UNDECIDED, |index| {
        let outcome = meter.accept(search(&history.at(index)))?;
        par = outcome.best.as_ref().filter(|_| index == 0).map(Par::from).or(par);
        // Only positions after the last winnable one are asked about, so this is the latest line.
        if let Some(line) = outcome.solution {
            last_win = line;
        }
        Ok(outcome.verdict)
    })?;
    let mut slip = None;
    if let Some(number @ 1..) = point.lost_at() {
        let (blame, mut better) = judge(history, number - 1, search, meter)?;
        if better.is_none() {
            better = shorten_within(&history.at(number - 1), &last_win, allowance)?.first().copied();
        }
        slip = better.map(|better| Slip { number, played: history.moves()[number - 1], better, blame });
    }
    Ok(Review { prospect: Prospect::of(point, last), turning_point: point, slip, par })
}

/// Judges the losing move that came after `index` others. Gives the fair adviser's move too if that keeps the win.
fn judge(
    history: &History,
    index: usize,
    search: Search<'_>,
    meter: &mut Meter<'_>,
) -> Result<(Blame, Option<Move>), Stopped> {
    let (before, played) = (history.at(index), history.moves()[index]);
    if before.piles().cards().all(|laid| laid.seen) && !has_a_shuffle_to_come(&before) {
        return Ok((Blame::CouldHaveKnown, None));
    }
    let mut adviser = Adviser::new();
    for position in history.walk().take(index) {
        meter.handle(&position)?;
        adviser.passed(&position.seen());
    }
    let advised =
        adviser.best_move_within(&before.seen(), meter.allowance())?.filter(|&advised| advised != played);
    let Some(after) = advised.and_then(|advised| before.after(advised).ok()) else {
        return Ok((Blame::Unlucky, None));
    };
    Ok(match meter.accept(search(&after))?.verdict {
        Verdict::Winnable => (Blame::CouldHaveKnown, advised),
        Verdict::Unknown => (Blame::Undecided, None),
        Verdict::Unwinnable => (Blame::Unlucky, None),
    })
}
