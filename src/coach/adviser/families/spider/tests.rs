use super::{MANNER, is_dealt_as_taught, network, pack};
use crate::coach::adviser::families::lessons::game;
use crate::coach::adviser::planner::{Blindfold, Manner, Planner};
use crate::rules::{Move, Position};
use crate::solver::{Meter, Puzzle, to_the_end};
use crate::testing::Dice;

fn glance(position: &Position, dice: &mut Dice) -> Vec<Move> {
    let manner = Manner { thorough: MANNER.quick, candidates: 1, ..MANNER };
    let packed = pack(position.seen().stand_in()).unwrap();
    let mut planner = Planner::new(&packed, &manner, network().evaluator());
    let (route, _) =
        to_the_end(|allowance| planner.choose(&|_| true, dice.rng(), &mut Meter::new(allowance)));
    packed.game.spell(position, packed.start, &route).unwrap()
}

/// Plays each route that looks best at a glance, which the rules must allow, and says whether that wins.
fn wins_at_a_glance(mut position: Position, dice: &mut Dice) -> bool {
    loop {
        let moves = glance(&position, dice);
        if moves.is_empty() {
            return pack(&position).is_some_and(|packed| packed.game.is_won(&packed.start));
        }
        let (mut before_last, seen) = (None, position.seen());
        for next in moves {
            assert_eq!(position.seen().unseen(), seen.unseen(), "a route went on past an unseen card");
            let last = position.fingerprint();
            position.play(next).unwrap();
            assert_ne!(before_last.replace(last), Some(position.fingerprint()), "{next} takes a move back");
        }
    }
}

fn wins(spec: &str, deals: usize) -> usize {
    let (game, dice) = (game(spec), &mut Dice::new(1));
    (0..deals).filter(|_| wins_at_a_glance(game.deal_with(dice.rng()), dice)).count()
}

#[test]
fn its_network_keeps_its_strength() {
    assert!(wins("spider", 40) >= 6);
    assert!(wins("spider,suits=2", 12) >= 8);
}

#[test]
fn it_plays_the_games_of_its_kind_by_their_rules() {
    let specs = "spider,suits=1,discard=manual spider,suits=1,deal-on-empty=yes spiderette,suits=1 \
        will-o-the-wisp,suits=1 big-spider,suits=1 open-spider,suits=1";
    let never_won: Vec<&str> = specs.split(' ').filter(|spec| wins(spec, 3) == 0).collect();
    assert_eq!(never_won, [""; 0]);
}

#[test]
fn a_route_ends_at_a_deal_whose_cards_have_been_seen() {
    let dice = &mut Dice::new(2);
    let moves = glance(&game("spider,thoughtful=yes").deal_with(dice.rng()), dice);
    assert_eq!(moves.iter().position(|&next| next == Move::Draw), Some(moves.len() - 1));
}

#[test]
fn it_trusts_the_networks_chances_only_in_the_deals_that_it_was_taught() {
    let specs = ["spider,suits=2", "spiderette", "spiderette,suits=2", "open-spider", "will-o-the-wisp"];
    assert_eq!(specs.map(|spec| is_dealt_as_taught(&game(spec))), [true, true, false, false, false]);
}
