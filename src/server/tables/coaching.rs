//! What a table does for the coach.

use super::Table;
use crate::coach::History;
use crate::rules::Move;
use crate::server::error::{Code, Result, bad_request};
use crate::store::{Origin, Owner, PlayId};
use crate::table::{Event, Objection};

/// A game as it stands, for the coach to look at.
pub(in crate::server) struct Lesson {
    pub(in crate::server) play: PlayId,
    /// That of the table's view.
    pub(in crate::server) seq: u32,
    pub(in crate::server) history: History,
}

impl Table<'_> {
    /// Everything that the coach says of a table starts here, so nothing is said of a match.
    pub(in crate::server) fn lesson(&mut self) -> Result<Lesson> {
        if self.seating.is_some() {
            return Err(Code::Refused.because("a match is played without the coach"));
        }
        let play = &self.sitting()?.play;
        if play.is_paused() {
            return Err(Objection::Paused.into());
        }
        let history = play.history(play.line())?;
        Ok(Lesson { play: self.placement.play, seq: self.placement.seq, history })
    }

    pub(super) fn rewind(&mut self, moves: usize) -> Result<()> {
        while let play = &self.sitting()?.play
            && (play.is_given_up() || play.length() > moves)
        {
            self.record(&Event::Undo)?;
        }
        Ok(())
    }

    /// The game on the table is taken back. Any other is copied, and stays in the history as it ended.
    pub(super) fn revisit(&mut self, id: PlayId, moves: usize) -> Result<()> {
        let log = self.desk.readable_log(self.player, id)?;
        let past = log.replay()?;
        if past.game().name() != self.name {
            return Err(bad_request("That game belongs on another table."));
        }
        let line = past.counted_line();
        let kept = line.get(..moves).ok_or_else(|| bad_request("That game is not so long."))?;
        let moves: Vec<Move> = kept.iter().map(|timed| timed.played).collect();
        let on_table = past.line().map(|timed| timed.played).take(moves.len());
        if id == self.placement.play && on_table.eq(moves.iter().copied()) {
            self.rewind(moves.len())?;
            // One undo takes back a move with its auto-play, which may be more than was asked.
            let rest = moves[self.sitting()?.play.length()..].to_vec();
            return if rest.is_empty() { Ok(()) } else { self.record(&Event::Moves(rest)) };
        }
        let origin = Origin::new(Owner::Player(self.player), log.origin.deal, self.desk.now);
        self.replace(origin, past.start().clone())?;
        let help = past.present();
        let (undos, hints) = (help.undos.saturating_add(1), help.hints);
        self.record(&Event::Brought { moves, seconds: Vec::new(), undos, hints })
    }
}
