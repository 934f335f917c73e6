//! A player's rules of thumb for any building game, whatever its piles.

use crate::cards::Card;
use crate::rules::building::{Group, Model, Runs, Spaces, Start, SuitRule, Take};
use crate::rules::{Laid, Position};

/// The card, if the player knew it when planning began.
type Known<'a> = &'a dyn Fn(&Laid) -> Option<Card>;

/// Lower is better.
pub(super) fn cost(model: &Model, position: &Position, known: Known<'_>) -> i32 {
    let (piles, waits) = (position.piles(), waits(model, position));
    let of_group = |group: &Group| -> i32 {
        group.places.iter().map(|&place| of_a_pile(model, group, position.pile(place), &waits, known)).sum()
    };
    // With endless passes a card is as useful in the talon as anywhere, and commits to nothing there.
    let of_the_talon = position
        .redeals_left()
        .map_or(0, |_| 14 * piles.waste.len() + 8 * piles.stock.len() + 100 * position.redeals() as usize);
    model.groups.iter().map(of_group).sum::<i32>() + of_the_talon as i32 - 24 * model.done(piles) as i32
}

/// For each card, how many others a foundation must take first.
fn waits(model: &Model, position: &Position) -> [u8; 52] {
    let (pack, foundations) = (&model.pack, &position.piles().foundations);
    let (mut waits, goes_down) = ([pack.ranks; 52], model.goes_down(foundations).unwrap_or(false));
    for (own, pile) in model.foundations.iter().zip(foundations).filter(|(own, _)| own.take == Take::Cards) {
        let first = pile.first().map(|laid| laid.card);
        let start = match own.start {
            Start::Rank(rank) => Some(rank),
            Start::Shared | Start::Own => first.map(Card::rank).or(position.base()),
        };
        let suit = first.map(Card::suit).or(own.suit).filter(|_| own.build == SuitRule::Suit);
        let ranks =
            (pile.len()..own.capacity).map_while(|height| own.rank_at(pack, start?, goes_down, height));
        for (wait, rank) in (0..pack.ranks).zip(ranks) {
            let cards = (0..4).map(|sequence| Card::new(rank, pack.suit_of(sequence)));
            for card in cards.filter(|card| suit.is_none_or(|suit| suit == card.suit())) {
                waits[card.index()] = waits[card.index()].min(wait);
            }
        }
    }
    waits
}

fn of_a_pile(model: &Model, group: &Group, pile: &[Laid], waits: &[u8; 52], known: Known<'_>) -> i32 {
    let is_stored = group.links.is_empty() || group.runs == Runs::Pick;
    let mut cost = match (pile, group.spaces) {
        ([], _) => return 0,
        _ if group.is_finished(&model.pack, pile) => return 0,
        (_, Spaces::Any | Spaces::Single) => 18,
        (_, Spaces::Kings | Spaces::None) => 2,
    };
    cost += 30 * pile.iter().filter(|laid| !laid.up).count() as i32
        + if is_stored { 8 * pile.len() as i32 } else { 0 };
    let mut soonest = u8::MAX;
    for pair in pile.windows(2).filter(|_| group.runs != Runs::Pick) {
        let Some((under, card)) = known(&pair[0]).zip(known(&pair[1])) else { continue };
        soonest = soonest.min(waits[under.index()]);
        let is_built = group.builds_on(&model.pack, card, under);
        // Where any card goes on any, it cannot be moved off again as one that is built can.
        let moves_on = is_built && group.links.iter().any(|link| link.step.is_some());
        let delay = i32::from(waits[card.index()].saturating_sub(soonest));
        cost += if is_built || is_stored { 0 } else { 10 };
        cost += match delay {
            0 if !moves_on => i32::from(waits[under.index()].saturating_sub(waits[card.index()])),
            0 => 0,
            _ if moves_on => 4,
            _ => 12 + delay,
        };
    }
    cost
}
