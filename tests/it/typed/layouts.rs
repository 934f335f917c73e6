//! Random positions of every family, in every layout, read back as they were or are refused as ambiguous.

use patience::formats::{FormatError, ReadAs, Record, Start, read, write_board};
use patience::rules::{Laid, Move, Place, Position, Setup};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::writing::{Faces, Hand, Layout};
use super::{deal, record};
use crate::command::pipe;

const GAMES: &str = "klondike freecell spider tri-peaks pyramid golf yukon double-klondike harbacue accordion \
    penguin flower-garden colorado florentine labyrinth clock bakers-game black-hole canfield easthaven eight-off \
    forty-thieves gargantua king-albert russian scorpion seahaven-towers simple-simon spiderette westcliff";

/// A few positions of each game, from a fresh deal to far into play. `PATIENCE_SEED` gives others.
fn positions(each: usize) -> (Vec<Position>, ChaCha8Rng) {
    let seed = std::env::var("PATIENCE_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (mut rng, mut positions) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    for name in GAMES.split_whitespace() {
        let mut position = deal(name, rng.random_range(1..30_000));
        for _ in 0..each {
            positions.push(position.clone());
            for _ in 0..rng.random_range(1..20) {
                let legal = position.legal_moves();
                let home =
                    legal.iter().find(|next| matches!(next, Move::Shift { to: Place::Foundation(_), .. }));
                let next =
                    home.or_else(|| legal.choose(&mut rng)).and_then(|&next| position.after(next).ok());
                position = next.filter(|next| !next.is_won()).unwrap_or(position);
            }
        }
    }
    (positions, rng)
}

fn is_folded(position: &Position) -> bool {
    ["accordion", "harbacue"].contains(&position.game().name())
}

/// A position without what no layout tells: the order of a folded row's buried cards, and redeals without limit.
fn essence(mut setup: Setup, position: &Position, hides_down_cards: bool) -> Setup {
    if is_folded(position) {
        setup.piles.tableau.iter_mut().for_each(|pile| drop(pile.drain(..pile.len() - 1)));
    }
    setup.redeals = position.redeals_left().map_or(0, |_| setup.redeals);
    let piles = &mut setup.piles;
    for laid in piles.tableau.iter_mut().chain([&mut piles.stock, &mut piles.reserve]).flatten() {
        *laid = if hides_down_cards && !laid.up { Laid::UNKNOWN } else { *laid };
    }
    setup
}

fn is_same(read: &Record, meant: &Position, hides_down_cards: bool) -> bool {
    let Start::Piles(setup) = &read.start else { return false };
    read.game == *meant.game()
        && essence(setup.clone(), meant, false) == essence(meant.setup(), meant, hides_down_cards)
}

#[test]
fn a_typed_table_reads_back_or_is_refused_as_ambiguous() {
    let (positions, mut rng) = positions(6);
    let (mut read_back, mut faults) = (0, Vec::new());
    let layouts = [Layout::Columns, Layout::Numbered, Layout::Rows, Layout::Dashed, Layout::Spreadsheet];
    for (position, layout) in positions.iter().flat_map(|position| layouts.map(|layout| (position, layout))) {
        let faces =
            *[Faces::LowerCase, Faces::Brackets, Faces::Unmarked, Faces::Unknown].choose(&mut rng).unwrap();
        // Clock's piles keep their heights, so nothing tells its faces.
        let faces = if position.game().name() == "clock" && faces == Faces::Unmarked {
            Faces::LowerCase
        } else {
            faces
        };
        let writes_ten = rng.random();
        let pitch =
            3 + usize::from(writes_ten) + 2 * usize::from(faces == Faces::Brackets) + rng.random_range(0..2);
        let text = Hand { layout, faces, pitch, writes_ten, labels_below: rng.random() }.write(position);
        let reads_as = |choices: &[ReadAs]| {
            record(&text, Some(position.game()), choices)
                .map(|read| is_same(&read, position, faces == Faces::Unknown))
        };
        match reads_as(&[]) {
            Ok(true) => read_back += 1,
            Err(FormatError::Ambiguous { choices, .. }) if choices.contains(&ReadAs::FaceUp) => {}
            Err(FormatError::Ambiguous { choices, .. })
                if choices.iter().any(|&choice| {
                    matches!(reads_as(&[choice]), Ok(true) | Err(FormatError::Ambiguous { .. }))
                }) => {}
            Err(cause) if cause.to_string().contains("write -- for each") => {}
            // A row that is one card short is taken for a slip until its writer insists.
            Err(FormatError::Position(_))
                if matches!(reads_as(&[ReadAs::Rows]), Ok(true)) && is_folded(position) => {}
            other => faults.push(format!("{}: {other:?}\n{text}", position.game().name())),
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    let written = positions.len() * layouts.len();
    assert!(10 * read_back > 9 * written, "only {read_back} of {written} were read");
    println!("{read_back} of {written} were read");
}

#[test]
fn what_the_command_draws_reads_back() {
    let (positions, _) = positions(4);
    for thoughtful in [true, false] {
        let shown = |position: &Position| {
            let game = position
                .game()
                .with_rules([("thoughtful", "yes")])
                .ok()
                .filter(|game| thoughtful && game.hides_cards());
            game.map_or(position.clone(), |game| game.position(position.setup()).unwrap())
        };
        let positions: Vec<Position> = positions.iter().map(shown).collect();
        let records =
            String::from_iter(positions.iter().map(|position| format!("{}\n", json!(Record::at(position)))));
        let drawn = pipe("deal --file -", records).ok().stdout;
        let entries: Vec<_> = read(drawn.as_bytes(), None).collect();
        for (entry, meant) in entries.iter().zip(&positions) {
            let is_read = entry.as_ref().is_ok_and(|read| is_same(read, meant, !thoughtful));
            assert!(
                is_read,
                "{}\nwas read as {:?}",
                json!(Record::at(meant)),
                entry.as_ref().map(|read| json!(read).to_string())
            );
        }
        assert_eq!(entries.len(), positions.len());
    }
}

#[test]
fn exported_boards_read_back_from_one_file() {
    let (positions, _) = positions(4);
    for of_one_game in positions.chunks(4) {
        let exported =
            of_one_game.iter().filter_map(|position| Some((position, write_board(position).ok()?)));
        let (meant, boards): (Vec<_>, Vec<_>) = exported.unzip();
        for text in [boards.concat(), boards.join("\n")] {
            let entries = read(text.as_bytes(), Some(of_one_game[0].game()));
            let again = entries.map(|entry| entry.expect(&text).position().unwrap());
            let in_play =
                |position: &Position| (position.piles().tableau.clone(), position.piles().stock.clone());
            assert!(
                again.map(|again| in_play(&again)).eq(meant.iter().map(|meant| in_play(meant))),
                "{text}"
            );
        }
    }
}
