//! Playing out a game that has nothing left to decide.

use std::collections::HashSet;

use crate::rules::{Family, Game, Move, Place, Position};

/// The moves that end a plainly won game, or one that never offers a choice.
///
/// A game is plainly won when every card is known, and sending up whatever fits wins it. So whether there is
/// such a line tells nothing about hidden cards.
pub(crate) fn finishing_line(position: &Position) -> Option<Vec<Move>> {
    let line = if has_choices(position.game()) {
        plain_win(position)?
    } else {
        play_out(position, |moves| moves.first().copied()).0
    };
    Some(line).filter(|line| !line.is_empty())
}

/// Whether a player's choices make any difference to a game.
pub(crate) fn has_choices(game: &Game) -> bool {
    !matches!(game.rules().family, Family::Clock(_))
}

/// The finish that plays without being asked for: a plain win that costs no points on the way.
pub(super) fn unasked_finish(position: &Position) -> Option<Vec<Move>> {
    let line = plain_win(position)?;
    let mut reached = position.clone();
    let costs_nothing = line.iter().all(|&each| {
        let score = reached.score();
        reached.play(each).is_ok() && reached.score() >= score
    });
    costs_nothing.then_some(line)
}

fn plain_win(position: &Position) -> Option<Vec<Move>> {
    let piles = position.piles();
    // Outside the building games, going through the stock is the game itself.
    let is_building = matches!(position.game().rules().family, Family::Building(_));
    let is_plain = !piles.foundations.is_empty()
        && (is_building || piles.stock.is_empty())
        && piles.cards().all(|laid| laid.seen)
        && piles.tableau.iter().flatten().all(|laid| laid.up);
    let (line, end) = is_plain.then(|| play_out(position, next_of_plain_win))?;
    end.is_won().then_some(line)
}

/// The lowest card that fits a foundation, so that they rise together, or else the stock's move.
fn next_of_plain_win(legal: &[Move]) -> Option<Move> {
    let order = |each: &Move| match *each {
        // A card could pass to and fro between two foundations for ever.
        Move::Shift { from: Place::Foundation(_), .. } => None,
        Move::Shift { card, to: Place::Foundation(_), .. } => Some(card.rank()),
        Move::Draw | Move::Redeal => Some(u8::MAX),
        _ => None,
    };
    legal.iter().filter(|each| order(each).is_some()).min_by_key(|each| order(each)).copied()
}

/// Plays the chosen moves until there is none, or they come round in a circle.
fn play_out(position: &Position, choose: fn(&[Move]) -> Option<Move>) -> (Vec<Move>, Position) {
    let (mut line, mut position) = (Vec::new(), position.clone());
    let mut redealt = HashSet::new();
    while let Some(chosen) = choose(&position.legal_moves())
        && (chosen != Move::Redeal || redealt.insert(position.piles().founded()))
        && position.play(chosen).is_ok()
    {
        line.push(chosen);
    }
    (line, position)
}
