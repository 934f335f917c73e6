//! Best-first search over small positions that are copied. It is complete: no position is ever dropped.

use super::{Budget, Halt, Lease};

/// Which of a position's moves to list. Most searches end before they come to the unlikely ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    Likely,
    Unlikely,
}

/// A game as best-first search sees it.
pub(crate) trait Space {
    type State: Copy + Send + 'static;
    type Move: Copy;

    fn is_won(&self, state: &Self::State) -> bool;

    /// Adds one tier of moves, always the same for the same position and fewer than 65,536.
    fn moves(&self, state: &Self::State, tier: Tier, moves: &mut Vec<Self::Move>);

    fn play(&self, state: &mut Self::State, step: Self::Move);

    /// Records a position. If it is new, gives its cost: the lowest is searched first.
    fn admit(&mut self, state: &Self::State, budget: &mut Budget) -> Result<Option<i32>, Halt>;

    /// What is added to a position's cost while it waits for its unlikely moves.
    fn unlikely_cost(&self) -> i32;
}

/// Finds a winning line, or `None` once every position admitted has been searched. Each move played is a node.
pub(crate) fn best_first<S: Space>(
    space: &mut S,
    start: S::State,
    budget: &mut Budget,
) -> Result<Option<Vec<S::Move>>, Halt> {
    if space.is_won(&start) {
        return Ok(Some(Vec::new()));
    }
    let mut lease = budget.memory().lease();
    let mut queue = Queue::new(&mut lease)?;
    let mut trail = Vec::new();
    let answer = search(space, start, &mut queue, &mut trail, &mut lease, budget);
    if matches!(answer, Err(Halt::Stopped)) {
        budget.memory().free_later((queue, trail));
    }
    answer
}

fn search<S: Space>(
    space: &mut S,
    start: S::State,
    queue: &mut Queue<Waiting<S::State>>,
    trail: &mut Vec<Link>,
    lease: &mut Lease,
    budget: &mut Budget,
) -> Result<Option<Vec<S::Move>>, Halt> {
    let mut moves = Vec::with_capacity(64);
    let cost = space.admit(&start, budget)?.unwrap_or(0);
    queue.push(cost, Waiting { state: start, link: NONE, tier: Tier::Likely }, lease)?;

    while let Some((cost, parent)) = queue.pop() {
        moves.clear();
        space.moves(&parent.state, parent.tier, &mut moves);
        budget.spend(moves.len() as u64)?;
        lease.reserve(trail, moves.len())?;
        if parent.tier == Tier::Likely {
            let later = Waiting { tier: Tier::Unlikely, ..parent };
            queue.push(cost + space.unlikely_cost(), later, lease)?;
        }
        for (choice, &step) in moves.iter().enumerate() {
            let mut state = parent.state;
            space.play(&mut state, step);
            let link = Link { previous: parent.link, tier: parent.tier, choice: choice as u16 };
            if space.is_won(&state) {
                return Ok(Some(retrace(space, start, trail, link)));
            }
            if let Some(cost) = space.admit(&state, budget)? {
                let index = u32::try_from(trail.len()).ok().filter(|&index| index != NONE);
                let waiting = Waiting { state, link: index.ok_or(Halt::Memory)?, tier: Tier::Likely };
                trail.push(link);
                queue.push(cost, waiting, lease)?;
            }
        }
    }
    Ok(None)
}

/// Ends a list of indices.
const NONE: u32 = u32::MAX;

/// How a position was reached: all that is kept of it once it has been searched.
#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    tier: Tier,
    /// The move's place in the list of its tier.
    choice: u16,
}

fn retrace<S: Space>(space: &S, mut state: S::State, trail: &[Link], last: Link) -> Vec<S::Move> {
    let links: Vec<Link> =
        std::iter::successors(Some(last), |link| trail.get(link.previous as usize).copied()).collect();
    let mut moves = Vec::with_capacity(64);
    let follow = |link: &Link| {
        moves.clear();
        space.moves(&state, link.tier, &mut moves);
        let step = moves[usize::from(link.choice)];
        space.play(&mut state, step);
        step
    };
    links.iter().rev().map(follow).collect()
}

#[derive(Clone, Copy)]
struct Waiting<State> {
    state: State,
    link: u32,
    tier: Tier,
}

/// Costs beyond this, either way, count as equal.
const FARTHEST_COST: i32 = 1023;

/// A stack for each cost, as linked lists in one arena whose slots are used again.
struct Queue<Item> {
    heads: Vec<u32>,
    /// No stack below this one holds anything.
    lowest: usize,
    /// Each item, with the slot below it in its stack or in the list of vacant slots.
    slots: Vec<(Item, u32)>,
    vacant: u32,
}

impl<Item: Copy> Queue<Item> {
    fn new(lease: &mut Lease) -> Result<Self, Halt> {
        let heads = vec![NONE; 2 * FARTHEST_COST as usize + 1];
        let mut slots = Vec::new();
        lease.reserve(&mut slots, 512)?;
        Ok(Self { lowest: heads.len(), heads, slots, vacant: NONE })
    }

    #[inline]
    fn push(&mut self, cost: i32, item: Item, lease: &mut Lease) -> Result<(), Halt> {
        let stack = (cost.clamp(-FARTHEST_COST, FARTHEST_COST) + FARTHEST_COST) as usize;
        let entry = (item, self.heads[stack]);
        if let Some(slot) = self.slots.get_mut(self.vacant as usize) {
            self.heads[stack] = std::mem::replace(&mut self.vacant, slot.1);
            *slot = entry;
        } else {
            lease.reserve(&mut self.slots, 1)?;
            self.heads[stack] = self.slots.len() as u32;
            self.slots.push(entry);
        }
        self.lowest = self.lowest.min(stack);
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<(i32, Item)> {
        self.lowest += self.heads[self.lowest..].iter().position(|&head| head != NONE)?;
        let index = self.heads[self.lowest];
        let (item, below) = &mut self.slots[index as usize];
        self.heads[self.lowest] = std::mem::replace(below, self.vacant);
        self.vacant = index;
        Some((self.lowest as i32 - FARTHEST_COST, *item))
    }
}

#[cfg(test)]
mod tests {
    use super::super::KeyTable;
    use super::*;

    /// Reach `goal` from 0 on a ring of 1000. Adding 10 is likely and adding 4 is not.
    struct Ring {
        goal: u64,
        visited: KeyTable<1>,
    }

    impl Space for Ring {
        type State = u64;
        type Move = u64;

        fn is_won(&self, state: &u64) -> bool {
            *state == self.goal
        }

        fn moves(&self, _: &u64, tier: Tier, moves: &mut Vec<u64>) {
            moves.push(if tier == Tier::Likely { 10 } else { 4 });
        }

        fn play(&self, state: &mut u64, step: u64) {
            *state = (*state + step) % 1000;
        }

        fn admit(&mut self, state: &u64, budget: &mut Budget) -> Result<Option<i32>, Halt> {
            Ok(self.visited.insert([*state], budget)?.then_some(*state as i32 * 5 - 2000))
        }

        fn unlikely_cost(&self) -> i32 {
            50
        }
    }

    fn search(goal: u64, budget: &mut Budget) -> Result<Option<Vec<u64>>, Halt> {
        best_first(&mut Ring { goal, visited: KeyTable::new(budget) }, 0, budget)
    }

    #[test]
    fn a_line_may_need_unlikely_moves() {
        let line = search(998, &mut Budget::of_nodes(1000)).unwrap().unwrap();
        assert_eq!(line.iter().sum::<u64>() % 1000, 998);
    }

    #[test]
    fn it_runs_dry_only_after_every_move_of_every_position() {
        let budget = &mut Budget::of_nodes(1000);
        assert_eq!(search(7, budget), Ok(None));
        assert_eq!(budget.nodes(), 1000);
        assert_eq!(search(7, &mut Budget::of_nodes(999)), Err(Halt::Nodes));
    }
}
