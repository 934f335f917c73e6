use super::families::lessons::game;
use super::look::after_a_look;
use super::plan::Effort;
use super::{Adviser, advise, families};
use crate::cards::DealNumber;
use crate::coach::{GreedyPlayer, Player, play_out};
use crate::rules::{Game, Laid, Move, Position};
use crate::solver::to_the_end;
use crate::testing::{Dice, endgame, house_ruled, invented};

fn deal(game: &str, number: u128) -> Position {
    Game::builtin(game).unwrap().deal(DealNumber::new(number).unwrap())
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
fn shuffling_the_unseen_cards_changes_no_move_in_any_game_as_it_goes_on() {
    let dice = &mut Dice::new(8);
    let mut reshuffled = 0;
    for game in Game::builtins().filter(Game::hides_cards) {
        let (mut position, mut greedy) = (game.deal_with(dice.rng()), GreedyPlayer::default());
        for _ in 0..3 {
            for _ in 0..dice.within(1..=24) {
                greedy.choose(&position.seen()).unwrap().inspect(|&next| position.play(next).unwrap());
            }
            let other = position.seen().sample_with(dice.rng());
            if other.piles() != position.piles() {
                reshuffled += 1;
                let best = |position: &Position| Adviser::new().best_move(&position.seen());
                assert_eq!(best(&other), best(&position), "{}", game.name());
            }
        }
    }
    assert!(reshuffled >= 200, "only {reshuffled} positions had cards to shuffle");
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
fn it_gives_up_when_endless_shuffles_bring_nothing() {
    let start = game("klondike,reshuffle=yes").deal(DealNumber::new(4).unwrap());
    let end = play_out(&mut Adviser::new(), start).unwrap().end;
    assert!(!end.is_won() && (30..150).contains(&end.redeals()), "{}", end.redeals());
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
fn it_fills_its_spaces_to_deal_and_wins_spider_in_one_suit() {
    assert_eq!(results("spider,suits=1", 1).0, 1);
}

/// The wins and the total score in the first deals of a game.
fn results(spec: &str, deals: u128) -> (usize, i64) {
    let game = game(spec);
    let end =
        |number| play_out(&mut Adviser::new(), game.deal(DealNumber::new(number).unwrap())).unwrap().end;
    (1..=deals)
        .map(end)
        .fold((0, 0), |(wins, score), end| (wins + usize::from(end.is_won()), score + end.score()))
}

#[test]
fn it_wins_nearly_every_colorado_and_double_klondike() {
    assert!(results("colorado,bases=found", 10).0 >= 9);
    assert_eq!(results("double-klondike", 6).0, 6);
}

#[test]
fn it_keeps_its_strength_at_golf_and_tri_peaks() {
    assert!(results("golf,wrap=yes", 6).0 >= 5);
    assert!(results("tri-peaks", 30).0 >= 17);
}

#[test]
fn it_keeps_its_strength_at_klondike() {
    assert!(results("klondike", 6).0 >= 3);
    assert!(results("klondike,draw=1", 4).0 >= 3);
}

#[test]
fn it_keeps_its_strength_at_klondike_with_three_passes() {
    assert!(results("klondike,passes=3", 8).0 >= 1);
}

#[test]
fn it_keeps_its_strength_at_yukon() {
    assert!(results("yukon", 4).0 >= 2);
}

#[test]
fn it_keeps_its_strength_at_building_games_of_each_kind() {
    for (game, deals, wins) in
        [("canfield", 12, 5), ("easthaven", 12, 5), ("forty-and-eight", 4, 2), ("wasp", 10, 3)]
    {
        assert!(results(game, deals).0 >= wins, "{game}");
    }
}

#[test]
fn it_keeps_its_strength_at_the_smaller_families() {
    for (game, deals, wins) in [("pyramid", 12, 5), ("montana", 6, 3), ("tri-peaks,peaks=up", 8, 5)] {
        assert!(results(game, deals).0 >= wins, "{game}");
    }
}

#[test]
fn it_fills_its_spaces_for_a_round_where_it_must() {
    let mut position = deal("tarantula", 1);
    let (mut setup, stock) = (position.setup(), position.piles().stock.len());
    let column = std::mem::take(&mut setup.piles.tableau[0]);
    setup.piles.tableau[1].splice(0..0, column.into_iter().map(|laid| Laid::new(laid.card, false)));
    position = position.game().position(setup).unwrap();
    assert!(position.check(Move::Draw).is_err());
    let mut adviser = Adviser::new();
    while position.piles().stock.len() == stock {
        position.play(adviser.best_move(&position.seen()).expect("it can still deal")).unwrap();
    }
}

#[test]
fn advice_asked_afresh_at_each_move_never_takes_a_move_back() {
    for game in ["canfield", "easthaven", "northwest-territory", "montana", "florentine", "russian"] {
        let (mut line, mut newcomer) = (vec![deal(game, 3)], Adviser::new());
        while let Some(seen) = line.last().map(Position::seen).filter(|_| line.len() < 30)
            && let Some(next) = newcomer.clone().best_move(&seen)
        {
            let there = line[line.len() - 1].after(next).unwrap();
            let is_new = line.iter().all(|earlier| earlier.fingerprint() != there.fingerprint());
            assert!(is_new || next.turns_the_stock(), "{game}: {next}");
            newcomer.passed(&seen);
            line.push(there);
        }
        assert!(line.len() > 3, "{game}");
    }
}

#[test]
fn it_leaves_few_piles_when_moves_are_forced() {
    assert!(results("harbacue,moves=forced", 40).1 <= 360);
}

#[test]
fn it_rates_a_game_of_klondike_that_it_wins_neither_sure_nor_hopeless() {
    assert!((0.1..0.9).contains(&advise(&deal("klondike", 2).seen()).win_chance));
    assert!(play_out(&mut Adviser::new(), deal("klondike", 2)).unwrap().end.is_won());
}

/// A route that the rules refuse would only be dropped for a weaker plan, so nothing else would tell.
#[test]
fn each_familys_routes_are_legal_and_end_at_the_first_unseen_card() {
    let dice = &mut Dice::new(3);
    let specs = "klondike klondike,draw=1,worry-back=no klondike,passes=2 klondike,draw=1,passes=3 \
        double-klondike golf tri-peaks colorado harbacue,moves=forced yukon gypsy forty-thieves triple-klondike";
    for spec in specs.split(' ') {
        // With fewer cards than piles, Colorado has no stock.
        let (cards, mut planned) = (if spec == "colorado" { 40 } else { 14 }, 0);
        for _ in 0..20 {
            let mut position = after_a_look(endgame(&game(spec), cards, dice));
            let (seen, kept) = (position.seen(), &mut families::Kept::default());
            for next in
                to_the_end(|allowance| families::plan(&seen, None, kept, &mut Effort::new(allowance))).moves
            {
                assert_eq!(position.seen().unseen(), seen.unseen(), "{spec}");
                position.play(next).unwrap();
            }
            planned += usize::from(position.seen().unseen() != seen.unseen());
        }
        assert!(planned >= 2, "only {planned} routes of {spec} turned a card");
    }
}
