//! What is still to be seen, and whether it can be seen for nothing.

use crate::coach::progress::has_a_shuffle_to_come;
use crate::rules::folding::{Compulsion, Ending, Folding};
use crate::rules::{Family, Position, Seen};

/// The last unseen card is known too, by elimination.
pub(super) fn is_all_known(seen: &Seen) -> bool {
    !has_a_shuffle_to_come(seen.stand_in())
        && (seen.unseen().len() <= 1 || seen.stand_in().piles().cards().all(|laid| laid.seen))
}

/// Whether the stock can be gone through for its cards' sake, with every move still open afterwards.
pub(super) fn looking_is_free(position: &Position) -> bool {
    if position.game().rules().model().is_some_and(|model| !model.draws_can_wait()) {
        return false;
    }
    let costs_nothing = match &position.game().rules().family {
        &Family::Folding(Folding { deal: _, moves, ending, goal: _, result: _, jumps: _, direction: _ }) => {
            (moves, ending) == (Compulsion::Optional, Ending::PlayOn)
        }
        Family::Building(_)
        | Family::Chaining(_)
        | Family::Pairing(_)
        | Family::Storing(_)
        | Family::Grid(_)
        | Family::Gaps(_)
        | Family::Discarding(_)
        | Family::Clock(_) => position.redeals_left().is_none(),
    };
    // Beside a real pack, cards in the waste may be unknown too.
    costs_nothing && position.piles().stock.iter().chain(&position.piles().waste).any(|laid| !laid.seen)
}

/// The position once the stock has been gone through, as far as that is free.
pub(super) fn after_a_look(mut position: Position) -> Position {
    while looking_is_free(&position) && position.turn_stock(&mut Vec::new()) {}
    position
}
