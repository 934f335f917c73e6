//! The values that a survey tries for a house rule or a rule word.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use crate::rules::{Game, Settings};

const MOST_SURVEYS: usize = 256;

/// A name and its values, written `draw=1,3`.
#[derive(Clone, Debug)]
pub(crate) struct Sweep {
    pub(crate) name: String,
    pub(crate) values: Vec<String>,
}

impl FromStr for Sweep {
    type Err = Error;

    /// A comma inside brackets belongs to its value, as in `deal.1.piles=[1,2],[1,2,3]`.
    fn from_str(text: &str) -> Result<Self> {
        let (name, values) = text.split_once('=').context("write a sweep as NAME=A,B, such as draw=1,3")?;
        let mut depth = 0;
        let is_outer_comma = |sign: char| {
            depth += i32::from("[{".contains(sign)) - i32::from("]}".contains(sign));
            sign == ',' && depth == 0
        };
        let values = values.split(is_outer_comma).map(str::trim).filter(|value| !value.is_empty());
        Ok(Self { name: name.into(), values: values.map(Into::into).collect() })
    }
}

/// The game under each combination of values, the last sweep's changing fastest. With no sweep, the game alone.
pub(super) fn variants(game: &Game, sweeps: &[Sweep]) -> Result<Vec<(Game, Settings)>> {
    let mut combinations = vec![Vec::new()];
    for Sweep { name, values } in sweeps {
        ensure!(!values.is_empty(), "the sweep of `{name}` has no values");
        ensure!(
            combinations.len() * values.len() <= MOST_SURVEYS,
            "a sweep may have {MOST_SURVEYS} surveys at most"
        );
        let with = |earlier: &[_], value: &String| [earlier, &[(name.clone(), value.clone())]].concat();
        let longer = combinations.iter().flat_map(|earlier| values.iter().map(|value| with(earlier, value)));
        combinations = longer.collect();
    }
    let mut variants: Vec<(Game, Settings)> = Vec::new();
    for asked in combinations {
        let typed: Vec<String> = asked.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let (variant, settings) = game.with_settings(&asked).with_context(|| typed.join(" "))?;
        for (index, name) in settings.names().enumerate() {
            ensure!(settings.names().take(index).all(|earlier| earlier != name), "`{name}` is swept twice");
        }
        ensure!(variants.iter().all(|(_, earlier)| *earlier != settings), "the sweep has {settings} twice");
        variants.push((variant, settings));
    }
    Ok(variants)
}
