//! What each feature of a board costs, for each kind of game. The figures are in `weights.txt`.

use std::array::from_fn;
use std::ops::Index;
use std::sync::OnceLock;

use super::compiled_rules::CompiledRules;
use crate::rules::Passes;
use crate::rules::building::{Deals, Goal, Group, Runs};
use crate::solver::kernels::tuning::weight;
use crate::solver::search::mix;

/// A column for each kind of game, and a row for each feature in the order of [`Feature`].
const FIGURES: &str = include_str!("weights.txt");

#[derive(Clone, Copy)]
pub(super) enum Feature {
    /// A card that is not yet where the goal wants it.
    Card,
    Down,
    /// A card that is not built on the one under it.
    Unbuilt,
    /// The same, where the one under it is of a lower rank.
    Inverted,
    /// A card that is built on the one under it, but does not move or stay with it.
    Loose,
    /// A card over one that the foundations want sooner; one of its own suit; and each rung between the two.
    OverSooner,
    OverOwnSuit,
    OverByRung,
    /// A card over one that could go home earlier in the stock.
    OverDue,
    /// How many sixteenths of those four count for a built card.
    BuiltShare,
    /// A card over one that a foundation wants now, or next.
    OverWanted,
    OverNext,
    /// An unbuilt card over one that it could be built on.
    OverParent,
    /// A pile that could be a space, and there being no space at all.
    FilledPile,
    NoSpace,
    /// An empty pile that nothing fills.
    LostPile,
    /// Taken off for each card that could leave a wrong place at once.
    Movable,
    FilledCell,
    InReserve,
    InTalon,
    /// A card in the waste on the last pass, and one there over a sooner one, or a sooner one of its suit.
    Passed,
    PassedOverSooner,
    PassedOverOwnSuit,
    RedealUsed,
    /// Each rung by which a foundation leads the lowest.
    Lead,
    /// Added while a board waits for its unlikely steps.
    Unlikely,
    /// How many idle layers end a beam's stage, in tenths.
    Patience,
}

const FEATURES: usize = Feature::Patience as usize + 1;

#[derive(Clone, Copy)]
enum Kind {
    /// The piles are put in order, and leave whole or not at all.
    Order,
    /// Cards are stored rather than built.
    Store,
    Heaps,
    Runs,
    /// With rounds, or a waste and limited passes.
    RunsAndRounds,
    RunsAndWaste,
    Singles,
    SinglesAndStock,
}

const KINDS: usize = Kind::SinglesAndStock as usize + 1;

impl Kind {
    fn of(rules: &CompiledRules) -> Self {
        let (model, stock) = (rules.model, &rules.model.stock);
        let is_built =
            |group: &&Group| !group.places.is_empty() && group.links.iter().any(|link| link.step.is_some());
        let has_short_waste = stock.deals == Deals::Waste && stock.passes != Passes::Unlimited;
        match model.groups.iter().find(is_built).map(|group| group.runs) {
            _ if model.goal == Goal::Order || rules.takes_batches => Self::Order,
            None => Self::Store,
            Some(Runs::Heap) => Self::Heaps,
            Some(Runs::Single | Runs::Pick) if has_short_waste || stock.deals == Deals::Columns => {
                Self::SinglesAndStock
            }
            Some(Runs::Single | Runs::Pick) => Self::Singles,
            Some(_) if has_short_waste => Self::RunsAndWaste,
            Some(_) if stock.deals == Deals::Columns => Self::RunsAndRounds,
            Some(_) => Self::Runs,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Weights([i32; FEATURES]);

impl Weights {
    /// The listed weights at first. Later attempts scale each by a half to one and a half, since no one set
    /// suits every game that a rule file can describe.
    pub fn for_attempt(rules: &CompiledRules, attempt: u64) -> Self {
        static READ: [OnceLock<Weights>; KINDS] = [const { OnceLock::new() }; KINDS];
        let kind = Kind::of(rules) as usize;
        let mut seed = attempt;
        let vary = |weight: i32| {
            seed = mix(seed.wrapping_add(1));
            if attempt == 0 { weight } else { weight * (32 + (seed >> 58) as i32) / 64 }
        };
        Self(READ[kind].get_or_init(|| Self::read(kind)).0.map(vary))
    }

    fn read(kind: usize) -> Self {
        let rows: Vec<Vec<&str>> = FIGURES.lines().map(|row| row.split_whitespace().collect()).collect();
        Self(from_fn(|feature| {
            let (row, kind_name) = (&rows[feature + 1], rows[0][kind + 1]);
            weight(
                &format!("{kind_name}.{}", row[0]),
                row[kind + 1].parse().expect("a weight is a whole number"),
            )
        }))
    }
}

impl Index<Feature> for Weights {
    type Output = i32;

    #[inline]
    fn index(&self, feature: Feature) -> &i32 {
        &self.0[feature as usize]
    }
}
