//! The legal moves as offers, the likeliest first.

use std::cmp::Reverse;

use super::offer::{Carried, Offer};
use super::piles::{self, Grip, family};
use super::ranking::{self, Lift};
use crate::rules::pairing::CloseUp;
use crate::rules::{Family, Laid, Move, Place, Position};

pub(super) fn list(position: &Position) -> Vec<Offer> {
    let mut ranked = Vec::new();
    for played in position.legal_moves() {
        match played {
            Move::Shift { card, from, to, twin } => {
                if let Some((from, depth)) = position.locate(card, from, twin) {
                    let lift = Lift { from, depth, to };
                    ranked.push((ranking::of_shift(position, lift), shift(position, played, lift)));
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
    offers.iter_mut().for_each(|offer| offer.sure &= !spends_a_grace(position, offer.played));
    offers
}

fn spends_a_grace(position: &Position, played: Move) -> bool {
    matches!(family(position), Family::Grid(_))
        && position.after(played).is_ok_and(|after| after.graces() > position.graces())
}

fn shift(position: &Position, played: Move, Lift { from, depth, to }: Lift) -> Offer {
    let pile = position.pile(from);
    let lifted = match Grip::of(position, from) {
        Grip::Above => &pile[depth..],
        Grip::Alone => &pile[depth..=depth],
        Grip::Whole => pile,
    };
    let under = matches!(family(position), Family::Clock(_));
    let target = match position.piles().top(to) {
        Some(top) if matches!(to, Place::Tableau(_)) && !under => top.name(),
        Some(top) if matches!(family(position), Family::Chaining(_)) && to != Place::Waste => top.name(),
        _ if matches!(to, Place::Foundation(_)) && !matches!(family(position), Family::Discarding(_)) => {
            "foundation".into()
        }
        _ => piles::name(position, to),
    };
    // On a column a card can be tapped on to another, but in these families it stays where it is put.
    let is_final = matches!(
        (family(position), to),
        (Family::Folding(_) | Family::Storing(_), Place::Tableau(_))
            | (Family::Chaining(_), Place::Foundation(_))
    );
    Offer {
        played,
        card: Some(pile[depth].tag),
        from,
        to: Some(to),
        draws: false,
        sure: !is_final,
        carried: vec![Carried { under, ..Carried::new(lifted, Some(to)) }],
        words: format!("{} to {target}", pile[depth].card.name()),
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
    // The cards of a grid that closes up move too.
    let closes_up = matches!(family(position), Family::Pairing(rules) if rules.close_up != CloseUp::Never);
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
