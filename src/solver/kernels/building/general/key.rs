//! Exact keys for boards, the same for boards that differ only in order.

use super::board::{Board, DOWN};
use super::compiled_rules::CompiledRules;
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
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        self.key.clear();
        self.write_columns(rules, board);
        self.write_set(board.pile(rules.cell_pile()));
        match rules.reserve {
            Reserve::Open => self.write_set(board.pile(rules.reserve_pile())),
            Reserve::Stacked | Reserve::Filling => {
                self.key.push(board.span(rules.reserve_pile()).len() as u8)
            }
        }
        self.write_talon(rules, board);
        // Each suit's foundations hold the cards that are nowhere else, and those fix their heights up to
        // order, unless a foundation goes round twice.
        if rules.foundations < rules.pack.sequences() {
            self.key.extend(&board.heights[..rules.foundations]);
        }
        self.table.insert(&self.key, budget)
    }

    fn write_columns<const CARDS: usize, const PILES: usize>(
        &mut self,
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
    ) {
        self.columns.clear();
        self.columns.extend((0..rules.columns).map(|column| {
            let card = |depth: usize| board.pile(column).get(depth).copied().unwrap_or(END_OF_PILE);
            u32::from_be_bytes([u8::from(Some(column) != rules.centre), card(0), card(1), column as u8])
        }));
        self.columns[board.awaiting_cards(rules)..].sort_unstable();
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
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
    ) {
        let (talon, waste) = (board.pile(rules.talon_pile()), usize::from(board.waste));
        self.key.push(talon.len() as u8);
        if rules.stock.deals == Deals::Waste {
            // With no limit on passes, a waste that the next pass comes back to is as good as none.
            let in_step = rules.stock.passes == Passes::Unlimited
                && (waste.is_multiple_of(rules.stock.draw) || waste == talon.len());
            self.key.extend([if in_step { 0 } else { board.waste }, board.redeals_left]);
            // In a single pass, the stock is always the end of the first stock.
            let unknown = if rules.stock.passes == Passes::Limited(1) { waste } else { talon.len() };
            self.key.extend_from_slice(&talon[..unknown]);
        }
    }
}
