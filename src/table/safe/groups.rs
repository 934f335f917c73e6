//! Safe cards in the building games that are not plain. Only what is shown to be sound here plays by itself.

use crate::cards::{ACE, Card};
use crate::rules::building::{
    Bar, Build, Deals, Foundation, Gather, Goal, Group, Ladder, Model, Runs, Start, SuitRule, Take, Until,
};
use crate::rules::{Place, Position};
use crate::table::view::places;

pub(super) fn is_safe(model: &Model, position: &Position, card: Card, from: Place) -> bool {
    model.goal == Goal::Foundations
        && model.wanted() == model.pack.size()
        && model.foundations.iter().all(|pile| is_ordinary(model, pile))
        && model.groups.iter().all(has_no_memory)
        && leaves_no_trace(model, position, from)
        && is_not_needed(model, position, card)
}

/// It goes from Ace to King in its suit, and keeps what it gets.
fn is_ordinary(model: &Model, rules: &Foundation) -> bool {
    let Foundation {
        take,
        build,
        suit,
        start,
        ladder,
        capacity,
        worry_back,
        transfer,
        set: _,
        dealt: _,
        discard: _,
        keeps_first: _,
        closes: _,
        shape: _,
    } = rules;
    (*take, *build, *start) == (Take::Cards, SuitRule::Suit, Start::Rank(ACE))
        && (ladder, *capacity) == (&Ladder::Step(1), model.pack.ranks.into())
        && suit.is_some()
        && !(*worry_back || *transfer)
}

/// Whether a card's going changes nothing for the cards that stay. A card may be needed to keep a pile from being
/// refilled, to set its direction or to close it.
fn has_no_memory(group: &Group) -> bool {
    let Group {
        refill,
        closes,
        keeps_direction,
        base,
        name: _,
        noun: _,
        zone: _,
        places: _,
        shape: _,
        links: _,
        wrap: _,
        spaces: _,
        limit: _,
        runs: _,
        blind: _,
        faces: _,
    } = group;
    refill.is_empty() && base.is_none() && !(*closes || *keeps_direction)
}

/// Whether taking a card from this pile now, and not later, leaves every other card where it would be.
fn leaves_no_trace(model: &Model, position: &Position, from: Place) -> bool {
    let (piles, stock) = (position.piles(), &model.stock);
    let may_redeal = position.redeals_left() != Some(0);
    let gathers_piles = may_redeal && model.redeal.gather != Gather::Waste;
    let has_rounds = stock.deals == Deals::Columns && !piles.stock.is_empty();
    // A bar that waits for something may hang on a pile's last card, and one before a foundation on which is taken.
    let is_in_the_way = |bar: &Bar| {
        bar.until != Until::Never
            || places(Place::Foundation, piles.foundations.len()).any(|to| bar.to.contains(to))
    };
    if gathers_piles || has_rounds || stock.auto || model.bars.iter().any(is_in_the_way) {
        return false;
    }
    match model.group(from) {
        Some(_) => true,
        None => from == Place::Waste && stock.draw.most() == 1 && !(may_redeal && model.redeal.shuffle),
    }
}

/// Whether nothing could be gained by building on this card, or by sending its twin up first.
fn is_not_needed(model: &Model, position: &Position, card: Card) -> bool {
    let pack = &model.pack;
    let founded = || position.piles().foundations.iter().flatten().map(|laid| laid.card);
    let is_all_up = |other: Card| founded().filter(|&up| up == other).count() == pack.copies(other);
    let has_no_rival = card.rank() == ACE || is_all_up(Card::new(card.rank() - 1, card.suit()));
    // Where suits are built in single cards, whatever would go on this card could go up instead.
    let builds_in_suit = |group: &Group| {
        let is_next_in_suit =
            group.links.iter().all(|link| link.suits == Build::Suit && matches!(link.step, Some(1 | -1)));
        is_next_in_suit && !group.wrap && group.runs == Runs::Single
    };
    let has_free_way_up = pack.copies(card) == 1 && model.groups.iter().all(builds_in_suit);
    let goes_on_it = |other: Card| model.groups.iter().any(|group| group.builds_on(pack, other, card));
    let children_are_up = || (0..52).map(Card::from_index).filter(|&other| goes_on_it(other)).all(is_all_up);
    has_no_rival && (has_free_way_up || children_are_up())
}
