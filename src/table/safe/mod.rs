//! Which cards can go to a foundation with no risk to the win, judging only by what is in view.
//!
//! Each test rests on one argument: a winning line can be followed just as well with the card already gone.

mod groups;

use crate::cards::{ACE, Card, Pack};
use crate::rules::building::{Build, Deals, Foundations, Plain, Reserve, Runs, Stock, Tableau, Take};
use crate::rules::{Family, Move, Place, Position};

/// Whether a legal move is one to a foundation that can never turn a winnable game into a lost one.
pub(super) fn is_safe(position: &Position, legal: Move) -> bool {
    let Move::Shift { card, from, to: Place::Foundation(_), .. } = legal else { return false };
    let rules = position.game().rules();
    match &rules.family {
        Family::Building(_) => match rules.plain() {
            Some(plain) => {
                leaves_no_trace(plain, position, from) && is_not_needed(plain, &rules.pack, position, card)
            }
            None => rules.model().is_some_and(|model| groups::is_safe(model, position, card, from)),
        },
        Family::Storing(_) => is_safe_to_unstore(&rules.pack, position, card, from),
        // Picking cards for the foundations is the whole of a grid game, a discard or a chain may need the card, and the rest
        // have no foundations.
        Family::Grid(_)
        | Family::Chaining(_)
        | Family::Pairing(_)
        | Family::Folding(_)
        | Family::Gaps(_)
        | Family::Discarding(_)
        | Family::Clock(_) => false,
    }
}

/// Whether taking a card from this pile now, and not later, leaves every other card where it would be.
fn leaves_no_trace(building: &Plain, position: &Position, from: Place) -> bool {
    let Plain { reserve, stock, deal: _, tableau: _, foundations: _, cells: _, scoring: _, timed: _ } =
        building;
    let Stock { deals, draw, passes: _, deal_on_empty: _ } = *stock;
    let piles = position.piles();
    let fills_spaces = *reserve == Reserve::Filling && !piles.reserve.is_empty();
    match from {
        // The card may be needed to fill a column, so that the next round can be dealt.
        _ if deals == Deals::Columns && !piles.stock.is_empty() => false,
        // With one card fewer, later passes would turn up different cards.
        Place::Waste => draw == 1 || position.redeals_left() == Some(0),
        Place::Tableau(_) => !fills_spaces || position.pile(from).len() > 1,
        Place::Reserve => !fills_spaces,
        Place::Cell(_) => true,
        Place::Foundation(_) | Place::Stock | Place::ReservePile(_) => false,
    }
}

/// Whether nothing could be gained by building on this card, or by sending its twin up first.
fn is_not_needed(building: &Plain, pack: &Pack, position: &Position, card: Card) -> bool {
    let Tableau { build, wrap, runs, piles: _, spaces: _, shape: _, centre: _ } = building.tableau;
    let Foundations { take, worry_back, piles: _, bases: _, discard: _ } = building.foundations;
    let ranks = isize::from(pack.ranks);
    let base = building.foundations.base(position.piles());
    // How many ranks go up before this card's, and how many cards a foundation takes before its last round.
    let below = (isize::from(card.rank()) - isize::from(base)).rem_euclid(ranks);
    let earlier_rounds = building.foundations.capacity(pack) as isize - ranks;
    // A card of the base rank can then hold one of the last rank, which is needed to the end.
    let base_holds_cards = wrap || base != ACE;
    let base_comes_back = worry_back && !building.foundations.base_varies();
    if take == Take::Suits
        || (base_holds_cards && (below == 0 || base_comes_back))
        || (worry_back && earlier_rounds > 0)
    {
        return false;
    }

    // Whether each foundation lacks at most so many of the ranks below: this card's suit's, those of the
    // suits that build on it, and the rest.
    let lag_at_most = |children: isize, others: isize| {
        position.piles().foundations.iter().enumerate().all(|(index, foundation)| {
            let suit = pack.suit_of(index);
            let builds_on_card = match build {
                Build::Alternate => suit.is_red() != card.is_red(),
                Build::Colour => suit.is_red() == card.is_red(),
                Build::Suit => false,
                _ => true,
            };
            let lag = below - (foundation.len() as isize - earlier_rounds);
            match build {
                _ if suit == card.suit() => lag <= 0,
                _ if below == 0 => true,
                _ if builds_on_card => lag <= children,
                Build::Alternate => lag <= others,
                _ => true,
            }
        })
    };
    // Every card that could go on this one is up. If those can come back, so must be all that go on them.
    let children_are_up = lag_at_most(0, if worry_back { 0 } else { isize::MAX });
    // Or else whatever would go on it could go up instead. That needs cards to be one of a kind, and to
    // arrive with nothing but their own run.
    let runs_are_built = matches!(runs, Runs::Single | Runs::Any | Runs::Suit | Runs::Supermove);
    children_are_up || (runs_are_built && !base_holds_cards && pack.copies(card) == 1 && lag_at_most(1, 2))
}

/// Safe if no pile is refilled the sooner for it, and the card is the last of its kind, so that there is no
/// choice of foundation to get wrong.
fn is_safe_to_unstore(pack: &Pack, position: &Position, card: Card, from: Place) -> bool {
    let piles = position.piles();
    let refills_nothing = piles.stock.is_empty() || position.pile(from).len() > 1;
    let founded = piles.foundations.iter().flatten().filter(|laid| laid.card == card).count();
    refills_nothing && founded + 1 == pack.copies(card)
}
