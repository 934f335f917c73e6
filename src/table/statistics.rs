//! What many games under the same rules add up to.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use super::{PlayOutcome, Scale, Summary};

const RECENT_GAMES: usize = 50;

#[derive(Debug, Serialize, TS)]
pub(crate) struct Totals {
    pub(crate) played: usize,
    won: usize,
    /// Wins with no undo, restart or hint.
    won_unaided: usize,
    /// Wins in a row, up to the latest game.
    streak: usize,
    best_streak: usize,
    best_score: Option<i64>,
    /// The quickest win.
    best_time_ms: Option<i64>,
    /// The same two, among the games with no undo, restart or hint.
    best_unaided_score: Option<i64>,
    best_unaided_time_ms: Option<i64>,
    lower_is_better: bool,
    /// What the score counts, such as "piles".
    unit: &'static str,
    /// How often each score was reached, lowest first.
    scores: Vec<ScoreCount>,
    /// Whether each of the latest games was won, oldest first.
    recent: Vec<bool>,
}

#[derive(Debug, Serialize, TS)]
struct ScoreCount {
    score: i64,
    count: usize,
}

impl Totals {
    /// Takes the games in the order that they ended, and leaves out those still open.
    pub(crate) fn of(games: &[Summary], scale: Scale) -> Self {
        let played: Vec<&Summary> = games.iter().filter(|game| game.outcome != PlayOutcome::Open).collect();
        let is_won = |game: &&Summary| game.outcome == PlayOutcome::Won;
        let wins = || played.iter().copied().filter(is_won);
        let streaks = || played.split(|game| !is_won(game)).map(<[_]>::len);
        // A row of piles that was left half played is no result.
        let results = || {
            played
                .iter()
                .copied()
                .filter(|game| scale != Scale::FinalPiles || game.outcome != PlayOutcome::Lost)
        };
        let is_unaided = |game: &&Summary| game.is_unaided();
        let merit = |score: &i64| scale.merit(*score);
        // A record from elsewhere may have no time.
        let time = |game: &Summary| Some(game.elapsed_ms).filter(|&time| time > 0);
        let mut scores = BTreeMap::new();
        results().for_each(|game| *scores.entry(game.score).or_default() += 1);
        Self {
            played: played.len(),
            won: wins().count(),
            won_unaided: wins().filter(is_unaided).count(),
            streak: streaks().next_back().unwrap_or(0),
            best_streak: streaks().max().unwrap_or(0),
            best_score: scores.keys().copied().max_by_key(merit),
            best_time_ms: wins().filter_map(time).min(),
            best_unaided_score: results().filter(is_unaided).map(|game| game.score).max_by_key(merit),
            best_unaided_time_ms: wins().filter(is_unaided).filter_map(time).min(),
            lower_is_better: scale.lower_is_better(),
            unit: scale.unit(),
            scores: scores.into_iter().map(|(score, count)| ScoreCount { score, count }).collect(),
            recent: played[played.len().saturating_sub(RECENT_GAMES)..].iter().map(is_won).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use PlayOutcome::{Ended, Lost, Open, Won};

    #[test]
    fn streaks_bests_and_aided_wins_add_up() {
        let games = [(Won, 1, 0), (Won, 1, 2), (Ended, 3, 0), (Lost, 40, 0), (Won, 1, 0), (Open, 50, 0)].map(
            |(outcome, score, undos)| Summary {
                outcome,
                score,
                moves: 9,
                elapsed_ms: 7,
                undos,
                hints: 0,
                undealt: 0,
            },
        );
        let totals = Totals::of(&games, Scale::FinalPiles);
        assert_eq!((totals.played, totals.won, totals.won_unaided), (5, 3, 2));
        assert_eq!((totals.streak, totals.best_streak, totals.best_score), (1, 2, Some(1)));
        assert_eq!(
            totals.scores.iter().map(|bar| (bar.score, bar.count)).collect::<Vec<_>>(),
            [(1, 3), (3, 1)]
        );
        assert_eq!(totals.recent, [true, true, false, false, true]);
    }

    #[test]
    fn bests_made_with_help_are_kept_apart() {
        let games =
            [(Won, 1, 5, 1), (Ended, 3, 2, 0), (Won, 2, 8, 0)].map(|(outcome, score, elapsed_ms, hints)| {
                Summary { outcome, score, moves: 9, elapsed_ms, undos: 0, hints, undealt: 0 }
            });
        let totals = Totals::of(&games, Scale::FinalPiles);
        assert_eq!((totals.best_score, totals.best_unaided_score), (Some(1), Some(2)));
        assert_eq!((totals.best_time_ms, totals.best_unaided_time_ms), (Some(5), Some(8)));
    }
}
