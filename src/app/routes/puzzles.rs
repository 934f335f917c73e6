//! The positions in which a player lost a game and could have known better, to be tried again.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::{Code, Result, internal, limits};
use crate::app::catalogue::Variant;
use crate::app::context::App;
use crate::app::jobs::Task;
use crate::formats::Record;
use crate::rules::{Move, Position};
use crate::solver::Verdict;
use crate::store::{PlayId, Puzzle, Timestamp};
use crate::table::layout::Layout;
use crate::table::view::{Board, move_in_words};

#[derive(Serialize, TS)]
pub(crate) struct PuzzleEntry {
    id: i64,
    play: PlayId,
    #[serde(flatten)]
    variant: Variant,
    /// When its game was dealt.
    started_at: Timestamp,
    /// Of the move to be found, from 1.
    number: usize,
    solved: bool,
}

pub(super) fn list(app: &App, request: &Request) -> Result<Reply> {
    let player = request.player()?;
    let (puzzles, catalogue) = app.with_catalogue(player, move |desk, catalogue| {
        Ok((desk.store.puzzles(player, limits::PUZZLES_LISTED)?, catalogue))
    })?;
    let entries =
        puzzles.into_iter().map(|(game, Puzzle { id, play, started_at, moves, solved, .. })| PuzzleEntry {
            id,
            play,
            variant: catalogue.variant(&game),
            started_at,
            number: moves.len() + 1,
            solved,
        });
    Reply::json(entries.collect::<Vec<_>>())
}

/// The puzzle, its game so far, and the position that it sets.
fn find(app: &App, request: &Request) -> Result<(Puzzle, Record, Position)> {
    let (player, id) = (request.player()?, request.number("puzzle")?);
    let (puzzle, dealt) = app.transact(move |desk| {
        let puzzle = desk
            .store
            .puzzle(player, id)?
            .ok_or_else(|| Code::NotFound.because("There is no such puzzle."))?;
        let dealt = desk.store.log(puzzle.play)?.transcript.dealt;
        Ok((puzzle, dealt))
    })?;
    let record = Record { moves: puzzle.moves.clone(), ..dealt };
    let position = record.position().map_err(internal)?;
    Ok((puzzle, record, position))
}

#[derive(Serialize, TS)]
pub(crate) struct PuzzleView {
    title: String,
    play: PlayId,
    layout: Layout,
    board: Board,
    /// The move that lost, and one that would not have, for a player who gives up.
    played_words: String,
    #[ts(type = "string")]
    better: Move,
    better_words: String,
}

pub(super) fn look(app: &App, request: &Request) -> Result<Reply> {
    let (Puzzle { play, played, better, .. }, record, position) = find(app, request)?;
    Reply::json(PuzzleView {
        title: record.game.title().into(),
        play,
        layout: Layout::of(&record.opening().map_err(internal)?),
        board: Board::of(&position),
        played_words: move_in_words(&position, played),
        better,
        better_words: move_in_words(&position, better),
    })
}

#[derive(Deserialize)]
struct Answer {
    #[serde(rename = "move")]
    chosen: Move,
}

#[derive(Serialize, Deserialize, TS)]
pub(crate) struct PuzzleMark {
    /// After the move. The puzzle is solved if it is winnable.
    #[ts(type = r#""winnable" | "unwinnable" | "unknown""#)]
    verdict: Verdict,
}

pub(super) fn answer(app: &App, request: &Request) -> Result<Reply> {
    let ((puzzle, mut record, position), Answer { chosen }) = (find(app, request)?, request.json()?);
    position.check(chosen).map_err(|refusal| Code::Refused.because(refusal.to_string()))?;
    let (app, id) = (app.clone(), puzzle.id);
    let mark = move |mark: Result<PuzzleMark>| {
        let mark = mark?;
        if mark.verdict == Verdict::Winnable {
            app.transact(move |desk| Ok(desk.store.mark_solved(id)?))?;
        }
        Reply::json(mark)
    };
    if chosen == puzzle.better {
        return mark(Ok(PuzzleMark { verdict: Verdict::Winnable }));
    }
    record.moves.push(chosen);
    Reply::after(Task::Solve(record).for_player(request.player()?), mark)
}
