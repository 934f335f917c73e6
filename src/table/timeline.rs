//! The steps that undo and redo walk along, and the position that they have reached.

use crate::rules::{Move, Position, Refusal};

/// An undo replays fewer than this many steps, from the last position that was kept.
const STEPS_A_CHECKPOINT: usize = 16;

/// A move with the game's clock when it was played, on which a timed score depends.
#[derive(Clone, Copy)]
pub(crate) struct TimedMove {
    pub(crate) played: Move,
    pub(crate) seconds: u32,
}

impl TimedMove {
    pub(crate) fn play_on(self, position: &mut Position) -> Result<(), Refusal> {
        position.wait_until(self.seconds.into());
        position.play(self.played)
    }
}

/// What one undo takes back.
#[derive(Clone)]
pub(super) enum Step {
    /// A move and its auto-play, and the game's clock then.
    Moves {
        moves: Vec<Move>,
        seconds: u32,
    },
    /// With the game's clock at the last move before it.
    Restart {
        clock_ms: i64,
    },
    GiveUp,
}

impl Step {
    pub(super) fn moves(&self) -> &[Move] {
        match self {
            Self::Moves { moves, .. } => moves,
            Self::Restart { .. } | Self::GiveUp => &[],
        }
    }

    fn timed_moves(&self) -> impl Iterator<Item = TimedMove> {
        let seconds = if let Self::Moves { seconds, .. } = *self { seconds } else { 0 };
        self.moves().iter().map(move |&played| TimedMove { played, seconds })
    }
}

pub(super) struct Timeline {
    done: Vec<Step>,
    /// How many moves lead to the position after each step that is done.
    lengths: Vec<usize>,
    /// The next to redo is last.
    undone: Vec<Step>,
    /// The start, and the position after every `STEPS_A_CHECKPOINT` steps that are done.
    checkpoints: Vec<Position>,
    /// Remembers every card that was ever seen, in undone steps too.
    position: Position,
}

impl Timeline {
    pub(super) fn new(start: Position) -> Self {
        Self {
            done: Vec::new(),
            lengths: Vec::new(),
            undone: Vec::new(),
            checkpoints: vec![start.clone()],
            position: start,
        }
    }

    pub(super) fn start(&self) -> &Position {
        &self.checkpoints[0]
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn last_done(&self) -> Option<&Step> {
        self.done.last()
    }

    pub(super) fn last_undone(&self) -> Option<&Step> {
        self.undone.last()
    }

    /// The moves that lead from the start to the position.
    pub(super) fn line(&self) -> impl Iterator<Item = TimedMove> {
        let restart = self.done.iter().rposition(|step| matches!(step, Step::Restart { .. }));
        self.done[restart.unwrap_or(0)..].iter().flat_map(Step::timed_moves)
    }

    /// How many moves the `line` has.
    pub(super) fn length(&self) -> usize {
        self.lengths.last().copied().unwrap_or(0)
    }

    /// Takes a new step, after which there is nothing to redo. A refused step changes nothing.
    pub(super) fn take(&mut self, step: Step) -> Result<(), Refusal> {
        self.advance(step)?;
        self.forget_undone();
        Ok(())
    }

    pub(super) fn forget_undone(&mut self) {
        self.undone.clear();
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        self.undone.pop().map_or(Ok(()), |step| self.advance(step))
    }

    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        self.undone.extend(self.done.pop());
        self.lengths.pop();
        let checkpoint = self.done.len() / STEPS_A_CHECKPOINT;
        self.checkpoints.truncate(checkpoint + 1);
        let mut position = self.checkpoints[checkpoint].clone();
        for step in &self.done[checkpoint * STEPS_A_CHECKPOINT..] {
            self.apply(step, &mut position)?;
        }
        position.remember(&self.position);
        self.position = position;
        Ok(())
    }

    fn advance(&mut self, step: Step) -> Result<(), Refusal> {
        let mut position = self.position.clone();
        self.apply(&step, &mut position)?;
        self.position = position;
        self.lengths.push(if let Step::Restart { .. } = step {
            0
        } else {
            self.length() + step.moves().len()
        });
        self.done.push(step);
        if self.done.len().is_multiple_of(STEPS_A_CHECKPOINT) {
            self.checkpoints.push(self.position.clone());
        }
        Ok(())
    }

    fn apply(&self, step: &Step, position: &mut Position) -> Result<(), Refusal> {
        if let Step::Restart { .. } = step {
            let left = std::mem::replace(position, self.start().clone());
            position.remember(&left);
        }
        step.timed_moves().try_for_each(|each| each.play_on(position))
    }
}
