//! The scores that depend on how a position was reached.

use serde_json::json;

use super::{deal, piles, play, with_rest_in_stock};
use crate::rules::{Game, Move, Position};

fn aces(spec: &str) -> Position {
    let written = json!({ "tableau": piles("9h AC | AS | 2H"), "waste": ["AH"] });
    with_rest_in_stock(spec, written).unwrap()
}

fn redealt(mut position: Position) -> Position {
    while position.play(Move::Draw).is_ok() {}
    play(position, "redeal")
}

#[test]
fn klondike_scores_as_windows_does() {
    assert_eq!(play(aces("klondike"), "AC:t1-f1").score(), 15);
    assert_eq!(play(aces("klondike"), "AC:t1-f1 AS:t2-f2 AS:f2-t3").score(), 10);
    assert_eq!(
        play(aces("klondike"), "AS:t2-f2 AS:f2-t3 AH:w-f3").score(),
        10,
        "it is raised to 0 on the way"
    );

    let earned = |spec| play(aces(spec), "AC:t1-f1 AS:t2-f2");
    assert_eq!(redealt(earned("klondike draw=1")).score(), 0);
    let after_redeals =
        std::iter::successors(Some(earned("klondike")), |position| Some(redealt(position.clone())));
    assert_eq!(
        after_redeals.take(5).map(|position| position.score()).collect::<Vec<_>>(),
        [25, 25, 25, 25, 5]
    );
}

#[test]
fn time_costs_only_points_already_earned() {
    let mut position = aces("klondike timed=yes");
    position.wait_until(65);
    let position = play(position, "AC:t1-f1");
    assert_eq!([69, 70, 900].map(|seconds| position.timed_score(seconds)), [15, 13, 0]);
    assert_eq!(play(aces("klondike"), "AC:t1-f1").timed_score(900), 15);
}

#[test]
fn a_timed_win_earns_a_bonus_from_thirty_seconds() {
    let game = Game::from_toml(
        "title = 'Tiny'\nparent = 'klondike'\ntimed = true\npack.ranks = 3\ntableau.piles = 2",
    );
    let written =
        json!({ "tableau": piles("3D"), "foundations": piles("AC 2C 3C | AS 2S 3S | AH 2H 3H | AD 2D") });
    let won = play(
        game.unwrap().position(serde_json::from_value(json!({ "piles": written })).unwrap()).unwrap(),
        "3D:t1-f4",
    );
    assert_eq!([29, 30].map(|seconds| won.timed_score(seconds)), [6, 4 + 35 * 666]);
}

#[test]
fn no_cycle_of_moves_raises_a_vegas_score() {
    let once = play(aces("klondike scoring=vegas"), "AS:t2-f2");
    assert_eq!(once.score(), -47);
    assert_eq!(play(once, "AS:f2-t3 AS:t3-f2 AS:f2-t3 AS:t3-f2").score(), -47);
}

#[test]
fn vegas_limits_the_passes_unless_they_are_chosen() {
    let redeals = |spec| deal(spec, "1").redeals_left();
    assert_eq!(redeals("klondike scoring=vegas"), Some(2));
    assert_eq!(redeals("klondike scoring=vegas draw=1"), Some(0));
    assert_eq!(redeals("klondike passes=unlimited scoring=vegas"), None);
}

#[test]
fn tri_peaks_pays_for_streaks_and_peaks() {
    let game = super::game("tri-peaks");
    let mut setup = with_rest_in_stock(
        "tri-peaks",
        json!({ "tableau": piles("2C | 3C | 9C"), "waste": ["AH"], "stock": ["8h"] }),
    )
    .unwrap()
    .setup();
    setup.piles.stock.iter_mut().for_each(|laid| laid.up = true);
    let won = play(game.position(setup).unwrap(), "2C:t1-w 3C:t2-w draw 9C:t3-w");
    assert_eq!((won.is_won(), won.score()), (true, (1 + 15) + (2 + 15) - 5 + (1 + 30)));
}
