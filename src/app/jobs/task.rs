//! The kinds of slow work, as data that can be sent to wherever it runs.

use serde::{Deserialize, Serialize};

use super::coaching::{self, Lesson};
use super::slice::Effort;
use super::solving::{self, Counts};
use super::{Workshop, best_play, costs, deals, real_pack, review};
use crate::app::base::Result;
use crate::coach::Grade;
use crate::formats::Record;
use crate::rules::Game;
use crate::store::{PlayId, PlayerId};
use crate::table::Transcript;

#[derive(Serialize, Deserialize)]
pub(crate) struct Job {
    pub(super) task: Task,
    /// Who waits for it. A job that nobody waits for gives way to the others, and may take longer.
    pub(super) asker: Option<PlayerId>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Task {
    Status(Lesson),
    Hint(Lesson),
    FairHint(Lesson),
    Chance(Lesson),
    Review(Transcript),
    /// The moves of a record that cost score.
    Costs(Record),
    /// The adviser's moves, from a record's start.
    PlayOut(Record),
    Solve(Record),
    /// The best that each of these deals allows.
    Par(Vec<Record>),
    /// The par of a record's start.
    DealPar(Record),
    /// A record's move of this number, beside the best.
    Compare(Record, usize),
    /// More verdicts on the numbered deals of a record's game.
    Estimate(Record, Counts),
    /// More verdicts on guesses at a record's unknown cards.
    Guess(Record, Counts),
    /// The best move for a player who knows the cards that a record names.
    Advise(Record),
    /// The first such deal of a record's game, from the record's number on.
    WinnableDeal(Record, Option<Grade>),
    /// A winnable shuffle of a record's game, which only the holder of the seed could foresee.
    SecretDeal(Record, [u8; 32]),
}

/// What a job keeps in the workshop.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Subject {
    Coach(PlayId),
    Adviser(PlayId),
    Grades(Game),
}

impl Task {
    pub(crate) const fn for_player(self, player: PlayerId) -> Job {
        Job { task: self, asker: Some(player) }
    }

    pub(crate) const fn in_background(self) -> Job {
        Job { task: self, asker: None }
    }

    pub(super) fn subject(&self) -> Option<Subject> {
        match self {
            Self::Status(lesson) | Self::Hint(lesson) => Some(Subject::Coach(lesson.play)),
            Self::FairHint(lesson) => Some(Subject::Adviser(lesson.play)),
            Self::WinnableDeal(first, Some(_)) => Some(Subject::Grades(first.game.clone())),
            _ => None,
        }
    }

    /// The view of a table that it is about. A question about a later one makes it stale.
    pub(super) fn moment(&self) -> Option<(PlayId, u32)> {
        match self {
            Self::Status(lesson) | Self::Hint(lesson) | Self::FairHint(lesson) | Self::Chance(lesson) => {
                Some((lesson.play, lesson.seq))
            }
            _ => None,
        }
    }

    pub(super) fn begin(self, workshop: &Workshop) -> Result<Effort> {
        match self {
            Self::Status(lesson) => coaching::status(&lesson, workshop),
            Self::Hint(lesson) => coaching::hint(&lesson, workshop),
            Self::FairHint(lesson) => coaching::fair_hint(&lesson, workshop),
            Self::Chance(lesson) => coaching::chance(&lesson),
            Self::Review(transcript) => review::review(&transcript),
            Self::Costs(record) => costs::costs(&record),
            Self::PlayOut(dealt) => coaching::play_out(&dealt),
            Self::Solve(record) => solving::solve(record),
            Self::Par(deals) => solving::par(&deals),
            Self::DealPar(dealt) => best_play::par(&dealt),
            Self::Compare(record, number) => best_play::compare(record, number),
            Self::Estimate(record, so_far) => Ok(solving::estimate(record.game, so_far)),
            Self::Guess(record, so_far) => Ok(solving::guess(record, so_far)),
            Self::Advise(record) => real_pack::advise(&record),
            Self::WinnableDeal(first, grade) => Ok(deals::winnable(first, grade, workshop)),
            Self::SecretDeal(record, seed) => Ok(deals::secret(record.game, seed)),
        }
    }
}
