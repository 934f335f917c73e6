//! Where a played game was lost, and whether the player could have known.

use std::cell::Cell;

use serde::Serialize;

use super::{Par, Prospect, Search, TurningPoint};
use crate::coach::progress::has_a_shuffle_to_come;
use crate::coach::{Adviser, History};
use crate::rules::Move;
use crate::solver::{Allowance, Meter, Stopped, shorten_within, to_the_end};

/// Looking for the move that lost the game ends after so many undecided searches.
const MOST_UNDECIDED: usize = 6;
/// The fair adviser's own game is left undecided after so many moves, or so many thousand nodes.
const MOST_ADVISED_MOVES: usize = 1000;
const MOST_ADVISERS_POLLS: u32 = 50_000;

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
    /// No card was hidden, or the fair adviser, taking over before the slip, wins.
    CouldHaveKnown,
    /// The fair adviser loses from there too.
    Unlucky,
    /// The fair adviser's game took too long to play out.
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
    let found = find_slip(history, search, allowance)?;
    Ok(Review { slip: found.slip.map(|slip| judge(history, slip, allowance)).transpose()?, ..found })
}

/// The first half of a [`review`], which leaves the blame undecided.
pub(crate) fn find_slip(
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
        let better = shorten_within(&history.at(number - 1), &last_win, allowance)?.first().copied();
        let played = history.moves()[number - 1];
        slip = better.map(|better| Slip { number, played, better, blame: Blame::Undecided });
    }
    Ok(Review { prospect: Prospect::of(point, last), turning_point: point, slip, par })
}

/// The second half: whether the fair adviser wins from before the slip.
///
/// Its first move alone proves nothing, since it may look through the stock and then make the same slip.
pub(crate) fn judge(history: &History, slip: Slip, allowance: Allowance<'_>) -> Result<Slip, Stopped> {
    let mut position = history.at(slip.number - 1);
    if position.piles().cards().all(|laid| laid.seen) && !has_a_shuffle_to_come(&position) {
        return Ok(Slip { blame: Blame::CouldHaveKnown, ..slip });
    }
    let (mut adviser, mut meter) = (Adviser::new(), Meter::new(allowance));
    for passed in history.walk().take(slip.number - 1) {
        meter.handle(&passed)?;
        adviser.passed(&passed.seen());
    }
    let polls = Cell::new(0);
    let stop = || polls.replace(polls.get() + 1) >= MOST_ADVISERS_POLLS || (allowance.stop)();
    let mut first = None;
    for _ in 0..MOST_ADVISED_MOVES {
        meter.handle(&position)?;
        let advised = match adviser.best_move_within(&position.seen(), Allowance { stop: &stop, ..allowance })
        {
            Err(Stopped) if polls.get() > MOST_ADVISERS_POLLS => break,
            advised => advised?,
        };
        first = first.or(advised);
        if first == Some(slip.played) || advised.is_none_or(|advised| position.play(advised).is_err()) {
            return Ok(Slip { blame: Blame::Unlucky, ..slip });
        }
        if let Some(better) = first.filter(|_| position.is_won()) {
            return Ok(Slip { better, blame: Blame::CouldHaveKnown, ..slip });
        }
    }
    Ok(slip)
}
