//! Short games, invented rules and endgames for the building games that are not plain.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Dice;
use super::dice::{FLAG, vary};
use crate::cards::Card;
use crate::rules::building::{
    Bases, Build, Building, Cards, DealStep, Deals, Direction, End, Faces, Gather, Goal, Model, Order,
    PileWords, Runs, Spaces, SuitRule, Take,
};
use crate::rules::{Family, Laid, Piles, Place, Rules};

/// Fewer piles and a shorter deal. Not every attempt makes a valid game.
pub(super) fn shrink(words: &mut Building, dice: &mut Dice) {
    words.groups.iter_mut().for_each(|group| group.piles = dice.within(1..=group.piles.min(2)));
    // A bar that names piles by number keeps only the first of each kind.
    for name in words.bars.iter_mut().flat_map(|bar| bar.from.iter_mut().chain(&mut bar.to)) {
        if name.ends_with(|last: char| last.is_ascii_digit()) {
            *name = format!("{}1", &name[..1]);
        }
    }
    for set in std::iter::once(&mut words.foundations).chain(&mut words.more_foundations) {
        if set.bases == Bases::Dealt && dice.one_in(2) {
            set.bases = Bases::Found;
        }
        set.cards = set.cards.filter(|&cards| cards == 1);
    }
    for step in words.deal.iter_mut().chain(&mut words.redeal.deal) {
        step.piles = None;
        if let Cards::Each(cards @ 1..) = step.cards {
            step.cards = Cards::Each(dice.within(1..=usize::from(cards).min(2)) as u8);
        }
    }
    while words.deal.len() > 3 {
        words.deal.remove(dice.below(words.deal.len()));
    }
    if words.stock.deals == Deals::None {
        words.deal.push(DealStep { cards: Cards::Rest, ..DealStep::default() });
        words.tableau.limit = words.tableau.limit.map(|limit| limit + dice.below(4));
    }
}

fn one_of<T: DeserializeOwned>(choices: Value) -> Vec<T> {
    serde_json::from_value(choices).unwrap()
}

/// Changes a few of the words that plain games lack.
pub(super) fn change_words(rules: &mut Rules, dice: &mut Dice) {
    let Family::Building(words) = &mut rules.family else { return };
    let words = words.words_mut();
    match dice.below(4) {
        0 => change_group(&mut words.tableau, dice),
        1 => {
            let sets = &mut words.foundations;
            vary(&mut sets.build, &[SuitRule::Suit, SuitRule::Alternate, SuitRule::Any], dice);
            vary(&mut sets.order, &[Order::Up, Order::Down, Order::Chosen, Order::Osmosis], dice);
            vary(&mut sets.step, &[1, 2], dice);
            vary(&mut sets.bases, &[Bases::Found, Bases::Chosen, Bases::Own], dice);
            vary(&mut sets.keeps_first, &[None, Some(false), Some(true)], dice);
            vary(&mut sets.transfer, FLAG, dice);
            vary(&mut words.goal, &[Goal::Foundations, Goal::Order], dice);
        }
        2 => {
            vary(&mut words.stock.draw, &one_of(json!([1, "3-2-1", "1-2"])), dice);
            vary(&mut words.stock.hand, FLAG, dice);
            vary(&mut words.stock.auto, FLAG, dice);
            vary(
                &mut words.redeal.gather,
                &[Gather::Waste, Gather::Left, Gather::Right, Gather::Bottoms],
                dice,
            );
            vary(&mut words.redeal.first, &[End::Bottom, End::Top], dice);
            vary(&mut words.redeal.shuffle, FLAG, dice);
        }
        _ => {
            words.groups.iter_mut().for_each(|group| change_group(group, dice));
            let bars = json!([
                { "from": ["t1"], "to": ["foundations"], "until": "redeal" },
                { "from": ["waste"], "onto": "spaces" },
                { "to": ["t2"], "onto": "cards", "until": "stock" },
                { "from": ["foundations"], "until": "tableau" },
            ]);
            words.bars.extend(dice.one_in(2).then(|| dice.pick(&one_of(bars))));
        }
    }
}

fn change_group<const IS_TABLEAU: bool>(group: &mut PileWords<IS_TABLEAU>, dice: &mut Dice) {
    vary(&mut group.build, &[Build::Suit, Build::Any, Build::OtherSuit, Build::Free, Build::None], dice);
    vary(&mut group.direction, &[Direction::Down, Direction::Up, Direction::Either, Direction::Chosen], dice);
    vary(&mut group.step, &[1, 2], dice);
    vary(&mut group.equals, FLAG, dice);
    vary(
        &mut group.runs,
        &[Runs::Single, Runs::Any, Runs::OneOrAll, Runs::Colour, Runs::Heap, Runs::Pick],
        dice,
    );
    vary(&mut group.spaces, &[Spaces::Any, Spaces::Kings, Spaces::None, Spaces::Single], dice);
    vary(&mut group.base, &one_of(json!([null, 2])), dice);
    vary(&mut group.limit, &[None, Some(1), Some(3), Some(4)], dice);
    vary(&mut group.refill, &one_of(json!([[], ["stock"], ["waste", "stock"]])), dice);
    vary(&mut group.blind, FLAG, dice);
}

/// Turns a deal's piles into those of a position with about so many cards out of place.
pub(crate) fn endgame(model: &Model, piles: &mut Piles, cards: usize, dice: &mut Dice) {
    let dealt = piles.clone();
    let mut loose: Vec<Laid> = dealt.cards().map(|laid| Laid::new(laid.card, true)).collect();
    let mut groups: Vec<(Place, Vec<Laid>)> =
        model.groups.iter().flat_map(|group| &group.places).map(|&place| (place, Vec::new())).collect();
    piles.foundations.iter().flatten().for_each(|laid| _ = take(&mut loose, |card| card == laid.card));
    dice.shuffle(&mut loose);
    fill_foundations(model, &mut piles.foundations, &mut loose);
    if model.goal == Goal::Order {
        groups.iter_mut().for_each(|(place, pile)| finish_pile(model, *place, pile, &mut loose));
    }

    // Then some cards come off again.
    for _ in 0..cards {
        let at = dice.below(piles.foundations.len() + groups.len());
        match model.foundations.get(at) {
            // Under osmosis a card may need its rank to stay on the foundation before.
            Some(_) if is_needed(model, &piles.foundations, at) => {}
            Some(own) if piles.foundations[at].len() > dealt.foundations[at].len() => {
                let rest = piles.foundations[at].len() - own.batch(&model.pack);
                loose.extend(piles.foundations[at].drain(rest..));
            }
            Some(_) => {}
            None => loose.extend(groups[at - model.foundations.len()].1.pop()),
        }
    }
    dice.shuffle(&mut loose);
    (piles.stock, piles.waste) = (Vec::new(), Vec::new());
    let has_stock = model.stock.deals != Deals::None;
    for laid in loose {
        let has_room = |(place, pile): &&mut (Place, Vec<Laid>)| {
            let limit = model.group(*place).and_then(|group| group.limit);
            pile.len() < if model.centre() == Some(*place) { 1 } else { limit.unwrap_or(usize::MAX) }
        };
        let mut open: Vec<_> = groups.iter_mut().filter(has_room).collect();
        if open.is_empty() || (has_stock && dice.one_in(3)) {
            if model.has_waste() && !model.stock.hand && dice.one_in(2) {
                &mut piles.waste
            } else {
                &mut piles.stock
            }
            .push(laid);
        } else {
            let at = dice.below(open.len().min(5));
            open[at].1.push(laid);
        }
    }
    for (place, mut pile) in groups {
        if model.group(place).is_some_and(|group| group.faces != Faces::Up) {
            let down = dice.within(0..=pile.len());
            pile[..down].iter_mut().for_each(|laid| *laid = Laid::new(laid.card, false));
        }
        *match place {
            Place::Tableau(index) => &mut piles.tableau[usize::from(index)],
            Place::Cell(index) => &mut piles.cells[usize::from(index)],
            Place::ReservePile(index) => &mut piles.reserves[usize::from(index)],
            _ => &mut piles.reserve,
        } = pile;
    }
}

fn take(loose: &mut Vec<Laid>, wanted: impl Fn(Card) -> bool) -> Option<Laid> {
    loose.iter().position(|laid| wanted(laid.card)).map(|at| loose.remove(at))
}

fn base_of(model: &Model, foundations: &[Vec<Laid>]) -> Option<u8> {
    foundations
        .iter()
        .find_map(|pile| pile.first())
        .filter(|_| model.bases.are_shared())
        .map(|laid| laid.card.rank())
}

/// Gives each foundation in turn a card that it takes, while there is one. Those that take batches stay empty.
fn fill_foundations(model: &Model, foundations: &mut [Vec<Laid>], loose: &mut Vec<Laid>) {
    let mut before = usize::MAX;
    while loose.len() < std::mem::replace(&mut before, loose.len()) {
        for index in (0..foundations.len()).filter(|&index| model.foundations[index].take == Take::Cards) {
            let base = base_of(model, foundations);
            let next = take(loose, |card| model.foundation_takes(foundations, base, index, card));
            foundations[index].extend(next);
        }
    }
}

/// Whether the next foundation could not hold its cards without this one's top card.
fn is_needed(model: &Model, foundations: &[Vec<Laid>], index: usize) -> bool {
    let is_osmosis = model.foundations[index].ladder == crate::rules::building::Ladder::Osmosis;
    let rank = foundations[index].last().map(|top| top.card.rank());
    is_osmosis
        && foundations
            .get(index + 1)
            .is_some_and(|next| next.iter().any(|laid| Some(laid.card.rank()) == rank))
}

/// Makes a finished pile out of the loose cards, if they hold one.
fn finish_pile(model: &Model, place: Place, pile: &mut Vec<Laid>, loose: &mut Vec<Laid>) {
    let Some((group, link)) = model.group(place).and_then(|group| Some((group, *group.links.first()?)))
    else {
        return;
    };
    let run_from = |first: &Laid| {
        let (mut rest, mut run) = (loose.clone(), Vec::new());
        run.extend(take(&mut rest, |card| card == first.card));
        while run.len() < group.full_length(&model.pack) {
            let top = run.last()?.card;
            run.push(take(&mut rest, |card| link.holds(&model.pack, group.wrap, card, top))?);
        }
        group.is_finished(&model.pack, &run).then_some((run, rest))
    };
    if let Some(made) = loose.iter().find_map(run_from) {
        (*pile, *loose) = made;
    }
}
