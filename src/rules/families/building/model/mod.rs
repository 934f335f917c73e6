//! A building game's rules, with every shorthand spelt out and every name resolved.

mod bar;
mod compile;
mod foundation;
mod group;

pub(crate) use self::bar::{Bar, Places, Until};
pub(crate) use self::foundation::{Foundation, Ladder, Start};
pub(crate) use self::group::{Faces, Group, Link, Source};
use super::{Bases, DealStep, Deals, Draws, End, Gather, Goal, Plain, Scoring, Spaces};
use crate::cards::{ACE, Pack};
use crate::rules::state::State;
use crate::rules::{Passes, Piles, Place};

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub pack: Pack,
    /// The first is the tableau's own. A group may have no piles.
    pub groups: Vec<Group>,
    /// One for each pile.
    pub foundations: Vec<Foundation>,
    /// How the first set of foundations begins. A base that varies does so for all.
    pub bases: Bases,
    pub bars: Vec<Bar>,
    /// The middle of a cross is a reserve. Its rules are among the bars.
    pub has_centre: bool,
    pub stock: Talon,
    pub deal: Vec<Step>,
    pub redeal: Redeal,
    pub goal: Goal,
    pub scoring: Scoring,
    pub timed: bool,
    /// The same game, if playing it takes only the words that the specialists know.
    pub plain: Option<Plain>,
}

/// The stock and the waste.
#[derive(Clone, Debug)]
pub(crate) struct Talon {
    pub deals: Deals,
    /// The group that gets the rounds.
    pub to: usize,
    pub draw: Draws,
    /// One, where nothing can be dealt again.
    pub passes: Passes,
    pub deal_on_empty: bool,
    /// There is no draw while the waste has a card.
    pub hand: bool,
    /// After a card's move and its refills, an empty waste draws by itself.
    pub auto: bool,
}

/// It needs a pass left, no draw to be possible, and something to gather.
#[derive(Clone, Debug)]
pub(crate) struct Redeal {
    pub gather: Gather,
    pub first: End,
    pub shuffle: bool,
    pub deal: Vec<Step>,
}

/// A step of a deal, with the piles that it names.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub words: DealStep,
    /// `None` is the foundations.
    pub group: Option<usize>,
    pub places: Vec<Place>,
}

impl Model {
    pub fn group(&self, place: Place) -> Option<&Group> {
        self.groups.iter().find(|group| group.has(place))
    }

    /// Whether there is a stock on the table, if only to redeal with.
    pub fn has_stock(&self) -> bool {
        self.stock.deals != Deals::None || self.stock.passes != Passes::Limited(1)
    }

    pub fn has_waste(&self) -> bool {
        self.stock.deals == Deals::Waste
    }

    /// The pile that holds a single card in reserve, if the tableau has one.
    pub fn centre(&self) -> Option<Place> {
        self.has_centre.then_some(Place::Tableau(2))
    }

    /// Whether rounds or redeals put cards on this group, whatever its rules for moves.
    pub fn deals_again_to(&self, group: usize) -> bool {
        let redeals = self.stock.passes != Passes::Limited(1) && self.redeal.gather != Gather::Waste;
        (self.stock.deals == Deals::Columns && self.stock.to == group) || (redeals && group == 0)
    }

    /// The rank that every foundation starts with, where that varies and is settled.
    pub(in crate::rules) fn base(&self, state: &State) -> Option<u8> {
        let shown =
            || state.piles.foundations.iter().find_map(|pile| pile.first()).map(|laid| laid.card.rank());
        if self.bases.are_shared() { shown().or(state.base) } else { None }
    }

    /// The only rank that fills a space under [`Spaces::Kings`]: the one below the base.
    pub fn highest_rank(&self, base: Option<u8>) -> u8 {
        let fixed = match self.foundations.first() {
            Some(Foundation { start: Start::Rank(rank), ladder: Ladder::Step(1), .. }) => *rank,
            _ => ACE,
        };
        self.pack.rank_above(base.unwrap_or(fixed), usize::from(self.pack.ranks) - 1)
    }

    /// The only rank that fills a space of this group, if just one does.
    pub fn space_rank(&self, group: &Group, base: Option<u8>) -> Option<u8> {
        group.base.or_else(|| (group.spaces == Spaces::Kings).then(|| self.highest_rank(base)))
    }

    /// Whether an empty pile of the group doubles a supermove: it must take any card, and give it up again.
    pub fn spaces_help(&self, group: &Group) -> bool {
        let hinders = |bar: &Bar| bar.from.meets(group) && bar.to.meets(group);
        group.spaces == Spaces::Any
            && group.base.is_none()
            && group.limit.is_none()
            && !self.bars.iter().any(hinders)
    }

    /// Equal for passes that the rules treat alike, but for how many are left.
    pub fn stage(&self, redeals: u32) -> u32 {
        let waits = self.bars.iter().any(|bar| bar.until == Until::Redeal);
        redeals.min((self.stock.draw.by_pass().len() as u32 - 1).max(waits.into()))
    }

    /// How many cards are where the goal wants them.
    pub fn done(&self, piles: &Piles) -> usize {
        let in_finished_piles = |group: &Group| -> usize {
            let piles = group.places.iter().filter_map(|&place| piles.get(place));
            piles.filter(|pile| group.is_finished(&self.pack, pile)).map(<[_]>::len).sum()
        };
        match self.goal {
            Goal::Foundations => piles.founded(),
            Goal::Order => piles.founded() + self.groups.iter().map(in_finished_piles).sum::<usize>(),
        }
    }

    /// How many cards are done when the game is won.
    pub fn wanted(&self) -> usize {
        match self.goal {
            Goal::Foundations => {
                self.pack.size().min(self.foundations.iter().map(|pile| pile.capacity).sum())
            }
            Goal::Order => self.pack.size(),
        }
    }

    pub fn is_won(&self, piles: &Piles) -> bool {
        self.done(piles) == self.wanted()
    }
}
