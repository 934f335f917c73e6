//! A player's calendars of daily deals and puzzles. Dealing one is an action at the game's table.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::Result;
use crate::app::context::App;
use crate::app::daily::{self, Date, Goal, Medal, MedalTerms, Series};
use crate::store::{Attempt, PlayId};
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
    medals: MedalTerms,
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
    /// The best that any attempt earned. None is gold until `par` is known.
    medal: Option<Medal>,
    /// What the next medal asks for.
    next_medal: Option<String>,
}

/// The best score and the fewest moves among such attempts.
#[derive(Serialize, TS)]
struct Unaided {
    score: i64,
    moves: u32,
}

impl Unaided {
    fn among(done: &[Summary], scale: Scale) -> Option<Self> {
        let unaided = done.iter().filter(|summary| summary.is_unaided());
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
    let mut attempts = app.transact(move |desk| Ok(desk.store.daily_attempts(player, Some(&key))?))?;
    attempts.retain(|attempt| series.has(&attempt.game));
    let kind = series.level.map_or_else(String::new, |level| format!(" ({})", level.label.to_lowercase()));
    let goal = if Scale::of(&series.game) == Scale::FinalPiles { Goal::FewPiles } else { Goal::Win };
    Reply::json(Calendar::of(&attempts, today, &kind, goal))
}

pub(super) fn puzzle_calendar(app: &App, request: &Request) -> Result<Reply> {
    let (player, Today { today, .. }) = (request.player()?, request.query()?);
    let attempts = app.transact(move |desk| Ok(desk.store.daily_attempts(player, None)?))?;
    Reply::json(Calendar::of(&attempts, today, " puzzle", Goal::Win))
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
    /// The attempts come newest day first.
    fn of(attempts: &[Attempt], today: Date, kind: &str, goal: Goal) -> Self {
        let by_day = attempts.chunk_by(|one, other| one.date == other.date);
        let days: Vec<Day> = by_day.filter_map(|attempts| best_attempt(attempts, kind, goal)).collect();
        let done = days.iter().filter(|day| day.done).filter_map(|day| Date::try_from(day.date.clone()).ok());
        let (streak, best_streak) = streaks(&done.map(Date::days).collect::<Vec<_>>(), today.days());
        Self { streak, best_streak, days, medals: goal.terms() }
    }
}

fn is_done(summary: &Summary, goal: Goal) -> bool {
    summary.outcome == PlayOutcome::Won || (goal == Goal::FewPiles && summary.is_complete())
}

/// `kind` follows the game's title in the result to share.
fn best_attempt(attempts: &[Attempt], kind: &str, goal: Goal) -> Option<Day> {
    let scale = Scale::of(&attempts.first()?.game);
    let worth = |Attempt { summary, .. }: &&Attempt| (is_done(summary, goal), summary.worth(scale));
    let Attempt { play, game, date, summary, .. } = attempts.iter().max_by_key(worth)?;
    let result = scale.describe(summary.score);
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
    let par = attempts.iter().find_map(|attempt| attempt.par.as_ref());
    let done: Vec<Summary> =
        attempts.iter().map(|attempt| attempt.summary).filter(|summary| is_done(summary, goal)).collect();
    let medal = done.iter().filter_map(|summary| goal.medal(summary, par)).max();
    Some(Day {
        date: date.clone(),
        play: *play,
        summary: *summary,
        result,
        in_play,
        done: !done.is_empty(),
        share,
        unaided: Unaided::among(&done, scale),
        par: par.cloned(),
        medal,
        next_medal: goal.next(medal, par, scale),
    })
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
