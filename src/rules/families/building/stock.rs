//! Draws, rounds, redeals and refills.

use super::{Deals, End, Gather, Model, Source, Until};
use crate::cards::Shuffler;
use crate::rules::refusal::Reason;
use crate::rules::state::State;
use crate::rules::{Laid, Passes, Piles, Place, talon};

impl Model {
    pub(super) fn check_draw(&self, state: &State) -> Result<(), Reason> {
        Reason::NoSuchMove.unless(self.stock.deals != Deals::None)?;
        talon::check_draw(&state.piles)?;
        self.check_stock_bars(state)?;
        Reason::Rule("play the card that you have drawn first").unless(!self.hand_is_full(&state.piles))?;
        let needs_full_piles = self.stock.deals == Deals::Columns && !self.stock.deal_on_empty;
        let is_full = |&place: &Place| state.piles.top(place).is_some();
        Reason::Rule("fill every empty column before you deal")
            .unless(!needs_full_piles || self.groups[self.stock.to].places.iter().all(is_full))
    }

    /// Whether all that follows from a move is done before the next. A refill can empty a pile that was passed.
    pub fn comes_to_rest(&self) -> bool {
        let is_steady = |&source: &Source| match source {
            Source::Waste => true,
            Source::Stock => !self.may_bar_the_stock(),
            Source::Group(group) => self.groups[group].refill.is_empty(),
        };
        self.groups.iter().flat_map(|group| &group.refill).all(is_steady)
    }

    /// Whether draws and redeals do nothing but go round the same cards, so that each can wait until its card is played.
    pub fn draws_can_wait(&self) -> bool {
        let (stock, redeal) = (&self.stock, &self.redeal);
        self.has_waste()
            && stock.draw.by_pass().len() == 1
            && (stock.passes == Passes::Limited(1) || (redeal.gather == Gather::Waste && !redeal.shuffle))
            && !(stock.hand || stock.auto || self.may_bar_the_stock())
            && self
                .groups
                .iter()
                .flat_map(|group| &group.refill)
                .all(|source| matches!(source, Source::Group(_)))
            && self.bars.iter().all(|bar| !matches!(bar.until, Until::StockOut | Until::Redeal))
            && self.comes_to_rest()
    }

    fn may_bar_the_stock(&self) -> bool {
        self.bars.iter().any(|bar| bar.from.contains(Place::Stock))
    }

    fn hand_is_full(&self, piles: &Piles) -> bool {
        self.stock.hand && !piles.waste.is_empty()
    }

    pub(super) fn draw(&self, state: &mut State) {
        if self.has_waste() {
            talon::draw(&mut state.piles, self.stock.draw.on_pass(state.redeals));
        } else {
            self.groups[self.stock.to]
                .places
                .iter()
                .for_each(|&place| state.piles.turn_onto(Place::Stock, place));
        }
    }

    /// Draws onto a waste, where there is one and the player could.
    pub(super) fn draw_if_able(&self, state: &mut State) {
        if self.has_waste() && self.check_draw(state).is_ok() {
            self.draw(state);
        }
    }

    pub(super) fn check_redeal(&self, state: &State) -> Result<(), Reason> {
        if self.redeal.gather == Gather::Waste {
            Reason::NoSuchMove.unless(self.has_waste())?;
            talon::check_redeal(state, self.stock.passes)?;
        } else {
            let piles = &state.piles;
            Reason::Rule("there is no redeal left")
                .unless(self.stock.passes.redeals_left(state.redeals) != Some(0))?;
            Reason::Rule("the stock must run out before a redeal")
                .unless(piles.stock.is_empty() || self.hand_is_full(piles))?;
            Reason::Rule("there are no cards to deal again")
                .unless(self.groups[0].places.iter().any(|&place| piles.top(place).is_some()))?;
        }
        self.check_stock_bars(state)
    }

    pub(super) fn redeal(&self, state: &mut State) {
        if self.redeal.gather == Gather::Waste {
            talon::redeal(state);
            return self.shuffle_stock(state);
        }
        state.redeals = state.redeals.saturating_add(1);
        let piles = &mut state.piles.tableau[..self.groups[0].places.len()];
        if self.redeal.gather == Gather::Bottoms {
            return piles.iter_mut().filter(|pile| !pile.is_empty()).for_each(|pile| pile.rotate_left(1));
        }
        let mut gathered: Vec<Vec<Laid>> = piles.iter_mut().map(std::mem::take).collect();
        // The stock's last card is dealt first.
        if self.redeal.gather == Gather::Left {
            gathered.reverse();
        }
        if self.redeal.first == End::Bottom {
            gathered.iter_mut().for_each(|pile| pile.reverse());
        }
        state.piles.stock.splice(..0, gathered.into_iter().flatten().map(|laid| Laid { up: false, ..laid }));
        self.shuffle_stock(state);
        self.run(&self.redeal.deal, state);
        self.settle(state);
        self.draw_if_able(state);
    }

    /// The piles that a redeal leaves, for a kernel.
    pub fn redealt(
        &self,
        piles: Piles,
        redeals: u32,
        base: Option<u8>,
        shuffler: &mut Option<Shuffler>,
    ) -> Piles {
        let mut state = State { redeals, base, shuffler: *shuffler, ..State::new(self.pack, piles) };
        self.redeal(&mut state);
        *shuffler = state.shuffler;
        state.piles
    }

    fn shuffle_stock(&self, state: &mut State) {
        if self.redeal.shuffle {
            let mut stock = std::mem::take(&mut state.piles.stock);
            state.shuffle(&mut stock);
            state.piles.stock = stock;
        }
    }

    /// The pile whose top card fills a space, if this source has one.
    pub(super) fn supplier(&self, state: &State, source: Source) -> Option<Place> {
        let height = |place: &Place| state.piles.get(*place).map_or(0, <[Laid]>::len);
        let place = match source {
            Source::Waste => Place::Waste,
            Source::Stock => self.check_stock_bars(state).map(|()| Place::Stock).ok()?,
            Source::Group(group) => self.groups[group].places.iter().copied().rev().max_by_key(height)?,
        };
        (height(&place) > 0).then_some(place)
    }
}
