//! What a day earns.

use serde::Serialize;
use ts_rs::TS;

use crate::rules::count;
use crate::table::{DealPar, Measure, Scale, Summary};

/// Gold is within one part in so many of par, or within the least margin.
const PARTS_OF_PAR: i64 = 5;
const LEAST_MARGIN: i64 = 2;
/// Folding whatever can be folded comes to the first in about three deals of five, and to the second in one of four.
const BRONZE_PILES: i64 = 12;
const SILVER_PILES: i64 = 6;
const UNAIDED: &str = "with no undo or hint";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Medal {
    Bronze,
    Silver,
    Gold,
}

/// What a day's medals ask for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Win,
    /// In a deal that cannot be lost, and is seldom won.
    FewPiles,
}

/// What each medal is for, in words.
#[derive(Serialize, TS)]
pub(crate) struct MedalTerms {
    bronze: String,
    silver: String,
    gold: String,
}

impl Goal {
    pub(crate) fn terms(self) -> MedalTerms {
        let (bronze, silver, gold) = match self {
            Self::Win => ("a win".into(), "a win".into(), "an unaided win near par"),
            Self::FewPiles => (
                format!("{BRONZE_PILES} piles or fewer"),
                format!("{SILVER_PILES} piles or fewer"),
                "an unaided result near par",
            ),
        };
        MedalTerms { bronze, silver: format!("{silver} {UNAIDED}"), gold: gold.into() }
    }

    /// What an attempt earns, given that it was played to its end.
    pub(crate) fn medal(self, attempt: &Summary, par: Option<&DealPar>) -> Option<Medal> {
        let is_within = |piles| self == Self::Win || attempt.score <= piles;
        if !attempt.is_unaided() || !is_within(SILVER_PILES) {
            return is_within(BRONZE_PILES).then_some(Medal::Bronze);
        }
        let is_near = |par: &DealPar| {
            let own = if par.measure == Measure::Moves { attempt.moves.into() } else { attempt.score };
            if par.lower_is_better { own <= gold_mark(par) } else { own >= gold_mark(par) }
        };
        Some(if par.is_some_and(is_near) { Medal::Gold } else { Medal::Silver })
    }

    /// What the medal above the one held asks for, as a sentence.
    pub(crate) fn next(self, held: Option<Medal>, par: Option<&DealPar>, scale: Scale) -> Option<String> {
        let MedalTerms { bronze, silver, gold } = self.terms();
        let exactly = |par: &DealPar| match par.measure {
            Measure::Moves => format!("{} or fewer {UNAIDED}", count(gold_mark(par) as usize, "move")),
            Measure::Score => format!("{} or better {UNAIDED}", scale.describe(gold_mark(par))),
        };
        match held {
            None => Some(format!("Bronze is for {bronze}.")),
            Some(Medal::Bronze) => Some(format!("Silver is for {silver}.")),
            Some(Medal::Silver) => Some(format!("Gold is for {}.", par.map_or(gold, exactly))),
            Some(Medal::Gold) => None,
        }
    }
}

/// The worst result that is near par.
fn gold_mark(par: &DealPar) -> i64 {
    let margin = (par.value.abs() / PARTS_OF_PAR).max(LEAST_MARGIN);
    if par.lower_is_better { par.value + margin } else { par.value - margin }
}

#[cfg(test)]
mod tests {
    use super::Medal::{Bronze, Gold, Silver};
    use super::*;
    use crate::table::PlayOutcome;

    fn par(measure: Measure, value: i64, lower_is_better: bool) -> DealPar {
        DealPar { measure, value, lower_is_better, wins: true, proven: false, words: String::new() }
    }

    fn attempt(score: i64, moves: u32, undos: u32) -> Summary {
        Summary { outcome: PlayOutcome::Won, score, moves, elapsed_ms: 0, undos, hints: 0, undealt: 0 }
    }

    #[test]
    fn gold_ends_at_the_mark_that_silver_is_told() {
        let (moves, points) = (par(Measure::Moves, 104, true), par(Measure::Score, 200, false));
        let in_moves = |count| Goal::Win.medal(&attempt(0, count, 0), Some(&moves)).unwrap();
        assert_eq!([90, 124, 125].map(in_moves), [Gold, Gold, Silver]);
        let in_points = |score| Goal::Win.medal(&attempt(score, 50, 0), Some(&points)).unwrap();
        assert_eq!([201, 160, 159].map(in_points), [Gold, Gold, Silver]);
        let next = |par| Goal::Win.next(Some(Silver), Some(par), Scale::Points).unwrap();
        assert!(
            next(&moves).contains("124 moves or fewer") && next(&points).contains("160 points or better")
        );
        assert_eq!(Goal::Win.medal(&attempt(0, 90, 1), Some(&moves)), Some(Bronze));
        assert_eq!(Goal::Win.medal(&attempt(0, 90, 0), None), Some(Silver));
    }

    #[test]
    fn a_deal_that_cannot_be_lost_earns_by_its_piles() {
        let one_pile = par(Measure::Score, 1, true);
        let medal = |(piles, undos)| Goal::FewPiles.medal(&attempt(piles, 90, undos), Some(&one_pile));
        assert_eq!([(52, 0), (13, 0)].map(medal), [None, None]);
        assert_eq!([(12, 0), (7, 0), (1, 1)].map(medal), [Some(Bronze); 3]);
        assert_eq!([(6, 0), (4, 0), (3, 0)].map(medal), [Silver, Silver, Gold].map(Some));
    }
}
