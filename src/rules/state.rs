//! The cards and counts of a position, without its game.

use super::refusal::Reason;
use super::tally::Tally;
use super::{Laid, Piles, Place};
use crate::cards::{Card, Pack, Shuffler};

/// All that the families' rules read and change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub pack: Pack,
    pub piles: Piles,
    pub redeals: u32,
    pub graces: u32,
    /// The only card that may still move, where the rules end so.
    pub last: Option<Card>,
    /// The base rank, while no foundation shows it.
    pub base: Option<u8>,
    /// Only where a redeal shuffles.
    pub shuffler: Option<Shuffler>,
    pub tally: Tally,
}

impl State {
    pub fn new(pack: Pack, piles: Piles) -> Self {
        Self {
            pack,
            piles,
            redeals: 0,
            graces: 0,
            last: None,
            base: None,
            shuffler: None,
            tally: Tally::default(),
        }
    }

    /// Shuffles cards of which the last is dealt first. The player loses track of them.
    pub fn shuffle(&mut self, cards: &mut [Laid]) {
        self.shuffler.get_or_insert(Shuffler::UNKNOWN).shuffle(cards);
        cards.iter_mut().for_each(|laid| (laid.up, laid.seen) = (false, false));
    }

    /// After a shuffle, a tag must not tell which card went where.
    pub fn retag_unseen(&mut self, thoughtful: bool) {
        let mut tags: Vec<u8> = self.piles.cards().filter(|laid| !laid.seen).map(|laid| laid.tag).collect();
        tags.sort_unstable();
        for (laid, tag) in self.piles.cards_mut().filter(|laid| !laid.seen).zip(tags) {
            (laid.tag, laid.seen) = (tag, thoughtful);
        }
    }

    pub fn pile(&self, place: Place) -> Result<&[Laid], Reason> {
        self.piles.get(place).ok_or(Reason::NoSuchPile(place))
    }

    /// How deep, from the bottom, a face-up card lies in its pile.
    pub fn depth_of(&self, card: Card, place: Place, twin: u8) -> Result<usize, Reason> {
        let pile = self.pile(place)?;
        let mut copies = (0..pile.len()).rev().filter(|&depth| pile[depth].up && pile[depth].card == card);
        copies.nth(usize::from(twin)).ok_or(Reason::NotThere(card, place))
    }

    /// Refuses a card that is not the face-up top of this pile.
    pub fn check_top(&self, card: Card, place: Place, twin: u8) -> Result<(), Reason> {
        Reason::Covered(card).unless(self.depth_of(card, place, twin)? + 1 == self.pile(place)?.len())
    }
}
