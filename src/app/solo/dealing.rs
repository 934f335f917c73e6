//! Putting a new game on a table of one's own: a deal, a daily, a puzzle, a guided or a brought one.
//!
//! Only asking for a new deal leaves the game that is there. Everything else sets it aside.

use std::iter;

use rand::{Rng, RngExt};

use crate::app::base::{Result, bad_request};
use crate::app::catalogue::{Choices, Guide};
use crate::app::daily::{self, Date, Series};
use crate::app::tables::Table;
use crate::cards::DealNumber;
use crate::formats::Record;
use crate::rules::{Game, Position};
use crate::store::{Origin, Owner, PlayId};
use crate::table::{Event, PlayOutcome, is_opening};

/// Nine digits are few enough to read out to a friend, and too many to come round again.
pub(super) fn random_deal(random: &mut impl Rng) -> DealNumber {
    DealNumber::new(random.random_range(1..1_000_000_000))
        .expect("every number of up to twenty digits is a deal")
}

pub(super) fn deal(
    table: &mut Table<'_>,
    number: Option<&str>,
    rules: Option<Choices>,
    visit: bool,
) -> Result<()> {
    let asked = number.map(str::parse).transpose().map_err(bad_request)?;
    let deal = asked.unwrap_or_else(|| random_deal(&mut table.desk.random()));
    let game = next_game(table, rules)?;
    let is_visit = visit && asked.is_some();
    if is_visit {
        let aside = table.desk.store.unfinished(table.player, &table.key, table.placement.play, u32::MAX)?;
        let namesakes = aside.iter().filter(|other| other.deal == Some(deal.to_string()));
        if go_on(table, namesakes.map(|other| other.play), &game, |origin| origin.deal == asked)? {
            return Ok(());
        }
    }
    let sitting = table.sitting()?;
    // Whoever asks for the same cards again has not given them up.
    if !visit && sitting.play.is_touched() && sitting.origin.deal != Some(deal) {
        table.record(&Event::Left)?;
    }
    replace(table, &origin(table, Some(deal)), game.deal(deal), is_visit)
}

/// The table's game under the house rules given, or else under the player's own.
fn next_game(table: &mut Table<'_>, rules: Option<Choices>) -> Result<Game> {
    let on_table = table.sitting()?.play.game().clone();
    let under = |rules| table.catalogue.next_game(&on_table, rules);
    match (rules, table.placement.house_rules.clone()) {
        // The rule file may have stopped offering them.
        (None, Some(own)) => under(Some(Choices(own))).or_else(|_| under(None)),
        (rules, _) => under(rules),
    }
}

pub(super) fn deal_daily(table: &mut Table<'_>, date: Date, level: Option<&str>) -> Result<()> {
    let series = Series::named(&table.key, level)?;
    let (deal, game) = (series.deal(date, table.desk.now)?, series.game);
    let date = String::from(date);
    let attempts = table.desk.store.attempts(table.player, &table.key, &date)?;
    let is_wanted = |origin: &Origin| origin.daily.as_ref() == Some(&date) && origin.deal.is_some();
    if go_on(table, attempts.into_iter(), &game, is_wanted)? {
        return Ok(());
    }
    replace(table, &Origin { daily: Some(date), ..origin(table, Some(deal)) }, game.deal(deal), true)
}

/// A puzzle is stored as practice that has a date and no deal number.
pub(super) fn set_puzzle(table: &mut Table<'_>, date: Date) -> Result<()> {
    let (start, daily) = (daily::puzzle(date, table.desk.now)?, Some(String::from(date)));
    if start.game().key() != table.key {
        return Err(bad_request(format!("That day's puzzle is in {}.", start.game().title())));
    }
    let aside = table.desk.store.unfinished(table.player, &table.key, table.placement.play, u32::MAX)?;
    let attempts = aside.iter().filter(|other| other.deal.is_none()).map(|other| other.play);
    if go_on(table, attempts, start.game(), |origin| origin.daily == daily && origin.deal.is_none())? {
        return Ok(());
    }
    replace(table, &Origin { daily, practice: true, ..origin(table, None) }, start, true)
}

pub(super) fn deal_guided(table: &mut Table<'_>) -> Result<()> {
    let (game, deal) = Guide::deal(table.sitting()?.play.game())?;
    replace(table, &Origin { practice: true, ..origin(table, Some(deal)) }, game.deal(deal), true)
}

/// Goes on with the game on the table, or else one of `others`, if it is the one wanted and is not over.
fn go_on(
    table: &mut Table<'_>,
    others: impl Iterator<Item = PlayId>,
    game: &Game,
    is_wanted: impl Fn(&Origin) -> bool,
) -> Result<bool> {
    for id in iter::once(table.placement.play).chain(others) {
        let sitting = table.desk.sitting(id)?;
        let is_open = sitting.play.is_waiting() && sitting.play.standing() == PlayOutcome::Open;
        if is_open && is_wanted(&sitting.origin) && sitting.play.game() == game {
            if id != table.placement.play {
                table.turn_to(id, &Event::TakenUp)?;
            }
            return Ok(true);
        }
    }
    Ok(false)
}

/// Puts a record on the table. Moves made elsewhere, or a solution seen, count as a hint.
pub(crate) fn bring(table: &mut Table<'_>, record: Record, was_solved: bool) -> Result<()> {
    let (deal, start) = (record.start.deal(), record.opening().map_err(bad_request)?);
    let practice = !record.moves.is_empty() || (deal.is_none() && !is_opening(&start));
    replace(table, &Origin { practice, ..origin(table, deal) }, start, true)?;
    if !record.moves.is_empty() {
        table.record(&Event::Brought { moves: record.moves, seconds: Vec::new(), undos: 0, hints: 1 })?;
        table.record(&Event::Handed)?;
    } else if was_solved {
        table.record(&Event::Hint)?;
    }
    table.end_turn(String::new())
}

/// Deals the rules that were just saved, unless a game under the same ones is under way.
pub(crate) fn deal_saved(table: &mut Table<'_>, saved: &Game) -> Result<()> {
    let play = &table.sitting()?.play;
    if play.is_touched() && play.game() == saved {
        return Ok(());
    }
    let deal = random_deal(&mut table.desk.random());
    replace(table, &origin(table, Some(deal)), saved.deal(deal), false)?;
    table.end_turn(String::new())
}

pub(super) fn origin(table: &Table<'_>, deal: Option<DealNumber>) -> Origin {
    Origin { previous: Some(table.placement.play), ..table.desk.origin(Owner::Player(table.player), deal) }
}

/// Puts a new game on the table. An undo brings the old one back.
pub(super) fn replace(table: &mut Table<'_>, origin: &Origin, start: Position, is_visit: bool) -> Result<()> {
    let play = table.desk.begin_play(origin, start)?;
    table.record(&Event::Replaced(play.0))?;
    table.lay(play, is_visit)
}
