//! A challenge in the database: setting one, taking in friends' results, and giving them out again.

use std::collections::HashSet;

use super::charter::Charter;
use super::results::{Checked, Played, short_mark};
use crate::app::base::{Code, Desk, Result, bad_request, limits};
use crate::app::matches::{Match, deal_for_a_link};
use crate::rules::Game;
use crate::store::{ChallengeRow, Format, MatchId, Origin, Owner, PlayerId, Terms, random_text};

pub(crate) struct Challenge {
    pub(crate) played_as: Match,
    row: ChallengeRow,
}

impl Challenge {
    /// Winnable deals are left for the match to find.
    pub(crate) fn set(
        desk: &Desk,
        game: &Game,
        title: &str,
        deals: u32,
        winnable: bool,
        undo: bool,
    ) -> Result<Self> {
        if !(1..=limits::DEALS_A_MATCH).contains(&deals) {
            return Err(bad_request(format!("A challenge has from 1 to {} deals.", limits::DEALS_A_MATCH)));
        }
        let mut random = desk.random();
        let charter = Charter {
            mark: random_text(&mut random),
            title: title.into(),
            game: game.clone(),
            deals: (0..deals).filter(|_| !winnable).map(|_| deal_for_a_link(&mut random)).collect(),
            winnable,
            undo,
        };
        Self::add(desk, &charter, deals, true)
    }

    /// Keeps one that was set elsewhere.
    pub(crate) fn take_up(desk: &Desk, charter: &Charter) -> Result<Self> {
        Self::add(desk, charter, charter.deals.len() as u32, false)
    }

    fn add(desk: &Desk, charter: &Charter, deals: u32, is_own: bool) -> Result<Self> {
        if desk.store.challenges_of(PlayerId::HOST)?.len() >= limits::CHALLENGES {
            let most = limits::CHALLENGES;
            return Err(
                Code::TooMany.because(format!("You can keep {most} challenges at most. Delete one first."))
            );
        }
        let Charter { mark, title, game, winnable, undo, .. } = charter.clone();
        let terms = Terms { format: Format::Challenge, deals, winnable, undo, minutes: None };
        let id = desk.store.add_match(desk.store.add_group(&title)?, &game, terms, desk.now)?;
        let (mut played_as, row) = (Match::find(desk, id)?, ChallengeRow { id, mark, is_own });
        desk.store.add_challenge(&row)?;
        for &deal in &charter.deals {
            played_as.add_deal(desk, &game.deal(deal), Some(deal))?;
        }
        Ok(Self { played_as, row })
    }

    pub(crate) fn marked(desk: &Desk, mark: &str) -> Result<Option<Self>> {
        let found = |row: ChallengeRow| Ok(Self { played_as: Match::find(desk, row.id)?, row });
        desk.store.challenge_marked(mark)?.map(found).transpose()
    }

    /// One that the player keeps or has a seat in.
    pub(crate) fn open(desk: &Desk, player: PlayerId, id: MatchId) -> Result<Self> {
        let played_as = Match::open(desk, player, id)?;
        let row =
            desk.store.challenge(id)?.ok_or_else(|| Code::NotFound.because("There is no such challenge."))?;
        Ok(Self { played_as, row })
    }

    /// Only then is its link an invitation to this server. Anyone at all may hold the link to another.
    pub(crate) const fn was_set_here(&self) -> bool {
        self.row.is_own
    }

    pub(crate) fn charter(&self, desk: &Desk) -> Result<Charter> {
        let row = &self.played_as.row;
        if !self.played_as.is_dealt() {
            return Err(Code::Refused.because("The deals are not ready yet."));
        }
        Ok(Charter {
            mark: self.row.mark.clone(),
            title: desk.store.group_name(row.group)?.unwrap_or_default(),
            game: desk.store.game_of_match(row)?,
            deals: desk.store.deal_numbers(row.id)?,
            winnable: row.terms.winnable,
            undo: row.terms.undo,
        })
    }

    /// Those of the attempts that are here, the ones under way too.
    pub(crate) fn marks(&self, desk: &Desk) -> Result<HashSet<String>> {
        Ok(desk.store.marks_in(self.row.id)?.iter().map(|mark| short_mark(mark)).collect())
    }

    /// Gives each new result a seat, which is nobody's unless `player` played it elsewhere. Returns their names.
    pub(crate) fn merge(
        &self,
        desk: &Desk,
        results: Vec<Checked>,
        player: Option<PlayerId>,
    ) -> Result<Vec<String>> {
        let (mut known, mut added) = (self.marks(desk)?, Vec::new());
        let room = limits::SEATS_A_MATCH.saturating_sub(desk.store.seats(self.row.id)?.len());
        for Checked { mark, name, games } in
            results.into_iter().filter(|result| known.insert(result.mark.clone()))
        {
            if added.len() == room {
                let most = limits::SEATS_A_MATCH;
                return Err(Code::TooMany.because(format!("A challenge can have {most} players at most.")));
            }
            let seat = desk.store.add_seat(self.row.id, player, &name)?;
            for game in games {
                let origin = Origin { mark: mark.clone(), ..desk.origin(Owner::Seat(seat), None) };
                let play = desk.store.add_play(&origin, &game.start)?;
                for event in &game.events {
                    desk.store.append(play, event, game.summary.elapsed_ms, game.summary)?;
                }
            }
            desk.store.finish_seat(seat)?;
            added.push(name);
        }
        Ok(added)
    }

    /// The attempts that are over.
    pub(crate) fn results(&self, desk: &Desk, asker: PlayerId) -> Result<Vec<Played>> {
        let plays = desk.store.match_plays(self.row.id)?;
        let finished = desk.store.seats(self.row.id)?.into_iter().filter(|seat| seat.finished);
        finished
            .map(|seat| {
                let logs = plays.iter().filter(|play| play.0 == seat.id).map(|play| desk.store.log(play.1));
                let logs = logs.collect::<Result<_, _>>()?;
                Ok(Played { name: seat.name, is_askers: seat.player == Some(asker), logs })
            })
            .collect()
    }
}
