//! The state of a purposeful search.

use std::collections::VecDeque;

/// Sets of moves, by their names.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail {
    pub played: u128,
    /// Those that were open before the last one.
    pub offered: u128,
}

impl Trail {
    /// Whether it is another route with only such moves added as could follow that one.
    pub fn pads(&self, other: &Self) -> bool {
        other.played & !self.played == 0 && self.played & !other.played & !other.offered == 0
    }
}

/// What it keeps beside the waypoints and the ends.
#[derive(Default)]
pub(super) struct Pursuit {
    pub to_waypoints: Vec<Trail>,
    pub to_ends: Vec<Trail>,
    /// The waypoints to go on from: those with the fewest detours, with one more, and with two.
    pub waiting: [VecDeque<u32>; 3],
}

impl Pursuit {
    pub fn begin(&mut self) {
        self.to_ends.clear();
        self.to_waypoints.clear();
        self.to_waypoints.push(Trail::default());
        self.waiting.iter_mut().for_each(VecDeque::clear);
        self.waiting[0].push_back(0);
    }

    #[inline]
    pub fn next_waypoint(&mut self) -> Option<usize> {
        if self.waiting[0].is_empty() {
            let fewest = self.waiting.iter().position(|queue| !queue.is_empty())?;
            self.waiting.rotate_left(fewest);
        }
        self.waiting[0].pop_front().map(|index| index as usize)
    }
}
