//! The deal of the day, which every copy agrees on. `daily/README.md` describes the lists.

mod date;

pub(super) use self::date::Date;
use super::base::{Code, Result, internal};
use crate::cards::DealNumber;
use crate::rules::Game;
use crate::rules::reserved::always_means_builtin;
use crate::store::Timestamp;

#[derive(rust_embed::Embed)]
#[folder = "daily/"]
struct Lists;

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// The day that takes each list's first number.
const FIRST_DAY: Date = Date(jiff::civil::date(2026, 1, 1));

/// The game with its usual rules, and its list of deals.
pub(super) fn list(name: &str) -> Result<(Game, Vec<DealNumber>)> {
    let none = || Code::NotFound.because("This game has no daily deal.");
    let game = Game::builtin(name).ok().filter(|_| always_means_builtin(name)).ok_or_else(none)?;
    let file = Lists::get(&format!("{}.txt", game.name())).ok_or_else(none)?;
    let deals =
        String::from_utf8_lossy(&file.data).split_whitespace().map(str::parse).collect::<Result<_, _>>();
    Ok((game, deals.map_err(internal)?))
}

pub(super) fn deal(name: &str, date: Date, now: Timestamp) -> Result<(Game, DealNumber)> {
    // Somewhere it is already tomorrow.
    if date.days() > now / DAY_MS + 1 {
        return Err(Code::Refused.because("that day has not come yet"));
    }
    let (game, deals) = list(name)?;
    let index = (date.days() - FIRST_DAY.days()).rem_euclid(deals.len() as i64);
    Ok((game, deals[index as usize]))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn date(text: &str) -> Result<Date, String> {
        text.to_owned().try_into()
    }

    #[test]
    fn a_date_keeps_its_deal_and_the_list_comes_round() {
        let on = |day: &str| deal("clock", date(day).unwrap(), Timestamp::MAX).ok().unwrap().1.to_string();
        assert_eq!(["2026-01-01", "2026-01-02", "2028-09-27"].map(on), ["20260006", "20260011", "20260006"]);
        assert!(deal("clock", date("1970-01-03").unwrap(), 0).is_err(), "that day has not come");
    }

    #[test]
    fn each_list_has_a_thousand_different_deals() {
        for file in Lists::iter() {
            let Some(name) = file.strip_suffix(".txt") else { continue };
            let (_, deals) = list(name).ok().unwrap();
            let different: HashSet<_> = deals.iter().map(|deal| deal.number()).collect();
            assert_eq!((deals.len(), different.len()), (1000, 1000), "{name}");
        }
    }
}
