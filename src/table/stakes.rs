//! Games whose score is money.

use super::Summary;
use crate::rules::Game;
use crate::rules::building::Scoring;

pub(crate) fn is_for_stakes(game: &Game) -> bool {
    game.rules().model().is_some_and(|model| model.scoring == Scoring::Vegas)
}

/// What some games under these rules have won or lost in all, if they were played for stakes.
pub(crate) fn winnings(rules: &Game, games: &[Summary]) -> Option<i64> {
    is_for_stakes(rules).then(|| games.iter().map(|game| game.score).sum())
}
