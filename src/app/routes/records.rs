//! Deals brought from elsewhere. The server keeps none until it is played: the page holds it as a link.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::doubts::WayToRead;
use super::tables::at_table;
use super::{Reply, Request};
use crate::app::base::{Code, Result, bad_request};
use crate::app::catalogue::{Catalogue, Choices, Variant};
use crate::app::context::App;
use crate::app::history::{Frames, Window};
use crate::app::jobs::Task;
use crate::app::solo;
use crate::cards::{Card, DealNumber};
use crate::formats::{self, BadInput, Entry, FormatError, ReadAs, Record, Start};
use crate::rules::{Game, Piles, Position, unnamed};
use crate::table::TimedMove;
use crate::table::layout::Layout;
use crate::table::view::Board;

const ENTRIES_LISTED: usize = 100;

/// What a real table is entered on: an opening, for the sizes and faces of its piles, and the pack.
#[derive(Serialize, TS)]
pub(crate) struct Blank {
    layout: Layout,
    board: Board,
    #[ts(type = "string[]")]
    pack: Vec<Card>,
    /// How many of those cards are in play.
    size: usize,
    /// Null if there is no limit.
    redeals: Option<u32>,
}

pub(super) fn blank(app: &App, request: &Request) -> Result<Reply> {
    let game =
        app.catalogue(request.player()?)?.game_with(request.param("game"), &Choices(request.query()?))?;
    let opening = game.deal(DealNumber::FIRST);
    Reply::json(Blank {
        layout: Layout::of(&opening),
        board: Board::of(&opening),
        pack: unnamed(&game, &Piles::default()).map_err(bad_request)?,
        size: game.rules().pack.size(),
        redeals: opening.redeals_left(),
    })
}

/// A record whose moves are all legal.
#[derive(Serialize, TS)]
pub(crate) struct Brought {
    link: String,
    #[serde(flatten)]
    variant: Variant,
    deal: Option<String>,
    /// How many moves were played. Any that follow are a solution.
    played: usize,
    /// Whether no move can follow those played.
    over: bool,
    /// The title under which playing it would add its rules to the host's games, if they are new.
    adds: Option<String>,
    /// It has unknown cards, and so can only be followed beside a real pack.
    unknown: bool,
    /// How a board was read: "in rows, as on the screen".
    read: Option<String>,
}

impl Brought {
    fn of(app: &App, catalogue: &Catalogue, Entry { record, read_as, .. }: &Entry) -> Result<Self> {
        let (position, unknown) = (record.guess(0).map_err(bad_request)?, record.has_unknown_cards());
        if !unknown {
            record.ending().map_err(bad_request)?;
        }
        let (kept, is_new) = app.own_games.place_for(&record.game)?;
        Ok(Self {
            link: record.to_link(),
            variant: catalogue.variant(&record.game),
            deal: record.start.deal().map(|number| number.to_string()),
            played: record.moves.len(),
            over: is_over(&position),
            adds: is_new.then(|| kept.title().into()),
            unknown,
            read: read_as.map(|way| way.in_words().into()),
        })
    }
}

fn is_over(position: &Position) -> bool {
    position.is_won() || !position.has_legal_move()
}

#[derive(Default, Serialize, TS)]
pub(crate) struct Reading {
    records: Vec<Brought>,
    /// What is wrong with the entries that could not be read.
    faults: Vec<String>,
    /// The file goes on beyond these.
    more: bool,
    /// The ways to read the first entry that is ambiguous.
    ways: Vec<WayToRead>,
}

#[derive(Deserialize)]
struct Context {
    /// The game of a file that names none.
    game: Option<String>,
    /// How its boards are meant, parted by commas.
    #[serde(default)]
    read_as: String,
    #[serde(flatten)]
    choices: Map<String, Value>,
}

pub(super) fn read(app: &App, request: &Request) -> Result<Reply> {
    let (catalogue, Context { game, read_as, choices }) =
        (app.catalogue(request.player()?)?, request.query()?);
    let game = game.map(|name| catalogue.game_with(&name, &Choices(choices))).transpose()?;
    let chosen = read_as.split_terminator(',').map(str::parse).collect::<Result<Vec<ReadAs>, _>>();
    let chosen = chosen.map_err(bad_request)?;
    let entries_as = |way: Option<ReadAs>| {
        let reader = formats::read(&request.body[..], game.as_ref());
        reader.reading_as(chosen.iter().copied().chain(way)).entries()
    };
    let mut reading = Reading::default();
    let mut note = |entry: Result<Entry>| match entry.and_then(|entry| Brought::of(app, &catalogue, &entry)) {
        Ok(brought) => reading.records.push(brought),
        Err(failure) => reading.faults.push(failure.error),
    };
    if let Some(text) = as_rule_file(&request.body) {
        let game = Game::from_toml(&text).map_err(bad_request);
        note(game.map(|game| Record::new(game, Start::Deal(DealNumber::FIRST)).into()));
    } else {
        let (mut entries, mut ways) = (entries_as(None), Vec::new());
        for (index, entry) in entries.by_ref().take(ENTRIES_LISTED).enumerate() {
            if let (Err(BadInput { cause: FormatError::Ambiguous { choices }, .. }), []) = (&entry, &ways[..])
            {
                let as_read = |way| Some(entries_as(Some(way)).nth(index)?.ok()?.record);
                ways = choices.iter().map(|&way| WayToRead::new(way, as_read(way))).collect();
            }
            note(entry.map_err(bad_request));
        }
        reading.ways = ways;
        reading.more = entries.next().is_some();
    }
    Reply::json(reading)
}

/// Every rule file sets one of these keys, and no deal has such a line.
fn as_rule_file(file: &[u8]) -> Option<String> {
    let text = formats::read_text(file).ok()?;
    let mut keys = text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim()));
    keys.any(|key| ["title", "name", "family", "parent"].contains(&key)).then_some(text)
}

#[derive(Deserialize)]
struct Held {
    link: String,
    /// How many of its moves, and then of its solution, to take as played. By default, all.
    step: Option<usize>,
}

impl Held {
    /// The record as it stands at the step, and whether it came with a solution.
    fn record(&self) -> Result<(Record, bool)> {
        let mut record = Record::from_link(&self.link).map_err(bad_request)?;
        let solution = record.solution.take();
        record.moves.extend(solution.iter().flatten());
        record.moves.truncate(self.step.unwrap_or(usize::MAX));
        Ok((record, solution.is_some()))
    }
}

pub(super) fn frames(_: &App, request: &Request) -> Result<Reply> {
    let (window, (record, _)): (Window, _) = (request.query()?, request.json::<Held>()?.record()?);
    let line: Vec<_> = record.moves.iter().map(|&played| TimedMove { played, seconds: 0 }).collect();
    Reply::json(Frames::of(&record.opening().map_err(bad_request)?, &line, &window).map_err(bad_request)?)
}

pub(super) fn solve(_: &App, request: &Request) -> Result<Reply> {
    let (record, _) = request.json::<Held>()?.record()?;
    Reply::answer_of(Task::Solve(record).for_player(request.player()?))
}

pub(super) fn play(app: &App, request: &Request) -> Result<Reply> {
    let (player, (record, was_solved)) = (request.player()?, request.json::<Held>()?.record()?);
    // Or a friend's win would count as one's own.
    if is_over(&record.position().map_err(bad_request)?) {
        return Err(Code::Refused.because("The game is over here. Go back a move or more to play on."));
    }
    let record = Record { game: app.own_games.adopt(&record.game)?, ..record };
    Reply::json(at_table(app, player, &record.game.key(), move |table, _| {
        let variant = table.catalogue.variant(&record.game);
        solo::bring(table, record, was_solved).map(|()| variant)
    })?)
}
