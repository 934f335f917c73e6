//! Undo, auto-play and what a game counts as.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::coach::is_dead_end;
use crate::rules::{Game, Move, Position};
use crate::table::{Automation, Event, Objection, Play, PlayOutcome, finishing_line};

/// Klondike with the given piles, on a pack of four ranks. Every other card is on the foundations.
fn endgame(rules: Value, mut piles: Value) -> Position {
    let placed = piles.to_string().to_uppercase();
    let foundation = |suit| {
        "A234"
            .chars()
            .map(|rank| format!("{rank}{suit}"))
            .filter(|card| !placed.contains(&format!("\"{card}\"")))
            .collect()
    };
    piles["foundations"] = json!(['C', 'S', 'H', 'D'].map::<_, Vec<String>>(foundation));
    let definition = json!({"title": "Short", "parent": "klondike", "pack": {"ranks": 4}, "deal": [{"cards": 1, "face": "down"}, {"cards": 1}], "tableau": {"piles": 3}});
    let game = Game::from_definition(definition).unwrap().with_choices(rules.as_object().unwrap()).unwrap();
    game.position(serde_json::from_value(json!({ "piles": piles })).unwrap()).unwrap()
}

fn play_with(play: &mut Play, chosen: &str, automation: Automation) -> String {
    let line = play.follow(chosen.parse().unwrap(), automation).unwrap();
    play.apply(&Event::Moves(line.clone()), 0).unwrap();
    line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

const NO_FINISH: Automation = Automation { auto_play: None, auto_finish: Some(false) };

#[test]
fn undo_and_redo_give_back_every_position_of_every_game() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for game in crate::testing::varied_games() {
        let mut play = Play::new(game.deal_with(&mut rng));
        let mut positions = vec![play.position().clone()];
        while let Some(&chosen) =
            play.position().legal_moves().choose(&mut rng).filter(|_| positions.len() < 40)
        {
            play.apply(&Event::Moves(play.follow(chosen, Automation::default()).unwrap()), 0).unwrap();
            positions.push(play.position().clone());
        }
        let unseen = play.position().seen().unseen().len();
        play.apply(&Event::Restart, 0).unwrap();
        assert_eq!(play.position(), &positions[0]);
        for (event, expected) in positions
            .iter()
            .rev()
            .map(|position| (Event::Undo, position))
            .take(positions.len() * usize::from(positions.len() > 1))
        {
            play.apply(&event, 0).unwrap();
            assert_eq!(play.position(), expected, "{}", game.name());
        }
        let remembers = play.position().seen().unseen().len() == unseen;
        assert!(remembers || game.reshuffles(), "{}: cards once seen stay seen until a shuffle", game.name());
        for expected in &positions[1..] {
            play.apply(&Event::Redo, 0).unwrap();
            assert_eq!(play.position(), expected, "{}", game.name());
        }
    }
}

#[test]
fn a_pause_refuses_moves() {
    let mut play = Play::new(endgame(json!({}), json!({"tableau": [["4C"]]})));
    play.apply(&Event::Pause, 0).unwrap();
    let winning = Event::Moves(vec!["4C:t1-f1".parse().unwrap()]);
    assert!(matches!(play.apply(&winning, 0), Err(Objection::Paused)));
    play.apply(&Event::Resume, 0).unwrap();
    play.apply(&winning, 0).unwrap();
}

#[test]
fn a_win_stands_as_it_was_when_it_is_undone() {
    let mut play = Play::new(endgame(json!({}), json!({"tableau": [["4C"]]})));
    play_with(&mut play, "4C:t1-f1", NO_FINISH);
    let won = play.summary();
    assert_eq!((won.outcome, won.undos), (PlayOutcome::Won, 0));
    play.apply(&Event::Undo, 5000).unwrap();
    assert_eq!((play.present().outcome, play.summary()), (PlayOutcome::Open, won));
    play.apply(&Event::Redo, 9000).unwrap();
    assert_eq!((play.summary(), play.counted_line().len()), (won, 1));
}

#[test]
fn a_card_taken_down_stays_down() {
    let mut play = Play::new(endgame(json!({}), json!({"tableau": [[], ["4h", "4D"]], "stock": ["4s"]})));
    let first = play_with(&mut play, "4C:f1-t1", Automation::default());
    assert_eq!(first, "4C:f1-t1 4D:t2-f4 4H:t2-f3");
    assert_eq!(play_with(&mut play, "draw", NO_FINISH), "draw");
}

#[test]
fn auto_play_does_not_redo_what_was_just_undone() {
    let mut play = Play::new(endgame(json!({}), json!({"tableau": [["4C"], ["4D"]], "stock": ["4s"]})));
    assert_eq!(play_with(&mut play, "4C:t1-f1", NO_FINISH), "4C:t1-f1 4D:t2-f4");
    play.apply(&Event::Undo, 0).unwrap();
    assert_eq!(play.position().piles().in_tableau(), 2, "one undo takes back the move and its auto-play");
    assert_eq!(play_with(&mut play, "draw", NO_FINISH), "draw");
}

#[test]
fn a_plainly_won_game_finishes_itself_unless_that_costs_points() {
    let piles = json!({"tableau": [["4C"], ["4D"]], "waste": ["3S", "4S"]});
    let by_hand = Automation { auto_play: Some(false), auto_finish: None };
    let mut play = Play::new(endgame(json!({"draw": 1, "scoring": "cards"}), piles.clone()));
    play_with(&mut play, "4C:t1-f1", by_hand);
    assert!(play.position().is_won());

    let mut play = Play::new(endgame(json!({"draw": 1}), piles));
    assert_eq!(play_with(&mut play, "4C:t1-f1", by_hand), "4C:t1-f1");
    assert!(finishing_line(play.position()).is_some(), "the player can still ask for it");
}

#[test]
fn a_dead_end_is_called_only_once_the_stock_has_been_seen() {
    let piles = json!({"tableau": [["2c", "2D"], ["ad", "2S"], ["3d", "2H"]], "stock": ["3c", "3s", "3h", "4c", "4s", "4h", "4d", "as", "ah"]});
    let mut position = endgame(json!({"worry-back": "no"}), piles);
    assert!(!is_dead_end(&position));
    (0..3).for_each(|_| position.play("draw".parse().unwrap()).unwrap());
    assert!(!position.legal_moves().is_empty() && is_dead_end(&position));
}

#[test]
fn a_gesture_cannot_name_a_face_down_card() {
    let play = Play::new(endgame(json!({}), json!({"tableau": [["4c", "4D"]]})));
    for count in [0, 2, 3] {
        let carried = play.carry("t1".parse().unwrap(), count, "t2".parse().unwrap());
        assert!(matches!(carried, Err(Objection::NotFaceUp)));
    }
}

#[test]
fn harbacue_ends_on_its_result_and_accordion_does_not() {
    for (name, outcome) in [("harbacue", PlayOutcome::Ended), ("accordion", PlayOutcome::Lost)] {
        let mut play = Play::new(Game::builtin(name).unwrap().deal("1".parse().unwrap()));
        while let Some(&chosen) = play.position().legal_moves().first() {
            assert!(!is_dead_end(play.position()));
            play.apply(&Event::Moves(vec![chosen]), 0).unwrap();
        }
        assert_eq!(play.summary().outcome, outcome);
    }
}

#[test]
fn the_search_for_a_finish_ends_where_cards_pass_between_foundations() {
    let mut transfers = 0;
    for name in ["crescent", "capricieuse", "st-helena"] {
        let mut position = Game::builtin(name).unwrap().deal("7".parse().unwrap());
        for turn in 0..80 {
            let legal = position.legal_moves();
            let is_transfer = |each: &&Move| each.to_string().matches('f').count() == 2;
            transfers += legal.iter().filter(is_transfer).count();
            assert!(finishing_line(&position).is_none(), "{name}");
            let up = legal.iter().find(|each| each.to_string().contains("-f") && !is_transfer(each));
            let Some(&next) = up.or(legal.get(turn % legal.len().max(1))) else { break };
            position.play(next).unwrap();
        }
    }
    assert!(transfers > 0);
}
