//! Sets of cards from one pack: four bits for each rank, lowest rank first, suits in the order C, S, H, D.
//!
//! A built run has one card in each of several neighbouring ranks, so its set also gives its order. The two
//! cards of one rank and colour are *twins*. Building in alternate colours, twins have the same two *parents*, on
//! which they may lie, and the same two *children*.

use super::Card;

/// A set of cards. A single card is a set of one.
pub(crate) type Cards = u64;
/// The number of a card's bit.
pub(crate) type Id = u8;

/// The bits from one rank to the next.
pub(crate) const RANK: u32 = 4;
pub(crate) const ACES: Cards = 0xf;
pub(crate) const KINGS: Cards = ACES << (12 * RANK);
pub(crate) const CLUBS: Cards = 0x1_1111_1111_1111;
pub(crate) const SPADES: Cards = CLUBS << 1;
pub(crate) const HEARTS: Cards = CLUBS << 2;
pub(crate) const DIAMONDS: Cards = CLUBS << 3;
pub(crate) const PACK: Cards = CLUBS | SPADES | HEARTS | DIAMONDS;
/// One of each pair of twins.
pub(crate) const FIRST_TWINS: Cards = CLUBS | HEARTS;

pub(crate) const fn id_of(card: Card) -> Id {
    (card.rank() - 1) * 4 + card.suit() as u8
}

pub(crate) const fn card_of(card: Id) -> Card {
    Card::from_index((card % 4 * 13 + card / 4) as usize)
}

#[inline]
pub(crate) const fn only(card: Id) -> Cards {
    1 << (card % 64)
}

/// All the cards of this card's suit.
#[inline]
pub(crate) const fn suit_of(card: Id) -> Cards {
    CLUBS << (card % 4)
}

/// The four cards of a rank, from 1 (Ace) to 13 (King).
pub(crate) const fn of_rank(rank: u8) -> Cards {
    ACES << ((rank as u32 - 1) * RANK)
}

/// Ranks count from 0 here.
pub(crate) fn card(rank: u32, suit: u32) -> Cards {
    1 << (rank * RANK + suit)
}

/// The rank of the lowest card.
#[inline]
pub(crate) fn rank(cards: Cards) -> u32 {
    cards.trailing_zeros() / RANK
}

#[inline]
pub(crate) fn suit(card: Cards) -> u32 {
    card.trailing_zeros() % RANK
}

#[inline]
pub(crate) const fn lowest(cards: Cards) -> Cards {
    cards & cards.wrapping_neg()
}

/// The highest card, or no card.
#[inline]
pub(crate) fn highest(cards: Cards) -> Cards {
    cards.checked_ilog2().map_or(0, |bit| 1 << bit)
}

/// All the cards of the lowest `ranks` ranks.
#[inline]
pub(crate) fn ranks_below(ranks: u32) -> Cards {
    (1 << (ranks.min(13) * RANK)) - 1
}

/// The cards of the same suit and a lower rank.
#[inline]
pub(crate) fn forerunners(card: Cards) -> Cards {
    (CLUBS << suit(card)) & (card - 1)
}

/// Every card moved up by some ranks, with the ranks left behind filled in.
#[inline]
pub(crate) fn raised(cards: Cards, ranks: u32) -> Cards {
    cards << (ranks * RANK) | ranks_below(ranks)
}

/// For each card, the other one of its rank and colour.
#[inline]
pub(crate) fn twins(cards: Cards) -> Cards {
    (cards & (CLUBS | HEARTS)) << 1 | (cards & (SPADES | DIAMONDS)) >> 1
}

/// For each card, one of its rank and the other colour.
#[inline]
pub(crate) const fn recoloured(cards: Cards) -> Cards {
    (cards & (CLUBS | SPADES)) << 2 | (cards & (HEARTS | DIAMONDS)) >> 2
}

/// These cards and their twins.
#[inline]
pub(crate) const fn with_twins(cards: Cards) -> Cards {
    ((cards | cards >> 1) & FIRST_TWINS) * 0b11
}

/// Those of the cards whose twins are among them too.
#[inline]
pub(crate) const fn both_twins(cards: Cards) -> Cards {
    (cards & cards >> 1 & FIRST_TWINS) * 0b11
}

/// Each card turned into one of its parents, and twins into different ones. A King's lie beyond the [`PACK`].
#[inline]
pub(crate) const fn one_parent_each(cards: Cards) -> Cards {
    recoloured(cards) << RANK
}

#[inline]
pub(crate) const fn parents(cards: Cards) -> Cards {
    one_parent_each(with_twins(cards))
}

#[inline]
pub(crate) const fn children(cards: Cards) -> Cards {
    recoloured(with_twins(cards)) >> RANK
}

/// The numbers of the bits, lowest first.
#[inline]
pub(crate) fn members(mut cards: Cards) -> impl Iterator<Item = Id> {
    std::iter::from_fn(move || {
        let card = (cards != 0).then(|| cards.trailing_zeros() as Id)?;
        cards &= cards - 1;
        Some(card)
    })
}

/// The cards one by one, lowest first.
#[inline]
pub(crate) fn each(mut cards: Cards) -> impl Iterator<Item = Cards> {
    std::iter::from_fn(move || {
        let card = lowest(cards);
        cards ^= card;
        (card != 0).then_some(card)
    })
}

/// The cards one by one, highest first.
pub(crate) fn each_downwards(mut cards: Cards) -> impl Iterator<Item = Cards> {
    std::iter::from_fn(move || {
        let card = highest(cards);
        cards ^= card;
        (card != 0).then_some(card)
    })
}
