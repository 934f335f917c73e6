//! What the page is told about a table.

use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use super::contest::SeatView;
use super::desk::Desk;
use super::error::Result;
use crate::coach::is_dead_end;
use crate::rules::{Game, Move, Position};
use crate::store::{Placement, PlayId};
use crate::table::layout::Layout;
use crate::table::view::Board;
use crate::table::{Outcome, Scale, finishing_line};

/// A game and the house rules in force.
#[derive(Clone, Serialize, TS)]
pub(super) struct Variant {
    game: String,
    title: String,
    rules: RulesInForce,
}

/// The value of each of a game's house rules.
#[derive(Clone, Serialize, TS)]
pub(super) struct RulesInForce(#[ts(type = "Record<string, string>")] Map<String, Value>);

impl RulesInForce {
    pub(super) fn of(game: &Game) -> Self {
        Self(game.house_rules().iter().map(|rule| (rule.name.clone(), rule.value.as_str().into())).collect())
    }
}

impl Variant {
    pub(super) fn of(game: &Game) -> Self {
        Self { game: game.name().into(), title: game.title().into(), rules: RulesInForce::of(game) }
    }
}

#[derive(Clone, Serialize, TS)]
pub(super) struct TableView {
    seq: u32,
    play: PlayId,
    #[serde(flatten)]
    variant: Variant,
    deal: Option<String>,
    /// The date, if this is a daily deal.
    daily: Option<String>,
    /// Set in a match.
    seat: Option<SeatView>,
    /// Null in the reply to an action that keeps the deal.
    layout: Option<Layout>,
    /// Null while the game is paused.
    board: Option<Board>,
    played: Vec<Played>,
    status: Status,
    score: i64,
    result: String,
    moves: u32,
    clock: Clock,
    can_undo: bool,
    can_redo: bool,
    can_finish: bool,
    undos: u32,
    hints: u32,
}

/// One of the moves that an action played.
#[derive(Clone, Serialize, TS)]
struct Played {
    #[serde(rename = "move")]
    #[ts(type = "string")]
    played: Move,
    auto: bool,
    /// The board after it. Null for the last move, after which comes the table's own.
    board: Option<Board>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "TableStatus")]
enum Status {
    Playing,
    Paused,
    Won,
    DeadEnd,
    Ended,
}

#[derive(Clone, Serialize, TS)]
pub(super) struct Clock {
    elapsed_ms: i64,
    running: bool,
}

/// The moves that one action played.
pub(super) struct Motion {
    pub(super) from: Position,
    pub(super) moves: Vec<Move>,
    /// Whether the player chose the first of them.
    pub(super) by_hand: bool,
}

/// A table as a transaction left it. The costly parts of its view are worked out afterwards.
pub(super) struct Snapshot {
    view: TableView,
    position: Position,
    /// The start, from which the layout follows. None if the page has that already.
    pub(super) start: Option<Position>,
    pub(super) motion: Option<Motion>,
}

impl Snapshot {
    pub(super) fn take(desk: &mut Desk, placement: &Placement, seat: Option<SeatView>) -> Result<Self> {
        let now = desk.now;
        let sitting = desk.sitting(placement.play)?;
        let (play, present) = (&sitting.play, sitting.play.present());
        let closed = seat.as_ref().is_some_and(|seat| seat.closed);
        let status = match present.outcome {
            _ if play.is_paused() => Status::Paused,
            Outcome::Won => Status::Won,
            Outcome::Lost if !play.is_given_up() => Status::DeadEnd,
            Outcome::Lost | Outcome::Ended => Status::Ended,
            Outcome::Untouched | Outcome::Open if closed => Status::Ended,
            Outcome::Untouched | Outcome::Open => Status::Playing,
        };
        let clock = match seat {
            Some(_) if closed => Clock { elapsed_ms: present.elapsed_ms, running: false },
            _ => Clock {
                elapsed_ms: sitting.clock_ms(now),
                running: seat.is_some() || sitting.is_clock_running(),
            },
        };
        let score = if clock.running { play.score_at(clock.elapsed_ms) } else { present.score };
        let may_take_back = !play.is_paused() && seat.as_ref().is_none_or(|seat| seat.undo && !closed);
        let view = TableView {
            seq: placement.seq,
            play: placement.play,
            variant: Variant::of(play.game()),
            deal: sitting.origin.deal.map(|deal| deal.to_string()),
            daily: sitting.origin.daily.clone(),
            seat,
            layout: None,
            board: None,
            played: Vec::new(),
            status,
            score,
            result: Scale::of(play.game()).describe(score),
            moves: present.moves,
            clock,
            can_undo: may_take_back && (play.can_undo() || sitting.origin.previous.is_some()),
            can_redo: may_take_back && (play.can_redo() || play.successor().is_some()),
            can_finish: false,
            undos: present.undos,
            hints: present.hints,
        };
        Ok(Self { view, position: play.position().clone(), start: Some(play.start().clone()), motion: None })
    }

    pub(super) fn into_clock(self) -> Clock {
        self.view.clock
    }

    pub(super) fn into_view(self) -> TableView {
        let Self { mut view, position, start, motion } = self;
        view.layout = start.as_ref().map(Layout::of);
        view.board = (view.status != Status::Paused).then(|| Board::of(&position));
        view.played = motion.map(Motion::frames).unwrap_or_default();
        if view.status == Status::Playing {
            view.can_finish = finishing_line(&position).is_some();
            if !view.can_finish && is_dead_end(&position) {
                view.status = Status::DeadEnd;
            }
        }
        view
    }
}

impl Motion {
    fn frames(self) -> Vec<Played> {
        let Self { from: mut position, moves, by_hand } = self;
        let frame = |(index, &played): (usize, &Move)| {
            let board =
                (index + 1 < moves.len() && position.play(played).is_ok()).then(|| Board::of(&position));
            Played { played, auto: index > 0 || !by_hand, board }
        };
        moves.iter().enumerate().map(frame).collect()
    }
}
