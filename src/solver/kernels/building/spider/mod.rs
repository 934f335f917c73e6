//! Spider, and the games that differ from it only in their packs, columns and deals.
//!
//! Nearly every deal can be won, so most of the time goes to a beam. A complete search runs beside it and
//! settles the positions that have little play left. Once the stock is out, an outline of the game cuts
//! most of that search short.

mod board;
mod complete;
mod guide;
mod manoeuvre;
mod outline;
#[cfg(test)]
mod tests;

use self::board::{Board, Layout};
use self::complete::Complete;
use self::guide::Guide;
use self::manoeuvre::Manoeuvre;
use crate::rules::building::{
    Build, Centre, Deals, Discard, Foundations, Plain, Runs, Spaces, Stock, Tableau, Take,
};
use crate::rules::{Move, Position};
use crate::solver::search::{Answer, Beam, Budget, Race};

const FIRST_WIDTH: usize = 4;

pub(super) fn solve(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let (layout, start) = pack(position)?;
    let mut beam = Beam::new(Guide(&layout), start.clone().into(), FIRST_WIDTH);
    let mut complete = Complete::search(&layout, &start, budget);
    let race = Race::new()
        .with_a_seed(20_000, move |budget| beam.run(budget))
        .with_a_first_look(4000, move |budget| {
            Ok(complete.run(budget)?.map(|steps| steps.into_iter().map(Manoeuvre::Step).collect()))
        });
    Some(race.run(budget).map(|finding| finding.map(|manoeuvres| spell(&layout, start, &manoeuvres))))
}

fn pack(position: &Position) -> Option<(Layout, Board)> {
    let (deals_on_empty, discards_at_once) = spider_rules(position)?;
    Layout::of(position, deals_on_empty, discards_at_once)
}

/// For a game of Spider's kind, whether it deals onto spaces, and whether whole suits leave at once.
pub(crate) fn spider_rules(position: &Position) -> Option<(bool, bool)> {
    let Plain {
        tableau:
            Tableau {
                build: Build::Any,
                wrap: false,
                runs: Runs::Suit,
                spaces: Spaces::Any,
                centre: Centre::Pile,
                piles: _,
                shape: _,
            },
        foundations: Foundations { take: Take::Suits, discard, worry_back: false, piles: _, bases: _ },
        cells: 0,
        stock: Stock { deals: Deals::None | Deals::Columns, deal_on_empty, draw: _, passes: _ },
        deal: _,
        reserve: _,
        scoring: _,
        timed: _,
    } = *position.game().rules().plain()?
    else {
        return None;
    };
    position.piles().reserve.is_empty().then_some((deal_on_empty, discard == Discard::Auto))
}

fn spell(layout: &Layout, mut board: Board, manoeuvres: &[Manoeuvre]) -> Vec<Move> {
    let mut line = Vec::new();
    manoeuvres.iter().for_each(|manoeuvre| manoeuvre.spell(layout, &mut board, &mut line));
    line
}
