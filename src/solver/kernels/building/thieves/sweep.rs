//! Goes through the stock in stages, expanding only the best boards of each. It finds wins and proves nothing.
//!
//! A stage is one draw or, once the stock is out, one card off the waste. Within it the search is best first, and not
//! layer by layer, since most boards have no move worth making and a few have a long string of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{Board, Layout, Step};
use super::crowd::Crowd;
use super::forecast::Forecast;
use super::guide::cost;
use super::steps::{Choice, Targets};
use crate::solver::search::{Answer, Budget, Finding, Halt, KeyTable, Lease, mix};

const FIRST_WIDTH: usize = 16;
const WIDEST: usize = 1 << 17;
/// After so many cards of one pile have gone into spaces in a row, the dig must have paid.
const DEEPEST_DIG: u8 = 3;
/// The last stage has no way out but the win, so it goes on for so many widths.
const LAST_STAGE_WIDTHS: usize = 4;
/// More than the children of one board, digs included.
const HEADROOM: usize = 1024;

/// A board, with the index in the trail of the step that reached it.
#[derive(Clone, Copy)]
struct Node {
    board: Board,
    link: Option<u32>,
}

/// A node in the queue: its cost, its index, and whether it has been charged for its crowd.
type Entry = Reverse<(i32, u32, bool)>;

struct Sweep<'a> {
    layout: &'a Layout,
    width: usize,
    salt: u64,
    /// Every step tried, with the index of the one before it.
    trail: Vec<(Option<u32>, Step)>,
    forecast: Forecast,
    /// The longest waste that entered the stage.
    longest_waste: u32,
    /// The boards that have yet to enter the stage,
    entrants: Vec<Node>,
    /// those in it,
    nodes: Vec<Node>,
    /// and those that will enter the next.
    leavers: Vec<Node>,
    queue: BinaryHeap<Entry>,
    seen: KeyTable<1>,
    crowd: Crowd,
    expansions_left: usize,
    /// Whether any stage had more boards than it could expand.
    was_narrow: bool,
    /// The boards rated since the budget was last paid.
    unpaid: u64,
    steps: Vec<Step>,
    lease: Lease,
    queue_lease: Lease,
}

impl<'a> Sweep<'a> {
    fn new(layout: &'a Layout, start: Board, width: usize, salt: u64, budget: &Budget) -> Result<Self, Halt> {
        Ok(Self {
            layout,
            width,
            salt,
            trail: Vec::new(),
            forecast: Forecast::new(&[], 0),
            longest_waste: 0,
            entrants: Vec::new(),
            nodes: Vec::new(),
            leavers: vec![Node { board: start, link: None }],
            queue: BinaryHeap::new(),
            seen: KeyTable::new(budget),
            crowd: Crowd::new(width, budget)?,
            expansions_left: 0,
            was_narrow: false,
            unpaid: 0,
            steps: Vec::new(),
            lease: budget.memory().lease(),
            queue_lease: budget.memory().lease(),
        })
    }

    fn run(&mut self, budget: &mut Budget) -> Answer<Vec<Step>> {
        loop {
            budget.spend(self.unpaid)?;
            self.unpaid = 0;
            self.make_room()?;
            if let Some(entrant) = self.entrants.pop() {
                self.admit(entrant, budget)?;
            } else if let Some(node) = self.next_to_expand() {
                if self.layout.is_won(&node.board) {
                    return Ok(Finding::Win(self.line_to(node.link)));
                }
                self.leave(node);
                for from in self.layout.sources() {
                    self.dig(node, from, 0, budget)?;
                }
            } else if self.leavers.is_empty() {
                return Ok(Finding::Nothing);
            } else {
                self.begin_stage(budget)?;
            }
        }
    }

    fn begin_stage(&mut self, budget: &Budget) -> Result<(), Halt> {
        std::mem::swap(&mut self.entrants, &mut self.leavers);
        let first = self.entrants[0].board;
        self.forecast = Forecast::new(&self.layout.row[first.drawn.into()..], self.layout.pack);
        self.longest_waste = self.entrants.iter().map(|node| node.board.waste.count_ones()).fold(0, u32::max);
        let is_last = !self.layout.may_draw(&first) && self.longest_waste == 0;
        self.expansions_left = if is_last { LAST_STAGE_WIDTHS * self.width + 200 } else { self.width };
        self.seen = KeyTable::with_capacity(3 * self.entrants.len(), budget)?;
        self.nodes.clear();
        self.queue.clear();
        self.crowd.clear();
        self.unpaid += 4 + self.width as u64 / 64;
        Ok(())
    }

    fn make_room(&mut self) -> Result<(), Halt> {
        self.lease.reserve(&mut self.trail, HEADROOM)?;
        self.lease.reserve(&mut self.nodes, HEADROOM)?;
        self.lease.reserve(&mut self.leavers, 1)?;
        if self.queue.capacity() < self.nodes.capacity() {
            self.queue_lease.resize(self.nodes.capacity() * size_of::<Entry>())?;
            self.queue.reserve_exact(self.nodes.capacity() - self.queue.len());
        }
        Ok(())
    }

    /// Queues a board, and tells whether it is new to the stage.
    fn admit(&mut self, node: Node, budget: &mut Budget) -> Result<bool, Halt> {
        let identity = identity(self.layout, &node.board);
        if !self.seen.insert([identity], budget)? {
            return Ok(false);
        }
        let whim = (mix(identity ^ self.salt) % 64) as i32;
        let cost = cost(self.layout, &self.forecast, &node.board) + whim;
        self.queue.push(Reverse((cost, self.nodes.len() as u32, false)));
        self.nodes.push(node);
        self.unpaid += 1;
        Ok(true)
    }

    /// A board that reaches the front is charged for the like boards that got there first, and queues again.
    fn next_to_expand(&mut self) -> Option<Node> {
        self.was_narrow |= self.expansions_left == 0 && !self.queue.is_empty();
        self.expansions_left = self.expansions_left.checked_sub(1)?;
        loop {
            let Reverse((cost, index, is_charged)) = self.queue.pop()?;
            let node = self.nodes[index as usize];
            if is_charged {
                return Some(node);
            }
            let charge = self.crowd.join(self.layout, &node.board);
            self.queue.push(Reverse((cost + charge, index, true)));
        }
    }

    fn leave(&mut self, node: Node) {
        if self.layout.may_draw(&node.board) {
            let drawn = self.child(node, Step::Draw);
            self.leavers.push(drawn);
        } else if node.board.waste.count_ones() < self.longest_waste {
            self.leavers.push(node);
        }
    }

    /// Admits the steps from one pile. Filling a space looks bad until what it uncovers has moved, so that follows at once.
    fn dig(&mut self, node: Node, from: u8, depth: u8, budget: &mut Budget) -> Result<(), Halt> {
        let first = self.steps.len();
        Targets::new(self.layout, &node.board, Choice::Promising).list_from(from, &mut self.steps);
        while self.steps.len() > first
            && let Some(step) = self.steps.pop()
        {
            let child = self.child(node, step);
            let fills_space =
                matches!(step, Step::Shift { to, .. } if node.board.columns[usize::from(to)].is_empty());
            if self.admit(child, budget)? && fills_space && depth < DEEPEST_DIG {
                self.dig(child, from, depth + 1, budget)?;
            }
        }
        Ok(())
    }

    fn child(&mut self, node: Node, step: Step) -> Node {
        self.trail.push((node.link, step));
        Node { board: self.layout.after(node.board, step), link: Some(self.trail.len() as u32 - 1) }
    }

    fn line_to(&self, link: Option<u32>) -> Vec<Step> {
        let entry = |link: Option<u32>| link.map(|index| self.trail[index as usize]);
        let backwards = std::iter::successors(entry(link), |&(before, _)| entry(before));
        let mut line: Vec<_> = backwards.map(|(_, step)| step).collect();
        line.reverse();
        line
    }
}

/// A hash of a board, in which columns that bury nothing may stand in any order.
fn identity(layout: &Layout, board: &Board) -> u64 {
    let waste = mix(board.waste as u64 ^ mix((board.waste >> 64) as u64));
    (1..).zip(layout.columns(board)).fold(waste, |sum, (place, column)| {
        sum.wrapping_add(mix(u64::from(column.key()) | if column.buried > 0 { place << 16 } else { 0 }))
    })
}

/// Sweeps again and again, each time wider. Each board rated is a node.
pub(super) struct Sweeps<'a> {
    layout: &'a Layout,
    start: Board,
    width: usize,
    done: u64,
    sweep: Option<Sweep<'a>>,
}

impl<'a> Sweeps<'a> {
    pub(super) const fn new(layout: &'a Layout, start: Board) -> Self {
        Self { layout, start, width: FIRST_WIDTH, done: 0, sweep: None }
    }

    /// Searches until a win or a halt. After [`Halt::Slice`] it goes on where it left off.
    pub(super) fn run(&mut self, budget: &mut Budget) -> Answer<Vec<Step>> {
        loop {
            let sweep = match &mut self.sweep {
                Some(sweep) => sweep,
                none => none.insert(Sweep::new(self.layout, self.start, self.width, mix(self.done), budget)?),
            };
            if let win @ Finding::Win(_) = sweep.run(budget)? {
                return Ok(win);
            }
            if !sweep.was_narrow || self.width >= WIDEST {
                return Ok(Finding::Nothing);
            }
            (self.width, self.done, self.sweep) = (3 * self.width, self.done + 1, None);
        }
    }
}
