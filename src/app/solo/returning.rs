//! Coming back to a game: one that was set aside, or any moment of a past one.

use super::dealing::{origin, replace};
use crate::app::base::{Code, Result, bad_request};
use crate::app::history::readable_log;
use crate::app::tables::Table;
use crate::rules::Move;
use crate::store::{Log, Origin, Owner, PlayId};
use crate::table::{Event, Play, PlayOutcome, TimedMove};

pub(super) fn take_up(table: &mut Table<'_>, id: PlayId) -> Result<()> {
    let (log, past) = read(table, id)?;
    if !is_at_hand(&log, &past) {
        return Err(Code::Refused.because("That game is over. Its review can play on from any move."));
    }
    table.turn_to(id, &Event::TakenUp)
}

/// A game that is at hand is taken back. Any other is copied, and stays in the history as it ended.
pub(super) fn revisit(table: &mut Table<'_>, id: PlayId, moves: usize) -> Result<()> {
    let (log, past) = read(table, id)?;
    let line = past.counted_line();
    let kept = line.get(..moves).ok_or_else(|| bad_request("That game is not so long."))?;
    let played: Vec<Move> = kept.iter().map(|timed| timed.played).collect();
    let is_on_the_way = past.line().map(|timed| timed.played).take(moves).eq(played.iter().copied());
    if !(is_at_hand(&log, &past) && is_on_the_way) {
        return copy(table, &log, &past, kept);
    }
    table.turn_to(id, &Event::TakenUp)?;
    table.rewind(moves)?;
    // One undo takes back a move with its auto-play, which may be more than was asked.
    let rest = played[table.sitting()?.play.length()..].to_vec();
    if rest.is_empty() { Ok(()) } else { table.record(&Event::Moves(rest)) }
}

fn read(table: &Table<'_>, id: PlayId) -> Result<(Log, Play)> {
    let log = readable_log(table.desk, table.player, id)?;
    let past = log.replay()?;
    if past.game().key() != table.key {
        return Err(bad_request("That game belongs on another table."));
    }
    Ok((log, past))
}

/// Whether a game is the player's own, and lies on its table or waits beside it.
fn is_at_hand(log: &Log, past: &Play) -> bool {
    log.on_table || (matches!(log.origin.owner, Owner::Player(_)) && past.is_waiting())
}

/// The copy keeps the game's day, and its whole clock, as an undo would.
fn copy(table: &mut Table<'_>, log: &Log, past: &Play, kept: &[TimedMove]) -> Result<()> {
    let (source, result, help) = (&log.origin, past.summary(), past.present());
    // The player's own clock starts with their first move, so a second with no time was played elsewhere.
    let is_others = matches!(source.owner, Owner::Seat(_)) || (kept.len() > 1 && result.elapsed_ms == 0);
    let practice = source.practice || is_others || result.outcome == PlayOutcome::Won;
    let origin = Origin { practice, daily: source.daily.clone(), ..origin(table, source.deal) };
    replace(table, &origin, past.start().clone(), true)?;

    let (moves, seconds) = kept.iter().map(|timed| (timed.played, timed.seconds)).unzip();
    let brought = Event::Brought { moves, seconds, undos: help.undos.saturating_add(1), hints: help.hints };
    table.desk.record_at(table.placement.play, &brought, result.elapsed_ms)?;
    table.record(&Event::Handed)
}
