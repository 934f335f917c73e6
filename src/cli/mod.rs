//! The command: arguments and printing.

mod allocator;
mod arguments;
mod commands;
pub(crate) mod draw;
mod input;
mod output;
mod progress;
mod replies;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command};
use self::output::{Reported, complain};

const BAD_INPUT: u8 = 2;

/// Runs the `patience` command with the process's own arguments and streams.
pub fn run() -> ExitCode {
    allocator::return_large_blocks();
    match dispatch(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            if !error.is::<Reported>() {
                complain(format_args!("{error:#}"));
            }
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn dispatch(command: Option<Command>) -> Result<()> {
    match command {
        #[cfg(feature = "server")]
        None => commands::serve::Serve::default().run(),
        #[cfg(not(feature = "server"))]
        None => commands::manual::help(Arguments::command()),
        #[cfg(feature = "server")]
        Some(Command::Serve(command)) => command.run(),
        #[cfg(feature = "server")]
        Some(Command::Backup(command)) => command.run(),
        Some(Command::Games(command)) => command.run(),
        Some(Command::Rules(command)) => command.run(),
        Some(Command::Deal(command)) => command.run(),
        Some(Command::Moves(command)) => command.run(),
        Some(Command::Verify(command)) => command.run(),
        Some(Command::Solve(command)) => command.run(),
        Some(Command::Advise(command)) => command.run(),
        Some(Command::Review(command)) => command.run(),
        Some(Command::Pick(command)) => command.run(),
        Some(Command::Survey(command)) => command.run(),
        Some(Command::Merge(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(Arguments::command()),
        Some(Command::Man(command)) => command.run(Arguments::command()),
    }
}
