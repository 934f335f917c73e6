//! A game's rules as tables of card masks.

use crate::cards::{Card, Pack};
use crate::rules::building::{
    Build, Centre, Deals, Discard, Foundations, Plain, Reserve, Runs, Spaces, Stock, Tableau, Take,
};
use crate::rules::{Passes, Position};

/// A set of cards, a bit for each [`Card::index`].
pub(super) type CardSet = u64;

pub(super) const MOST_FOUNDATIONS: usize = 16;
/// Stands for the card that a complete foundation wants.
pub(super) const NO_CARD: u8 = 63;

pub(super) const fn has(set: CardSet, card: u8) -> bool {
    set >> card & 1 == 1
}

pub(super) fn cards_where(holds: impl Fn(Card) -> bool) -> CardSet {
    (0..52).filter(|&index| holds(Card::from_index(index))).map(|index| 1 << index).sum()
}

pub(super) struct CompiledRules {
    pub pack: Pack,
    pub columns: usize,
    pub centre: Option<usize>,
    pub cells: usize,
    pub runs: Runs,
    pub reserve: Reserve,
    pub stock: Stock,
    pub foundations: usize,
    pub takes_suits: bool,
    pub discards_at_once: bool,
    /// How many cards a foundation keeps, or `None` if no card comes back.
    pub kept: Option<u8>,
    /// Whether an empty column lets a supermove take more cards.
    pub spaces_double: bool,
    /// Whether every card but a King must end on its one parent, and can move nowhere else.
    pub has_one_way: bool,
    pub fills_space: CardSet,
    /// The cards that may be built on each card.
    pub children: [CardSet; 64],
    /// The cards that go along when they lie on each card.
    pub companions: [CardSet; 64],
    /// For each foundation, the card that it wants at each height.
    pub ladders: Vec<Vec<u8>>,
    /// How far each card's rank is above the base.
    pub order: [u8; 64],
    pub safety: Safety,
}

impl CompiledRules {
    pub fn new(rules: &Plain, position: &Position) -> Self {
        let Plain { deal: _, tableau, foundations, cells, reserve, stock, scoring: _, timed: _ } = *rules;
        let Tableau { piles: columns, build, wrap, runs, spaces, shape: _, centre } = tableau;
        let Foundations { piles: _, bases: _, take, discard, worry_back } = foundations;
        let Stock { deals: _, draw: _, passes: _, deal_on_empty: _ } = stock;

        let pack = position.game().rules().pack;
        let (base, highest) =
            (foundations.base(position.piles()), rules.highest_rank(&pack, position.piles()));
        let in_pack = cards_where(|card| pack.copies(card) > 0);
        let for_each_card = |related: &dyn Fn(Card, Card) -> bool| {
            std::array::from_fn(|under| in_pack & cards_where(|card| related(card, Card::from_index(under))))
        };
        let children = for_each_card(&|card, under| tableau.builds_on(&pack, card, under));
        let ladder = |foundation: usize| {
            let wanted = (0..).map_while(|height| foundations.wanted(&pack, base, foundation, height));
            wanted.map(|card| card.index() as u8).chain([NO_CARD]).collect()
        };
        let ladders: Vec<Vec<u8>> = (0..foundations.count(&pack)).map(ladder).collect();
        Self {
            pack,
            columns,
            centre: tableau.reserve_pile(),
            cells,
            runs,
            reserve,
            stock,
            foundations: ladders.len(),
            takes_suits: take == Take::Suits,
            discards_at_once: (take, discard) == (Take::Suits, Discard::Auto),
            kept: worry_back.then_some(foundations.base_varies().into()),
            spaces_double: (spaces, centre) == (Spaces::Any, Centre::Pile),
            has_one_way: (take, build, wrap, cells) == (Take::Suits, Build::Suit, false, 0)
                && (pack.decks, pack.suits) == (1, 4)
                && spaces != Spaces::Any,
            fills_space: match spaces {
                Spaces::Any => in_pack,
                Spaces::Kings => cards_where(|card| card.rank() == highest),
                Spaces::None | Spaces::Single => 0,
            },
            children,
            companions: for_each_card(&|card, under| tableau.goes_along(&pack, card, under)),
            order: std::array::from_fn(|card| {
                (Card::from_index(card).rank() + pack.ranks - base) % pack.ranks
            }),
            safety: Safety::new(&children, &ladders),
            ladders,
        }
    }

    /// All the cells count as one pile, after the columns.
    pub const fn cell_pile(&self) -> usize {
        self.columns
    }

    pub const fn reserve_pile(&self) -> usize {
        self.columns + 1
    }

    /// The waste from its bottom up, followed by the stock from its next card down.
    pub const fn talon_pile(&self) -> usize {
        self.columns + 2
    }

    pub const fn piles(&self) -> usize {
        self.columns + 3
    }

    /// Whether drawing can bring any card of the talon to the top at no cost.
    pub fn talon_is_a_set(&self) -> bool {
        (self.stock.deals, self.stock.draw, self.stock.passes) == (Deals::Waste, 1, Passes::Unlimited)
    }
}

pub(super) struct Safety {
    /// For each card: those that can be built on it or come before it on a foundation, theirs, and so on.
    pub dependants: [CardSet; 64],
    /// For each foundation and height, the cards that it still needs after the next.
    pub needed_later: Vec<Vec<CardSet>>,
}

impl Safety {
    pub fn new(children: &[CardSet; 64], ladders: &[Vec<u8>]) -> Self {
        let mut dependants = *children;
        for pair in ladders.iter().flat_map(|ladder| ladder.windows(2)) {
            dependants[usize::from(pair[1])] |= 1 << pair[0];
        }
        for via in 0..52 {
            let further = dependants[via];
            dependants.iter_mut().filter(|set| has(**set, via as u8)).for_each(|set| *set |= further);
        }
        let needed_later = |ladder: &Vec<u8>| {
            (1..=ladder.len())
                .map(|later| ladder[later..].iter().fold(0, |set, card| set | 1 << card))
                .collect()
        };
        Self { dependants, needed_later: ladders.iter().map(needed_later).collect() }
    }
}
