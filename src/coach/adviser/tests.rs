use super::{Adviser, advise};
use crate::coach::{GreedyPlayer, Player, play_out};
use crate::rules::{Game, Move, Position};
use crate::testing::{Dice, endgame, house_ruled, invented};

fn deal(game: &str, number: u128) -> Position {
    Game::builtin(game).unwrap().deal(crate::cards::DealNumber::new(number).unwrap())
}

#[test]
fn shuffling_the_unseen_cards_leaves_the_advice_unchanged() {
    let dice = &mut Dice::new(6);
    let mut reshuffled = 0;
    for game in Game::builtins().filter(|game| game.is_main() && game.hides_cards()) {
        let game = house_ruled(&game, dice).with_rules([("thoughtful", "no")]).unwrap();
        let with_cards_to_shuffle = (0..20).find_map(|_| {
            let position = endgame(&game, 10, dice);
            let other = position.seen().sample_with(dice.rng());
            (other != position).then_some((position, other))
        });
        let Some((position, other)) = with_cards_to_shuffle else { continue };
        reshuffled += 1;
        let advice = advise(&position.seen());
        assert_eq!(advise(&other.seen()), advice, "{}", game.name());
        assert!(
            advice.best.is_none_or(|best| position.check(best).is_ok())
                && (0.0..=1.0).contains(&advice.win_chance)
        );
    }
    assert!(reshuffled >= 6, "only {reshuffled} positions had cards to shuffle");
}

#[test]
fn it_plays_invented_games_to_an_end_without_circling() {
    let dice = &mut Dice::new(7);
    for game in crate::testing::varied_games() {
        let start = invented(&game, dice).deal_with(dice.rng());
        let mut adviser = Adviser::new();
        let played = play_out(&mut adviser, start).unwrap();
        assert_eq!(adviser.best_move(&played.end.seen()), None, "{}", game.name());
    }
}

#[test]
fn advice_asked_afresh_at_each_move_wins_an_open_game() {
    let mut line = vec![deal("freecell", 1)];
    while let Some(position) = line.last().filter(|position| !position.is_won()) {
        let mut adviser = Adviser::new();
        line.iter().for_each(|earlier| adviser.passed(&earlier.seen()));
        let advice = adviser.advise(&position.seen());
        assert!(advice.win_chance == 1.0 && line.len() < 500);
        line.push(position.after(advice.best.unwrap()).unwrap());
    }
}

#[test]
fn a_lost_open_game_has_no_chance() {
    let lost =
        Game::builtin("freecell").unwrap().with_rules([("cells", "0")]).unwrap().deal("1".parse().unwrap());
    assert_eq!(advise(&lost.seen()).win_chance, 0.0);
}

#[test]
fn it_looks_through_a_stock_that_costs_nothing_to_see() {
    for game in ["klondike", "double-klondike", "harbacue"] {
        assert_eq!(Adviser::new().best_move(&deal(game, 1).seen()), Some(Move::Draw), "{game}");
    }
}

#[test]
fn it_fills_its_spaces_to_deal_and_wins_most_games_of_spider_in_one_suit() {
    let game = Game::builtin("spider").unwrap().with_rules([("suits", "1")]).unwrap();
    let wins = |number: &u32| {
        let start = game.deal(number.to_string().parse().unwrap());
        play_out(&mut Adviser::new(), start).unwrap().end.is_won()
    };
    assert!((1..=30).filter(wins).count() >= 20);
}

#[test]
fn it_wins_more_than_a_greedy_player() {
    let wins = |player: &mut dyn Player| {
        (1..=12).filter(|&number| play_out(player, deal("tri-peaks", number)).unwrap().end.is_won()).count()
    };
    assert!(wins(&mut Adviser::new()) > wins(&mut GreedyPlayer::default()));
}
