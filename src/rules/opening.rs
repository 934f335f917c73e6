//! Where a game's positions come from: a deal, or piles written out.

use rand::Rng;
use rand::seq::SliceRandom;

use super::setup::require;
use super::state::State;
use super::unknown::refuse_unknown;
use super::words::count;
use super::{Game, Position, Setup, SetupError};
use crate::cards::{DealNumber, Shuffler};

impl Game {
    /// The opening position of a numbered deal.
    pub fn deal(&self, number: DealNumber) -> Position {
        let mut shuffler = Shuffler::new(number);
        let order = shuffler.shuffle_pack(&self.rules().pack);
        self.deal_in_order(&order, shuffler)
    }

    /// The opening position of a pack that `rng` shuffles.
    pub(crate) fn deal_with(&self, rng: &mut impl Rng) -> Position {
        let mut order = self.rules().pack.sorted();
        order.shuffle(rng);
        self.deal_in_order(&order, if self.reshuffles() { Shuffler::random(rng) } else { Shuffler::UNKNOWN })
    }

    /// The opening position of a pack in this order, each card given by its place in the sorted decks.
    pub(crate) fn deal_in_order(&self, order: &[u8], shuffler: Shuffler) -> Position {
        Position::start(self, self.lay_out(order, shuffler))
    }

    /// Checks a written position. It need not be one that a deal could lead to.
    ///
    /// ```
    /// use patience::rules::Game;
    ///
    /// let game = Game::builtin("freecell")?;
    /// let mut setup = game.deal("1".parse()?).setup();
    /// let card = setup.piles.tableau[0].pop().unwrap();
    /// assert_eq!(game.position(setup.clone()).unwrap_err().to_string(), "6S is missing");
    /// setup.piles.cells[0].push(card);
    /// assert!(game.position(setup).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a card is missing or doubled, or the piles are not this game's.
    pub fn position(&self, setup: Setup) -> Result<Position, SetupError> {
        let Setup { piles, redeals, graces, last, base, shuffle } = setup;
        refuse_unknown(&piles)?;
        let mechanic = self.mechanic();
        let allowed = [
            (redeals, mechanic.passes().redeals_left(0), "redeal"),
            (graces, Some(mechanic.graces()), "grace"),
        ];
        for (used, most, noun) in allowed {
            let most = most.unwrap_or(u32::MAX);
            require(used <= most, || {
                format!("these rules allow {}, not {used}", count(most as usize, noun))
            })?;
        }
        let last = last.filter(|_| mechanic.tracks_last_card());
        let shuffler = self.reshuffles().then(|| shuffle.unwrap_or(Shuffler::UNKNOWN));
        let base = base.filter(|_| mechanic.may_lose_base());
        let mut state =
            State { redeals, graces, last, base, shuffler, ..State::new(self.rules().pack, piles) };
        mechanic.check_cards(&state)?;
        mechanic.admit(&mut state)?;
        state.piles.cards_mut().for_each(|laid| laid.seen = laid.up);
        Ok(Position::start(self, state))
    }
}
