//! The moves and scores of a building game.

use super::{Build, Discard, Group, Link, Model, Runs, Spaces, Take, Zone};
use crate::cards::Card;
use crate::cards::sets::{Cards, PACK, id_of, of_rank, only};
use crate::rules::piles::{numbered, turn_top_up, twins_above};
use crate::rules::refusal::Reason;
use crate::rules::state::State;
use crate::rules::{Laid, Move, Piles, Place, Position};

impl Model {
    pub(super) fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        let takes_batches = self.foundations.iter().any(|foundation| foundation.take != Take::Cards);
        let targets = self.targets(state);
        let wanted = targets.iter().fold(0, |wanted, (_, cards)| wanted | cards);
        state.piles.iter().for_each(|(from, pile)| {
            let runs = self.group(from).map_or(Runs::Single, |group| group.runs);
            let reach = match runs {
                Runs::Pick => pile.len(),
                Runs::Single if !takes_batches => pile.len().min(1),
                _ => pile.iter().rev().take_while(|laid| laid.up).count(),
            };
            for depth in (pile.len() - reach..pile.len()).filter(|&depth| pile[depth].up) {
                let (card, alone) = (pile[depth].card, only(id_of(pile[depth].card)));
                if wanted & alone == 0 {
                    continue;
                }
                let may_found = depth + 1 == pile.len() || runs == Runs::Pick || takes_batches;
                for &(to, cards) in &targets[if may_found { 0 } else { self.foundations.len() }..] {
                    if cards & alone != 0 {
                        offer(Move::Shift { card, from, to, twin: twins_above(pile, depth) });
                    }
                }
            }
        });
    }

    /// The piles that take cards, the foundations first and the tableau last, each with all that may fit there now.
    fn targets(&self, state: &State) -> Vec<(Place, Cards)> {
        let (piles, pack) = (&state.piles, &self.pack);
        let mut targets =
            Vec::with_capacity(piles.foundations.len() + piles.cells.len() + piles.tableau.len());
        let foundations = numbered(&piles.foundations, Place::Foundation).zip(&self.foundations);
        targets.extend(foundations.map(|((to, pile), rules)| (to, rules.may_take(pack, pile))));
        for is_tableau in [false, true] {
            let groups = self.groups.iter().filter(|group| (group.zone == Zone::Tableau) == is_tableau);
            for group in groups.filter(|group| !group.takes_nothing()) {
                let fitting = |to: Place| match piles.top(to) {
                    Some(top) => group.builders(pack, top),
                    None => self.space_rank(group, self.base(state)).map_or(PACK, of_rank),
                };
                targets.extend(group.places.iter().map(|&to| (to, fitting(to))));
            }
        }
        targets
    }

    pub(super) fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        match candidate {
            Move::Shift { card, from, to, twin } => {
                let cards = self.lifted(state, from, state.depth_of(card, from, twin)?)?;
                self.check_shift(state, cards, from, to)
            }
            Move::Draw => self.check_draw(state),
            Move::Redeal => self.check_redeal(state),
            _ => Err(Reason::NoSuchMove),
        }
    }

    /// Whether a card could be picked up, if it had somewhere to go.
    pub fn is_free(&self, position: &Position, place: Place, depth: usize) -> bool {
        let state = &position.state;
        let holds =
            |cards: &[Laid]| self.group(place).is_none_or(|group| group.holds_together(&self.pack, cards));
        position.pile(place)[depth].up
            && !self.is_blocked(state, place)
            && self.lifted(state, place, depth).is_ok_and(holds)
    }

    /// The cards that leave with the face-up one at this depth.
    fn lifted<'a>(&self, state: &'a State, from: Place, depth: usize) -> Result<&'a [Laid], Reason> {
        let pile = state.pile(from)?;
        if let Place::Foundation(index) = from {
            let foundation = &self.foundations[usize::from(index)];
            Reason::Rule("cards stay on the foundations")
                .unless(foundation.worry_back || foundation.transfer)?;
            Reason::Rule("a foundation keeps its first card").unless(depth > 0 || !foundation.keeps_first)?;
        }
        let is_uncovered = match self.group(from) {
            Some(group) if group.runs == Runs::Pick => return Ok(&pile[depth..=depth]),
            Some(group) if group.zone == Zone::Tableau || group.runs != Runs::Single => {
                pile[depth..].iter().all(|laid| laid.up)
            }
            _ => depth + 1 == pile.len(),
        };
        Reason::Covered(pile[depth].card).unless(is_uncovered)?;
        Ok(&pile[depth..])
    }

    fn check_shift(&self, state: &State, cards: &[Laid], from: Place, to: Place) -> Result<(), Reason> {
        let (target, group) = (state.pile(to)?, self.group(to));
        Reason::SamePile.unless(from != to)?;
        if let Place::Foundation(index) = from {
            self.check_leaves_foundation(index.into(), to, group)?;
        }
        self.check_bars(state, from, to)?;
        if let Place::Foundation(index) = to {
            return self.check_onto_foundation(state, cards, index.into());
        }
        let group =
            group.filter(|group| !group.takes_nothing()).ok_or(Reason::Rule("no card can be put there"))?;
        if let Some(limit) = group.limit.filter(|&limit| target.len() + cards.len() > limit) {
            return Err(if group.zone == Zone::Cells {
                Reason::Rule("a cell holds one card")
            } else {
                Reason::Full(limit)
            });
        }
        match target.last() {
            Some(top) => self.check_builds_on(group, target, cards[0].card, top)?,
            None => self.check_fills_space(state, group, cards)?,
        }
        self.group(from).map_or(Ok(()), |source| self.check_run(state, source, cards, from, to))?;
        Reason::Rule("that pile does not take those cards together")
            .unless(group.has(from) || group.holds_together(&self.pack, cards))
    }

    fn check_leaves_foundation(&self, index: usize, to: Place, group: Option<&Group>) -> Result<(), Reason> {
        let foundation = &self.foundations[index];
        let is_allowed = match to {
            Place::Foundation(other) => {
                foundation.transfer && foundation.set != self.foundations[usize::from(other)].set
            }
            _ => foundation.worry_back && group.is_some_and(|group| group.zone == Zone::Tableau),
        };
        let only = match (foundation.worry_back, foundation.transfer) {
            (_, false) => "a card leaves a foundation only for a column",
            (false, true) => "a card leaves a foundation only for one that is built another way",
            (true, true) => {
                "a card leaves a foundation only for the tableau, or for one that is built another way"
            }
        };
        Reason::Rule(only).unless(is_allowed)
    }

    fn check_onto_foundation(&self, state: &State, cards: &[Laid], index: usize) -> Result<(), Reason> {
        let (foundation, piles) = (&self.foundations[index], &state.piles);
        if foundation.take == Take::Cards {
            Reason::Covered(cards[0].card).unless(cards.len() == 1)?;
            let height = piles.foundations[index].len();
            return self.check_founding(&piles.foundations, self.base(state), index, height, cards[0].card);
        }
        let (only, first) = match foundation.take {
            Take::Ranks => {
                ("only all the cards of a rank are removed", "they go to the first foundation with room")
            }
            _ => ("only a complete suit is removed", "a complete suit goes to the first empty foundation"),
        };
        Reason::Rule(only).unless(foundation.is_batch(&self.pack, cards))?;
        Reason::Rule(first).unless(self.takes_next_batch(piles, index))
    }

    /// Whether this is the first foundation of its set with room for a batch.
    fn takes_next_batch(&self, piles: &Piles, index: usize) -> bool {
        let mut all = self.foundations.iter().zip(&piles.foundations);
        let set = self.foundations[index].set;
        all.position(|(own, pile)| own.set == set && pile.len() + own.batch(&self.pack) <= own.capacity)
            == Some(index)
    }

    fn check_builds_on(&self, group: &Group, pile: &[Laid], card: Card, top: &Laid) -> Result<(), Reason> {
        let pack = &self.pack;
        Reason::Rule("nothing goes on a face-down card").unless(top.up)?;
        if let Some(base) = group.base {
            Reason::WrongBottom(base).unless(pile[0].up && pile[0].card.rank() == base)?;
        }
        if group.builds_on(pack, card, top.card) {
            return Reason::Rule("a pile goes on in the direction that it began")
                .unless(!group.keeps_direction || group.keeps_its_way(pack, pile, card));
        }
        Err(match group.links[..] {
            [] => Reason::Rule("nothing is built on that pile"),
            [Link { step: Link::DOWN, .. }] if card.rank() == pack.ranks && !group.wrap => {
                Reason::NoParent(card.rank())
            }
            [Link { suits, step: Link::DOWN }] => {
                Reason::Misbuilt { card, build: suits, parent: pack.rank_above(card.rank(), 1) }
            }
            [Link { suits: Build::Any, step: Some(0) }] => {
                Reason::Rule("a card goes only on one of its own rank")
            }
            _ => Reason::Unfit(card, top.card),
        })
    }

    fn check_fills_space(&self, state: &State, group: &Group, cards: &[Laid]) -> Result<(), Reason> {
        Reason::Rule("an empty column stays empty").unless(group.spaces != Spaces::None)?;
        Reason::Rule("a space takes a single card")
            .unless(group.spaces != Spaces::Single || cards.len() == 1)?;
        let wanted = self.space_rank(group, self.base(state));
        wanted.map_or(Ok(()), |rank| Reason::SpaceWants(rank).unless(cards[0].card.rank() == rank))
    }

    fn check_run(
        &self,
        state: &State,
        source: &Group,
        cards: &[Laid],
        from: Place,
        to: Place,
    ) -> Result<(), Reason> {
        let falls_apart = match source.runs {
            Runs::Single => "cards move one at a time",
            Runs::Suit => "only a run of one suit moves together",
            Runs::Colour => "only a run of one colour moves together",
            _ => "only a built run moves together",
        };
        Reason::Rule(falls_apart).unless(source.holds_together(&self.pack, cards))?;
        let pile = state.pile(from)?;
        let is_all = || {
            !matches!(to, Place::Tableau(_))
                || pile.iter().rev().nth(cards.len()).is_none_or(|under| !under.up)
        };
        match source.runs {
            Runs::Whole => {
                Reason::Rule("a column's face-up cards move all together or not at all").unless(is_all())
            }
            Runs::OneOrAll if cards.len() > 1 => {
                Reason::Rule("move the top card alone, or the whole column").unless(is_all())
            }
            Runs::Supermove if cards.len() > 1 => {
                let most = self.longest_supermove(&state.piles, source, to);
                Reason::TooMany(most).unless(cards.len() <= most)
            }
            _ => Ok(()),
        }
    }

    /// Each empty cell adds a card, and each other empty pile that takes any card doubles the number.
    fn longest_supermove(&self, piles: &Piles, group: &Group, to: Place) -> usize {
        let is_spare = |&&place: &&Place| place != to && piles.top(place).is_none();
        let spaces = if self.spaces_help(group) { group.places.iter().filter(is_spare).count() } else { 0 };
        // Eight doublings are more than the largest pack.
        (piles.cells.iter().filter(|cell| cell.is_empty()).count() + 1) << spaces.min(8)
    }

    pub(super) fn apply(&self, state: &mut State, legal: Move) {
        match legal {
            Move::Shift { card, from, to, twin } => self.shift(state, card, from, to, twin),
            Move::Redeal => self.redeal(state),
            _ => self.draw(state),
        }
        let column =
            if let Move::Shift { from, .. } = legal { self.group(from).zip(Some(from)) } else { None };
        let turns_a_card = |state: &mut State| {
            column.is_some_and(|(group, from)| {
                group.zone == Zone::Tableau && turn_up(group, state.piles.pile_mut(from))
            })
        };
        self.count_points(state, legal, turns_a_card);
        if self.stock.auto && matches!(legal, Move::Shift { .. }) {
            self.settle(state);
            if state.piles.waste.is_empty() {
                self.draw_if_able(state);
            }
        }
    }

    fn shift(&self, state: &mut State, card: Card, from: Place, to: Place, twin: u8) {
        let Ok(depth) = state.depth_of(card, from, twin) else { return };
        let base = self.base(state);
        if self.group(from).is_some_and(|group| group.runs == Runs::Pick) {
            let laid = state.piles.pile_mut(from).remove(depth);
            state.piles.pile_mut(to).push(laid);
        } else {
            state.piles.carry(from, depth, to);
        }
        state.base = base.filter(|_| state.piles.founded() == 0);
    }

    pub(super) fn settle(&self, state: &mut State) {
        let discards =
            self.foundations.iter().any(|own| own.take != Take::Cards && own.discard == Discard::Auto);
        for group in &self.groups {
            for &place in &group.places {
                let pile = state.piles.pile_mut(place);
                if group.closes && group.is_finished(&self.pack, pile) {
                    pile.iter_mut().for_each(|laid| laid.up = false);
                    continue;
                }
                turn_up(group, pile);
                while discards && group.zone == Zone::Tableau && self.discard_batch(state, place) {
                    turn_up(group, state.piles.pile_mut(place));
                }
                if !group.refill.is_empty()
                    && state.piles.top(place).is_none()
                    && let Some(from) = group.refill.iter().find_map(|&source| self.supplier(state, source))
                {
                    state.piles.turn_onto(from, place);
                }
            }
        }
        for (foundation, pile) in self.foundations.iter().zip(&mut state.piles.foundations) {
            if foundation.closes && pile.len() == foundation.capacity {
                pile.iter_mut().for_each(|laid| laid.up = false);
            }
        }
    }

    /// Removes a complete suit or rank from the top of a pile, if the rules do that by themselves.
    fn discard_batch(&self, state: &mut State, from: Place) -> bool {
        let pile = state.piles.get(from).unwrap_or_default();
        let found = self.foundations.iter().enumerate().find_map(|(index, own)| {
            let depth = pile.len().checked_sub(own.batch(&self.pack))?;
            let leaves = own.take != Take::Cards
                && own.discard == Discard::Auto
                && own.is_batch(&self.pack, &pile[depth..]);
            (leaves && self.takes_next_batch(&state.piles, index)).then_some((depth, index as u8))
        });
        found.map(|(depth, index)| state.piles.carry(from, depth, Place::Foundation(index))).is_some()
    }
}

/// Turns a pile's top card up if its group does that, and says whether it was face down.
fn turn_up(group: &Group, pile: &mut [Laid]) -> bool {
    (!group.blind || pile.len() == 1) && turn_top_up(pile)
}
