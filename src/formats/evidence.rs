//! How well some piles fit a game: by their shape, and by whether play could lead there.

use crate::rules::building::{Deals, Runs};
use crate::rules::{Family, Game, Laid, PartlyKnown, Piles};

/// From the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// No deal leads there.
    Unplayable,
    /// As far as can be told at a glance, some deal does.
    Playable,
    /// A fresh deal with its columns in another order, as Windows has Spider's.
    Rearranged,
    Fresh,
}

impl Fit {
    /// `sample` is any deal of the game.
    pub(super) fn of(table: &PartlyKnown, sample: &Piles) -> Self {
        let (piles, game) = (table.position().piles(), table.position().game());
        let beside = |piles: &Piles| {
            let in_cells = piles.cells.iter().flatten().count();
            [piles.stock.len() + piles.waste.len(), piles.reserve.len(), in_cells]
        };
        let shape =
            |piles: &Piles| Vec::from_iter(piles.tableau.iter().map(|pile| (pile.len(), down_in(pile))));
        let (mut written, mut dealt) = (shape(piles), shape(sample));
        if beside(piles) == beside(sample) {
            if written == dealt {
                return Self::Fresh;
            }
            written.sort_unstable();
            dealt.sort_unstable();
            if written == dealt {
                return Self::Rearranged;
            }
        }
        if could_be_played(&table.setup().piles, game, sample) { Self::Playable } else { Self::Unplayable }
    }
}

pub(super) fn down_in(pile: &[Laid]) -> usize {
    pile.iter().filter(|laid| !laid.up).count()
}

/// How many of a column's cards could not have been built on the one under them.
pub(super) fn breaks_in(column: &[Laid], game: &Game) -> usize {
    let builds = |under: Laid, over: Laid| {
        game.rules()
            .plain()
            .is_some_and(|rules| rules.tableau.builds_on(&game.rules().pack, over.card, under.card))
    };
    let is_break = |pair: &&[Laid]| !pair.iter().any(|laid| laid.is_unknown()) && !builds(pair[0], pair[1]);
    column.windows(2).filter(is_break).count()
}

/// Whether each column is what is left of a dealt one, under cards that were built or dealt on it since.
pub(super) fn could_be_played(piles: &Piles, game: &Game, sample: &Piles) -> bool {
    let mut columns = piles.tableau.iter().zip(&sample.tableau);
    let Some(rules) = game.rules().plain() else {
        let only_shrinks = matches!(game.rules().family, Family::Chaining(_));
        return !only_shrinks || columns.all(|(column, dealt)| column.len() <= dealt.len());
    };
    let rounds = match rules.stock.deals {
        Deals::Columns => sample.stock.len().saturating_sub(piles.stock.len()).div_ceil(sample.tableau.len()),
        _ => 0,
    };
    columns.all(|(column, dealt)| {
        let down = column.iter().take_while(|laid| !laid.up).count();
        let highest_dealt = if down < down_in(dealt) { down } else { dealt.len().saturating_sub(1) };
        let breaks = breaks_in(column.get(highest_dealt..).unwrap_or_default(), game);
        (down <= down_in(dealt) || down_in(dealt) == 0)
            && (breaks <= rounds || rules.tableau.runs == Runs::Heap)
    })
}

/// How unlike a game's opening the written piles are. It is 0 for a fresh deal of that game.
pub(super) fn distance(written: &Piles, sample: &Piles) -> usize {
    // A waste's only card may be written apart, as a foundation.
    let talon = |piles: &Piles| piles.stock.len() + piles.waste.len();
    let height = |piles: &Piles, column: usize| piles.tableau.get(column).map_or(0, |cards| cards.len() + 1);
    let columns = 0..written.tableau.len().max(sample.tableau.len());
    columns.map(|column| height(written, column).abs_diff(height(sample, column))).sum::<usize>()
        + talon(written).abs_diff(talon(sample)).saturating_sub(1)
}
