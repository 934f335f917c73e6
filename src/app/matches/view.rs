//! What the page is told about a match. None of it names a card.

use serde::Serialize;
use ts_rs::TS;

use super::lifecycle::{Match, Phase};
use super::standings::Standing;
use crate::app::base::{Desk, Result};
use crate::app::catalogue::{Catalogue, Variant};
use crate::store::{GroupId, MatchId, PlayerId, Terms, Timestamp};
use crate::table::view::house_rules;

#[derive(Serialize, TS)]
pub(crate) struct MatchEntry {
    id: MatchId,
    group: GroupId,
    /// Empty if the group has no name.
    group_name: String,
    #[serde(flatten)]
    variant: Variant,
    /// Those that are not the usual ones, each in a word or two.
    house_rules: Vec<String>,
    terms: Terms,
    phase: Phase,
    created_at: Timestamp,
    starts_in_ms: Option<i64>,
    ends_in_ms: Option<i64>,
    players: usize,
    /// Why nobody can join now, if that is so.
    closed: Option<&'static str>,
    /// Why the match was called off, if it was.
    trouble: Option<String>,
    /// That the host ended it or its time ran out, as a sentence.
    ending: Option<&'static str>,
}

#[derive(Serialize, TS)]
pub(crate) struct MatchView {
    #[serde(flatten)]
    entry: MatchEntry,
    standings: Vec<Standing>,
    rematch: Option<MatchId>,
}

impl Match {
    pub(crate) fn entry(&self, desk: &Desk, catalogue: &Catalogue) -> Result<MatchEntry> {
        let row = &self.row;
        let game = desk.store.game_of_match(row)?;
        Ok(MatchEntry {
            id: row.id,
            group: row.group,
            group_name: desk.store.group_name(row.group)?.unwrap_or_default(),
            variant: catalogue.variant(&game),
            house_rules: house_rules(&game),
            terms: row.terms,
            phase: self.phase(),
            created_at: row.created_at,
            starts_in_ms: self.time_until(row.starts_at),
            ends_in_ms: self.time_until(row.ends_at),
            players: desk.store.seats(row.id)?.len(),
            closed: self.why_closed(),
            trouble: row.trouble.clone(),
            ending: self.ending(),
        })
    }

    pub(crate) fn view(&self, desk: &Desk, catalogue: &Catalogue, asker: PlayerId) -> Result<MatchView> {
        Ok(MatchView {
            entry: self.entry(desk, catalogue)?,
            standings: self.standings(desk, asker)?,
            rematch: self.row.rematch,
        })
    }
}
