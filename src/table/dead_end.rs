//! Telling when moves are left but none leads anywhere.

use std::collections::{HashSet, VecDeque};
use std::iter;

use crate::rules::building::{Centre, Deals};
use crate::rules::{Family, Laid, Move, Position};

/// Past this many positions the question is left open, which keeps a move's reply quick.
const MOST_POSITIONS: usize = 1000;

/// Whether no sequence of moves, draws and redeals makes progress. The game then cannot be won.
///
/// Showing an unseen card counts as progress, so the answer never depends on what that card is.
pub(crate) fn is_dead_end(start: &Position) -> bool {
    let family = &start.game().rules().family;
    // A row of piles is played to its last card, for its result.
    if start.is_won() || matches!(family, Family::Folding(_)) {
        return false;
    }
    let before = Standing::of(start);
    let mut met = HashSet::from([key(start)]);
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(position) = queue.pop_front() {
        for each in position.legal_moves() {
            // Only in a building game can a card move and get nowhere.
            let gets_on =
                !matches!(family, Family::Building(_)) && !matches!(each, Move::Draw | Move::Redeal);
            let Ok(next) = position.after(each) else { continue };
            if gets_on
                || next.is_won()
                || Standing::of(&next).is_ahead_of(&before)
                || met.len() > MOST_POSITIONS
            {
                return false;
            }
            if met.insert(key(&next)) {
                queue.push_back(next);
            }
        }
    }
    true
}

struct Standing {
    founded: usize,
    unseen: usize,
    face_down: usize,
}

impl Standing {
    fn of(position: &Position) -> Self {
        let piles = position.piles();
        Self {
            founded: piles.founded(),
            unseen: piles.cards().filter(|laid| !laid.seen).count(),
            face_down: piles.tableau.iter().flatten().filter(|laid| !laid.up).count(),
        }
    }

    fn is_ahead_of(&self, other: &Self) -> bool {
        self.founded > other.founded || self.unseen < other.unseen || self.face_down < other.face_down
    }
}

/// The same for positions that differ only in the order of cells and columns that are all alike.
fn key(position: &Position) -> Vec<u8> {
    let piles = position.piles();
    let Family::Building(rules) = &position.game().rules().family else { return position.fingerprint() };
    let will_be_dealt_to = rules.stock.deals == Deals::Columns && !piles.stock.is_empty();
    if will_be_dealt_to || rules.tableau.centre != Centre::Pile {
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
