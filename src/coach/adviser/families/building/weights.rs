//! What is counted on a board, and what each thing costs in each kind of game.

use std::ops::Index;
use std::sync::LazyLock;

use crate::rules::Passes;
use crate::rules::building::{Deals, Gather, Goal, Runs, Spaces, Take};
use crate::solver::Blanks;

/// Its row `nudge` is for fitting the others, and `all-seen` stands alone.
pub(super) const TABLE: &str = include_str!("../weights/building.tsv");

/// Begins a row that takes the place of all others, and is set by hand. Fitting is done with a shallow search, and
/// what is best for that plays Double Klondike worse with a deep one.
const ALONE: &str = "alone:";

/// What a move costs, in the table's units. At less, routes wander among boards that look alike.
pub(super) const MOVE: i32 = 5;

/// In the order of the table's columns.
#[derive(Clone, Copy)]
pub(super) enum Feature {
    /// A card that is not yet home.
    Card,
    /// A face-down card, each two in one pile, and each face-up card on them.
    Covered,
    CoveredPair,
    OnCovered,
    /// A card that is not built on the one under it, each two in one pile, and each face-down card under one.
    Unbuilt,
    UnbuiltPair,
    UnbuiltOnCovered,
    /// A card that is built on the one under it, but does not move or stay with it.
    Loose,
    /// Each two cards that are together as they should stay.
    Together,
    /// A card in a run that begins at the bottom of its pile.
    InOrder,
    /// An unbuilt card over one that is wanted sooner, each rung between the two, and its own foundation wanting that.
    OverSooner,
    OverByRung,
    OverOwnSuit,
    /// An unbuilt card over one of its parents; and over all of them and one that must go home before it.
    OverParent,
    Knot,
    BuiltOverSooner,
    BuiltOverOwnSuit,
    /// A card over one that a foundation wants now, or next.
    OverWanted,
    OverNext,
    /// Each rung by which a card is wanted sooner than the one under it.
    RungSkipped,
    /// A pile with cards under its top run, and each card of that run.
    Buries,
    Covering,
    /// Each rung that a top card waits, and that the first card of a run waits if nothing is under it.
    TopWait,
    AloneWait,
    /// A pile that could be a space; there being no space; and fewer than two.
    Filled,
    NoSpace,
    FewSpaces,
    /// An empty pile that nothing fills.
    LostPile,
    /// Each unseen card that a pile would take.
    Welcome,
    /// Each card that could leave a wrong place at once.
    Movable,
    /// Each card in a wrong place, or unseen, whose parents are all home.
    Orphan,
    /// Each card by which a foundation leads too far.
    Lead,
    /// A card in a cell or a reserve, and each rung that it waits if it could have been left elsewhere.
    Stored,
    StoredWait,
    InTalon,
    /// Where passes are limited, each time that a card of the talon has been passed with another pass to come.
    PassedForNow,
    /// On the last pass: a card in the waste, each rung that it waits, and its lying over one that is wanted sooner.
    Passed,
    PassedWait,
    PassedOverSooner,
    PassedOverOwnSuit,
    /// Drawing or shuffling unseen cards.
    Plunge,
    /// A move that is made before a card is turned.
    BlindMove,
}

pub(super) const FEATURES: usize = Feature::BlindMove as usize + 1;

#[derive(Clone, Copy)]
pub(super) struct Weights(pub [i32; FEATURES]);

impl Index<Feature> for Weights {
    type Output = i32;

    #[inline]
    fn index(&self, feature: Feature) -> &i32 {
        &self.0[feature as usize]
    }
}

/// A game's weights are the sum of the rows whose traits it has, each of them.
pub(super) struct Table {
    pub rows: Vec<(&'static str, Weights)>,
}

impl Table {
    pub fn built_in() -> &'static Self {
        static READ: LazyLock<Table> = LazyLock::new(|| {
            let lines = TABLE.lines().skip(1);
            let row = |(kind, figures): (&'static str, &str)| {
                let mut figures = figures.split('\t').flat_map(str::parse);
                (kind, Weights(std::array::from_fn(|_| figures.next().expect("a weight"))))
            };
            Table { rows: lines.filter_map(|line| line.split_once('\t')).map(row).collect() }
        });
        &READ
    }

    pub fn rows_for(&self, traits: &[&str]) -> Vec<usize> {
        let is_had = |word: &str| word == ALONE || traits.contains(&word);
        let rows: Vec<usize> =
            (0..self.rows.len()).filter(|&row| self.rows[row].0.split(' ').all(is_had)).collect();
        rows.iter().find(|&&row| self.rows[row].0.starts_with(ALONE)).map_or(rows.clone(), |&row| vec![row])
    }

    pub fn weights(&self, traits: &[&str]) -> Weights {
        let rows = self.rows_for(traits);
        Weights(std::array::from_fn(|feature| rows.iter().map(|&row| self.rows[row].1.0[feature]).sum()))
    }

    pub fn weights_at_the_end(&self) -> Weights {
        self.weights(&["all-seen"])
    }
}

/// What a game is like, in the table's words.
pub(super) fn traits<const CARDS: usize, const PILES: usize>(
    game: &Blanks<'_, CARDS, PILES>,
) -> [&'static str; 8] {
    let (model, stock) = (game.model(), &game.model().stock);
    let main = game.groups().iter().find(|group| group.builds()).unwrap_or(&game.groups()[0]);
    let children = main.children[6].count_ones();
    let moves = match main.runs {
        _ if !main.builds() => "stores",
        _ if children > 12 => "stacks",
        Runs::Heap => "heaps",
        Runs::Single | Runs::Pick => "singles",
        Runs::Any | Runs::Whole | Runs::OneOrAll | Runs::Supermove | Runs::Suit | Runs::Colour => "runs",
    };
    let talon = match (stock.deals, stock.passes) {
        (Deals::Columns, _) => "rounds",
        (_, passes) if model.redeal.gather != Gather::Waste && passes != Passes::Limited(1) => "gathered",
        (Deals::None, _) => "stockless",
        (Deals::Waste, Passes::Unlimited) => "endless",
        (Deals::Waste, Passes::Limited(1)) => "one-pass",
        (Deals::Waste, Passes::Limited(_)) => "passes",
    };
    let parents = match children {
        0 | 1 => "one-parent",
        2 => "two-parents",
        _ => "more-parents",
    };
    let spaces = match main.spaces {
        _ if !main.refill.is_empty() => "refilled",
        Spaces::Any | Spaces::Single => "free-spaces",
        Spaces::Kings | Spaces::None => "closed-spaces",
    };
    let in_order = model.goal == Goal::Order || model.foundations.iter().any(|own| own.take != Take::Cards);
    let decks = if model.pack.decks == 1 { "one-deck" } else { "decks" };
    let draws = if stock.draw.most() > 1 { "several-drawn" } else { "one-drawn" };
    ["any", moves, talon, parents, spaces, if in_order { "suits-home" } else { "cards-home" }, decks, draws]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;

    #[test]
    fn the_table_has_a_column_for_each_feature_and_a_game_for_each_row() {
        assert!(TABLE.lines().all(|line| line.split('\t').count() == 1 + FEATURES));
        let (table, mut used) = (Table::built_in(), vec![false; Table::built_in().rows.len()]);
        for game in Game::builtins() {
            let position = game.deal("1".parse().unwrap());
            if let Some((packed, _)) =
                game.rules().model().and_then(|model| Blanks::<216, 260>::pack(model, &position))
            {
                table.rows_for(&traits(&packed)).into_iter().for_each(|row| used[row] = true);
            }
        }
        let unused = table.rows.iter().zip(used).filter(|(_, is_used)| !is_used).map(|((kind, _), _)| *kind);
        assert_eq!(unused.collect::<Vec<_>>(), ["nudge", "all-seen"]);
    }
}
