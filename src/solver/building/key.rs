//! Exact keys for boards, the same for boards that differ only in order.

use super::board::{Board, DOWN};
use super::laws::Laws;
use crate::rules::Passes;
use crate::rules::building::{Deals, Reserve};
use crate::solver::search::{Budget, ByteTable, Halt};

const END_OF_PILE: u8 = u8::MAX;

/// The boards visited.
pub(super) struct Keys {
    table: ByteTable,
    key: Vec<u8>,
    /// Each column's number, under its first two cards to sort by.
    columns: Vec<u32>,
}

impl Keys {
    pub fn new(budget: &Budget) -> Self {
        Self {
            table: ByteTable::new(budget),
            key: Vec::with_capacity(1024),
            columns: Vec::with_capacity(256),
        }
    }

    /// Records a board, and says whether it is new.
    pub fn insert<const CARDS: usize, const PILES: usize>(
        &mut self,
        laws: &Laws,
        board: &Board<CARDS, PILES>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        self.key.clear();
        self.write_columns(laws, board);
        self.write_set(board.pile(laws.cell_pile()));
        match laws.reserve {
            Reserve::Open => self.write_set(board.pile(laws.reserve_pile())),
            Reserve::Stacked | Reserve::Filling => self.key.push(board.span(laws.reserve_pile()).len() as u8),
        }
        self.write_talon(laws, board);
        // Each suit's foundations hold the cards that are nowhere else, and those fix their heights up to
        // order, unless a foundation goes round twice.
        if laws.foundations < laws.pack.sequences() {
            self.key.extend(&board.heights[..laws.foundations]);
        }
        self.table.insert(&self.key, budget)
    }

    fn write_columns<const CARDS: usize, const PILES: usize>(
        &mut self,
        laws: &Laws,
        board: &Board<CARDS, PILES>,
    ) {
        self.columns.clear();
        self.columns.extend((0..laws.columns).map(|column| {
            let card = |depth: usize| board.pile(column).get(depth).copied().unwrap_or(END_OF_PILE);
            u32::from_be_bytes([u8::from(Some(column) != laws.centre), card(0), card(1), column as u8])
        }));
        self.columns[board.awaiting_cards(laws)..].sort_unstable();
        for column in self.columns.iter().map(|&entry| entry as u8) {
            let cards = board.pile(column.into());
            // Face-down cards never move, so their column and number tell what they are.
            let down = cards.iter().take_while(|&&card| card >= DOWN).count();
            if down > 0 {
                self.key.extend([DOWN, column, down as u8]);
            }
            self.key.extend_from_slice(&cards[down..]);
            self.key.push(END_OF_PILE);
        }
    }

    fn write_set(&mut self, cards: &[u8]) {
        let start = self.key.len();
        self.key.extend_from_slice(cards);
        self.key[start..].sort_unstable();
        self.key.push(END_OF_PILE);
    }

    fn write_talon<const CARDS: usize, const PILES: usize>(
        &mut self,
        laws: &Laws,
        board: &Board<CARDS, PILES>,
    ) {
        let (talon, waste) = (board.pile(laws.talon_pile()), usize::from(board.waste));
        self.key.push(talon.len() as u8);
        if laws.stock.deals == Deals::Waste {
            // With no limit on passes, a waste that the next pass comes back to is as good as none.
            let in_step = laws.stock.passes == Passes::Unlimited
                && (waste.is_multiple_of(laws.stock.draw) || waste == talon.len());
            self.key.extend([if in_step { 0 } else { board.waste }, board.redeals_left]);
            // In a single pass, the stock is always the end of the first stock.
            let unknown = if laws.stock.passes == Passes::Limited(1) { waste } else { talon.len() };
            self.key.extend_from_slice(&talon[..unknown]);
        }
    }
}
