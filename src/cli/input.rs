//! What a command works on: a game and its deals, or a file.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueHint};

use super::output::complain;
use crate::cards::DealNumber;
use crate::formats::{BadInput, Entry, FormatError, ReadAs, Reader, Record, Start, USUAL_GAME};
use crate::rule_files;
use crate::rules::Game;
use crate::survey::DealRange;

#[derive(Args)]
pub(super) struct HouseRules {
    /// Set a house rule, such as draw=1; may be repeated
    #[arg(long = "rule", value_name = "NAME=VALUE", value_parser = name_and_value)]
    rules: Vec<(String, String)>,
}

fn name_and_value(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("write a house rule as NAME=VALUE, such as draw=1")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl HouseRules {
    /// A built-in game by name, or a rule file by path, under these house rules.
    pub(super) fn game(&self, name_or_path: &Path) -> Result<Game> {
        Ok(rule_files::find(name_or_path)?.with_rules(self.rules.clone())?)
    }
}

/// Opens a file, or standard input for `-`.
pub(super) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    anyhow::ensure!(!path.is_dir(), "cannot read {}: it is a folder", path.display());
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
}

#[derive(Args)]
pub(super) struct Input {
    /// A game's name, or the path of a rule file
    #[arg(required_unless_present = "file", value_hint = ValueHint::FilePath)]
    game: Option<PathBuf>,
    /// A deal number (24, ms1000000), or a range with both ends included (1..1000)
    #[arg(value_name = "DEAL", conflicts_with = "file", allow_negative_numbers = true)]
    deals: Option<String>,
    /// Read records, links, boards as typed or exported, or Solvitaire deals; - is standard input
    #[arg(long, value_name = "PATH")]
    file: Option<PathBuf>,
    /// How a board is meant, if its text does not tell: columns, rows or pack; face-up or face-down
    #[arg(long, value_name = "HOW", requires = "file", value_delimiter = ',')]
    read_as: Vec<ReadAs>,
    #[command(flatten)]
    house_rules: HouseRules,
    /// Print one line of JSON for each input: its record, and what the command adds
    #[arg(long)]
    pub(super) json: bool,
    /// Set where the reply is itself the table, or is meant for another program.
    #[arg(skip)]
    pub(super) omits_table: bool,
}

pub(super) struct Source {
    pub(super) records: Box<dyn Iterator<Item = Result<Entry, BadInput>> + Send>,
    /// How many there are, if that is known ahead.
    pub(super) total: Option<u128>,
    /// Whether the input has run dry for now, so that its writer may be waiting for our answer.
    pub(super) is_dry: Arc<AtomicBool>,
}

impl Input {
    pub(super) fn source(&self) -> Result<Source> {
        let is_dry = Arc::new(AtomicBool::new(false));
        match (&self.game, &self.deals, &self.file) {
            (_, _, Some(path)) => {
                let game = self.game.as_deref().map(|game| self.house_rules.game(game)).transpose()?;
                let reader = Reader::new(Watched { source: open(path)?, is_dry: is_dry.clone() });
                let reader = reader.with_game(game).with_rules(self.house_rules.rules.clone());
                let mut reader = reader.reading_as(self.read_as.clone()).entries();
                let mut unread = Some(path.clone());
                let records = std::iter::from_fn(move || {
                    let unread = unread.take();
                    reader.next().or_else(|| found_empty(&unread?).map(Err))
                });
                Ok(Source { records: Box::new(records), total: None, is_dry })
            }
            (Some(game), Some(deals), None) => {
                let (game, range) = (self.house_rules.game(game)?, deals.parse::<DealRange>()?);
                range.deals().take(1).for_each(|first| tell_of_windows(&game, first));
                let records =
                    range.deals().map(move |deal| Ok(Record::new(game.clone(), Start::Deal(deal)).into()));
                Ok(Source { records: Box::new(records), total: Some(range.count()), is_dry })
            }
            (game, ..) => {
                if let Some(game) = game.as_deref().filter(|game| !game.is_file()) {
                    rule_files::find(game)?;
                }
                bail!("give a deal number or a range after the game, or a file with --file")
            }
        }
    }

    /// Whether someone is typing the input, whom a progress bar would disturb.
    pub(super) fn is_typed(&self) -> bool {
        self.file.as_deref() == Some(Path::new("-")) && io::stdin().is_terminal()
    }

    /// Whether the input is known to be one deal, which needs only one thread.
    pub(super) fn is_one_deal(&self) -> bool {
        self.deals.as_ref().is_some_and(|deals| !deals.contains(".."))
    }
}

/// Most who type such a number have it from Windows.
fn tell_of_windows(game: &Game, deal: DealNumber) {
    if game.name() == USUAL_GAME && deal.differs_in_windows() {
        complain(format_args!("note: deal {deal} is PySolFC's; Windows FreeCell's game {deal} is ms{deal}"));
    }
}

/// An empty pipe is an empty batch, but an empty file is more likely a mistake.
fn found_empty(path: &Path) -> Option<BadInput> {
    if path == Path::new("-") {
        complain("warning: standard input holds no record");
        return None;
    }
    Some(FormatError::Malformed(format!("{} holds no record", path.display())).into())
}

/// Notes whether the last read came up short.
struct Watched {
    source: Box<dyn Read + Send>,
    is_dry: Arc<AtomicBool>,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.is_dry.store(count < buffer.len(), Ordering::Relaxed);
        Ok(count)
    }
}
