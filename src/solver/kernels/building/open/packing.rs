//! From the engine's rules and position to the kernel's, where it can play them.

use super::board::{Board, Field, MOST_COLUMNS};
use super::column::TALLEST;
use super::reserve::has_few_bridges;
use super::variant::{Build, Carry, Store, Variant};
use crate::cards::sets::{self, ACES, Cards, ranks_below};
use crate::cards::{Card, Pack, Suit};
use crate::rules::building::{
    self, Centre, Deals, Foundations, Plain, Reserve, Runs, Spaces, Stock, Tableau, Take,
};
use crate::rules::{Laid, Position};

/// The kernel counts ranks from the foundations' base, as though that were always the Ace.
#[derive(Clone, Copy)]
pub(super) struct Ranks {
    base: u8,
    count: u8,
}

impl Ranks {
    pub(super) fn pack(self, card: Card) -> Cards {
        let rank = card.rank() + if card.rank() < self.base { self.count } else { 0 } - self.base;
        sets::card(rank.into(), card.suit() as u32)
    }

    pub(super) fn unpack(self, card: Cards) -> Card {
        let rank = self.base + sets::rank(card) as u8;
        let suit = Suit::ALL[sets::suit(card) as usize];
        Card::new(if rank > self.count { rank - self.count } else { rank }, suit)
    }

    fn pack_all<'a>(self, cards: impl IntoIterator<Item = &'a Laid>) -> Cards {
        cards.into_iter().fold(0, |set, laid| set | self.pack(laid.card))
    }
}

pub(super) struct Packed {
    pub(super) field: Field,
    pub(super) board: Board,
    pub(super) ranks: Ranks,
    /// Whether the kernel lacks no move of the real game, so that its losses count.
    pub(super) is_exact: bool,
}

impl Packed {
    pub(super) fn of(position: &Position) -> Option<Self> {
        let (rules, pack) = (position.game().rules().plain()?, &position.game().rules().pack);
        let (variant, piles) = (variant(rules, pack)?, position.piles());
        let is_open = |pile: &Vec<Laid>| pile.len() <= TALLEST && pile.iter().all(|laid| laid.up);
        let ranks = Ranks { base: rules.foundations.base(piles), count: pack.ranks };
        if !piles.tableau.iter().all(is_open) || (ranks.base != 1 && !rules.tableau.wrap) {
            return None;
        }

        let loose = ranks.pack_all(piles.cells.iter().flatten().chain(&piles.reserve));
        if variant.store == Store::Reserve && !has_few_bridges(loose) {
            return None;
        }
        let home = ranks.pack_all(piles.foundations.iter().flatten());
        let columns = piles.tableau.iter().map(|pile| pile.iter().map(|laid| ranks.pack(laid.card)));
        let (field, board) = Field::lay_out(variant, columns, loose, home);

        // The kernel never builds the highest rank on the base, which matters only while a base can be in play.
        let bases_stay_home = home & ACES == ACES && (rules.foundations.base_varies() || !variant.worry_back);
        Some(Self { field, board, ranks, is_exact: !rules.tableau.wrap || bases_stay_home })
    }
}

fn variant(rules: &Plain, pack: &Pack) -> Option<Variant> {
    let Pack { decks: 1, suits: 4, ranks, cards: None } = *pack else { return None };
    let Plain {
        deal: _,
        tableau: Tableau { piles: columns, build, wrap: _, runs, spaces, shape: _, centre: Centre::Pile },
        foundations:
            Foundations { piles: None | Some(4), bases: _, take: Take::Cards, discard: _, worry_back },
        cells,
        reserve,
        stock: Stock { deals: Deals::None, draw: _, passes: _, deal_on_empty: _ },
        scoring: _,
        timed: _,
    } = *rules
    else {
        return None;
    };
    let build = match build {
        building::Build::Suit => Build::InSuit,
        building::Build::Alternate => Build::Alternate,
        building::Build::Any => Build::AnySuit,
        _ => return None,
    };
    let carry = match runs {
        Runs::Single => Carry::OneCard,
        Runs::Supermove => Carry::Supermove,
        Runs::Any => Carry::Unlimited,
        Runs::Suit | Runs::Whole | Runs::Heap | Runs::OneOrAll | Runs::Colour | Runs::Pick => return None,
    };
    let pack = ranks_below(ranks.into());
    let fills_space = match spaces {
        Spaces::Any => pack,
        Spaces::Kings => pack & !ranks_below(u32::from(ranks) - 1),
        Spaces::None => 0,
        Spaces::Single => return None,
    };
    let store = match reserve {
        _ if !rules.has_reserve() => Store::Cells(cells as u32),
        Reserve::Open if cells == 0 && spaces == Spaces::Any && carry != Carry::Unlimited => Store::Reserve,
        Reserve::Open | Reserve::Stacked | Reserve::Filling => return None,
    };
    (columns <= MOST_COLUMNS).then_some(Variant {
        pack,
        columns,
        build,
        store,
        carry,
        fills_space,
        worry_back,
    })
}
