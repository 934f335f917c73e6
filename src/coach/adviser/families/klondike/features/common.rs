//! The features that every Klondike has: each card's standing, alone and beside the cards that it depends on.

use super::potential::{PARENT_PAIRS, Potential, RANKS, STANDINGS, Standing, distances_from_home};
use crate::cards::sets::{KINGS, PACK, members};
use crate::coach::adviser::families::klondike::board::{Board, COLUMNS, MOST_IN_TALON, Setting, TURNING};
use crate::coach::adviser::planner::Kinds;

/// The ranges of the parts of each kind of feature, in the order that [`describe`] uses them.
const KINDS: Kinds<11> = Kinds::new([
    [RANKS, STANDINGS, 1],
    [STANDINGS, STANDINGS, 4],
    [STANDINGS, PARENT_PAIRS, 3],
    [COLUMNS, RANKS + 1, 2],
    [COLUMNS, PARENT_PAIRS, 2],
    [COLUMNS, 6, STANDINGS],
    [STANDINGS, STANDINGS, 3],
    [STANDINGS, MOST_IN_TALON / 3, 1],
    [22, 2, 1],
    [MOST_IN_TALON + 1, 2, 1],
    [COLUMNS + 1, 5, 5],
]);
pub(super) const COUNT: usize = KINDS.count();

/// Inlined, a network keeps its sums in registers, which saves a sixth of the adviser's instructions.
#[inline(always)]
pub(super) fn describe(
    setting: &Setting,
    board: &Board,
    potential: &Potential,
    note: &mut impl FnMut(usize),
) {
    let (standing, from_home) = (|card: usize| potential.standing(card), distances_from_home(board));
    let mut note = |kind: usize, parts: [usize; 3]| note(KINDS.number(kind, parts));

    for card in members(PACK & !board.home).map(usize::from) {
        note(0, [card / 4, standing(card), 0]);
        note(1, [standing(card), potential.before(card), from_home(card).div_ceil(2).min(3)]);
        if board.built >> card & 1 == 0 {
            let rival = match potential.standing[card ^ 1] {
                Standing::Home | Standing::Built | Standing::BuiltAndFoundable => 0,
                Standing::Unseen => 1,
                _ => 2,
            };
            note(2, [standing(card), potential.parent_pair(board, card), rival]);
        }
    }
    for (head, down) in board.head.into_iter().zip(board.down.map(usize::from)) {
        if head == TURNING {
            note(3, [down, RANKS, 0]);
        } else if let head @ ..52 = usize::from(head) {
            let moves = usize::from(potential.standing[head] == Standing::MovableHead);
            note(3, [down, head / 4, moves]);
            note(4, [down, potential.parent_pair(board, head), moves]);
            note(5, [down, from_home(head).min(5), potential.before(head)]);
        }
    }
    let talon = &potential.talon[..if setting.draw == 1 { 0 } else { potential.size }];
    for (index, &card) in talon.iter().enumerate() {
        let over = talon.get(index + 1).map_or(0, |&over| standing(over.into()));
        note(6, [standing(card.into()), over, index % 3]);
        note(7, [standing(card.into()), index / 3, 0]);
    }
    let single = usize::from(setting.draw == 1);
    let movable =
        members(board.heads).filter(|&head| potential.standing[usize::from(head)] == Standing::MovableHead);
    note(8, [board.unseen.count_ones() as usize - usize::from(board.blind), single, 0]);
    note(9, [potential.size + usize::from(board.blind), single, 0]);
    note(
        10,
        [
            board.spaces.into(),
            (KINGS & !board.built & !board.home).count_ones() as usize,
            movable.count().min(4),
        ],
    );
}
