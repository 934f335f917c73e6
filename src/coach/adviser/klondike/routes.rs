//! Finds the short ways to turn up another card.

use super::board::{Board, Setting, Step};

/// A board reached, and how.
#[derive(Clone, Copy)]
struct Waypoint {
    board: Board,
    from: Option<(u32, Step)>,
    /// The heads that could have left earlier on the way: to the columns, and home.
    could_leave: [u64; 2],
}

/// How many boards a search looks at.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// Breadth first, once it has found a way.
    pub usual: usize,
    /// Breadth first, at most.
    pub widest: usize,
    pub deepest: usize,
}

/// A search that can be used again.
#[derive(Default)]
pub(super) struct Routes {
    waypoints: Vec<Waypoint>,
    ends: Vec<Waypoint>,
    waiting: Vec<u32>,
    hashes: Vec<u64>,
    /// Added to each hash, so that the slots need no clearing.
    searches: u64,
}

impl Routes {
    /// Searches breadth first, and then depth first if that found no way.
    pub fn search(&mut self, setting: &Setting, start: Board, reach: Reach) {
        self.begin(setting, start, reach);
        let mut index = 0;
        while index < self.waypoints.len().min(if self.ends.is_empty() { reach.widest } else { reach.usual })
        {
            self.go_on_from(setting, index as u32);
            index += 1;
        }
        self.dive(setting, index, reach.deepest, |routes, _| !routes.ends.is_empty());
    }

    /// Whether a board with nothing left to turn is won within a short search.
    pub fn wins(&mut self, setting: &Setting, start: Board, reach: Reach) -> bool {
        self.begin(setting, start, reach);
        self.dive(setting, 0, reach.deepest, |_, board| board.talon == 0)
    }

    fn begin(&mut self, setting: &Setting, board: Board, reach: Reach) {
        self.waypoints.clear();
        self.ends.clear();
        self.hashes.resize((16 * reach.deepest).next_power_of_two(), 0);
        self.searches += 1;
        self.add(setting, Waypoint { board, from: None, could_leave: [0; 2] });
    }

    /// Searches depth first from the waypoints not yet left, until it is `done` or has looked at `most`.
    fn dive(
        &mut self,
        setting: &Setting,
        first: usize,
        most: usize,
        done: impl Fn(&Self, &Board) -> bool,
    ) -> bool {
        self.waiting.clear();
        let mut first_new = first as u32;
        for _ in 0..most {
            self.waiting.extend((first_new..self.waypoints.len() as u32).rev());
            let Some(index) = self.waiting.pop() else { break };
            if done(self, &self.waypoints[index as usize].board) {
                return true;
            }
            first_new = self.waypoints.len() as u32;
            self.go_on_from(setting, index);
        }
        false
    }

    /// Playing on before turning a card that could be turned now only throws away what it would have shown,
    /// so such routes are left out.
    fn go_on_from(&mut self, setting: &Setting, index: u32) {
        let Waypoint { board, mut could_leave, .. } = self.waypoints[index as usize];
        let first_new = self.waypoints.len();
        board.steps(setting, &mut |step| {
            let next = Waypoint { board: board.after(step), from: Some((index, step)), could_leave };
            let leavers = &mut could_leave[usize::from(step.goes_home)];
            if next.board.turning().is_none() {
                self.add(setting, next);
            } else if *leavers >> step.card & 1 == 0 {
                *leavers |= 1 << step.card;
                self.ends.push(next);
            }
        });
        self.waypoints[first_new..].iter_mut().for_each(|next| next.could_leave = could_leave);
    }

    /// A board that is forgotten is only searched twice, so each slot holds just the latest.
    fn add(&mut self, setting: &Setting, waypoint: Waypoint) {
        let hash = waypoint.board.hash(setting);
        let slot = (hash >> 40) as usize & (self.hashes.len() - 1);
        let entry = hash.wrapping_add(self.searches);
        if std::mem::replace(&mut self.hashes[slot], entry) != entry {
            self.waypoints.push(waypoint);
        }
    }

    /// The boards at which a card is being turned.
    pub fn ends(&self) -> impl Iterator<Item = &Board> {
        self.ends.iter().map(|end| &end.board)
    }

    /// The steps to one of the ends.
    pub fn steps_to(&self, end: usize) -> Vec<Step> {
        let way_back = std::iter::successors(self.ends[end].from, |&(waypoint, _)| {
            self.waypoints[waypoint as usize].from
        });
        let mut steps: Vec<Step> = way_back.map(|(_, step)| step).collect();
        steps.reverse();
        steps
    }
}
