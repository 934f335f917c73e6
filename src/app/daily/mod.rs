//! The deal and the puzzle of the day, which every copy agrees on. `daily/README.md` describes the lists.

mod date;
mod medals;

pub(super) use self::date::Date;
pub(super) use self::medals::{Goal, Medal, MedalTerms};
use super::base::{Code, Result, internal};
use super::catalogue::Level;
use crate::cards::DealNumber;
use crate::formats;
use crate::rules::reserved::always_means_builtin;
use crate::rules::{Game, Position};
use crate::store::Timestamp;

#[derive(rust_embed::Embed)]
#[folder = "daily/"]
struct Lists;

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// The day that takes each list's first number.
const FIRST_DAY: Date = Date(jiff::civil::date(2026, 1, 1));

const PUZZLES: &str = "puzzles.jsonl";

/// A game that has daily deals, at one level.
pub(super) struct Series {
    pub(super) game: Game,
    /// None under the usual rules.
    pub(super) level: Option<&'static Level>,
    deals: Vec<DealNumber>,
}

impl Series {
    /// With no level named, the game has its usual rules.
    pub(super) fn named(name: &str, level: Option<&str>) -> Result<Self> {
        let none = || Code::NotFound.because("This game has no daily deal.");
        let usual = Game::builtin(name).ok().filter(|_| always_means_builtin(name)).ok_or_else(none)?;
        let find = |wanted: &str| {
            let found = Level::all_of(&usual).iter().find(|level| level.name == wanted);
            found.ok_or_else(|| Code::NotFound.because(format!("This game has no level called “{wanted}”.")))
        };
        let level = level.map(find).transpose()?.filter(|level| !level.is_usual());
        let (game, file) = match level {
            Some(level) => (level.applied_to(&usual)?, format!("{}.{}.txt", usual.name(), level.name)),
            None => (usual.clone(), format!("{}.txt", usual.name())),
        };
        let file = Lists::get(&file).ok_or_else(none)?;
        let deals =
            String::from_utf8_lossy(&file.data).split_whitespace().map(str::parse).collect::<Result<_, _>>();
        Ok(Self { game, level, deals: deals.map_err(internal)? })
    }

    pub(super) fn deal(&self, date: Date, now: Timestamp) -> Result<DealNumber> {
        entry_for(date, now, &self.deals)
    }

    /// Whether a daily deal of this game that was played under these rules is one of the series.
    pub(super) fn has(&self, played: &Game) -> bool {
        let level = Level::of(played).filter(|level| !level.is_usual());
        level.map(|level| &level.name) == self.level.map(|level| &level.name)
    }
}

/// A position in which one move wins, and every other loses.
pub(super) fn puzzle(date: Date, now: Timestamp) -> Result<Position> {
    let file = Lists::get(PUZZLES).ok_or_else(|| internal("the puzzles are missing"))?;
    let lines: Vec<&[u8]> = file.data.split_inclusive(|&byte| byte == b'\n').collect();
    let entry = formats::read(entry_for(date, now, &lines)?, None).entries().next();
    let entry = entry.ok_or_else(|| internal("a puzzle is empty"))?.map_err(|bad| internal(bad.cause))?;
    entry.record.opening().map_err(internal)
}

fn entry_for<T: Copy>(date: Date, now: Timestamp, list: &[T]) -> Result<T> {
    // Somewhere it is already tomorrow.
    if date.days() > now / DAY_MS + 1 {
        return Err(Code::Refused.because("that day has not come yet"));
    }
    Ok(list[(date.days() - FIRST_DAY.days()).rem_euclid(list.len() as i64) as usize])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::solver::{Limits, Verdict, solve};

    fn date(text: &str) -> Date {
        text.to_owned().try_into().unwrap()
    }

    #[test]
    fn a_date_keeps_its_deal_and_the_list_comes_round() {
        let clock = Series::named("clock", None).unwrap();
        let on = |day: &str| clock.deal(date(day), Timestamp::MAX).unwrap().to_string();
        assert_eq!(["2026-01-01", "2026-01-02", "2028-09-27"].map(on), ["20260006", "20260011", "20260006"]);
        assert!(clock.deal(date("1970-01-03"), 0).is_err(), "that day has not come");
    }

    #[test]
    fn each_main_game_has_a_thousand_different_deals_at_each_level() {
        for game in Game::builtins().filter(Game::is_main) {
            let levels = Level::all_of(&game).iter().map(|level| Some(level.name.as_str()));
            for level in levels.chain([None]) {
                let Series { deals, .. } = Series::named(game.name(), level).unwrap();
                let different: HashSet<_> = deals.iter().map(|deal| deal.number()).collect();
                assert_eq!((deals.len(), different.len()), (1000, 1000), "{} {level:?}", game.name());
            }
        }
    }

    #[test]
    fn a_puzzle_has_one_winning_move_and_nothing_hidden() {
        // A step of five meets every day of the week.
        for day in FIRST_DAY.0.series(jiff::Span::new().days(5)).take(73) {
            let start = puzzle(Date(day), Timestamp::MAX).unwrap();
            let verdict = |played| solve(&start.after(played).unwrap(), Limits::default()).verdict;
            let verdicts: Vec<Verdict> = start.legal_moves().into_iter().map(verdict).collect();
            let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
            assert_eq!((count(Verdict::Winnable), count(Verdict::Unknown)), (1, 0), "{day}");
            assert!(count(Verdict::Unwinnable) >= 2 && start.piles().cards().all(|laid| laid.up), "{day}");
        }
    }
}
