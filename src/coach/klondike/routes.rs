//! Finds the short ways to turn up another card.

use super::table::{Setting, Step, Table};

/// A table reached, and how.
#[derive(Clone, Copy)]
struct Stop {
    table: Table,
    from: Option<(u32, Step)>,
    /// The heads that could have left earlier on the way: to the columns, and home.
    could_leave: [u64; 2],
}

/// How many tables a search looks at.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Breadth first, once it has found a way.
    pub usual: usize,
    /// Breadth first, at most.
    pub widest: usize,
    pub deepest: usize,
}

/// A search that can be used again.
#[derive(Default)]
pub(super) struct Routes {
    stops: Vec<Stop>,
    ends: Vec<Stop>,
    waiting: Vec<u32>,
    hashes: Vec<u64>,
    /// Added to each hash, so that the slots need no clearing.
    searches: u64,
}

impl Routes {
    /// Searches breadth first, and then depth first if that found no way.
    pub fn search(&mut self, setting: &Setting, start: Table, effort: Effort) {
        self.begin(setting, start, effort);
        let mut index = 0;
        while index < self.stops.len().min(if self.ends.is_empty() { effort.widest } else { effort.usual }) {
            self.go_on_from(setting, index as u32);
            index += 1;
        }
        self.dive(setting, index, effort.deepest, |routes, _| !routes.ends.is_empty());
    }

    /// Whether a table with nothing left to turn is won within a short search.
    pub fn wins(&mut self, setting: &Setting, start: Table, effort: Effort) -> bool {
        self.begin(setting, start, effort);
        self.dive(setting, 0, effort.deepest, |_, table| table.talon == 0)
    }

    fn begin(&mut self, setting: &Setting, table: Table, effort: Effort) {
        self.stops.clear();
        self.ends.clear();
        self.hashes.resize((16 * effort.deepest).next_power_of_two(), 0);
        self.searches += 1;
        self.add(setting, Stop { table, from: None, could_leave: [0; 2] });
    }

    /// Searches depth first from the stops not yet left, until it is `done` or has looked at `most`.
    fn dive(
        &mut self,
        setting: &Setting,
        first: usize,
        most: usize,
        done: impl Fn(&Self, &Table) -> bool,
    ) -> bool {
        self.waiting.clear();
        let mut first_new = first as u32;
        for _ in 0..most {
            self.waiting.extend((first_new..self.stops.len() as u32).rev());
            let Some(index) = self.waiting.pop() else { break };
            if done(self, &self.stops[index as usize].table) {
                return true;
            }
            first_new = self.stops.len() as u32;
            self.go_on_from(setting, index);
        }
        false
    }

    /// Playing on before turning a card that could be turned now only throws away what it would have shown,
    /// so such routes are left out.
    fn go_on_from(&mut self, setting: &Setting, index: u32) {
        let Stop { table, mut could_leave, .. } = self.stops[index as usize];
        let first_new = self.stops.len();
        table.steps(setting, &mut |step| {
            let next = Stop { table: table.after(step), from: Some((index, step)), could_leave };
            let leavers = &mut could_leave[usize::from(step.goes_home)];
            if next.table.turning().is_none() {
                self.add(setting, next);
            } else if *leavers >> step.card & 1 == 0 {
                *leavers |= 1 << step.card;
                self.ends.push(next);
            }
        });
        self.stops[first_new..].iter_mut().for_each(|next| next.could_leave = could_leave);
    }

    /// A table that is forgotten is only searched twice, so each slot holds just the latest.
    fn add(&mut self, setting: &Setting, stop: Stop) {
        let hash = stop.table.hash(setting);
        let slot = (hash >> 40) as usize & (self.hashes.len() - 1);
        let entry = hash.wrapping_add(self.searches);
        if std::mem::replace(&mut self.hashes[slot], entry) != entry {
            self.stops.push(stop);
        }
    }

    /// The tables at which a card is being turned.
    pub fn ends(&self) -> impl Iterator<Item = &Table> {
        self.ends.iter().map(|end| &end.table)
    }

    /// The steps to one of the ends.
    pub fn steps_to(&self, end: usize) -> Vec<Step> {
        let way_back =
            std::iter::successors(self.ends[end].from, |&(stop, _)| self.stops[stop as usize].from);
        let mut steps: Vec<Step> = way_back.map(|(_, step)| step).collect();
        steps.reverse();
        steps
    }
}
