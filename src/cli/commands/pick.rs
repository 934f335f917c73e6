//! `patience pick`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::limits::TimeAndMemory;
use crate::cards::DealNumber;
use crate::cli::input::HouseRules;
use crate::cli::output::{Output, json_line};
use crate::cli::replies::heading;
use crate::coach::{DealSearch, Grade, Grading, Picker, Scarcity};
use crate::formats::{Record, Start};

const EXAMPLES: &str = "\
Examples:
  patience pick klondike --grade hard --count 5
  patience pick golf --from 1000 --json | patience solve --file -";

/// List deals that are proven winnable, graded easy, medium or hard
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Pick {
    /// A game's name, or the path of a rule file
    game: PathBuf,
    #[command(flatten)]
    house_rules: HouseRules,
    /// Only deals of this grade, by how far simple players get without peeking
    #[arg(long, value_parser = grades())]
    grade: Option<Grade>,
    /// The deal to look from
    #[arg(long, value_name = "DEAL", default_value = "1")]
    from: DealNumber,
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: u64,
    /// Print one line of JSON for each deal: its record, and its grade
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: TimeAndMemory,
}

fn grades() -> impl TypedValueParser<Value = Grade> {
    let names = [Grade::Easy, Grade::Medium, Grade::Hard].map(Grade::name);
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value(name.into()))
}

impl Pick {
    pub(crate) fn run(self) -> Result<()> {
        let (game, solvers) = (self.house_rules.game(&self.game)?, self.limits.solvers(NonZeroUsize::MIN));
        let seat = solvers.seat();
        let graded = seat.run(|allowance| (Grading::new(game.clone()).advance(allowance), false));
        let picker = match graded.ok().with_context(|| self.limits.out_of_time("grades"))? {
            Err(Scarcity::TooFewToGrade) if self.grade.is_none() => Picker::new(game.clone()),
            picker => picker?,
        };
        let (mut output, mut next) = (Output::new(), Some(self.from));
        for _ in 0..self.count {
            let first = next.ok_or(Scarcity::NoMoreNumbers)?;
            let mut search = DealSearch::new(picker.clone(), first, self.grade);
            let picked = seat.run(|allowance| (search.advance(allowance).ok(), false));
            let (deal, grade) = picked.with_context(|| self.limits.out_of_time("deal"))??;
            let record = Record::new(game.clone(), Start::Deal(deal));
            output.write(&if self.json {
                json_line(&record, json!({ "grade": grade }))?
            } else {
                format!("{}: {}\n", heading(&record), grade.map_or("winnable", Grade::name))
            })?;
            output.flush()?;
            next = deal.checked_add(1);
        }
        Ok(())
    }
}
