use super::board::{Chain, State, Step, pack};
use super::heights::Heights;
use crate::cards::{Card, DealNumber};
use crate::coach::adviser::families::lessons::game;
use crate::coach::adviser::planner::Blindfold;
use crate::coach::{GreedyPlayer, Player};
use crate::solver::{Meter, Moves, Puzzle, to_the_end};

/// The chance with the best play, by trying every move against every card.
fn true_chance(game: &Chain, state: &State, unseen: &[Card]) -> f32 {
    if game.is_turning(state) {
        let after_showing = |index: usize| {
            let (mut shown, mut rest) = (*state, unseen.to_vec());
            game.show(&mut shown, rest.remove(index));
            true_chance(game, &shown, &rest)
        };
        return (0..unseen.len()).map(after_showing).sum::<f32>() / unseen.len() as f32;
    }
    let mut moves = Moves::default();
    game.moves(state, &mut moves);
    let after = |&step: &_| {
        let mut next = *state;
        game.play(&mut next, step);
        true_chance(game, &next, unseen)
    };
    moves.iter().map(after).fold(game.is_won(state).into(), f32::max)
}

#[test]
fn the_exact_table_gives_the_chance_of_the_best_play_with_every_stock_that_remains() {
    let mut in_doubt = 0;
    for spec in ["golf", "golf,wrap=yes"] {
        for number in 1..=150 {
            let mut position = game(spec).deal(DealNumber::new(number).unwrap());
            let (mut greedy, mut kept) = (GreedyPlayer::default(), None);
            while position.piles().stock.len() > 1
                && let Some(next) = greedy.choose(&position.seen()).unwrap()
            {
                position.play(next).unwrap();
                if !(1..=4).contains(&position.piles().stock.len()) || position.piles().in_tableau() > 12 {
                    continue;
                }
                let (packed, columns) = (pack(&position).unwrap(), &position.piles().tableau);
                let heights = to_the_end(|allowance| {
                    Heights::of(&packed, columns, &mut kept, &mut Meter::new(allowance))
                });
                let (heights, mut drawing) = (heights.unwrap(), packed.start);
                packed.game.play(&mut drawing, Step::Draw);
                let chance = true_chance(&packed.game, &drawing, &packed.unseen);
                // The table adds a little for the cards played in lost games.
                let excess = heights.rate(&drawing).chance - chance;
                assert!(heights.is_exact() && (-0.001..0.007).contains(&excess), "{spec} {number}: {excess}");
                in_doubt += usize::from((0.05..0.95).contains(&chance));
            }
        }
    }
    assert!(in_doubt >= 20, "only {in_doubt} positions were in doubt");
}
