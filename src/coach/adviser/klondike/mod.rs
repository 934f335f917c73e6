//! The adviser's specialist for Klondike with endless passes: a learned estimate, and a short look ahead.

mod board;
mod features;
mod lookahead;
mod network;
mod notation;
mod routes;
#[cfg(test)]
mod training;

use std::sync::LazyLock;

use self::lookahead::{Lookahead, WORK_OF_A_GLANCE};
use self::network::Network;
use self::notation::{board_of, moves_of};
use super::plan::{Plan, seeded_by};
use crate::rules::Seen;
use crate::solver::{Meter, Stopped};

/// How many orders of an unseen stock are averaged.
const STOCKS: usize = 400;

static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));

/// The way to the next card, if these rules suit the specialist, the stock is known and a way can be found.
pub(super) fn plan(seen: &Seen, meter: &mut Meter<'_>) -> Result<Option<Plan>, Stopped> {
    let Some((setting, board)) = board_of(seen.stand_in()) else { return Ok(None) };
    let chosen = Lookahead::new(&NETWORK, setting).choose(board, &mut seeded_by(seen), meter)?;
    Ok(chosen.and_then(|(steps, chance)| {
        Some(Plan { moves: moves_of(seen.stand_in(), &steps)?, chance: Some(with_lookahead(chance, seen)) })
    }))
}

pub(super) fn chance_before_the_stock_is_seen(
    seen: &Seen,
    meter: &mut Meter<'_>,
) -> Result<Option<f64>, Stopped> {
    let (rng, mut sum) = (&mut seeded_by(seen), 0.0);
    for _ in 0..STOCKS {
        let Some((setting, board)) = board_of(&seen.sample_with(rng)) else { return Ok(None) };
        meter.spend(WORK_OF_A_GLANCE)?;
        sum += with_lookahead(Lookahead::new(&NETWORK, setting).glance(board).0, seen);
    }
    Ok(Some(sum / STOCKS as f64))
}

/// The network knows the odds of a player who only glances. Looking ahead improves them with each card to come.
fn with_lookahead(chance: f32, seen: &Seen) -> f64 {
    const LOG_ODDS_A_CARD: f64 = 0.01;
    let to_come = seen.stand_in().piles().tableau.iter().flatten().filter(|laid| !laid.seen).count();
    let improved = f64::from(chance) * (LOG_ODDS_A_CARD * to_come as f64).exp();
    improved / (improved + 1.0 - f64::from(chance))
}

#[cfg(test)]
mod tests {
    use crate::coach::{Adviser, advise, play_out};
    use crate::rules::{Game, Move};
    use crate::solver::{Meter, to_the_end};
    use crate::testing::{Dice, endgame};

    #[test]
    fn its_routes_are_legal_and_turn_a_card() {
        let dice = &mut Dice::new(3);
        let mut planned = 0;
        for rules in [("draw", "3"), ("draw", "1"), ("worry-back", "no")].repeat(40) {
            let game = Game::builtin("klondike").unwrap().with_rules([rules]).unwrap();
            let mut position = endgame(&game, 14, dice);
            while position.play(Move::Draw).is_ok() {}
            let seen = position.seen();
            if let Some((setting, board)) = super::board_of(seen.stand_in())
                && let Some((steps, _)) = to_the_end(|allowance| {
                    super::Lookahead::new(&super::NETWORK, setting).choose(
                        board,
                        dice.rng(),
                        &mut Meter::new(allowance),
                    )
                })
            {
                super::moves_of(&position, &steps)
                    .unwrap()
                    .into_iter()
                    .for_each(|next| position.play(next).unwrap());
                assert_eq!(position.seen().unseen().len() + 1, seen.unseen().len());
                planned += 1;
            }
        }
        assert!(planned >= 15, "only {planned} positions suited it");
    }

    #[test]
    fn it_wins_a_whole_game_that_it_rates_neither_sure_nor_hopeless() {
        let start = Game::builtin("klondike").unwrap().deal("2".parse().unwrap());
        assert!((0.1..0.9).contains(&advise(&start.seen()).win_chance));
        assert!(play_out(&mut Adviser::new(), start).unwrap().end.is_won());
    }
}
