use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::Board;
use crate::rules::{Game, Move, Place, Position};

/// Positions from all through a random game.
pub(in crate::table) fn random_play(game: &Game, moves: usize) -> Vec<Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let step = |position: &Position| position.after(*position.legal_moves().choose(&mut rng)?).ok();
    std::iter::successors(Some(game.deal("3".parse().unwrap())), step).take(moves).collect()
}

fn board(game: &str, piles: Value) -> Board {
    let setup = serde_json::from_value(json!({ "piles": piles })).unwrap();
    Board::of(&Game::from_toml(game).unwrap().position(setup).unwrap())
}

fn first_deal(game: &str) -> Board {
    Board::of(&Game::builtin(game).unwrap().deal("1".parse().unwrap()))
}

fn moves_of(board: &Board, card: &str) -> Vec<String> {
    let moves = board.offers.iter().map(|offer| offer.played.to_string());
    moves.filter(|played| played.starts_with(card)).collect()
}

#[test]
fn a_board_is_the_same_whatever_the_unseen_cards_are() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for game in crate::testing::varied_games() {
        for position in random_play(&game, 40) {
            let other = position.seen().sample_with(&mut rng);
            assert_eq!(json!(Board::of(&position)), json!(Board::of(&other)), "{}", game.name());
        }
    }
}

#[test]
fn only_face_up_cards_have_faces_even_after_a_redeal() {
    let mut position = Game::builtin("klondike").unwrap().deal("1".parse().unwrap());
    while position.play(Move::Draw).is_ok() {}
    position.play(Move::Redeal).unwrap();
    let board = Board::of(&position);
    assert_eq!(board.piles.iter().flat_map(|pile| &pile.cards).filter(|card| card.face.is_some()).count(), 7);
}

#[test]
fn house_rules_are_named_in_the_players_words() {
    let game = Game::builtin("klondike").unwrap().with_rules([("draw", "1"), ("worry-back", "no")]).unwrap();
    assert_eq!(super::house_rules(&game), ["draw 1", "Take cards back from the foundations: no"]);
}

#[test]
fn a_thoughtful_game_shows_every_face() {
    let game = Game::builtin("klondike").unwrap().with_rules([("thoughtful", "yes")]).unwrap();
    let position = game.deal("1".parse().unwrap());
    for pile in Board::of(&position).piles {
        let cards = position.pile(pile.id).iter().map(|laid| (Some(laid.card), !laid.up));
        assert!(pile.cards.iter().map(|card| (card.face, card.down)).eq(cards));
    }
}

#[test]
fn the_offers_are_the_legal_moves_and_show_where_their_cards_go() {
    for game in crate::testing::varied_games() {
        for position in random_play(&game, 40) {
            let board = Board::of(&position);
            let mut offered: Vec<Move> = board.offers.iter().map(|offer| offer.played).collect();
            let mut legal = position.legal_moves();
            offered.sort();
            offered.dedup();
            legal.sort();
            assert_eq!(offered, legal, "{}", game.name());
            for offer in &board.offers {
                let after = position.after(offer.played).unwrap();
                // Where a redeal of the piles takes their cards is left for the next board to show.
                let deals_piles_again = offer.played == Move::Redeal && position.piles().waste.is_empty();
                assert_eq!(offer.carried.is_empty(), deals_piles_again, "{} {}", game.name(), offer.played);
                for carried in &offer.carried {
                    let holds_them = |(_, pile): &(Place, &[_])| {
                        pile.iter().any(|laid: &crate::rules::Laid| laid.tag == carried.cards[0])
                    };
                    let found = after.piles().iter().find(holds_them).map(|(place, _)| place);
                    assert_eq!(found, carried.to, "{} {}", game.name(), offer.played);
                    assert!(carried.to.is_none_or(|to| board.piles.iter().any(|pile| pile.id == to)));
                }
            }
        }
    }
}

#[test]
fn a_tap_prefers_a_foundation_then_a_card_then_a_cell_then_a_space() {
    let game = "title = 'Tiny'\nparent = 'freecell'\ncells = 1\npack.ranks = 3\ntableau.piles = 4";
    let tableau = json!([["3C", "3S", "2C", "2S", "2D", "AS", "AC", "AD", "3D", "AH"], ["3H", "2H"], [], []]);
    assert_eq!(moves_of(&board(game, json!({ "tableau": tableau })), "AH")[..2], ["AH:t1-f3", "AH:t1-c1"]);
    let tableau = json!([["3C", "3S", "2C", "AH", "2D", "AS", "AC", "AD", "3D", "2H", "2S"], ["3H"], [], []]);
    let expected = ["2S:t1-t2", "2S:t1-c1", "2S:t1-t3", "2S:t1-t4"];
    assert_eq!(moves_of(&board(game, json!({ "tableau": tableau })), "2S"), expected);
}

#[test]
fn a_tap_asks_when_a_fold_could_go_either_way() {
    let game = "title = 'Short'\nparent = 'accordion'\npack.cards = 4";
    let board = board(game, json!({ "tableau": [["2C"], ["2H"], ["9C"], ["5C"]] }));
    let sure: Vec<_> = board.offers.iter().map(|offer| (offer.played.to_string(), offer.sure)).collect();
    assert_eq!(sure, [("2H:t2-t1".into(), true), ("5C:t4-t3".into(), false), ("5C:t4-t1".into(), false)]);
}

#[test]
fn each_card_of_a_pyramid_says_where_it_is_and_whether_it_plays() {
    let board = first_deal("pyramid");
    let places = board.piles.iter().filter(|pile| matches!(pile.id, Place::Tableau(_)));
    let said: Vec<_> = places.map(|pile| (pile.name.as_str(), pile.cards[0].free)).collect();
    assert_eq!(said[20..22], [("row 6, place 6", false), ("row 7, place 1", true)]);
}
