//! Reading and writing files, as programs write them and as people save or type them.

use patience::formats::{
    FormatError, MAX_BYTES, MAX_MOVES, Reader, Record, read, write_board, write_solvitaire,
};
use patience::rules::{Game, Move, Place, Position};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

// These three are what pysol-cards 0.24 prints for deal 1, and the solution is fc-solve 5.0's.
pub const FREECELL: &str = include_str!("../fixtures/files/freecell-1.txt");
pub const KLONDIKE: &str = include_str!("../fixtures/files/klondike-1.txt");
pub const GOLF: &str = include_str!("../fixtures/files/golf-1.txt");
pub const SOLUTION: &str = include_str!("../fixtures/files/freecell-1-solution.txt");
pub const SOLVITAIRE: &str = include_str!("../fixtures/files/klondike-1.json");
pub const RECORDS: &str = include_str!("../fixtures/files/records-version-1.jsonl");
pub const LINKS: &str = include_str!("../fixtures/files/links-version-1.txt");

pub fn first_deal(game: &str) -> Position {
    Game::builtin(game).unwrap().deal("1".parse().unwrap())
}

#[track_caller]
fn records(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    let bytes = bytes.as_ref();
    read(bytes, None)
        .map(|entry| entry.unwrap_or_else(|bad| panic!("{bad} in {}", bytes.escape_ascii())))
        .collect()
}

fn position(text: &str) -> Result<Position, FormatError> {
    text.parse::<Record>()?.position()
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = position(text).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

/// Gives a byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn files_of_version_1_still_open() {
    assert_eq!(records(LINKS), records(RECORDS));
    let endings: Vec<Position> = records(RECORDS).iter().map(|record| record.ending().unwrap()).collect();
    let names: Vec<&str> = endings.iter().map(|ending| ending.game().name()).collect();
    assert_eq!(names, ["klondike", "labyrinth", "wide-golf", "harbacue"]);
    assert_eq!((endings[0].score(), endings[3].is_won()), (15, true));
}

#[test]
fn in_each_format_the_card_called_next_is_drawn_next() {
    for (text, game) in
        [(KLONDIKE, "klondike"), (SOLVITAIRE, "klondike"), (GOLF, "golf"), (FREECELL, "freecell")]
    {
        assert_eq!(position(text).unwrap(), first_deal(game), "{text}");
    }
    let after_a_draw = |text| {
        position(text).unwrap().after(Move::Draw).unwrap().piles().top(Place::Waste).unwrap().to_string()
    };
    assert!(GOLF.starts_with(&format!("Talon: {}", after_a_draw(GOLF))));
    // The deal's own draw takes the talon's first three, and the next draw ends on the sixth.
    assert_eq!(KLONDIKE.split(' ').nth(6).unwrap(), after_a_draw(KLONDIKE));
    assert_eq!(write_board(&first_deal("klondike")).unwrap(), KLONDIKE);
    assert_eq!(write_board(&first_deal("golf")).unwrap(), GOLF);
}

#[test]
fn any_file_reads_the_same_however_it_was_saved() {
    let with_emoji = r#"{"id": "🂡", "game": "golf", "deal": 1}"#;
    for clean in [FREECELL, KLONDIKE, SOLVITAIRE, RECORDS, LINKS, with_emoji] {
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
            (mark.to_owned() + clean).encode_utf16().flat_map(bytes).collect()
        };
        let saved: [Vec<u8>; 10] = [
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            format!("\u{feff}{clean}").into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', "  \n\n").into(),
            clean.trim_end().into(),
            format!("\n{clean}\n \n\n").into(),
            format!("```text\n# saved today\n{clean}\n```\n").into(),
        ];
        let expected = records(clean);
        for bytes in saved {
            assert_eq!(records(&bytes), expected);
            assert!(Reader::new(Trickle(&bytes)).map(Result::unwrap).eq(expected.clone()));
        }
    }
}

#[test]
fn a_board_reads_the_same_however_it_was_typed() {
    let by_line = |each: fn(usize, &str) -> String| {
        FREECELL.lines().enumerate().map(|(n, line)| each(n + 1, line) + "\n").collect()
    };
    let row = |depth| {
        FREECELL.lines().filter_map(|column| column.split(' ').nth(depth)).collect::<Vec<_>>().join(" ")
            + "\n"
    };
    let typed: [String; 14] = [
        FREECELL.to_lowercase(),
        FREECELL.replace(' ', "\t"),
        FREECELL.replace(' ', ", "),
        FREECELL.replace(' ', "\u{a0}"),
        FREECELL.replace('T', "10").replace('A', "1"),
        FREECELL.replace('H', "♥\u{fe0f}").replace('S', "♠").replace('D', "♢").replace('C', "♣"),
        format!("FreeCell: deal 1, as dealt\n\n{FREECELL}\nA hard one!"),
        format!("[Game #1]\n-----\n{FREECELL}"),
        format!("Founds: H-0 C-0\nFC: - * - -\n{FREECELL}"),
        by_line(|_, line| format!(": {line}")),
        by_line(|number, line| format!("Column {number}: {line}")),
        by_line(|_, line| format!("\u{1b}[31m{line}\u{1b}[0m")),
        by_line(|_, line| line.split(' ').map(|card| format!("{}{} ", &card[1..], &card[..1])).collect()),
        (0..7).map(row).collect(),
    ];
    for text in typed {
        assert_eq!(position(&text).expect(&text), first_deal("freecell"), "{text}");
    }
}

#[test]
fn empty_columns_and_cells_keep_their_places() {
    let head = "Foundations: H-Q C-K D-Q S-J\n";
    let piles = |rest: &str| json!(position(&format!("{head}{rest}")).unwrap().piles());
    let expected = piles("Freecells: - KH\n:\nKS QS\n:\nKD\n:\n:\n:\n:");
    assert_eq!((&expected["cells"][1], &expected["tableau"][3]), (&json!(["KH"]), &json!(["KD"])));
    assert_eq!(piles("Freecells:      KH        \n\nKS QS\n\nKD\n\n\n\n\n"), expected);
    assert_eq!(piles("Freecells: - KH\n\nKS QS\n\nKD"), expected);
}

#[test]
fn a_faulty_board_is_refused_with_its_cause() {
    assert_refused(&FREECELL.replace("JD ", ""), "JD is missing");
    assert_refused(&FREECELL.replace("JD", "2D"), "2D is there twice");
    assert_refused(&FREECELL.replace("9S", "9X"), "line 3: \"9X\" is not a card");
    let joined = FREECELL.replacen('\n', " ", 1);
    assert_refused(&joined, "name the game");
    let as_freecell = read(joined.as_bytes(), Game::builtin("freecell").ok().as_ref()).next().unwrap();
    assert_eq!(as_freecell.unwrap_err().to_string(), "there are 7 columns, but FreeCell has 8");
    assert_refused(&GOLF.replace("JD 5H", "JD"), "5H is missing");
    assert_refused(&SOLVITAIRE.replace("\"QH\"", "\"QX\""), "QX");
    assert_refused("Dear diary", "not a record, a link, a board or a Solvitaire deal");
}

#[test]
fn a_picture_is_called_a_picture() {
    let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x05\0\0\0\x02\xd0\x08\x02\n{\xff\n".as_slice();
    for picture in [png, b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\n{\n"] {
        let entries: Vec<_> = read(picture, None).collect();
        assert!(matches!(&entries[..], [Err(bad)] if bad.to_string().starts_with("this is a picture")));
    }
}

#[test]
fn records_read_the_same_in_any_json_layout() {
    let values: Vec<Value> = RECORDS.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let pretty: Vec<String> = values.iter().map(|value| format!("{value:#}")).collect();
    for text in [
        json!(values).to_string(),
        format!("{:#}", json!(values)),
        format!("My games\n\n{}", pretty.join("\n")),
        format!("// kept\n[\n{},\n]", pretty.join(",\n").replace("\n}", ", // end\n}")),
        RECORDS.replace('\n', "\n\u{feff}"),
        RECORDS.replace('\n', ""),
    ] {
        assert_eq!(records(text), records(RECORDS));
    }
}

#[test]
fn a_key_may_be_in_any_case() {
    let clean = r#"{"game": "golf", "deal": 1, "moves": ["draw"]}"#;
    assert_eq!(
        records(r#"{"Game": "golf", "DEAL": 1, "Moves" : ["draw"], "Version": "9b"}"#),
        records(clean)
    );
    assert_eq!(records(clean.replace('{', r#"{"Deal": 2, "#)), records(clean));
    let piles = json!(Record::at(&first_deal("golf"))).to_string();
    assert_eq!(records(piles.replace("stock", "Stock").replace("piles", "Piles")), records(&piles));
    for key in ["Tableau Piles", "tableau_piles"] {
        assert_eq!(records(SOLVITAIRE.replace("tableau piles", key)), records(SOLVITAIRE));
    }
}

#[test]
fn a_long_deal_number_is_not_rounded() {
    let deal = |number: &str| records(format!(r#"{{"game": "golf", "deal": {number}}}"#));
    assert_eq!(deal("99999999999999999999"), deal("\"99999999999999999999\""));
}

#[test]
fn past_a_limit_an_entry_is_refused_and_the_next_is_read() {
    let with =
        |key: &str, value: Value| json!({"id": "big", "game": "golf", "deal": 1, key: value}).to_string();
    let file = [
        with("note", "x".repeat(MAX_BYTES).into()),
        with("moves", vec!["draw"; MAX_MOVES + 1].into()),
        with("moves", vec!["draw"; MAX_MOVES].into()),
    ];
    let entries: Vec<_> = read(file.join("\n").as_bytes(), None).collect();
    assert!(matches!(&entries[..], [Err(large), Err(long), Ok(_)]
        if matches!((&large.cause, &long.cause), (FormatError::TooLarge, FormatError::TooManyMoves(_)))
            && large.id.as_deref() == Some("big")));
    assert!(
        matches!(Reader::new(std::io::repeat(b'x')).next(), Some(Err(bad)) if matches!(bad.cause, FormatError::TooLarge))
    );
}

#[test]
fn a_link_is_found_in_a_url_and_is_bounded_and_checked() {
    let mut record = records(RECORDS).remove(2);
    let link = record.to_link();
    assert_eq!(Record::from_link(&format!("See http://example.org/#/open/{link}.")).unwrap(), record);
    assert!(matches!(Record::from_link(&link[..link.len() - 4]), Err(FormatError::BrokenLink)));
    record.id = Some("x".repeat(MAX_BYTES));
    assert!(matches!(Record::from_link(&record.to_link()), Err(FormatError::TooLarge)));
}

#[test]
fn a_solution_in_standard_notation_is_read_from_a_record_or_under_a_board() {
    let in_record = json!({"game": "freecell", "deal": 1, "solution": SOLUTION}).to_string();
    for text in [in_record, FREECELL.to_owned() + SOLUTION] {
        assert!(records(text)[0].ending().unwrap().is_won());
    }
    assert_refused(&format!("{FREECELL}\n1a 2a"), "move 2 (2a) cannot be played");
}

#[test]
fn whatever_is_written_reads_back() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut exported = 0;
    for game in Game::builtins().take(30).chain(Game::builtins().skip(30).step_by(4)) {
        let mut record: Record = json!({"game": game.name(), "deal": "ms77"}).to_string().parse().unwrap();
        let mut position = record.opening().unwrap();
        while let Some(&played) = position.legal_moves().choose(&mut rng).filter(|_| record.moves.len() < 25)
        {
            position.play(played).unwrap();
            record.moves.push(played);
        }
        for record in [Record::at(&position), record] {
            assert_eq!(json!(record).to_string().parse::<Record>().unwrap(), record);
            assert_eq!(record.position().unwrap().piles(), position.piles());
        }
        // These formats leave out the cards that are out of play, and so their order.
        let written = [write_board(&position), write_solvitaire(&position)].into_iter().flatten();
        for text in written.filter(|text| !text.contains("accordion")) {
            let again = read(text.as_bytes(), Some(&game)).next().unwrap().expect(&text).position().unwrap();
            assert_eq!(
                (&again.piles().tableau, &again.piles().stock),
                (&position.piles().tableau, &position.piles().stock)
            );
            assert_eq!(again.legal_moves().len(), position.legal_moves().len(), "{text}");
            exported += 1;
        }
    }
    assert!(exported > 30);
}
