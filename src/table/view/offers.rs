//! The legal moves as offers, the likeliest first.

use std::cmp::Reverse;

use super::look::ranking::{self, Lift};
use super::look::{self, Grip};
use super::offer::{Carried, Offer};
use crate::rules::{Laid, Move, Place, Position};

pub(super) fn list(position: &Position) -> Vec<Offer> {
    let (look, mut ranked) = (look::of(position), Vec::new());
    for played in position.legal_moves() {
        match played {
            Move::Shift { card, from, to, twin } => {
                if let Some((from, depth)) = position.locate(card, from, twin) {
                    let lift = Lift { from, depth, to };
                    let merit = ranking::of_place(to).unwrap_or_else(|| look.merit(position, lift));
                    ranked.push((merit, shift(position, played, lift)));
                }
            }
            Move::Pair((_, one), (_, other)) => {
                let merit = ranking::of_discard(&[one, other]);
                ranked.extend(
                    [[one, other], [other, one]].map(|pair| (merit, discard(position, played, &pair))),
                );
            }
            Move::Discard { from, .. } => {
                ranked.push((ranking::of_discard(&[from]), discard(position, played, &[from])))
            }
            Move::Draw | Move::Redeal => ranked.push((ranking::OF_DRAW, draw(position, played))),
        }
    }
    ranked.sort_by_key(|&(merit, _)| Reverse(merit));
    let mut offers: Vec<Offer> = ranked.into_iter().map(|(_, offer)| offer).collect();
    for index in 0..offers.len() {
        let has_rivals = || offers.iter().filter(|other| other.card == offers[index].card).count() > 1;
        offers[index].sure = offers[index].sure || !has_rivals();
    }
    offers.iter_mut().for_each(|offer| offer.sure &= !look.has_a_price(position, offer.played));
    offers
}

fn shift(position: &Position, played: Move, Lift { from, depth, to }: Lift) -> Offer {
    let (look, pile) = (look::of(position), position.pile(from));
    let lifted = match look.grip(from) {
        Grip::Above => &pile[depth..],
        Grip::Alone => &pile[depth..=depth],
        Grip::Whole => pile,
    };
    Offer {
        played,
        card: Some(pile[depth].tag),
        from,
        to: Some(to),
        draws: false,
        sure: !look.is_final(to),
        carried: vec![Carried { under: look.puts_cards_under(), ..Carried::new(lifted, Some(to)) }],
        words: format!("{} to {}", pile[depth].card.name(), look.target(position, to)),
    }
}

/// The top card of the first pile goes, with that of the second if there is one.
fn discard(position: &Position, played: Move, piles: &[Place]) -> Offer {
    let tops: Vec<&Laid> = piles.iter().filter_map(|&place| position.pile(place).last()).collect();
    let names: Vec<String> = tops.iter().map(|laid| laid.card.name()).collect();
    Offer {
        played,
        card: tops.first().map(|laid| laid.tag),
        from: piles[0],
        to: piles.get(1).copied(),
        draws: false,
        sure: piles.len() == 1,
        words: format!("discard {}", names.join(" and ")),
        carried: vec![Carried::new(tops, None)],
    }
}

fn draw(position: &Position, played: Move) -> Offer {
    let source = if played == Move::Draw { Place::Stock } else { Place::Waste };
    let closes_up = look::of(position).closes_up();
    let lay_at = |place, laid: &Laid| position.pile(place).iter().any(|other| other.tag == laid.tag);
    let mut carried = Vec::new();
    for (place, pile) in position.after(played).iter().flat_map(|after| after.piles().iter()) {
        let was_there = |laid: &&Laid| lay_at(source, laid) || (closes_up && !lay_at(place, laid));
        // A suit that a deal seems to complete may be made of stand-ins.
        if place != source
            && !matches!(place, Place::Foundation(_))
            && pile.iter().any(|laid| was_there(&laid))
        {
            carried.push(Carried::new(pile.iter().filter(was_there), Some(place)));
        }
    }
    let to_waste = carried.iter().any(|cards| cards.to == Some(Place::Waste));
    let words = match played {
        Move::Redeal if position.piles().waste.is_empty() => "redeal",
        Move::Redeal => "turn the waste over",
        _ if to_waste => "draw",
        _ if closes_up && position.piles().stock.is_empty() => "close up",
        _ if closes_up => "close up and deal",
        _ => "deal",
    };
    Offer {
        played,
        card: position.piles().stock.last().map(|laid| laid.tag),
        from: Place::Stock,
        to: to_waste.then_some(Place::Waste),
        draws: true,
        sure: true,
        carried,
        words: words.into(),
    }
}
