//! A player's rules of thumb for a building game: how far from a win a board looks.

use std::cell::RefCell;

use super::needs::{FURTHEST, Needs};
use super::weights::{Feature, MOVE, Weights};
use crate::cards::sets::members;
use crate::rules::Passes;
use crate::rules::building::{Goal, Runs, Spaces, SuitRule, Take};
use crate::solver::{
    BlankBoard, Blanks, ByCard, CardSet, DOWN, GroupRules, TURNED, face, has, of_suit, only,
};

/// A search meets few states of the foundations.
const REMEMBERED_NEEDS: usize = 64;

pub(super) struct Appraiser {
    /// For each group, the cards that are best left on each card.
    settled: Vec<ByCard>,
    parents: ByCard,
    needs: RefCell<Vec<Option<Box<Needs>>>>,
}

/// The sum so far, and what the piles have shown.
struct Account<'a> {
    weights: &'a Weights,
    needs: &'a Needs,
    sum: i32,
    spaces: i32,
    /// What the tops take, and the cards that would like to move.
    taken: CardSet,
    restless: CardSet,
}

/// The known cards under one in a pile.
#[derive(Clone, Copy)]
struct Beneath {
    cards: CardSet,
    soonest: u8,
    /// What each card pays for lying over those that are wanted now or next.
    toll: i32,
}

impl Appraiser {
    pub fn new<const CARDS: usize, const PILES: usize>(game: &Blanks<'_, CARDS, PILES>) -> Self {
        let model = game.model();
        let is_in_suit =
            model.foundations.iter().any(|own| (own.take, own.build) == (Take::Suits, SuitRule::Suit));
        let settled = |group: &GroupRules| -> ByCard {
            std::array::from_fn(|card| match group.runs {
                _ if is_in_suit => group.children[card] & of_suit(card / 13 % 4),
                Runs::Single | Runs::Pick => group.children[card],
                _ => group.children[card] & group.suits_together[card],
            })
        };
        let mut parents = [0; 64];
        for (parent, group) in
            (0..52).flat_map(|parent| game.groups().iter().map(move |group| (parent, group)))
        {
            members(group.children[parent]).for_each(|child| parents[face(child)] |= 1 << parent);
        }
        Self {
            settled: game.groups().iter().map(settled).collect(),
            parents,
            needs: vec![None; REMEMBERED_NEEDS].into(),
        }
    }

    pub fn cost<const CARDS: usize, const PILES: usize>(
        &self,
        game: &Blanks<'_, CARDS, PILES>,
        state: &BlankBoard<CARDS, PILES>,
        weights: &Weights,
    ) -> i32 {
        let (key, remembered) = (game.key_of_the_foundations(state), &mut *self.needs.borrow_mut());
        let slot = &mut remembered[(key >> 32) as usize % REMEMBERED_NEEDS];
        slot.take_if(|needs| needs.key != key);
        let needs = slot.get_or_insert_with(|| Box::new(Needs::of(game, state, &self.parents)));
        let mut account = Account { weights, needs, sum: 0, spaces: 0, taken: 0, restless: 0 };
        for (group, settled) in game.groups().iter().zip(&self.settled) {
            for cards in group.piles.clone().map(|pile| state.pile(pile)) {
                if cards.is_empty() {
                    account.add_if(Feature::LostPile, group.spaces == Spaces::None && group.builds());
                    account.spaces += i32::from(group.spaces != Spaces::None);
                } else if game.model().goal == Goal::Order && group.is_finished(cards) {
                    account.add(Feature::Card, -(cards.len() as i32));
                } else if group.links.is_empty() {
                    account.store(group, cards);
                } else {
                    account.column(group, cards, [settled, &self.parents], state.base());
                }
            }
        }
        account.talon(game.talon(state), game.model().stock.passes, state.redeals());
        let unseen_among =
            |cards: CardSet| members(cards).map(|card| i32::from(state.unseen[usize::from(card)])).sum();
        account.add(Feature::Card, -(game.founded(state) as i32));
        account.add_if(Feature::NoSpace, account.spaces == 0);
        account.add_if(Feature::FewSpaces, account.spaces < 2);
        account.add(Feature::Welcome, unseen_among(account.taken));
        account.add(Feature::Movable, (account.taken & account.restless).count_ones() as i32);
        account.add(
            Feature::Orphan,
            (needs.orphans & account.restless).count_ones() as i32 + unseen_among(needs.orphans),
        );
        account.add(Feature::Lead, needs.lead);
        account.add_if(Feature::Plunge, state.plunge.is_some());
        account.add(Feature::BlindMove, state.blind_moves.into());
        account.sum / MOVE
    }
}

impl Beneath {
    const NOTHING: Self = Self { cards: 0, soonest: FURTHEST, toll: 0 };
}

impl Account<'_> {
    #[inline(always)]
    fn add(&mut self, feature: Feature, times: i32) {
        self.sum += self.weights[feature] * times;
    }

    #[inline(always)]
    fn add_if(&mut self, feature: Feature, holds: bool) {
        self.add(feature, holds.into());
    }

    fn wait(&self, card: u8) -> u8 {
        self.needs.waits[face(card)]
    }

    /// Lays a card on others. Gives by how many rungs one of them is wanted sooner, and whether by its own foundation.
    #[inline(always)]
    fn cover(&mut self, beneath: &mut Beneath, card: u8) -> (i32, bool) {
        let (wait, was) = (self.wait(card), *beneath);
        let toll = match wait {
            0 => self.weights[Feature::OverWanted],
            1 => self.weights[Feature::OverNext],
            _ => 0,
        };
        *beneath =
            Beneath { cards: was.cards | only(card), soonest: was.soonest.min(wait), toll: was.toll + toll };
        self.sum += was.toll;
        (wait.saturating_sub(was.soonest).into(), was.cards & self.needs.before[face(card)] != 0)
    }

    #[inline(always)]
    fn bury(&mut self, (rungs, is_own_suit): (i32, bool)) {
        self.add_if(Feature::OverSooner, rungs > 0);
        self.add(Feature::OverByRung, rungs);
        self.add_if(Feature::OverOwnSuit, is_own_suit);
    }

    /// A pile that nothing is built on.
    fn store(&mut self, group: &GroupRules, cards: &[u8]) {
        let mut beneath = Beneath::NOTHING;
        for &card in cards {
            self.add(Feature::Stored, 1);
            self.add_if(Feature::Covered, card >= DOWN && card != TURNED);
            if card < DOWN && group.runs != Runs::Pick {
                let burial = self.cover(&mut beneath, card);
                self.bury(burial);
            }
        }
        if let Some(&top @ ..DOWN) = cards.last() {
            self.add(Feature::StoredWait, if group.takes_cards() { self.wait(top).into() } else { 0 });
            self.restless |= only(top);
        }
    }

    #[inline]
    fn column(&mut self, group: &GroupRules, cards: &[u8], [settled, parents]: [&ByCard; 2], base: u8) {
        // Any card may lie face down, but it is only worth telling apart those at the bottom.
        let (down, up) = cards.split_at(cards.iter().take_while(|&&card| card >= DOWN).count());
        let covered = (down.len() - usize::from(down.last() == Some(&TURNED))) as i32;
        self.add(Feature::Covered, covered);
        self.add(Feature::CoveredPair, covered * (covered - 1) / 2);
        self.add(Feature::OnCovered, if covered > 0 { up.len() as i32 } else { 0 });
        let fills_space = group.fills_space[usize::from(base)];
        let is_rooted = has(fills_space, cards[0]) && down.is_empty();
        let should_go = fills_space != 0 && (!is_rooted || fills_space.count_ones() > 4);
        self.add_if(Feature::Filled, should_go);
        let Some((&first, _)) = up.split_first() else { return };

        // Where any card goes on any, none can move off again as one that is built can.
        let is_stack = group.children[6].count_ones() > 12;
        let (mut beneath, mut head, mut unbuilt, mut together) = (Beneath::NOTHING, 0, 0, 0);
        self.cover(&mut beneath, first);
        let mut misplaced = if should_go || !down.is_empty() { only(first) } else { 0 };
        for (depth, pair) in up.windows(2).enumerate() {
            let (under, card) = (pair[0], pair[1]);
            if card >= DOWN {
                self.add_if(Feature::Covered, card != TURNED);
                continue;
            }
            let (own_parents, below) = (parents[face(card)], beneath.cards);
            let burial @ (rungs, is_own_suit) = self.cover(&mut beneath, card);
            if has(group.children[face(under)], card) && !is_stack {
                together = if has(settled[face(under)], card) { together + 1 } else { 0 };
                self.add_if(Feature::Loose, together == 0);
                self.add(Feature::Together, together);
                self.add_if(Feature::InOrder, head == 0 && down.is_empty());
                self.add_if(Feature::BuiltOverSooner, rungs > 0);
                self.add_if(Feature::BuiltOverOwnSuit, is_own_suit);
                continue;
            }
            self.bury(burial);
            self.add(Feature::Unbuilt, 1);
            self.add(Feature::UnbuiltPair, unbuilt);
            self.add(Feature::UnbuiltOnCovered, covered);
            self.add(Feature::RungSkipped, self.wait(under).saturating_sub(self.wait(card)).into());
            self.add_if(Feature::OverParent, own_parents & below != 0);
            self.add_if(Feature::Knot, is_own_suit && own_parents & self.needs.in_play & !below == 0);
            misplaced = only(card) | if group.runs == Runs::Heap { misplaced } else { 0 };
            (head, unbuilt, together) = (depth + 1, unbuilt + 1, 0);
        }
        if head > 0 || !down.is_empty() {
            self.add(Feature::Buries, 1);
            self.add(Feature::Covering, (up.len() - head) as i32);
        } else {
            self.add(Feature::AloneWait, self.wait(first).into());
        }
        self.add(Feature::TopWait, self.wait(up[up.len() - 1]).into());
        self.taken |= if is_stack { 0 } else { group.takes(cards, base) };
        self.restless |= misplaced;
    }

    fn talon(&mut self, (waste, stock): (&[u8], &[u8]), passes: Passes, redeals: u8) {
        let size = (waste.len() + stock.len()) as i32;
        self.add(Feature::InTalon, size);
        let Some(redeals_left) = passes.redeals_left(redeals.into()) else { return };
        self.add(Feature::PassedForNow, i32::from(redeals) * size);
        if redeals_left > 0 {
            return self.add(Feature::PassedForNow, waste.len() as i32);
        }
        self.add(Feature::Passed, waste.len() as i32);
        let (mut below, mut soonest) = (0, FURTHEST);
        for &card in waste {
            self.add(Feature::PassedWait, self.wait(card).into());
            self.add_if(Feature::PassedOverSooner, self.wait(card) > soonest);
            self.add_if(Feature::PassedOverOwnSuit, below & self.needs.before[face(card)] != 0);
            (below, soonest) = (below | only(card), soonest.min(self.wait(card)));
        }
    }
}
