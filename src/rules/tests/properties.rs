//! Seeded random games under random house rules and invented rules.

use super::game;
use crate::cards::Card;
use crate::rules::{Family, Game, Move, Place, Position};
use crate::testing::{Dice, endgame, house_ruled, invented, varied_games};

/// Calls `check` with each position of some random games, and the move played from it.
fn along_random_games(rounds: u64, moves: usize, mut check: impl FnMut(&Position, Move, &mut Dice)) {
    for (round, builtin) in (0..rounds).flat_map(|round| varied_games().map(move |game| (round, game))) {
        let dice = &mut Dice::new(round << 8 | builtin.name().bytes().fold(0, u8::wrapping_add) as u64);
        let game = house_ruled(&builtin, dice);
        let mut position = match round % 3 {
            0 => game.deal_with(dice.rng()),
            1 => endgame(&game, 20, dice),
            _ => invented(&game, dice).deal_with(dice.rng()),
        };
        for _ in 0..moves {
            let legal = position.legal_moves();
            if legal.is_empty() {
                break;
            }
            let played = dice.pick(&legal);
            check(&position, played, dice);
            position.play(played).unwrap();
        }
    }
}

fn sorted_cards(position: &Position) -> Vec<(Card, u8)> {
    let mut cards: Vec<_> = position.piles().cards().map(|laid| (laid.card, laid.tag)).collect();
    cards.sort();
    cards
}

#[test]
fn no_card_is_lost_or_doubled() {
    along_random_games(9, 120, |position, played, _| {
        let next = position.after(played).unwrap();
        let (mut before, mut after) = (sorted_cards(position), sorted_cards(&next));
        if position.is_shuffle(played) {
            before.iter_mut().chain(&mut after).for_each(|(_, tag)| *tag = 0);
        }
        let mut gone: Vec<Card> =
            before.iter().filter(|card| !after.contains(card)).map(|card| card.0).collect();
        let mut discarded = match played {
            Move::Pair(one, other) => vec![one.0, other.0],
            Move::Discard { card, .. } => vec![card],
            _ => Vec::new(),
        };
        gone.sort();
        discarded.sort();
        assert_eq!((gone, after.len()), (discarded.clone(), before.len() - discarded.len()), "{played}");
    });
}

#[test]
fn every_position_reads_back_as_it_was_written() {
    along_random_games(6, 60, |position, played, _| {
        let next = position.after(played).unwrap();
        let written = serde_json::to_string(&next.setup()).unwrap();
        let read = next.game().position(serde_json::from_str(&written).unwrap()).unwrap();
        assert_eq!((read.setup(), read.legal_moves()), (next.setup(), next.legal_moves()));
        assert_eq!(played.to_string().parse(), Ok(played));
    });
}

/// Every move that names a card on the table and piles that exist or lie just past the last.
fn conceivable_moves(position: &Position) -> Vec<Move> {
    let piles = position.piles();
    let past = [piles.tableau.len(), piles.foundations.len(), piles.cells.len()].map(|count| count as u8);
    let mut places: Vec<Place> = piles.iter().map(|(place, _)| place).collect();
    places.extend([Place::Tableau(past[0]), Place::Foundation(past[1]), Place::Cell(past[2])]);
    let width = match &position.game().rules().family {
        Family::Grid(rules) => rules.width as u8,
        _ => u8::MAX,
    };
    let mut moves = vec![Move::Draw, Move::Redeal];
    for (place, pile) in piles.iter() {
        let from = if let Place::Tableau(index) = place { Place::Tableau(index % width) } else { place };
        for card in pile.iter().map(|laid| laid.card) {
            let twins = 0..position.game().rules().pack.copies(card) as u8;
            moves.extend(
                twins.flat_map(|twin| places.iter().map(move |&to| Move::Shift { card, from, to, twin })),
            );
            moves.push(Move::Discard { card, from });
            moves.extend(
                places.iter().filter_map(|&other| Some(Move::pair((card, from), (piles.top(other)?, other)))),
            );
        }
    }
    moves.sort();
    moves.dedup();
    moves
}

#[test]
fn every_listed_move_plays_and_no_other_does() {
    along_random_games(6, 40, |position, _, dice| {
        if dice.one_in(5) {
            let mut unchanged = position.clone();
            let mut plays =
                |candidate: &Move| position.check(*candidate).is_ok() || unchanged.play(*candidate).is_ok();
            let playable: Vec<Move> = conceivable_moves(position).into_iter().filter(&mut plays).collect();
            let mut listed = position.legal_moves();
            listed.sort();
            assert_eq!(listed, playable, "{:?}", position.setup());
            assert_eq!(&unchanged, position, "a refused move changes nothing");
            assert!(listed.into_iter().all(|listed| position.after(listed).is_ok()));
        }
    });
}

#[test]
fn what_is_seen_does_not_depend_on_unseen_cards() {
    let mut reshuffled = 0;
    along_random_games(3, 30, |position, _, dice| {
        let sample = position.seen().sample_with(dice.rng());
        reshuffled += usize::from(sample != *position);
        assert_eq!(sample.seen(), position.seen());
        assert_eq!(sample.legal_moves(), position.legal_moves());
        assert!(position.game().position(sample.setup()).is_ok());
    });
    assert!(reshuffled > 500);
}

#[test]
fn house_rules_read_back_from_a_record_and_from_a_rule_file() {
    let dice = &mut Dice::new(1);
    for builtin in Game::builtins()
        .chain(varied_games().chain([game("klondike scoring=vegas")]).flat_map(|game| vec![game; 3]))
    {
        let game = house_ruled(&builtin, dice);
        let defined = Game::from_definition(game.definition().clone().into()).unwrap();
        assert_eq!(defined.with_choices(&game.choices()).unwrap().house_rules(), game.house_rules());
        assert_eq!(Game::from_toml(&game.to_toml()).unwrap(), game);
        assert!(game.words().len() >= 4 && defined.is_builtin());
    }
}

#[test]
fn the_words_follow_every_house_rule() {
    for builtin in Game::builtins().filter(Game::is_main) {
        // Some house rules of a folding game matter only when it is dealt a card at a time.
        let game = builtin.with_rules([("deal", "one")]).unwrap_or(builtin);
        for rule in game.house_rules() {
            for value in rule.values.iter().filter(|&value| *value != rule.value) {
                let changed = game.with_rules([(&rule.name, value)]).unwrap();
                assert_ne!(changed.words(), game.words(), "{} {}={value}", game.name(), rule.name);
            }
        }
    }
}
