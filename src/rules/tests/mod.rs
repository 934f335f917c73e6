//! Tests of the engine as a whole.

mod building;
mod deals;
mod game_tables;
mod guide;
mod other_families;
mod play;
mod positions;
mod properties;
mod rule_files;
mod scores;
mod wins;

use serde_json::{Value, json};

use super::{Game, Laid, Move, Position, Setup, SetupError};
use crate::cards::Card;

/// A game and its house rules, as in `klondike draw=1`.
fn game(spec: &str) -> Game {
    let mut words = spec.split(' ');
    let game = Game::builtin(words.next().unwrap()).unwrap();
    game.with_rules(words.map(|rule| rule.split_once('=').unwrap())).unwrap()
}

fn deal(spec: &str, number: &str) -> Position {
    game(spec).deal(number.parse().unwrap())
}

fn text(pile: &[Laid]) -> String {
    pile.iter().map(Laid::to_string).collect::<Vec<_>>().join(" ")
}

/// Piles written as `QH JS | | 4c AD`.
fn piles(written: &str) -> Value {
    written.split('|').map(|pile| json!(pile.split_whitespace().collect::<Vec<_>>())).collect()
}

/// These piles, with every other card of the pack at the bottom of the stock.
fn with_rest_in_stock(spec: &str, written: Value) -> Result<Position, SetupError> {
    let game = game(spec);
    let mut setup: Setup = serde_json::from_value(json!({ "piles": written })).unwrap();
    for card in (0..52).map(Card::from_index) {
        let placed = setup.piles.cards().filter(|laid| laid.card == card).count();
        (placed..game.rules().pack.copies(card))
            .for_each(|_| setup.piles.stock.insert(0, Laid::new(card, false)));
    }
    game.position(setup)
}

fn play(mut position: Position, moves: &str) -> Position {
    for played in moves.split_whitespace() {
        position.play(played.parse().unwrap()).unwrap_or_else(|refusal| panic!("{played}: {refusal}"));
    }
    position
}

fn refusal(position: &Position, played: &str) -> String {
    position.check(played.parse().unwrap()).unwrap_err().to_string()
}

fn legal(position: &Position) -> Vec<String> {
    let mut moves: Vec<String> = position.legal_moves().iter().map(Move::to_string).collect();
    moves.sort();
    moves
}
