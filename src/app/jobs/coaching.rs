//! The coach's jobs: status, hints, fair advice and chances.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::searches::Searches;
use super::slice::{Break, Effort, Slice, effort};
use super::workshop::{Companion, Workshop};
use crate::app::base::{Result, internal, locked};
use crate::coach::{
    self, Adviser, Aim, Allowance, Coach, History, Referee, Search, Stopped, is_dead_end, purpose,
};
use crate::formats::Record;
use crate::rules::{Move, Seen};
use crate::store::PlayId;
use crate::table::Transcript;
use crate::table::view::move_in_words;

pub(super) const TIME_A_SEARCH: Duration = Duration::from_secs(5);

/// A game as it stands, for the coach to look at.
#[derive(Serialize, Deserialize)]
pub(crate) struct Lesson {
    pub(crate) play: PlayId,
    /// That of the table's view.
    pub(crate) seq: u32,
    pub(crate) transcript: Transcript,
}

impl Lesson {
    fn history(&self) -> Result<History> {
        let play = self.transcript.replay().map_err(internal)?;
        Ok(play.history(play.line())?)
    }
}

#[derive(Serialize, TS)]
pub(crate) struct CoachStatus {
    /// That of the view that it is about.
    seq: u32,
    #[serde(flatten)]
    status: coach::Status,
    /// The move that `lost_at` numbers, in words.
    losing_move: Option<String>,
}

pub(super) fn status(lesson: &Lesson, workshop: &Workshop) -> Result<Effort> {
    let seq = lesson.seq;
    ask_coach(lesson, workshop, move |coach, history, search, allowance| {
        let status = coach.status_within(history, search, allowance)?;
        let in_words = |number: usize| move_in_words(&history.at(number - 1), history.moves()[number - 1]);
        Ok(CoachStatus { seq, status, losing_move: status.lost_at.map(in_words) })
    })
}

#[derive(Serialize, TS)]
pub(crate) struct HintReply {
    seq: u32,
    /// Null if no move is of any use.
    hint: Option<Hint>,
}

#[derive(Serialize, TS)]
struct Hint {
    #[serde(rename = "move")]
    #[ts(type = "string")]
    advised: Move,
    purpose: String,
    /// Null for fair advice.
    aim: Option<Aim>,
    /// A more tempting move that would lose, in words.
    passed_over: Option<String>,
}

pub(super) fn hint(lesson: &Lesson, workshop: &Workshop) -> Result<Effort> {
    let seq = lesson.seq;
    ask_coach(lesson, workshop, move |coach, history, search, allowance| {
        let hint = coach.hint_within(history, search, allowance)?;
        let hint = hint.map(|coach::Hint { advised, purpose, aim, passed_over }| {
            let passed_over = passed_over.map(|tempting| move_in_words(history.position(), tempting));
            Hint { advised, purpose, aim: Some(aim), passed_over }
        });
        Ok(HintReply { seq, hint })
    })
}

fn ask_coach<T: Serialize>(
    lesson: &Lesson,
    workshop: &Workshop,
    question: impl Fn(&mut Coach, &History, Search<'_>, Allowance<'_>) -> Result<T, Stopped> + Send + 'static,
) -> Result<Effort> {
    let (history, kept) = (lesson.history()?, workshop.coaches.get(lesson.play));
    let mut searches = Searches::new(None, TIME_A_SEARCH);
    Ok(effort(move |slice| {
        // A copy, which is dropped if it learnt from a search that was cut short.
        let mut coach = locked(&kept).clone();
        let answer =
            searches.lend(slice, |search, allowance| question(&mut coach, &history, search, allowance))?;
        if slice.is_last {
            coach.forget_undecided();
        }
        *locked(&kept) = coach;
        Ok(answer)
    }))
}

pub(super) fn fair_hint(lesson: &Lesson, workshop: &Workshop) -> Result<Effort> {
    let (seq, history, kept) = (lesson.seq, lesson.history()?, workshop.advisers.get(lesson.play));
    let seen = history.position().seen();
    Ok(effort(move |slice| {
        let advised = best_move(locked(&kept).following(&history), &seen, slice)?;
        let advised = advised.filter(|_| !is_dead_end(seen.stand_in()));
        let hint = advised.map(|advised| Hint {
            advised,
            purpose: purpose(seen.stand_in(), &[advised]),
            aim: None,
            passed_over: None,
        });
        Ok(HintReply { seq, hint })
    }))
}

fn best_move(adviser: &mut Adviser, seen: &Seen, slice: &Slice<'_>) -> Result<Option<Move>, Break> {
    slice.allow(|allowance| adviser.best_move_within(seen, allowance))
}

impl Companion {
    fn following(&mut self, history: &History) -> &mut Adviser {
        // Positions that were undone are no longer ones to keep away from.
        if !history.moves().starts_with(&self.followed) {
            *self = Self::default();
        }
        for mut passed in history.walk().take(history.moves().len()).skip(self.followed.len()) {
            // The adviser knows a position by the cards seen in it, and an undo may have shown more since.
            passed.remember(history.position());
            self.adviser.passed(&passed.seen());
        }
        self.followed = history.moves().to_vec();
        &mut self.adviser
    }
}

#[derive(Serialize, TS)]
pub(crate) struct Chance {
    seq: u32,
    /// From 0 to 1, for a player who follows the fair advice.
    win_chance: f64,
}

pub(super) fn chance(lesson: &Lesson) -> Result<Effort> {
    let (seq, seen) = (lesson.seq, lesson.history()?.position().seen());
    let mut adviser = Adviser::new();
    Ok(effort(move |slice| {
        let advice = slice.allow(|allowance| adviser.advise_within(&seen, allowance))?;
        Ok(Chance { seq, win_chance: advice.win_chance })
    }))
}

/// When its time is up, the adviser stops where it is.
pub(super) fn play_out(dealt: &Record) -> Result<Effort> {
    let (mut referee, mut adviser) = (Referee::new(dealt.opening().map_err(internal)?), Adviser::new());
    Ok(effort(move |slice| {
        while let Some(seen) = referee.question().filter(|_| !slice.is_last)
            && let Some(chosen) = best_move(&mut adviser, &seen, slice)?
        {
            referee.play(chosen).map_err(internal)?;
            slice.has_gained.set(true);
            if slice.is_spent() {
                return Err(Break::Spent);
            }
        }
        Ok(referee.moves().to_vec())
    }))
}
