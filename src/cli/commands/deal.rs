//! `patience deal`.

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::cli::draw::{draw, draw_known};
use crate::cli::input::Input;
use crate::cli::output::json_line;
use crate::cli::replies::{heading, reply_to_each};
use crate::formats::{Record, Start, write_board, write_solvitaire};

const EXAMPLES: &str = "\
Examples:
  patience deal klondike 24 --rule thoughtful=yes
  patience deal freecell 617 --format fc-solve | fc-solve -m -snx
  patience deal --file game.json --format link";

/// Show the position of a deal, or after a record's moves
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Deal {
    #[command(flatten)]
    input: Input,
    /// Export it
    #[arg(long, conflicts_with = "json")]
    format: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A board for fc-solve, or as pysol-cards prints it
    FcSolve,
    /// A deal for Solvitaire
    Solvitaire,
    /// The whole record, rules and moves included, as one word that fits in a URL
    Link,
}

impl Deal {
    pub(crate) fn run(mut self) -> Result<()> {
        self.input.omits_table = true;
        reply_to_each(&self.input, |record| {
            if record.has_unknown_cards()
                && !matches!(self.format, Some(Format::FcSolve | Format::Solvitaire))
            {
                return self.show_partly_known(record);
            }
            let position = record.position()?;
            Ok(match self.format {
                Some(Format::FcSolve) => write_board(&position)?,
                Some(Format::Solvitaire) => write_solvitaire(&position)?,
                Some(Format::Link) => record.to_link() + "\n",
                None if self.input.json => json_line(
                    &Record { id: record.id, solution: record.solution, ..Record::at(&position) },
                    (),
                )?,
                None => format!("{}\n\n{}\n", heading(&record), draw(&position)),
            })
        })
    }

    fn show_partly_known(&self, record: Record) -> Result<String> {
        let table = record.partly_known()?;
        match self.format {
            Some(_) => Ok(record.to_link() + "\n"),
            None if self.input.json => {
                json_line(&Record { start: Start::Piles(table.setup()), moves: Vec::new(), ..record }, ())
            }
            None => Ok(format!("{}\n\n{}\n", heading(&record), draw_known(&table))),
        }
    }
}
