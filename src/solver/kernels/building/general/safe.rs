//! Cards that can go to a foundation without costing the win. docs/researchers/solver/building.md has the proofs.

use super::board::{Board, Source, Step};
use super::compiled_rules::{CardSet, CompiledRules, NO_CARD, has};
use crate::rules::building::{Reserve, Runs};

impl<const CARDS: usize, const PILES: usize> Board<CARDS, PILES> {
    pub fn safe_step(&self, rules: &CompiledRules) -> Option<Step> {
        if rules.takes_suits || self.a_card_may_be_needed_where_it_lies(rules) {
            return None;
        }
        let safe = self.safe_cards(rules);
        if safe == 0 {
            return None;
        }
        let mut found = None;
        let mut consider = |source: Source| {
            if has(safe, self.cards[usize::from(source.at)]) {
                found = Some(source);
            }
        };
        self.loose_cards(rules, &mut consider);
        // Taking a card from any other talon changes which cards come up later.
        if rules.talon_is_a_set() {
            self.talon_cards(rules, &mut consider);
        }
        for column in 0..rules.columns {
            self.span(column)
                .next_back()
                .into_iter()
                .for_each(|at| consider(Source { pile: column as u8, at: at as u8 }));
        }
        let card = self.cards[usize::from(found?.at)];
        let foundation = (0..rules.foundations).find(|&index| self.wanted(rules, index) == card)?;
        Some(Step::Found(found?, foundation as u8))
    }

    /// A card can be of use with nothing built on it: it holds off a refill, keeps a column filled for the
    /// next round, or carries that round's card away.
    fn a_card_may_be_needed_where_it_lies(&self, rules: &CompiledRules) -> bool {
        let refill_waits = rules.reserve == Reserve::Filling && !self.span(rules.reserve_pile()).is_empty();
        let round_waits = self.awaiting_cards(rules) > 0;
        refill_waits
            || (round_waits && (!rules.stock.deal_on_empty || matches!(rules.runs, Runs::Heap | Runs::Whole)))
    }

    /// A card is safe when the foundations take every copy of it now, and no card needs it as a parent.
    fn safe_cards(&self, rules: &CompiledRules) -> CardSet {
        let (mut next, mut later) = (0, 0);
        for index in 0..rules.foundations {
            next |= 1 << self.wanted(rules, index);
            later |= rules.safety.needed_later[index][usize::from(self.heights[index])];
        }
        let away: CardSet = next | later;
        // In a heap, a card that could go up may be buried, and need a parent to move with its load.
        let in_need = if rules.runs == Runs::Heap { away } else { later };
        let is_safe = |&card: &u8| {
            let children_are_home = rules.kept.is_none() && rules.children[usize::from(card)] & away == 0;
            children_are_home || rules.safety.dependants[usize::from(card)] & in_need == 0
        };
        let wanted = (0..rules.foundations).map(|index| self.wanted(rules, index));
        wanted
            .filter(|&card| card != NO_CARD && !has(later, card))
            .filter(is_safe)
            .fold(0, |set, card| set | 1 << card)
    }
}
