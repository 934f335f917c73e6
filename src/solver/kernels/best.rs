//! Picks the kernel that looks for a position's best line.

use super::quest::Attempt;
use super::{building, chaining, folding, pairing};
use crate::rules::{Family, Move, Position};
use crate::solver::Best;
use crate::solver::search::{Answer, Budget, Trawled};

/// One trawl, not yet replayed, unless no kernel plays for this aim under these rules.
pub(crate) fn trawl(
    position: &Position,
    attempt: Attempt,
    budget: &mut Budget,
) -> Option<Trawled<Vec<Move>>> {
    let rules = position.game().rules();
    match &rules.family {
        Family::Building(words) => {
            building::general::best::trawl(position, words.model(&rules.pack), attempt, budget)
        }
        Family::Chaining(rules) => chaining::best::trawl(position, rules, attempt, budget),
        Family::Pairing(rules) => pairing::best::trawl(position, rules, attempt, budget),
        _ => None,
    }
}

/// In a folding game, the verdict, and the fewest piles that so many further nodes find.
pub(crate) fn fewest_piles(
    position: &Position,
    nodes: u64,
    budget: &mut Budget,
) -> Option<(Answer<Vec<Move>>, Best)> {
    let Family::Folding(rules) = &position.game().rules().family else { return None };
    Some(folding::solve_for_fewest(position, rules, nodes, budget))
}
