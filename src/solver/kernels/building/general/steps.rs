//! Lists a board's steps, leaving out those that only mirror another.

use super::board::{Board, DOWN, Source, Step};
use super::compiled_rules::{CardSet, CompiledRules, has};
use crate::rules::building::{Deals, Reserve, Runs};
use crate::solver::search::Tier;

/// What the columns, cells and foundations can take now.
struct Openings {
    /// The cards that some column's top card takes.
    built: CardSet,
    founded: CardSet,
    spaces: usize,
    free_cells: usize,
    awaiting_cards: usize,
}

impl<const CARDS: usize, const PILES: usize> Board<CARDS, PILES> {
    /// How many columns, from the left, the stock has yet to deal to. The others differ only by their cards,
    /// but for the centre of a cross, which is left aside wherever this is used.
    pub fn awaiting_cards(&self, rules: &CompiledRules) -> usize {
        if rules.stock.deals == Deals::Columns {
            self.span(rules.talon_pile()).len().min(rules.columns)
        } else {
            0
        }
    }

    pub fn may_deal_a_round(&self, rules: &CompiledRules) -> bool {
        self.awaiting_cards(rules) > 0
            && (rules.stock.deal_on_empty || (0..rules.columns).all(|column| !self.span(column).is_empty()))
    }

    pub fn steps(&self, rules: &CompiledRules, offer: &mut impl FnMut(Step, Tier)) {
        if let Some(step) = self.safe_step(rules) {
            return offer(step, Tier::Likely);
        }
        if self.is_knotted(rules) {
            return;
        }
        let openings = self.openings(rules);
        for column in 0..rules.columns {
            self.column_steps(rules, &openings, column, offer);
        }
        self.loose_cards(rules, &mut |source| self.single_card_steps(rules, &openings, source, offer));
        self.talon_cards(rules, &mut |source| self.single_card_steps(rules, &openings, source, offer));
        self.worry_back_steps(rules, &openings, offer);
        if self.may_deal_a_round(rules) {
            offer(Step::DealRound, Tier::Likely);
        }
    }

    fn openings(&self, rules: &CompiledRules) -> Openings {
        let tops = (0..rules.columns).map(|column| self.pile(column).last());
        let wanted =
            (0..rules.foundations).filter(|_| !rules.takes_suits).map(|index| self.wanted(rules, index));
        Openings {
            built: tops.clone().flatten().fold(0, |set, &top| set | rules.children[usize::from(top)]),
            founded: wanted.fold(0, |set, card| set | 1 << card),
            spaces: tops.filter(Option::is_none).count(),
            free_cells: rules.cells - self.span(rules.cell_pile()).len(),
            awaiting_cards: self.awaiting_cards(rules),
        }
    }

    /// The playable cards of the cells and the reserve. Of two equal cards in one of them, one stands for both.
    pub fn loose_cards(&self, rules: &CompiledRules, visit: &mut impl FnMut(Source)) {
        let reserve_reach = if rules.reserve == Reserve::Open { usize::MAX } else { 1 };
        for (pile, reach) in [(rules.cell_pile(), usize::MAX), (rules.reserve_pile(), reserve_reach)] {
            let mut met: CardSet = 0;
            for at in self.span(pile).rev().take(reach) {
                if !has(met, self.cards[at]) {
                    met |= 1 << self.cards[at];
                    visit(Source { pile: pile as u8, at: at as u8 });
                }
            }
        }
    }

    /// The cards that drawing can bring to the top of the waste. Draws change nothing else, so each may
    /// wait until its card is played; and a second redeal shows no card that the first does not.
    pub fn talon_cards(&self, rules: &CompiledRules, visit: &mut impl FnMut(Source)) {
        let (pile, span) = (rules.talon_pile(), self.span(rules.talon_pile()));
        for (index, at) in span.clone().enumerate().take_while(|_| rules.stock.deals == Deals::Waste) {
            let comes_next_pass = self.redeals_left > 0 && (index + 1).is_multiple_of(rules.stock.draw);
            if comes_next_pass || self.comes_this_pass(rules, index, span.len()) {
                visit(Source { pile: pile as u8, at: at as u8 });
            }
        }
    }

    fn column_steps(
        &self,
        rules: &CompiledRules,
        openings: &Openings,
        column: usize,
        offer: &mut impl FnMut(Step, Tier),
    ) {
        let span = self.span(column);
        let Some(top) = span.clone().next_back() else { return };
        let source = |at: usize| Source { pile: column as u8, at: at as u8 };
        self.foundation_steps(rules, openings, source(top), offer);
        if let Some(at) = rules.takes_suits.then(|| self.whole_suit(rules, column)).flatten() {
            offer(Step::Found(source(at), self.first_empty_foundation() as u8), Tier::Likely);
        }
        for at in span.clone().rev() {
            let under = self.cards[span.start..at].last().copied().filter(|&under| under < DOWN);
            let joins = |sets: &[CardSet; 64]| {
                under.is_some_and(|under| has(sets[usize::from(under)], self.cards[at]))
            };
            let splits_a_run =
                joins(&rules.children) && (rules.runs == Runs::Single || joins(&rules.companions));
            let frees_a_card = under.is_some_and(|under| has(openings.founded, under));
            let tier = if splits_a_run && !frees_a_card && rules.runs != Runs::Single {
                Tier::Unlikely
            } else {
                Tier::Likely
            };
            if rules.runs != Runs::Whole || under.is_none() {
                self.landings(rules, openings, self.cards[at], Some(source(at)), &mut |to| {
                    offer(Step::Shift(source(at), to), tier)
                });
            }
            if !joins(&rules.companions) {
                break;
            }
        }
        if openings.free_cells > 0 {
            offer(Step::Shift(source(top), rules.cell_pile() as u8), Tier::Likely);
        }
    }

    fn single_card_steps(
        &self,
        rules: &CompiledRules,
        openings: &Openings,
        source: Source,
        offer: &mut impl FnMut(Step, Tier),
    ) {
        self.foundation_steps(rules, openings, source, offer);
        let card = self.cards[usize::from(source.at)];
        self.landings(rules, openings, card, Some(source), &mut |to| {
            offer(Step::Shift(source, to), Tier::Likely)
        });
        if openings.free_cells > 0 && usize::from(source.pile) != rules.cell_pile() {
            offer(Step::Shift(source, rules.cell_pile() as u8), Tier::Likely);
        }
    }

    fn worry_back_steps(
        &self,
        rules: &CompiledRules,
        openings: &Openings,
        offer: &mut impl FnMut(Step, Tier),
    ) {
        let Some(kept) = rules.kept else { return };
        for index in (0..rules.foundations)
            .filter(|&index| self.heights[index] > kept && !self.has_earlier_double(rules, index))
        {
            let card = rules.ladders[index][usize::from(self.heights[index]) - 1];
            self.landings(rules, openings, card, None, &mut |column| {
                offer(Step::WorryBack { foundation: index as u8, column }, Tier::Unlikely);
            });
        }
    }

    fn foundation_steps(
        &self,
        rules: &CompiledRules,
        openings: &Openings,
        source: Source,
        offer: &mut impl FnMut(Step, Tier),
    ) {
        let card = self.cards[usize::from(source.at)];
        if has(openings.founded, card) {
            for index in (0..rules.foundations)
                .filter(|&index| self.wanted(rules, index) == card && !self.has_earlier_double(rules, index))
            {
                offer(Step::Found(source, index as u8), Tier::Likely);
            }
        }
    }

    /// Two foundations of one suit and height are alike, so the first stands for both.
    fn has_earlier_double(&self, rules: &CompiledRules, foundation: usize) -> bool {
        let state = |index: usize| (rules.ladders[index][0], self.heights[index]);
        (0..foundation).any(|earlier| state(earlier) == state(foundation))
    }

    /// The columns that take a card, with whatever lies on it. The source is `None` for a foundation.
    fn landings(
        &self,
        rules: &CompiledRules,
        openings: &Openings,
        card: u8,
        source: Option<Source>,
        land: &mut impl FnMut(u8),
    ) {
        let from = source.map(|source| usize::from(source.pile));
        let from_column = from.filter(|&pile| pile < rules.columns);
        let count = source
            .zip(from_column)
            .map_or(1, |(source, column)| self.span(column).end - usize::from(source.at));
        let fits = |spare_spaces: usize| {
            let doublings = if rules.spaces_double { spare_spaces.min(8) } else { 0 };
            rules.runs != Runs::Supermove || count <= (openings.free_cells + 1) << doublings
        };
        let from_centre = from.is_some() && from == rules.centre;
        let ordinary =
            (0..rules.columns).filter(|&column| Some(column) != from && Some(column) != rules.centre);

        if has(openings.built, card) && !from_centre && fits(openings.spaces) {
            let takes = |&column: &usize| {
                self.pile(column).last().is_some_and(|&top| has(rules.children[usize::from(top)], card))
            };
            ordinary.clone().filter(takes).for_each(|column| land(column as u8));
        }
        if openings.spaces == 0 {
            return;
        }
        if let Some(centre) =
            rules.centre.filter(|&centre| from == Some(rules.talon_pile()) && self.span(centre).is_empty())
        {
            land(centre as u8);
        }
        let from_ordinary = from_column.filter(|_| !from_centre);
        let is_barred = from_ordinary.is_some() && rules.centre.is_some();
        if has(rules.fills_space, card) && !is_barred && fits(openings.spaces - 1) {
            let is_alike = |column: usize| column >= openings.awaiting_cards;
            let only_changes_column =
                from_ordinary.is_some_and(|column| is_alike(column) && count == self.span(column).len());
            let spaces = ordinary.filter(|&column| self.span(column).is_empty());
            let one_of_the_alike = spaces.clone().find(|&column| is_alike(column) && !only_changes_column);
            spaces
                .take_while(|&column| !is_alike(column))
                .chain(one_of_the_alike)
                .for_each(|column| land(column as u8));
        }
    }
}
