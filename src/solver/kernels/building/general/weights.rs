//! What each feature of a board costs, for each kind of game. `benches/fit.py` writes the figures in `weights.tsv`.

use std::ops::Index;

use super::compiled_rules::CompiledRules;
use super::features::{FEATURES, Feature, NAMES, Tally};
use super::groups::GroupRules;
use crate::rules::Passes;
use crate::rules::building::{Deals, Goal, Runs, Spaces, SuitRule};
use crate::solver::kernels::tuning::table;
use crate::solver::search::mix;

/// A row for each kind of game: its traits, and then a weight for each feature.
const FIGURES: &str = include_str!("weights.tsv");

/// The search that weights are for.
#[derive(Clone, Copy)]
pub(super) enum Search {
    /// A beam has these too.
    BestFirst,
    Sweep,
}

/// What a game is like, in words, from the trait that matters most to the one that matters least.
pub(super) fn traits(rules: &CompiledRules, search: Search) -> [&'static str; 9] {
    let (model, stock) = (rules.model, &rules.model.stock);
    let is_built = |group: &&GroupRules| group.builds() && group.children[1].count_ones() <= 12;
    let built = rules.groups.iter().find(is_built);
    let main = built.unwrap_or(&rules.groups[0]);
    let search = match search {
        Search::BestFirst => "best-first",
        Search::Sweep => "sweep",
    };
    let goal = if model.goal == Goal::Order || rules.takes_batches { "order" } else { "cards" };
    let moves = match built.map(|group| group.runs) {
        None if main.builds() => "stacks",
        None => "stores",
        Some(Runs::Heap) => "heaps",
        Some(Runs::Single | Runs::Pick) => "singles",
        Some(_) => "runs",
    };
    let talon = match (stock.deals, stock.passes) {
        (Deals::Columns, _) => "rounds",
        _ if rules.gathers() => "redeals",
        (Deals::None, _) | (_, Passes::Unlimited) => "open",
        (Deals::Waste, _) => "waste",
    };
    let passes = if stock.passes == Passes::Limited(1) { "once" } else { "again" };
    let parents = match main.children[1].count_ones() {
        0 | 1 => "narrow",
        2 => "middling",
        _ => "wide",
    };
    let spaces = match main.spaces {
        _ if !main.refill.is_empty() => "refilled",
        Spaces::Any | Spaces::Single => "free",
        Spaces::Kings | Spaces::None => "closed",
    };
    let packs = if rules.pack.decks == 1 { "one" } else { "several" };
    let homes =
        if model.foundations.iter().all(|own| own.build == SuitRule::Suit) { "suits" } else { "ranks" };
    [search, goal, moves, talon, parents, spaces, packs, passes, homes]
}

#[derive(Clone, Copy)]
pub(super) struct Weights(pub [i32; FEATURES]);

impl Weights {
    /// Those of the listed kind that is most like the game.
    pub fn of(rules: &CompiledRules, search: Search) -> Self {
        let (traits, mut rows) = (traits(rules, search), table(FIGURES).lines());
        let heading = rows.next().unwrap_or_default();
        debug_assert!(heading.split('\t').skip(1).eq(NAMES.iter().copied()));
        let likeness = |(kind, _): &(&str, &str)| {
            let mut its = kind.split(' ');
            traits.iter().fold(0, |likeness, &own| likeness << 1 | u32::from(its.next() == Some(own)))
        };
        let nearest = rows.filter_map(|row| row.split_once('\t')).max_by_key(likeness);
        let mut figures = nearest.into_iter().flat_map(|(_, figures)| figures.split('\t'));
        Self(std::array::from_fn(|_| figures.next().and_then(|text| text.parse().ok()).expect("a weight")))
    }

    /// Attempts after the first scale each weight by a half to one and a half, since no one set suits every deal.
    pub fn for_attempt(self, attempt: u64) -> Self {
        let mut seed = attempt;
        Self(self.0.map(|weight| {
            seed = mix(seed.wrapping_add(1));
            if attempt == 0 { weight } else { weight * (32 + (seed >> 58) as i32) / 64 }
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

/// The sum of the features' weights.
pub(super) struct Cost<'a> {
    pub weights: &'a Weights,
    pub sum: i32,
}

impl Tally for Cost<'_> {
    #[inline]
    fn add(&mut self, feature: Feature, times: i32) {
        self.sum += self.weights[feature] * times;
    }
}
