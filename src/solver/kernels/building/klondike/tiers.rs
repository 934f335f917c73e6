//! Depth-first search of a variant, which first asks a looser variant about every state that it meets.
//!
//! Most hard deals are hard because of the many ways to thin the talon once the game is already lost in the
//! columns. A variant with a reserve has none of those ways, and so refutes such a state at little cost.
//!
//! Only finished results are remembered, so a search may stop anywhere and start again in another order.

use super::state::{Key, State};
use super::steps::Step;
use super::variant::{Variant, WorryBack};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::{Budget, CostTable, Halt, Lease, mix};

/// Room kept for one state's steps, so that the list grows under the memory limit.
const STEPS_HEADROOM: usize = 128;
/// Bounds the recursion, and with it the stack.
const MOST_OPEN: usize = 1200;
/// So many steps listed cost as much as a node. A large reserve can supply parents in thousands of ways.
const STEPS_PER_NODE: usize = 16;
/// How many eighths of the talon each looser tier keeps in order, as they join.
const ORDERED_EIGHTHS: [u32; 4] = [1, 3, 5, 7];
/// Each tier joins when so many times more nodes have been spent than for the last.
const JOINING_FACTOR: u64 = 4;

struct Tier<'a, const PACKS: usize> {
    variant: Variant<'a, PACKS>,
    /// For each key, the lowest cursor known to lose,
    lost: CostTable<2>,
    /// and the highest known to win, counted from the far end. The first tier stops at a win and keeps none.
    won: CostTable<2>,
}

impl<'a, const PACKS: usize> Tier<'a, PACKS> {
    fn new(variant: Variant<'a, PACKS>, budget: &Budget) -> Self {
        Self { variant, lost: CostTable::new(budget), won: CostTable::new(budget) }
    }

    fn key(&self, state: &State<PACKS>) -> Key {
        state.key(self.variant.drawing.draw)
    }

    fn is_known_won(&self, state: &State<PACKS>, key: Key) -> bool {
        state.is_won(self.variant.drawing.ordered)
            || self.won.cost(key).is_some_and(|ahead| ahead <= usize::from(!state.talon.cursor))
    }

    fn is_known_lost(&self, state: &State<PACKS>, key: Key) -> bool {
        self.lost.cost(key).is_some_and(|cursor| cursor <= usize::from(state.talon.cursor))
    }

    /// Records the loss of a state and its `group`, and of the passes that it could draw its way to.
    fn record_loss(
        &mut self,
        mut state: State<PACKS>,
        group: &[Key],
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        for &key in group {
            self.lost.improve(key, state.talon.cursor.into(), budget)?;
        }
        while let Some(talon) = self.variant.drawing.redealt(state.talon) {
            state.talon = talon;
            if !self.lost.improve(self.key(&state), 0, budget)? {
                break;
            }
        }
        Ok(())
    }
}

/// The search of one settled state.
///
/// It starts again after each of a series of growing slices, with a new order and now and then a new
/// tier. So an easy deal pays for no tier, and no early mistake holds up a win for long.
pub(super) struct Tiers<'a, const PACKS: usize> {
    /// The variant to solve, then ever looser ones.
    tiers: Vec<Tier<'a, PACKS>>,
    /// Whether this round asks the looser tiers.
    asks_looser: bool,
    /// The steps yet to be tried from every state on the path, end to end.
    steps: Vec<Step<PACKS>>,
    /// The states under way, each followed by its *group*: those met so far that differ only in which loose
    /// cards are up. They can be turned into each other, so none is known to be lost until all are.
    open: Vec<Key>,
    /// The winning steps, last first.
    line: Vec<Step<PACKS>>,
    /// Varies the order of steps, unless it is 0.
    seed: u64,
    lease: Lease,
    start: State<PACKS>,
    /// The nodes of the first slice and of the next, and of all that are over.
    first_slice: u64,
    slice: u64,
    spent: u64,
}

impl<'a, const PACKS: usize> Tiers<'a, PACKS> {
    pub(super) fn new(
        variant: Variant<'a, PACKS>,
        start: State<PACKS>,
        first_slice: u64,
        budget: &Budget,
    ) -> Self {
        Self {
            tiers: vec![Tier::new(variant, budget)],
            asks_looser: false,
            steps: Vec::new(),
            open: Vec::new(),
            line: Vec::new(),
            seed: 0,
            lease: budget.memory().lease(),
            start,
            first_slice,
            slice: first_slice,
            spent: 0,
        }
    }

    /// The steps that win, if any do. After [`Halt::Slice`] it goes on with its next slice.
    pub(super) fn run(&mut self, budget: &mut Budget) -> Result<Option<Vec<Step<PACKS>>>, Halt> {
        let start = self.start;
        loop {
            match budget.slice(self.slice, |budget| self.wins(0, &start, budget)) {
                Err(Halt::Slice) => self.begin_again(budget),
                wins => return Ok(wins?.then(|| self.line.drain(..).rev().collect())),
            }
            if budget.slice_is_spent() {
                return Err(Halt::Slice);
            }
        }
    }

    fn begin_again(&mut self, budget: &Budget) {
        (self.slice, self.spent) = (self.slice + self.first_slice.div_ceil(6), self.spent + self.slice);
        self.seed = self.spent;
        self.asks_looser = PACKS == 1 || !self.asks_looser;
        self.steps.clear();
        self.open.clear();
        let (variant, joined) = (self.tiers[0].variant, self.tiers.len() - 1);
        let ordered = (self.start.talon.left & variant.drawing.ordered).count_ones();
        // With two packs a looser game is nearly always won, so its tiers come late and get every other round.
        let first_join = if PACKS == 1 { self.first_slice } else { 100 * self.first_slice };
        if let Some(eighths) = ORDERED_EIGHTHS.get(joined)
            && ordered > 0
            && self.spent >= first_join * JOINING_FACTOR.pow(joined as u32)
        {
            self.tiers.insert(1, Tier::new(variant.with_ordered(ordered * eighths / 8), budget));
        }
    }

    fn wins(&mut self, level: usize, state: &State<PACKS>, budget: &mut Budget) -> Result<bool, Halt> {
        let tier = &self.tiers[level];
        let key = tier.key(state);
        if tier.is_known_lost(state, key) {
            return Ok(false);
        } else if tier.is_known_won(state, key) {
            return Ok(true);
        }
        let group = self.open.len();
        self.open(key, budget)?;
        let wins =
            !self.is_refuted(level, state, budget)? && self.some_step_wins(level, state, group, budget)?;
        let tier = &mut self.tiers[level];
        if !wins {
            tier.record_loss(*state, &self.open[group..], budget)?;
        } else if level > 0 {
            tier.won.improve(key, usize::from(!state.talon.cursor), budget)?;
        }
        self.open.truncate(group);
        Ok(wins)
    }

    fn open(&mut self, key: Key, budget: &mut Budget) -> Result<(), Halt> {
        self.open.push(key);
        if self.open.len() > MOST_OPEN { Err(Halt::Memory) } else { budget.tick() }
    }

    /// Whether the state is lost even under the next tier's looser rules.
    fn is_refuted(&mut self, level: usize, state: &State<PACKS>, budget: &mut Budget) -> Result<bool, Halt> {
        let Some(looser) = self.tiers.get(level + 1).filter(|_| self.asks_looser) else { return Ok(false) };
        let adopted = looser.variant.adopt(*state, self.tiers[level].variant.drawing.ordered, |_, _| {});
        Ok(!self.wins(level + 1, &adopted, budget)?)
    }

    fn some_step_wins(
        &mut self,
        level: usize,
        state: &State<PACKS>,
        group: usize,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let first = self.list_steps(level, state, budget)?;
        let tier = &self.tiers[level];
        let is_known_to_win = |step| {
            let next = tier.variant.play(step, |_, _| {});
            tier.is_known_won(&next, tier.key(&next))
        };
        // A looser tier is asked about one neighbour after another, so it often knows a winning step already.
        let mut wins = level > 0 && self.steps[first..].iter().any(is_known_to_win);
        while !wins
            && let Some(best) = (first..self.steps.len()).max_by_key(|&index| self.steps[index].promise)
        {
            let step = self.steps.swap_remove(best);
            let tier = &self.tiers[level];
            let next = tier.variant.play(&step, |_, _| {});
            let may_cycle = tier.variant.worry_back != WorryBack::Never && next.free == state.free;
            wins = if may_cycle {
                self.joins_group_and_wins(level, &next, group, budget)?
            } else {
                self.wins(level, &next, budget)?
            };
            if wins && level == 0 {
                self.line.push(step);
            }
        }
        self.steps.truncate(first);
        Ok(wins)
    }

    fn joins_group_and_wins(
        &mut self,
        level: usize,
        state: &State<PACKS>,
        group: usize,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let tier = &self.tiers[level];
        let key = tier.key(state);
        if tier.is_known_won(state, key) {
            return Ok(true);
        } else if self.open[group..].contains(&key) || tier.is_known_lost(state, key) {
            return Ok(false);
        }
        self.open(key, budget)?;
        self.some_step_wins(level, state, group, budget)
    }

    /// Lists and rates a state's steps, and tells where they start.
    fn list_steps(&mut self, level: usize, state: &State<PACKS>, budget: &mut Budget) -> Result<usize, Halt> {
        self.lease.reserve(&mut self.steps, STEPS_HEADROOM)?;
        let (variant, first, fit) = (&self.tiers[level].variant, self.steps.len(), state.fit(0));
        variant.list_steps(state, &fit, &mut self.steps);
        let steps = &mut self.steps[first..];
        budget.spend((steps.len() / STEPS_PER_NODE) as u64)?;
        if steps.len() > 1 {
            variant.rate(state, &fit, steps);
        }
        if level == 0 && self.seed != 0 {
            for step in steps {
                self.seed = mix(self.seed) | 1;
                step.promise += (((self.seed >> 32) * tuned!("klondike.noise", 160) as u64) >> 32) as i32;
            }
        }
        Ok(first)
    }
}
