//! Cards that can go to a foundation without costing the win.

use super::board::Board;
use super::card_sets::{CardSet, face, has, only, union};
use super::compiled_rules::CompiledRules;
use super::groups::GroupRules;
use super::ladders::{Rung, Way};
use super::pruning::{Pruning, Safety};
use crate::cards::sets::members;
use crate::rules::building::{Runs, Source};

/// The safe cards, and whether they are so only where no refill depends on them.
#[derive(Clone, Copy, Default)]
pub(super) struct SafeCards {
    cards: CardSet,
    awaits_a_refill: bool,
}

impl SafeCards {
    pub const fn is_empty(self) -> bool {
        self.cards == 0
    }

    #[inline]
    pub fn in_pile(self, group: &GroupRules, height: usize) -> CardSet {
        let holds_off_a_refill =
            group.is_source || (!group.refill.is_empty() && (height == 1 || group.runs == Runs::Pick));
        if self.awaits_a_refill && holds_off_a_refill { 0 } else { self.cards }
    }

    #[inline]
    pub fn in_talon(self, rules: &CompiledRules, pruning: &Pruning) -> CardSet {
        let is_reached = pruning.safety.as_ref().is_some_and(|safety| safety.reaches_the_talon);
        if is_reached && (rules.defers_draws || !self.awaits_a_refill) { self.cards } else { 0 }
    }
}

impl<const CARDS: usize, const PILES: usize> Board<CARDS, PILES> {
    pub fn awaits_a_refill(&self, rules: &CompiledRules) -> bool {
        let may_give = |&source: &Source| match source {
            Source::Waste | Source::Stock => self.height(rules.talon) > 0,
            Source::Group(other) => {
                rules.groups[other].ever_grows || self.count(rules.groups[other].piles.clone()) > 0
            }
        };
        rules.refills && rules.groups.iter().flat_map(|group| &group.refill).any(may_give)
    }

    pub fn safe_cards(&self, rules: &CompiledRules, pruning: &Pruning) -> SafeCards {
        let (stock, awaits_a_refill) = (&rules.model.stock, self.awaits_a_refill(rules));
        // A card can be of use with nothing built on it: it holds off a refill, keeps a pile filled for the next
        // round, carries that round's card away, or changes where a redeal puts the others.
        let is_needed_for_a_round = self.awaits_a_round(rules)
            && (!stock.deal_on_empty
                || matches!(rules.groups[stock.to].runs, Runs::Heap | Runs::Whole | Runs::OneOrAll));
        let is_needed_for_a_refill = awaits_a_refill && (!pruning.spaces_stay_dry || stock.auto);
        match &pruning.safety {
            Some(safety)
                if !(is_needed_for_a_round || is_needed_for_a_refill || self.awaits_a_gathering(rules)) =>
            {
                SafeCards { cards: self.needless_cards(rules, pruning, safety), awaits_a_refill }
            }
            _ if pruning.follows_osmosis => {
                let begun = rules.foundations().filter(|&foundation| self.height(foundation) > 0);
                let cards =
                    begun.fold(0, |cards, foundation| cards | self.wanted(rules, foundation, Way::Open));
                SafeCards { cards, awaits_a_refill }
            }
            _ => SafeCards::default(),
        }
    }

    /// The cards that have only one kind of place to go, which takes them now, and that no card needs as a parent.
    #[inline]
    fn needless_cards(&self, rules: &CompiledRules, pruning: &Pruning, safety: &Safety) -> CardSet {
        let rungs = |foundation: usize| &self.rungs(rules, foundation, Way::Open)[self.height(foundation)..];
        let (mut next, mut twice, mut later) = (0, 0, 0);
        for rung in rules.foundations().map(|foundation| rungs(foundation)[0]) {
            (next, twice, later) = (next | rung.takes, twice | next & rung.takes, later | rung.later);
        }
        let away: CardSet = next | later;
        let in_need = if safety.has_heaps || !safety.sends_dependants_home { away } else { later };
        let is_needless = |&card: &u8| {
            let mut takers = rules.foundations().filter(|&foundation| has(rungs(foundation)[0].takes, card));
            let Some(taker) = takers.next() else { return false };
            if has(twice, card) && !takers.all(|other| self.are_twin_foundations(rules, taker, other)) {
                return false;
            }
            match &safety.dependants {
                Some(dependants) => dependants[face(card)] & in_need == 0,
                None => {
                    !has_dependant_in(pruning, card, away, in_need)
                        || (safety.follows_chains && is_followed_home(pruning, rungs(taker), away))
                }
            }
        };
        members(next & !later).filter(is_needless).fold(0, |set, card| set | only(card))
    }

    /// Whether nothing that is still to come tells two foundations apart.
    #[inline]
    pub fn are_twin_foundations(&self, rules: &CompiledRules, one: usize, other: usize) -> bool {
        let own = rules.ladders_of(one).rules;
        rules.piles[one].first_alike == rules.piles[other].first_alike
            && self.height(one) == self.height(other)
            && self.beginning(rules, one) == self.beginning(rules, other)
            && (!(own.worry_back || own.transfer) || self.pile(one) == self.pile(other))
    }
}

/// Whether any of these is among the cards in play that could be built on a card, or on those, and so on.
#[inline]
fn has_dependant_in(pruning: &Pruning, card: u8, in_play: CardSet, these: CardSet) -> bool {
    let (mut met, mut new) = (0, pruning.children[face(card)] & in_play);
    while new != 0 && new & these == 0 {
        met |= new;
        new = union(&pruning.children, new) & in_play & !met;
    }
    new != 0
}

/// Whether all that could be built on the first rung's card is the second's, and so on up the ladder.
fn is_followed_home(pruning: &Pruning, rungs: &[Rung], in_play: CardSet) -> bool {
    let mut gone = 0;
    for pair in rungs.windows(2) {
        gone |= pair[0].takes;
        let children = union(&pruning.children, pair[0].takes) & in_play & !gone;
        if children != pair[1].takes || children.count_ones() != 1 {
            return children == 0;
        }
    }
    true
}
