//! The steps worth trying. Each moves one card for good, after supplying just the parents that it needs.
//!
//! Why nothing else is needed: say that a state *covers* a real position if it has the same heads and the
//! same cards to draw, no card loose that is not loose there, and no card gone from the reserve that is not
//! gone there. Whatever move is made from the real position, the state either covers the result already or
//! has a step that does, supplying only cards that are loose there. So it wins whenever the position does.

use super::masks::{
    ACE_CLASSES, Cards, Classes, Copies, cards_of, classes_of, each, index_of, lowest, of_rank, rank_index,
    suit_from, suit_of,
};
use super::state::State;
use super::talon::{Places, Reach};
use super::variant::{Fit, Origin, Variant, WorryBack};

#[derive(Clone, Copy, Debug)]
pub(super) struct Step<const PACKS: usize> {
    /// The state once the card has moved, before another is turned up.
    pub moved: State<PACKS>,
    pub card: Cards,
    pub origin: Origin,
    pub goes_up: bool,
    /// Steps with more are tried first.
    pub promise: i32,
}

/// Lists the steps from one state.
struct Lister<'a, const PACKS: usize> {
    variant: &'a Variant<'a, PACKS>,
    reach: Reach,
    /// The cards within reach.
    drawable: Cards,
    steps: &'a mut Vec<Step<PACKS>>,
}

impl<const PACKS: usize> Variant<'_, PACKS> {
    pub fn play(&self, step: &Step<PACKS>, report: impl FnMut(Cards, Origin)) -> State<PACKS> {
        let mut state = step.moved;
        if let Origin::Head(copy) = step.origin {
            state.uncover(self.layout.dealt(step.card, copy));
        }
        self.settle(&mut state, report);
        state
    }

    /// Adds the steps from a settled state.
    pub fn list_steps(&self, state: &State<PACKS>, fit: &Fit, steps: &mut Vec<Step<PACKS>>) {
        let reach = self.stopping_at_safe_card(state, self.drawing.reach(state.talon));
        let drawable = each(reach.any_pass).fold(0, |cards, place| cards | self.layout.card_at(place));
        let mut lister = Lister { variant: self, reach, drawable, steps };
        lister.list_rises(state);
        lister.list_builds(state, fit);
        if self.worry_back == WorryBack::AtWill {
            lister.list_worry_backs(state);
        }
    }

    /// Drawing one at a time, a safe card is never passed: taking it changes nothing for the other cards.
    fn stopping_at_safe_card(&self, state: &State<PACKS>, reach: Reach) -> Reach {
        if self.drawing.draw > 1 {
            return reach;
        }
        let (_, safe) = self.safe_cards(state);
        let places =
            each(safe & self.wanted(state)).fold(0, |places, card| places | self.layout.places_of(card));
        match lowest(places & reach.this_pass) {
            0 => reach,
            stop => {
                let up_to_stop = reach.this_pass & (stop | (stop - 1));
                Reach { this_pass: up_to_stop, any_pass: up_to_stop }
            }
        }
    }

    /// The cards that may come off the foundations as parents for a step.
    fn returnable(&self, state: &State<PACKS>) -> Cards {
        if self.worry_back == WorryBack::AsNeeded { state.up.any() } else { 0 }
    }
}

impl<const PACKS: usize> Lister<'_, PACKS> {
    /// Lists the steps to a foundation.
    fn list_rises(&mut self, state: &State<PACKS>) {
        let wanted = self.variant.wanted(state);
        for card in each(wanted & (state.heads.any() | state.loose().any() | self.drawable)) {
            self.list_rises_of(state, card);
        }
        for card in each(wanted & state.reserve()) {
            self.list_rises_after_reserve(*state, card);
        }
    }

    /// A reserve card does nothing on a foundation but let the next one follow, so it goes up only then.
    fn list_rises_after_reserve(&mut self, mut state: State<PACKS>, mut card: Cards) {
        let variant = self.variant;
        let suit = suit_of(card) & !of_rank(variant.ranks);
        while card & state.reserve() != 0 {
            let wanted_before = variant.founded_or_next(state.up);
            variant.take_from_reserve(&mut state, card);
            state.up = state.up.with(card);
            card = variant.founded_or_next(state.up).beyond(wanted_before).any() & suit;
            each(card).for_each(|next| self.list_rises_of(&state, next));
        }
    }

    fn list_rises_of(&mut self, state: &State<PACKS>, card: Cards) {
        let raised = |state: State<PACKS>| State { up: state.up.with(card), ..state };
        for copy in (0..PACKS).filter(|&copy| state.heads.0[copy] & card != 0) {
            let mut lifted = *state;
            lifted.heads.0[copy] ^= card;
            self.supply(lifted, Need::raising(card), &mut |mut moved| {
                moved.release(card);
                Step::of(raised(moved), card, Origin::Head(copy as u8), true)
            });
        }
        for place in each(self.places_within_reach(card)) {
            let origin = Origin::Talon(index_of(place) as u8);
            self.steps.push(Step::of(raised(self.drawn(state, card, place)), card, origin, true));
        }
        if card & state.loose().any() != 0 {
            let need = Need { bare: card, ..Need::raising(card) };
            self.supply(*state, need, &mut |moved| Step::of(raised(moved), card, Origin::Loose, true));
        }
    }

    /// Lists the steps that make a head or a drawn card loose.
    fn list_builds(&mut self, state: &State<PACKS>, fit: &Fit) {
        let variant = self.variant;
        let spaces = fit.spaces();
        let parents = fit.open | classes_of(variant.returnable(state) | state.reserve());
        // A parent from the reserve may take a run out of a space.
        let may_have_space = spaces > 0 || variant.any_card_fills_a_space() && state.reserve() != 0;
        let placeable = cards_of(parents) >> 1 | if may_have_space { variant.space_fillers } else { 0 };
        let (_, safe) = variant.safe_cards(state);
        let cards = placeable & !safe;
        for copy in 0..PACKS {
            for card in each(state.heads.0[copy] & cards) {
                if variant.layout.dealt(card, copy as u8).depth == 0
                    && self.has_spaces_to_spare(state, spaces)
                {
                    continue;
                }
                let mut lifted = *state;
                lifted.heads.0[copy] ^= card;
                lifted.release(card);
                self.supply(lifted, Need::ANY, &mut |moved| {
                    Step::of(moved, card, Origin::Head(copy as u8), false)
                });
            }
        }
        for card in each(self.drawable & cards) {
            for place in each(self.places_within_reach(card)) {
                let origin = Origin::Talon(index_of(place) as u8);
                self.supply(self.drawn(state, card, place), Need::placing(card), &mut |moved| {
                    Step::of(moved, card, origin, false)
                });
            }
        }
    }

    /// Lists the steps that bring a foundation's top card back, unless it will never be a parent.
    fn list_worry_backs(&mut self, state: &State<PACKS>) {
        let (childless, _) = self.variant.safe_cards(state);
        for card in each(self.variant.foundation_tops(state) & !childless) {
            let lowered = State { up: state.up.without(card), ..*state };
            self.supply(lowered, Need::placing(card), &mut |moved| {
                Step::of(moved, card, Origin::Foundation, false)
            });
        }
    }

    /// Whether no step could want more spaces than there are.
    ///
    /// Moving a column's last head onto a parent then gains nothing, and can wait. Where any card fills a
    /// space no such head exists.
    fn has_spaces_to_spare(&self, state: &State<PACKS>, spaces: i32) -> bool {
        let kings = self.variant.kings();
        let moving = u32::from((state.heads.any() | self.drawable) & kings != 0);
        let supplied = state.at_hand.count(kings) - state.loose().count(kings);
        spaces >= (moving + supplied) as i32
    }

    fn places_within_reach(&self, card: Cards) -> Places {
        self.variant.layout.places_of(card) & self.reach.any_pass
    }

    fn drawn(&self, state: &State<PACKS>, card: Cards, place: Places) -> State<PACKS> {
        let mut drawn = State { talon: self.variant.drawing.take(state.talon, place, self.reach), ..*state };
        drawn.release(card);
        drawn
    }

    /// Lists a step for each way to bring in just enough parents for the loose cards to fit.
    fn supply(
        &mut self,
        state: State<PACKS>,
        need: Need,
        step: &mut impl FnMut(State<PACKS>) -> Step<PACKS>,
    ) {
        let variant = self.variant;
        let fit = state.fit(need.bare);
        let short = fit.short_classes() & !(classes_of(variant.kings()) << 1);
        let classes = if short != 0 && !variant.any_card_fills_a_space() {
            lowest_class(short)
        } else if fit.spaces() < 0 {
            short & need.classes
        } else {
            return self.steps.push(step(state));
        };
        for card in each(cards_of(classes) & variant.returnable(&state) & !need.stays_up) {
            self.supply(State { up: worried_back(state.up, card), ..state }, need, step);
        }
        for card in each(cards_of(classes) & state.reserve()) {
            let mut supplied = state;
            variant.take_from_reserve(&mut supplied, card);
            self.supply(supplied, Need { classes: classes_of(card) << 1, ..need }, step);
        }
    }
}

/// What a step asks of the parents supplied for it.
#[derive(Clone, Copy)]
struct Need {
    /// A loose card that cannot serve as a parent, since it is about to leave or has yet to arrive.
    bare: Cards,
    /// A card that it would be pointless to bring back.
    stays_up: Cards,
    /// Where any card fills a space, the classes to supply: a chain helps only if it goes on to an open card.
    classes: Classes,
}

impl Need {
    const ANY: Self = Self { bare: 0, stays_up: 0, classes: Classes::MAX };

    const fn placing(arriving: Cards) -> Self {
        Self { bare: arriving, ..Self::ANY }
    }

    const fn raising(rising: Cards) -> Self {
        Self { stays_up: rising, ..Self::ANY }
    }
}

impl<const PACKS: usize> Step<PACKS> {
    const fn of(moved: State<PACKS>, card: Cards, origin: Origin, goes_up: bool) -> Self {
        Self { moved, card, origin, goes_up, promise: 0 }
    }
}

/// One class of the lowest rank in the set. Supplying it changes only higher ranks.
fn lowest_class(classes: Classes) -> Classes {
    let rank = rank_index(u64::from(classes | classes >> 16));
    lowest(u64::from(classes & ACE_CLASSES << rank)) as Classes
}

/// The foundations once a card has come back from the lower one that holds it, after all that lay on it.
fn worried_back<const PACKS: usize>(mut up: Copies<PACKS>, card: Cards) -> Copies<PACKS> {
    let copy = if up.0[PACKS - 1] & card == 0 { 0 } else { PACKS - 1 };
    up.0[copy] &= !suit_from(card);
    up
}
