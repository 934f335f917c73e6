//! The complete search of the real game, under all the variants.

use super::board::{Board, Layout, NONE, Step};
use super::outline::is_blocked;
use crate::cards::sets::{Cards, Id, members, only, suit_of};
use crate::solver::search::{Budget, DepthFirst, Fidelity, Halt, KeyTable, Keyed, Moves, Puzzle};

pub(super) struct Complete<'a> {
    layout: &'a Layout,
}

impl<'a> Complete<'a> {
    pub(super) fn search(layout: &'a Layout, start: Board, budget: &Budget) -> DepthFirst<Self> {
        DepthFirst::new(Self { layout }, start, KeyTable::new(budget), budget)
    }

    /// Two bits tell where a card of the columns lies: where it began, on the one parent or the other, or
    /// at the bottom of a column, no matter which. The foundations' heights fill the bits left over.
    fn key(board: &Board) -> [u64; 2] {
        let Board { progress, links, bottoms, .. } = board;
        let on_parents = progress.moved & !progress.home & !bottoms;
        let on_second =
            members(on_parents).fold(0, |cards, card| cards | Cards::from(links.under(card) % 2) << card);
        let height = |suit: Id| u64::from((progress.home & suit_of(suit)).count_ones());
        [
            on_parents | height(0) << 56 | height(1) << 60,
            on_second | bottoms | height(2) << 56 | height(3) << 60,
        ]
    }

    /// Lower for the steps to try first.
    fn urgency(&self, board: &Board, step: Step) -> u8 {
        let (Step::Build { card, .. } | Step::Found(card)) = step;
        let (progress, under) = (&board.progress, only(board.links.under(card)));
        match step {
            _ if progress.home & only(card) != 0 => 5,
            _ if under & self.layout.face_down & !progress.bared != 0 => 0,
            Step::Found(_) => 1,
            _ if progress.moved & only(card) == 0 => 2,
            _ if under & progress.wanted(self.layout) != 0 => 3,
            Step::Build { .. } => 4,
        }
    }
}

impl Puzzle for Complete<'_> {
    type State = Board;
    type Move = Step;

    fn is_won(&self, board: &Self::State) -> bool {
        board.progress.home == self.layout.pack
    }

    fn moves(&self, board: &Self::State, moves: &mut Moves<Step>) {
        let (layout, progress) = (self.layout, board.progress);
        if let Some(card) = progress.safe_to_found(layout, board.tops) {
            return moves.push(Step::Found(card));
        }
        if layout.variant.has_outline() && is_blocked(layout, progress) {
            return;
        }
        let movable = progress.face_up(layout) | progress.returnable(layout);
        moves.extend(members(board.tops & progress.wanted(layout)).map(Step::Found));
        for onto in members(board.tops) {
            let cards =
                members(movable & layout.children(only(onto))).filter(|&card| board.is_open_to(onto, card));
            moves.extend(cards.map(|card| Step::Build { card, onto }));
        }
        if board.bottoms.count_ones() < layout.columns {
            moves.extend(
                members(movable & layout.fillers() & !board.bottoms)
                    .map(|card| Step::Build { card, onto: NONE }),
            );
        }
        moves.sort_by_key(|&step| self.urgency(board, step));
    }

    #[inline]
    fn play(&self, board: &mut Self::State, step: Step) {
        board.play(self.layout, step);
    }
}

impl Keyed for Complete<'_> {
    type Visited = KeyTable<2>;
    const FIDELITY: Fidelity = Fidelity::Exact;

    fn first_visit(
        &self,
        board: &mut Self::State,
        visited: &mut KeyTable<2>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        visited.insert(Self::key(board), budget)
    }
}
