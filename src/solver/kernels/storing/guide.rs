//! Rates a position for the beam by playing it out as if the rest of the stock covered nothing.

use super::board::{Board, FACES, Id, Layout, MOST_CARDS, Step, TABLE, face_after};
use super::complete::is_blocked;
use crate::solver::search::{Moves, Puzzle, Rating, Terrain, mix};

pub(super) struct Guide<'a>(pub(super) &'a Layout);

/// What a card costs that the play-out never sends up: more than the longest wait for one that it does.
const STUCK_COST: i32 = MOST_CARDS as i32;

/// The uncovered cards of the piles, as a list for each face.
struct Uncovered {
    first: [Id; FACES],
    following: [Id; MOST_CARDS],
}

impl Uncovered {
    fn add(&mut self, layout: &Layout, card: Id) {
        if card != TABLE {
            let first = &mut self.first[usize::from(layout.face(card))];
            self.following[usize::from(card)] = std::mem::replace(first, card);
        }
    }

    fn take(&mut self, face: usize) -> Option<Id> {
        let card = self.first[face];
        self.first[face] = *self.following.get(usize::from(card))?;
        Some(card)
    }
}

/// How many cards go up, and the sum of the moments at which they do, counted in cards from the stock.
fn play_out(layout: &Layout, board: &Board) -> (i32, i32) {
    let mut uncovered = Uncovered { first: [TABLE; FACES], following: [TABLE; MOST_CARDS] };
    board.tops().for_each(|(_, top)| uncovered.add(layout, top));
    let (mut wants, mut drawn) = (board.wants, [0u8; FACES]);
    let (mut stock, mut founded, mut moments) = (board.stock(layout), 0, 0);
    loop {
        let (before, mut wanted) = (founded, 0u64);
        for (foundation, want) in wants[..layout.foundations].iter_mut().enumerate() {
            let face = usize::from(*want) % FACES;
            wanted |= 1 << face;
            if let Some(card) = uncovered.take(face) {
                uncovered.add(layout, board.under[usize::from(card)]);
            } else if drawn[face] > 0 {
                drawn[face] -= 1;
            } else {
                continue;
            }
            *want = face_after(*want, foundation);
            founded += 1;
            moments += i32::from(stock.start);
        }
        let mut draw_until_one_fits = || {
            stock.any(|card| {
                drawn[usize::from(layout.face(card))] += 1;
                wanted >> layout.face(card) & 1 == 1
            })
        };
        if founded == before && !draw_until_one_fits() {
            return (founded, moments);
        }
    }
}

impl Puzzle for Guide<'_> {
    type State = Board;
    type Move = Step;

    fn is_won(&self, board: &Board) -> bool {
        board.left == 0
    }

    fn moves(&self, board: &Board, moves: &mut Moves<Step>) {
        board.moves(self.0, moves);
    }

    fn play(&self, board: &mut Board, step: Step) {
        board.play(self.0, step);
    }
}

impl Terrain for Guide<'_> {
    /// Every move is progress, so the game is one stage that runs to its end.
    fn patience(&self, _: &Board) -> usize {
        usize::MAX
    }

    fn rate(&self, board: &Board) -> Option<Rating> {
        let (founded, moments) = play_out(self.0, board);
        let stuck = i32::from(board.left) - founded;
        if stuck > 0 && is_blocked(self.0, board) {
            return None;
        }
        let cost = STUCK_COST * stuck + moments;
        let words = board.wants.as_chunks().0.iter().chain(board.under.as_chunks().0);
        let identity = words
            .take(2 + usize::from(board.next).div_ceil(8))
            .fold(0, |hash, &word| mix(hash ^ u64::from_le_bytes(word)));
        Some(Rating { cost, identity, kind: identity })
    }
}
