//! Random positions with few cards left in play. Most are ones that no deal leads to.

use super::{Dice, groups};
use crate::cards::{ACE, Card, Pack};
use crate::rules::building::{Deals, Plain, Take};
use crate::rules::gaps::Gaps;
use crate::rules::grid::Grid;
use crate::rules::pairing::matching::Fate;
use crate::rules::pairing::{Form, Pairing};
use crate::rules::{Family, Game, Laid, Piles, Position, Setup, storing};

/// A position of the game with about so many cards in play, and some of its redeals and graces used.
pub(crate) fn endgame(game: &Game, cards: usize, dice: &mut Dice) -> Position {
    let (dealt, pack) = (game.deal_with(dice.rng()), &game.rules().pack);
    let mut setup = Setup { piles: dealt.piles().clone(), ..Setup::default() };
    setup.redeals = dice.within(0..=dealt.redeals_left().unwrap_or(1) as usize) as u32;
    setup.shuffle = dealt.shuffler();
    let piles = &mut setup.piles;
    match &game.rules().family {
        Family::Building(words) => match game.rules().plain() {
            Some(rules) => *piles = building(rules, pack, piles, cards, dice),
            None => {
                groups::endgame(words.model(pack), piles, cards, dice);
                setup.shuffle = dealt.shuffler();
            }
        },
        Family::Chaining(_) => thin_to_waste(piles, cards, dice),
        Family::Pairing(rules) => discard_pairs(rules, piles, pack, cards, dice),
        Family::Folding(_) => fold_anyhow(piles, 2 + cards / 2, dice),
        Family::Storing(rules) => *piles = stored(rules.piles, pack, cards, dice),
        Family::Grid(rules) => {
            *piles = grid(rules, pack, cards, dice);
            setup.graces = dice.within(0..=rules.grace as usize) as u32;
        }
        Family::Gaps(rules) => piles.tableau = nearly_sorted(rules, pack, cards / 2, dice),
        Family::Discarding(_) => discard_anyhow(piles, cards * 2 / 3, dice),
        Family::Clock(_) => return played_on(dealt, pack.size().saturating_sub(2 * cards)),
    }
    game.position(setup).unwrap()
}

fn played_on(mut position: Position, moves: usize) -> Position {
    for _ in 0..moves {
        position.legal_moves().into_iter().for_each(|only| position.play(only).unwrap());
    }
    position
}

/// So many complete foundations, face up.
fn complete(count: usize, wanted: impl Fn(usize, usize) -> Option<Card>) -> Vec<Vec<Laid>> {
    let foundation =
        |index| (0..).map_while(|height| wanted(index, height)).map(|card| Laid::new(card, true)).collect();
    (0..count).map(foundation).collect()
}

/// Takes up to so many cards off the foundations, unevenly, and shuffles them.
fn unfound(foundations: &mut [Vec<Laid>], cards: usize, keep: usize, dice: &mut Dice) -> Vec<Laid> {
    let favourite = dice.below(foundations.len());
    let mut loose = Vec::new();
    for _ in 0..cards {
        let from = &mut foundations[if dice.one_in(6) { favourite } else { dice.below(foundations.len()) }];
        if from.len() > keep {
            loose.extend(from.pop());
        }
    }
    // Left partly in this order, the cards needed first are dealt first, which buries them.
    let in_order = if dice.one_in(2) { dice.within(0..=loose.len() / 2) } else { 0 };
    let shuffled = loose.len() - in_order;
    dice.shuffle(&mut loose[..shuffled]);
    loose
}

/// Splits up to `most` cards off the bottom.
fn some_of(cards: &mut Vec<Laid>, most: usize, dice: &mut Dice) -> Vec<Laid> {
    cards.drain(..dice.within(0..=most.min(cards.len()))).collect()
}

fn building(rules: &Plain, pack: &Pack, dealt: &Piles, cards: usize, dice: &mut Dice) -> Piles {
    let (count, base) = (rules.foundations.count(pack), rules.foundations.base(dealt));
    let foundations = complete(count, |index, height| rules.foundations.wanted(pack, base, index, height));
    let mut piles = Piles { foundations, ..Piles::default() };
    let mut loose = if rules.foundations.take == Take::Suits {
        dice.shuffle(&mut piles.foundations);
        piles.foundations.iter_mut().for_each(|suit| suit.reverse());
        let suits = cards.div_ceil(pack.ranks.into()).min(count);
        let mut loose = piles.foundations.split_off(count - suits).concat();
        dice.shuffle(&mut loose);
        loose
    } else {
        let keep = usize::from(rules.foundations.base_varies());
        unfound(&mut piles.foundations, cards, keep, dice)
    };
    piles.cells = (0..rules.cells).map(|_| some_of(&mut loose, 1, dice)).collect();
    for (pile, exists) in [
        (&mut piles.stock, rules.stock.deals != Deals::None),
        (&mut piles.waste, rules.stock.deals == Deals::Waste),
        (&mut piles.reserve, rules.has_reserve()),
    ] {
        *pile = some_of(&mut loose, if exists { cards / 3 } else { 0 }, dice);
    }
    piles.tableau = columns(rules, pack, loose, dice);
    piles
}

fn columns(rules: &Plain, pack: &Pack, mut loose: Vec<Laid>, dice: &mut Dice) -> Vec<Vec<Laid>> {
    let mut tableau = vec![Vec::<Laid>::new(); rules.tableau.piles];
    let centre = rules.tableau.reserve_pile();
    let mut open: Vec<usize> = (0..tableau.len()).filter(|&column| Some(column) != centre).collect();
    centre.into_iter().for_each(|centre| tableau[centre] = some_of(&mut loose, 1, dice));
    dice.shuffle(&mut open);
    if dice.one_in(2) {
        open.truncate(dice.within(1..=open.len()));
    }
    let likes_runs = dice.one_in(2);
    while let Some(laid) = loose.pop() {
        let takes_it = |top: &Laid| likes_runs && rules.tableau.builds_on(pack, laid.card, top.card);
        let space = open.iter().find(|&&column| tableau[column].is_empty());
        let parent = open.iter().find(|&&column| tableau[column].last().is_some_and(takes_it));
        let column = space.or(parent).copied().unwrap_or_else(|| dice.pick(&open));
        tableau[column].push(laid);
    }
    for column in tableau.iter_mut().filter(|_| rules.deals_down()) {
        let down = dice.within(0..=column.len());
        column[..down].iter_mut().for_each(|laid| *laid = Laid::new(laid.card, false));
    }
    tableau
}

fn thin_to_waste(piles: &mut Piles, cards: usize, dice: &mut Dice) {
    while piles.in_tableau() > cards * 2 / 3 {
        let pile = dice.below(piles.tableau.len());
        let holes = piles.foundations.len();
        let hole = if holes > 0 { &mut piles.foundations[dice.below(holes)] } else { &mut piles.waste };
        hole.extend(piles.tableau[pile].pop());
    }
    let drawn = piles.stock.len().saturating_sub(dice.within(0..=cards / 2));
    piles.waste.extend(piles.stock.drain(..drawn));
}

fn discard_pairs(rules: &Pairing, piles: &mut Piles, pack: &Pack, cards: usize, dice: &mut Dice) {
    let mut all: Vec<Laid> = piles.cards().copied().collect();
    dice.shuffle(&mut all);
    let (matching, mut left) = (rules.matching(pack), Vec::new());
    while let Some(laid) = all.pop() {
        let fate = matching.fate(matching.kind(laid.card));
        let partner = all.iter().position(|other| fate == Fate::Pairs(matching.kind(other.card)));
        let partner = partner.map(|partner| all.remove(partner));
        if left.len() < cards || (partner.is_none() && fate != Fate::Alone) {
            left.extend([laid].into_iter().chain(partner));
        }
    }
    dice.shuffle(&mut left);
    left.iter_mut().for_each(|laid| *laid = Laid::new(laid.card, true));
    if rules.has_stock() {
        piles.stock = some_of(&mut left, cards / 2, dice);
        piles.waste = some_of(&mut left, if rules.has_waste() { cards / 3 } else { 0 }, dice);
    }
    let (columns, places) = if rules.shape == Form::Columns {
        piles.tableau.split_at_mut(rules.piles())
    } else {
        piles.tableau.split_at_mut(0)
    };
    for place in places {
        *place = if dice.one_in(8) { Vec::new() } else { left.pop().into_iter().collect() };
    }
    let lone_reserve = (rules.reserves == 1).then_some(&mut piles.reserve);
    let mut heaps: Vec<&mut Vec<Laid>> =
        columns.iter_mut().chain(&mut piles.reserves).chain(lone_reserve).collect();
    heaps.iter_mut().for_each(|heap| heap.clear());
    dice.shuffle(&mut heaps);
    heaps.truncate(dice.within(2..=8));
    for laid in left {
        match heaps.len() {
            0 => piles.stock.push(laid),
            count => heaps[dice.below(count)].push(laid),
        }
    }
}

/// Rows in order, but for so many cards at their ends that are shuffled with the gaps.
fn nearly_sorted(rules: &Gaps, pack: &Pack, cards: usize, dice: &mut Dice) -> Vec<Vec<Laid>> {
    let wanted = |row, height| {
        let rank = rules.base() + height as u8;
        (rank <= pack.ranks).then(|| Card::new(rank, pack.suit_of(row)))
    };
    let mut rows = complete(pack.sequences(), wanted);
    let mut loose: Vec<Vec<Laid>> =
        unfound(&mut rows, cards, 0, dice).into_iter().map(|laid| vec![laid]).collect();
    loose.resize(loose.len() + rows.len(), Vec::new());
    dice.shuffle(&mut loose);
    let places = rows.iter().flat_map(|row| (0..rules.width(pack)).map(|place| row.get(place)));
    places.filter_map(|kept| kept.map(|&laid| vec![laid]).or_else(|| loose.pop())).collect()
}

fn discard_anyhow(piles: &mut Piles, cards: usize, dice: &mut Dice) {
    let (mut left, mut gone): (Vec<Laid>, Vec<Laid>) =
        piles.cards().partition(|laid| laid.card.rank() == ACE);
    left.extend(gone.drain(..cards.min(gone.len())));
    dice.shuffle(&mut left);
    (piles.foundations, piles.stock) = (vec![gone], some_of(&mut left, cards, dice));
    piles.tableau.iter_mut().for_each(Vec::clear);
    let columns = piles.tableau.len();
    left.into_iter().for_each(|laid| piles.tableau[dice.below(columns)].push(laid));
}

fn fold_anyhow(piles: &mut Piles, cards: usize, dice: &mut Dice) {
    let undealt = dice.within(0..=cards.min(piles.stock.len()));
    piles.tableau.extend(piles.stock.drain(undealt..).map(|laid| vec![laid]));
    let covered = piles.tableau.len().saturating_sub((cards - undealt).max(1));
    let bottom: Vec<Laid> = piles.tableau.drain(..covered).flatten().collect();
    piles.tableau[0].splice(..0, bottom);
}

fn stored(count: usize, pack: &Pack, cards: usize, dice: &mut Dice) -> Piles {
    let mut foundations = complete(pack.sequences(), |index, height| storing::wanted(pack, index, height));
    let mut loose = unfound(&mut foundations, cards, 0, dice);
    // A large table refills its gaps from the stock, which then leaves nothing to decide.
    let stock = some_of(&mut loose, if count > cards / 2 { 2 } else { cards * 2 / 3 }, dice);
    let waste = some_of(&mut loose, 1, dice);
    let mut tableau = vec![Vec::new(); count];
    let used = dice.within(1..=count.min(5));
    loose.into_iter().rev().for_each(|laid| tableau[dice.below(used)].push(laid));
    Piles { tableau, foundations, stock, waste, ..Piles::default() }
}

fn grid(rules: &Grid, pack: &Pack, cards: usize, dice: &mut Dice) -> Piles {
    let wanted = |index, height| {
        (height < pack.ranks.into()).then(|| Card::new(ACE + height as u8, pack.suit_of(index)))
    };
    let mut foundations = complete(pack.sequences(), wanted);
    let mut loose = unfound(&mut foundations, cards + rules.width, 0, dice);
    let stock = some_of(&mut loose, cards, dice);
    let mut tableau = Vec::new();
    while !loose.is_empty() {
        tableau.push(if dice.one_in(5) { Vec::new() } else { vec![loose.remove(0)] });
    }
    Piles { tableau, foundations, stock, ..Piles::default() }
}
