//! `patience backup`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::output::print;
use crate::rules::count;
use crate::server::back_up;

const EXAMPLES: &str = "\
Examples:
  patience backup patience-friday.db

To restore it, copy it to an empty data folder as patience.db.";

/// Copy your games, settings, matches and rule files to one file; safe while serving
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Backup {
    /// The file to write, which must be new or empty
    file: PathBuf,
    /// The data folder, as given to `serve` [default: your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Backup {
    pub(crate) fn run(self) -> Result<()> {
        let rule_files = count(back_up(self.data, &self.file)?, "rule file");
        print(&format!("Saved the database and {rule_files} in {}\n", self.file.display()))
    }
}
