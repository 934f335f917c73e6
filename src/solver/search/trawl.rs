//! The cheapest way through a game: a trawl goes layer by layer, and drops what cannot beat the best result known.
//!
//! A layer that is too wide keeps only its most promising positions. A trawl that never had to do that has looked
//! at everything, and so proves that nothing is cheaper.

use std::collections::VecDeque;

use super::ledger::Ledger;
use super::{Budget, Halt, Lease};

const NO_LINK: u32 = u32::MAX;
const FEWEST_SLOTS: usize = 256;
/// A layer that is cut keeps one state of each kind for so much width. It would otherwise fill up
/// with near copies of its best state, and end with it.
const WIDTH_PER_VARIANT: usize = 64;

/// A game whose lines have results, of which the lowest is wanted. A state holds what was spent to reach it.
pub(crate) trait Costed {
    type State: Clone;
    type Move: Copy;

    /// Whether a position can come up again in a later layer.
    const RECURS: bool;
    /// What making a state costs, in nodes.
    const NODES: u64 = 1;

    /// Lists the moves, each with the state that it leads to. Some cheapest line must be left among them.
    fn branch(&self, state: &Self::State, branches: &mut Vec<(Self::Move, Self::State)>);

    /// Says that the trawl can no longer prove anything, so moves that seldom help may be left out.
    fn forgo_proof(&mut self) {}

    /// How many layers on a move leads, so that states which have spent alike are set side by side. At least 1.
    fn layers(&self, _step: Self::Move) -> usize {
        1
    }

    /// The result of a line that ends here, if one may.
    fn result(&self, state: &Self::State) -> Option<i32>;

    /// What is known at once of the guess that [`Costed::appraise`] would give.
    fn least_guess(&self, _state: &Self::State) -> i32 {
        i32::MIN
    }

    /// `None` only if going on from here surely gives no result below `bound`.
    fn appraise(&self, state: &Self::State, bound: i32) -> Option<Appraisal>;

    /// A dearer test of the same, which is put only to the states that are kept.
    fn may_beat(&mut self, _state: &Self::State, _bound: i32, _budget: &mut Budget) -> Result<bool, Halt> {
        Ok(true)
    }

    /// Of two states with the same key, the one that has spent less is no worse.
    fn spent(&self, state: &Self::State) -> i32;

    /// Whether `one` makes `other`, which has the same identity, needless. A game with no keys must compare positions.
    fn is_as_good(&self, one: &Self::State, other: &Self::State) -> bool {
        self.spent(one) <= self.spent(other)
    }

    /// The exact position, which a game that recurs must give. It replaces the identity while a proof is possible.
    fn key(&mut self, _state: &Self::State) -> &[u8] {
        &[]
    }

    /// How many layers in a row may promise nothing better before a trawl that can prove nothing is given up.
    fn patience(&self) -> usize {
        usize::MAX
    }

    /// What a state holds on the heap.
    fn heap_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Appraisal {
    /// Orders the states of a layer. Lower is better.
    pub(crate) guess: i32,
    /// A hash of the position.
    pub(crate) identity: u64,
    /// A hash of its lasting progress, or 0 in a game that needs no variety.
    pub(crate) kind: u32,
}

/// What a trawl came to.
pub(crate) struct Trawled<Line> {
    /// The cheapest line that it found below the bound, even if it was halted.
    pub(crate) line: Option<Line>,
    /// Whether no line is cheaper than that one, or than the bound if there is none.
    pub(crate) is_complete: Result<bool, Halt>,
}

impl<Line> Trawled<Line> {
    pub(crate) fn map<Other>(self, translate: impl FnOnce(Line) -> Other) -> Trawled<Other> {
        Trawled { line: self.line.map(translate), is_complete: self.is_complete }
    }
}

/// Looks for a line of one move or more with a result below `bound`, keeping so many states of each layer.
pub(crate) fn trawl<G: Costed>(
    game: &mut G,
    start: G::State,
    bound: i32,
    width: usize,
    budget: &mut Budget,
) -> Trawled<Vec<G::Move>> {
    let mut trawl = Trawl {
        game,
        bound,
        line: None,
        width,
        ahead: VecDeque::new(),
        was_ever_cut: false,
        ledger: Ledger::new(budget),
        trail: Vec::new(),
        lease: budget.memory().lease(),
    };
    let is_complete = trawl.run(start, budget);
    Trawled { line: trawl.line, is_complete }
}

struct Child<G: Costed> {
    state: G::State,
    appraisal: Appraisal,
    step: G::Move,
    /// The index in the trail of the move before.
    link: u32,
}

impl Appraisal {
    /// The guess, with ties broken at random.
    const fn rank(self) -> i64 {
        (self.guess as i64) << 32 | self.identity as u32 as i64
    }
}

/// The states that the next layer is chosen from. None is made needless by an earlier one.
struct Layer<G: Costed> {
    width: usize,
    children: Vec<Child<G>>,
    /// Open addressing by identity: one more than the index of a child.
    slots: Vec<u32>,
    /// No child of this rank or above will be kept.
    cutoff: i64,
    was_ever_cut: bool,
    lease: Lease,
}

impl<G: Costed> Layer<G> {
    fn new(width: usize, budget: &Budget) -> Self {
        let lease = budget.memory().lease();
        Self { width, children: Vec::new(), slots: Vec::new(), cutoff: i64::MAX, was_ever_cut: false, lease }
    }

    #[inline]
    fn offer(&mut self, game: &G, child: Child<G>) -> Result<(), Halt> {
        if 2 * self.children.len() >= self.slots.len() {
            self.make_room(game)?;
        }
        let mut slot = self.home(child.appraisal);
        while let Some(rival) = self.children.get_mut((self.slots[slot] as usize).wrapping_sub(1)) {
            if rival.appraisal.identity == child.appraisal.identity {
                if game.is_as_good(&rival.state, &child.state) {
                    return Ok(());
                } else if game.is_as_good(&child.state, &rival.state) {
                    *rival = child;
                    return Ok(());
                }
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.children.push(child);
        self.slots[slot] = self.children.len() as u32;
        Ok(())
    }

    #[inline]
    fn home(&self, appraisal: Appraisal) -> usize {
        (appraisal.identity >> 32) as usize & (self.slots.len() - 1)
    }

    #[cold]
    fn make_room(&mut self, game: &G) -> Result<(), Halt> {
        if self.children.len() / 2 >= self.width {
            self.cut();
        }
        let slots = (4 * self.children.len()).next_power_of_two().max(self.slots.len()).max(FEWEST_SLOTS);
        // The layer being expanded takes as much again.
        self.lease
            .resize(slots.saturating_mul(size_of::<Child<G>>() + game.heap_bytes() + size_of::<u32>()))?;
        self.children.reserve_exact(slots / 2 - self.children.len());
        self.slots.clear();
        self.slots.resize(slots, 0);
        for index in 0..self.children.len() {
            let mut slot = self.home(self.children[index].appraisal);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (slots - 1);
            }
            self.slots[slot] = index as u32 + 1;
        }
        Ok(())
    }

    fn cut(&mut self) {
        if self.children.len() <= self.width {
            return;
        }
        let entry =
            |(index, child): (usize, &Child<G>)| (child.appraisal.kind, child.appraisal.rank(), index as u32);
        let mut kept: Vec<_> = self.children.iter().enumerate().map(entry).collect();
        if kept[0].0 != 0 {
            let variants = self.width.div_ceil(WIDTH_PER_VARIANT);
            kept.sort_unstable();
            kept = kept
                .chunk_by(|one, other| one.0 == other.0)
                .flat_map(|kind| kind.iter().take(variants))
                .copied()
                .collect();
        }
        if kept.len() > self.width {
            self.cutoff = kept.select_nth_unstable_by_key(self.width, |&(_, rank, index)| (rank, index)).1.1;
            kept.truncate(self.width);
        }
        let mut is_kept = vec![false; self.children.len()];
        kept.iter().for_each(|&(.., index)| is_kept[index as usize] = true);
        let mut is_kept = is_kept.into_iter();
        self.children.retain(|_| is_kept.next() == Some(true));
        self.was_ever_cut = true;
    }

    /// Gives up the children that are kept, in exchange for an empty list.
    fn take(&mut self, kept: &mut Vec<Child<G>>) {
        self.cut();
        std::mem::swap(kept, &mut self.children);
        self.slots.fill(0);
        self.cutoff = i64::MAX;
    }
}

struct Trawl<'a, G: Costed> {
    game: &'a mut G,
    bound: i32,
    line: Option<Vec<G::Move>>,
    width: usize,
    /// The layers to come, the next one first.
    ahead: VecDeque<Layer<G>>,
    was_ever_cut: bool,
    ledger: Ledger,
    /// Every move kept, with the index of the one before it.
    trail: Vec<(u32, G::Move)>,
    lease: Lease,
}

impl<G: Costed> Trawl<'_, G> {
    fn run(&mut self, start: G::State, budget: &mut Budget) -> Result<bool, Halt> {
        let (mut layer, mut branches) = (Vec::new(), Vec::new());
        let (mut least_guess, mut idle_layers) = (i32::MAX, 0);
        self.expand(&start, NO_LINK, &mut branches, budget)?;
        while self.ahead.iter().any(|layer| !layer.children.is_empty())
            && !(self.was_ever_cut && idle_layers > self.game.patience())
        {
            self.ahead[0].take(&mut layer);
            self.was_ever_cut |= self.ahead[0].was_ever_cut;
            if self.was_ever_cut {
                self.game.forgo_proof();
            }
            self.ahead.rotate_left(1);
            self.lease.reserve(&mut self.trail, layer.len())?;
            idle_layers += 1;
            if G::RECURS {
                layer.retain(|child| !self.was_reached_as_cheaply(child.appraisal, &child.state));
                for child in &layer {
                    self.ledger.note(child.appraisal.identity, self.game.spent(&child.state), budget)?;
                }
            }
            for Child { state, appraisal, step, link } in layer.drain(..) {
                if appraisal.guess < least_guess {
                    (least_guess, idle_layers) = (appraisal.guess, 0);
                }
                let own_link = u32::try_from(self.trail.len()).map_err(|_| Halt::Memory)?;
                self.trail.push((link, step));
                self.expand(&state, own_link, &mut branches, budget)?;
            }
        }
        Ok(!self.was_ever_cut)
    }

    #[inline]
    fn was_reached_as_cheaply(&self, appraisal: Appraisal, state: &G::State) -> bool {
        self.ledger.least_spent(appraisal.identity).is_some_and(|least| least <= self.game.spent(state))
    }

    #[inline]
    fn expand(
        &mut self,
        state: &G::State,
        link: u32,
        branches: &mut Vec<(G::Move, G::State)>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        if self.game.may_beat(state, self.bound, budget)? {
            self.game.branch(state, branches);
        }
        budget.spend(G::NODES * (1 + branches.len() as u64))?;
        for (step, state) in branches.drain(..) {
            if let Some(result) = self.game.result(&state).filter(|&result| result < self.bound) {
                (self.bound, self.line) = (result, Some(self.line_to(link, step)));
            }
            let layer = self.game.layers(step) - 1;
            while self.ahead.len() <= layer {
                self.ahead.push_back(Layer::new(self.width, budget));
            }
            if i64::from(self.game.least_guess(&state)) << 32 >= self.ahead[layer].cutoff {
                continue;
            }
            let Some(mut appraisal) = self.game.appraise(&state, self.bound) else { continue };
            if appraisal.rank() >= self.ahead[layer].cutoff {
                continue;
            }
            if G::RECURS {
                if !self.was_ever_cut {
                    appraisal.identity = self.ledger.identify(self.game.key(&state), budget)?;
                }
                if self.was_reached_as_cheaply(appraisal, &state) {
                    continue;
                }
            }
            let layer = &mut self.ahead[layer];
            layer.offer(self.game, Child { state, appraisal, step, link })?;
            self.was_ever_cut |= layer.was_ever_cut;
        }
        Ok(())
    }

    fn line_to(&self, link: u32, last: G::Move) -> Vec<G::Move> {
        let before = |&(link, _): &(u32, G::Move)| self.trail.get(link as usize).copied();
        let mut line: Vec<_> =
            std::iter::successors(Some((link, last)), before).map(|(_, step)| step).collect();
        line.reverse();
        line
    }
}
