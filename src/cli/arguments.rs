//! The list of commands. Each one's own arguments are beside its code.

use clap::{Parser, Subcommand};

use super::commands::{advise, deal, games, manual, moves, pick, review, rules, solve, survey, verify};

const EXAMPLES: &str = "\
Examples:
  patience                                Open the table in your browser
  patience deal freecell 617              Show a deal
  patience solve klondike 24 --rule draw=1
  patience solve --file board.txt         Solve a board, a deal file or records
  patience survey golf 1..10000           Estimate how often a game can be won";

/// Solitaire games, a browser table and a fast, truthful solver
#[derive(Parser)]
#[command(name = "patience", version, after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    #[cfg(feature = "server")]
    Serve(super::commands::serve::Serve),
    #[cfg(feature = "server")]
    Backup(super::commands::backup::Backup),
    Games(games::Games),
    Rules(rules::Rules),
    Deal(deal::Deal),
    Moves(moves::Moves),
    Verify(verify::Verify),
    Solve(solve::Solve),
    Advise(advise::Advise),
    Review(review::Review),
    Pick(pick::Pick),
    Survey(survey::Survey),
    Merge(survey::Merge),
    Completions(manual::Completions),
    Man(manual::Man),
}
