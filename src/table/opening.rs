//! Telling a whole game's start from a position in the middle of one, where the cards come without a deal number.

use super::Scale;
use crate::cards::DealNumber;
use crate::rules::Position;

/// In a few games the lie of an opening depends on its cards.
const DEALS_COMPARED: u128 = 16;

/// Whether the cards lie as a deal leaves them, and are no further on.
pub(crate) fn is_opening(position: &Position) -> bool {
    let (game, scale) = (position.game(), Scale::of(position.game()));
    let mut deals = (1..=DEALS_COMPARED).flat_map(DealNumber::new).map(|number| game.deal(number));
    deals.any(|dealt| {
        lie(&dealt) == lie(position) && scale.merit(position.score()) <= scale.merit(dealt.score())
    })
}

fn lie(position: &Position) -> impl Eq {
    let piles = position.piles();
    let mut heights: Vec<usize> =
        piles.iter().map(|(_, pile)| pile.len()).filter(|&height| height > 0).collect();
    heights.sort_unstable();
    let face_down = piles.cards().filter(|laid| !laid.up).count();
    (heights, face_down, piles.stock.len(), piles.founded(), position.redeals(), position.graces())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;

    #[test]
    fn a_deal_that_is_written_out_is_an_opening_until_it_is_played() {
        for game in Game::builtins().filter(Game::is_main) {
            let mut position = game.position(game.deal("777".parse().unwrap()).setup()).unwrap();
            assert!(is_opening(&position), "{}", game.name());
            for _ in 0..5 {
                let Some(&last) = position.legal_moves().last() else { break };
                position.play(last).unwrap();
            }
            assert!(!is_opening(&game.position(position.setup()).unwrap()), "{}", game.name());
        }
    }
}
