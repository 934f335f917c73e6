//! What a table of one's own allows, and tells.

use super::dealing::{deal, deal_daily, random_deal};
use super::returning::{revisit, take_up};
use crate::app::base::{Code, Desk, Result, limits};
use crate::app::catalogue::Catalogue;
use crate::app::jobs::Lesson;
use crate::app::tables::{Action, Policy, SoloView, Table};
use crate::store::{Owner, PlayId, PlayerId};
use crate::table::Objection;

/// The policy of a player's table for one game.
pub(crate) struct Solo<'a> {
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) player: PlayerId,
    pub(crate) game: &'a str,
}

impl Policy for Solo<'_> {
    fn first_play(&self, desk: &mut Desk) -> Result<PlayId> {
        let (game, deal) = (self.catalogue.game(self.game)?, random_deal(&mut desk.random()));
        desk.begin_play(&desk.origin(Owner::Player(self.player), Some(deal)), game.deal(deal))
    }

    fn change_game(&self, table: &mut Table<'_>, action: Action) -> Result<()> {
        match action {
            Action::Deal { deal: number, rules, visit } => {
                deal(table, number.as_deref(), rules, visit == Some(true))
            }
            Action::Daily { date } => deal_daily(table, date),
            Action::Revisit { play, moves } => revisit(table, play, moves),
            Action::TakeUp { play } => take_up(table, play),
            _ => Err(Code::Refused.because("this is not a match")),
        }
    }

    fn solo(&self, table: &Table<'_>) -> Result<SoloView> {
        let (store, play) = (&table.desk.store, table.placement.play);
        Ok(SoloView {
            practice: store.is_practice(play)?,
            set_aside: store.unfinished(table.player, &table.key, play, limits::SET_ASIDE_LISTED)?,
            next_rules: table.placement.house_rules.clone(),
        })
    }
}

/// Everything that the coach says of a table starts here, so nothing is said of a match.
pub(crate) fn lesson(table: &mut Table<'_>) -> Result<Lesson> {
    let (play, seq) = (table.placement.play, table.placement.turns.seq);
    let sitting = table.sitting()?;
    match sitting.origin.owner {
        Owner::Seat(_) => Err(Code::Refused.because("a match is played without the coach")),
        Owner::Player(_) if sitting.play.is_paused() => Err(Objection::Paused.into()),
        Owner::Player(_) => Ok(Lesson { play, seq, transcript: table.desk.store.log(play)?.transcript }),
    }
}
