//! What a table of one's own allows, and tells.

use super::dealing::{deal, deal_daily, deal_guided, random_deal, set_puzzle};
use super::returning::{revisit, take_up};
use crate::app::base::{Code, Desk, Result, Sitting, limits};
use crate::app::catalogue::{Catalogue, Guide, Level};
use crate::app::jobs::Lesson;
use crate::app::tables::{Action, Policy, SoloView, Table};
use crate::store::{Owner, PlayId, PlayerId};
use crate::table::{Objection, is_for_stakes};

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
            Action::Daily { date, level } => deal_daily(table, date, level.as_deref()),
            Action::Puzzle { date } => set_puzzle(table, date),
            Action::GuidedDeal => deal_guided(table),
            Action::Revisit { play, moves } => revisit(table, play, moves),
            Action::TakeUp { play } => take_up(table, play),
            _ => Err(Code::Refused.because("this is not a match")),
        }
    }

    fn solo(&self, table: &mut Table<'_>) -> Result<SoloView> {
        let sitting = table.sitting()?;
        let (game, guided) = (sitting.play.game().clone(), guided_steps(sitting));
        let (guide, is_new) = (Guide::of(&game), !sitting.play.is_touched());
        let (store, play) = (&table.desk.store, table.placement.play);
        Ok(SoloView {
            practice: store.is_practice(play)?,
            set_aside: store.unfinished(table.player, &table.key, play, limits::SET_ASIDE_LISTED)?,
            next_rules: table.placement.house_rules.clone(),
            level: Level::of(&game).map(|level| level.name.clone()),
            has_guide: guide.is_some(),
            guide: guide.filter(|_| is_new || guided.is_some()).cloned(),
            guided,
            for_stakes: is_for_stakes(&game),
        })
    }
}

/// How far a game has followed its guide, if it is the guided deal.
fn guided_steps(Sitting { play, origin, .. }: &Sitting) -> Option<usize> {
    let guide = Guide::of(play.game()).filter(|_| origin.practice)?;
    let (game, deal) = Guide::deal(play.game()).ok()?;
    let is_guided = origin.deal == Some(deal) && *play.game() == game;
    is_guided.then(|| guide.steps_taken(play.line().map(|timed| timed.played)))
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
