//! A line of play as pictures, a stretch at a time.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rules::{Move, Position, Refusal};
use crate::table::TimedMove;
use crate::table::layout::Layout;
use crate::table::view::{Board, Boards};

const FRAMES_A_REPLY: usize = 200;

#[derive(Deserialize)]
pub(crate) struct Window {
    #[serde(default)]
    from: usize,
    count: Option<usize>,
}

#[derive(Serialize, TS)]
pub(crate) struct Frames {
    layout: Layout,
    /// The whole game's.
    #[ts(type = "string[]")]
    moves: Vec<Move>,
    /// How many moves come before the first frame.
    from: usize,
    frames: Vec<Frame>,
}

#[derive(Serialize, TS)]
#[ts(rename = "ReplayFrame")]
struct Frame {
    board: Board,
    score: i64,
}

impl Frames {
    pub(crate) fn of(
        start: &Position,
        line: &[TimedMove],
        &Window { from, count }: &Window,
    ) -> Result<Self, Refusal> {
        let wanted = from..from.saturating_add(count.unwrap_or(FRAMES_A_REPLY).min(FRAMES_A_REPLY));
        let (mut position, mut seconds) = (start.clone(), 0);
        let (mut frames, mut boards) = (Vec::new(), Boards::default());
        for moves_made in 0..wanted.end.min(line.len() + 1) {
            if let Some(last) = line[..moves_made].last() {
                last.play_on(&mut position)?;
                seconds = last.seconds;
            }
            if wanted.contains(&moves_made) {
                frames
                    .push(Frame { board: boards.of(&position), score: position.timed_score(seconds.into()) });
            }
        }
        let moves = line.iter().map(|timed| timed.played).collect();
        Ok(Self { layout: Layout::of(start), moves, from, frames })
    }
}
