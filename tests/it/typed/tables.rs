//! Particular tables: their layouts, their doubts and their slips.

use patience::cards::Card;
use patience::formats::{ReadAs, Record, read, write_board, write_solvitaire};
use patience::rules::{Laid, Position};
use serde_json::{Value, json};

use super::writing::{Faces, Hand, Layout, PLAIN};
use super::{assert_reads, assert_refused, deal, game, record};
use crate::command::{pipe, run};

const UNMARKED: Hand = Hand { faces: Faces::Unmarked, ..PLAIN };

fn after(mut position: Position, moves: &str) -> Position {
    moves.split(' ').for_each(|played| position.play(played.parse().unwrap()).unwrap());
    position
}

fn list<'a>(cards: impl IntoIterator<Item = &'a Laid>) -> String {
    Vec::from_iter(cards.into_iter().map(|laid| laid.card.to_string())).join(" ")
}

/// The undealt cards, as they lay before the deal's own draw.
fn talon(position: &Position) -> String {
    list(position.piles().waste.iter().chain(position.piles().stock.iter().rev()))
}

#[test]
fn a_fresh_deal_needs_no_marks_labels_or_spaces() {
    for name in ["klondike", "yukon", "pyramid", "tri-peaks", "golf", "spider", "simple-simon"] {
        let fresh = deal(name, 7);
        let rows = UNMARKED.tableau(&fresh);
        let poker_style = rows.replace('H', "h").replace('S', "s").replace('D', "d").replace('C', "c");
        for text in [format!("{rows}\n{}", talon(&fresh)), format!("{}\n\n{poker_style}", talon(&fresh))] {
            assert_reads(&text, &fresh);
            assert_eq!(record(&text, None, &[]).unwrap().game.name(), name);
        }
        let without_spaces = String::from_iter(rows.lines().map(|row| row.trim().to_owned() + "\n"));
        if ["klondike", "yukon", "pyramid"].contains(&name) {
            assert_reads(&format!("{without_spaces}Stock: {}", talon(&fresh)), &fresh);
        }
    }
}

#[test]
fn a_game_is_inferred_only_where_the_shape_is_its_own() {
    let exported = |name| write_board(&deal(name, 7)).unwrap();
    for name in ["klondike", "spider", "penguin", "canfield", "simple-simon", "forty-thieves", "black-hole"] {
        assert_eq!(record(&exported(name), None, &[]).unwrap().game.name(), name);
    }
    assert_refused(&exported("klondike").replace(['<', '>'], ""), None, "could be klondike or pyramid");
}

#[test]
fn a_pack_is_dealt_as_its_game_deals() {
    let fresh = deal("freecell", 7);
    let pack = UNMARKED.tableau(&fresh).replace('\n', " ");
    for name in ["freecell", "klondike", "golf", "penguin", "accordion"] {
        assert_reads(&pack, &deal(name, 7));
        assert_reads(&format!("Deck: {pack}"), &deal(name, 7));
    }
    assert_refused(&pack, None, "name the game");
    assert_refused(&pack[3..], Some("klondike"), "51 cards for a pack of 52");
}

#[test]
fn klondike_solvers_digits_and_printout_are_read() {
    let fresh = deal("klondike", 7);
    let in_digits = |card: Card| format!("{:02}{}", card.rank(), [1, 4, 3, 2][card.suit() as usize]);
    let pack = UNMARKED.tableau(&fresh) + &talon(&fresh);
    let digits = String::from_iter(pack.split_whitespace().map(|card| in_digits(card.parse().unwrap())));
    assert_reads(&digits, &fresh);
    assert_eq!(read(format!("{digits}\n{digits}").as_bytes(), None).flatten().count(), 2);
    assert_refused(&digits[1..], None, "156 digits, not 155");

    let played = after(deal("klondike", 1), "AH:t6-f3 AS:t7-f2 draw");
    let piles = played.piles();
    let card = |laid: &Laid| if laid.up { format!("{} ", laid.card) } else { format!("-{}", laid.card) };
    let from_top = |pile: &Vec<Laid>| String::from_iter(pile.iter().rev().map(card));
    let mut lines = vec![from_top(&piles.waste)];
    lines.extend(piles.tableau.iter().map(from_top).chain([list(piles.stock.iter().rev())]));
    lines.extend(piles.foundations.iter().map(from_top));
    let printout = String::from_iter((0..).zip(lines).map(|(number, pile)| format!("{number:2}: {pile}\n")));
    assert_reads(&(printout + "Minimum Moves Needed: 80"), &played);
}

#[test]
fn a_square_deal_is_refused_until_its_layout_is_chosen() {
    let fresh = deal("penguin", 7);
    let rows = PLAIN.write(&fresh);
    let refusal = pipe("solve penguin --file -", &rows).refused("--read-as columns or --read-as rows");
    assert!(refusal.stderr.contains("with a column on each line, or in rows"));
    assert_eq!(record(&rows, None, &[ReadAs::Rows]).unwrap(), Record::at(&fresh));
    assert_reads(&write_board(&fresh).unwrap(), &fresh);
    assert_reads(
        &format!("1  2  3  4  5  6  7\n{}", Hand { labels_below: true, ..PLAIN }.write(&fresh)),
        &fresh,
    );

    let reply = pipe("solve penguin --file - --read-as rows --node-limit 1", &rows).ok().stdout;
    let drawing = run("deal penguin 7").stdout;
    assert!(reply.starts_with("Penguin: ") && reply.contains("The table, read in rows"));
    assert!(reply.ends_with(drawing.split_once('\n').unwrap().1), "{reply}");
}

#[test]
fn rows_that_have_lost_their_spaces_are_not_taken_on_trust() {
    let played = after(deal("freecell", 1), "2H:t3-c1 8D:t3-t2");
    let rows = PLAIN.write(&played);
    assert_reads(&rows, &played);
    let closed_up = rows.replace("   ", "");
    assert_refused(&closed_up, Some("freecell"), "this table can be read");
    assert_refused(
        &format!("{closed_up}6H\n").replacen(" 6H", "", 1),
        Some("freecell"),
        "play could not lead there",
    );
}

#[test]
fn a_lone_column_is_not_taken_for_a_card_on_each_line() {
    let (home, column) = ("Foundations: H-K C-K D-K S-J\n", "         KS\n         QS\n");
    assert_refused(&format!("{home}{column}"), Some("freecell"), "write -- for each gap");
    let read =
        record(&format!("{home}-- -- -- KS -- -- -- --\n         QS"), Some(&game("freecell")), &[]).unwrap();
    assert_eq!(json!(read)["piles"]["tableau"][3], json!(["KS", "QS"]));
}

#[test]
fn unmarked_faces_in_mid_game_are_told_only_where_the_rules_tell_them() {
    let klondike = after(deal("klondike", 1), "AH:t6-f3 AS:t7-f2");
    assert_reads(&UNMARKED.write(&klondike), &klondike);
    let yukon = deal("yukon", 1);
    let yukon = yukon.after(yukon.legal_moves()[0]).unwrap();
    let columns = Hand { layout: Layout::Columns, ..UNMARKED }.write(&yukon);
    assert_refused(
        &columns,
        Some("yukon"),
        "with every card face up, or with the dealt cards still face down",
    );
    assert_eq!(record(&columns, Some(yukon.game()), &[ReadAs::FaceDown]).unwrap(), Record::at(&yukon));
    assert_refused(&columns, None, "name the game");
}

#[test]
fn spider_is_read_in_the_suits_that_were_typed() {
    for (suits, typed) in [("1", ["S", "H"]), ("1", ["D", "H"]), ("2", ["S", "H"]), ("2", ["C", "S"])] {
        let fresh = game("spider").with_rules([("suits", suits)]).unwrap().deal("7".parse().unwrap());
        let board = write_board(&fresh).unwrap().replace('C', typed[0]).replace('H', typed[1]);
        assert_reads(&board, &fresh);
        assert_eq!(record(&board, Some(&game("spider")), &[]).unwrap(), Record::at(&fresh));
    }
}

#[test]
fn a_bad_board_among_several_costs_only_itself() {
    let boards = [1, 2, 3].map(|number| write_board(&deal("freecell", number)).unwrap());
    let file =
        format!("Game 1\n{}\nGame 2\n{}\nGame 3\n{}", boards[0], boards[1].replace("AS", "AH"), boards[2]);
    let replies = pipe("deal --file - --json", file).refused("line 11: AH is there twice").lines();
    assert_eq!(replies[2]["piles"], json!(deal("freecell", 3).piles()));
}

#[test]
fn solvitaire_gets_an_empty_reserve_and_may_give_foundations_as_piles() {
    let mut setup = deal("flower-garden", 7).setup();
    setup.piles.tableau[0].append(&mut setup.piles.reserve);
    let written = write_solvitaire(&game("flower-garden").position(setup).unwrap()).unwrap();
    assert!(
        written.contains(r#""reserve":[]"#)
            && !write_solvitaire(&deal("golf", 7)).unwrap().contains("reserve")
    );

    let played = after(deal("klondike", 1), "AH:t6-f3 AS:t7-f2");
    let mut nested: Value = serde_json::from_str(&write_solvitaire(&played).unwrap()).unwrap();
    nested["foundations"] = json!([["AH"], [], [], ["AS"]]);
    assert_reads(&nested.to_string(), &played);
}

#[test]
fn the_command_tells_of_windows_numbers_and_of_empty_input() {
    assert!(run("deal freecell 146692").ok().stderr.contains("ms146692"));
    for quiet in ["deal freecell ms146692", "deal freecell 32000", "deal golf 146692"] {
        assert_eq!(run(quiet).ok().stderr, "");
    }
    assert!(pipe("solve --file -", "").ok().stderr.contains("warning: standard input holds no record"));
}

#[test]
fn a_gap_that_has_shrunk_to_one_space_is_not_passed_over() {
    let rows = "Cells: JS\n5C 8S 7D 2D 6H 9H 6D AC\nJH 2H 8C AH 7C 8H 6S QD\n4S 7S KD JD AS AD 2S 4C\n\
        TS 3H QC 9D 4H QH 5H KS\n6C 3S TH 5D 5S TC TD 9C\n9S 3C KH KC 2C 3D JC 8D\n";
    let read = |last: &str| super::record(&format!("{rows}{last}\n"), Some(&super::game("freecell")), &[]);
    assert!(read("QS  4D 7H").is_err());
    assert_eq!(read("QS    4D 7H").unwrap().position().unwrap().piles().tableau[1].len(), 6);
}
