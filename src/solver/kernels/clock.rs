//! The kernel of the clock family. There are no choices, so it simply plays the game out.

use crate::rules::clock::Clock;
use crate::rules::{Laid, Move, Place, Position};
use crate::solver::search::{Answer, Budget, Finding};

pub(super) fn solve(position: &Position, &Clock {}: &Clock, budget: &mut Budget) -> Answer<Vec<Move>> {
    let (piles, pack) = (&position.piles().tableau, &position.game().rules().pack);
    let centre = piles.len() - 1;
    let mut from = piles.iter().position(|pile| pile.len() > pack.sequences()).unwrap_or(centre);
    // What each pile has yet to give up, from the top: its down cards, under the card just turned.
    let mut waiting: Vec<&[Laid]> = Vec::with_capacity(piles.len());
    for (index, pile) in piles.iter().enumerate() {
        let below_turned = &pile[..pile.len() - usize::from(index == from)];
        waiting.push(&pile[below_turned.iter().take_while(|laid| laid.up).count()..]);
    }
    let mut line = Vec::with_capacity(pack.size());
    while let Some(turned) = waiting[from].split_off_last() {
        let to = usize::from(turned.card.rank()) - 1;
        let last_king_is_home = from == centre && to == centre && waiting[centre].is_empty();
        if last_king_is_home {
            break;
        }
        budget.tick()?;
        line.push(Move::shift(turned.card, Place::Tableau(from as u8), Place::Tableau(to as u8)));
        from = to;
    }
    Ok(if waiting.iter().all(|cards| cards.is_empty()) { Finding::Win(line) } else { Finding::Loss })
}

#[cfg(test)]
mod tests {
    use crate::solver::kernels::differential::{SOLVER, compare};

    #[test]
    fn agrees_with_unpruned_search() {
        compare(&["clock"], 200, SOLVER);
    }
}
