//! Sets of cards from one pack: four bits for each rank, lowest rank first, suits in the order C, S, H, D.
//!
//! A built run has one card in each of several neighbouring ranks, so its set also gives its order.

/// A set of cards. A single card is a set of one.
pub(super) type Cards = u64;

/// The bits from one rank to the next.
pub(super) const RANK: u32 = 4;
pub(super) const ACES: Cards = 0xf;
pub(super) const CLUBS: Cards = 0x1_1111_1111_1111;
pub(super) const SPADES: Cards = CLUBS << 1;
pub(super) const HEARTS: Cards = CLUBS << 2;
pub(super) const DIAMONDS: Cards = CLUBS << 3;
pub(super) const PACK: Cards = CLUBS | SPADES | HEARTS | DIAMONDS;

/// Ranks count from 0 here.
pub(super) fn card(rank: u32, suit: u32) -> Cards {
    1 << (rank * RANK + suit)
}

/// The rank of the lowest card.
#[inline]
pub(super) fn rank(cards: Cards) -> u32 {
    cards.trailing_zeros() / RANK
}

#[inline]
pub(super) fn suit(card: Cards) -> u32 {
    card.trailing_zeros() % RANK
}

#[inline]
pub(super) fn lowest(cards: Cards) -> Cards {
    cards & cards.wrapping_neg()
}

/// The highest card, or no card.
#[inline]
pub(super) fn highest(cards: Cards) -> Cards {
    cards.checked_ilog2().map_or(0, |bit| 1 << bit)
}

/// All the cards of the lowest `ranks` ranks.
#[inline]
pub(super) fn ranks_below(ranks: u32) -> Cards {
    (1 << (ranks.min(13) * RANK)) - 1
}

/// The cards of the same suit and a lower rank.
#[inline]
pub(super) fn forerunners(card: Cards) -> Cards {
    (CLUBS << suit(card)) & (card - 1)
}

/// Every card moved up by some ranks, with the ranks left behind filled in.
#[inline]
pub(super) fn raised(cards: Cards, ranks: u32) -> Cards {
    cards << (ranks * RANK) | ranks_below(ranks)
}

/// For each card, the other one of its rank and colour.
#[inline]
pub(super) fn twins(cards: Cards) -> Cards {
    (cards & (CLUBS | HEARTS)) << 1 | (cards & (SPADES | DIAMONDS)) >> 1
}

/// For each card, one of its rank and the other colour.
#[inline]
pub(super) fn recoloured(cards: Cards) -> Cards {
    (cards & (CLUBS | SPADES)) << 2 | (cards & (HEARTS | DIAMONDS)) >> 2
}

/// The cards one by one, lowest first.
#[inline]
pub(super) fn each(mut cards: Cards) -> impl Iterator<Item = Cards> {
    std::iter::from_fn(move || {
        let card = lowest(cards);
        cards ^= card;
        (card != 0).then_some(card)
    })
}

/// The cards one by one, highest first.
pub(super) fn each_downwards(mut cards: Cards) -> impl Iterator<Item = Cards> {
    std::iter::from_fn(move || {
        let card = highest(cards);
        cards ^= card;
        (card != 0).then_some(card)
    })
}
