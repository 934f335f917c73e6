//! Best-first search over small positions that are copied. It is complete: no position is ever dropped.

use super::{Budget, Halt, Lease, Moves, Puzzle, Tier};

/// Finds a winning line, or `None` once every position admitted has been searched. Each move played is a node.
///
/// `admit` records a position and, if it is new, gives its cost: the lowest is searched first. `unlikely_cost` is added
/// while a position waits for its unlikely moves.
pub(crate) fn best_first<P: Puzzle<State: Copy + Send + 'static>>(
    puzzle: &P,
    start: P::State,
    admit: impl FnMut(&P::State, &mut Budget) -> Result<Option<i32>, Halt>,
    unlikely_cost: i32,
    budget: &mut Budget,
) -> Result<Option<Vec<P::Move>>, Halt> {
    if puzzle.is_won(&start) {
        return Ok(Some(Vec::new()));
    }
    let mut lease = budget.memory().lease();
    let mut lists = Lists { queue: Queue::new(&mut lease)?, trail: Vec::new(), lease };
    let answer = search(puzzle, start, admit, unlikely_cost, &mut lists, budget);
    if matches!(answer, Err(Halt::Stopped)) {
        budget.memory().free_later((lists.queue, lists.trail));
    }
    answer
}

struct Lists<State> {
    queue: Queue<Waiting<State>>,
    trail: Vec<Link>,
    lease: Lease,
}

fn search<P: Puzzle<State: Copy>>(
    puzzle: &P,
    start: P::State,
    mut admit: impl FnMut(&P::State, &mut Budget) -> Result<Option<i32>, Halt>,
    unlikely_cost: i32,
    Lists { queue, trail, lease }: &mut Lists<P::State>,
    budget: &mut Budget,
) -> Result<Option<Vec<P::Move>>, Halt> {
    let mut moves = Moves::with_room_for(64);
    let cost = admit(&start, budget)?.unwrap_or(0);
    queue.push(cost, Waiting { state: start, link: NONE, tier: Tier::Likely }, lease)?;

    while let Some((cost, parent)) = queue.pop() {
        moves.list(puzzle, &parent.state, parent.tier);
        budget.spend(moves.len() as u64)?;
        lease.reserve(trail, moves.len())?;
        if parent.tier == Tier::Likely {
            let later = Waiting { tier: Tier::Unlikely, ..parent };
            queue.push(cost + unlikely_cost, later, lease)?;
        }
        for (choice, &step) in moves.iter().enumerate() {
            let mut state = parent.state;
            puzzle.play(&mut state, step);
            let link = Link { previous: parent.link, tier: parent.tier, choice: choice as u16 };
            if puzzle.is_won(&state) {
                return Ok(Some(retrace(puzzle, start, trail, link)));
            }
            if let Some(cost) = admit(&state, budget)? {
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

fn retrace<P: Puzzle>(puzzle: &P, mut state: P::State, trail: &[Link], last: Link) -> Vec<P::Move> {
    let links: Vec<Link> =
        std::iter::successors(Some(last), |link| trail.get(link.previous as usize).copied()).collect();
    let mut moves = Moves::with_room_for(64);
    let follow = |link: &Link| {
        moves.list(puzzle, &state, link.tier);
        let step = moves[usize::from(link.choice)];
        puzzle.play(&mut state, step);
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
    }

    impl Puzzle for Ring {
        type State = u64;
        type Move = u64;

        fn is_won(&self, state: &u64) -> bool {
            *state == self.goal
        }

        fn moves(&self, _: &u64, moves: &mut Moves<u64>) {
            moves.push(10);
        }

        fn unlikely_moves(&self, _: &u64, moves: &mut Moves<u64>) {
            moves.push(4);
        }

        fn play(&self, state: &mut u64, step: u64) {
            *state = (*state + step) % 1000;
        }
    }

    fn search(goal: u64, budget: &mut Budget) -> Result<Option<Vec<u64>>, Halt> {
        let mut visited = KeyTable::new(budget);
        let admit = |&state: &u64, budget: &mut Budget| {
            Ok(visited.insert([state], budget)?.then_some(state as i32 * 5 - 2000))
        };
        best_first(&Ring { goal }, 0, admit, 50, budget)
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
