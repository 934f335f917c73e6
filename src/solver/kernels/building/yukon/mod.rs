//! Yukon and Russian: one pack, no stock, and any face-up card moves with all that lie on it.
//!
//! Most of the work is done on an outline of the game, which is far smaller than the game itself. A complete
//! search of the real positions settles what that leaves, and the variants that have no outline.

mod board;
mod complete;
mod guided;
mod outline;
#[cfg(test)]
mod tests;

use self::board::{Layout, Variant};
use self::complete::Complete;
use self::guided::Guided;
use self::outline::Outline;
use crate::cards::Pack;
use crate::rules::building::{
    Bases, Build, Centre, Deals, Foundations, Plain, Runs, Spaces, Stock, Tableau, Take,
};
use crate::rules::{Move, Position};
use crate::solver::search::{Answer, Budget, Race};

pub(super) fn solve(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let variant = variant(position)?;
    let (layout, start) = Layout::of(position, variant);
    // A win under the plain rules is a win under the freer ones, and is found far sooner.
    let plain = Variant { any_card_fills_space: false, worry_back: false, ..variant };
    let (plain_layout, plain_start) = Layout::of(position, plain);

    let mut race = Race::new();
    if plain.has_outline() {
        race = race.with(4000, Guided::search(&plain_layout, plain_start, budget));
    }
    if variant.has_outline() {
        let mut outline = Outline::search(&layout, start.progress, budget);
        race = race.with(4000, move |budget| Ok(outline.run(budget)?.map(|_| Vec::new())));
    }
    if variant.has_outline() && variant.worry_back {
        race = race.with(2000, Guided::search(&layout, start, budget));
    }
    let mut complete = Complete::search(&layout, start, budget);
    let race = race.with(if variant.has_outline() { 1000 } else { 8000 }, move |budget| complete.run(budget));
    Some(race.run(budget).map(|finding| finding.map(|steps| start.spell(&layout, position, &steps))))
}

fn variant(position: &Position) -> Option<Variant> {
    let Plain {
        tableau:
            Tableau {
                build: build @ (Build::Alternate | Build::Suit),
                wrap: false,
                runs: Runs::Heap,
                spaces: spaces @ (Spaces::Kings | Spaces::Any),
                centre: Centre::Pile,
                piles: _,
                shape: _,
            },
        foundations:
            Foundations {
                take: Take::Cards,
                bases: Bases::Found | Bases::Dealt,
                worry_back,
                piles: _,
                discard: _,
            },
        cells: 0,
        stock: Stock { deals: Deals::None, draw: _, passes: _, deal_on_empty: _ },
        deal: _,
        reserve: _,
        scoring: _,
        timed: _,
    } = *position.game().rules().plain()?
    else {
        return None;
    };
    let Pack { decks: 1, suits: 4, ranks: _, cards: _ } = position.game().rules().pack else { return None };
    let variant = Variant {
        builds_in_suit: build == Build::Suit,
        any_card_fills_space: spaces == Spaces::Any,
        worry_back,
    };
    position.piles().reserve.is_empty().then_some(variant)
}
