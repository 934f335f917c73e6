//! A list of moves as text, in our notation or another solver's.

use super::error::{FormatError, check_length};
use super::standard;
use super::step::Step;
use super::text::{excerpt, is_comment, move_words, plain};
use crate::rules::{Move, Position};

/// Reads moves played from `start`: in our notation, in FreeCell's standard notation with or without the
/// automatic moves, or in the sentences of fc-solve, Black Hole Solver or patsolve. A title, numbering, and
/// whatever else those print around their moves are passed over.
///
/// # Errors
/// If a word among the moves is no move, or a move in standard notation cannot be played.
pub fn read_moves(text: &str, start: &Position) -> Result<Vec<Move>, FormatError> {
    let text = plain(text);
    let sentences = sentences_of(&text)?;
    if !sentences.is_empty() {
        check_length(sentences.len())?;
        return standard::read(start, &sentences);
    }
    if text.contains("I could not solve") {
        return Err(FormatError::malformed("there are no moves to read: fc-solve could not solve the game"));
    }

    let lines: Vec<&str> = text.lines().filter(|line| !is_comment(line) && !line.trim().is_empty()).collect();
    let body = &lines[lines.iter().position(|line| is_moves(line)).unwrap_or(0)..];
    let body = &body[..body.iter().rposition(|line| is_moves(line)).map_or(body.len(), |last| last + 1)];
    let written: Vec<&str> = body.iter().flat_map(|line| move_words(line)).collect();
    check_length(written.len())?;
    if written.first().is_some_and(|first| Step::parse(first).is_some()) {
        let step = |word| {
            Step::parse(word).map(|step| (step, word)).ok_or_else(|| {
                FormatError::malformed(format!("\"{}\" is not a move in standard notation", excerpt(word)))
            })
        };
        standard::read(start, &written.into_iter().map(step).collect::<Result<Vec<_>, _>>()?)
    } else {
        written.into_iter().map(|word| word.parse().map_err(FormatError::malformed)).collect()
    }
}

/// Each line that is a move in words. One among them that only begins like a move has a slip in it.
fn sentences_of(text: &str) -> Result<Vec<(Step, &str)>, FormatError> {
    let lines: Vec<_> = text.lines().map(|line| (Step::parse_sentence(line), line)).collect();
    let end = lines.iter().rposition(|(step, _)| step.is_some()).map_or(0, |last| last + 1);
    let mut sentences = Vec::new();
    for &(step, line) in &lines[..end] {
        if step.is_none() && !sentences.is_empty() && Step::begins_sentence(line) {
            let (number, line) = (sentences.len() + 1, excerpt(line));
            return Err(FormatError::malformed(format!("move {number} (\"{line}\") is not a move")));
        }
        sentences.extend(step.map(|step| (step, line)));
    }
    Ok(sentences)
}

pub(super) fn is_move(word: &str) -> bool {
    Step::parse(word).is_some() || word.parse::<Move>().is_ok()
}

/// Whether most of a line is moves, so that the rest are slips and not a title.
pub(super) fn is_moves(line: &str) -> bool {
    2 * move_words(line).filter(|word| is_move(word)).count() > move_words(line).count()
}
