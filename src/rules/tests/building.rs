//! The building family's words beyond the plain ones.

use serde_json::json;

use super::{deal, game, legal, piles, play, refusal, text, with_rest_in_stock};
use crate::rules::{Game, Move, Position};

fn through_the_stock(mut position: Position) -> Position {
    while position.play(Move::Draw).is_ok() {}
    position
}

fn redealt(position: &Position) -> Position {
    position.after(Move::Redeal).unwrap()
}

fn read_back(position: &Position) -> Position {
    position.game().position(serde_json::from_value(json!(position.setup())).unwrap()).unwrap()
}

#[test]
fn only_words_of_play_make_a_game_not_plain() {
    for spec in ["klondike", "citadel", "bakers-dozen", "agnes-sorel", "la-belle-lucie redeals=0"] {
        assert!(game(spec).rules().plain().is_some(), "{spec}");
    }
    for spec in
        ["klondike draw=3-2-1", "klondike reshuffle=yes", "athena", "cruel", "giant", "deuces", "indian"]
    {
        assert!(game(spec).rules().plain().is_none(), "{spec}");
    }
}

#[test]
fn klondike_draws_three_then_two_then_one() {
    let mut position = deal("klondike draw=3-2-1", "1");
    assert_eq!(position.piles().waste.len(), 3);
    for cards in [2, 1] {
        position = play(through_the_stock(position), "redeal draw");
        assert_eq!(position.piles().waste.len(), cards);
    }
    assert_eq!(position.redeals_left(), Some(0));

    let second = redealt(&through_the_stock(deal("klondike draw=3-2-1 passes=unlimited", "1")));
    let third = redealt(&through_the_stock(second.clone()));
    assert_eq!(second.piles(), third.piles());
    assert_ne!(second.fingerprint(), third.fingerprint());
    assert_eq!(redealt(&through_the_stock(third.clone())).fingerprint(), third.fingerprint());
}

#[test]
fn a_reshuffled_waste_is_unseen_and_its_tags_tell_nothing() {
    let before = through_the_stock(deal("klondike reshuffle=yes", "1"));
    let (after, other) = (redealt(&before), redealt(&before.seen().sample(1)));
    assert_ne!(after.piles().stock, other.piles().stock);
    assert_eq!(after.seen(), other.seen());
    assert_eq!(after.seen().unseen().len(), 21 + 24);
    let tags = |position: &Position| position.piles().cards().map(|laid| laid.tag).collect::<Vec<_>>();
    assert_eq!(tags(&after), tags(&other));
    assert!(read_back(&after).piles().stock.iter().all(|laid| !laid.seen));
}

#[test]
fn a_shuffled_redeal_is_kept_in_a_record_and_kept_from_the_player() {
    let start = deal("la-belle-lucie", "24");
    assert_eq!(json!(start.setup())["shuffle"], "24+51");
    assert_eq!(redealt(&redealt(&read_back(&start))).piles(), redealt(&redealt(&start)).piles());
    let guess = start.seen().sample(1);
    assert_eq!((guess.piles(), guess.seen()), (start.piles(), start.seen()));
    assert_ne!(redealt(&guess).piles(), redealt(&start).piles());
    assert_ne!(redealt(start.seen().stand_in()).piles(), redealt(&start).piles());
}

#[test]
fn a_base_outlives_its_last_card_on_the_foundations() {
    let start =
        with_rest_in_stock("simplicity", json!({ "foundations": piles("7C"), "tableau": piles("8D | 9S") }));
    let emptied = read_back(&play(start.unwrap(), "7C:f1-t1"));
    assert_eq!((emptied.setup().base, emptied.piles().founded()), (Some(7), 0));
    assert_eq!(refusal(&emptied, "9S:t2-f2"), "this foundation takes the 7 of spades next");
    assert_eq!(play(emptied, "7C:t1-f1").setup().base, None);
}

#[test]
fn cruel_deals_cards_that_came_back_from_the_left() {
    let mut setup = deal("cruel", "1").setup();
    let ace = setup.piles.foundations[0].pop().unwrap();
    setup.piles.tableau[11].push(ace);
    let after = redealt(&game("cruel").position(setup).unwrap());
    assert_eq!(after.piles().tableau.iter().map(Vec::len).collect::<Vec<_>>(), [&[5][..], &[4; 11]].concat());
}

#[test]
fn nothing_moves_from_under_a_face_down_card() {
    let position = with_rest_in_stock("athena", json!({ "tableau": piles("9S 8h 7C | TD | 8D") })).unwrap();
    assert_eq!(refusal(&position, "9S:t1-t2"), "the 9 of spades is covered");
    assert_eq!(text(&play(position, "7C:t1-t3").piles().tableau[0]), "9S 8H");
}

#[test]
fn a_refusal_says_what_a_move_waits_for() {
    let terrace = deal("terrace", "1");
    assert_eq!(refusal(&terrace, "draw"), "first choose the card that starts the foundations");
    assert!(legal(&terrace).iter().all(|played| played.contains("-f")));
    assert_eq!(refusal(&deal("sir-tommy", "1"), "draw"), "play the card that you have drawn first");
    let milligan = with_rest_in_stock("miss-milligan", json!({ "tableau": piles("9S") })).unwrap();
    assert_eq!(refusal(&milligan, "9S:t1-r"), "that must wait until the stock is out");
}

#[test]
fn the_words_tell_of_groups_bars_and_redeals() {
    for (spec, sentence) in [
        ("la-belle-lucie", "A redeal gathers the fans, shuffles the cards, and deals them out in fans of 3."),
        ("picture-gallery", "An upper pile is finished when it holds just 4 cards in suit: 4, 7, 10, King."),
        ("duchess", "Until the reserves are empty, no card is moved from the waste to an empty column."),
        ("sir-tommy", "No card is moved from one heap to another."),
        ("la-belle-lucie", "The tableau has 18 fans: 17 of 3 cards and 1 of 1 card, all face up."),
        ("double-freecell", "An Ace of each suit starts its foundation."),
        ("crescent", "Each of foundations 5 to 8 is built down in suit from King to Ace."),
        ("gate", "An empty column is filled at once from the tallest post or, failing that, the waste."),
        ("doublets", "Complete the foundation, which leaves 4 cards over."),
    ] {
        let said: Vec<String> =
            game(spec).words().into_iter().flat_map(|section| section.sentences).collect();
        assert!(said.iter().any(|said| said == sentence), "{spec}: {said:#?}");
    }
}

#[test]
fn words_that_cannot_work_together_are_refused() {
    for (words, expected) in [
        ("tableau.refill = ['wast']", "`tableau.refill`: there is no choice `wast`; did you mean `waste`?"),
        ("tableau.refill = ['tableau']", "`tableau` must be listed after the piles that it fills"),
        ("groups = [{ name = 'waste' }]", "`groups.0.name`: `waste` already names something else"),
        ("bars = [{ from = ['t1-t9'] }]", "`bars.0.from`: `t1-t9` does not name piles of this game"),
        (
            "bars = [{ until = 'base' }]",
            "the base is fixed, so nothing can wait for it: see `foundations.bases`",
        ),
        ("tableau.limit = 3", "`deal`: this deals a pile more than its limit"),
        ("foundations.starts = ['Z']", "such as 7, \"K\", \"2S\" or \"A-Q\""),
        ("foundations.order = 'chosen'", "the cards that fix this order cannot leave the foundations"),
        ("stock.draw = '3-0'", "nor up to 10 such numbers as in \"3-2-1\""),
        ("deal = [{ cards = 'fans' }]", "which need it"),
    ] {
        let fault = Game::from_toml(&format!("title = 'Mine'\nparent = 'klondike'\n{words}")).unwrap_err();
        assert!(fault.to_string().ends_with(expected), "{fault}");
    }
}
