//! A match from its creation to its end.

use serde::Serialize;
use ts_rs::TS;

use super::gone::gone;
use crate::app::base::{Code, Desk, Result, bad_request, internal, limits};
use crate::cards::DealNumber;
use crate::rules::{Game, Position};
use crate::store::{Ending, Format, GroupId, MatchId, MatchRow, PlayerId, SeatId, Terms, Timestamp};

/// Between the host's word and a race's first card, so that every page learns of the start in time.
const COUNTDOWN_MS: i64 = 3000;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "MatchPhase")]
pub(super) enum Phase {
    /// The solver is still looking for winnable deals. Players can join.
    Preparing,
    /// A race that waits for the host to start it.
    Lobby,
    Countdown,
    Live,
    Over,
}

/// A match, within a transaction.
pub(crate) struct Match {
    pub(crate) row: MatchRow,
    now: Timestamp,
}

impl Match {
    pub(crate) fn create(desk: &Desk, group: GroupId, game: &Game, terms: Terms) -> Result<Self> {
        check_terms(terms)?;
        check_open_matches(desk)?;
        let mut created = Self::find(desk, desk.store.add_match(group, game, terms, desk.now)?)?;
        created.carry_over_seats(desk)?;
        while !terms.winnable && !created.is_dealt() {
            created.add_deal(desk, &game.deal_with(&mut desk.random()), None)?;
        }
        Ok(created)
    }

    /// Whoever calls this has checked that the match is the caller's to see.
    pub(crate) fn find(desk: &Desk, id: MatchId) -> Result<Self> {
        Self::settle(desk, desk.store.find_match(id)?.ok_or_else(|| gone(None))?)
    }

    /// A match that the player hosts or has a seat in. Any other does not exist, as far as they can tell.
    pub(crate) fn open(desk: &Desk, player: PlayerId, id: MatchId) -> Result<Self> {
        match desk.store.find_match(id)? {
            Some(row) if player == PlayerId::HOST || desk.store.is_seated(player, id)? => {
                Self::settle(desk, row)
            }
            _ => Err(gone(desk.store.departure_from(player, id)?)),
        }
    }

    /// Ends a match whose time is up. That is stored, so that a clock set back cannot reopen it.
    pub(crate) fn settle(desk: &Desk, row: MatchRow) -> Result<Self> {
        let mut settled = Self { row, now: desk.now };
        if settled.row.ends_at.is_some_and(|end| end <= desk.now) {
            settled.end(desk, Some(Ending::Time))?;
        }
        Ok(settled)
    }

    pub(super) fn phase(&self) -> Phase {
        match self.row.starts_at {
            _ if self.row.over => Phase::Over,
            _ if !self.is_dealt() => Phase::Preparing,
            None => Phase::Lobby,
            Some(start) if start > self.now => Phase::Countdown,
            Some(_) => Phase::Live,
        }
    }

    pub(crate) fn is_dealt(&self) -> bool {
        self.row.dealt >= self.row.terms.deals
    }

    /// Any match but a race opens as soon as its last deal is ready.
    pub(crate) fn add_deal(
        &mut self,
        desk: &Desk,
        deal: &Position,
        number: Option<DealNumber>,
    ) -> Result<()> {
        desk.store.add_match_deal(&mut self.row, &deal.setup(), number)?;
        if self.is_dealt() && self.row.terms.format != Format::Race {
            self.schedule(desk, desk.now)?;
        }
        Ok(())
    }

    /// The cards of one round, counted from 0. Only a seat that is playing it may be shown any.
    pub(crate) fn opening(&self, desk: &Desk, round: u32) -> Result<Position> {
        let setup = desk.store.match_deal(self.row.id, round)?;
        desk.store.game_of_match(&self.row)?.position(setup).map_err(internal)
    }

    /// Pages are told how long, not when, since their own clocks may be wrong.
    pub(super) fn time_until(&self, moment: Option<Timestamp>) -> Option<i64> {
        moment.filter(|_| !self.row.over).map(|moment| (moment - self.now).max(0))
    }

    /// Locks a race's roster and counts down to its start.
    pub(crate) fn start(&mut self, desk: &Desk) -> Result<()> {
        match self.phase() {
            Phase::Preparing => Err(Code::Refused.because("The deals are not ready yet.")),
            Phase::Lobby if desk.store.seats(self.row.id)?.iter().all(|seat| seat.player.is_none()) => {
                Err(Code::Refused.because("Nobody has joined yet."))
            }
            Phase::Lobby => self.schedule(desk, desk.now + COUNTDOWN_MS),
            Phase::Countdown | Phase::Live | Phase::Over => Ok(()),
        }
    }

    fn schedule(&mut self, desk: &Desk, start: Timestamp) -> Result<()> {
        self.row.starts_at = Some(start);
        self.row.ends_at = self.time_limit_ms().map(|limit| start + limit);
        Ok(desk.store.update_match(&self.row)?)
    }

    pub(super) fn time_limit_ms(&self) -> Option<i64> {
        self.row.terms.minutes.map(|minutes| i64::from(minutes) * 60_000)
    }

    /// What cut it short, as a sentence.
    pub(super) fn ending(&self) -> Option<&'static str> {
        self.row.ending.map(|ending| match ending {
            Ending::Host => "The host ended the match.",
            Ending::Time => "The time is up.",
        })
    }

    pub(crate) fn end(&mut self, desk: &Desk, ending: Option<Ending>) -> Result<()> {
        if !self.row.over {
            (self.row.over, self.row.ending) = (true, ending);
            desk.store.update_match(&self.row)?;
        }
        Ok(())
    }

    /// Call when a seat's deal is closed.
    pub(super) fn finish_if_last_deal(&mut self, desk: &Desk, seat: SeatId) -> Result<()> {
        if desk.store.deals_begun(seat)? == self.row.terms.deals { self.finish(desk, seat) } else { Ok(()) }
    }

    pub(super) fn finish(&mut self, desk: &Desk, seat: SeatId) -> Result<()> {
        desk.store.finish_seat(seat)?;
        self.end_if_all_finished(desk)
    }

    /// A race is over when its last player is. A match with a deadline waits for latecomers.
    pub(super) fn end_if_all_finished(&mut self, desk: &Desk) -> Result<()> {
        let is_racing = self.row.terms.format == Format::Race && self.row.starts_at.is_some();
        if is_racing && desk.store.seats(self.row.id)?.iter().all(|seat| seat.finished) {
            self.end(desk, None)?;
        }
        Ok(())
    }

    pub(crate) fn is_challenge(&self) -> bool {
        self.row.terms.format == Format::Challenge
    }

    /// For what only a server can do as referee.
    pub(crate) fn check_refereed(&self) -> Result<()> {
        if self.is_challenge() {
            Err(Code::Refused.because("That is for matches, not challenges."))
        } else {
            Ok(())
        }
    }

    /// Refuses a look at the cards or at anyone's moves while it could still help the player.
    pub(crate) fn check_revealed(&self, desk: &Desk, player: PlayerId) -> Result<()> {
        if !self.is_challenge() {
            return self.check_over();
        }
        let mut own = desk.store.seats(self.row.id)?;
        own.retain(|seat| seat.player == Some(player));
        let has_finished = !own.is_empty() && own.iter().all(|seat| seat.finished);
        has_finished
            .then_some(())
            .ok_or_else(|| Code::Forbidden.because("That must wait until you have played."))
    }

    fn check_over(&self) -> Result<()> {
        self.row
            .over
            .then_some(())
            .ok_or_else(|| Code::Forbidden.because("That must wait until the match is over."))
    }

    /// The next match of the group on the same terms. Everyone who asks gets the same one.
    pub(crate) fn rematch(&mut self, desk: &Desk) -> Result<Self> {
        self.check_refereed()?;
        self.check_over()?;
        if let Some(rematch) = self.row.rematch {
            return Self::find(desk, rematch);
        }
        let rematch =
            Self::create(desk, self.row.group, &desk.store.game_of_match(&self.row)?, self.row.terms)?;
        self.row.rematch = Some(rematch.row.id);
        desk.store.update_match(&self.row)?;
        Ok(rematch)
    }
}

/// Refuses a look at a seat's games unless their match is the player's, and is over for them.
pub(crate) fn check_replay(desk: &Desk, player: PlayerId, seat: SeatId) -> Result<()> {
    let seat = desk.store.find_seat(seat)?.ok_or_else(|| gone(None))?;
    Match::open(desk, player, seat.match_id)?.check_revealed(desk, player)
}

fn check_terms(terms: Terms) -> Result<()> {
    if !(1..=limits::DEALS_A_MATCH).contains(&terms.deals) {
        return Err(bad_request(format!("A match has from 1 to {} deals.", limits::DEALS_A_MATCH)));
    }
    match terms.minutes {
        _ if terms.format == Format::Challenge => Err(bad_request("A match is a race or has a deadline.")),
        None if terms.format == Format::Race => Ok(()),
        Some(1..=limits::MINUTES_A_MATCH) => Ok(()),
        _ => Err(bad_request("A match lasts from a minute to a year, and only a race can have no limit.")),
    }
}

fn check_open_matches(desk: &Desk) -> Result<()> {
    let is_open = |row: &&MatchRow| !row.over && row.ends_at.is_none_or(|end| end > desk.now);
    if desk.store.matches_of(PlayerId::HOST)?.iter().filter(is_open).count() >= limits::OPEN_MATCHES {
        let most = limits::OPEN_MATCHES;
        return Err(
            Code::TooMany.because(format!("There can be {most} open matches at most. One must end first."))
        );
    }
    Ok(())
}
