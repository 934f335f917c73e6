//! The complete searches, which can prove a loss.

use super::board::{Board, Id, Layout, MOST_CARDS, Step, TABLE, face_after};
use crate::solver::search::{Budget, ByteTable, DepthFirst, Fidelity, Halt, Keyed, Moves, Puzzle};

pub(super) struct Complete<'a, const EXACT: bool> {
    layout: &'a Layout,
}

impl<'a> Complete<'a, true> {
    pub(super) fn exact(layout: &'a Layout, start: &Board, budget: &Budget) -> DepthFirst<Self> {
        DepthFirst::new(Self { layout }, start.clone(), ByteTable::new(budget), budget)
    }
}

impl<'a> Complete<'a, false> {
    /// Searches the game with each card of the stock in a pile of its own.
    ///
    /// A win of the real game sends the cards up in some order, and the same order works here. So a loss
    /// here is a real one, found without trying the ways to store the stock.
    pub(super) fn with_stock_spread(layout: &'a Layout, start: &Board, budget: &Budget) -> DepthFirst<Self> {
        DepthFirst::new(Self { layout }, start.with_stock_spread(layout), ByteTable::new(budget), budget)
    }
}

/// Whether some card can never be reached, even if the stock covered nothing and one copy of a card could
/// serve every foundation that wants it. Real play has less freedom than that, under any rules.
pub(super) fn is_blocked(layout: &Layout, board: &Board) -> bool {
    let bit = |card: Id| 1u64 << layout.face(card);
    let mut reached = board.stock(layout).fold(0, |faces, card| faces | bit(card));
    let mut tops = [TABLE; MOST_CARDS];
    let mut piles = 0;
    for (_, top) in board.tops() {
        tops[piles] = top;
        piles += 1;
        reached |= bit(top);
    }
    let (mut wants, mut taken) = (board.wants, 0u64);
    loop {
        let before = (reached, taken);
        for (foundation, face) in wants[..layout.foundations].iter_mut().enumerate() {
            while reached >> *face & 1 == 1 {
                taken |= 1 << *face;
                *face = face_after(*face, foundation);
            }
        }
        for top in &mut tops[..piles] {
            while *top != TABLE && taken & bit(*top) != 0 {
                *top = board.under[usize::from(*top)];
                reached |= if *top == TABLE { 0 } else { bit(*top) };
            }
        }
        if (reached, taken) == before {
            return tops[..piles].iter().any(|&top| top != TABLE);
        }
    }
}

impl<const EXACT: bool> Puzzle for Complete<'_, EXACT> {
    type State = Board;
    type Move = Step;

    fn is_won(&self, board: &Self::State) -> bool {
        board.left == 0
    }

    fn moves(&self, board: &Self::State, moves: &mut Moves<Step>) {
        if !is_blocked(self.layout, board) {
            board.moves(self.layout, moves);
        }
    }

    #[inline]
    fn play(&self, board: &mut Self::State, step: Step) {
        board.play(self.layout, step);
    }
}

impl<const EXACT: bool> Keyed for Complete<'_, EXACT> {
    type Visited = ByteTable;
    const FIDELITY: Fidelity = if EXACT { Fidelity::Exact } else { Fidelity::Looser };

    /// The key says what each card lies on, and not in which pile: the piles are all alike.
    fn first_visit(
        &self,
        board: &mut Self::State,
        visited: &mut ByteTable,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let Board { under, wants, next, .. } = &*board;
        let (mut key, dealt) = ([0; 256], usize::from(*next));
        key[..wants.len()].copy_from_slice(wants);
        key[wants.len()..][..dealt].copy_from_slice(&under[..dealt]);
        visited.insert(&key[..wants.len() + dealt], budget)
    }
}
