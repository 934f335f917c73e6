//! A kernel is a game packed for search. Each family has a general one, and may have specialists beneath it.
//!
//! The kernel is picked by what the rules say, never by the game's name.

pub(super) mod best;
mod building;
mod chaining;
mod clock;
#[cfg(test)]
mod differential;
mod discarding;
mod folding;
mod gaps;
mod grid;
mod pairing;
pub(super) mod quest;
mod storing;
mod tuning;

// The adviser plans on these.
pub(crate) use self::building::general::blanks::{BlankBoard, BlankStep, Blanks, TURNED};
pub(crate) use self::building::general::card_sets::{
    ByCard, CardSet, DOWN, face, has, of_rank, of_suit, only, union,
};
pub(crate) use self::building::general::groups::GroupRules;
pub(crate) use self::building::spider::spider_rules;
pub(crate) use self::chaining::spots::{Spot, lay_out};
pub(crate) use self::folding::row::{Row, code_of};
pub(crate) use self::gaps::rows::{Rows, State as GapsState, Step as GapsStep};
use crate::cards::Pack;
use crate::rules::{Family, Move, Position, Rules};
use crate::solver::Best;
use crate::solver::search::{Answer, Budget, Finding};

/// Whether the position's kernel has several searches, which threads could share.
pub(super) fn has_a_race(position: &Position) -> bool {
    matches!(position.game().rules().family, Family::Building(_) | Family::Storing(_) | Family::Discarding(_))
}

/// What the best kernel for this position finds, not yet replayed.
pub(super) fn search(position: &Position, budget: &mut Budget) -> (Answer<Vec<Move>>, Option<Best>) {
    // Every kernel reads the pack, and plays with all cards known.
    let Rules { family, pack: pack @ Pack { decks: _, suits: _, ranks: _, cards: _ }, thoughtful: _ } =
        position.game().rules();
    let answer = match family {
        Family::Folding(rules) => {
            let (answer, best) = folding::solve(position, rules, budget);
            return (answer, Some(best));
        }
        _ if position.is_won() => Ok(Finding::Win(Vec::new())),
        Family::Building(words) => building::solve(position, words.model(pack), budget),
        Family::Chaining(rules) => chaining::solve(position, rules, budget),
        Family::Pairing(rules) => pairing::solve(position, rules, budget),
        Family::Storing(rules) => storing::solve(position, rules, budget),
        Family::Grid(rules) => grid::solve(position, rules, budget),
        Family::Clock(rules) => clock::solve(position, rules, budget),
        Family::Gaps(rules) => gaps::solve(position, rules, budget),
        Family::Discarding(rules) => discarding::solve(position, rules, budget),
    };
    (answer, None)
}
