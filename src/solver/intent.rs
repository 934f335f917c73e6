//! Moves in a form that lets a line be rearranged.

use crate::rules::{Laid, Move, Piles, Place, Position};

/// What a move is for, in terms that still make sense when earlier moves have changed.
#[derive(Clone, Copy)]
pub(super) enum Intent {
    /// Put the card with this tag on the card tagged `onto`, or else in an empty pile like `to`.
    Put {
        tag: u8,
        to: Place,
        onto: Option<u8>,
    },
    Play(Move),
}

impl Intent {
    fn of(position: &Position, played: Move) -> Self {
        if let Move::Shift { card, from, to, twin } = played
            && let Some((place, depth)) = position.locate(card, from, twin)
            && place == from
            && to != Place::Waste
        {
            let onto = position.pile(to).last().map(|top| top.tag);
            return Self::Put { tag: position.pile(from)[depth].tag, to, onto };
        }
        Self::Play(played)
    }

    pub const fn tag(self) -> Option<u8> {
        if let Self::Put { tag, .. } = self { Some(tag) } else { None }
    }

    /// The move that would carry it out, legal or not: `Some(None)` if none is needed.
    pub fn as_move(self, position: &Position) -> Option<Option<Move>> {
        let (tag, to, onto) = match self {
            Self::Play(played) => return Some(Some(played)),
            Self::Put { tag, to, onto } => (tag, to, onto),
        };
        let (from, depth) = find(position.piles(), tag)?;
        let pile = position.pile(from);
        let under = depth.checked_sub(1).map(|under| pile[under].tag);
        if under == onto && is_same_kind(from, to) {
            return Some(None);
        }
        let fits = |pile: &[Laid]| pile.last().map(|top| top.tag) == onto;
        let mut others =
            position.piles().iter().filter(|&(other, pile)| is_same_kind(other, to) && fits(pile));
        let to = if fits(position.pile(to)) { to } else { others.next()?.0 };
        Some(Some(position.carry(from, pile.len() - depth, to)))
    }

    /// Carries it out, noting the move in `line` if one is needed.
    pub fn pursue(self, position: &mut Position, line: &mut Vec<Move>) -> Option<()> {
        if let Some(played) = self.as_move(position)? {
            position.play(played).ok()?;
            line.push(played);
        }
        Some(())
    }
}

fn is_same_kind(one: Place, other: Place) -> bool {
    std::mem::discriminant(&one) == std::mem::discriminant(&other)
}

/// The pile that holds a card, and its depth from the bottom.
fn find(piles: &Piles, tag: u8) -> Option<(Place, usize)> {
    piles.iter().find_map(|(place, pile)| Some((place, pile.iter().position(|laid| laid.tag == tag)?)))
}

pub(super) fn intents_of(start: &Position, line: &[Move]) -> Option<Vec<Intent>> {
    let mut position = start.clone();
    let intent_and_play = |&played: &Move| {
        let intent = Intent::of(&position, played);
        position.play(played).ok().map(|()| intent)
    };
    line.iter().map(intent_and_play).collect()
}
