//! A player's past games.

use std::collections::HashMap;

use super::ids::RulebookId;
use super::plays::{SUMMARY, read_summary};
use super::{PlayId, PlayerId, Result, Store, Timestamp};
use crate::rules::Game;
use crate::table::{PlayOutcome, Summary};

/// One line of a player's history.
pub(crate) struct Entry {
    pub(crate) play: PlayId,
    pub(crate) game: Game,
    pub(crate) deal: Option<String>,
    pub(crate) daily: Option<String>,
    pub(crate) started_at: Timestamp,
    pub(crate) summary: Summary,
}

/// Which entries are wanted.
pub(crate) enum Selection<'a> {
    /// The newest that are older than `before`, of one game or of all.
    Page { game: Option<&'a str>, before: Option<PlayId>, limit: u32 },
    /// A game's daily deals.
    Dailies { game: &'a str },
}

const OF_GAME: &str = "rulebook IN (SELECT id FROM rulebooks WHERE game = ?2)";

impl Store {
    /// Newest first.
    pub(crate) fn history(&self, player: PlayerId, selection: &Selection<'_>) -> Result<Vec<Entry>> {
        let select = |filter: &str| {
            format!(
                "SELECT {SUMMARY}, id, rulebook, deal, daily, started_at FROM plays
                 WHERE player = ?1 AND outcome != 'untouched' AND {filter}"
            )
        };
        let read: super::Reader<(_, PlayId, RulebookId, _, _, _)> =
            |row| Ok((read_summary(row)?, row.get(6)?, row.get(7)?, row.get(8)?, row.get(9)?, row.get(10)?));
        let rows = match *selection {
            Selection::Page { game, before, limit } => {
                let filter = format!(
                    "(?2 IS NULL OR {OF_GAME})
                     AND (started_at, id) < (coalesce((SELECT started_at FROM plays WHERE id = ?3), ?4), coalesce(?3, 0))
                     ORDER BY started_at DESC, id DESC LIMIT ?5"
                );
                self.rows(&select(&filter), (player, game, before, Timestamp::MAX, limit), read)?
            }
            Selection::Dailies { game } => {
                let filter = format!("daily IS NOT NULL AND {OF_GAME} ORDER BY daily DESC");
                self.rows(&select(&filter), (player, game), read)?
            }
        };
        let in_play = self.plays_on_tables(player)?;
        let entry = |(summary, play, rulebook, deal, daily, started_at): (Summary, _, _, _, _, _)| {
            let summary = settled(summary, || in_play.contains(&play));
            Ok(Entry { play, game: self.game(rulebook)?, deal, daily, started_at, summary })
        };
        rows.into_iter().map(entry).collect()
    }

    /// The summaries of a player's games under each set of rules, in the order played.
    pub(crate) fn summaries(
        &self,
        player: PlayerId,
        game: Option<&str>,
    ) -> Result<Vec<(Game, Vec<Summary>)>> {
        let sql = format!(
            "SELECT {SUMMARY}, id, rulebook FROM plays
             WHERE player = ?1 AND outcome != 'untouched' AND (?2 IS NULL OR {OF_GAME}) ORDER BY started_at, id"
        );
        let rows =
            self.rows(&sql, (player, game), |row| Ok((read_summary(row)?, row.get(6)?, row.get(7)?)))?;
        let in_play = self.plays_on_tables(player)?;
        let mut groups: Vec<(Game, Vec<Summary>)> = Vec::new();
        let mut group_of = HashMap::<RulebookId, usize>::new();
        for (summary, play, rulebook) in rows {
            let group = match group_of.get(&rulebook) {
                Some(&group) => group,
                None => {
                    let group = group_for(&mut groups, self.game(rulebook)?);
                    *group_of.entry(rulebook).or_insert(group)
                }
            };
            let summary = settled(summary, || in_play.contains(&play));
            groups[group].1.push(summary);
        }
        Ok(groups)
    }

    /// The next of a player's games, in the order stored.
    pub(crate) fn plays_after(&self, player: PlayerId, after: PlayId, limit: u32) -> Result<Vec<PlayId>> {
        let sql = "SELECT id FROM plays WHERE id > ? AND +player = ? AND outcome != 'untouched' ORDER BY id LIMIT ?";
        self.rows(sql, (after, player, limit), |row| row.get(0))
    }

    pub(crate) fn has_mark(&self, player: PlayerId, mark: &str) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM plays WHERE player = ? AND mark = ?)", (player, mark))
    }
}

/// A game that was left unfinished for another is lost.
pub(super) fn settled(summary: Summary, on_table: impl FnOnce() -> bool) -> Summary {
    let abandoned = summary.outcome == PlayOutcome::Open && !on_table();
    if abandoned { Summary { outcome: PlayOutcome::Lost, ..summary } } else { summary }
}

/// Rulebooks that differ only in their wording share a group.
fn group_for(groups: &mut Vec<(Game, Vec<Summary>)>, game: Game) -> usize {
    groups.iter().position(|(other, _)| *other == game && other.key() == game.key()).unwrap_or_else(|| {
        groups.push((game, Vec::new()));
        groups.len() - 1
    })
}
