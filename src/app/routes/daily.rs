//! A player's calendars of daily deals and puzzles. Dealing one is an action at the game's table.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::Result;
use crate::app::context::App;
use crate::app::daily::{self, Date, Series};
use crate::store::{Entry, PlayId, Selection};
use crate::table::{DealPar, PlayOutcome, Scale, Summary};

#[derive(Deserialize)]
struct Today {
    today: Date,
    level: Option<String>,
}

#[derive(Serialize, TS)]
pub(crate) struct Calendar {
    /// Days done in a row, up to today or yesterday.
    streak: usize,
    best_streak: usize,
    /// The days tried, newest first.
    days: Vec<Day>,
}

/// The best attempt at one day's deal.
#[derive(Serialize, TS)]
#[ts(rename = "CalendarDay")]
struct Day {
    date: String,
    play: PlayId,
    #[serde(flatten)]
    summary: Summary,
    result: String,
    /// Some attempt waits to be finished.
    in_play: bool,
    /// Won or, as the deal of a game that cannot be lost, dealt out and played to its result.
    done: bool,
    /// The result to paste to friends. It names no card.
    share: String,
    /// Null unless some attempt was done with no undo, restart or hint.
    unaided: Option<Unaided>,
    /// Null until it has been asked for.
    par: Option<DealPar>,
}

/// The best score and the fewest moves among such attempts.
#[derive(Serialize, TS)]
struct Unaided {
    score: i64,
    moves: u32,
}

impl Unaided {
    fn among(attempts: &[Entry], scale: Scale) -> Option<Self> {
        let done = attempts.iter().filter(|attempt| is_done(attempt));
        let unaided = done.map(|attempt| attempt.summary).filter(Summary::is_unaided);
        Some(Self {
            score: unaided.clone().map(|summary| summary.score).max_by_key(|&score| scale.merit(score))?,
            moves: unaided.map(|summary| summary.moves).min()?,
        })
    }
}

pub(super) fn calendar(app: &App, request: &Request) -> Result<Reply> {
    let (player, Today { today, level }) = (request.player()?, request.query()?);
    let series = Series::named(request.param("game"), level.as_deref())?;
    let key = series.game.key();
    let mut entries =
        app.transact(move |desk| Ok(desk.store.history(player, &Selection::Dailies { game: &key })?))?;
    entries.retain(|entry| series.has(&entry.game));
    let kind = series.level.map_or_else(String::new, |level| format!(" ({})", level.label.to_lowercase()));
    Reply::json(Calendar::of(&entries, today, &kind).with_pars(app)?)
}

pub(super) fn puzzle_calendar(app: &App, request: &Request) -> Result<Reply> {
    let (player, Today { today, .. }) = (request.player()?, request.query()?);
    let entries = app.transact(move |desk| Ok(desk.store.history(player, &Selection::Puzzles)?))?;
    Reply::json(Calendar::of(&entries, today, " puzzle").with_pars(app)?)
}

#[derive(Deserialize)]
struct Asked {
    date: Date,
}

/// The game at whose table a day's puzzle is played.
pub(super) fn puzzle(app: &App, request: &Request) -> Result<Reply> {
    let (catalogue, Asked { date }) = (app.catalogue(request.player()?)?, request.query()?);
    Reply::json(catalogue.variant(daily::puzzle(date, app.platform.now())?.game()))
}

impl Calendar {
    /// The entries come newest day first.
    fn of(entries: &[Entry], today: Date, kind: &str) -> Self {
        let by_day = entries.chunk_by(|one, other| one.daily == other.daily);
        let days: Vec<Day> = by_day.filter_map(|attempts| best_attempt(attempts, kind)).collect();
        let done = days.iter().filter(|day| day.done).filter_map(|day| Date::try_from(day.date.clone()).ok());
        let (streak, best_streak) = streaks(&done.map(Date::days).collect::<Vec<_>>(), today.days());
        Self { streak, best_streak, days }
    }

    fn with_pars(mut self, app: &App) -> Result<Self> {
        app.transact(move |desk| {
            for day in &mut self.days {
                day.par = desk.store.deal_par(day.play)?;
            }
            Ok(self)
        })
    }
}

/// A puzzle, which has no deal number, must be won.
fn is_done(Entry { deal, summary, .. }: &Entry) -> bool {
    summary.outcome == PlayOutcome::Won || (deal.is_some() && summary.is_complete())
}

/// `kind` follows the game's title in the result to share.
fn best_attempt(attempts: &[Entry], kind: &str) -> Option<Day> {
    let scale = Scale::of(&attempts.first()?.game);
    let best = attempts.iter().max_by_key(|attempt| (is_done(attempt), attempt.summary.worth(scale)))?;
    let Entry { play, game, daily, summary, .. } = best;
    let (date, result) = (daily.clone()?, scale.describe(summary.score));
    let seconds = summary.elapsed_ms / 1000;
    let mut facts = vec![result.clone(), format!("{}:{:02}", seconds / 60, seconds % 60)];
    for (count, label) in [
        (summary.undos as usize, "undos"),
        (summary.hints as usize, "hints"),
        (attempts.len() - 1, "retries"),
    ] {
        facts.extend((count > 0).then(|| format!("{label}: {count}")));
    }
    let verdict = match summary.outcome {
        PlayOutcome::Won => "Won",
        PlayOutcome::Ended if summary.is_complete() => "Finished",
        PlayOutcome::Ended => "Not dealt out",
        PlayOutcome::Untouched | PlayOutcome::Open | PlayOutcome::Lost => "Not won",
    };
    let share = format!("Patience: {}{kind}, {date}\n{verdict} · {}", game.title(), facts.join(" · "));
    let in_play = attempts.iter().any(|attempt| attempt.summary.outcome == PlayOutcome::Open);
    let (done, unaided) = (is_done(best), Unaided::among(attempts, scale));
    Some(Day { date, play: *play, summary: *summary, result, in_play, done, share, unaided, par: None })
}

/// The present and the longest run in days that are listed newest first.
fn streaks(done: &[i64], today: i64) -> (usize, usize) {
    let runs = || done.chunk_by(|later, earlier| later - earlier == 1);
    let present = runs().next().filter(|run| run[0] >= today - 1);
    (present.map_or(0, <[_]>::len), runs().map(<[_]>::len).max().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::streaks;

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let done = [20, 19, 10, 9, 8];
        assert_eq!([20, 21, 22].map(|today| streaks(&done, today)), [(2, 3), (2, 3), (0, 3)]);
    }
}
