//! Proves a board lost by showing that no column can ever be emptied.

use super::board::{Board, Layout, Step, WASTE};
use super::cards::{Copies, Id, forerunners, only};

/// A looser game, in which a card that could move just vanishes, and stays of use ever after.
struct Thaw<'a> {
    layout: &'a Layout,
    board: Board,
    /// The cards that are home, have vanished or have been on top of a column.
    free: Copies,
    /// The cards that may at some time be on top of a column.
    parents: u64,
    left_waste: u64,
}

/// Until there is a space a card moves only home or onto its parent, and no move helps more than it does in [`Thaw`].
///
/// That needs cards to move singly and to stay on the foundations.
pub(super) fn is_deadlocked(layout: &Layout, board: &Board) -> bool {
    let columns = layout.columns(board);
    if layout.moves_runs || layout.worry_back || columns.iter().any(|column| column.is_empty()) {
        return false;
    }
    let mut thaw = Thaw { layout, board: *board, free: board.home, parents: 0, left_waste: 0 };
    columns.iter().for_each(|column| thaw.uncover(column.top));
    // With every top stuck, only a card from the waste can free another.
    loop {
        if thaw.empties_a_column() {
            return false;
        }
        while !thaw.plays_from_waste() {
            if !layout.may_draw(&thaw.board) {
                return true;
            }
            layout.play(&mut thaw.board, Step::Draw);
        }
    }
}

impl Thaw<'_> {
    fn empties_a_column(&mut self) -> bool {
        let columns = self.layout.runs.len() as u8;
        while let Some(from) = (0..columns).find(|&from| self.may_leave(from)) {
            self.layout.take(&mut self.board, from, 1);
            let column = self.layout.source(&self.board, from);
            if column.is_empty() {
                return true;
            }
            self.uncover(column.top);
        }
        false
    }

    fn plays_from_waste(&mut self) -> bool {
        let may_leave = self.board.waste != 0 && self.may_leave(WASTE);
        if may_leave {
            let card = only(self.layout.take(&mut self.board, WASTE, 1));
            self.free.add(card);
            self.left_waste |= card;
            self.build();
        }
        may_leave
    }

    fn may_leave(&self, from: u8) -> bool {
        let card = self.layout.source(&self.board, from).top;
        let founded = if self.board.home.has(card) { self.free.twice } else { self.free.once };
        self.parents & only(card + 1) != 0 || forerunners(card) & !founded == 0
    }

    fn uncover(&mut self, card: Id) {
        self.free.add(only(card));
        self.parents |= only(card);
        self.build();
    }

    /// A card that went home from the waste might instead have waited there for its parent.
    fn build(&mut self) {
        while self.parents >> 1 & self.left_waste & !self.parents != 0 {
            self.parents |= self.parents >> 1 & self.left_waste;
        }
    }
}
