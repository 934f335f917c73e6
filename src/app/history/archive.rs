//! Plays as records, with enough beside them that an imported history adds up as it did.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::app::base::Result;
use crate::app::daily::Date;
use crate::formats::Record;
use crate::store::{Log, Timestamp};
use crate::table::{PlayOutcome, Summary};

/// A record with one more key, which other readers ignore.
#[derive(Serialize)]
pub(crate) struct Archived {
    #[serde(flatten)]
    record: Record,
    played: Circumstances,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Circumstances {
    pub(super) started_at: Option<Timestamp>,
    pub(super) outcome: Option<PlayOutcome>,
    /// When the outcome last changed.
    pub(super) outcome_at: Option<Timestamp>,
    pub(super) elapsed_ms: i64,
    pub(super) undos: u32,
    pub(super) hints: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) daily: Option<Date>,
    /// The clock at each move, where time counts towards the score.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) seconds: Vec<u32>,
    #[serde(skip_serializing_if = "Not::not")]
    pub(super) practice: bool,
    /// It is unfinished, and another game lay on its table.
    #[serde(skip_serializing_if = "Not::not")]
    pub(super) set_aside: bool,
}

impl Archived {
    pub(crate) fn of(log: &Log) -> Result<Self> {
        let play = log.replay()?;
        let line = play.counted_line();
        let Summary { outcome, elapsed_ms, undos, hints, .. } = play.summary();
        let record = Record {
            id: Some(log.origin.mark.clone()),
            moves: line.iter().map(|timed| timed.played).collect(),
            ..log.transcript.dealt.clone()
        };
        let timed = line.iter().filter(|_| play.game().rules().is_timed());
        let played = Circumstances {
            started_at: Some(log.origin.started_at),
            outcome: Some(outcome),
            outcome_at: Some(log.outcome_at),
            elapsed_ms,
            undos,
            hints,
            daily: log.origin.daily.clone().and_then(|date| date.try_into().ok()),
            seconds: timed.map(|timed| timed.seconds).collect(),
            practice: log.origin.practice,
            set_aside: outcome == PlayOutcome::Open && !log.on_table,
        };
        Ok(Self { record, played })
    }
}
