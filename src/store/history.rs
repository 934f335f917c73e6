//! A player's past games.

use std::collections::{HashMap, HashSet};

use super::ids::RulebookId;
use super::plays::{Log, Origin, SUMMARY, read_summary};
use super::{PlayId, PlayerId, Result, Store, Timestamp};
use crate::rules::Game;
use crate::table::{Play, PlayOutcome, Summary};

/// One line of a player's history.
pub(crate) struct Entry {
    pub(crate) play: PlayId,
    pub(crate) game: Game,
    pub(crate) deal: Option<String>,
    pub(crate) daily: Option<String>,
    pub(crate) started_at: Timestamp,
    pub(crate) summary: Summary,
    pub(crate) on_table: bool,
    /// See [`Store::is_practice`].
    pub(crate) practice: bool,
}

impl Log {
    /// The history's line for the play that `replay` gave.
    pub(crate) fn entry(&self, id: PlayId, play: &Play) -> Entry {
        let Origin { deal, daily, started_at, .. } = self.origin.clone();
        Entry {
            play: id,
            game: play.game().clone(),
            deal: deal.map(|deal| deal.to_string()),
            daily,
            started_at,
            summary: play.summary(),
            on_table: self.on_table,
            practice: self.practice,
        }
    }
}

pub(super) const OF_GAME: &str = "rulebook IN (SELECT id FROM rulebooks WHERE game = ?2)";

impl Store {
    /// The newest games that are older than `before`, of one game or of all.
    pub(crate) fn history(
        &self,
        player: PlayerId,
        game: Option<&str>,
        before: Option<PlayId>,
        limit: u32,
    ) -> Result<Vec<Entry>> {
        let sql = format!(
            "SELECT {SUMMARY}, id, rulebook, deal, daily, started_at FROM plays
             WHERE player = ?1 AND outcome != 'untouched' AND (?2 IS NULL OR {OF_GAME})
             AND (started_at, id) < (coalesce((SELECT started_at FROM plays WHERE id = ?3), ?4), coalesce(?3, 0))
             ORDER BY started_at DESC, id DESC LIMIT ?5"
        );
        let read: super::Reader<(_, PlayId, RulebookId, _, _, _)> =
            |row| Ok((read_summary(row)?, row.get(7)?, row.get(8)?, row.get(9)?, row.get(10)?, row.get(11)?));
        let rows = self.rows(&sql, (player, game, before, Timestamp::MAX, limit), read)?;
        let on_tables = self.plays_on_tables(player)?;
        let entry = |(summary, play, rulebook, deal, daily, started_at)| {
            let (on_table, practice) = (on_tables.contains(&play), self.is_practice(play)?);
            Ok(Entry {
                play,
                game: self.game(rulebook)?,
                deal,
                daily,
                started_at,
                summary,
                on_table,
                practice,
            })
        };
        rows.into_iter().map(entry).collect()
    }

    /// Whether a play is in no statistic: it began as practice, or the player won the same cards before it ended.
    pub(crate) fn is_practice(&self, play: PlayId) -> Result<bool> {
        let sql = "SELECT DISTINCT plays.practice, plays.rulebook, won.rulebook FROM plays
                   LEFT JOIN plays won INDEXED BY plays_won ON won.outcome = 'won' AND NOT won.practice
                   AND won.player = plays.player AND won.deal IS plays.deal AND won.setup IS plays.setup
                   AND (plays.outcome IN ('untouched', 'open')
                        OR (won.outcome_at, won.id) < (plays.outcome_at, plays.id))
                   WHERE plays.id = ?";
        let rows = self.rows(sql, [play], |row| <(bool, RulebookId, Option<RulebookId>)>::try_from(row))?;
        for (practice, own, won) in rows {
            let own = self.game(own)?;
            if practice
                || won.map(|won| self.game(won)).transpose()?.is_some_and(|won| plays_alike(&own, &won))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The summaries of a player's finished games under each set of rules, in the order that they ended.
    /// Practice is left out.
    pub(crate) fn summaries(
        &self,
        player: PlayerId,
        game: Option<&str>,
    ) -> Result<Vec<(Game, Vec<Summary>)>> {
        let sql = format!(
            "SELECT {SUMMARY}, rulebook, coalesce(deal, setup) FROM plays
             WHERE player = ?1 AND outcome NOT IN ('untouched', 'open') AND NOT practice AND (?2 IS NULL OR {OF_GAME})
             ORDER BY outcome_at, id"
        );
        let read: super::Reader<(Summary, RulebookId, String)> =
            |row| Ok((read_summary(row)?, row.get(7)?, row.get(8)?));
        let mut groups: Vec<(Game, Vec<Summary>)> = Vec::new();
        let (mut group_of, mut won) = (HashMap::new(), HashSet::new());
        for (summary, rulebook, cards) in self.rows(&sql, (player, game), read)? {
            let group = match group_of.get(&rulebook) {
                Some(&group) => group,
                None => {
                    let group = group_for(&mut groups, self.game(rulebook)?);
                    *group_of.entry(rulebook).or_insert(group)
                }
            };
            let deal = (group, cards);
            if !won.contains(&deal) {
                groups[group].1.push(summary);
                won.extend((summary.outcome == PlayOutcome::Won).then_some(deal));
            }
        }
        Ok(groups)
    }

    /// The next of a player's games, in the order stored.
    pub(crate) fn plays_after(&self, player: PlayerId, after: PlayId, limit: u32) -> Result<Vec<PlayId>> {
        let sql = "SELECT id FROM plays WHERE id > ? AND +player = ? AND outcome != 'untouched' ORDER BY id LIMIT ?";
        self.rows(sql, (after, player, limit), |row| row.get(0))
    }

    pub(crate) fn marked(&self, player: PlayerId, mark: &str) -> Result<Option<PlayId>> {
        self.row("SELECT id FROM plays WHERE player = ? AND mark = ?", (player, mark), |row| row.get(0))
    }
}

/// Rulebooks that differ only in their wording are one game.
fn plays_alike(one: &Game, other: &Game) -> bool {
    one == other && one.key() == other.key()
}

fn group_for(groups: &mut Vec<(Game, Vec<Summary>)>, game: Game) -> usize {
    groups.iter().position(|(other, _)| plays_alike(other, &game)).unwrap_or_else(|| {
        groups.push((game, Vec::new()));
        groups.len() - 1
    })
}
