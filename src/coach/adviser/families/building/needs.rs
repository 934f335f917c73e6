//! What the foundations need, and in which order.

use crate::cards::sets::members;
use crate::solver::{BlankBoard, Blanks, ByCard, CardSet};

/// No card counts as further from home than this.
pub(super) const FURTHEST: u8 = 13;
/// A foundation may lead the lowest by so many cards before it takes parents that the others need.
const SAFE_LEAD: usize = 2;

#[derive(Clone)]
pub(super) struct Needs {
    pub key: u64,
    /// For each card, how many a foundation must take first, and which.
    pub waits: [u8; 64],
    pub before: ByCard,
    /// The cards that are still to go home, and those of them that could be built on but for their parents being there.
    pub in_play: CardSet,
    pub orphans: CardSet,
    pub lead: i32,
}

impl Needs {
    pub fn of<const CARDS: usize, const PILES: usize>(
        game: &Blanks<'_, CARDS, PILES>,
        state: &BlankBoard<CARDS, PILES>,
        parents: &ByCard,
    ) -> Self {
        let (mut waits, mut before, mut in_play) = ([FURTHEST; 64], [0; 64], 0);
        let lowest = game.ladders(state).map(|(height, _)| height).min().unwrap_or(0);
        let mut lead = 0;
        for (height, rungs) in game.ladders(state) {
            lead += height.saturating_sub(lowest + SAFE_LEAD) as i32;
            let mut earlier = 0;
            for (wait, takes) in rungs.enumerate() {
                for card in members(takes).map(usize::from) {
                    if wait < waits[card].into() {
                        (waits[card], before[card]) = (wait as u8, earlier);
                    }
                }
                (earlier, in_play) = (earlier | takes, in_play | takes);
            }
        }
        let is_orphan = |&card: &u8| {
            let (parents, wait) = (parents[usize::from(card)], waits[usize::from(card)]);
            parents != 0 && parents & in_play == 0 && wait > 0
        };
        let orphans = members(in_play).filter(is_orphan).fold(0, |set, card| set | 1 << card);
        Self { key: game.key_of_the_foundations(state), waits, before, in_play, orphans, lead }
    }
}
