//! Plays as records, with enough beside them that an imported history adds up as it did.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use rand::CryptoRng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::app::base::{Desk, Result, bad_request, internal};
use crate::app::daily::Date;
use crate::formats::Record;
use crate::store::{Log, Origin, Owner, Placement, PlayId, PlayerId, Timestamp};
use crate::table::{Event, Play, PlayOutcome, Summary, Turns};

/// Times beyond this are no game's, and would overflow in sums.
const LONGEST_GAME_MS: i64 = 366 * 24 * 60 * 60 * 1000;

/// A record with one more key, which other readers ignore.
#[derive(Serialize)]
pub(crate) struct Archived {
    #[serde(flatten)]
    record: Record,
    played: Circumstances,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Circumstances {
    started_at: Option<Timestamp>,
    outcome: Option<PlayOutcome>,
    elapsed_ms: i64,
    undos: u32,
    hints: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    daily: Option<Date>,
    /// The clock at each move, where time counts towards the score.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    seconds: Vec<u32>,
}

impl Archived {
    pub(crate) fn of(id: PlayId, log: &Log) -> Result<Self> {
        let play = log.replay()?;
        let line = play.counted_line();
        let Summary { outcome, elapsed_ms, undos, hints, .. } = log.entry(id, &play).summary;
        let record = Record {
            id: Some(log.origin.mark.clone()),
            moves: line.iter().map(|timed| timed.played).collect(),
            ..log.transcript.dealt.clone()
        };
        let timed = line.iter().filter(|_| play.game().rules().is_timed());
        let played = Circumstances {
            started_at: Some(log.origin.started_at),
            outcome: Some(outcome),
            elapsed_ms,
            undos,
            hints,
            daily: log.origin.daily.clone().and_then(|date| date.try_into().ok()),
            seconds: timed.map(|timed| timed.seconds).collect(),
        };
        Ok(Self { record, played })
    }
}

/// A record that has been replayed, and is ready to be stored.
pub(crate) struct Arrival {
    player: PlayerId,
    origin: Origin,
    start: Play,
    events: Vec<Event>,
    summary: Summary,
    /// It lay unfinished on its table when it was exported.
    was_in_play: bool,
}

impl Arrival {
    pub(crate) fn check(
        player: PlayerId,
        record: Record,
        played: Option<Circumstances>,
        now: Timestamp,
        random: &mut impl CryptoRng,
    ) -> Result<Self> {
        record.position().map_err(bad_request)?;
        // An exported game keeps its mark. Any other is known again by its content.
        let mark = match (&record.id, &played) {
            (Some(id), Some(_)) => id.clone(),
            _ => URL_SAFE_NO_PAD.encode(Sha256::digest(serde_json::to_vec(&record).map_err(internal)?)),
        };
        let Circumstances { started_at, outcome, elapsed_ms, undos, hints, daily, seconds } =
            played.unwrap_or_default();
        let elapsed_ms = elapsed_ms.clamp(0, LONGEST_GAME_MS);
        let deal = record.start.deal();
        let origin =
            Origin::new(Owner::Player(player), deal, started_at.unwrap_or(now).clamp(0, now), random);
        let origin = Origin { mark, daily: daily.map(String::from), ..origin };

        let opening = record.opening().map_err(bad_request)?;
        let mut play = Play::new(opening.clone());
        let mut events = vec![Event::Brought { moves: record.moves, seconds, undos, hints }];
        play.apply(&events[0], elapsed_ms)?;
        if outcome == Some(PlayOutcome::Ended) && !play.is_over() {
            events.push(Event::GiveUp);
            play.apply(&Event::GiveUp, elapsed_ms)?;
        }
        let was_in_play = outcome == Some(PlayOutcome::Open);
        Ok(Self { player, origin, start: Play::new(opening), events, summary: play.summary(), was_in_play })
    }

    /// Says whether the game was new. One that was in play goes back on its table, if that is unused.
    pub(crate) fn store(&self, desk: &mut Desk) -> Result<bool> {
        if desk.store.has_mark(self.player, &self.origin.mark)? {
            return Ok(false);
        }
        let play = desk.store.add_play(&self.origin, &self.start)?;
        for event in &self.events {
            desk.store.append(play, event, self.summary.elapsed_ms, self.summary)?;
        }
        if self.was_in_play {
            let table = self.start.game().key();
            let seq = match desk.store.placement(self.player, &table)? {
                Some(there) if desk.sitting(there.play)?.play.is_touched() => return Ok(true),
                there => there.map_or(0, |there| there.turns.seq + 1),
            };
            desk.store.place(
                self.player,
                &table,
                &Placement { play, turns: Turns { seq, request: String::new() } },
            )?;
        }
        Ok(true)
    }
}
