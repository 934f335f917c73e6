//! Deadlocks under osmosis, where a card waits for its rank on the foundation before its own.

use super::board::Board;
use super::card_sets::{ALL_CARDS, CardSet, face, has, of_suit, only};
use super::compiled_rules::CompiledRules;
use crate::rules::building::Runs;

fn set_of(cards: &[u8]) -> CardSet {
    cards.iter().fold(0, |set, &card| set | only(card))
}

/// All the cards of the ranks among these.
const fn of_their_ranks(cards: CardSet) -> CardSet {
    ((cards | cards >> 13 | cards >> 26 | cards >> 39) & of_suit(0)) * (1 | 1 << 13 | 1 << 26 | 1 << 39)
}

impl<const CARDS: usize, const PILES: usize> Board<CARDS, PILES> {
    /// Whether some card could never go home, even with the whole talon at hand, and with each suit that has yet to
    /// begin taken to come next.
    pub fn is_stuck_under_osmosis(&self, rules: &CompiledRules) -> bool {
        let suit_of =
            |foundation: usize| self.pile(foundation).first().map(|&first| of_suit(face(first) / 13));
        let unbegun = rules.foundations().filter_map(suit_of).fold(ALL_CARDS, |rest, suit| rest & !suit);
        let mut home = set_of(&self.cards[self.span(rules.talon).end..][..self.count(rules.foundations())]);
        loop {
            let (mut open, mut before) = (0, ALL_CARDS);
            for suits in rules.foundations().map(|foundation| suit_of(foundation).unwrap_or(unbegun)) {
                open |= suits & of_their_ranks(before);
                before = home & suits;
            }
            let mut gone = home | set_of(self.pile(rules.talon)) & open;
            for pile in 0..rules.talon {
                let is_in_reach = |card: &&u8| rules.group_of(pile).runs == Runs::Pick || has(open, **card);
                gone |= self
                    .pile(pile)
                    .iter()
                    .rev()
                    .take_while(is_in_reach)
                    .fold(0, |set, &card| set | only(card))
                    & open;
            }
            if gone == home {
                return set_of(&self.cards[..self.span(rules.talon).end]) & !home != 0;
            }
            home = gone;
        }
    }
}
