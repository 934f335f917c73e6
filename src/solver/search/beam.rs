//! Beam search: layer by layer, keeping only the most promising positions. It finds wins and proves nothing.
//!
//! A beam fills up with near copies of its best position unless it is made not to. So positions have a
//! *kind*, and a layer keeps the best of each. A game may also fall into *stages*, such as the play between
//! two deals. Each is searched until it stops improving, and its best positions begin the next.

use super::{Answer, Budget, Finding, Halt, KeyTable, Lease, Moves, Puzzle, mix};

/// Wider layers take too long to sort between two looks at the clock.
const WIDEST: usize = 1 << 13;
/// With this many slots for each position wanted, two good kinds seldom share one.
const SLOTS_PER_PLACE: usize = 16;
/// A layer keeps one more position of each kind for so much more width.
const WIDTH_PER_VARIANT: usize = 512;

/// What a beam needs to know of a game beyond its moves, which are those that stay within a stage.
pub(crate) trait Terrain: Puzzle {
    /// How many layers in a row may bring no improvement before a stage ends.
    fn patience(&self, state: &Self::State) -> usize;

    /// The move that leads into the next stage, if there is one from here.
    fn exit(&self, _state: &Self::State) -> Option<Self::Move> {
        None
    }

    /// Rates a position, unless it is hopeless.
    fn rate(&self, state: &Self::State) -> Option<Rating>;
}

#[derive(Clone, Copy)]
pub(crate) struct Rating {
    /// Lower is better.
    pub(crate) cost: i32,
    /// A hash of the whole position.
    pub(crate) identity: u64,
    /// A hash of the progress that cannot be undone.
    pub(crate) kind: u64,
}

/// The cheapest item offered of each kind.
struct Shortlist<T> {
    /// For each slot, one more than the index of its item.
    slots: Vec<u32>,
    items: Vec<(Rating, u32, T)>,
    variants: u64,
    salt: u64,
    lease: Lease,
}

impl<T> Shortlist<T> {
    fn new(width: usize, salt: u64, budget: &Budget) -> Result<Self, Halt> {
        let (mut slots, mut lease) = (Vec::new(), budget.memory().lease());
        let count = (width * SLOTS_PER_PLACE).next_power_of_two();
        lease.reserve(&mut slots, count)?;
        slots.resize(count, 0);
        Ok(Self { slots, items: Vec::new(), variants: 1 + (width / WIDTH_PER_VARIANT) as u64, salt, lease })
    }

    /// Calls `item`, which may withdraw the offer, only if the rating is the best of its kind so far.
    #[inline]
    fn offer(&mut self, rating: Rating, item: impl FnOnce() -> Option<T>) -> Result<(), Halt> {
        let variant = ((mix(rating.identity ^ self.salt) >> 32) * self.variants) >> 32;
        let slot = (mix(rating.kind ^ self.salt ^ variant) >> 32) as usize & (self.slots.len() - 1);
        let rival = self.items.get_mut((self.slots[slot] as usize).wrapping_sub(1));
        if rival.as_ref().is_some_and(|(best, ..)| best.cost <= rating.cost) {
            return Ok(());
        }
        let Some(item) = item() else { return Ok(()) };
        if let Some(rival) = rival {
            *rival = (rating, slot as u32, item);
        } else {
            self.lease.reserve(&mut self.items, 1)?;
            self.items.push((rating, slot as u32, item));
            self.slots[slot] = self.items.len() as u32;
        }
        Ok(())
    }

    /// Empties the list, and gives its cheapest items in order.
    fn take(&mut self, count: usize) -> impl Iterator<Item = (Rating, T)> {
        let order = |(rating, slot, _): &(Rating, u32, T)| (rating.cost, *slot);
        self.items.iter().for_each(|&(_, slot, _)| self.slots[slot as usize] = 0);
        if self.items.len() > count {
            self.items.select_nth_unstable_by_key(count, order);
            self.items.truncate(count);
        }
        self.items.sort_unstable_by_key(order);
        self.items.drain(..).map(|(rating, _, item)| (rating, item))
    }
}

/// A position, with the index in the trail of the move that reached it.
#[derive(Clone)]
struct Node<State> {
    state: State,
    link: Option<u32>,
}

/// One pass from the start at a fixed width.
struct Sweep<T: Terrain> {
    width: usize,
    layer: Vec<Node<T::State>>,
    spare: Vec<Node<T::State>>,
    /// How many of the layer have been expanded.
    expanded: usize,
    /// Moves from the layer, with the index of the node that each starts from.
    children: Shortlist<(u32, T::Move)>,
    /// The stage's positions that have a way out of it.
    exits: Shortlist<(Node<T::State>, T::Move)>,
    seen: KeyTable<1>,
    /// Every move kept, with the index of the one before it.
    trail: Vec<(Option<u32>, T::Move)>,
    moves: Moves<T::Move>,
    least_cost: i32,
    idle_layers: usize,
    lease: Lease,
}

impl<T: Terrain> Sweep<T> {
    fn new(start: &T::State, width: usize, salt: u64, budget: &mut Budget) -> Result<Self, Halt> {
        budget.spend(width as u64)?;
        let mut sweep = Self {
            width,
            layer: Vec::new(),
            spare: Vec::new(),
            expanded: 0,
            children: Shortlist::new(width, salt, budget)?,
            exits: Shortlist::new(width, salt, budget)?,
            seen: KeyTable::new(budget),
            trail: Vec::new(),
            moves: Moves::default(),
            least_cost: i32::MAX,
            idle_layers: 0,
            lease: budget.memory().lease(),
        };
        sweep.lease.reserve(&mut sweep.layer, width)?;
        sweep.lease.reserve(&mut sweep.spare, width)?;
        sweep.layer.push(Node { state: start.clone(), link: None });
        Ok(sweep)
    }

    fn run(&mut self, terrain: &T, budget: &mut Budget) -> Answer<Vec<T::Move>> {
        while let Some(first) = self.layer.first() {
            let patience = terrain.patience(&first.state).saturating_add(self.width.ilog2() as usize);
            while self.expanded < self.layer.len() {
                if let Some(line) = self.expand(terrain, budget)? {
                    return Ok(Finding::Win(line));
                }
                self.expanded += 1;
            }
            self.expanded = 0;
            self.lease.reserve(&mut self.trail, 2 * self.width)?;
            self.next_layer(terrain, budget)?;
            if self.layer.is_empty() || self.idle_layers > patience {
                self.next_stage(terrain, budget);
            }
        }
        Ok(Finding::Nothing)
    }

    /// Offers the exit and the children of the next node, and gives the line if it finds a win.
    fn expand(&mut self, terrain: &T, budget: &mut Budget) -> Result<Option<Vec<T::Move>>, Halt> {
        let node = &self.layer[self.expanded];
        if terrain.is_won(&node.state) {
            return Ok(Some(self.line_to(node.link)));
        }
        self.moves.clear();
        terrain.moves(&node.state, &mut self.moves);
        budget.spend(1 + self.moves.len() as u64)?;
        if let Some(exit) = terrain.exit(&node.state)
            && let Some(rating) = terrain.rate(&node.state)
        {
            self.exits.offer(rating, || Some((node.clone(), exit)))?;
        }
        for &step in self.moves.iter() {
            let mut child = node.state.clone();
            terrain.play(&mut child, step);
            if terrain.is_won(&child) {
                return Ok(Some([self.line_to(node.link), vec![step]].concat()));
            }
            let Some(rating) = terrain.rate(&child) else { continue };
            let unseen = || (!self.seen.contains([rating.identity])).then_some((self.expanded as u32, step));
            self.children.offer(rating, unseen)?;
        }
        Ok(None)
    }

    fn next_layer(&mut self, terrain: &T, budget: &mut Budget) -> Result<(), Halt> {
        self.idle_layers += 1;
        self.spare.clear();
        for (rating, (parent, step)) in self.children.take(self.width) {
            self.seen.insert([rating.identity], budget)?;
            if rating.cost < self.least_cost {
                (self.least_cost, self.idle_layers) = (rating.cost, 0);
            }
            self.spare.push(self.layer[parent as usize].clone().after(step, terrain, &mut self.trail));
        }
        std::mem::swap(&mut self.layer, &mut self.spare);
        Ok(())
    }

    fn next_stage(&mut self, terrain: &T, budget: &Budget) {
        (self.least_cost, self.idle_layers, self.seen) = (i32::MAX, 0, KeyTable::new(budget));
        self.layer.clear();
        for (_, (node, exit)) in self.exits.take(self.width) {
            self.layer.push(node.after(exit, terrain, &mut self.trail));
        }
    }

    fn line_to(&self, link: Option<u32>) -> Vec<T::Move> {
        let entry = |link: Option<u32>| link.map(|index| self.trail[index as usize]);
        let backwards = std::iter::successors(entry(link), |&(before, _)| entry(before));
        let mut line: Vec<_> = backwards.map(|(_, step)| step).collect();
        line.reverse();
        line
    }
}

impl<State> Node<State> {
    fn after<T>(mut self, step: T::Move, terrain: &T, trail: &mut Vec<(Option<u32>, T::Move)>) -> Self
    where
        T: Terrain<State = State>,
    {
        terrain.play(&mut self.state, step);
        trail.push((self.link, step));
        self.link = Some(trail.len() as u32 - 1);
        self
    }
}

/// Sweeps a game again and again, each time twice as wide. Each position rated is a node.
pub(crate) struct Beam<T: Terrain> {
    terrain: T,
    start: T::State,
    width: usize,
    sweeps: u64,
    sweep: Option<Sweep<T>>,
}

impl<T: Terrain> Beam<T> {
    pub(crate) const fn new(terrain: T, start: T::State, first_width: usize) -> Self {
        Self { terrain, start, width: first_width, sweeps: 0, sweep: None }
    }

    /// Searches until a win or a halt. After [`Halt::Slice`] it goes on where it left off.
    pub(crate) fn run(&mut self, budget: &mut Budget) -> Answer<Vec<T::Move>> {
        loop {
            let sweep = match &mut self.sweep {
                Some(sweep) => sweep,
                none => none.insert(Sweep::new(
                    &self.start,
                    self.width,
                    mix(self.sweeps ^ budget.seed()),
                    budget,
                )?),
            };
            if let win @ Finding::Win(_) = sweep.run(&self.terrain, budget)? {
                return Ok(win);
            }
            (self.width, self.sweeps, self.sweep) = ((2 * self.width).min(WIDEST), self.sweeps + 1, None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Race;
    use super::*;

    /// Spell a word of bits, a stage for every four. A zero always looks cheaper than a one.
    struct Spelling(u64);

    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Stroke {
        Bit(u64),
        Pause,
    }

    impl Puzzle for Spelling {
        /// The bits so far under a leading one, and how many the stage still takes.
        type State = (u64, u8);
        type Move = Stroke;

        fn is_won(&self, &(word, _): &(u64, u8)) -> bool {
            word == self.0
        }

        fn moves(&self, &(_, left): &(u64, u8), moves: &mut Moves<Stroke>) {
            moves.extend([0, 1].map(Stroke::Bit).into_iter().filter(|_| left > 0));
        }

        fn play(&self, (word, left): &mut (u64, u8), step: Stroke) {
            (*word, *left) = match step {
                Stroke::Bit(bit) => (*word << 1 | bit, *left - 1),
                Stroke::Pause => (*word, 4),
            };
        }
    }

    impl Terrain for Spelling {
        fn patience(&self, _: &(u64, u8)) -> usize {
            4
        }

        fn exit(&self, &(word, left): &(u64, u8)) -> Option<Stroke> {
            (left == 0 && word < self.0).then_some(Stroke::Pause)
        }

        fn rate(&self, &(word, _): &(u64, u8)) -> Option<Rating> {
            Some(Rating { cost: word.count_ones() as i32, identity: word, kind: word })
        }
    }

    #[test]
    fn the_beam_widens_until_it_holds_the_win_in_slices_or_not() {
        let beam = || Beam::new(Spelling(0b1_1001_0100), (1, 4), 1);
        let stage = |bits: [u64; 4]| bits.map(Stroke::Bit).to_vec();
        let line = [stage([1, 0, 0, 1]), vec![Stroke::Pause], stage([0, 1, 0, 0])].concat();
        let (mut whole, mut sliced) = (Budget::of_nodes(99_000), Budget::of_nodes(99_000));
        assert_eq!(beam().run(&mut whole), Ok(Finding::Win(line.clone())));
        let mut paused = beam();
        assert_eq!(Race::new().with(1, |budget| paused.run(budget)).run(&mut sliced), Ok(Finding::Win(line)));
        assert_eq!(whole.nodes(), sliced.nodes());
    }

    #[test]
    fn a_beam_never_reports_a_loss() {
        assert_eq!(Beam::new(Spelling(0), (1, 4), 1).run(&mut Budget::of_nodes(50_000)), Err(Halt::Nodes));
    }
}
