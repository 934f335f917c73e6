//! Spells out the draws, redeals and talon singles that the kernel leaves unsaid.

use crate::rules::{Move, Place, Position};

/// The plain moves that discard these pairs of tagged cards in turn, and then any singles that must still go.
pub(super) fn expand(start: &Position, pairs: impl Iterator<Item = [u8; 2]>) -> Vec<Move> {
    let mut position = start.clone();
    let mut pairs = pairs.peekable();
    let mut line = Vec::new();
    while !position.is_won() {
        let wanted = pairs.peek().and_then(|&tags| discard(&position, tags));
        let singles = [Place::Waste, Place::Stock]
            .map(|from| position.piles().top(from).map(|card| Move::Discard { card, from }));
        let mut choices =
            [wanted, singles[0], singles[1], Some(Move::Draw), Some(Move::Redeal)].into_iter().flatten();
        let Some(played) = choices.find(|&choice| position.play(choice).is_ok()) else { break };
        pairs.next_if(|_| Some(played) == wanted);
        line.push(played);
    }
    line
}

/// The move that discards these cards, if both are on top of their piles.
pub(super) fn discard(position: &Position, tags: [u8; 2]) -> Option<Move> {
    let find = |tag: u8| {
        let mut tops = position.piles().iter().filter_map(|(place, pile)| Some((pile.last()?, place)));
        tops.find(|(top, _)| top.tag == tag).map(|(top, place)| (top.card, place))
    };
    let (one, other) = (find(tags[0])?, find(tags[1])?);
    Some(if one == other { Move::Discard { card: one.0, from: one.1 } } else { Move::pair(one, other) })
}
