//! Puts a line's moves in the order that a person would make them.

use crate::rules::{Move, Position};
use crate::solver::intent::{Intent, intents_of};

/// How far along the line a card move is looked for: enough for a pack that is all dealt before it is folded.
const MOVES_AHEAD: usize = 128;
/// How many moves may be looked at or tried: about a fiftieth of a second's worth.
const EFFORT: usize = 200_000;

/// A line as long and as good as this legal one, which makes each card move as soon as it can, before more draws.
pub(crate) fn with_draws_last(start: &Position, mut line: Vec<Move>) -> Vec<Move> {
    let Some(mut intents) = intents_of(start, &line) else { return line };
    let (mut position, mut effort) = (start.clone(), 0);
    for now in 0..line.len() {
        let later_moves =
            now + 1..if line[now].turns_the_stock() { line.len().min(now + MOVES_AHEAD) } else { 0 };
        for later in later_moves {
            effort += 1;
            let is_legal = |early: &Move| position.check(*early).is_ok();
            if effort > EFFORT
                || line[later].turns_the_stock()
                || intents[later].as_move(&position).flatten().filter(is_legal).is_none()
            {
                continue;
            }
            effort += 2 * (later - now);
            if let Some(moves) = with_the_last_first(&position, &line[now..=later], &intents[now..=later]) {
                line[now..=later].copy_from_slice(&moves);
                intents[now..=later].rotate_right(1);
                break;
            }
        }
        position.play(line[now]).expect("the line is legal");
    }
    line
}

/// These moves with the last one made first, if they then come to the same.
fn with_the_last_first(start: &Position, moves: &[Move], intents: &[Intent]) -> Option<Vec<Move>> {
    let (last, others) = intents.split_last()?;
    let (mut end, mut planned_end, mut line) = (start.clone(), start.clone(), Vec::new());
    [last].into_iter().chain(others).try_for_each(|intent| intent.pursue(&mut end, &mut line))?;
    moves.iter().try_for_each(|&played| planned_end.play(played)).ok()?;
    (line.len() == moves.len() && outline(&end) == outline(&planned_end)).then_some(line)
}

/// This legal line, with one move wherever it moves a card twice running and one comes to the same.
pub(super) fn without_stopovers(start: &Position, line: &[Move]) -> Vec<Move> {
    let (mut position, mut direct, mut rest) = (start.clone(), Vec::new(), line);
    while let Some((&first, later)) = rest.split_first() {
        let joined = later.first().and_then(|&second| as_one(&position, first, second));
        let played = joined.unwrap_or(first);
        position.play(played).expect("the line is legal");
        direct.push(played);
        rest = &later[usize::from(joined.is_some())..];
    }
    direct
}

fn as_one(position: &Position, first: Move, second: Move) -> Option<Move> {
    let (Move::Shift { card, from, twin, .. }, Move::Shift { card: next, to, .. }) = (first, second) else {
        return None;
    };
    let joined = Some(Move::Shift { card, from, to, twin }).filter(|_| card == next)?;
    let planned_end = position.after(first).ok()?.after(second).ok()?;
    (outline(&position.after(joined).ok()?) == outline(&planned_end)).then_some(joined)
}

/// All that decides the moves and the points to come.
fn outline(position: &Position) -> impl PartialEq + use<> {
    (position.fingerprint(), position.score(), position.streak())
}
