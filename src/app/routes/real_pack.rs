//! Playing beside a real pack, whose cards are named as they turn up. The page holds the game as a link.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Reply, Request};
use crate::app::base::{Code, Result, bad_request};
use crate::app::context::App;
use crate::app::jobs::{Counts, Task};
use crate::cards::Card;
use crate::formats::{MAX_MOVES, Record};
use crate::rules::{Move, PartlyKnown, Piles, Place, Spot, unnamed};
use crate::table::Objection;
use crate::table::layout::Layout;
use crate::table::view::{Board, pile_name};

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum RealTurn {
    Move {
        #[serde(rename = "move")]
        #[ts(type = "string")]
        chosen: Move,
    },
    /// A drop that is not among the offers, for the rules' reason.
    Carry {
        #[ts(type = "string")]
        from: Place,
        count: usize,
        #[ts(type = "string")]
        to: Place,
    },
    /// Says which card the unknown one with this id is.
    Name {
        card: u8,
        #[ts(type = "string")]
        face: Card,
    },
}

#[derive(Serialize, TS)]
pub(crate) struct RealTable {
    link: String,
    title: String,
    layout: Layout,
    board: Board,
    moves: usize,
    won: bool,
    /// How many of its cards are unknown.
    unknown: usize,
    /// The unknown cards that have turned up. No move can be made until they are named.
    to_name: Vec<TurnedUp>,
    #[ts(type = "string[]")]
    pack: Vec<Card>,
    /// What an unknown card may be.
    #[ts(type = "string[]")]
    unnamed: Vec<Card>,
}

#[derive(Serialize, TS)]
struct TurnedUp {
    card: u8,
    /// In words: "column 5".
    pile: String,
}

#[derive(Deserialize)]
struct Asked {
    link: String,
    turn: Option<RealTurn>,
    #[serde(default)]
    counts: Counts,
}

impl Asked {
    fn record(&self) -> Result<Record> {
        Ok(Record { solution: None, ..Record::from_link(&self.link).map_err(bad_request)? })
    }
}

pub(super) fn follow(_: &App, request: &Request) -> Result<Reply> {
    let asked: Asked = request.json()?;
    let mut record = asked.record()?;
    if let Some(turn) = asked.turn {
        take(&mut record, turn)?;
    }
    let (table, to_name) = stand(&record)?;
    let (position, game) = (table.position(), &record.game);
    let turned_up = |(place, depth): Spot| TurnedUp {
        card: position.pile(place)[depth].tag,
        pile: pile_name(position, place),
    };
    Reply::json(RealTable {
        link: record.to_link(),
        title: game.title().into(),
        layout: Layout::of(position),
        board: Board::of(position),
        moves: record.moves.len(),
        won: position.is_won(),
        unknown: position.piles().cards().filter(|laid| !laid.seen).count(),
        to_name: to_name.into_iter().map(turned_up).collect(),
        pack: unnamed(game, &Piles::default()).map_err(bad_request)?,
        unnamed: record.unnamed().map_err(bad_request)?,
    })
}

/// The table, and the unknown cards that show on it or that the last move turned.
fn stand(record: &Record) -> Result<(PartlyKnown, Vec<Spot>)> {
    let table = record.partly_known().map_err(bad_request)?;
    let mut earlier = record.clone();
    earlier.moves.pop();
    let to_name = table.turned_up_since(&earlier.partly_known().map_err(bad_request)?);
    Ok((table, to_name))
}

fn take(record: &mut Record, turn: RealTurn) -> Result<()> {
    let (table, to_name) = stand(record)?;
    let position = table.position();
    let chosen = match turn {
        RealTurn::Name { card, face } => {
            let spot = to_name.into_iter().find(|&(place, depth)| position.pile(place)[depth].tag == card);
            let spot = spot.ok_or_else(|| Code::Refused.because("That card has not turned up."))?;
            return record.name_card(spot, face).map_err(bad_request);
        }
        _ if !to_name.is_empty() => return Err(Code::Refused.because("First name the card that turned up.")),
        _ if record.moves.len() >= MAX_MOVES => return Err(Objection::TooLong.into()),
        RealTurn::Move { chosen } => chosen,
        RealTurn::Carry { from, count, to } if (1..=position.pile(from).len()).contains(&count) => {
            let is_known = position.pile(from).iter().rev().take(count).all(|laid| laid.up && laid.seen);
            is_known.then(|| position.carry(from, count, to)).ok_or(Objection::NotFaceUp)?
        }
        RealTurn::Carry { .. } => return Err(Objection::NotFaceUp.into()),
    };
    position.check(chosen).map_err(Objection::from)?;
    if position.is_shuffle(chosen) {
        return Err(Code::Refused.because("Shuffle your own cards, and then enter the table again."));
    }
    record.moves.push(chosen);
    Ok(())
}

pub(super) fn advise(_: &App, request: &Request) -> Result<Reply> {
    Reply::answer_of(Task::Advise(request.json::<Asked>()?.record()?).for_player(request.player()?))
}

pub(super) fn guess(_: &App, request: &Request) -> Result<Reply> {
    let asked: Asked = request.json()?;
    Reply::answer_of(Task::Guess(asked.record()?, asked.counts).for_player(request.player()?))
}
