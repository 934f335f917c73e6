//! Tells the game of a table that names none.

use super::evidence::Fit;
use super::{FormatError, ReadAs};
use crate::rules::reserved::NAMES;
use crate::rules::{Game, PartlyKnown, Piles};

/// The game that fc-solve plays unless told another.
pub(crate) const USUAL_GAME: &str = "freecell";

/// A table as read for one game.
pub(super) struct Found {
    pub(super) table: PartlyKnown,
    pub(super) read_as: ReadAs,
    pub(super) fit: Fit,
    /// Whether the text accounts for every pile of the tableau.
    pub(super) is_whole: bool,
    /// Whether it takes cards to be face down that the text does not mark.
    pub(super) has_unmarked_faces: bool,
    /// The readings that the evidence leaves open, if it does not settle on this one.
    pub(super) doubt: Vec<ReadAs>,
}

impl Found {
    pub(super) fn new(table: PartlyKnown, read_as: ReadAs, sample: &Piles) -> Self {
        let fit = Fit::of(&table, sample);
        Self { table, read_as, fit, is_whole: true, has_unmarked_faces: false, doubt: Vec::new() }
    }

    pub(super) fn is_fresh(&self) -> bool {
        self.fit >= Fit::Rearranged
    }

    pub(super) fn is_playable(&self) -> bool {
        self.fit >= Fit::Playable
    }

    pub(super) fn certain(self) -> Result<Self, FormatError> {
        if self.doubt.is_empty() { Ok(self) } else { Err(FormatError::Ambiguous { choices: self.doubt }) }
    }
}

/// The table as the first game that it is a fresh deal of, or else as FreeCell if `is_usual` believes that.
///
/// Only the first thirty games are tried, since a later one could change what an old file means. If none reads it,
/// the fault is that of the game at the least `distance`.
pub(super) fn infer(
    read: impl Fn(&Game) -> Result<Found, FormatError>,
    is_usual: impl Fn(&Found) -> bool,
    distance: impl Fn(&Game) -> usize,
) -> Result<Found, FormatError> {
    let (mut usual, mut fitting, mut faults) = (None::<Found>, Vec::new(), Vec::new());
    for name in [USUAL_GAME].into_iter().chain(NAMES.split(' ').filter(|&name| name != USUAL_GAME)) {
        let game = Game::builtin(name)?;
        match read(&game) {
            Ok(found) if found.is_fresh() && usual.as_ref().is_some_and(Found::is_playable) => {
                let cause =
                    format!("name the game: this could be a fresh deal of {name}, or {USUAL_GAME} in play");
                return Err(FormatError::malformed(cause));
            }
            // Klondike's columns without their marks are also Pyramid's rows.
            Ok(found) if found.is_fresh() && found.has_unmarked_faces => {
                let is_rival = |other: &&str| {
                    let rival = Game::builtin(other).ok().and_then(|other| read(&other).ok());
                    rival.is_some_and(|rival| rival.fit >= found.fit && rival.read_as != found.read_as)
                };
                let Some(other) = NAMES.split(' ').find(is_rival) else { return Ok(found) };
                return Err(FormatError::malformed(format!(
                    "name the game: this could be {name} or {other}"
                )));
            }
            Ok(found) if found.is_fresh() => return Ok(found),
            Ok(found) if name == USUAL_GAME && is_usual(&found) => usual = Some(found),
            Ok(found) => fitting.push((found.fit, name)),
            Err(FormatError::Rules(_)) => {}
            Err(cause) => faults.push((game, cause)),
        }
    }
    if let Some(found) = usual {
        return Ok(found);
    }
    let best = fitting.iter().map(|&(fit, _)| fit).max();
    let names: Vec<&str> =
        fitting.iter().filter(|&&(fit, _)| Some(fit) == best).map(|&(_, name)| name).collect();
    let nearest =
        faults.into_iter().map(|(game, cause)| (distance(&game), game, cause)).min_by_key(|fault| fault.0);
    Err(FormatError::malformed(match nearest {
        // A fresh deal with a slip in it is likelier than a game in play that happens to fit.
        Some((distance, game, cause)) if names.is_empty() || distance <= 1 => {
            format!("{cause} (taking the game to be {}, since none was named)", game.name())
        }
        None if names.is_empty() => "no game has these house rules".into(),
        _ => format!("name the game: this is no fresh deal, and could be from {}", names.join(" or ")),
    }))
}
