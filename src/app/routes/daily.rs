//! A player's calendar of daily deals. Dealing one is an action at the game's table.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::Result;
use crate::app::context::App;
use crate::app::daily::{self, Date};
use crate::store::{Entry, PlayId, Selection};
use crate::table::{PlayOutcome, Scale, Summary};

#[derive(Deserialize)]
struct Today {
    today: Date,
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
    /// Won, or dealt out and played to its result in a game that cannot be lost.
    done: bool,
    /// The result to paste to friends. It names no card.
    share: String,
}

pub(super) fn calendar(app: &App, request: &Request) -> Result<Reply> {
    let (player, Today { today }) = (request.player()?, request.query()?);
    let key = daily::list(request.param("game"))?.0.key();
    let entries =
        app.transact(move |desk| Ok(desk.store.history(player, &Selection::Dailies { game: &key })?))?;
    let days: Vec<Day> =
        entries.chunk_by(|one, other| one.daily == other.daily).filter_map(best_attempt).collect();
    let done = days.iter().filter(|day| day.done).filter_map(|day| Date::try_from(day.date.clone()).ok());
    let (streak, best_streak) = streaks(&done.map(Date::days).collect::<Vec<_>>(), today.days());
    Reply::json(Calendar { streak, best_streak, days })
}

fn best_attempt(attempts: &[Entry]) -> Option<Day> {
    let scale = Scale::of(&attempts.first()?.game);
    let Entry { play, game, daily, summary, .. } = attempts
        .iter()
        .max_by_key(|attempt| (attempt.summary.is_complete(), attempt.summary.worth(scale)))?;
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
    let share = format!("Patience: {}, {date}\n{verdict} · {}", game.title(), facts.join(" · "));
    let in_play = attempts.iter().any(|attempt| attempt.summary.outcome == PlayOutcome::Open);
    Some(Day { date, play: *play, summary: *summary, result, in_play, done: summary.is_complete(), share })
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
