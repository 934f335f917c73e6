//! The solver's jobs: a brought deal's verdict, a match's pars, and how often a draft of rules can be won.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::searches::Searches;
use super::slice::{Break, Effort, Slice, effort};
use crate::app::base::{Result, bad_request, internal, limits};
use crate::cards::DealNumber;
use crate::coach::shorten_within;
use crate::formats::{MAX_MOVES, Record};
use crate::rules::{Game, Move, Position};
use crate::solver::{Limit, Outcome, Verdict, winnable_share};
use crate::table::Scale;

const NODES_A_PAR: u64 = 3_000_000;

/// How long one request adds deals to an estimate, so that the page can show it narrowing.
const ESTIMATE_STEP: Duration = Duration::from_millis(400);
/// A deal that takes more than this is left undecided, which widens the interval.
const NODES_A_DEAL: u64 = 300_000;
const TIME_A_DEAL: Duration = Duration::from_secs(2);
const DEALS_AN_ESTIMATE: u64 = 1000;

#[derive(Serialize, TS)]
pub(crate) struct Solved {
    #[ts(type = r#""winnable" | "unwinnable" | "unknown""#)]
    verdict: Verdict,
    /// The record with the line that was found as its solution, if one was.
    link: Option<String>,
    /// In a folding game, the fewest piles that were found.
    best: Option<Fewest>,
}

#[derive(Serialize, TS)]
struct Fewest {
    result: String,
    proven: bool,
}

pub(super) fn solve(record: Record) -> Result<Effort> {
    let position = record.position().map_err(bad_request)?;
    let (scale, mut searches) = (Scale::of(&record.game), Searches::new(None, limits::JOB_TIME));
    Ok(effort(move |slice| {
        let Outcome { verdict, solution, best, .. } = searches.solve(&position, slice)?;
        let line = match (&best, solution) {
            (Some(best), _) => Some(best.line.clone()),
            (None, solution) => solution.map(|line| shortened(&position, line, slice)).transpose()?,
        };
        let solution = line.filter(|line| (1..=MAX_MOVES).contains(&line.len()));
        let link = solution.is_some().then(|| Record { solution, ..record.clone() }.to_link());
        let best = best.map(|best| Fewest { result: scale.describe(best.piles as i64), proven: best.proven });
        Ok(Solved { verdict, link, best })
    }))
}

fn shortened(start: &Position, line: Vec<Move>, slice: &Slice<'_>) -> Result<Vec<Move>, Break> {
    if slice.is_last { Ok(line) } else { slice.allow(|allowance| shorten_within(start, &line, allowance)) }
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub(crate) struct Par {
    /// "2 piles", "this deal cannot be won".
    result: String,
}

/// Each deal's par, and whether it is final. A less busy moment may do better than one that is not.
pub(super) fn par(deals: &[Record]) -> Result<Effort> {
    let starts: Vec<Position> =
        deals.iter().map(Record::opening).collect::<Result<_, _>>().map_err(internal)?;
    let mut searches = Searches::new(Some(NODES_A_PAR), limits::JOB_TIME / starts.len().max(1) as u32);
    let mut pars = Vec::new();
    Ok(effort(move |slice| {
        for start in &starts[pars.len()..] {
            let outcome = searches.solve(start, slice)?;
            let is_final = outcome.halted_by != Some(Limit::Stop) && !slice.is_last;
            pars.push((Par::of(start, outcome, slice)?, is_final));
        }
        Ok(pars.clone())
    }))
}

impl Par {
    fn of(start: &Position, outcome: Outcome, slice: &Slice<'_>) -> Result<Self, Break> {
        let scale = Scale::of(start.game());
        let result = match (outcome.best, outcome.solution) {
            (Some(best), _) if best.proven => scale.describe(best.piles as i64),
            (Some(best), _) => format!("{}, or perhaps fewer", scale.describe(best.piles as i64)),
            (None, Some(solution)) => describe_win(start, &shortened(start, solution, slice)?, scale),
            (None, None) if outcome.verdict == Verdict::Unwinnable => "this deal cannot be won".into(),
            (None, None) => "the solver could not decide this deal".into(),
        };
        Ok(Self { result })
    }
}

/// The solver looks for any win, so a player may well do better than this one.
fn describe_win(start: &Position, line: &[Move], scale: Scale) -> String {
    let end = line.iter().fold(start.clone(), |position, &each| position.after(each).unwrap_or(position));
    format!("won in {} moves, with {}", line.len(), scale.describe(end.score()))
}

/// How the deals numbered from 1 have come out.
#[derive(Clone, Copy, Default, Serialize, Deserialize, TS)]
pub(crate) struct Counts {
    won: u16,
    lost: u16,
    unknown: u16,
}

impl Counts {
    fn deals(self) -> u64 {
        [self.won, self.lost, self.unknown].map(u64::from).iter().sum()
    }
}

#[derive(Serialize, TS)]
pub(crate) struct Estimate {
    counts: Counts,
    /// The ends of the 95% interval for the share of deals that can be won.
    low: f64,
    high: f64,
    /// Asking again would add no deal.
    complete: bool,
}

pub(super) fn estimate(game: Game, counts: Counts) -> Effort {
    sample(counts, move |index| {
        Ok(game.deal(DealNumber::new((index + 1).into()).expect("deals count from 1")))
    })
}

pub(super) fn guess(record: Record, counts: Counts) -> Effort {
    sample(counts, move |seed| record.guess(seed).map_err(bad_request))
}

/// Solves further deals for a moment. One that is begun is always counted, or hard deals would be left out.
fn sample(mut counts: Counts, deal: impl Fn(u64) -> Result<Position> + Send + 'static) -> Effort {
    let (mut searches, mut began) = (Searches::new(Some(NODES_A_DEAL), TIME_A_DEAL), None);
    effort(move |slice| {
        let began = *began.get_or_insert_with(slice.clock);
        while counts.deals() < DEALS_AN_ESTIMATE && !slice.is_last {
            match searches.solve(&deal(counts.deals())?, slice)?.verdict {
                Verdict::Winnable => counts.won += 1,
                Verdict::Unwinnable => counts.lost += 1,
                Verdict::Unknown => counts.unknown += 1,
            }
            if (slice.clock)() - began > ESTIMATE_STEP {
                break;
            }
            if slice.is_spent() {
                return Err(Break::Spent);
            }
        }
        let (low, high) = winnable_share(counts.won.into(), counts.lost.into(), counts.deals());
        Ok(Estimate { counts, low, high, complete: counts.deals() >= DEALS_AN_ESTIMATE })
    })
}
