//! Writes a Golf player, and sets it beside the fair adviser on the same deals.

use std::error::Error;

use patience::cards::DealNumber;
use patience::coach::{Adviser, Player, PlayerError, play_out};
use patience::rules::{Game, Move, Position, Seen};

const DEALS: u128 = 500;

/// Starts the longest chain in sight, and draws only when there is none.
struct LongestChain;

/// How many cards can be played without a draw, starting with this move.
fn chain(position: &Position, first: Move) -> usize {
    match position.after(first) {
        Ok(next) if first != Move::Draw => {
            1 + next.legal_moves().into_iter().map(|then| chain(&next, then)).max().unwrap_or(0)
        }
        _ => 0,
    }
}

impl Player for LongestChain {
    fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError> {
        Ok(seen.legal_moves().into_iter().max_by_key(|&first| chain(seen.stand_in(), first)))
    }
}

fn wins(game: &Game, player: &mut impl Player) -> Result<usize, Box<dyn Error>> {
    let won = |number| Ok(usize::from(play_out(player, game.deal(DealNumber::new(number)?))?.end.is_won()));
    (1..=DEALS).map(won).sum()
}

fn main() -> Result<(), Box<dyn Error>> {
    let golf = Game::builtin("golf")?;
    println!("longest chain: {} of {DEALS}", wins(&golf, &mut LongestChain)?);
    println!("fair adviser: {} of {DEALS}", wins(&golf, &mut Adviser::new())?);
    Ok(())
}
