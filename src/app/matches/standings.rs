//! Ranking a match's players, and a group's over all its matches.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use ts_rs::TS;

use super::lifecycle::Match;
use super::names::name_key;
use super::seating::table_name;
use crate::app::base::{Desk, Result};
use crate::store::{GroupId, PlayId, PlayerId, SeatId};
use crate::table::{PlayOutcome, Scale, Summary};

#[derive(Serialize, TS)]
pub(crate) struct Standing {
    /// From 1. Equal results share a rank.
    pub(super) rank: usize,
    seat: SeatId,
    pub(super) name: String,
    /// The table to play at, if the seat is the asker's.
    table: Option<String>,
    adviser: bool,
    /// Another seat is played on the same device, whose player may have seen these cards.
    shared_device: bool,
    finished: bool,
    /// Whether the player has done more than look. Only then does the rank count, here and in the league.
    played: bool,
    pub(super) won: usize,
    /// Over all deals. One that was not begun counts as it was dealt.
    pub(super) score: i64,
    result: String,
    /// Whole seconds, over all deals.
    pub(super) seconds: i64,
    pub(super) undos: u32,
    /// Those begun so far. None, once the match is over, for a player who only looked.
    pub(super) deals: Vec<DealResult>,
}

#[derive(Serialize, TS)]
pub(super) struct DealResult {
    pub(super) play: PlayId,
    #[serde(flatten)]
    pub(super) summary: Summary,
    result: String,
}

impl Standing {
    /// Where the score counts what is left, it is the whole result. Elsewhere a win beats any points.
    fn worth(&self, scale: Scale) -> impl Ord + use<> {
        let wins = if scale.lower_is_better() { 0 } else { self.won };
        (self.played, wins, scale.merit(self.score), Reverse(self.seconds))
    }
}

impl Match {
    /// Best first.
    pub(crate) fn standings(&self, desk: &Desk, asker: PlayerId) -> Result<Vec<Standing>> {
        let scale = Scale::of(&desk.store.game_of_match(&self.row)?);
        let dealt = (0..self.row.dealt).map(|round| Ok(self.opening(desk, round)?.score()));
        let dealt_scores = dealt.collect::<Result<Vec<_>>>()?;
        let mut plays = HashMap::<SeatId, Vec<DealResult>>::new();
        for (seat, play, summary) in desk.store.match_plays(self.row.id)? {
            plays.entry(seat).or_default().push(DealResult {
                play,
                summary,
                result: scale.describe(summary.score),
            });
        }
        let seats = desk.store.seats(self.row.id)?;
        // Friends who play a challenge apart may have chosen the same name.
        let mut names = HashMap::<String, usize>::new();
        let standings = seats.iter().map(|seat| {
            let bearers = names.entry(name_key(&seat.name)).and_modify(|count| *count += 1).or_insert(1);
            let mut deals = plays.remove(&seat.id).unwrap_or_default();
            let played = deals.iter().any(|deal| deal.summary.outcome != PlayOutcome::Untouched);
            deals.retain(|_| played || !self.row.over);
            let summaries = || deals.iter().map(|deal| deal.summary);
            // Before the first card is shown, even the score of a deal would say something about it.
            let unplayed = dealt_scores.iter().skip(deals.len()).filter(|_| !deals.is_empty());
            let score = summaries().map(|deal| deal.score).chain(unplayed.copied()).sum();
            Standing {
                rank: 0,
                seat: seat.id,
                name: if *bearers > 1 { format!("{} ({bearers})", seat.name) } else { seat.name.clone() },
                table: (seat.player == Some(asker)).then(|| table_name(seat.id)),
                adviser: seat.player.is_none() && !self.is_challenge(),
                shared_device: seat.player.is_some()
                    && seats.iter().any(|other| other.id != seat.id && other.player == seat.player),
                finished: seat.finished,
                played,
                won: summaries().filter(|deal| deal.outcome == PlayOutcome::Won).count(),
                score,
                result: if played { scale.describe(score) } else { "not played".into() },
                seconds: summaries().map(|deal| deal.elapsed_ms).sum::<i64>() / 1000,
                undos: summaries().map(|deal| deal.undos).sum(),
                deals,
            }
        });
        let ranked = rank(standings.collect(), |standing| standing.worth(scale));
        Ok(ranked.map(|(rank, standing)| Standing { rank, ..standing }).collect())
    }
}

/// Best first, each with its rank: 1, 2, 2, 4.
fn rank<T, W: Ord>(mut rows: Vec<T>, worth: impl Fn(&T) -> W) -> impl Iterator<Item = (usize, T)> {
    rows.sort_by_key(|row| Reverse(worth(row)));
    let worths: Vec<W> = rows.iter().map(worth).collect();
    (0..rows.len()).map(move |index| worths.partition_point(|other| *other > worths[index]) + 1).zip(rows)
}

#[derive(Default, Serialize, TS)]
pub(crate) struct LeagueRow {
    rank: usize,
    name: String,
    matches: u32,
    /// First places, shared ones too.
    wins: u32,
    /// One for each match played, and one for each player beaten in it.
    points: usize,
}

pub(crate) fn league(desk: &Desk, group: GroupId) -> Result<Vec<LeagueRow>> {
    let mut rows = BTreeMap::<String, LeagueRow>::new();
    for row in desk.store.matches_in(group)? {
        let played = Match::settle(desk, row)?;
        if !played.row.over {
            continue;
        }
        let mut standings = played.standings(desk, PlayerId::HOST)?;
        standings.retain(|standing| standing.played);
        for Standing { name, rank, .. } in &standings {
            let row = rows
                .entry(name_key(name))
                .or_insert_with(|| LeagueRow { name: name.clone(), ..LeagueRow::default() });
            row.matches += 1;
            row.wins += u32::from(*rank == 1);
            row.points += 1 + standings.iter().filter(|other| other.rank > *rank).count();
        }
    }
    let ranked = rank(rows.into_values().collect(), |row| (row.points, row.wins));
    Ok(ranked.map(|(rank, row)| LeagueRow { rank, ..row }).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn equal_results_share_a_rank() {
        let ranked: Vec<_> = super::rank(vec![5, 9, 7, 7], |&score| score).collect();
        assert_eq!(ranked, [(1, 9), (2, 7), (2, 7), (4, 5)]);
    }
}
