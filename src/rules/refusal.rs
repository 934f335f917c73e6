//! Why a move is not allowed, in a player's words.

use super::Place;
use super::building::Build;
use super::folding::Reach;
use super::words::{a_rank, count};
use crate::cards::{Card, rank_name};

/// An illegal move. It prints as a reason that a player understands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Refusal(#[from] Reason);

/// Cheap to make, because listing the legal moves refuses many others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Reason {
    #[error("the game is already won")]
    Won,
    #[error("this game has no such move")]
    NoSuchMove,
    #[error("this game has no pile {0}")]
    NoSuchPile(Place),
    /// The same whether the card is elsewhere or face down there, so that asking gives nothing away.
    #[error("the {} is not face up in {}", .0.name(), .1)]
    NotThere(Card, Place),
    #[error("the {} is covered", .0.name())]
    Covered(Card),
    #[error("that card is already there")]
    SamePile,
    #[error("the stock is empty")]
    EmptyStock,
    #[error("the waste is empty")]
    EmptyWaste,
    #[error("the stock must run out before the waste is turned over")]
    StockNotOut,
    #[error("there is no pass through the stock left")]
    NoPassLeft,
    #[error("{}", column_wanted(*.card, *.build, *.parent))]
    Misbuilt { card: Card, build: Build, parent: u8 },
    #[error("{} goes on no other card", a_rank(*.0))]
    NoParent(u8),
    #[error("only {} can fill a space", a_rank(*.0))]
    SpaceWants(u8),
    #[error("this foundation takes the {} next", .0.name())]
    FoundationWants(Card),
    #[error("this foundation takes {} next", a_rank(*.0))]
    FoundationWantsRank(u8),
    #[error("this foundation takes a {} {} next", colour(*.red), rank_name(*.rank))]
    FoundationWantsColour { rank: u8, red: bool },
    #[error("the {} does not go on the {}", .0.name(), .1.name())]
    Unfit(Card, Card),
    #[error("that pile is built on only if it starts with {}", a_rank(*.0))]
    WrongBottom(u8),
    #[error("that pile holds {} at most", count(*.0, "card"))]
    Full(usize),
    #[error("this foundation is complete")]
    FoundationFull,
    #[error("with these empty cells and columns, only {0} can move at once")]
    TooMany(usize),
    #[error("only {} or {} goes on {}", a_rank(*.below), a_rank(*.above), a_rank(*.top))]
    NotNeighbours { top: u8, below: u8, above: u8 },
    #[error("only {} goes on {}", a_rank(*.only), a_rank(*.top))]
    NotTheNeighbour { top: u8, only: u8 },
    #[error("only a card from the stock can cover {}", a_rank(*.0))]
    ChainEnded(u8),
    #[error("{} pairs with {}", a_rank(*.rank), a_rank(*.partner))]
    WrongPartner { rank: u8, partner: u8 },
    #[error("{} goes alone", a_rank(*.0))]
    GoesAlone(u8),
    #[error("{} is never discarded", a_rank(*.0))]
    NeverLeaves(u8),
    #[error("only {} can start a row", a_rank(*.0))]
    RowWants(u8),
    #[error("this gap takes the {}", .0.name())]
    GapWants(Card),
    #[error("no card fills a gap after {}", a_rank(*.0))]
    NothingFollows(u8),
    #[error("a pile moves {0}")]
    OutOfReach(Reach),
    #[error("the {} and the {} share neither suit nor rank", .0.name(), .1.name())]
    NoMatch(Card, Card),
    #[error("{} goes under pile {}", a_rank(*.0), .0)]
    WrongHour(u8),
    #[error("{0}")]
    Rule(&'static str),
}

impl Reason {
    /// Refuses for this reason unless the move is `allowed`.
    pub const fn unless(self, allowed: bool) -> Result<(), Self> {
        if allowed { Ok(()) } else { Err(self) }
    }
}

const fn colour(red: bool) -> &'static str {
    if red { "red" } else { "black" }
}

fn column_wanted(card: Card, build: Build, parent: u8) -> String {
    let (rank, parent_rank) = (rank_name(card.rank()), rank_name(parent));
    let on_colour =
        |red: bool| format!("a {} {rank} goes on a {} {parent_rank}", colour(card.is_red()), colour(red));
    match build {
        Build::Alternate => on_colour(!card.is_red()),
        Build::Colour => on_colour(card.is_red()),
        Build::Suit => format!("the {} goes on the {}", card.name(), Card::new(parent, card.suit()).name()),
        Build::OtherSuit => format!("the {} goes on {} of another suit", card.name(), a_rank(parent)),
        Build::Any | Build::Free | Build::None => {
            format!("{} goes on {}", a_rank(card.rank()), a_rank(parent))
        }
    }
}
