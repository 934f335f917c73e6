//! Klondike-Solver's two ways to write a table, put as lines of an ordinary board.

use crate::cards::{ACE, Card, KING, Suit};
use crate::formats::FormatError;

const COLUMNS: usize = 7;
const DIGITS: usize = 3 * 52;
/// The waste, the columns, the stock and four foundations.
const PILES: usize = 13;

/// Each line with its number.
pub(super) fn respelt(text: &str) -> Result<Vec<(usize, String)>, FormatError> {
    let (lines, mut respelt, mut index) = (text.lines().collect::<Vec<_>>(), Vec::new(), 0);
    while let Some(&line) = lines.get(index) {
        let number = index + 1;
        let fault = |cause| FormatError::malformed(format!("line {number}: {cause}"));
        let (board, taken) = match printout(&lines[index..]) {
            Some(found) => found,
            None => (digits(line).map_err(fault)?.unwrap_or_default(), 1),
        };
        respelt.push((number, if board.is_empty() { line } else { "Klondike" }.to_owned()));
        respelt.extend((0..).zip(board).map(|(below, line)| (number + (taken - 1).min(below), line)));
        index += taken;
    }
    Ok(respelt)
}

/// Numbered piles, each from its top card down, with a dash before a face-down card. Gives the lines taken too.
fn printout(lines: &[&str]) -> Option<(Vec<String>, usize)> {
    let (mut board, mut taken) = (Vec::new(), 0);
    for line in lines.iter().take(2 * PILES) {
        taken += 1;
        if line.trim().is_empty() && !board.is_empty() {
            continue;
        }
        let (_, cards) = line.split_once(':').filter(|(name, _)| name.trim().parse() == Ok(board.len()))?;
        let spaced = cards.replace('-', " -");
        let face = |card: &str| card.strip_prefix('-').map_or(card.to_owned(), |down| format!("<{down}>"));
        let mut cards: Vec<String> = spaced.split_whitespace().map(face).collect();
        let label = match board.len() {
            0 => "Waste",
            1..=COLUMNS => "",
            8 => "Talon",
            _ => "Foundations",
        };
        match label {
            "Talon" => {}
            "Foundations" => cards.truncate(1),
            _ => cards.reverse(),
        }
        board.push(format!("{label}: {}", cards.join(" ")));
        if board.len() == PILES {
            // Black Hole's columns may be numbered from 0 too, but there are more of them.
            let goes_on = lines.get(taken).is_some_and(|next| next.trim_start().starts_with("13:"));
            return (!goes_on).then_some((board, taken));
        }
    }
    None
}

/// Two digits of rank and one of suit for each card, dealt from left to right in rows that each begin further in.
fn digits(line: &str) -> Result<Option<Vec<String>>, String> {
    let written = line.rsplit(':').next().unwrap_or_default().trim().trim_matches('"');
    // A long line of moves between columns is all digits too, but in pairs.
    let is_in_threes = written.split_whitespace().all(|word| word.len() >= 3);
    let digits: Vec<u8> = written.bytes().filter(|byte| *byte != b' ').collect();
    if digits.len() < DIGITS / 2 || !is_in_threes || !digits.iter().all(u8::is_ascii_digit) {
        return Ok(None);
    }
    if digits.len() != DIGITS {
        return Err(format!("a pack for Klondike-Solver has {DIGITS} digits, not {}", digits.len()));
    }
    let card = |three: &[u8]| {
        let rank = Some(10 * (three[0] - b'0') + three[1] - b'0').filter(|rank| (ACE..=KING).contains(rank));
        let suit = (b'1'..).zip([Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades]);
        let card = rank.zip(suit.into_iter().find(|&(digit, _)| digit == three[2]));
        card.map(|(rank, (_, suit))| Card::new(rank, suit).to_string())
            .ok_or_else(|| format!("{} is not a card: those run from 011 to 134", three.escape_ascii()))
    };
    let mut pack = digits.chunks(3).map(card).collect::<Result<Vec<_>, _>>()?.into_iter();
    let mut row =
        |depth| "   ".repeat(depth) + &Vec::from_iter(pack.by_ref().take(COLUMNS - depth)).join(" ");
    let rows: Vec<String> = (0..COLUMNS).map(&mut row).collect();
    Ok(Some([vec![format!("Talon: {}", Vec::from_iter(pack).join(" "))], rows].concat()))
}
