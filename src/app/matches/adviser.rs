//! The adviser's seat. It plays each deal at once, and its clock is then set as a person's might have run.

use super::lifecycle::Match;
use crate::app::base::{Desk, Result};
use crate::rules::Move;
use crate::store::{Owner, PlayId, SeatId};
use crate::table::{Event, Play};

pub(super) const NAME: &str = "The adviser";

/// A person's pace, or it would win every tie.
const MS_A_MOVE: i64 = 1500;

impl Match {
    /// Stores as much of the adviser's next deal as fits the time limit. Says whether any time is left.
    pub(super) fn add_advisers_game(
        &mut self,
        desk: &Desk,
        seat: SeatId,
        mut moves: Vec<Move>,
    ) -> Result<bool> {
        let room = self.moves_in_time(self.advisers_games(desk, seat)?.1);
        let has_time_left = moves.len() < room;
        moves.truncate(room);

        let mut play = Play::new(self.opening(desk, desk.store.deals_begun(seat)?)?);
        let id = desk.store.add_play(&desk.origin(Owner::Seat(seat), None), &play)?;
        let clock_ms = moves.len() as i64 * MS_A_MOVE;
        let seconds = (1..=moves.len() as i64).map(|made| (made * MS_A_MOVE / 1000) as u32).collect();
        for event in [Event::Brought { moves, seconds, undos: 0, hints: 0 }, Event::GiveUp] {
            play.apply(&event, clock_ms)?;
            desk.store.append(id, &event, clock_ms, play.summary())?;
        }
        if has_time_left {
            self.finish_if_last_deal(desk, seat)?
        } else {
            self.finish(desk, seat)?
        }
        Ok(has_time_left)
    }

    /// A database from the first release may hold games of the adviser's that run past the limit.
    pub(super) fn hold_adviser_to_the_limit(&mut self, desk: &Desk) -> Result<()> {
        let seats = desk.store.seats(self.row.id)?;
        let Some(seat) = seats.iter().find(|seat| seat.player.is_none()) else { return Ok(()) };
        let (plays, spent_ms) = self.advisers_games(desk, seat.id)?;
        if self.time_limit_ms().is_some_and(|limit| spent_ms > limit) {
            let line = |&play| Ok(desk.store.log(play)?.replay()?.line().map(|timed| timed.played).collect());
            let lines = plays.iter().map(line).collect::<Result<Vec<_>>>()?;
            desk.store.remove_plays_at(seat.id)?;
            for moves in lines {
                if !self.add_advisers_game(desk, seat.id, moves)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// With the time that they took together.
    fn advisers_games(&self, desk: &Desk, seat: SeatId) -> Result<(Vec<PlayId>, i64)> {
        let mut plays = desk.store.match_plays(self.row.id)?;
        plays.retain(|&(at, ..)| at == seat);
        let spent_ms = plays.iter().map(|(.., summary)| summary.elapsed_ms).sum();
        Ok((plays.into_iter().map(|(_, play, _)| play).collect(), spent_ms))
    }

    fn moves_in_time(&self, spent_ms: i64) -> usize {
        self.time_limit_ms().map_or(usize::MAX, |limit| ((limit - spent_ms).max(0) / MS_A_MOVE) as usize)
    }
}
