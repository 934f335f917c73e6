//! Runs the steps of a deal, or of a redeal. They deal from the stock.

use super::model::Step;
use super::{Bases, Cards, DealStep, Deals, Model, Side, Which, Zone};
use crate::cards::Card;
use crate::rules::dealer::Dealer;
use crate::rules::state::State;
use crate::rules::{Face, Laid, Piles, Place};

impl Step {
    pub fn size(&self) -> usize {
        self.words.size.unwrap_or(1)
    }

    /// How many cards the step deals when `left` are in the pack, not counting any that replace diverted ones.
    pub(super) fn cards(&self, left: usize) -> usize {
        let piles = self.places.len().max(1);
        match self.words.cards {
            _ if self.words.sink.is_some() => 0,
            Cards::Each(cards) => piles * usize::from(cards),
            Cards::Stairs => piles * (piles - 1) / 2,
            Cards::Fans => left.min(piles * self.size()),
            Cards::Rest | Cards::Packets => left,
        }
    }
}

impl Model {
    /// How many piles there are of a kind.
    pub fn piles_in(&self, zone: Zone) -> usize {
        self.groups.iter().filter(|group| group.zone == zone).map(|group| group.places.len()).sum()
    }

    /// How many of the reserves are numbered: none, if there is just one.
    pub(super) fn numbered_reserves(&self) -> usize {
        Some(self.piles_in(Zone::Reserve)).filter(|&piles| piles > 1).unwrap_or(0)
    }

    pub(super) fn lay_out(&self, mut dealer: Dealer) -> Piles {
        // Room for a long pile up front saves growing each one several times in play.
        let roomy = |count: usize, room: usize| (0..count).map(|_| Vec::with_capacity(room)).collect();
        let piles = Piles {
            tableau: roomy(self.piles_in(Zone::Tableau), 24),
            foundations: roomy(self.foundations.len(), self.pack.ranks.into()),
            cells: vec![Vec::new(); self.piles_in(Zone::Cells)],
            reserves: vec![Vec::new(); self.numbered_reserves()],
            ..Piles::default()
        };
        let mut state = State::new(self.pack, piles);
        self.start_foundations(&mut state, &mut dealer);
        state.piles.stock = dealer.into_stock();
        self.run(&self.deal, &mut state);
        self.draw_if_able(&mut state);
        state.piles
    }

    /// The piles of an unshuffled pack, with no card diverted. No deal makes a larger one.
    pub fn sample_deal(&self) -> Piles {
        let mut undiverted = self.clone();
        undiverted.deal.iter_mut().for_each(|step| step.words.divert.clear());
        undiverted.lay_out(Dealer::new(self.pack.in_order(&self.pack.sorted())))
    }

    /// How many cards the foundations get before the steps of the deal.
    pub(super) fn bases_dealt(&self) -> usize {
        match self.bases {
            Bases::FirstCard => self.deal.iter().all(|step| step.group.is_some()).into(),
            Bases::Beak => self.pack.sequences() - 1,
            _ => self.foundations.iter().filter(|foundation| foundation.dealt.is_some()).count(),
        }
    }

    fn start_foundations(&self, state: &mut State, dealer: &mut Dealer) {
        for (foundation, pile) in self.foundations.iter().zip(&mut state.piles.foundations) {
            pile.extend(foundation.dealt.and_then(|card| dealer.take_first_copy(card)));
        }
        if self.bases.are_shared() {
            let base = dealer.peek().map(Card::rank);
            for _ in 0..self.bases_dealt() {
                let laid = dealer
                    .take(|next| Some(next.card.rank()) == base && self.home_of(state, next.card).is_some());
                laid.into_iter().for_each(|laid| self.send_home(state, laid));
            }
            if self.bases == Bases::Beak {
                dealer.bring_forward(|next| Some(next.card.rank()) == base);
            }
        }
    }

    /// The foundation that a dealt card goes to: the first empty one that takes it, or else the first that does.
    fn home_of(&self, state: &State, card: Card) -> Option<usize> {
        let (piles, base) = (&state.piles.foundations, self.base(state));
        let takers = (0..piles.len()).filter(|&index| self.foundation_takes(piles, base, index, card));
        takers.min_by_key(|&index| !piles[index].is_empty())
    }

    /// Puts a card on its foundation, or else back on the stock.
    fn send_home(&self, state: &mut State, mut laid: Laid) {
        match self.home_of(state, laid.card) {
            Some(index) => {
                laid.turn_up();
                state.piles.foundations[index].push(laid);
            }
            None => state.piles.stock.push(laid),
        }
    }

    pub(super) fn run(&self, steps: &[Step], state: &mut State) {
        for step in steps {
            match (step.words.sink, step.group, step.words.cards) {
                (Some(heavy), ..) => self.sink(step, heavy, &mut state.piles.stock),
                (_, None, _) => self.deal_to_foundations(step, state),
                (.., Cards::Packets) => self.deal_packets(step, state),
                _ => self.deal_rounds(step, state),
            }
        }
        let places = &self.groups[0].places;
        if self.stock.deals == Deals::None && !state.piles.stock.is_empty() && !places.is_empty() {
            let words = DealStep { cards: Cards::Rest, ..DealStep::default() };
            self.deal_rounds(&Step { words, group: Some(0), places: places.clone() }, state);
        }
    }

    /// The last card of the pack that is `pulled` or, if there is none, the next.
    fn next_card(&self, stock: &mut Vec<Laid>, pulled: Option<&Which>) -> Option<Laid> {
        match pulled.and_then(|which| stock.iter().position(|laid| which.fits(&self.pack, laid.card))) {
            Some(at) => Some(stock.remove(at)),
            None => stock.pop(),
        }
    }

    fn deal_to_foundations(&self, step: &Step, state: &mut State) {
        let mut pulls = step.words.pull.iter().cycle();
        for _ in 0..step.cards(state.piles.stock.len()) {
            let laid = self.next_card(&mut state.piles.stock, pulls.next());
            laid.into_iter().for_each(|laid| self.send_home(state, laid));
        }
    }

    fn deal_rounds(&self, step: &Step, state: &mut State) {
        let (places, in_fans) = (&step.places, step.cards(state.piles.stock.len()));
        let mut pulls = step.words.pull.iter().cycle();
        for round in 0.. {
            let served = match step.words.cards {
                Cards::Each(cards) if round < usize::from(cards) => &places[..],
                Cards::Stairs if round + 1 < places.len() => &places[round + 1..],
                Cards::Rest if !state.piles.stock.is_empty() => &places[..],
                Cards::Fans if round < step.size() => &places[..(in_fans + round) / step.size()],
                _ => break,
            };
            let serve = |&place: &Place| self.serve(step, pulls.next(), place, state);
            match step.words.from {
                Side::Left => served.iter().for_each(serve),
                Side::Right => served.iter().rev().for_each(serve),
            }
        }
    }

    /// Any cards beyond a packet for each pile are shared out from the left.
    fn deal_packets(&self, step: &Step, state: &mut State) {
        let (size, piles) = (step.size(), step.places.len());
        let extra = state.piles.stock.len().saturating_sub(size * piles);
        state.piles.stock.rchunks_mut(size).for_each(<[Laid]>::reverse);
        for (index, &place) in step.places.iter().enumerate() {
            let cards = size + extra / piles + usize::from(index < extra % piles);
            (0..cards).for_each(|_| self.serve(step, None, place, state));
        }
    }

    /// Deals a pile its card, while the pack lasts.
    fn serve(&self, step: &Step, pulled: Option<&Which>, place: Place, state: &mut State) {
        while let Some(mut laid) = self.next_card(&mut state.piles.stock, pulled) {
            let may_divert = step.words.divert.iter().any(|which| which.fits(&self.pack, laid.card));
            if may_divert && self.home_of(state, laid.card).is_some() {
                self.send_home(state, laid);
                if step.words.replace {
                    continue;
                }
            } else {
                if step.words.face == Face::Up {
                    laid.turn_up();
                }
                state.piles.pile_mut(place).push(laid);
            }
            break;
        }
    }

    /// Swaps each heavy card with the deepest other card that would lie beneath it.
    fn sink(&self, step: &Step, heavy: Which, stock: &mut [Laid]) {
        let piles = step.places.len();
        let dealt = match step.words.cards {
            Cards::Each(rounds) => stock.len().min(piles * usize::from(rounds)),
            _ => stock.len(),
        };
        for at in 0..dealt {
            let is_heavy = |at: usize| heavy.fits(&self.pack, stock[at].card);
            if let Some(deepest) =
                (at % piles..at).step_by(piles).find(|&under| is_heavy(at) && !is_heavy(under))
            {
                stock.swap(at, deepest);
            }
        }
        stock.reverse();
    }
}
