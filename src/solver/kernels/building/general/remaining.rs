//! How many moves a board still needs: a floor that no win can go below, and a guess.

use super::board::Board;
use super::card_sets::{DOWN, card_of, face, has};
use super::compiled_rules::CompiledRules;
use super::surcharges::Surcharges;
use crate::cards::sets::members;
use crate::rules::building::{Deals, Goal, Runs, Source, Take, Zone};
use crate::solver::search::mix;

/// A move, in the units of a guess.
pub(super) const MOVE: i32 = 100;

#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub floor: i32,
    /// What is likely to come on top of that, in hundredths of a move.
    pub more: i32,
    /// A hash of how deep each pile has been dug.
    pub dug: u32,
}

impl Needs {
    #[inline]
    const fn replace(&mut self, old: Self, new: Self) {
        self.floor += new.floor - old.floor;
        self.more += new.more - old.more;
        self.dug = self.dug.wrapping_sub(old.dug).wrapping_add(new.dug);
    }
}

/// What each pile of a board needs, so that a board near it has only the piles that differ to go over.
pub(super) struct Audit<const PILES: usize> {
    piles: [Needs; PILES],
    total: Needs,
    runs_over: RunsOver,
}

/// For each card of a pile, how many runs lie over it.
type RunsOver = [u8; 64];
const NO_CARD: u8 = 63;

pub(super) struct Remaining<'a> {
    rules: &'a CompiledRules<'a>,
    /// Whether each card that is still to go home takes a move to do so.
    counts_cards: bool,
    /// Whether every card of the stock has to be drawn or dealt.
    counts_draws: bool,
    /// Each card's place on its foundation, where one pack goes up in suit.
    rungs: Option<[u8; 64]>,
    /// The other way round, with room for any height of a foundation.
    on_rung: [[u8; 16]; 4],
    weights: Surcharges,
}

impl<'a> Remaining<'a> {
    pub fn new(rules: &'a CompiledRules<'a>, base: u8) -> Self {
        let (model, pack) = (rules.model, rules.pack);
        let counts_cards = model.goal == Goal::Foundations && !rules.takes_batches;
        let refills_from_the_stock = rules.groups.iter().any(|group| group.refill.contains(&Source::Stock));
        let goes_up_in_suit = model.plain.is_some_and(|plain| {
            (plain.foundations.take, plain.foundations.count(&pack), pack.decks, pack.suits)
                == (Take::Cards, 4, 1, 4)
                && (base > 0 || !plain.foundations.base_varies())
        });
        let rung =
            |card: usize| (card_of(card as u8 % 52).rank() + 13 * pack.ranks - base.max(1)) % pack.ranks;
        let mut on_rung = [[NO_CARD; 16]; 4];
        for card in (0..52).filter(|&card| card_of(card as u8).rank() <= pack.ranks) {
            on_rung[card / 13][usize::from(rung(card))] = card as u8;
        }
        Self {
            rules,
            counts_cards,
            counts_draws: rules.wanted == pack.size() && !(refills_from_the_stock || model.stock.auto),
            rungs: goes_up_in_suit.then(|| std::array::from_fn(rung)),
            on_rung,
            weights: Surcharges::of(rules),
        }
    }

    /// Whether the guess is good enough to lead a search by itself.
    pub const fn is_informed(&self) -> bool {
        self.rungs.is_some()
    }

    #[inline]
    pub fn audit<const CARDS: usize, const PILES: usize>(&self, board: &Board<CARDS, PILES>) -> Audit<PILES> {
        let mut audit =
            Audit { piles: [Needs::default(); PILES], total: Needs::default(), runs_over: [0; 64] };
        for pile in 0..self.rules.talon {
            audit.piles[pile] = self.of_a_pile(pile, board.pile(pile), &mut audit.runs_over);
            audit.total.replace(Needs::default(), audit.piles[pile]);
        }
        audit
    }

    /// `changed` has a bit for each pile that may differ from those that were audited, by its number modulo 64.
    #[inline]
    pub fn of<const CARDS: usize, const PILES: usize>(
        &self,
        board: &Board<CARDS, PILES>,
        audit: &Audit<PILES>,
        changed: u64,
    ) -> Needs {
        let (rules, stock, weights) = (self.rules, &self.rules.model.stock, &self.weights);
        let (mut needs, mut runs_over) = (audit.total, audit.runs_over);
        for first in members(changed & u64::MAX.unbounded_shr(64_u32.saturating_sub(rules.talon as u32))) {
            for pile in (first.into()..rules.talon).step_by(64) {
                needs.replace(audit.piles[pile], self.of_a_pile(pile, board.pile(pile), &mut runs_over));
            }
        }
        // A redeal may deal out the stock, and send cards home.
        if board.awaits_a_gathering(rules) {
            return Needs { dug: needs.dug, ..Needs::default() };
        }
        let founded = board.count(rules.foundations());
        let cards = rules.wanted.saturating_sub(founded) as i32;
        if self.counts_cards {
            needs.floor += cards;
        }
        if self.counts_draws && board.in_stock(rules) > 0 {
            let at_once = if stock.deals == Deals::Columns {
                rules.groups[stock.to].piles.len()
            } else {
                stock.draw.most()
            };
            needs.floor += (board.in_stock(rules) as u32).div_ceil(at_once.max(1) as u32) as i32;
        }
        if let Some(rungs) = &self.rungs {
            let heights: [u8; 4] = std::array::from_fn(|suit| board.height(rules.talon + 1 + suit) as u8);
            let lead = founded as i32 - 4 * i32::from(heights.into_iter().min().unwrap_or(0));
            let runs_over = |wait: usize| -> i32 {
                let card = |suit: usize| self.on_rung[suit][(usize::from(heights[suit]) + wait) % 16];
                (0..4).map(|suit| i32::from(runs_over[face(card(suit))])).sum()
            };
            needs.more += weights.card * cards
                + weights.lead * lead
                + weights.over_wanted * runs_over(0)
                + weights.over_next * runs_over(1)
                + self.of_the_talon(board, rungs, heights);
        }
        needs
    }

    /// A card over a lower one of its suit must move before it goes home. Cards that cannot leave together take a
    /// move each.
    #[inline]
    fn of_a_pile(&self, pile: usize, cards: &[u8], runs_over: &mut RunsOver) -> Needs {
        let Some((&bottom, rest)) = cards.split_first() else { return Needs::default() };
        let (group, weights) = (self.rules.group_of(pile), &self.weights);
        let is_built = |pair: &[u8]| pair[0] < DOWN && has(group.children[face(pair[0])], pair[1]);
        let buried = cards.windows(2).rposition(|pair| !is_built(pair));
        let dug = buried.map_or(0, |depth| (mix((depth << 8 | face(bottom)) as u64) >> 32) as u32);
        let Some(rungs) = &self.rungs else { return Needs { dug, ..Needs::default() } };
        runs_over[face(bottom)] = 0;
        if group.zone == Zone::Cells || group.runs == Runs::Pick {
            rest.iter().for_each(|&card| runs_over[face(card)] = 0);
            return Needs { floor: 0, more: weights.in_cell * cards.len() as i32, dug };
        }
        let mut beneath = Beneath::new(rungs);
        beneath.cover_with(bottom);
        let (mut under, mut down, mut runs) = (bottom, i32::from(bottom >= DOWN), 0);
        let (mut run_must_move, mut run_may_have_to, mut blockers, mut over_lower) = (false, false, 0, 0);
        for &card in rest {
            let joins = (under | card < DOWN) & group.goes_along(under, card);
            let cover = beneath.cover_with(card);
            (run_must_move, run_may_have_to) = (run_must_move & joins, run_may_have_to & joins);
            blockers += i32::from(cover.over_own_suit & !run_must_move);
            over_lower += i32::from(cover.over_lower & !run_may_have_to);
            run_must_move |= cover.over_own_suit;
            run_may_have_to |= cover.over_lower;
            (under, down, runs) = (card, down + i32::from(card >= DOWN), runs + u8::from(!joins));
            runs_over[face(card)] = runs;
        }
        cards.iter().for_each(|&card| runs_over[face(card)] = runs.wrapping_sub(runs_over[face(card)]));
        let is_rooted = bottom < DOWN && rungs[face(bottom)] + 1 == self.rules.pack.ranks;
        let more = weights.column
            + weights.rooted * i32::from(is_rooted)
            + weights.run * i32::from(runs)
            + weights.over_lower * over_lower
            + weights.blocker * blockers
            + (weights.down + weights.deep * down) * down;
        // A refill takes the card away for nothing.
        Needs { floor: if group.is_source { 0 } else { blockers }, more, dug }
    }

    #[inline]
    fn of_the_talon<const CARDS: usize, const PILES: usize>(
        &self,
        board: &Board<CARDS, PILES>,
        rungs: &[u8; 64],
        heights: [u8; 4],
    ) -> i32 {
        let (weights, mut beneath, mut is_over_wanted) = (&self.weights, Beneath::new(rungs), false);
        let of_card = |&card: &u8| {
            let Cover { over_own_suit, over_lower } = beneath.cover_with(card);
            let wait = rungs[face(card)].saturating_sub(heights[face(card) / 13 % 4]);
            let over_wanted = is_over_wanted;
            is_over_wanted |= wait == 0;
            weights.in_waste
                + weights.waste_over_own_suit * i32::from(over_own_suit)
                + weights.waste_over_lower * i32::from(over_lower)
                + weights.waste_over_wanted * i32::from(over_wanted)
                + weights.waste_wait * i32::from(wait.min(6))
        };
        let waste = &board.pile(self.rules.talon)[..board.waste.into()];
        weights.in_stock * board.in_stock(self.rules) as i32 + waste.iter().map(of_card).sum::<i32>()
    }
}

/// The lowest rungs met so far on the way up a pile.
#[derive(Clone, Copy)]
struct Beneath<'a> {
    rungs: &'a [u8; 64],
    of_suit: [u8; 4],
    of_all: u8,
}

struct Cover {
    over_own_suit: bool,
    over_lower: bool,
}

impl<'a> Beneath<'a> {
    const fn new(rungs: &'a [u8; 64]) -> Self {
        Self { rungs, of_suit: [u8::MAX; 4], of_all: u8::MAX }
    }

    #[inline]
    fn cover_with(&mut self, card: u8) -> Cover {
        let (rung, suit) = (self.rungs[face(card)], face(card) / 13 % 4);
        let cover = Cover { over_own_suit: rung > self.of_suit[suit], over_lower: rung > self.of_all };
        (self.of_suit[suit], self.of_all) = (rung.min(self.of_suit[suit]), rung.min(self.of_all));
        cover
    }
}
