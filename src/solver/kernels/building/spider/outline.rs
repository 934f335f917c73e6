//! Spider in outline, once the stock is out: a looser game that forgets where the moved cards lie.
//!
//! The highest card of a column that has yet to move, with its suited run, is the column's *anchor*. The
//! cards above the anchors, and in the columns that have none, are *loose*. They lie in descending order, and
//! real play can shuffle them in millions of ways. The outline keeps only how many there are of each card,
//! and grants any arrangement that those numbers allow. So every real line is a line of the outline, and a
//! loss here is a loss. A deal would bury the loose cards as they lie, which the outline cannot follow.

use super::board::{Board, FACES, Face, Id, Layout, Link, MOST_CARDS, MOST_COLUMNS, Stack, TABLE};
use crate::solver::search::{Budget, DepthFirst, Fidelity, Finding, Halt, KeyTable, Keyed, Moves, Puzzle};

/// Whether the outline shows this position to be lost.
pub(super) fn is_lost_in_outline(layout: &Layout, board: &Board, budget: &mut Budget) -> Result<bool, Halt> {
    if board.has_stock(layout) {
        return Ok(false);
    }
    let (outline, start) = Outline::of(layout, board);
    let mut search = DepthFirst::new(outline, start, KeyTable::new(budget), budget);
    Ok(matches!(search.run(budget)?, Finding::Loss))
}

struct Outline<'a> {
    layout: &'a Layout,
    board: &'a Board,
    /// How each card lies on the board.
    links: [Link; MOST_CARDS],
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

impl Counts {
    fn count_loose(&mut self, face: Face, change: i8) {
        let loose = &mut self.loose[usize::from(face)];
        *loose = loose.wrapping_add_signed(change);
        self.spare_parents[usize::from(face + 1) % 16] -= change;
    }

    /// The most spaces that any arrangement leaves: a loose card with no parent takes a column.
    fn spaces(&self) -> i8 {
        self.unanchored_columns + self.spare_parents.iter().map(|&spare| spare.min(0)).sum::<i8>()
    }

    /// The faces of the longest suited run that loose cards could make on this one.
    fn run_on(&self, face: Face) -> impl Iterator<Item = Face> {
        (0..face).rev().take_while(|&lower| self.loose[usize::from(lower)] > 0)
    }

    /// To move, an anchor needs somewhere to go, and a suited run on it that ends in a bare card. Each takes
    /// a spare parent of the right rank, or else a space.
    fn spaces_needed(&self, anchor: Face) -> i8 {
        let is_spare = |face: Face| self.spare_parents[usize::from(face % 16)] > 0;
        i8::from(!is_spare(anchor + 1)) + i8::from(!is_spare(anchor) && !self.run_on(anchor).any(is_spare))
    }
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
    fn of(layout: &'a Layout, board: &'a Board) -> (Self, Counts) {
        let mut counts = Counts {
            anchors: [TABLE; MOST_COLUMNS],
            discarded: [0; 4],
            loose: [0; FACES],
            spare_parents: [0; 16],
            unanchored_columns: 0,
        };
        let mut outline = Self { layout, board, links: [Link::Grounded; MOST_CARDS] };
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
            outline.uncover(&mut counts, column, board.tops[column]);
        }
        (outline, counts)
    }

    /// Counts the run that ends in `card`, whose lowest card becomes the anchor unless it lies on the table.
    fn uncover(&self, counts: &mut Counts, column: usize, mut card: Id) {
        while card != TABLE {
            counts.spare_parents[usize::from(self.layout.rank(card))] += 1;
            if !matches!(self.links[usize::from(card)], Link::Suited | Link::Grounded) {
                break;
            }
            counts.count_loose(self.layout.face(card), 1);
            card = self.board.under(card);
        }
        counts.anchors[column] = card;
        counts.unanchored_columns += i8::from(card == TABLE);
    }

    fn loosen(&self, counts: &mut Counts, column: usize) {
        let anchor = counts.anchors[column];
        counts.count_loose(self.layout.face(anchor), 1);
        self.uncover(counts, column, self.board.under(anchor));
    }

    fn discard(&self, counts: &mut Counts, suit: u8) {
        counts.discarded[usize::from(suit)] += 1;
        for rank in 1..=self.layout.highest_rank {
            counts.count_loose(16 * suit + rank, -1);
            counts.spare_parents[usize::from(rank)] -= 1;
        }
    }

    fn completes_suit(&self, counts: &Counts, face: Face) -> bool {
        counts.run_on(face).count() == usize::from(self.layout.highest_rank) - 1
    }
}

impl Puzzle for Outline<'_> {
    type State = Counts;
    type Move = Action;

    fn is_won(&self, counts: &Self::State) -> bool {
        counts.anchors == [TABLE; MOST_COLUMNS]
    }

    fn moves(&self, counts: &Self::State, moves: &mut Moves<Action>) {
        let spaces = counts.spaces();
        for suit in 0..4 {
            let king = 16 * suit + self.layout.highest_rank;
            if counts.loose[usize::from(king)] > 0 && self.completes_suit(counts, king) {
                moves.push(Action::Discard { suit });
            }
        }
        for (column, anchor) in (0..).zip(counts.anchors).filter(|&(_, anchor)| anchor != TABLE) {
            let face = self.layout.face(anchor);
            if counts.spaces_needed(face) <= spaces {
                // An anchor that lies on a parent may stay there as a loose card, so loosening it loses nothing.
                if self.links[usize::from(anchor)] == Link::Mixed {
                    moves.clear();
                    return moves.push(Action::Loosen(column));
                }
                moves.push(Action::Loosen(column));
            } else if self.completes_suit(counts, face) {
                moves.push(Action::DiscardFrom(column));
            }
        }
    }

    #[inline]
    fn play(&self, counts: &mut Self::State, action: Action) {
        match action {
            Action::Loosen(column) => self.loosen(counts, column.into()),
            Action::Discard { suit } => self.discard(counts, suit),
            Action::DiscardFrom(column) => {
                let suit = self.layout.face(counts.anchors[usize::from(column)]) / 16;
                self.loosen(counts, column.into());
                self.discard(counts, suit);
            }
        }
    }
}

impl Keyed for Outline<'_> {
    type Visited = KeyTable<3>;
    const FIDELITY: Fidelity = Fidelity::Looser;

    fn first_visit(
        &self,
        counts: &mut Self::State,
        visited: &mut KeyTable<3>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let anchors = u128::from_le_bytes(counts.anchors);
        let discarded = u32::from_le_bytes(counts.discarded);
        visited.insert([anchors as u64, (anchors >> 64) as u64, discarded.into()], budget)
    }
}
