//! A survey or a sweep, asked for as the command would be.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::limits::Asked;
use crate::coach::Player;
use crate::rules::Game;
use crate::survey::{Contestant, Survey, Sweep};

pub enum PlayedBy {
    /// One of our players, or a command line.
    Name { name: String, is_told_results: bool },
    /// A player for each thread.
    Caller { name: String, new_player: Arc<dyn Fn() -> Box<dyn Player> + Send + Sync> },
}

pub struct SurveyRequest {
    pub game: Game,
    pub deals: String,
    pub shard: Option<String>,
    pub sweeps: Vec<(String, Vec<String>)>,
    pub player: Option<PlayedBy>,
    pub limits: Asked,
    pub jobs: NonZeroUsize,
    pub out: Option<PathBuf>,
}

/// The totals in each of their forms.
pub struct Reports {
    pub json_lines: String,
    pub csv: String,
    pub chart: String,
    pub words: String,
}

impl SurveyRequest {
    /// `watch` is called on this thread many times a second, and its error ends the survey.
    pub fn run(self, watch: &(dyn Fn() -> Result<()> + Sync)) -> Result<Reports> {
        let player = self.player.map(|player| match player {
            PlayedBy::Name { name, is_told_results: true } => name.parse::<Contestant>()?.told_results(),
            PlayedBy::Name { name, .. } => Ok(name.parse()?),
            PlayedBy::Caller { name, new_player } => Ok(Contestant::lent(name, new_player)),
        });
        let (player, limits) = (player.transpose()?, self.limits.limits()?);
        let survey = Survey {
            game: self.game,
            sweeps: self.sweeps.into_iter().map(|(name, values)| Sweep { name, values }).collect(),
            whole: self.deals.parse()?,
            shard: self.shard.map(|shard| shard.parse()).transpose()?,
            limits: player
                .as_ref()
                .map_or(limits, |player| limits.for_a_player(self.limits.seconds, player.is_ours())),
            player,
            threads: self.jobs,
        };
        let report = survey.run(self.out.as_deref(), |_, _| watch())?;
        Ok(Reports {
            json_lines: report.json_lines(),
            csv: report.csv()?,
            chart: report.chart(),
            words: report.in_words(),
        })
    }
}
