//! The lines of a game that were played and then taken back.

use std::collections::VecDeque;

use super::transcript::ReplayError;
use super::{Event, Play, Transcript};
use crate::coach::History;
use crate::rules::Move;

#[derive(Default)]
pub(crate) struct Detours {
    /// Each from the start of the game to where the player turned back, in the order played.
    pub(crate) lines: Vec<History>,
    /// How many earlier ones are not among them.
    pub(crate) left_out: usize,
}

impl Transcript {
    /// The last `most` lines that left `main`. One that was played again, or further, is given once.
    pub(crate) fn detours(&self, main: &[Move], most: usize) -> Result<Detours, ReplayError> {
        let (mut detours, mut ends) = (Detours::default(), VecDeque::<(usize, Vec<Move>)>::new());
        self.at_each_turning_back(|moment, play| {
            let line: Vec<Move> = play.line().map(|timed| timed.played).collect();
            if !main.starts_with(&line) && !ends.iter().any(|(_, known)| known.starts_with(&line)) {
                ends.retain(|(_, known)| !line.starts_with(known));
                ends.push_back((moment, line));
                detours.left_out += ends.drain(..ends.len().saturating_sub(most)).count();
            }
            Ok(())
        })?;
        // What the player knew at each point of a line is forgotten once they leave it.
        self.at_each_turning_back(|moment, play| {
            if ends.iter().any(|(end, _)| *end == moment) {
                detours.lines.push(play.history(play.line())?);
            }
            Ok(())
        })?;
        Ok(detours)
    }

    /// Shows the play just before each undo or restart that follows new moves, with that event's index.
    fn at_each_turning_back(
        &self,
        mut look: impl FnMut(usize, &Play) -> Result<(), ReplayError>,
    ) -> Result<(), ReplayError> {
        let (mut play, mut has_moved) = (Play::new(self.dealt.opening()?), false);
        for (moment, (event, clock_ms)) in self.events.iter().enumerate() {
            match event {
                Event::Undo | Event::Restart if has_moved => {
                    look(moment, &play)?;
                    has_moved = false;
                }
                Event::Moves(_) | Event::Brought { .. } => has_moved = true,
                _ => {}
            }
            play.apply(event, *clock_ms)?;
        }
        Ok(())
    }
}
