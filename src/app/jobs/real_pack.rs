//! Fair advice on a table whose unknown cards lie in a real pack.

use serde::Serialize;
use ts_rs::TS;

use super::slice::{Effort, effort};
use crate::app::base::{Result, bad_request};
use crate::coach::{Advice, Adviser};
use crate::formats::Record;
use crate::rules::Move;

#[derive(Serialize, TS)]
pub(crate) struct FairAdvice {
    #[ts(type = "string | null")]
    best: Option<Move>,
    win_chance: f64,
}

pub(super) fn advise(record: &Record) -> Result<Effort> {
    let mut adviser = Adviser::new();
    let seen = record.known_along(|passed| adviser.passed(passed)).map_err(bad_request)?;
    Ok(effort(move |slice| {
        let Advice { best, win_chance } = slice.allow(|allowance| adviser.advise_within(&seen, allowance))?;
        Ok(FairAdvice { best, win_chance })
    }))
}
