//! Spells steps out as plain moves.

use super::board::{Board, Layout, Step, WASTE};
use super::cards::{Id, card_of, rank};
use crate::rules::{Move, Place, Position};

struct Scribe<'a> {
    layout: &'a Layout,
    heights: Vec<usize>,
    moves: Vec<Move>,
}

/// `board` is `position` as read, before any safe card has gone.
pub(super) fn spell(layout: &Layout, position: &Position, mut board: Board, steps: &[Step]) -> Vec<Move> {
    let heights = position.piles().foundations.iter().map(Vec::len).collect();
    let mut scribe = Scribe { layout, heights, moves: Vec::new() };
    layout.settle(&mut board, |board, safe| scribe.write(board, safe));
    for &step in steps {
        scribe.write(&board, step);
        layout.play(&mut board, step);
        layout.settle(&mut board, |board, safe| scribe.write(board, safe));
    }
    scribe.moves
}

fn place(pile: u8) -> Place {
    if pile == WASTE { Place::Waste } else { Place::Tableau(pile) }
}

impl Scribe<'_> {
    fn write(&mut self, board: &Board, step: Step) {
        match step {
            Step::Draw => self.moves.push(Move::Draw),
            Step::Found { from } => {
                let card = self.layout.source(board, from).top;
                let to = self.change_foundation(card, rank(card), rank(card) + 1);
                self.moves.push(Move::shift(card_of(card), place(from), to));
            }
            Step::Shift { from, to, count } => {
                let columns = (0..).zip(self.layout.columns(board));
                let spaces = columns.filter(|&(index, column)| column.is_empty() && index != to);
                let spaces: Vec<u8> = spaces.map(|(index, _)| index).collect();
                self.shift_run(self.layout.source(board, from).top, count, (from, to), &spaces);
            }
            Step::WorryBack { card, to } => {
                let from = self.change_foundation(card, rank(card) + 1, rank(card));
                self.moves.push(Move::shift(card_of(card), from, place(to)));
            }
        }
    }

    /// Takes a foundation of the card's suit from one height to another.
    fn change_foundation(&mut self, card: Id, before: u8, after: u8) -> Place {
        let first = card_of(card).suit() as usize;
        let index = if self.heights[first] == usize::from(before) { first } else { first + 4 };
        self.heights[index] = after.into();
        Place::Foundation(index as u8)
    }

    /// Where cards move singly, half of the run waits in a space while the other half goes.
    fn shift_run(&mut self, top: Id, count: u8, (from, to): (u8, u8), spaces: &[u8]) {
        match spaces {
            [space, others @ ..] if count > 1 && !self.layout.moves_runs => {
                let half = count / 2;
                self.shift_run(top, half, (from, *space), others);
                self.shift_run(top + half, count - half, (from, to), others);
                self.shift_run(top, half, (*space, to), others);
            }
            _ => self.moves.push(Move::shift(card_of(top + count - 1), place(from), place(to))),
        }
    }
}
