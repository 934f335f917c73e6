//! What a move achieves, in a few words. No card that the player has not seen is named.

use crate::cards::Card;
use crate::coach::progress::Progress;
use crate::rules::{Family, Move, Place, Position, count};

/// How far along a line a move's use is looked for. A later one would mean nothing to the player.
const MOVES_AHEAD: usize = 6;

/// What the first move of a line achieves, to follow the move's name: "turns up a card".
///
/// It is empty if there is no such move, or it is illegal.
pub(crate) fn purpose(position: &Position, line: &[Move]) -> String {
    let Some((&first, rest)) = line.split_first() else { return String::new() };
    let Ok(after) = position.after(first) else { return String::new() };
    let family = &position.game().rules().family;
    match (first, family) {
        (Move::Redeal, Family::Gaps(_)) => "shuffles the cards that are not yet in order".into(),
        (Move::Redeal, _) if position.is_shuffle(first) => "shuffles the cards and deals them again".into(),
        (Move::Redeal, _) if after.piles().tableau != position.piles().tableau => {
            "lays the cards out again".into()
        }
        (Move::Draw, Family::Pairing(rules)) if !rules.has_waste() => "brings other cards together".into(),
        (Move::Draw | Move::Redeal, _) => of_drawing(position, line),
        (_, Family::Clock(_)) => "puts it under its own hour".into(),
        _ if after.is_won() => "wins the game".into(),
        (_, Family::Folding(_)) => format!("leaves {}", count(after.piles().tableau.len(), "pile")),
        (Move::Shift { to: Place::Foundation(_), from, .. }, Family::Discarding(_)) => {
            if after.pile(from).is_empty() { "empties a column" } else { "leaves fewer cards to clear" }
                .into()
        }
        (_, Family::Gaps(_)) if after.score() > position.score() => "puts it in order".into(),
        (_, Family::Gaps(_)) => {
            later_use(position, &after, rest).unwrap_or_else(|| "opens another gap".into())
        }
        (Move::Shift { to: Place::Foundation(_), .. }, Family::Chaining(_)) => {
            later_use(position, &after, rest).unwrap_or_else(|| "leaves fewer cards to clear".into())
        }
        (_, Family::Chaining(_))
            if let run @ 2.. = rest.iter().take_while(|next| !next.turns_the_stock()).count() =>
        {
            format!("lets {run} more cards follow")
        }
        _ => of_moving(position, first, &after, rest),
    }
}

fn of_drawing(position: &Position, line: &[Move]) -> String {
    let draws = line.iter().take_while(|next| next.turns_the_stock()).count();
    let piles = position.piles();
    let is_storing = matches!(position.game().rules().family, Family::Storing(_));
    let sought = match line.get(draws) {
        Some(&Move::Shift { card, from, to: Place::Waste, .. })
            if position.pile(from).last().is_some_and(|top| top.up && top.card == card) =>
        {
            return format!(
                "{} a card for the {} to go on",
                if draws == 1 { "brings up" } else { "looks for" },
                card.name()
            );
        }
        Some(Move::Shift { to: Place::Tableau(_), .. }) if is_storing => None,
        Some(&Move::Shift { card, from: Place::Waste, .. })
        | Some(&Move::Pair(_, (card, Place::Waste | Place::Stock)))
        | Some(&Move::Discard { card, from: Place::Waste | Place::Stock }) => Some(card),
        _ => None,
    };
    let is_known = |card| piles.stock.iter().chain(&piles.waste).all(|laid| laid.card != card || laid.seen);
    match (sought, line[0]) {
        (Some(card), _) if is_known(card) && draws == 1 => format!("brings up the {}", card.name()),
        (Some(card), _) if is_known(card) => format!("works towards the {}", card.name()),
        (Some(_), _) if draws == 1 => "brings up a card that plays".into(),
        (_, Move::Redeal) => "starts another pass".into(),
        (Some(_), _) => "works towards a card that plays".into(),
        _ if piles.stock.iter().all(|laid| laid.seen) => "moves on through the stock".into(),
        _ => "brings more of the stock into play".into(),
    }
}

fn of_moving(before: &Position, played: Move, after: &Position, rest: &[Move]) -> String {
    let (was, is) = (Progress::of(before), Progress::of(after));
    let is_building = matches!(before.game().rules().family, Family::Building(_));
    let (from, to) =
        if let Move::Shift { from, to, .. } = played { (Some(from), Some(to)) } else { (None, None) };
    let plain = match (from, to) {
        _ if is.founded > was.founded
            && after.piles().founded() == before.piles().founded()
            && is_building =>
        {
            return "completes a pile".into();
        }
        _ if is.founded > was.founded + 1 => return "completes a suit".into(),
        _ if is.face_down < was.face_down => return "turns up a card".into(),
        (Some(from @ Place::Tableau(_)), _) if is_building && after.pile(from).is_empty() => {
            return "empties a column".into();
        }
        (Some(Place::Foundation(_)), Some(Place::Foundation(_))) => "lets another foundation go on",
        (_, Some(Place::Foundation(_))) => "builds up a foundation",
        (Some(Place::Cell(_)), _) => "frees a cell",
        (_, Some(Place::Cell(_) | Place::Reserve | Place::ReservePile(_))) => "sets it aside for later",
        (Some(Place::Foundation(_)), _) => "brings it back to build on",
        (Some(Place::Waste), Some(Place::Tableau(_))) if !is_building => "stores it for later",
        (Some(Place::Waste | Place::Reserve | Place::ReservePile(_)), Some(Place::Tableau(_))) => {
            "brings it into play"
        }
        (Some(Place::Tableau(_)), Some(to @ Place::Tableau(_))) => match before.pile(to) {
            [] => "uses the empty column",
            _ => "makes a longer run",
        },
        _ if after.piles().tableau != before.piles().tableau => "leaves fewer cards to clear",
        _ => "thins out the stock",
    };
    later_use(before, after, rest).unwrap_or_else(|| plain.into())
}

/// The first of the next few moves that this one opens the way for.
fn later_use(before: &Position, after: &Position, rest: &[Move]) -> Option<String> {
    let was_free = |card| before.legal_moves().into_iter().any(|legal| cards_of(legal).contains(&Some(card)));
    let is_in_view = |card| before.piles().cards().any(|laid| laid.card == card && laid.up);
    let mut opened = rest.iter().take(MOVES_AHEAD).take_while(|next| !next.turns_the_stock());
    let &next = opened.find(|&&next| before.check(next).is_err() && after.check(next).is_ok())?;
    let named = cards_of(next).into_iter().flatten().filter(|&card| is_in_view(card));
    let card = named.min_by_key(|&card| was_free(card))?;
    let (name, is_discarding) = (card.name(), matches!(before.game().rules().family, Family::Discarding(_)));
    Some(match next {
        Move::Shift { to: Place::Foundation(_), .. } if is_discarding => {
            format!("lets the {name} be discarded")
        }
        Move::Shift { to: Place::Foundation(_), .. } => format!("lets the {name} go to a foundation"),
        Move::Shift { from, to, .. }
            if before.pile(to) != after.pile(to) && before.pile(from) == after.pile(from) =>
        {
            format!("makes a place for the {name}")
        }
        _ => format!("frees the {name}"),
    })
}

fn cards_of(played: Move) -> [Option<Card>; 2] {
    match played {
        Move::Shift { card, .. } | Move::Discard { card, .. } => [Some(card), None],
        Move::Pair((one, _), (other, _)) => [Some(one), Some(other)],
        Move::Draw | Move::Redeal => [None; 2],
    }
}
