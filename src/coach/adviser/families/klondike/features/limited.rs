//! The features of a game with limited passes: when each card of the talon comes up, and what it lies on.

use super::common;
use super::potential::{PARENT_PAIRS, Potential, RANKS, Standing, distances_from_home};
use super::run_through::{PASSES, RunThrough};
use crate::cards::sets::{Cards, children, parents, suit_of};
use crate::coach::adviser::families::klondike::board::{Board, COLUMNS, MOST_IN_TALON, Setting};
use crate::coach::adviser::planner::Kinds;

/// A talon card is passed or still to come, with no redeal left, or one, or more.
const PHASES: usize = 6;

/// The ranges of the parts of each kind of feature, in the order that [`describe`] uses them.
const KINDS: Kinds<12> = Kinds::new([
    [3, MOST_IN_TALON + 1, 2],
    [3, 9, 8],
    [PHASES, RANKS, 3],
    [PHASES, 5, 5],
    [PHASES, 5, 9],
    [2, 7, 6],
    [2, PARENT_PAIRS, 2],
    [3, 5, 3],
    [COLUMNS, PASSES + 1, PHASES],
    [PASSES + 1, 5, PHASES],
    [PASSES + 1, 7, RANKS],
    [3, MOST_IN_TALON + 1, 2],
]);

/// An endless game has only the common features here. Training starts from what it teaches.
#[inline(always)]
pub fn describe(setting: &Setting, board: &Board, note: &mut impl FnMut(usize)) {
    let potential = Potential::of(setting, board);
    common::describe(setting, board, &potential, note);
    if setting.is_endless {
        return;
    }
    let (standing, from_home) = (|card: usize| potential.standing(card), distances_from_home(board));
    let mut note = |kind: usize, parts: [usize; 3]| note(common::COUNT + KINDS.number(kind, parts));

    let [redeals, waste, blind] = [board.redeals.min(2), board.waste, board.blind].map(usize::from);
    let in_stock = potential.size + blind - waste;
    note(0, [redeals, in_stock, usize::from(blind > 0)]);
    note(1, [redeals, in_stock.div_ceil(3), (board.unseen.count_ones() as usize - blind) / 3]);
    let run_through = RunThrough::of(setting, board, potential.bases);
    note(11, [redeals, run_through.left, 0]);
    note(11, [redeals, run_through.home / 2, 1]);
    for (head, down) in board.head.into_iter().zip(board.down).filter(|&(head, _)| head < 52) {
        note(8, [down.into(), run_through.pass_of(head.into()), 2 * redeals + usize::from(blind > 0)]);
    }
    let (talon, mut under) = (&potential.talon[..potential.size], 0);
    for (index, card) in talon.iter().map(|&card| usize::from(card)).enumerate() {
        let (is_passed, plays) = (index < waste, standing(card) - Standing::PlaysNow as usize);
        let phase = 2 * redeals + usize::from(is_passed);
        note(2, [phase, card / 4, plays.saturating_sub(1).min(1) + usize::from(plays > 2)]);
        note(3, [phase, plays, from_home(card).div_ceil(2)]);
        note(4, [phase, plays, index.abs_diff(waste) / 2 + usize::from(index + 1 != waste)]);
        note(9, [run_through.pass_of(card), plays, phase]);
        note(10, [run_through.pass_of(card), from_home(card), card / 4]);
        if is_passed {
            // What it lies on: the cards before it in its suit, its parents, and its children.
            let (bit, is_last_pass): (Cards, _) = (1 << card, usize::from(redeals == 0));
            let buries_its_suit = usize::from(under & suit_of(card as u8) & (bit - 1) != 0);
            let on = index.checked_sub(1).map_or(card, |before| talon[before].into());
            let rise = (card / 4 + 6).saturating_sub(on / 4).div_ceil(2);
            note(5, [is_last_pass, rise, 3 * buries_its_suit + (under & parents(bit)).count_ones() as usize]);
            note(6, [is_last_pass, potential.parent_pair(board, card), buries_its_suit]);
            note(
                7,
                [redeals, plays, usize::from(children(bit) >> on & 1 == 1) + 2 * usize::from(card + 4 == on)],
            );
            under |= bit;
        }
    }
}
