//! Tells which cards lie face down, where the text does not mark them.

use crate::formats::ReadAs;
use crate::formats::evidence::{breaks_in, could_be_played, down_in};
use crate::formats::foreign::peaks_of;
use crate::rules::{Game, Laid, Piles};

/// What is known of the faces beforehand.
#[derive(Clone, Copy)]
pub(super) struct Hints {
    /// The text was written by a program, which would have marked any face-down card.
    pub(super) is_exported: bool,
    pub(super) chosen: Option<ReadAs>,
}

/// Turns the face-down cards of an unmarked tableau down. Says whether they can be told for certain.
pub(super) fn settle(piles: &mut Piles, game: &Game, sample: &Piles, hints: Hints) -> bool {
    if sample.tableau.iter().all(|pile| down_in(pile) == 0) || hints.chosen == Some(ReadAs::FaceUp) {
        return true;
    }
    if peaks_of(game).is_some() {
        // The rules turn up again those that nothing covers.
        piles.tableau.iter_mut().filter(|_| !hints.is_exported).for_each(|place| turn_down(place, 1));
        return true;
    }
    let has_unknown = piles.tableau.iter().flatten().any(|laid| laid.is_unknown());
    // Clock tucks face-up cards under its piles, which keep their heights all through the game.
    if has_unknown && sample.tableau.iter().any(|pile| pile.len() > 1 && down_in(pile) == pile.len()) {
        return true;
    }
    let fresh = as_if_fresh(piles, sample);
    if has_unknown && hints.chosen.is_none() {
        for column in piles.tableau.iter_mut().filter(|_| !hints.is_exported) {
            let highest = column.iter().rposition(|laid| laid.is_unknown());
            turn_down(column, highest.unwrap_or(0));
        }
        if fresh.is_none() || could_be_played(piles, game, sample) {
            return true;
        }
    }
    if let Some(fresh) = fresh {
        *piles = fresh;
        return true;
    }
    let most_down =
        |(column, dealt): (&Vec<Laid>, &Vec<Laid>)| down_in(dealt).min(column.len().saturating_sub(1));
    let most: Vec<usize> = piles.tableau.iter().zip(&sample.tableau).map(most_down).collect();
    let is_built =
        |(column, &most): (&Vec<Laid>, &usize)| most == 0 || breaks_in(&column[..=most], game) == 0;
    if hints.chosen.is_none() && (hints.is_exported || piles.tableau.iter().zip(&most).all(is_built)) {
        return true;
    }
    piles.tableau.iter_mut().zip(&most).for_each(|(column, &most)| turn_down(column, most));
    let could_have_fewer = |(index, &most): (usize, &usize)| {
        let mut other = piles.clone();
        most > 0 && {
            other.tableau[index][most - 1].up = true;
            could_be_played(&other, game, sample)
        }
    };
    hints.chosen.is_some()
        || could_be_played(piles, game, sample) && !most.iter().enumerate().any(could_have_fewer)
}

/// The piles with the faces of a deal, if their columns have a deal's heights, in any order.
fn as_if_fresh(piles: &Piles, sample: &Piles) -> Option<Piles> {
    let (mut fresh, mut unmatched) = (piles.clone(), Vec::from_iter(&sample.tableau));
    for column in &mut fresh.tableau {
        let dealt = unmatched.remove(unmatched.iter().position(|dealt| dealt.len() == column.len())?);
        turn_down(column, down_in(dealt));
    }
    unmatched.is_empty().then_some(fresh)
}

fn turn_down(pile: &mut [Laid], count: usize) {
    pile.iter_mut()
        .take(count)
        .filter(|laid| !laid.is_unknown())
        .for_each(|laid| *laid = Laid::new(laid.card, false));
}
