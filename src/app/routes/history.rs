//! A player's statistics, past games and replays.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::{Result, internal};
use crate::app::catalogue::{Catalogue, Variant};
use crate::app::context::App;
use crate::app::history::{Frames, readable_log};
use crate::store::{Entry, Owner, PlayId, Timestamp};
use crate::table::{PlayOutcome, Scale, Summary, Totals, winnings};

const GAMES_A_PAGE: u32 = 200;

#[derive(Deserialize)]
struct Filter {
    game: Option<String>,
    before: Option<PlayId>,
    limit: Option<u32>,
}

#[derive(Serialize, TS)]
pub(crate) struct Statistics {
    #[serde(flatten)]
    variant: Variant,
    #[serde(flatten)]
    totals: Totals,
    /// The sum of the scores, where they are money.
    winnings: Option<i64>,
}

pub(super) fn statistics(app: &App, request: &Request) -> Result<Reply> {
    let (player, Filter { game, .. }) = (request.player()?, request.query()?);
    let (groups, catalogue) = app.with_catalogue(player, move |desk, catalogue| {
        let key = game.map(|name| catalogue.key_of(&name));
        Ok((desk.store.summaries(player, key.as_deref())?, catalogue))
    })?;
    let all = groups.iter().map(|(game, games)| Statistics {
        variant: catalogue.variant(game),
        totals: Totals::of(games, Scale::of(game)),
        winnings: winnings(game, games),
    });
    Reply::json(all.filter(|statistics| statistics.totals.played > 0).collect::<Vec<_>>())
}

#[derive(Serialize, TS)]
pub(crate) struct Bank {
    /// The winnings of the player's other games of this name, under any house rules that play for stakes.
    others: i64,
}

pub(super) fn bank(app: &App, request: &Request) -> Result<Reply> {
    let (player, id) = (request.player()?, request.play()?);
    let (log, groups) = app.transact(move |desk| {
        let log = readable_log(desk, player, id)?;
        let groups = desk.store.summaries(player, Some(&log.transcript.dealt.game.key()))?;
        Ok((log, groups))
    })?;
    let Entry { game, summary, practice, .. } = log.entry(id, &log.replay()?);
    let is_open = matches!(summary.outcome, PlayOutcome::Untouched | PlayOutcome::Open);
    let is_counted = log.origin.owner == Owner::Player(player) && !practice && !is_open;
    let own = winnings(&game, &[summary]).filter(|_| is_counted).unwrap_or(0);
    let all: i64 = groups.iter().filter_map(|(game, games)| winnings(game, games)).sum();
    Reply::json(Bank { others: all - own })
}

#[derive(Serialize, TS)]
pub(crate) struct PastGame {
    play: PlayId,
    #[serde(flatten)]
    variant: Variant,
    deal: Option<String>,
    daily: Option<String>,
    started_at: Timestamp,
    #[serde(flatten)]
    summary: Summary,
    /// The score in words.
    result: String,
    on_table: bool,
    /// It is in no statistic.
    practice: bool,
}

impl PastGame {
    fn of(entry: Entry, catalogue: &Catalogue) -> Self {
        let Entry { play, game, deal, daily, started_at, summary, on_table, practice } = entry;
        let result = Scale::of(&game).describe(summary.score);
        Self {
            play,
            variant: catalogue.variant(&game),
            deal,
            daily,
            started_at,
            summary,
            result,
            on_table,
            practice,
        }
    }
}

pub(super) fn past_games(app: &App, request: &Request) -> Result<Reply> {
    let (player, Filter { game, before, limit }) = (request.player()?, request.query()?);
    let limit = limit.unwrap_or(50).min(GAMES_A_PAGE);
    let (page, catalogue) = app.with_catalogue(player, move |desk, catalogue| {
        let key = game.map(|name| catalogue.key_of(&name));
        Ok((desk.store.history(player, key.as_deref(), before, limit)?, catalogue))
    })?;
    Reply::json(page.into_iter().map(|entry| PastGame::of(entry, &catalogue)).collect::<Vec<_>>())
}

#[derive(Serialize, TS)]
pub(crate) struct Replay {
    past: PastGame,
    #[serde(flatten)]
    frames: Frames,
}

pub(super) fn replay(app: &App, request: &Request) -> Result<Reply> {
    let (player, id, window) = (request.player()?, request.play()?, request.query()?);
    let (log, catalogue) =
        app.with_catalogue(player, move |desk, catalogue| Ok((readable_log(desk, player, id)?, catalogue)))?;
    let play = log.replay()?;
    let frames = Frames::of(play.start(), &play.counted_line(), &window).map_err(internal)?;
    Reply::json(Replay { past: PastGame::of(log.entry(id, &play), &catalogue), frames })
}
