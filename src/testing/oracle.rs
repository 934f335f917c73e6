//! Unpruned search over the plain engine: every legal move of every position.

use std::collections::{BTreeMap, HashSet};

use crate::cards::Shuffler;
use crate::rules::building::Deals;
use crate::rules::{Family, Laid, Position};

/// Whether play can lead to a position that is `wanted`; `None` if so many positions do not settle it.
pub(crate) fn can_reach(start: &Position, most: usize, wanted: impl Fn(&Position) -> bool) -> Option<bool> {
    let mut seen = HashSet::from([key(start)]);
    let mut waiting = BTreeMap::from([((0, 0), start.clone())]);
    while let Some((_, position)) = waiting.pop_last() {
        if wanted(&position) {
            return Some(true);
        }
        if seen.len() > most {
            return None;
        }
        for played in position.legal_moves() {
            let next = position.after(played).unwrap();
            if seen.insert(key(&next)) {
                waiting.insert((progress(&next), seen.len()), next);
            }
        }
    }
    Some(false)
}

/// Only orders the search, so that a win which a kernel has missed comes up early.
fn progress(position: &Position) -> isize {
    let piles = position.piles();
    let down = piles.tableau.iter().flatten().filter(|laid| !laid.up).count();
    let has_foundations = !piles.foundations.is_empty();
    let left = if has_foundations { piles.cards().count() - piles.founded() } else { piles.in_tableau() };
    -((left + down) as isize)
}

/// The position, but for cards that are out of play for good and the order of piles that no rule tells apart.
fn key(position: &Position) -> Vec<u8> {
    let (piles, family) = (position.piles(), &position.game().rules().family);
    let columns_are_alike = match family {
        Family::Building(_) => {
            let Some(rules) = position.game().rules().plain() else { return position.fingerprint() };
            rules.tableau.reserve_pile().is_none()
                && (rules.stock.deals != Deals::Columns || piles.stock.is_empty())
        }
        _ => false,
    };
    let mut key = vec![position.redeals_left().unwrap_or(0) as u8, position.graces() as u8];
    key.extend(position.last().map(|card| card.index() as u8));
    key.extend(
        position
            .shuffler()
            .filter(|_| position.redeals_left() != Some(0))
            .into_iter()
            .flat_map(Shuffler::bytes),
    );
    let mut write = |piles: &[Vec<Laid>], only_tops: bool, are_alike: bool| {
        let in_play = |pile: &Vec<Laid>| if only_tops { pile.len().saturating_sub(1) } else { 0 };
        let mut piles: Vec<&[Laid]> = piles.iter().map(|pile| &pile[in_play(pile)..]).collect();
        if are_alike {
            piles.sort_by_key(|pile| pile.first().map(|laid| laid.card));
        }
        for pile in piles {
            key.extend(pile.iter().map(|laid| laid.card.index() as u8 | u8::from(laid.up) << 6));
            key.push(u8::MAX);
        }
    };
    write(&piles.tableau, matches!(family, Family::Folding(_)), columns_are_alike);
    write(&piles.cells, false, true);
    match family {
        Family::Chaining(_) => write(&piles.foundations, true, true),
        Family::Discarding(_) => {}
        _ => write(&piles.foundations, false, false),
    }
    write(&piles.reserves, false, false);
    write(std::slice::from_ref(&piles.waste), matches!(family, Family::Chaining(_)), false);
    write(std::slice::from_ref(&piles.stock), false, false);
    write(std::slice::from_ref(&piles.reserve), false, false);
    key
}
