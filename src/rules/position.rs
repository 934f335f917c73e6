//! A valid position, and playing from it.

use super::families::Mechanic;
use super::refusal::Reason;
use super::state::State;
use super::{Game, Laid, Move, Piles, Place, Refusal, Setup};
use crate::cards::{Card, Shuffler};

/// A moment of a game. It always holds the right pack in the right piles.
///
/// Positions come from [`Game::deal`] and [`Game::position`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    game: Game,
    pub(super) state: State,
}

impl Position {
    pub(super) fn start(game: &Game, mut state: State) -> Self {
        if state.redeals > 0 && game.mechanic().redeal_shows_stock() {
            state.piles.stock.iter_mut().for_each(|laid| laid.seen = true);
        }
        game.mechanic().settle(&mut state);
        for (tag, laid) in state.piles.cards_mut().enumerate() {
            laid.tag = tag as u8;
            laid.seen |= game.rules().thoughtful;
        }
        Self { game: game.clone(), state }
    }

    fn mechanic(&self) -> &dyn Mechanic {
        self.game.mechanic()
    }

    /// The game, with its house rules.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Every pile, face-down cards included.
    pub const fn piles(&self) -> &Piles {
        &self.state.piles
    }

    /// The cards at a place from bottom to top: none if the game has no such pile.
    pub fn pile(&self, place: Place) -> &[Laid] {
        self.state.piles.get(place).unwrap_or_default()
    }

    /// How many redeals have been used.
    pub const fn redeals(&self) -> u32 {
        self.state.redeals
    }

    /// How many redeals are still allowed, or `None` if there is no limit.
    pub fn redeals_left(&self) -> Option<u32> {
        self.mechanic().passes().redeals_left(self.state.redeals)
    }

    /// How many graces have been used.
    pub const fn graces(&self) -> u32 {
        self.state.graces
    }

    /// The only card that may still move, once the stock is out under `ending=last-card`.
    pub const fn last(&self) -> Option<Card> {
        self.state.last
    }

    /// The rank that every foundation starts with, where that varies and is settled.
    pub(crate) fn base(&self) -> Option<u8> {
        self.game.rules().model()?.base(&self.state)
    }

    /// What fixes the shuffles to come, where there are any. The player does not know it.
    pub(crate) const fn shuffler(&self) -> Option<Shuffler> {
        self.state.shuffler
    }

    /// A table that was written out does not say how its cards will be shuffled.
    pub(crate) fn awaits_an_unknown_shuffle(&self) -> bool {
        self.shuffler() == Some(Shuffler::UNKNOWN) && self.redeals_left() != Some(0)
    }

    /// Whether the player cannot know what this move will bring, even of the cards in view.
    pub(crate) fn is_shuffle(&self, played: Move) -> bool {
        played == Move::Redeal && self.shuffler().is_some()
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut legal = Vec::new();
        if !self.is_over() {
            let mut keep_if_legal = |candidate: Move| {
                if self.mechanic().check(&self.state, candidate).is_ok() {
                    legal.push(candidate);
                }
            };
            self.mechanic().candidates(&self.state, &mut keep_if_legal);
            keep_if_legal(Move::Draw);
            keep_if_legal(Move::Redeal);
        }
        legal
    }

    /// Quicker than listing them.
    pub(crate) fn has_legal_move(&self) -> bool {
        let mut found = self.check(Move::Draw).is_ok() || self.check(Move::Redeal).is_ok();
        if !found {
            self.mechanic()
                .candidates(&self.state, &mut |candidate| found = found || self.check(candidate).is_ok());
        }
        found
    }

    fn is_over(&self) -> bool {
        !self.mechanic().plays_on_after_a_win() && self.is_won()
    }

    /// Says why a move is illegal, if it is.
    ///
    /// # Errors
    /// With the reason, in a player's words.
    pub fn check(&self, candidate: Move) -> Result<(), Refusal> {
        Reason::Won.unless(!self.is_over())?;
        Ok(self.mechanic().check(&self.state, candidate)?)
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If it is illegal, which changes nothing.
    pub fn play(&mut self, candidate: Move) -> Result<(), Refusal> {
        self.check(candidate)?;
        let mechanic = self.game.mechanic();
        mechanic.apply(&mut self.state, candidate);
        mechanic.settle(&mut self.state);
        if self.is_shuffle(candidate) {
            self.state.retag_unseen(self.game.rules().thoughtful);
        }
        Ok(())
    }

    /// The position after a move.
    ///
    /// # Errors
    /// If it is illegal.
    pub fn after(&self, candidate: Move) -> Result<Self, Refusal> {
        let mut next = self.clone();
        next.play(candidate)?;
        Ok(next)
    }

    /// Draws, or turns the waste over unless `turns` shows that this was done already. Adds the move to `turns`,
    /// and says whether there was one.
    pub(crate) fn turn_stock(&mut self, turns: &mut Vec<Move>) -> bool {
        let next = if self.piles().stock.is_empty() { Move::Redeal } else { Move::Draw };
        let is_played = (next == Move::Draw || !turns.contains(&next)) && self.play(next).is_ok();
        turns.extend(is_played.then_some(next));
        is_played
    }

    /// Goes through the stock, in this pass or the next, until the waste is as wanted. Gives the moves.
    pub(crate) fn draw_until(&mut self, is_wanted: impl Fn(&[Laid]) -> bool) -> Option<Vec<Move>> {
        let mut turns = Vec::new();
        while !is_wanted(&self.piles().waste) {
            self.turn_stock(&mut turns).then_some(())?;
        }
        Some(turns)
    }

    /// Whether the game is won.
    pub fn is_won(&self) -> bool {
        self.mechanic().is_won(&self.state)
    }

    /// The score, leaving time aside. [`Game::lower_is_better`] tells which way it counts.
    pub fn score(&self) -> i64 {
        self.mechanic().score(&self.state)
    }

    /// How many cards have been played since the last draw, in a game where that scores.
    pub(crate) const fn streak(&self) -> i64 {
        self.state.tally.streak
    }

    /// Notes the time played before a move. A timed score never falls below 0, so it matters when time passed.
    pub(crate) fn wait_until(&mut self, seconds: u64) {
        self.state.tally.wait_until(seconds);
    }

    /// The score after so many seconds of play, which differs from [`Position::score`] only in a timed game.
    pub(crate) fn timed_score(&self, seconds: u64) -> i64 {
        if self.game.rules().is_timed() {
            self.state.tally.timed(seconds, self.is_won())
        } else {
            self.score()
        }
    }

    /// The move that takes the top `count` cards of one pile to another, legal or not. Where cards pair off,
    /// it pairs the two tops. In a grid, `from` is the card's own place rather than its column.
    ///
    /// # Panics
    /// If `count` is 0 or more than the pile holds.
    pub(crate) fn carry(&self, from: Place, count: usize, to: Place) -> Move {
        self.mechanic().name_move(&self.state, from, self.pile(from).len() - count, to)
    }

    /// The pile that holds the card that a [`Move::Shift`] names, and the card's depth from its bottom.
    pub(crate) fn locate(&self, card: Card, from: Place, twin: u8) -> Option<(Place, usize)> {
        self.mechanic().locate(&self.state, card, from, twin).ok()
    }

    /// The position as a record holds it.
    pub fn setup(&self) -> Setup {
        let State { redeals, graces, last, base, shuffler, .. } = self.state;
        Setup { piles: self.state.piles.clone(), redeals, graces, last, base, shuffle: shuffler }
    }

    /// Bytes that are equal exactly when two positions of a game have the same play ahead of them.
    ///
    /// Scores, what the player has seen, and redeals that have no limit are left out. The bytes may differ from
    /// release to release, so they are for sets and maps, and not for storing.
    pub fn fingerprint(&self) -> Vec<u8> {
        const END_OF_PILE: u8 = u8::MAX;
        let mut bytes = Vec::with_capacity(self.state.pack.size() + 32);
        for (_, pile) in self.state.piles.iter() {
            bytes.extend(pile.iter().map(|laid| laid.card.index() as u8 | u8::from(laid.up) << 6));
            bytes.push(END_OF_PILE);
        }
        let last = self.state.last.map_or(END_OF_PILE, |card| card.index() as u8);
        bytes.extend([self.redeals_left().unwrap_or(0) as u8, self.state.graces as u8, last]);
        bytes.extend([self.state.base.unwrap_or(0), self.mechanic().stage(&self.state) as u8]);
        if let Some(shuffler) = self.state.shuffler.filter(|_| self.redeals_left() != Some(0)) {
            bytes.extend(shuffler.bytes());
        }
        bytes
    }

    /// Keeps in mind the cards that the player saw at another moment of the same game, as after an undo.
    pub(crate) fn remember(&mut self, other: &Self) {
        // Tags do not follow the cards through a shuffle.
        if self.state.shuffler != other.state.shuffler {
            return;
        }
        let mut still_unseen = [false; 256];
        other.state.piles.cards().for_each(|laid| still_unseen[usize::from(laid.tag)] = !laid.seen);
        self.state.piles.cards_mut().for_each(|laid| laid.seen |= !still_unseen[usize::from(laid.tag)]);
    }
}
