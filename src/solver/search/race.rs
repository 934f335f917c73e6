//! Several searches of one position, taking turns.

use super::{Answer, Budget, Finding, Halt};

type Turn<'a, Line> = Box<dyn FnMut(&mut Budget) -> Answer<Line> + 'a>;

struct Entrant<'a, Line> {
    slice: u64,
    search: Turn<'a, Line>,
}

/// Runs searches in turn, in slices that grow by half each round, until one finds a win or a loss.
///
/// A search is a closure called once a turn. It may resume where it halted, or start afresh with another
/// seed. One that finds nothing or runs out of memory is dropped, and with it the tables that it owns.
pub(crate) struct Race<'a, Line> {
    entrants: Vec<Entrant<'a, Line>>,
}

impl<'a, Line> Race<'a, Line> {
    pub(crate) fn new() -> Self {
        Self { entrants: Vec::new() }
    }

    /// Enters a search, with the nodes of its first turn.
    pub(crate) fn with(mut self, slice: u64, search: impl FnMut(&mut Budget) -> Answer<Line> + 'a) -> Self {
        self.entrants.push(Entrant { slice, search: Box::new(search) });
        self
    }

    pub(crate) fn run(mut self, budget: &mut Budget) -> Answer<Line> {
        let mut undecided = Ok(Finding::Nothing);
        let mut turn = 0;
        while !self.entrants.is_empty() {
            turn %= self.entrants.len();
            let entrant = &mut self.entrants[turn];
            match budget.slice(entrant.slice, &mut entrant.search) {
                Err(Halt::Slice) if !budget.slice_is_spent() => {
                    entrant.slice = entrant.slice.saturating_add(entrant.slice / 2 + 1);
                    turn += 1;
                }
                Ok(Finding::Nothing) => drop(self.entrants.remove(turn)),
                Err(Halt::Memory) => {
                    undecided = Err(Halt::Memory);
                    self.entrants.remove(turn);
                }
                answer => return answer,
            }
        }
        undecided
    }
}
