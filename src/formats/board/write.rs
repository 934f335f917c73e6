//! Writes a board.

use super::is_before_opening_draw;
use crate::cards::Card;
use crate::formats::FormatError;
use crate::formats::foreign::{Layout, sample_piles};
use crate::rules::{Family, Laid, Position};

pub(super) const FORMAT: &str = "an fc-solve board";

/// Writes a position as fc-solve reads it, or as pysol-cards prints it where there is a stock.
///
/// # Errors
/// If the format cannot hold the game or the redeals used.
pub fn write_board(position: &Position) -> Result<String, FormatError> {
    let game = position.game();
    if matches!(&game.rules().family, Family::Building(rules) if rules.foundations.base_varies()) {
        return Err(FormatError::inexpressible(FORMAT, "foundations that may begin with any rank"));
    }
    let Layout { mut piles, founded, hole } = Layout::of(position, FORMAT)?;
    let sample = sample_piles(game);
    let mut undrawn = piles.clone();
    undrawn.stock.extend(undrawn.waste.drain(..).rev());
    if piles.waste.len() == sample.waste.len() && is_before_opening_draw(&undrawn, &sample) {
        piles = undrawn;
    }

    let name = |laid: &Laid| laid.card.to_string();
    let mut text = String::new();
    let mut labelled = |label: &str, items: Vec<String>| {
        if !items.is_empty() {
            text += &format!("{label}: {}\n", items.join(" "));
        }
    };
    labelled("Talon", piles.stock.iter().rev().map(name).collect());
    labelled("Waste", piles.waste.iter().map(name).collect());
    labelled("Foundations", hole.map_or_else(|| foundation_tops(&founded), |top| vec![top.to_string()]));
    labelled("Reserve", piles.reserve.iter().map(name).collect());
    if piles.cells.iter().any(|cell| !cell.is_empty()) {
        labelled(
            "Freecells",
            piles.cells.iter().map(|cell| cell.first().map_or_else(|| "-".into(), name)).collect(),
        );
    }
    for column in &piles.tableau {
        let cards: Vec<String> =
            column.iter().map(|laid| if laid.up { name(laid) } else { format!("<{}>", laid.card) }).collect();
        text += &if cards.is_empty() { ":".into() } else { cards.join(" ") };
        text.push('\n');
    }
    Ok(text)
}

/// `H-5` for each run up from an Ace.
fn foundation_tops(founded: &[Card]) -> Vec<String> {
    let runs = founded.chunk_by(|under, over| under.suit() == over.suit() && under.rank() < over.rank());
    let top = |run: &[Card]| run.last().map(|top| top.letters().map(char::from));
    runs.filter_map(top).map(|[rank, suit]| format!("{suit}-{rank}")).collect()
}
