//! How far a board looks from a win. It only orders the search.

use std::cell::RefCell;

use super::board::Board;
use super::card_sets::{ByCard, CardSet, DOWN, card_of, face, has, only};
use super::compiled_rules::CompiledRules;
use super::groups::{GroupRules, link_table};
use super::key::Hashes;
use super::waits::{Burial, Buried, Waits};
use super::weights::{Feature, Weights};
use crate::rules::Passes;
use crate::rules::building::{Build, Goal, Link, Runs, Spaces, SuitRule, Take};
use crate::solver::search::mix;

/// A board differs from the last in a pile or two, so most of what it takes is at hand.
const REMEMBERED_WAITS: usize = 128;
const REMEMBERED_PILES: usize = 2048;

/// What one pile or several come to.
#[derive(Clone, Copy, Default)]
struct Sums {
    cost: i32,
    /// A hash of how deep each pile has been dug.
    depths: u32,
    /// What the tops take, and the cards that would like to move.
    taken: CardSet,
    restless: CardSet,
}

pub(super) struct Estimate<'a> {
    rules: &'a CompiledRules<'a>,
    pub weights: Weights,
    /// For each group, the cards that are best left on each card.
    settled: Vec<ByCard>,
    waits: RefCell<Box<[Waits; REMEMBERED_WAITS]>>,
    /// Each under a hash of its cards and of the waits.
    piles: RefCell<Box<[(u64, Sums); REMEMBERED_PILES]>>,
}

impl<'a> Estimate<'a> {
    pub fn new(rules: &'a CompiledRules<'a>, weights: Weights) -> Self {
        let batch = rules.model.foundations.iter().find(|own| own.take != Take::Cards).map(|own| {
            let suits = match own.build {
                _ if own.take == Take::Ranks => Build::Any,
                SuitRule::Suit => Build::Suit,
                SuitRule::Alternate => Build::Alternate,
                SuitRule::Any => Build::Any,
            };
            link_table(&rules.pack, Link { suits, step: Some(-i8::from(own.take == Take::Suits)) }, false)
        });
        let settled = |group: &GroupRules| {
            let moves_singly = matches!(group.runs, Runs::Single | Runs::Pick);
            batch.unwrap_or(std::array::from_fn(|card| {
                group.children[card] & if moves_singly { !0 } else { group.suits_together[card] }
            }))
        };
        Self {
            rules,
            weights,
            settled: rules.groups.iter().map(settled).collect(),
            waits: Box::new([Waits::UNKNOWN; REMEMBERED_WAITS]).into(),
            piles: Box::new([Default::default(); REMEMBERED_PILES]).into(),
        }
    }

    /// The cost, and a hash of how far the piles have been dug.
    #[inline]
    pub fn of<const CARDS: usize, const PILES: usize>(
        &self,
        board: &Board<CARDS, PILES>,
        hashes: &Hashes<PILES>,
    ) -> (i32, u32) {
        let (rules, weights) = (self.rules, &self.weights);
        let ahead = if rules.model.stock.passes == Passes::Unlimited { 0 } else { board.in_stock(rules) };
        let of = mix(hashes.foundations ^ (ahead << 8 | usize::from(board.redeals)) as u64);
        let waits = &mut self.waits.borrow_mut()[(of >> 32) as usize % REMEMBERED_WAITS];
        if waits.of != of {
            *waits = Waits::new(rules, board, of);
        }
        let (mut sums, mut spaces, remembered) = (Sums::default(), 0, &mut *self.piles.borrow_mut());
        let mut add = |hash: u64, work_out: &dyn Fn() -> Sums| {
            let entry = &mut remembered[((hash ^ of) >> 32) as usize % REMEMBERED_PILES];
            if entry.0 != hash ^ of {
                *entry = (hash ^ of, work_out());
            }
            let Sums { cost, depths, taken, restless } = entry.1;
            sums = Sums {
                cost: sums.cost + cost,
                depths: sums.depths.wrapping_add(depths),
                taken: sums.taken | taken,
                restless: sums.restless | restless,
            };
        };
        for pile in 0..rules.talon {
            add(hashes.piles[pile], &|| self.of_a_pile(pile, board.pile(pile), board.base, waits));
            spaces += i32::from(board.height(pile) == 0 && rules.group_of(pile).spaces != Spaces::None);
        }
        add(hashes.talon, &|| Sums { cost: self.of_the_talon(board, waits), ..Sums::default() });
        // A space that has to be filled is no asset.
        let of_spaces = if board.is_closing {
            (weights[Feature::FilledPile] + weights[Feature::Unbuilt]) * spaces
        } else {
            weights[Feature::NoSpace] * i32::from(spaces == 0)
        };
        let cost = sums.cost + of_spaces + weights[Feature::Card] * board.count(0..rules.talon + 1) as i32
            - weights[Feature::Movable] * (sums.taken & sums.restless).count_ones() as i32
            + weights[Feature::Lead] * waits.lead;
        (cost, sums.depths)
    }

    fn of_a_pile(&self, pile: usize, cards: &[u8], base: u8, waits: &Waits) -> Sums {
        let (own, mut sums) = (&self.rules.piles[pile], Sums::default());
        let group = &self.rules.groups[own.kind];
        let depth = match cards {
            [] => {
                sums.cost = self.weights[Feature::LostPile]
                    * i32::from(group.spaces == Spaces::None && group.builds());
                0
            }
            _ if group.links.is_empty() => self.add_store(group, cards, waits, &mut sums),
            _ => self.add_built(group, &self.settled[own.kind], cards, base, waits, &mut sums),
        };
        let dug = depth
            .checked_sub(1)
            .map_or(0, |last| depth << 16 | usize::from(cards[0]) << 8 | face(cards[last]));
        Sums { depths: (mix((dug as u64) << 9 | own.first_alike as u64) >> 32) as u32, ..sums }
    }

    #[inline]
    fn of_burial(&self, burial: &Burial) -> i32 {
        let weights = &self.weights;
        weights[Feature::OverSooner] * burial.over_sooner
            + weights[Feature::OverOwnSuit] * burial.over_own_suit
            + weights[Feature::OverByRung] * burial.by_rungs / 2
            + weights[Feature::OverDue] * burial.over_due
    }

    /// What each card over this one costs.
    #[inline]
    fn of_covering(&self, card: u8, waits: &Waits) -> i32 {
        let rungs = waits.rungs[face(card)];
        self.weights[Feature::OverWanted] * i32::from(rungs == 0)
            + self.weights[Feature::OverNext] * i32::from(rungs == 1)
    }

    /// Adds a pile that nothing is built on, and gives how many of its cards have yet to be dug out.
    #[inline]
    fn add_store(&self, group: &GroupRules, cards: &[u8], waits: &Waits, sums: &mut Sums) -> usize {
        let weights = &self.weights;
        if group.spaces != Spaces::None && group.refill.is_empty() && cards.len() == 1 && group.limit == 1 {
            sums.cost += weights[Feature::FilledCell];
            return 0;
        } else if group.runs == Runs::Pick {
            sums.cost += weights[Feature::InReserve] / 4 * cards.len() as i32;
            return cards.len();
        }
        let (mut buried, mut covering) = (Buried::NONE, 0);
        for &card in cards {
            sums.cost +=
                weights[Feature::InReserve] + covering + self.of_burial(&buried.cover_with(card, waits));
            covering += self.of_covering(card, waits);
        }
        sums.restless |= only(cards[cards.len() - 1]);
        cards.len()
    }

    /// Adds a pile that is built on, and gives how many of its cards lie under its top run.
    #[inline]
    fn add_built(
        &self,
        group: &GroupRules,
        settled: &ByCard,
        cards: &[u8],
        base: u8,
        waits: &Waits,
        sums: &mut Sums,
    ) -> usize {
        let (weights, bottom) = (&self.weights, cards[0]);
        let fills_space = group.fills_space[usize::from(base)];
        let is_rooted = bottom < DOWN && has(fills_space, bottom);
        let wants_to_go = fills_space != 0 && (!is_rooted || fills_space.count_ones() > 4);
        let mut cost = weights[Feature::FilledPile] * i32::from(wants_to_go)
            + weights[Feature::Down] * i32::from(bottom >= DOWN && !group.closes);
        let (mut buried, mut covering) = (Buried::NONE, self.of_covering(bottom, waits));
        buried.cover_with(bottom, waits);
        let (mut head, mut children_below, mut in_order) =
            (0, 0, group.bases.is_none_or(|bases| has(bases, bottom)));
        let mut ordered = i32::from(in_order);
        for (depth, pair) in cards.windows(2).enumerate() {
            let (under, card) = (pair[0], pair[1]);
            let in_the_way = self.of_burial(&buried.cover_with(card, waits));
            let is_built = has(group.children[face(under)], card) && (under | card < DOWN || group.closes);
            cost += covering;
            if is_built {
                cost += weights[Feature::BuiltShare] * in_the_way / 16
                    + weights[Feature::Loose] * i32::from(!has(settled[face(under)], card));
            } else {
                cost += in_the_way
                    + weights[if card >= DOWN { Feature::Down } else { Feature::Unbuilt }]
                    + weights[Feature::Inverted] * i32::from(card_of(card).rank() > card_of(under).rank())
                    + weights[Feature::OverParent] * i32::from(has(children_below, card));
                head = depth + 1;
                sums.restless |= if group.runs == Runs::Heap && card < DOWN { only(card) } else { 0 };
            }
            in_order &= is_built;
            ordered += i32::from(in_order);
            children_below |= group.children[face(under)];
            covering += self.of_covering(card, waits);
        }
        if self.rules.model.goal == Goal::Order {
            cost -= weights[Feature::Card] * ordered;
        }
        sums.cost += cost;
        sums.taken |= group.children[face(cards[cards.len() - 1])];
        sums.restless |= if head > 0 || wants_to_go { only(cards[head]) } else { 0 };
        // Where any card goes on any, each is a choice that stays.
        if group.children[0].count_ones() > 12 { cards.len() } else { head + usize::from(wants_to_go) }
    }

    #[inline]
    fn of_the_talon<const CARDS: usize, const PILES: usize>(
        &self,
        board: &Board<CARDS, PILES>,
        waits: &Waits,
    ) -> i32 {
        let (rules, weights, talon) = (self.rules, &self.weights, board.pile(self.rules.talon));
        let cost = weights[Feature::InTalon] * talon.len() as i32;
        if rules.model.stock.passes == Passes::Unlimited {
            return cost;
        }
        let cost = cost + weights[Feature::RedealUsed] * i32::from(board.redeals);
        if board.has_a_pass_left(rules) && !rules.gathers() {
            return cost + weights[Feature::RedealUsed] * i32::from(board.waste) / (talon.len() as i32 + 1);
        }
        let mut buried = Buried::NONE;
        let of_passing = |&card: &u8| {
            let burial = buried.cover_with(card, waits);
            weights[Feature::Passed]
                + weights[Feature::PassedOverSooner] * burial.over_sooner
                + weights[Feature::PassedOverOwnSuit] * burial.over_own_suit
        };
        cost + talon[..board.waste.into()].iter().map(of_passing).sum::<i32>()
    }
}
