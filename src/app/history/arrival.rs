//! A record on its way into a player's history.

use std::iter;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use rand::CryptoRng;
use sha2::{Digest, Sha256};

use super::archive::Circumstances;
use crate::app::base::{Desk, Result, bad_request, internal};
use crate::formats::Record;
use crate::rules::Move;
use crate::store::{Origin, Owner, Placement, PlayId, PlayerId, Timestamp};
use crate::table::{Event, Play, PlayOutcome, Scale, Summary, is_opening};

/// Times beyond this are no game's, and would overflow in sums.
const LONGEST_GAME_MS: i64 = 366 * 24 * 60 * 60 * 1000;

/// A record that has been replayed, and is ready to be stored.
pub(crate) struct Arrival {
    player: PlayerId,
    origin: Origin,
    start: Play,
    moves: Vec<Move>,
    seconds: Vec<u32>,
    /// How the player ended it, if its moves did not.
    ending: Option<Event>,
    summary: Summary,
    /// None if the record does not say, or names a time that has not come.
    outcome_at: Option<Timestamp>,
    /// It lay unfinished on its table when it was exported.
    was_on_table: bool,
}

pub(crate) enum Reception {
    Added,
    /// It was here already, but had not got so far.
    Updated,
    Skipped,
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
        let (mark, played) = match (&record.id, played) {
            (Some(id), Some(played)) => (id.clone(), played),
            (_, played) => {
                let content = serde_json::to_vec(&record).map_err(internal)?;
                (URL_SAFE_NO_PAD.encode(Sha256::digest(content)), played.unwrap_or_default())
            }
        };
        let (deal, opening) = (record.start.deal(), record.opening().map_err(bad_request)?);
        let started_at = played.started_at.unwrap_or(now).clamp(0, now);
        let origin = Origin {
            mark,
            daily: played.daily.map(String::from),
            practice: played.practice || (deal.is_none() && !is_opening(&opening)),
            ..Origin::new(Owner::Player(player), deal, started_at, random)
        };

        let Circumstances { outcome, undos, hints, seconds, .. } = played;
        let (mut play, elapsed_ms) =
            (Play::new(opening.clone()), played.elapsed_ms.clamp(0, LONGEST_GAME_MS));
        let brought = Event::Brought { moves: record.moves.clone(), seconds: seconds.clone(), undos, hints };
        play.apply(&brought, elapsed_ms)?;
        let ending = match outcome {
            Some(PlayOutcome::Open) => None,
            Some(PlayOutcome::Ended) if !play.is_over() => Some(Event::GiveUp),
            _ => Some(Event::Left),
        };
        ending.iter().try_for_each(|ending| play.apply(ending, elapsed_ms))?;
        Ok(Self {
            player,
            origin,
            start: Play::new(opening),
            moves: record.moves,
            seconds,
            ending,
            summary: play.summary(),
            outcome_at: played.outcome_at.or(played.started_at).filter(|at| (0..=now).contains(at)),
            was_on_table: outcome == Some(PlayOutcome::Open) && !played.set_aside,
        })
    }

    pub(crate) fn store(&self, desk: &mut Desk) -> Result<Reception> {
        match desk.store.marked(self.player, &self.origin.mark)? {
            Some(known) => self.update(desk, known),
            None => self.add(desk).map(|()| Reception::Added),
        }
    }

    /// The game's events, less so many of its first moves.
    fn events(&self, skipped: usize) -> impl Iterator<Item = Event> {
        let (moves, seconds) =
            (self.moves[skipped..].to_vec(), self.seconds.iter().copied().skip(skipped).collect());
        let Summary { undos, hints, .. } = self.summary;
        iter::once(Event::Brought { moves, seconds, undos, hints }).chain(self.ending.clone())
    }

    /// A game that was on its table goes back there, if that is unused.
    fn add(&self, desk: &mut Desk) -> Result<()> {
        let play = desk.store.add_play(&self.origin, &self.start)?;
        for event in self.events(0) {
            desk.store.append(play, &event, self.summary.elapsed_ms, self.summary)?;
        }
        desk.store.set_outcome_time(play, self.outcome_at.unwrap_or(self.origin.started_at))?;
        if !self.was_on_table {
            return Ok(());
        }
        let placement = match desk.store.placement(self.player, &self.start.game().key())? {
            Some(there) if desk.sitting(there.play)?.play.is_touched() => return Ok(()),
            Some(there) => Placement { play, ..there },
            None => Placement::new(play),
        };
        self.place(desk, placement)
    }

    /// Makes the page's view of the table stale.
    fn place(&self, desk: &Desk, mut placement: Placement) -> Result<()> {
        placement.turns.advance(String::new());
        Ok(desk.store.place(self.player, &self.start.game().key(), &placement)?)
    }

    /// The log only grows, so whatever was played here alone can still be reached by undoing.
    fn update(&self, desk: &mut Desk, id: PlayId) -> Result<Reception> {
        let log = desk.store.log(id)?;
        let here = log.replay()?;
        let line: Vec<Move> = here.line().map(|timed| timed.played).collect();
        if !self.went_further(&here, &line, log.outcome_at) {
            return Ok(Reception::Skipped);
        }
        let goes_on = self.moves.starts_with(&line) && !here.is_given_up();
        let way_back = iter::once(Event::TakenUp).chain((!goes_on).then_some(Event::Restart));
        for event in way_back.chain(self.events(if goes_on { line.len() } else { 0 })) {
            desk.record_at(id, &event, self.summary.elapsed_ms)?;
        }
        desk.store.set_outcome_time(id, self.outcome_at.unwrap_or(desk.now))?;
        if let Some(there) = desk.store.placement(self.player, &here.game().key())?.filter(|_| log.on_table) {
            self.place(desk, there)?;
        }
        Ok(Reception::Updated)
    }

    /// Whether this is a later state of the game that is here, whose moves are `line`.
    fn went_further(&self, here: &Play, line: &[Move], outcome_at: Timestamp) -> bool {
        let (ours, theirs, scale) = (here.summary(), self.summary, Scale::of(here.game()));
        let is_lost = |game: Summary| game.outcome == PlayOutcome::Lost;
        if here.start() != self.start.start() {
            false
        } else if ours.is_result() || theirs.is_result() {
            theirs.worth(scale) > ours.worth(scale)
        } else if theirs.undos != ours.undos {
            theirs.undos > ours.undos
        } else if self.moves != line {
            self.moves.starts_with(line)
        } else {
            // Leaving a game for a new deal can be undone, so only the time tells which came last.
            (self.outcome_at, is_lost(theirs)) > (Some(outcome_at), is_lost(ours))
        }
    }
}
