//! Anything that chooses moves without peeking, and the loop that has one play a whole game.

use std::collections::HashMap;

use crate::formats::MAX_MOVES;
use crate::rules::{Move, Position, Refusal, Seen};
use crate::solver::Stopped;

/// A game that comes to the same position this often is going round in circles.
const MOST_VISITS: u32 = 20;

/// Chooses moves from what a person at the table would know, and nothing else.
///
/// ```
/// use patience::coach::{Player, PlayerError, play_out};
/// use patience::rules::{Game, Move, Seen};
///
/// struct FirstMove;
///
/// impl Player for FirstMove {
///     fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError> {
///         Ok(seen.legal_moves().first().copied())
///     }
/// }
///
/// let game = play_out(&mut FirstMove, Game::builtin("golf")?.deal("1".parse()?))?;
/// assert!(game.end.legal_moves().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Player {
    /// Called before each game, for a player that remembers things.
    fn begin(&mut self) {}

    /// The next move, or `None` to give up. There is always a legal move to choose.
    ///
    /// # Errors
    /// If the player can go on no longer, as when it is another program that has crashed.
    fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError>;
}

/// Why a game could not be played to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// It chose a move that the rules refuse.
    #[error("the player's move {0} is illegal: {1}")]
    Illegal(Move, Refusal),
    /// It gave no move at all, for this reason.
    #[error("the player {0}")]
    Failed(String),
}

impl From<Stopped> for PlayerError {
    fn from(_: Stopped) -> Self {
        Self::Failed("was stopped".into())
    }
}

/// A game as a player left it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playthrough {
    /// The moves played.
    pub moves: Vec<Move>,
    /// The position that they lead to.
    pub end: Position,
}

/// Has a player play until no move is left, it gives up, it goes round in circles, or a record is full.
///
/// # Errors
/// If the player fails or chooses an illegal move.
pub fn play_out(player: &mut (impl Player + ?Sized), start: Position) -> Result<Playthrough, PlayerError> {
    let mut referee = Referee::new(start);
    player.begin();
    while let Some(seen) = referee.question()
        && let Some(chosen) = player.choose(&seen)?
    {
        referee.play(chosen)?;
    }
    Ok(referee.game)
}

/// Takes a player through a game a move at a time.
pub(crate) struct Referee {
    game: Playthrough,
    /// How often each position has been left.
    visits: HashMap<Vec<u8>, u32>,
}

impl Referee {
    pub(crate) fn new(start: Position) -> Self {
        Self { game: Playthrough { moves: Vec::new(), end: start }, visits: HashMap::new() }
    }

    /// What the player is to choose a move from, unless the game has come to its end.
    pub(crate) fn question(&self) -> Option<Seen> {
        let Playthrough { moves, end } = &self.game;
        let visits = self.visits.get(&end.fingerprint()).map_or(1, |before| before + 1);
        (moves.len() < MAX_MOVES && visits < MOST_VISITS && end.has_legal_move()).then(|| end.seen())
    }

    pub(crate) fn play(&mut self, chosen: Move) -> Result<(), PlayerError> {
        *self.visits.entry(self.game.end.fingerprint()).or_default() += 1;
        self.game.end.play(chosen).map_err(|refusal| PlayerError::Illegal(chosen, refusal))?;
        self.game.moves.push(chosen);
        Ok(())
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.game.moves
    }
}
