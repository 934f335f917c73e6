//! FreeCell's standard notation (`5a 3h 37v3`), which names piles and leaves the cards to the reader.

use super::FormatError;
use super::step::Step;
use crate::cards::Card;
use crate::rules::{Move, Place, Position};

const MOVES_A_LINE: usize = 10;
/// How many moves may be tried in vain while guessing how many cards went into empty columns.
const GUESSING_BUDGET: usize = 20_000;

/// Whether a written solution lists the moves that Windows FreeCell makes by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AutomaticMoves {
    /// Every move is listed, as fc-solve does it.
    Listed,
    /// They are left out, as people do it.
    Omitted,
}

/// Which cards the writer's program sent home without being told.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AutoPlay {
    Nothing,
    /// Aces, Twos, and any card whose two possible children are home.
    Windows,
    /// Also a card two above the other colour, if its own colour is at most three below (NetCELL).
    Raymond,
}

impl AutoPlay {
    fn takes(self, position: &Position, card: Card) -> bool {
        let tops =
            || position.piles().foundations.iter().filter_map(|pile| pile.last()).map(|laid| laid.card);
        let both_within = |red: bool, distance: u8| {
            let rank = card.rank().saturating_sub(distance);
            rank == 0 || tops().filter(|top| top.is_red() == red && top.rank() >= rank).count() >= 2
        };
        let by_windows = card.rank() <= 2 || both_within(!card.is_red(), 1);
        match self {
            Self::Nothing => false,
            Self::Windows => by_windows,
            Self::Raymond => by_windows || both_within(!card.is_red(), 2) && both_within(card.is_red(), 3),
        }
    }

    fn play(self, position: &mut Position, line: &mut Vec<Move>) {
        while self != Self::Nothing
            && let Some(home) = position.legal_moves().into_iter().find(|&legal| match legal {
                Move::Shift { from: Place::Foundation(_), .. } => false,
                Move::Shift { card, to: Place::Foundation(_), .. } => self.takes(position, card),
                _ => false,
            })
            && position.play(home).is_ok()
        {
            line.push(home);
        }
    }
}

/// One way to understand a written solution.
struct Reading {
    line: Vec<Move>,
    steps_played: usize,
    won: bool,
}

/// Plays the steps, trying each number of cards where a move into an empty column leaves it open.
fn read_with(start: &Position, steps: &[Step], auto_play: AutoPlay, before_first_move: bool) -> Reading {
    let counts_are_written = steps.iter().any(|step| step.has_count());
    let (mut position, mut line, mut played) = (start.clone(), Vec::new(), 0);
    if before_first_move {
        auto_play.play(&mut position, &mut line);
    }
    let mut best: Option<Reading> = None;
    let mut untried: Vec<(Position, usize, usize, Vec<Vec<Move>>)> = Vec::new();
    for _ in 0..=steps.len() + GUESSING_BUDGET {
        let mut meanings =
            steps.get(played).map_or_else(Vec::new, |step| step.meanings(&position, counts_are_written));
        if meanings.is_empty() {
            let won = played == steps.len() && position.is_won();
            if won || best.as_ref().is_none_or(|best| played > best.steps_played) {
                best = Some(Reading { line: line.clone(), steps_played: played, won });
            }
            let Some(fork) = untried.pop().filter(|_| !won) else { break };
            let length;
            (position, played, length, meanings) = fork;
            line.truncate(length);
        }
        let Some(meaning) = meanings.pop() else { break };
        if !meanings.is_empty() {
            untried.push((position.clone(), played, line.len(), meanings));
        }
        if meaning.iter().all(|&next| position.play(next).is_ok()) {
            line.extend(meaning);
            played += 1;
            auto_play.play(&mut position, &mut line);
        }
    }
    best.unwrap_or(Reading { line, steps_played: 0, won: false })
}

/// The moves that `steps` mean, with any automatic ones put back: the first reading that wins, or else the
/// first that is legal. Each comes with its text.
pub(super) fn read(start: &Position, written: &[(Step, &str)]) -> Result<Vec<Move>, FormatError> {
    let steps = &Vec::from_iter(written.iter().map(|&(step, _)| step));
    let mut furthest = read_with(start, steps, AutoPlay::Nothing, false);
    for auto_play in [AutoPlay::Windows, AutoPlay::Raymond] {
        for before_first_move in [false, true] {
            if !furthest.won {
                let reading = read_with(start, steps, auto_play, before_first_move);
                if reading.won || reading.steps_played > furthest.steps_played {
                    furthest = reading;
                }
            }
        }
    }
    match written.get(furthest.steps_played) {
        None => Ok(furthest.line),
        Some((_, text)) => Err(FormatError::malformed(format!(
            "move {} ({}) cannot be played, with the automatic moves or without them",
            furthest.steps_played + 1,
            text.trim()
        ))),
    }
}

/// Writes moves from `start` in FreeCell's standard notation, ten a line, as `fc-solve -m -snx` does.
///
/// ```
/// use patience::formats::{AutomaticMoves, read_moves, write_standard};
/// use patience::rules::Game;
///
/// let start = Game::builtin("freecell")?.deal("1".parse()?);
/// let moves = read_moves("1a 2b", &start)?;
/// assert_eq!(moves[0].to_string(), "6S:t1-c1");
/// assert_eq!(write_standard(&start, &moves, AutomaticMoves::Listed)?, "1a 2b\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a move is illegal, or is not one between a column, a cell and the way home.
pub fn write_standard(
    start: &Position,
    moves: &[Move],
    automatic: AutomaticMoves,
) -> Result<String, FormatError> {
    let auto_play = if automatic == AutomaticMoves::Omitted { AutoPlay::Windows } else { AutoPlay::Nothing };
    let (mut position, mut made_for_us, mut steps) = (start.clone(), Vec::new(), Vec::new());
    for (index, &played) in moves.iter().enumerate() {
        let moves_same_card = |other: &Move| matches!((*other, played), (Move::Shift { card: a, .. }, Move::Shift { card: b, .. }) if a == b);
        if made_for_us.iter().any(moves_same_card) {
            continue;
        }
        let step = Step::of(&position, played);
        position.play(played).map_err(|reason| FormatError::illegal(index, played, reason))?;
        let step = step
            .ok_or_else(|| FormatError::inexpressible("standard notation", format!("the move {played}")))?;
        steps.push(step.to_string());
        auto_play.play(&mut position, &mut made_for_us);
    }
    Ok(steps.chunks(MOVES_A_LINE).map(|line| line.join(" ") + "\n").collect())
}
