//! Hints for a game with no known win: the shortest way to the next card turned up or cleared.

use super::dead_end::{Way, way_on};
use crate::coach::progress::Progress;
use crate::rules::{Move, Position};
use crate::solver::{Meter, Stopped};

/// A way once begun is kept to, since half-way along it the quickest progress may be to turn back.
#[derive(Clone, Default)]
pub(super) struct ProgressPlan {
    /// Each move still to play, and where it is played from.
    steps: Vec<(Spot, Move)>,
}

/// A position and how much of it is known.
#[derive(Clone, PartialEq, Eq)]
struct Spot(Vec<u8>, Progress);

impl Spot {
    fn of(position: &Position) -> Self {
        Self(position.fingerprint(), Progress::of(position))
    }
}

impl ProgressPlan {
    /// The moves to play from here: none if no progress was found.
    pub fn line_from(&mut self, position: &Position, meter: &mut Meter<'_>) -> Result<Vec<Move>, Stopped> {
        match self.index_of(&Spot::of(position)) {
            Some(done) => drop(self.steps.drain(..done)),
            None => *self = Self::plan(position, meter)?,
        }
        Ok(self.steps.iter().map(|&(_, next)| next).collect())
    }

    fn index_of(&self, spot: &Spot) -> Option<usize> {
        self.steps.iter().position(|(from, _)| from == spot)
    }

    /// Plans on until a card is turned or shuffled, and cuts out loops: a card sent up for its own sake may be wanted back
    /// for the next progress, but a turned card stays turned.
    fn plan(start: &Position, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let hidden = |position: &Position| {
            let Progress { unseen, face_down, .. } = Progress::of(position);
            (unseen, face_down, position.shuffler())
        };
        let (mut position, mut plan) = (start.clone(), Self::default());
        while hidden(&position) == hidden(start)
            && let Way::Through(line) = way_on(&position, meter)?
        {
            for next in line {
                let spot = Spot::of(&position);
                plan.steps.truncate(plan.index_of(&spot).unwrap_or(plan.steps.len()));
                plan.steps.push((spot, next));
                position.play(next).expect("a way is made of legal moves");
            }
        }
        Ok(plan)
    }
}
