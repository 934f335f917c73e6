//! What a building game's foundations show, so that the player need not remember what each one takes.

use crate::cards::{ACE, Card, Suit, rank_name};
use crate::rules::Position;
use crate::rules::building::{Foundation, Ladder, Model, Start, SuitRule, Take};

/// The letters of the card that starts it, as far as the rules fix them. An Ace goes without saying beside its suit.
pub(super) fn mark(model: &Model, position: &Position, index: usize) -> String {
    let rules = &model.foundations[index];
    let rank = match rules.start {
        _ if rules.take != Take::Cards => None,
        Start::Rank(rank) => Some(rank).filter(|&rank| rank != ACE || rules.suit.is_none()),
        // The base is among the facts, so a suit is enough.
        Start::Shared => position.base().filter(|_| rules.suit.is_none()),
        Start::Own => None,
    };
    let letters = Card::new(rank.unwrap_or(ACE), rules.suit.unwrap_or(Suit::Clubs)).letters().map(char::from);
    rank.map(|_| letters[0]).into_iter().chain(rules.suit.map(|_| letters[1])).collect()
}

/// Its direction, in a game where not all go up. Where the ranks skip, or it stops short, the next one or the last.
pub(super) fn badge(model: &Model, position: &Position, index: usize) -> Option<String> {
    let (rules, piles) = (&model.foundations[index], &position.piles().foundations);
    let (pile, goes_down) = (&piles[index], model.goes_down(piles));
    let first = pile.first().map(|laid| laid.card.rank());
    let rank_at =
        |height| rules.rank_at(&model.pack, first?, goes_down == Some(true), height).map(short_name);
    let is_short = rules.capacity < usize::from(model.pack.ranks);
    match rules.ladder {
        _ if rules.take != Take::Cards || pile.len() >= rules.capacity => None,
        Ladder::Osmosis => None,
        Ladder::Chosen(_) => Some(goes_down.map_or("↕", arrow).into()),
        Ladder::Step(step @ (1 | -1)) if is_short => {
            Some(format!("{}{}", arrow(step < 0), rank_at(rules.capacity - 1).unwrap_or_default()))
        }
        Ladder::Step(step @ (1 | -1)) => model
            .foundations
            .iter()
            .any(|other| other.ladder != Ladder::Step(1))
            .then(|| arrow(step < 0).into()),
        Ladder::Step(_) | Ladder::Listed(_) => rank_at(pile.len()).map(|next| format!("→{next}")),
    }
}

/// "descending foundation of spades". One that has no suit to go by has its number.
pub(super) fn name(rules: &Foundation, index: usize) -> String {
    let direction = if matches!(rules.ladder, Ladder::Step(..0)) { "descending " } else { "" };
    match rules.suit.filter(|_| rules.build == SuitRule::Suit) {
        Some(suit) => format!("{direction}foundation of {}", suit.name()),
        None => format!("{direction}foundation {}", index + 1),
    }
}

const fn arrow(goes_down: bool) -> &'static str {
    if goes_down { "↓" } else { "↑" }
}

pub(super) fn short_name(rank: u8) -> &'static str {
    let name = rank_name(rank);
    if name.len() > 2 { &name[..1] } else { name }
}
