//! What a search may spend. Work is counted in nodes, so that answers repeat on any machine.

use super::{Halt, Memory};

/// Nodes between two looks at the stop callback: about 10 ms for a node as slow as 10 µs.
pub(crate) const POLL_INTERVAL: u64 = 1024;

/// One of the threads that search a position together.
#[derive(Clone, Copy)]
pub(crate) struct Lane {
    pub(crate) index: usize,
    pub(crate) lanes: usize,
}

/// The nodes and memory left to one call of the solver, and its caller's way to stop it.
pub(crate) struct Budget<'a> {
    nodes: u64,
    /// The node count at which a limit or the stop callback is next due.
    checkpoint: u64,
    slice_end: u64,
    node_limit: u64,
    stop: &'a dyn Fn() -> bool,
    stopped: bool,
    memory: Memory,
    lane: Lane,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(node_limit: u64, memory: Memory, stop: &'a dyn Fn() -> bool) -> Self {
        let checkpoint = node_limit.min(POLL_INTERVAL);
        let lane = Lane { index: 0, lanes: 1 };
        Self { nodes: 0, checkpoint, slice_end: u64::MAX, node_limit, stop, stopped: false, memory, lane }
    }

    /// The same budget, for one of several threads.
    pub(crate) fn in_lane(self, lane: Lane) -> Self {
        Self { lane, ..self }
    }

    pub(crate) fn lane(&self) -> Lane {
        self.lane
    }

    /// Makes a search go its own way in each lane. It is 0 in the first.
    pub(crate) fn seed(&self) -> u64 {
        (self.lane.index as u64) << 32
    }

    /// A budget of so many nodes, with no other limit.
    #[cfg(test)]
    pub(crate) fn of_nodes(node_limit: u64) -> Self {
        Self::new(node_limit, Memory::new(usize::MAX), &|| false)
    }

    /// The nodes spent so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn nodes_left(&self) -> u64 {
        self.node_limit - self.nodes
    }

    pub(crate) fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Pays for one node, which should take under 10 µs.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Halt> {
        self.spend(1)
    }

    /// Pays for several nodes at once. They may overrun a slice, but never the node limit.
    #[inline]
    pub(crate) fn spend(&mut self, nodes: u64) -> Result<(), Halt> {
        if self.nodes + nodes > self.checkpoint {
            self.pass_checkpoint(nodes)?;
        }
        self.nodes += nodes;
        Ok(())
    }

    /// Asks whether to stop. Long work that is not counted in nodes calls this every few milliseconds.
    pub(crate) fn poll(&mut self) -> Result<(), Halt> {
        if self.stopped || (self.stop)() {
            self.stopped = true;
            self.checkpoint = 0;
            return Err(Halt::Stopped);
        }
        Ok(())
    }

    /// Runs `work`, which is halted with [`Halt::Slice`] after at most `nodes` more nodes.
    pub(crate) fn slice<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer_end = self.slice_end;
        self.slice_end = outer_end.min(self.nodes.saturating_add(nodes));
        self.checkpoint = self.checkpoint.min(self.slice_end);
        let result = work(self);
        self.slice_end = outer_end;
        result
    }

    /// Whether the current slice has no node left.
    pub(crate) fn slice_is_spent(&self) -> bool {
        self.nodes >= self.slice_end
    }

    #[cold]
    fn pass_checkpoint(&mut self, wanted: u64) -> Result<(), Halt> {
        if self.nodes + wanted > self.node_limit {
            return Err(Halt::Nodes);
        }
        self.poll()?;
        if self.slice_is_spent() {
            return Err(Halt::Slice);
        }
        self.checkpoint = (self.nodes + POLL_INTERVAL).min(self.slice_end).min(self.node_limit);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drain(budget: &mut Budget) -> Halt {
        loop {
            if let Err(halt) = budget.tick() {
                return halt;
            }
        }
    }

    #[test]
    fn slices_and_the_limit_are_exact() {
        let mut budget = Budget::of_nodes(5000);
        assert_eq!(budget.slice(1500, |budget| budget.slice(2000, drain)), Halt::Slice);
        assert_eq!(budget.nodes(), 1500);
        assert_eq!(budget.slice(9000, drain), Halt::Nodes);
        assert_eq!(budget.nodes(), 5000);
    }

    #[test]
    fn a_stop_is_noticed_soon_and_is_final() {
        let asked = std::cell::Cell::new(true);
        let stop = || asked.replace(false);
        let mut budget = Budget::new(u64::MAX, Memory::new(0), &stop);
        assert_eq!(drain(&mut budget), Halt::Stopped);
        assert_eq!(budget.tick(), Err(Halt::Stopped));
        assert_eq!(budget.nodes(), POLL_INTERVAL);
    }
}
