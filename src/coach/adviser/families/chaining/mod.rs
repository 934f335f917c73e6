//! The chaining family, with a stock and one waste: Golf and Tri-Peaks. Only ranks matter.

mod board;
mod exact;
mod features;
mod heights;
mod independent;
mod sets;
#[cfg(test)]
mod tests;

pub(super) use self::board::pack;
use self::board::{Chain, State};
use self::heights::Heights;
pub(super) use self::heights::Table;
use super::{Kept, Prepared, Ready, by_network, weights};
use crate::coach::adviser::planner::{Blindfold, Manner, Network, Rating, Reach};
use crate::rules::chaining::{Chaining, Spread};
use crate::rules::{Face, Family, Position};
use crate::solver::{Meter, Stopped};

pub(super) const MANNER: Manner = Manner {
    quick: Reach::Short { usual: 40, widest: 100, deepest: 100 },
    thorough: Reach::Short { usual: 1000, widest: 1000, deepest: 1000 },
    progress_worth: 0.02,
    candidates: 4,
    margin: 0.08,
    trials: 24,
    turns_ahead: 3,
    edge: 0.003,
    ..Manner::AT_A_GLANCE
};

const BY_HEIGHTS: Manner =
    Manner { progress_worth: 0.005, margin: 0.04, trials: 64, turns_ahead: 5, edge: 0.03, ..MANNER };
const EXACTLY: Manner = Manner { candidates: 1, edge: 0.0, ..BY_HEIGHTS };
/// With no better evaluator than the cards played, whole games rank the routes.
const BY_WHOLE_GAMES: Manner = Manner {
    progress_worth: 0.05,
    candidates: 6,
    margin: 0.05,
    trials: 48,
    turns_ahead: usize::MAX,
    edge: 0.02,
    ..MANNER
};

pub(super) fn prepare<'a>(
    position: &'a Position,
    kept: &mut Kept,
    meter: &mut Meter<'_>,
) -> Result<Option<Box<dyn Ready + 'a>>, Stopped> {
    let rules = position.game().rules();
    let (Some(packed), Family::Chaining(words)) = (pack(position), &rules.family) else { return Ok(None) };
    let Chaining { shape, width, depth, covered, wrap, queens_on_kings, starter: _, holes: _, scoring: _ } =
        *words;
    if shape == Spread::Columns
        && packed.start.of_rank[0] == 0
        && let Some(heights) = Heights::of(&packed, &position.piles().tableau, &mut kept.heights, meter)?
    {
        let manner = if heights.is_exact() { EXACTLY } else { BY_HEIGHTS };
        let evaluator = move |_: &Chain, state: &State| heights.rate(state);
        return Ok(Some(Box::new(Prepared { packed, manner, evaluator, knows_the_odds: false })));
    }
    // A network plays badly on any layout but its own.
    let was_taught = (shape, width, depth, covered) == (Spread::Peaks, 3, 4, Face::Down)
        && queens_on_kings
        && rules.pack.decks == 1;
    if !was_taught {
        let evaluator = |game: &Chain, state: &State| Rating { chance: 0.0, progress: game.progress(state) };
        return Ok(Some(Box::new(Prepared {
            packed,
            manner: BY_WHOLE_GAMES,
            evaluator,
            knows_the_odds: false,
        })));
    }
    Ok(Some(by_network(
        packed,
        MANNER,
        if wrap { weights!(Network, "peaks-wrapping") } else { weights!(Network, "peaks") },
        true,
    )))
}
