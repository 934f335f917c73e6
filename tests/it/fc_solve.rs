//! Boards and solutions, to and from the real fc-solve (Debian: freecell-solver-bin).

use std::process::{Command, Stdio};

use serde_json::json;

use crate::command::{finish, pipe, run};

fn fc_solve(options: &str, board: &str) -> String {
    let mut command = Command::new("fc-solve");
    command
        .args(options.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    finish(&mut command, board).stdout
}

#[track_caller]
fn assert_wins(game: &str, board: &str, solution: &str) {
    let line = pipe(&format!("verify {game} --file - --json"), format!("{board}{solution}")).json();
    assert_eq!(line["won"], true, "{board}{solution}");
}

#[test]
fn its_solutions_to_our_boards_replay_to_a_win() {
    for (deal, options) in [(1, "-m -snx"), (24, "-m -snx"), (617, "-m -sn"), (1941, "-m -sn"), (8, "-m")] {
        let board = run(&format!("deal freecell {deal} --format fc-solve")).ok().stdout;
        assert_wins("", &board, &fc_solve(&format!("-l lg {options}"), &board));
    }
    let board = run("deal seahaven-towers 1 --format fc-solve").ok().stdout;
    assert_wins("seahaven-towers", &board, &fc_solve("-g seahaven -m -snx", &board));
}

#[test]
fn a_game_under_way_goes_there_and_back() {
    let solution = run("solve freecell 3 --json").json()["solution"].take();
    for played in [10, 40] {
        let record = json!({"game": "freecell", "deal": 3, "moves": solution.as_array().unwrap()[..played]})
            .to_string();
        let board = pipe("deal --file - --format fc-solve", &record).ok().stdout;
        assert_wins("freecell", &board, &fc_solve("-l lg -m -snx", &board));

        // Its own output begins with the same position, and marks empty cells only by spaces.
        let shown = pipe("deal freecell --file - --json", fc_solve("-l lg -p -t -sam", &board)).json();
        assert_eq!(shown["piles"], pipe("deal --file - --json", &record).json()["piles"]);
    }
}

#[test]
fn our_solutions_read_back_with_or_without_the_automatic_moves() {
    for deal in 1..=4 {
        let board = run(&format!("deal freecell {deal} --format fc-solve")).ok().stdout;
        let write = |notation: &str| run(&format!("solve freecell {deal} --notation {notation}")).ok().stdout;
        let (full, short) = (write("standard"), write("standard-short"));
        assert_eq!(full.matches('h').count(), 52);
        assert!(short.matches('h').count() < 26);
        assert_wins("", &board, &full);
        assert_wins("", &board, &short);
    }
}
