//! One of a player's tables: the actions that every table has, and a [`Policy`] for the rest.

use serde::Deserialize;
use ts_rs::TS;

use super::action::Action;
use super::view::{Motion, SeatView, Snapshot, SoloView};
use crate::app::base::{Code, Desk, Result, Sitting, bad_request, limits};
use crate::app::catalogue::Catalogue;
use crate::rules::Move;
use crate::store::{Owner, Placement, PlayId, PlayerId};
use crate::table::{Event, Objection, Play, Timing, finishing_line};

/// What differs between a table of one's own and a seat in a match.
pub(crate) trait Policy {
    /// Deals a table that is new.
    fn first_play(&self, desk: &mut Desk) -> Result<PlayId>;

    /// Carries out an action that puts another game on the table.
    fn change_game(&self, table: &mut Table<'_>, action: Action) -> Result<()>;

    /// Refuses an action that is not allowed here now.
    fn permit(&self, _: &mut Desk, _: PlayId, _: &Action) -> Result<()> {
        Ok(())
    }

    /// Called after each action.
    fn acted(&mut self, _: &mut Desk, _: PlayId) -> Result<()> {
        Ok(())
    }

    fn seat(&self, _: &mut Desk, _: PlayId) -> Result<Option<SeatView>> {
        Ok(None)
    }

    fn solo(&self, _: &mut Table<'_>) -> Result<SoloView> {
        Ok(SoloView::default())
    }
}

/// A table, within a transaction.
pub(crate) struct Table<'a> {
    pub(crate) desk: &'a mut Desk,
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) player: PlayerId,
    /// That of its game, or its seat's.
    pub(crate) key: String,
    pub(crate) placement: Placement,
}

#[derive(Deserialize, TS)]
pub(crate) struct Turn {
    /// That of the last view received.
    seq: u32,
    /// New for each action, and the same when one is sent again.
    id: String,
    action: Action,
}

impl<'a> Table<'a> {
    /// Finds the player's table of this name, and deals if it is new.
    pub(crate) fn open(
        desk: &'a mut Desk,
        catalogue: &'a Catalogue,
        player: PlayerId,
        name: &str,
        policy: &dyn Policy,
    ) -> Result<Self> {
        let key = catalogue.key_of(name);
        let placement = match desk.store.placement(player, &key)? {
            Some(placement) => placement,
            None => {
                let placement = Placement::new(policy.first_play(desk)?);
                desk.store.place(player, &key, &placement)?;
                placement
            }
        };
        Ok(Self { desk, catalogue, player, key, placement })
    }

    /// Carries out a page's action, unless that was done already.
    pub(crate) fn take_turn(&mut self, policy: &mut dyn Policy, turn: Turn) -> Result<Snapshot> {
        if turn.id.len() > limits::REQUEST_ID_BYTES {
            let most = limits::REQUEST_ID_BYTES;
            return Err(bad_request(format!("An action's id can have {most} bytes at most.")));
        }
        match self.placement.turns.judge(turn.seq, &turn.id) {
            Timing::Next => self.act(policy, turn.action, turn.id),
            Timing::Repeated => self.snapshot(policy),
            Timing::Stale => Err(Code::Stale.because("The game has moved on, perhaps in another tab.")),
        }
    }

    fn act(&mut self, policy: &mut dyn Policy, action: Action, request: String) -> Result<Snapshot> {
        let before = self.placement.play;
        policy.permit(self.desk, before, &action)?;
        let motion = self.carry_out(policy, action)?;
        policy.acted(self.desk, self.placement.play)?;
        self.end_turn(request)?;

        let mut snapshot = self.snapshot(policy)?;
        snapshot.motion = motion;
        snapshot.start.take_if(|_| self.placement.play == before);
        Ok(snapshot)
    }

    /// Makes every view of the table as it was stale.
    pub(crate) fn end_turn(&mut self, request: String) -> Result<()> {
        self.placement.turns.advance(request);
        Ok(self.desk.store.place(self.player, &self.key, &self.placement)?)
    }

    fn carry_out(&mut self, policy: &dyn Policy, action: Action) -> Result<Option<Motion>> {
        match action {
            Action::Move { chosen, automation } => {
                return self.play(true, |play| play.follow(chosen, automation));
            }
            Action::Carry { from, count, to, automation } => {
                return self.play(true, |play| play.follow(play.carry(from, count, to)?, automation));
            }
            Action::Finish => {
                return self
                    .play(false, |play| finishing_line(play.position()).ok_or(Objection::NotPlainlyWon));
            }
            Action::Undo => self.undo()?,
            Action::Redo => self.redo()?,
            Action::Restart => self.record(&Event::Restart)?,
            Action::GiveUp => self.record(&Event::GiveUp)?,
            Action::Pause => self.record(&Event::Pause)?,
            Action::Resume => self.record(&Event::Resume)?,
            Action::Rewind { moves } => self.rewind(moves)?,
            Action::Deal { .. }
            | Action::Daily { .. }
            | Action::Puzzle { .. }
            | Action::GuidedDeal
            | Action::Revisit { .. }
            | Action::TakeUp { .. }
            | Action::Next => {
                policy.change_game(self, action)?;
            }
        }
        Ok(None)
    }

    pub(crate) fn snapshot(&mut self, policy: &dyn Policy) -> Result<Snapshot> {
        let (seat, now) = (policy.seat(self.desk, self.placement.play)?, self.desk.now);
        let solo = policy.solo(self)?;
        let sitting = self.desk.sitting(self.placement.play)?;
        Ok(Snapshot::take(
            &self.placement,
            sitting,
            self.catalogue.variant(sitting.play.game()),
            seat,
            solo,
            now,
        ))
    }

    /// Notes whether the player is at the table, and stores the time played so far.
    pub(crate) fn attend(&mut self, here: bool) -> Result<()> {
        let now = self.desk.now;
        let sitting = self.sitting()?;
        if let Owner::Player(_) = sitting.origin.owner {
            sitting.attend(here, now);
            let clock_ms = sitting.clock_ms(now);
            self.desk.store.set_clock(self.placement.play, clock_ms)?;
        }
        Ok(())
    }

    pub(crate) fn sitting(&mut self) -> Result<&mut Sitting> {
        self.desk.sitting(self.placement.play)
    }

    pub(crate) fn record(&mut self, event: &Event) -> Result<()> {
        self.desk.record(self.placement.play, event)
    }

    fn play(
        &mut self,
        by_hand: bool,
        line: impl FnOnce(&Play) -> Result<Vec<Move>, Objection>,
    ) -> Result<Option<Motion>> {
        let play = &self.sitting()?.play;
        let (from, moves) = (play.position().clone(), line(play)?);
        self.record(&Event::Moves(moves.clone()))?;
        Ok(Some(Motion { from, moves, by_hand }))
    }

    /// Past the start of a game lies the game that it replaced.
    fn undo(&mut self) -> Result<()> {
        let Sitting { play, origin, .. } = self.sitting()?;
        match origin.previous {
            Some(previous) if !play.can_undo() && !play.is_paused() => self.turn_to(previous, &Event::Resume),
            _ => self.record(&Event::Undo),
        }
    }

    fn redo(&mut self) -> Result<()> {
        let play = &self.sitting()?.play;
        match play.successor() {
            Some(successor) if !play.can_redo() && !play.is_paused() => {
                if successor.is_new_deal {
                    self.record(&Event::Left)?;
                }
                self.turn_to(PlayId(successor.play), &Event::Resume)
            }
            _ => self.record(&Event::Redo),
        }
    }

    /// Undoes until no more than so many moves are left.
    pub(crate) fn rewind(&mut self, moves: usize) -> Result<()> {
        while let play = &self.sitting()?.play
            && (play.is_given_up() || play.length() > moves)
        {
            self.record(&Event::Undo)?;
        }
        Ok(())
    }

    /// Sets the game on the table aside for one that has been there before, which hears of it by `event`.
    pub(crate) fn turn_to(&mut self, play: PlayId, event: &Event) -> Result<()> {
        self.attend(false)?;
        let origin = &self.desk.sitting(play)?.origin;
        let is_visit = origin.daily.is_some() || origin.practice;
        self.lay(play, is_visit)?;
        self.record(event)
    }

    /// Puts a game on the table. The player's house rules outlast a visit, and otherwise become this game's.
    pub(crate) fn lay(&mut self, play: PlayId, is_visit: bool) -> Result<()> {
        let on_table = self.sitting()?.play.game().choices();
        let own = self.placement.house_rules.take().unwrap_or(on_table);
        (self.placement.play, self.placement.house_rules) = (play, is_visit.then_some(own));
        Ok(())
    }
}
