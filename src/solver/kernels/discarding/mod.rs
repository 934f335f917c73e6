//! The kernel of the discarding family: Aces Up.

mod columns;
mod ghosts;
#[cfg(test)]
mod tests;

use self::columns::{Cards, Columns, Table};
use self::ghosts::Ghosts;
use crate::rules::discarding::Discarding;
use crate::rules::{Move, Position};
use crate::solver::search::{Answer, Bits, Budget, ByteTable, DepthFirst, Finding, Race};

const FIRST_SLICE: u64 = 20_000;

pub(super) fn solve(position: &Position, rules: &Discarding, budget: &mut Budget) -> Answer<Vec<Move>> {
    if position.piles().in_tableau() + position.piles().stock.len() < Bits::<1>::CAPACITY {
        search::<1>(position, rules, budget)
    } else {
        search::<4>(position, rules, budget)
    }
}

fn search<const N: usize>(position: &Position, rules: &Discarding, budget: &mut Budget) -> Answer<Vec<Move>> {
    let cards = &Cards::<N>::new(position, rules);
    if cards.last_deal_is_stuck(rules.piles, position.piles().stock.len()) {
        return Ok(Finding::Loss);
    }
    let (mut table, count) = (Table::new(cards, position), rules.piles);
    let (columns, visited) = (Columns::<N, false> { cards, count }, || (ByteTable::new(budget), Vec::new()));
    let mut eager = DepthFirst::new(Columns::<N, true> { cards, count }, table, visited(), budget);
    let mut complete = DepthFirst::new(columns, table, visited(), budget);
    let ghosts = Ghosts(Columns { cards, count });
    let haunted = ghosts.start(table);
    let mut looser = DepthFirst::new(ghosts, haunted, visited(), budget);
    let race = Race::new()
        .with(4 * FIRST_SLICE, move |budget| eager.run(budget))
        .with(2 * FIRST_SLICE, move |budget| looser.run(budget));
    let finding = race.with(FIRST_SLICE, move |budget| complete.run(budget)).run(budget)?;
    Ok(finding.map(|line| line.into_iter().map(|step| columns.play_plainly(&mut table, step)).collect()))
}
