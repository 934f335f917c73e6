//! Deadlocks in games of whole suits where each card has only one place to go.

use super::board::Board;
use super::card_sets::{CardSet, DOWN, has};
use super::compiled_rules::CompiledRules;

impl<const CARDS: usize, const PILES: usize> Board<CARDS, PILES> {
    /// Whether some card could never leave a wrong place, even if no move ever stood in another's way.
    ///
    /// A card leaves only for its parent. For that it must be face up, the card on its parent must have left,
    /// and a parent that lies above it must have been carried off. Kings are taken to leave at will.
    pub fn is_knotted(&self, rules: &CompiledRules) -> bool {
        let (mut cover, mut above, mut misplaced, mut down) = ([0; 64], [0; 64], 0, 0);
        for column in rules.groups[0].piles.clone().map(|column| self.pile(column)) {
            let (mut over, mut all_over): (CardSet, CardSet) = (0, 0);
            for (depth, &laid) in column.iter().enumerate().rev() {
                let card = laid & !DOWN;
                (cover[usize::from(card)], above[usize::from(card)]) = (over, all_over);
                (over, all_over) = (1 << card, all_over | 1 << card);
                let is_placed =
                    card % 13 + 1 == rules.pack.ranks || column[..depth].last() == Some(&(card + 1));
                misplaced |= CardSet::from(!is_placed) << card;
                down |= CardSet::from(laid >= DOWN) << card;
            }
        }
        // A King may count as gone, but any other card that is placed stays where it is.
        let mut gone: CardSet = (0..4).map(|suit| 1 << (13 * suit + rules.pack.ranks - 1)).sum();
        loop {
            let can_leave = |&card: &u8| {
                let (own, parent) = (usize::from(card), usize::from(card) + 1);
                let is_face_up = !has(down, card) || cover[own] & !gone == 0;
                let is_apart = !has(above[own], card + 1) || above[own] & !above[parent] & gone != 0;
                is_face_up && is_apart && cover[parent] & !gone == 0
            };
            let leaving: CardSet = (0..52)
                .filter(|&card| has(misplaced & !gone, card))
                .filter(can_leave)
                .map(|card| 1 << card)
                .sum();
            if leaving == 0 {
                return misplaced & !gone != 0;
            }
            gone |= leaving;
        }
    }
}
