//! What the page is told about a table.

use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::app::base::Sitting;
use crate::app::catalogue::{Guide, Variant};
use crate::coach::is_dead_end;
use crate::rules::{Move, Position};
use crate::store::{MatchId, Origin, Placement, PlayId, Timestamp, Unfinished};
use crate::table::layout::Layout;
use crate::table::view::{Board, Boards};
use crate::table::{PlayOutcome, Scale, Summary, finishing_line, has_choices};

#[derive(Serialize, TS)]
pub(crate) struct TableView {
    seq: u32,
    play: PlayId,
    #[serde(flatten)]
    variant: Variant,
    deal: Option<String>,
    /// The date, if this is a daily deal or, with no `deal`, a daily puzzle.
    daily: Option<String>,
    /// Set in a match.
    seat: Option<SeatView>,
    #[serde(flatten)]
    solo: SoloView,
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
    /// The move that a redo would play, without its auto-play.
    #[ts(type = "string | null")]
    undone: Option<Move>,
    can_finish: bool,
    /// The game is played for its result and the pack is dealt out, so `give-up` takes that result.
    can_take_result: bool,
    /// How many cards of the stock would each count as a pile, if the game ended here.
    undealt: u32,
    /// False where the deal alone decides the game.
    has_choices: bool,
    undos: u32,
    hints: u32,
}

/// What only a table of one's own has.
#[derive(Default, Serialize, TS)]
pub(crate) struct SoloView {
    /// The game is in no statistic.
    pub(crate) practice: bool,
    /// The newest of the games that wait to be taken up again.
    pub(crate) set_aside: Vec<Unfinished>,
    /// The house rules that the next deal changes from the usual ones. Null if it keeps those on the table.
    #[ts(type = "Record<string, string | number> | null")]
    pub(crate) next_rules: Option<Map<String, Value>>,
    /// The name of the level whose house rules are in force, if there is one.
    pub(crate) level: Option<String>,
    pub(crate) has_guide: bool,
    /// Sent until the game's first move, and during the guided deal.
    pub(crate) guide: Option<Guide>,
    /// In the guided deal, how many of the first moves were the guide's.
    pub(crate) guided: Option<usize>,
    /// The score is money, which goes into a bank.
    pub(crate) for_stakes: bool,
}

/// One of the moves that an action played.
#[derive(Serialize, TS)]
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

#[derive(Serialize, TS)]
pub(crate) struct Clock {
    elapsed_ms: i64,
    running: bool,
}

/// Where a table stands in its match.
#[derive(Serialize, TS)]
pub(crate) struct SeatView {
    #[serde(rename = "match")]
    pub(crate) match_id: MatchId,
    pub(crate) name: String,
    /// Which of the match's deals this is, from 1.
    pub(crate) round: u32,
    pub(crate) rounds: u32,
    pub(crate) undo: bool,
    /// This deal's result is final.
    pub(crate) closed: bool,
    pub(crate) match_over: bool,
    pub(crate) ends_in_ms: Option<i64>,
}

/// The moves that one action played.
pub(super) struct Motion {
    pub(super) from: Position,
    pub(super) moves: Vec<Move>,
    /// Whether the player chose the first of them.
    pub(super) by_hand: bool,
}

/// A table as a transaction left it. Its view is costly, so that is built afterwards, while other players move.
pub(crate) struct Snapshot {
    pub(crate) seq: u32,
    pub(crate) clock: Clock,
    play: PlayId,
    variant: Variant,
    origin: Origin,
    seat: Option<SeatView>,
    solo: SoloView,
    position: Position,
    /// The start, from which the layout follows. None if the page has that already.
    pub(super) start: Option<Position>,
    pub(super) motion: Option<Motion>,
    status: Status,
    present: Summary,
    has_result: bool,
    can_undo: bool,
    can_redo: bool,
    undone: Option<Move>,
}

impl Snapshot {
    pub(super) fn take(
        placement: &Placement,
        sitting: &Sitting,
        variant: Variant,
        seat: Option<SeatView>,
        solo: SoloView,
        now: Timestamp,
    ) -> Self {
        let (play, present) = (&sitting.play, sitting.play.present());
        let closed = seat.as_ref().is_some_and(|seat| seat.closed);
        let status = match play.standing() {
            _ if play.is_paused() => Status::Paused,
            PlayOutcome::Won => Status::Won,
            PlayOutcome::Lost if !play.is_given_up() => Status::DeadEnd,
            PlayOutcome::Lost | PlayOutcome::Ended => Status::Ended,
            PlayOutcome::Untouched | PlayOutcome::Open if closed => Status::Ended,
            PlayOutcome::Untouched | PlayOutcome::Open => Status::Playing,
        };
        let clock = match seat {
            Some(_) if closed => Clock { elapsed_ms: present.elapsed_ms, running: false },
            _ => Clock {
                elapsed_ms: sitting.clock_ms(now),
                running: seat.is_some() || sitting.is_clock_running(),
            },
        };
        let score = if clock.running { play.score_at(clock.elapsed_ms) } else { present.score };
        let is_puzzle = sitting.origin.daily.is_some() && sitting.origin.deal.is_none();
        let may_take_back = !play.is_paused() && seat.as_ref().is_none_or(|seat| seat.undo && !closed);
        Self {
            seq: placement.turns.seq,
            clock,
            play: placement.play,
            variant,
            origin: sitting.origin.clone(),
            seat,
            solo,
            position: play.position().clone(),
            start: Some(play.start().clone()),
            motion: None,
            status,
            present: Summary { score, ..present },
            has_result: play.has_result() && !is_puzzle,
            can_undo: may_take_back && (play.can_undo() || sitting.origin.previous.is_some()),
            can_redo: may_take_back && (play.can_redo() || play.successor().is_some()),
            undone: play.move_to_redo().filter(|_| may_take_back),
        }
    }
}

impl From<Snapshot> for TableView {
    fn from(snapshot: Snapshot) -> Self {
        let Snapshot { position, status, present, origin, .. } = snapshot;
        let can_finish = status == Status::Playing && finishing_line(&position).is_some();
        let is_stuck = status == Status::Playing && !can_finish && is_dead_end(&position);
        Self {
            seq: snapshot.seq,
            play: snapshot.play,
            variant: snapshot.variant,
            deal: origin.deal.map(|deal| deal.to_string()),
            daily: origin.daily,
            seat: snapshot.seat,
            solo: snapshot.solo,
            layout: snapshot.start.as_ref().map(Layout::of),
            board: (status != Status::Paused).then(|| Board::of(&position)),
            played: snapshot.motion.map(Motion::frames).unwrap_or_default(),
            status: if is_stuck { Status::DeadEnd } else { status },
            score: present.score,
            result: Scale::of(position.game()).describe(present.score),
            moves: present.moves,
            clock: snapshot.clock,
            can_undo: snapshot.can_undo,
            can_redo: snapshot.can_redo,
            undone: snapshot.undone,
            can_finish,
            can_take_result: status == Status::Playing && snapshot.has_result,
            undealt: present.undealt,
            has_choices: has_choices(position.game()),
            undos: present.undos,
            hints: present.hints,
        }
    }
}

impl Motion {
    fn frames(self) -> Vec<Played> {
        let Self { from: mut position, moves, by_hand } = self;
        let mut boards = Boards::default();
        let frame = |(index, &played): (usize, &Move)| {
            let board =
                (index + 1 < moves.len() && position.play(played).is_ok()).then(|| boards.of(&position));
            Played { played, auto: index > 0 || !by_hand, board }
        };
        moves.iter().enumerate().map(frame).collect()
    }
}
