//! Klondike and its kin: one or two packs, alternate colours, runs that move whole or in part, and a waste.
//!
//! docs/researchers/solver/klondike.md explains the method and its proofs.

mod line;
mod masks;
mod order;
mod state;
mod steps;
mod talon;
#[cfg(test)]
mod tests;
mod tiers;
mod variant;

use self::masks::{Cards, of_rank};
use self::state::{Layout, MOST_PHASES};
use self::talon::{Drawing, Places};
use self::variant::{Variant, WorryBack};
use super::general;
use crate::cards::Pack;
use crate::rules::building::{
    Bases, Build, Centre, Deals, Foundations, Plain, Runs, Spaces, Stock, Tableau, Take,
};
use crate::rules::{Move, Position, Rules};
use crate::solver::search::{Answer, Budget, Finding, Halt, Tiers};

/// The nodes of the first round of search, which decide two deals in three.
const FIRST_SLICE: u64 = 300;
/// The nodes spent on a game that this kernel can only refute, before it is left to another.
const REFUTING_NODES: u64 = 200_000;
/// The nodes spent on a last pass before the general kernel's sweeps join in.
const NODES_ALONE: u64 = 10_000;

/// The rule words that the kernel varies by.
struct House {
    packs: usize,
    ranks: u32,
    space_fillers: Cards,
    long_foundations: bool,
    worry_back: bool,
    draw: u32,
    /// Whether runs may be split. If not, the game is stricter than the one searched.
    splits_runs: bool,
}

impl House {
    fn of(rules @ Rules { family: _, pack, thoughtful: _ }: &Rules) -> Option<Self> {
        let Pack { decks: packs @ (1 | 2), suits: 4, ranks, cards: None } = *pack else { return None };
        let rules = rules.plain()?;
        let Plain {
            deal: _,
            tableau:
                Tableau {
                    piles: _,
                    build: Build::Alternate,
                    wrap: false,
                    runs,
                    spaces,
                    shape: _,
                    centre: Centre::Pile,
                },
            foundations:
                foundations @ Foundations {
                    piles: _,
                    bases: Bases::Found | Bases::Dealt,
                    take: Take::Cards,
                    discard: _,
                    worry_back,
                },
            cells: 0,
            reserve: _,
            stock: Stock { deals: Deals::Waste | Deals::None, draw, passes: _, deal_on_empty: _ },
            scoring: _,
            timed: _,
        } = *rules
        else {
            return None;
        };
        let space_fillers = match spaces {
            Spaces::Any => Cards::MAX,
            Spaces::Kings => of_rank(u32::from(ranks) - 1),
            Spaces::None | Spaces::Single => return None,
        };
        (matches!(runs, Runs::Any | Runs::Whole) && !rules.has_reserve()).then(|| Self {
            packs,
            ranks: ranks.into(),
            space_fillers,
            long_foundations: foundations.count(pack) < pack.sequences(),
            worry_back,
            draw: draw as u32,
            splits_runs: runs == Runs::Any,
        })
    }

    /// The ways to worry back that are searched in turn. The last is exact, and any before it quicker.
    fn worry_backs(&self) -> &'static [WorryBack] {
        if !self.worry_back {
            &[WorryBack::Never]
        } else if self.space_fillers == Cards::MAX || self.long_foundations {
            &[WorryBack::Never, WorryBack::AtWill]
        } else {
            &[WorryBack::AsNeeded]
        }
    }
}

pub(super) fn solve(position: &Position, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    solve_from_slice(position, FIRST_SLICE, budget)
}

fn solve_from_slice(position: &Position, first_slice: u64, budget: &mut Budget) -> Option<Answer<Vec<Move>>> {
    let house = House::of(position.game().rules())?;
    let solve = if house.packs == 1 { solve_packs::<1> } else { solve_packs::<2> };
    let nodes = if house.splits_runs { u64::MAX } else { REFUTING_NODES };
    match budget.slice(nodes, |budget| solve(position, &house, first_slice, budget))? {
        Ok(Finding::Nothing) => {
            debug_assert!(!house.splits_runs, "the steps of a win could not be played");
            None
        }
        Err(Halt::Memory | Halt::Slice) => None,
        answer => Some(answer),
    }
}

fn solve_packs<const PACKS: usize>(
    position: &Position,
    house: &House,
    first_slice: u64,
    budget: &mut Budget,
) -> Option<Answer<Vec<Move>>> {
    let &House { ranks, space_fillers, long_foundations, draw, .. } = house;
    let redeals = position.redeals_left();
    if (redeals.unwrap_or(0) + 1) * draw > MOST_PHASES {
        return None;
    }
    let (layout, read) = Layout::<PACKS>::read(position.piles(), redeals.unwrap_or(0) as u8, space_fillers)?;
    // Drawing one at a time for ever reaches every card.
    let ordered = if draw == 1 && redeals.is_none() { 0 } else { Places::MAX };
    let drawing = Drawing { draw, limits_passes: redeals.is_some(), ordered };
    let (mut worry_backs, mut tiers) = (house.worry_backs(), None);
    let mut search = |budget: &mut Budget| {
        while let [worry_back, ref rest @ ..] = *worry_backs {
            let variant =
                Variant { layout: &layout, ranks, space_fillers, long_foundations, worry_back, drawing };
            let new =
                || Tiers::new(variant, variant.adopt(read, Places::MAX, |_, _| {}), first_slice, budget);
            if let Some(steps) = tiers.get_or_insert_with(new).run(budget)? {
                return Ok(
                    line::expand(variant, position, read, &steps).map_or(Finding::Nothing, Finding::Win)
                );
            }
            (worry_backs, tiers) = (rest, None);
        }
        Ok(Finding::Loss)
    };
    // On the last pass an early choice tells only much later, which suits sweeps.
    if redeals != Some(0) || !house.splits_runs || budget.lane().lanes > 1 {
        return Some(search(budget));
    }
    Some(match budget.slice(NODES_ALONE, &mut search) {
        Err(Halt::Slice) if !budget.slice_is_spent() => {
            general::solve_beside(&mut search, position, position.game().rules().model()?, budget)
        }
        answer => answer,
    })
}
