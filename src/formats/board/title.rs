//! What a title such as `Klondike (draw=1), deal 24` says, as `patience deal` writes it.

use crate::cards::DealNumber;
use crate::formats::FormatError;
use crate::rules::Game;
use crate::rules::spelling::plain;

/// A title is among the last few lines above its table.
const LINES_TRIED: usize = 3;

pub(super) struct Title {
    pub(super) game: Game,
    /// The deal, if no move has been played since.
    pub(super) deal: Option<DealNumber>,
}

impl Title {
    /// The line that names a game: the `given` one, if there is one.
    pub(super) fn among(lines: &[&str], given: Option<&Game>) -> Result<Option<Self>, FormatError> {
        // A record's id may come first, or a remark may follow.
        let mut parts = lines.iter().rev().take(LINES_TRIED).flat_map(|line| line.rsplitn(2, ": "));
        parts.find_map(|part| Self::read(part, given)).transpose()
    }

    fn read(text: &str, given: Option<&Game>) -> Option<Result<Self, FormatError>> {
        let (name, rest) = text.split_at(text.find(['(', ',']).unwrap_or(text.len()));
        let game = match given {
            Some(game) => Some(game.clone()).filter(|game| plain(game.title()) == plain(name))?,
            None => Game::builtin(name.trim()).ok()?,
        };
        let (rules, rest) =
            rest.strip_prefix('(').and_then(|rest| rest.split_once(')')).unwrap_or(("", rest));
        let rules = rules.split(',').filter_map(|rule| rule.trim().split_once('='));
        let number = rest.trim().strip_prefix(", deal ").filter(|number| !number.contains(','));
        let deal = number.and_then(|number| number.parse().ok());
        Some(game.with_rules(rules).map(|game| Self { game, deal }).map_err(FormatError::from))
    }
}
