//! Spider in outline, once the stock is out: a looser game that forgets where the moved cards lie.
//!
//! The highest card of a column that has yet to move, with its suited run, is the column's *anchor*. The
//! cards above the anchors, and in the columns that have none, are *loose*. They lie in descending order, and
//! real play can shuffle them in millions of ways. The outline keeps only how many there are of each card,
//! and grants any arrangement that those numbers allow. So every real line is a line of the outline, and a
//! loss here is a loss. A deal would bury the loose cards as they lie, which the outline cannot follow.

use super::board::{Board, FACES, Face, Id, Layout, Link, MOST_CARDS, MOST_COLUMNS, Stack, TABLE};
use crate::solver::search::{Budget, DepthFirst, Fidelity, Finding, Halt, Kernel, KeyTable, Moves};

/// Whether the outline shows this position to be lost.
pub(super) fn is_lost_in_outline(layout: &Layout, board: &Board, budget: &mut Budget) -> Result<bool, Halt> {
    if board.has_stock(layout) {
        return Ok(false);
    }
    let mut search = DepthFirst::new(Outline::of(layout, board), KeyTable::new(budget), budget);
    Ok(matches!(search.run(budget)?, Finding::Loss))
}

struct Outline<'a> {
    layout: &'a Layout,
    board: &'a Board,
    /// How each card lies on the board.
    links: [Link; MOST_CARDS],
    counts: Counts,
}

#[derive(Clone, Copy)]
struct Counts {
    anchors: [Id; MOST_COLUMNS],
    /// By suit.
    discarded: [u8; 4],
    /// By face.
    loose: [u8; FACES],
    /// By rank: the anchors and loose cards, less the loose cards of the rank below, which need parents.
    spare_parents: [i8; 16],
    unanchored_columns: i8,
}

#[derive(Clone, Copy)]
enum Action {
    /// A column's anchor moves, and so becomes loose.
    Loosen(u8),
    /// A whole suit of loose cards leaves.
    Discard { suit: u8 },
    /// A whole suit leaves, whose King is a column's anchor.
    DiscardFrom(u8),
}

impl<'a> Outline<'a> {
    fn of(layout: &'a Layout, board: &'a Board) -> Self {
        let counts = Counts {
            anchors: [TABLE; MOST_COLUMNS],
            discarded: [0; 4],
            loose: [0; FACES],
            spare_parents: [0; 16],
            unanchored_columns: 0,
        };
        let mut outline = Self { layout, board, links: [Link::Grounded; MOST_CARDS], counts };
        for column in 0..layout.columns {
            let mut is_face_down = false;
            for stack @ Stack { card, .. } in board.column(column as u8) {
                let link = if is_face_down && board.under(card) != TABLE {
                    Link::Hiding
                } else {
                    board.link(layout, stack)
                };
                is_face_down |= link == Link::Hiding;
                outline.links[usize::from(card)] = link;
            }
            outline.uncover(column, board.tops[column]);
        }
        outline
    }

    /// Counts the run that ends in `card`, whose lowest card becomes the anchor unless it lies on the table.
    fn uncover(&mut self, column: usize, mut card: Id) {
        while card != TABLE {
            self.counts.spare_parents[usize::from(self.layout.rank(card))] += 1;
            if !matches!(self.links[usize::from(card)], Link::Suited | Link::Grounded) {
                break;
            }
            self.count_loose(self.layout.face(card), 1);
            card = self.board.under(card);
        }
        self.counts.anchors[column] = card;
        self.counts.unanchored_columns += i8::from(card == TABLE);
    }

    fn count_loose(&mut self, face: Face, change: i8) {
        let loose = &mut self.counts.loose[usize::from(face)];
        *loose = loose.wrapping_add_signed(change);
        self.counts.spare_parents[usize::from(face + 1) % 16] -= change;
    }

    fn loosen(&mut self, column: usize) {
        let anchor = self.counts.anchors[column];
        self.count_loose(self.layout.face(anchor), 1);
        self.uncover(column, self.board.under(anchor));
    }

    fn discard(&mut self, suit: u8) {
        self.counts.discarded[usize::from(suit)] += 1;
        for rank in 1..=self.layout.highest_rank {
            self.count_loose(16 * suit + rank, -1);
            self.counts.spare_parents[usize::from(rank)] -= 1;
        }
    }

    /// The most spaces that any arrangement leaves: a loose card with no parent takes a column.
    fn spaces(&self) -> i8 {
        self.counts.unanchored_columns
            + self.counts.spare_parents.iter().map(|&spare| spare.min(0)).sum::<i8>()
    }

    /// The faces of the longest suited run that loose cards could make on this one.
    fn run_on(&self, face: Face) -> impl Iterator<Item = Face> {
        (0..face).rev().take_while(|&lower| self.counts.loose[usize::from(lower)] > 0)
    }

    fn completes_suit(&self, face: Face) -> bool {
        self.run_on(face).count() == usize::from(self.layout.highest_rank) - 1
    }

    /// To move, an anchor needs somewhere to go, and a suited run on it that ends in a bare card. Each takes
    /// a spare parent of the right rank, or else a space.
    fn spaces_needed(&self, anchor: Face) -> i8 {
        let is_spare = |face: Face| self.counts.spare_parents[usize::from(face % 16)] > 0;
        i8::from(!is_spare(anchor + 1)) + i8::from(!is_spare(anchor) && !self.run_on(anchor).any(is_spare))
    }
}

impl Kernel for Outline<'_> {
    type Move = Action;
    type Undo = Counts;
    type Visited = KeyTable<3>;

    const FIDELITY: Fidelity = Fidelity::Looser;

    fn is_won(&self) -> bool {
        self.counts.anchors == [TABLE; MOST_COLUMNS]
    }

    fn first_visit(&mut self, visited: &mut KeyTable<3>, budget: &mut Budget) -> Result<bool, Halt> {
        let anchors = u128::from_le_bytes(self.counts.anchors);
        let discarded = u32::from_le_bytes(self.counts.discarded);
        visited.insert([anchors as u64, (anchors >> 64) as u64, discarded.into()], budget)
    }

    fn moves(&mut self, moves: &mut Moves<Action>) {
        let spaces = self.spaces();
        for suit in 0..4 {
            let king = 16 * suit + self.layout.highest_rank;
            if self.counts.loose[usize::from(king)] > 0 && self.completes_suit(king) {
                moves.push(Action::Discard { suit });
            }
        }
        for (column, anchor) in (0..).zip(self.counts.anchors).filter(|&(_, anchor)| anchor != TABLE) {
            let face = self.layout.face(anchor);
            if self.spaces_needed(face) <= spaces {
                // An anchor that lies on a parent may stay there as a loose card, so loosening it loses nothing.
                if self.links[usize::from(anchor)] == Link::Mixed {
                    moves.clear();
                    return moves.push(Action::Loosen(column));
                }
                moves.push(Action::Loosen(column));
            } else if self.completes_suit(face) {
                moves.push(Action::DiscardFrom(column));
            }
        }
    }

    fn play(&mut self, action: Action) -> Counts {
        let before = self.counts;
        match action {
            Action::Loosen(column) => self.loosen(column.into()),
            Action::Discard { suit } => self.discard(suit),
            Action::DiscardFrom(column) => {
                self.loosen(column.into());
                self.discard(self.layout.face(before.anchors[usize::from(column)]) / 16);
            }
        }
        before
    }

    fn unplay(&mut self, _: Action, before: Counts) {
        self.counts = before;
    }
}
