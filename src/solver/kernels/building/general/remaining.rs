//! How many moves a board still needs: a floor that no win can go below, and a guess.

use super::board::Board;
use super::card_sets::{DOWN, card_of, face};
use super::compiled_rules::CompiledRules;
use crate::rules::building::{Deals, Goal, Runs, Source, Take, Zone};
use crate::solver::kernels::tuning::tuned;

/// A move, in the units of a guess.
pub(super) const MOVE: i32 = 100;

/// What each is likely to cost beyond the floor. They were fitted by simultaneous perturbation, to shorten the lines
/// of narrow trawls on deals from 100001 up.
#[derive(Clone, Copy)]
struct Weights {
    /// Runs with a card over a lower one of its suit, and over any lower one.
    blocker: i32,
    over_lower: i32,
    /// Runs that lie on other cards.
    run: i32,
    down: i32,
    column: i32,
    card: i32,
    in_cell: i32,
    /// Runs over a card that a foundation takes now, and after one more.
    over_wanted: i32,
    over_next: i32,
    /// The cards by which foundations are ahead of the lowest.
    lead: i32,
    /// Columns that stand on a King.
    rooted: i32,
    /// The square of a column's face-down cards.
    deep: i32,
    in_stock: i32,
    in_waste: i32,
    waste_over_own_suit: i32,
    waste_over_lower: i32,
    waste_over_wanted: i32,
    /// For each rung, up to six, that a card of the waste has to wait.
    waste_wait: i32,
}

impl Weights {
    fn of(rules: &CompiledRules) -> Self {
        match (rules.model.stock.deals, rules.model.stock.draw.most()) {
            (Deals::Waste, 1) => tuned!(
                "short.one",
                Weights {
                    blocker: 14,
                    over_lower: 33,
                    run: 39,
                    down: 93,
                    column: 14,
                    card: 2,
                    in_cell: 30,
                    over_wanted: 7,
                    over_next: 2,
                    lead: 3,
                    rooted: -19,
                    deep: 5,
                    in_stock: 23,
                    in_waste: 69,
                    waste_over_own_suit: 29,
                    waste_over_lower: 18,
                    waste_over_wanted: 16,
                    waste_wait: 2
                }
            ),
            (Deals::Waste, _) => tuned!(
                "short.three",
                Weights {
                    blocker: 15,
                    over_lower: 45,
                    run: 30,
                    down: 99,
                    column: 32,
                    card: 1,
                    in_cell: 30,
                    over_wanted: 9,
                    over_next: 8,
                    lead: 5,
                    rooted: -24,
                    deep: 6,
                    in_stock: 56,
                    in_waste: 80,
                    waste_over_own_suit: 7,
                    waste_over_lower: 1,
                    waste_over_wanted: 1,
                    waste_wait: 5
                }
            ),
            _ => tuned!(
                "short.open",
                Weights {
                    blocker: -10,
                    over_lower: 47,
                    run: 17,
                    down: 60,
                    column: 38,
                    card: 13,
                    in_cell: 63,
                    over_wanted: 7,
                    over_next: 6,
                    lead: 7,
                    rooted: 1,
                    deep: 3,
                    in_stock: 0,
                    in_waste: 0,
                    waste_over_own_suit: 0,
                    waste_over_lower: 0,
                    waste_over_wanted: 0,
                    waste_wait: 0
                }
            ),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub floor: i32,
    /// What is likely to come on top of that, in hundredths of a move.
    pub more: i32,
}

pub(super) struct Remaining<'a> {
    rules: &'a CompiledRules<'a>,
    /// Whether each card that is still to go home takes a move to do so.
    counts_cards: bool,
    /// Whether every card of the stock has to be drawn or dealt.
    counts_draws: bool,
    /// Each card's place on its foundation, where one pack goes up in suit.
    rungs: Option<[u8; 64]>,
    weights: Weights,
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
        Self {
            rules,
            counts_cards,
            counts_draws: rules.wanted == pack.size() && !(refills_from_the_stock || model.stock.auto),
            rungs: goes_up_in_suit.then(|| std::array::from_fn(rung)),
            weights: Weights::of(rules),
        }
    }

    /// Whether the guess is good enough to lead a search by itself.
    pub const fn is_informed(&self) -> bool {
        self.rungs.is_some()
    }

    #[inline]
    pub fn of<const CARDS: usize, const PILES: usize>(&self, board: &Board<CARDS, PILES>) -> Needs {
        let (rules, stock, mut needs) = (self.rules, &self.rules.model.stock, Needs::default());
        // A redeal may deal out the stock, and send cards home.
        if board.awaits_a_gathering(rules) {
            return needs;
        }
        let cards = rules.wanted.saturating_sub(board.count(rules.foundations())) as i32;
        if self.counts_cards {
            needs.floor = cards;
        }
        if self.counts_draws && board.in_stock(rules) > 0 {
            let at_once = if stock.deals == Deals::Columns {
                rules.groups[stock.to].piles.len()
            } else {
                stock.draw.most()
            };
            needs.floor += board.in_stock(rules).div_ceil(at_once.max(1)) as i32;
        }
        if let Some(rungs) = &self.rungs {
            let heights: [u8; 4] = std::array::from_fn(|suit| board.height(rules.talon + 1 + suit) as u8);
            let lead = board.count(rules.foundations()) as i32
                - 4 * i32::from(heights.into_iter().min().unwrap_or(0));
            let beneath = Beneath { rungs, heights, of_suit: [u8::MAX; 4], of_all: u8::MAX };
            needs.more =
                self.weights.card * cards + self.weights.lead * lead + self.of_the_talon(board, beneath);
            (0..rules.talon).for_each(|pile| self.add_pile(pile, board.pile(pile), beneath, &mut needs));
        }
        needs
    }

    /// A card over a lower one of its suit must move before it goes home. Cards that cannot leave together take a
    /// move each.
    #[inline]
    fn add_pile(&self, pile: usize, cards: &[u8], mut beneath: Beneath<'_>, needs: &mut Needs) {
        let Some((&bottom, rest)) = cards.split_first() else { return };
        let (group, weights) = (self.rules.group_of(pile), &self.weights);
        if group.zone == Zone::Cells || group.runs == Runs::Pick {
            needs.more += weights.in_cell * cards.len() as i32;
            return;
        }
        let covering =
            |wait: u8| weights.over_wanted * i32::from(wait == 0) + weights.over_next * i32::from(wait == 1);
        let (mut under, mut down) = (bottom, i32::from(bottom >= DOWN));
        let mut of_a_run = weights.run + covering(beneath.cover_with(bottom).wait);
        let (mut run_must_move, mut run_may_have_to, mut blockers) = (false, false, 0);
        for &card in rest {
            let joins = under < DOWN && card < DOWN && group.goes_along(under, card);
            let Cover { over_own_suit, over_lower, wait } = beneath.cover_with(card);
            (run_must_move, run_may_have_to) = (run_must_move & joins, run_may_have_to & joins);
            blockers += i32::from(over_own_suit & !run_must_move);
            needs.more +=
                weights.over_lower * i32::from(over_lower & !run_may_have_to) + of_a_run * i32::from(!joins);
            (run_must_move, run_may_have_to) = (run_must_move | over_own_suit, run_may_have_to | over_lower);
            (under, down, of_a_run) = (card, down + i32::from(card >= DOWN), of_a_run + covering(wait));
        }
        let is_rooted = bottom < DOWN && beneath.rungs[face(bottom)] + 1 == self.rules.pack.ranks;
        needs.more += weights.column
            + weights.rooted * i32::from(is_rooted)
            + weights.blocker * blockers
            + (weights.down + weights.deep * down) * down;
        // A refill takes the card away for nothing.
        needs.floor += if group.is_source { 0 } else { blockers };
    }

    #[inline]
    fn of_the_talon<const CARDS: usize, const PILES: usize>(
        &self,
        board: &Board<CARDS, PILES>,
        mut beneath: Beneath<'_>,
    ) -> i32 {
        let (weights, mut is_over_wanted) = (&self.weights, false);
        let of_card = |&card: &u8| {
            let Cover { over_own_suit, over_lower, wait } = beneath.cover_with(card);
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
    /// Of each suit's foundation.
    heights: [u8; 4],
    of_suit: [u8; 4],
    of_all: u8,
}

struct Cover {
    over_own_suit: bool,
    over_lower: bool,
    /// How many cards must go to its foundation first.
    wait: u8,
}

impl Beneath<'_> {
    #[inline]
    fn cover_with(&mut self, card: u8) -> Cover {
        let (rung, suit) = (self.rungs[face(card)], face(card) / 13 % 4);
        let wait = rung.saturating_sub(self.heights[suit]);
        let cover = Cover { over_own_suit: rung > self.of_suit[suit], over_lower: rung > self.of_all, wait };
        (self.of_suit[suit], self.of_all) = (rung.min(self.of_suit[suit]), rung.min(self.of_all));
        cover
    }
}
