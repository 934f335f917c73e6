//! Putting a game on a table of one's own: a new deal, a daily, a past game or a brought one.

use rand::{Rng, RngExt};

use crate::app::base::{Code, Desk, Result, bad_request};
use crate::app::catalogue::{Catalogue, Choices};
use crate::app::daily::{self, Date};
use crate::app::history::readable_log;
use crate::app::jobs::Lesson;
use crate::app::tables::{Action, Policy, Table};
use crate::cards::DealNumber;
use crate::formats::Record;
use crate::rules::{Move, Position};
use crate::store::{Origin, Owner, PlayId, PlayerId};
use crate::table::{Event, Objection};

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
            Action::Deal { deal: number, rules } => deal(table, number.as_deref(), rules),
            Action::Daily { date } => deal_daily(table, date),
            Action::Revisit { play, moves } => revisit(table, play, moves),
            _ => Err(Code::Refused.because("this is not a match")),
        }
    }
}

/// Nine digits are few enough to read out to a friend, and too many to come round again.
pub(super) fn random_deal(random: &mut impl Rng) -> DealNumber {
    DealNumber::new(random.random_range(1..1_000_000_000))
        .expect("every number of up to twenty digits is a deal")
}

fn deal(table: &mut Table<'_>, number: Option<&str>, rules: Option<Choices>) -> Result<()> {
    let deal =
        number.map_or_else(|| Ok(random_deal(&mut table.desk.random())), str::parse).map_err(bad_request)?;
    let game = table.catalogue.next_game(table.sitting()?.play.game(), rules)?;
    replace(table, origin(table, Some(deal)), game.deal(deal))
}

fn deal_daily(table: &mut Table<'_>, date: Date) -> Result<()> {
    let (game, deal) = daily::deal(&table.key, date, table.desk.now)?;
    let daily = Some(date.into());
    let sitting = table.sitting()?;
    if sitting.origin.daily == daily && !sitting.play.is_over() {
        return Ok(());
    }
    replace(table, Origin { daily, ..origin(table, Some(deal)) }, game.deal(deal))
}

/// The game on the table is taken back. Any other is copied, and stays in the history as it ended.
fn revisit(table: &mut Table<'_>, id: PlayId, moves: usize) -> Result<()> {
    let log = readable_log(table.desk, table.player, id)?;
    let past = log.replay()?;
    if past.game().key() != table.key {
        return Err(bad_request("That game belongs on another table."));
    }
    let line = past.counted_line();
    let kept = line.get(..moves).ok_or_else(|| bad_request("That game is not so long."))?;
    let moves: Vec<Move> = kept.iter().map(|timed| timed.played).collect();
    let on_table = past.line().map(|timed| timed.played).take(moves.len());
    if id == table.placement.play && on_table.eq(moves.iter().copied()) {
        table.rewind(moves.len())?;
        // One undo takes back a move with its auto-play, which may be more than was asked.
        let rest = moves[table.sitting()?.play.length()..].to_vec();
        return if rest.is_empty() { Ok(()) } else { table.record(&Event::Moves(rest)) };
    }
    replace(table, origin(table, log.origin.deal), past.start().clone())?;
    let help = past.present();
    let (undos, hints) = (help.undos.saturating_add(1), help.hints);
    table.record(&Event::Brought { moves, seconds: Vec::new(), undos, hints })
}

/// Puts a record on the table. Moves made elsewhere, or a solution seen, count as a hint.
pub(crate) fn bring(table: &mut Table<'_>, record: Record, was_solved: bool) -> Result<()> {
    replace(table, origin(table, record.start.deal()), record.opening().map_err(bad_request)?)?;
    if !record.moves.is_empty() {
        table.record(&Event::Brought { moves: record.moves, seconds: Vec::new(), undos: 0, hints: 1 })?;
    } else if was_solved {
        table.record(&Event::Hint)?;
    }
    table.end_turn(String::new())
}

fn origin(table: &Table<'_>, deal: Option<DealNumber>) -> Origin {
    Origin { previous: Some(table.placement.play), ..table.desk.origin(Owner::Player(table.player), deal) }
}

/// Puts a new game on the table. An undo brings the old one back.
fn replace(table: &mut Table<'_>, origin: Origin, start: Position) -> Result<()> {
    let play = table.desk.begin_play(&origin, start)?;
    table.record(&Event::Replaced(play.0))?;
    table.placement.play = play;
    Ok(())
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
