//! Hints for a game with no known win: the shortest way to the next card turned up or cleared.

use super::dead_end::{Way, way_on};
use crate::coach::progress::Progress;
use crate::rules::{Move, Position};

/// A way once begun is kept to, since half-way along it the quickest progress may be to turn back.
#[derive(Default)]
pub(super) struct ProgressPlan {
    /// Each move still to play, and where it is played from.
    steps: Vec<(Spot, Move)>,
}

/// A position and how much of it is known.
#[derive(PartialEq, Eq)]
struct Spot(Vec<u8>, Progress);

impl Spot {
    fn of(position: &Position) -> Self {
        Self(position.fingerprint(), Progress::of(position))
    }
}

impl ProgressPlan {
    /// The moves to play from here: none if no progress was found.
    pub fn line_from(&mut self, position: &Position) -> Vec<Move> {
        match self.index_of(&Spot::of(position)) {
            Some(done) => drop(self.steps.drain(..done)),
            None => self.plan(position),
        }
        self.steps.iter().map(|&(_, next)| next).collect()
    }

    fn index_of(&self, spot: &Spot) -> Option<usize> {
        self.steps.iter().position(|(from, _)| from == spot)
    }

    /// Plans on until a card is turned, and cuts out loops: a card sent up for its own sake may be wanted back
    /// for the next progress, but a turned card stays turned.
    fn plan(&mut self, start: &Position) {
        let hidden = |position: &Position| {
            let Progress { unseen, face_down, .. } = Progress::of(position);
            (unseen, face_down)
        };
        let mut position = start.clone();
        self.steps.clear();
        while hidden(&position) == hidden(start)
            && let Way::Through(line) = way_on(&position)
        {
            for next in line {
                let spot = Spot::of(&position);
                self.steps.truncate(self.index_of(&spot).unwrap_or(self.steps.len()));
                self.steps.push((spot, next));
                position.play(next).expect("a way is made of legal moves");
            }
        }
    }
}
