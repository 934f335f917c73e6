//! The kernel of the folding family: Accordion and Harbacue.
//!
//! It first settles whether the goal can be reached, and then narrows the gap between the fewest piles found and
//! the fewest not yet ruled out.

mod complete;
pub(super) mod row;
mod state;
mod sweepers;
#[cfg(test)]
mod tests;

use self::state::{Course, Step};
use self::sweepers::Sweepers;
use crate::rules::folding::Folding;
use crate::rules::{Move, Position};
use crate::solver::Best;
use crate::solver::search::{Answer, Beam, Bits, Budget, Finding, Halt, Race};

/// The nodes spent on the fewest piles once the verdict is known, besides as many again as the verdict took.
const NODES_FOR_FEWEST: u64 = 4_000_000;
/// The nodes that the goal gets before some go to a good line short of it, in case the verdict never comes.
const NODES_BEFORE_FALLBACK: u64 = 200_000;
/// A row this short is searched completely in less time than a beam would save.
const LONGEST_WITHOUT_BEAMS: u8 = 18;
/// How many ranks are tried as sweepers.
const BEAMS: usize = 3;
const FIRST_BEAM_WIDTH: usize = 4;
const FIRST_SLICE: u64 = 4000;

pub(super) fn solve(position: &Position, rules: &Folding, budget: &mut Budget) -> (Answer<Vec<Move>>, Best) {
    solve_for_fewest(position, rules, NODES_FOR_FEWEST, budget)
}

pub(super) fn solve_for_fewest(
    position: &Position,
    rules: &Folding,
    nodes: u64,
    budget: &mut Budget,
) -> (Answer<Vec<Move>>, Best) {
    if position.piles().tableau.len() + position.piles().stock.len() < Bits::<1>::CAPACITY {
        search::<1>(position, rules, nodes, budget)
    } else {
        search::<4>(position, rules, nodes, budget)
    }
}

fn search<const N: usize>(
    position: &Position,
    rules: &Folding,
    nodes_for_fewest: u64,
    budget: &mut Budget,
) -> (Answer<Vec<Move>>, Best) {
    let course = Course::<N>::new(position, rules);
    let mut bounds = Bounds::new(&course);
    let mut settled = budget.slice(NODES_BEFORE_FALLBACK, |budget| bounds.settle(rules.goal, budget));
    if settled == Err(Halt::Slice) {
        budget.slice(NODES_BEFORE_FALLBACK, |budget| bounds.close(budget)).ok();
        settled = bounds.settle(rules.goal, budget);
    }
    if settled.is_ok() {
        // A halt here leaves the verdict standing, and only the fewest piles unproven.
        budget.slice(nodes_for_fewest.saturating_add(budget.nodes()), |budget| bounds.close(budget)).ok();
    }
    let best = Best {
        piles: bounds.found,
        proven: bounds.found == bounds.possible,
        line: course.expand(&bounds.line),
    };
    let finding = if best.piles <= rules.goal { Finding::Win(best.line.clone()) } else { Finding::Loss };
    (settled.map(|()| finding), best)
}

/// What is known of the fewest piles.
struct Bounds<'a, const N: usize> {
    course: &'a Course<N>,
    line: Vec<Step>,
    /// The piles that `line` leaves.
    found: usize,
    /// No line leaves fewer.
    possible: usize,
}

impl<'a, const N: usize> Bounds<'a, N> {
    fn new(course: &'a Course<N>) -> Self {
        let line = course.played_out(Vec::new());
        Self {
            course,
            found: course.piles_after(&line),
            line,
            possible: course.start.cards.unlinked_groups(),
        }
    }

    fn offer(&mut self, line: Vec<Step>) {
        let line = self.course.played_out(line);
        let piles = self.course.piles_after(&line);
        if piles < self.found {
            (self.line, self.found) = (line, piles);
        }
    }

    /// Finds a line to `goal` piles or fewer, or proves that there is none.
    fn settle(&mut self, goal: usize, budget: &mut Budget) -> Result<(), Halt> {
        if (self.possible..self.found).contains(&goal) {
            match self.race(goal, budget)? {
                Finding::Win(line) => self.offer(line),
                Finding::Loss => self.possible = goal + 1,
                Finding::Nothing => return Err(Halt::Memory),
            }
        }
        Ok(())
    }

    fn race(&self, goal: usize, budget: &mut Budget) -> Answer<Vec<Step>> {
        let mut race = Race::new();
        if self.course.start.piles > LONGEST_WITHOUT_BEAMS {
            for guide in Sweepers::all(self.course, goal).into_iter().take(BEAMS) {
                let mut beam = Beam::new(guide, self.course.start, FIRST_BEAM_WIDTH);
                race = race.with(FIRST_SLICE, move |budget| beam.run(budget));
            }
        }
        let mut complete = complete::search(self.course, goal, budget);
        race.with(2 * FIRST_SLICE, move |budget| complete.run(budget)).run(budget)
    }

    fn close(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        while self.possible < self.found {
            self.settle(self.found - 1, budget)?;
        }
        Ok(())
    }
}
