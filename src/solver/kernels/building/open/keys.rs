//! What tells boards apart.
//!
//! Alike cards differ only in how they go home. In a lost deal most cards never come near that, and the
//! boards that differ only in where such cards lie are by far the greater part of the search.

use super::board::{Board, Field};
use super::column::SHAPE_BITS;
use super::variant::{Build, Store};
use crate::cards::sets::{CLUBS, Cards, DIAMONDS, HEARTS, RANK, SPADES, rank, twins};
use crate::solver::search::mix;

/// A hash that tells alike cards apart only once they are home. It serves to find wins, and proves nothing.
#[inline]
pub(super) fn sketch(field: &Field, board: &Board) -> [u64; 1] {
    let shapes =
        field.columns(board).iter().fold(0, |sum, column| SCATTERED[column.shape()].wrapping_add(sum));
    let loose = match field.variant.store {
        Store::Cells(_) => field.variant.kinds(board.loose),
        Store::Reserve => 0,
    };
    [shapes ^ board.home.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ mix(loose)]
}

/// A hash of each shape. Their sum does not depend on the order of the columns.
static SCATTERED: [u64; 1 << SHAPE_BITS] = {
    let mut table = [0; _];
    let mut shape = 0;
    while shape < table.len() {
        table[shape] = mix(shape as u64);
        shape += 1;
    }
    table
};

/// The cards whose suit has come to matter on this board: those that are home, and those that are wanted there,
/// at once or after loose cards, and are not buried.
pub(super) fn suits_in_play(field: &Field, board: &Board) -> Cards {
    let mut in_play = board.home;
    let mut next = field.variant.wanted(board.home);
    while next != 0 {
        in_play |= next;
        next = (next & board.loose) << RANK & field.variant.pack;
    }
    in_play & !field.buried(board)
}

/// An exact key, the same for boards that differ only in the order of their columns and in which of some alike
/// cards that are not `named` lies where.
///
/// Such boards have the same moves for as long as all [`suits_in_play`] are named. So a search that runs dry
/// without meeting another has proved a loss: every win would have to bring one into play.
pub(super) fn exact(field: &Field, board: &Board, named: Cards) -> [u64; 4] {
    let variant = &field.variant;
    let stand_ins = first_of_each_kind(field, variant.pack & !named);
    let mut columns = board.columns.map(|column| {
        column.with_run(column.run() & named | variant.alike(column.run() & !named) & stand_ins)
    });
    let columns = &mut columns[..variant.columns];
    columns.sort_unstable();

    // Ten shapes and four heights take 116 bits, and the suits of 52 cards 104. The rest are loose.
    let height =
        |suit: Cards| u128::from((board.home & suit).checked_ilog2().map_or(0, |bit| bit / RANK + 1));
    let mut shapes =
        [CLUBS, SPADES, HEARTS, DIAMONDS].into_iter().fold(0, |bits, suit| bits << 4 | height(suit));
    let mut suits = 0;
    for column in columns.iter().filter(|column| !column.is_space()) {
        suits = suits << (2 * column.length()) | u128::from(suit_digits(column.run()));
    }
    for column in columns {
        shapes = shapes << SHAPE_BITS | column.shape() as u128;
    }
    [shapes as u64, (shapes >> 64) as u64, suits as u64, (suits >> 64) as u64]
}

/// The cards that have no alike card of a lower suit in the set.
fn first_of_each_kind(field: &Field, cards: Cards) -> Cards {
    let after_twin = twins(cards) & (SPADES | DIAMONDS);
    let after_black = field.variant.alike(cards & (CLUBS | SPADES)) & (HEARTS | DIAMONDS);
    if field.variant.build == Build::InSuit { cards } else { cards & !after_twin & !after_black }
}

/// The suits of a run, two bits to a card.
#[inline]
fn suit_digits(run: Cards) -> u64 {
    let run = run >> (rank(run) * RANK);
    let mut digits = (run >> 1 | run >> 3) & CLUBS | (run >> 1 | run >> 2) & SPADES;
    digits = (digits | digits >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    digits = (digits | digits >> 4) & 0x00ff_00ff_00ff_00ff;
    digits = (digits | digits >> 8) & 0x0000_ffff_0000_ffff;
    (digits | digits >> 16) & 0xffff_ffff
}
