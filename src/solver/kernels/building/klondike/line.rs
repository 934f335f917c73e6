//! Turns steps into plain moves: it finds the columns, makes runs hop to twins, and draws.

use super::masks::{Cards, Copies, bit_of, card_at, each, of_rank};
use super::state::{State, builds_on};
use super::steps::Step;
use super::talon::Places;
use super::variant::{Origin, Variant};
use crate::cards::Card;
use crate::rules::{Laid, Move, Place, Position};

/// Plays on the plain engine. Every method gives `None` if the engine refuses a move, as it may where
/// runs cannot be split.
struct Player<'a, const PACKS: usize> {
    variant: Variant<'a, PACKS>,
    start: &'a Position,
    position: Position,
    moves: Vec<Move>,
}

/// The moves that follow `steps` to a win from `start`, which was read as the state `read`.
pub(super) fn expand<const PACKS: usize>(
    variant: Variant<PACKS>,
    start: &Position,
    read: State<PACKS>,
    steps: &[Step<PACKS>],
) -> Option<Vec<Move>> {
    let mut player =
        Player { variant, start, position: start.clone(), moves: Vec::with_capacity(256 * PACKS) };
    let mut settled = Vec::new();
    let mut state = variant.adopt(read, Places::MAX, |card, origin| settled.push((card, origin)));
    for step in steps {
        settled.drain(..).try_for_each(|(card, origin)| player.raise(card, origin))?;
        player.prepare(&state, step)?;
        if step.goes_up {
            player.raise(step.card, step.origin)
        } else {
            player.build(step.card, step.origin)
        }?;
        state = variant.play(step, |card, origin| settled.push((card, origin)));
    }
    settled.into_iter().try_for_each(|(card, origin)| player.raise(card, origin))?;
    player.raise_from_reserve(state.at_hand.beyond(state.up))?;
    Some(player.moves)
}

impl<const PACKS: usize> Player<'_, PACKS> {
    /// Makes the moves that a step takes before that of its own card.
    fn prepare(&mut self, state: &State<PACKS>, step: &Step<PACKS>) -> Option<()> {
        let (mut up, mut free) = (step.moved.up, step.moved.free);
        match step.origin {
            Origin::Head(_) | Origin::Talon(_) | Origin::Reserve => free = free.without(step.card),
            Origin::Foundation => up = up.with(step.card),
            Origin::Loose => {}
        }
        if step.goes_up {
            up = up.without(step.card);
        }
        let (raised, lowered, taken) = (up.beyond(state.up), state.up.beyond(up), free.beyond(state.free));
        self.raise_from_reserve(raised)?;
        let supplied = lowered.any() | taken.any();
        for card in (0..self.variant.ranks).rev().flat_map(|rank| each(supplied & of_rank(rank))) {
            (0..lowered.count(card)).try_for_each(|_| self.build(card, Origin::Foundation))?;
            (raised.count(card)..taken.count(card)).try_for_each(|_| self.build(card, Origin::Reserve))?;
        }
        Some(())
    }

    fn raise_from_reserve(&mut self, cards: Copies<PACKS>) -> Option<()> {
        for copy in cards.0.into_iter().filter(|&copy| copy != 0) {
            let mut ascending = (0..self.variant.ranks).flat_map(|rank| each(copy & of_rank(rank)));
            ascending.try_for_each(|card| self.raise(card, Origin::Reserve))?;
        }
        Some(())
    }

    /// Uncovers a card and plays it to a foundation.
    fn raise(&mut self, card: Cards, origin: Origin) -> Option<()> {
        loop {
            let (from, count) = self.fetch(card, origin)?;
            if count > 1 {
                self.place_or_make_space(from, count - 1)?;
                continue;
            }
            let foundations = (card_at(card).suit() as u8..4 * PACKS as u8).step_by(4).map(Place::Foundation);
            return foundations.into_iter().find_map(|to| self.play(self.position.carry(from, 1, to)));
        }
    }

    /// Plays a card, with any run on it, to a column.
    fn build(&mut self, card: Cards, origin: Origin) -> Option<()> {
        loop {
            let (from, count) = self.fetch(card, origin)?;
            if self.place_or_make_space(from, count)? {
                return Some(());
            }
        }
    }

    /// Moves a run to a parent or a space, and says so. Failing that, it empties a column for another try.
    fn place_or_make_space(&mut self, from: Place, count: usize) -> Option<bool> {
        let pile = self.position.pile(from);
        let card = pile[pile.len() - count].card;
        let space = || self.columns().find(|(_, pile)| pile.is_empty()).map(|(place, _)| place);
        if let Some(to) = self.open_parent(card).or_else(space) {
            return self.play(self.position.carry(from, count, to)).map(|()| true);
        }
        let hop = self.columns().find_map(|(from, pile)| {
            let bottom = pile.first().filter(|&&bottom| self.is_loose_in_space(bottom))?;
            Some(self.position.carry(from, pile.len(), self.open_parent(bottom.card)?))
        });
        self.play(hop?).map(|()| false)
    }

    fn open_parent(&self, card: Card) -> Option<Place> {
        let is_parent = |top: &Laid| builds_on(card, top.card);
        self.columns().find(|(_, pile)| pile.last().is_some_and(is_parent)).map(|(place, _)| place)
    }

    /// Finds a card, drawing if need be. Gives its pile, and how many cards there are from it to the top.
    fn fetch(&mut self, bit: Cards, origin: Origin) -> Option<(Place, usize)> {
        let card = card_at(bit);
        match origin {
            Origin::Head(copy) => {
                let head = self.variant.layout.dealt(bit, copy);
                let column = Place::Tableau(head.column);
                Some((column, self.position.pile(column).len() - usize::from(head.depth)))
            }
            Origin::Loose => self.find_loose(card),
            Origin::Talon(place) => {
                let piles = self.start.piles();
                let tag = piles.waste.iter().chain(piles.stock.iter().rev()).nth(place.into())?.tag;
                self.draw_to(|laid| laid.tag == tag)
            }
            Origin::Reserve => self.draw_to(|laid| laid.card == card),
            Origin::Foundation => {
                let mut foundations = (0..4 * PACKS as u8).map(Place::Foundation);
                Some((foundations.find(|&place| self.position.piles().top(place) == Some(card))?, 1))
            }
        }
    }

    /// The loose copy of a card that has the fewest cards on it.
    fn find_loose(&self, card: Card) -> Option<(Place, usize)> {
        let copies = self.columns().filter_map(|(place, pile)| {
            let depth = pile.iter().rposition(|laid| laid.card == card)?;
            let is_loose = if depth == 0 { self.is_loose_in_space(pile[0]) } else { pile[depth - 1].up };
            is_loose.then_some((place, pile.len() - depth))
        });
        copies.min_by_key(|&(_, count)| count)
    }

    fn is_loose_in_space(&self, bottom: Laid) -> bool {
        bottom.up && bit_of(bottom.card) & self.variant.space_fillers != 0
    }

    /// Draws until the card is on top of the waste, in this pass or the next.
    fn draw_to(&mut self, is_wanted: impl Fn(&Laid) -> bool) -> Option<(Place, usize)> {
        self.moves.extend(self.position.draw_until(|waste| waste.last().is_some_and(&is_wanted))?);
        Some((Place::Waste, 1))
    }

    fn columns(&self) -> impl Iterator<Item = (Place, &[Laid])> {
        (0..).map(Place::Tableau).zip(self.position.piles().tableau.iter().map(Vec::as_slice))
    }

    fn play(&mut self, played: Move) -> Option<()> {
        self.position.play(played).ok()?;
        self.moves.push(played);
        Some(())
    }
}
