//! Writes a board.

use super::boards;
use crate::cards::Card;
use crate::formats::FormatError;
use crate::formats::foreign::{Export, is_before_opening_draw, sample_piles};
use crate::formats::foundations::base_varies;
use crate::formats::games::Games;
use crate::rules::{Laid, Position};

const FORMAT: &str = "an fc-solve board";

/// Writes a position as fc-solve reads it, or as pysol-cards prints it where there is a stock.
///
/// # Errors
/// If the format cannot hold the game or the redeals used.
pub fn write_board(position: &Position) -> Result<String, FormatError> {
    let game = position.game();
    let Export { mut piles, founded, hole } = Export::of(position, FORMAT)?;
    let sample = sample_piles(game);
    let looks_undrawn = !sample.waste.is_empty() && hole.is_none() && is_before_opening_draw(&piles, &sample);
    let mut undrawn = piles.clone();
    undrawn.stock.extend(undrawn.waste.drain(..).rev());
    if piles.waste.len() == sample.waste.len() && is_before_opening_draw(&undrawn, &sample) {
        piles = undrawn;
    }

    let name = |laid: &Laid| laid.card.to_string();
    let top_or_gap = |pile: &Vec<Laid>| pile.last().map_or_else(|| "-".into(), name);
    let mut head = String::new();
    let mut labelled = |label: &str, items: Vec<String>| {
        if !items.is_empty() {
            head += &format!("{label}: {}\n", items.join(" "));
        }
    };
    labelled("Talon", piles.stock.iter().rev().map(name).collect());
    labelled("Waste", if looks_undrawn { vec!["-".into()] } else { piles.waste.iter().map(name).collect() });
    let foundations = match hole {
        Some(top) => vec![top.to_string()],
        None if base_varies(game) => position.piles().foundations.iter().map(top_or_gap).collect(),
        None => foundation_tops(&founded),
    };
    labelled("Foundations", foundations);
    labelled("Reserve", piles.reserve.iter().map(name).collect());
    if piles.cells.iter().any(|cell| !cell.is_empty()) {
        labelled("Freecells", piles.cells.iter().map(top_or_gap).collect());
    }
    let face = |laid: &Laid| if laid.up { name(laid) } else { format!("<{}>", laid.card) };
    let with_lead = |lead: &str| {
        let line = |column: &Vec<Laid>| match Vec::from_iter(column.iter().map(face)).join(" ") {
            cards if cards.is_empty() => ":\n".to_owned(),
            cards => format!("{lead}{cards}\n"),
        };
        head.clone() + &String::from_iter(piles.tableau.iter().map(line))
    };
    let bare = with_lead("");
    Ok(if reads_back(&bare, position) { bare } else { with_lead(": ") })
}

/// Bare columns could be taken for rows, or for columns whose face-down cards are not marked.
fn reads_back(text: &str, position: &Position) -> bool {
    let games = Games::given(position.game());
    let entry = boards(text, &games).ok().and_then(|boards| boards.first()?.entry(&games).ok());
    let again = entry.and_then(|entry| entry.record.position().ok());
    again.is_some_and(|again| again.piles().tableau == position.piles().tableau)
}

/// `H-5` for each run up from an Ace.
fn foundation_tops(founded: &[Card]) -> Vec<String> {
    let runs = founded.chunk_by(|under, over| under.suit() == over.suit() && under.rank() < over.rank());
    let top = |run: &[Card]| run.last().map(|top| top.letters().map(char::from));
    runs.filter_map(top).map(|[rank, suit]| format!("{suit}-{rank}")).collect()
}
