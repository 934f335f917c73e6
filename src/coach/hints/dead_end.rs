//! Telling when moves are left but none leads anywhere.

use std::collections::{HashSet, VecDeque};
use std::iter;

use crate::coach::progress::Progress;
use crate::rules::building::{Centre, Deals, Plain, Stock, Tableau};
use crate::rules::{Family, Laid, Move, Position};
use crate::solver::{Meter, Stopped, to_the_end};

/// Past this many positions the question is left open, which keeps a move's reply quick.
const MOST_POSITIONS: usize = 1000;
/// And past this much work, in the solver's nodes, which a table of many piles comes to first.
const MOST_WORK: u64 = 600_000;

/// Whether no sequence of moves, draws and redeals makes progress. The game then cannot be won.
///
/// Showing an unseen card counts as progress, so the answer never depends on what that card is.
pub fn is_dead_end(position: &Position) -> bool {
    // A row of piles is played to its last card, for its result.
    let is_played_out = matches!(position.game().rules().family, Family::Folding(_));
    !position.is_won()
        && !is_played_out
        && to_the_end(|allowance| way_on(position, &mut Meter::new(allowance))) == Way::None
}

#[derive(PartialEq, Eq)]
pub(super) enum Way {
    /// The fewest moves that make progress.
    Through(Vec<Move>),
    None,
    NotFound,
}

pub(super) fn way_on(start: &Position, meter: &mut Meter<'_>) -> Result<Way, Stopped> {
    // Only in these can a card move and get nowhere.
    let cards_get_on =
        !matches!(start.game().rules().family, Family::Building(_) | Family::Gaps(_) | Family::Discarding(_));
    let (before, most_spent) = (Progress::of(start), meter.spent() + MOST_WORK);
    let mut met = HashSet::from([key(start)]);
    let mut queue = VecDeque::from([(start.clone(), Vec::new())]);
    // A shuffle may bring anything, so it is always a way on, but the last resort.
    let mut to_a_shuffle = None;
    while let Some((position, line)) = queue.pop_front() {
        for each in meter.legal_moves(&position)? {
            meter.handle(&position)?;
            let Ok(next) = position.after(each) else { continue };
            let line_to_next = || [&line[..], &[each]].concat();
            let gets_on = cards_get_on && !matches!(each, Move::Draw | Move::Redeal);
            if position.is_shuffle(each) {
                to_a_shuffle.get_or_insert_with(line_to_next);
            } else if gets_on || next.is_won() || Progress::of(&next).is_ahead_of(&before) {
                return Ok(Way::Through(line_to_next()));
            } else if met.len() > MOST_POSITIONS || meter.spent() > most_spent {
                return Ok(to_a_shuffle.map_or(Way::NotFound, Way::Through));
            } else if met.insert(key(&next)) {
                queue.push_back((next, line_to_next()));
            }
        }
    }
    Ok(to_a_shuffle.map_or(Way::None, Way::Through))
}

/// The same for positions that differ only in the order of cells and columns that are all alike.
fn key(position: &Position) -> Vec<u8> {
    let piles = position.piles();
    let Some(rules) = position.game().rules().plain() else { return position.fingerprint() };
    let Plain { deal: _, tableau, foundations: _, cells: _, reserve: _, stock, scoring: _, timed: _ } =
        *rules;
    let Tableau { piles: _, build: _, wrap: _, runs: _, spaces: _, shape: _, centre } = tableau;
    let Stock { deals, draw: _, passes: _, deal_on_empty: _ } = stock;
    let will_be_dealt_to = match deals {
        Deals::Columns => !piles.stock.is_empty(),
        Deals::None | Deals::Waste => false,
    };
    if will_be_dealt_to || centre != Centre::Pile {
        return position.fingerprint();
    }
    let mut order: Vec<&[Laid]> = piles.iter().map(|(_, pile)| pile).collect();
    let (columns, others) = order.split_at_mut(piles.tableau.len());
    let cells = &mut others[piles.foundations.len()..][..piles.cells.len()];
    for alike in [columns, cells] {
        alike.sort_by_key(|pile| pile.first().map(|laid| laid.tag));
    }
    // Tags stand for the cards, since they give nothing away; which cards are face down has not changed.
    let tags = order
        .into_iter()
        .flat_map(|pile| iter::once(pile.len() as u8).chain(pile.iter().map(|laid| laid.tag)));
    tags.chain(position.redeals_left().map(|left| left as u8)).collect()
}
