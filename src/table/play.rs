//! One game in play: everything about it follows from its start and its events.

use std::collections::{BTreeMap, HashSet};

use super::timeline::{Step, TimedMove, Timeline};
use super::{Event, PlayOutcome, Scale, Summary};
use crate::coach::History;
use crate::formats::MAX_MOVES;
use crate::rules::{Game, Move, Position, Refusal};

/// Why an event cannot happen now.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Objection {
    #[error(transparent)]
    Rules(#[from] Refusal),
    #[error("the game is paused")]
    Paused,
    #[error("the game is over")]
    Over,
    #[error("there is nothing to {0}")]
    NothingTo(&'static str),
    #[error("a game can have {MAX_MOVES} moves at most")]
    TooLong,
    #[error("the game cannot finish itself yet")]
    NotPlainlyWon,
    #[error("only face-up cards can be moved")]
    NotFaceUp,
}

pub(crate) struct Play {
    pub(super) timeline: Timeline,
    touched: bool,
    paused: bool,
    left: bool,
    undos: u32,
    hints: u32,
    /// The fingerprints of the positions that have had a hint. Asking again there is no more help.
    hinted: HashSet<Vec<u8>>,
    /// The game's clock when the position last changed.
    moved_at_ms: i64,
    /// The best win or result that was reached and then taken back, with its moves. It still counts, once.
    best: Option<(Summary, Vec<TimedMove>)>,
    successor: Option<Successor>,
    /// What the player knew on coming back to a point of the line, by the number of moves before that point.
    recollections: BTreeMap<usize, Position>,
}

/// The play that replaced another on its table.
#[derive(Clone, Copy)]
pub(crate) struct Successor {
    pub(crate) play: i64,
    /// The other was left for it, and not just set aside.
    pub(crate) is_new_deal: bool,
}

impl Play {
    pub(crate) fn new(start: Position) -> Self {
        Self {
            timeline: Timeline::new(start),
            touched: false,
            paused: false,
            left: false,
            undos: 0,
            hints: 0,
            hinted: HashSet::new(),
            moved_at_ms: 0,
            best: None,
            successor: None,
            recollections: BTreeMap::new(),
        }
    }

    /// Takes in an event that happened when the game's clock read `clock_ms`.
    pub(crate) fn apply(&mut self, event: &Event, clock_ms: i64) -> Result<(), Objection> {
        match event {
            Event::Pause => self.paused = true,
            Event::Resume => self.go_on(),
            Event::TakenUp => {
                self.go_on();
                self.successor = None;
            }
            Event::Left => self.left = true,
            Event::Handed => self.touched = false,
            Event::Replaced(successor) => {
                self.timeline.forget_undone();
                self.successor = Some(Successor { play: *successor, is_new_deal: self.left });
                self.paused = false;
            }
            _ if self.paused => return Err(Objection::Paused),
            Event::Hint => {
                let is_new = self.hinted.insert(self.position().fingerprint());
                self.hints = self.hints.saturating_add(is_new.into());
            }
            Event::Moves(moves) => self.play(moves, seconds(clock_ms))?,
            Event::Brought { moves, seconds, undos, hints } => {
                for (index, &each) in moves.iter().enumerate() {
                    self.play(&[each], seconds.get(index).copied().unwrap_or(0))?;
                }
                (self.undos, self.hints) = (*undos, *hints);
            }
            Event::Undo if self.can_undo() => {
                self.take_back();
                self.timeline.undo()?;
            }
            Event::Undo => return Err(Objection::NothingTo("undo")),
            Event::Redo if self.can_redo() => self.timeline.redo()?,
            Event::Redo => return Err(Objection::NothingTo("redo")),
            // Asking to restart at the start is no mistake, and changes nothing.
            Event::Restart if !self.can_restart() => return Ok(()),
            Event::Restart => {
                self.take_back();
                self.take(Step::Restart { clock_ms: self.moved_at_ms })?;
            }
            Event::GiveUp if self.is_given_up() => return Err(Objection::Over),
            Event::GiveUp => self.take(Step::GiveUp)?,
        }
        match event {
            Event::Undo | Event::Redo | Event::Restart => {
                self.recollections.split_off(&self.timeline.length());
                self.recollections.insert(self.timeline.length(), self.position().clone());
            }
            Event::Moves(_) | Event::Brought { .. } | Event::GiveUp => self.touched = true,
            _ => return Ok(()),
        }
        (self.left, self.moved_at_ms) = (false, clock_ms);
        Ok(())
    }

    /// What an event sets a player's own clock to: a restart begins it again, and undoing that gives it back.
    pub(crate) fn clock_for(&self, event: &Event, clock_ms: i64) -> i64 {
        match (event, self.timeline.last_done(), self.timeline.last_undone()) {
            (Event::Restart, ..) if self.can_restart() => 0,
            (Event::Redo, _, Some(Step::Restart { .. })) => 0,
            (Event::Undo, Some(Step::Restart { clock_ms: before }), _) => clock_ms.max(*before),
            _ => clock_ms,
        }
    }

    fn go_on(&mut self) {
        if self.left {
            self.keep_result();
        }
        (self.paused, self.left) = (false, false);
    }

    pub(super) fn check_under_way(&self) -> Result<(), Objection> {
        match (self.paused, self.is_given_up()) {
            (true, _) => Err(Objection::Paused),
            (_, true) => Err(Objection::Over),
            _ => Ok(()),
        }
    }

    fn play(&mut self, moves: &[Move], seconds: u32) -> Result<(), Objection> {
        self.check_under_way()?;
        if self.timeline.length() + moves.len() > MAX_MOVES {
            return Err(Objection::TooLong);
        }
        Ok(self.take(Step::Moves { moves: moves.to_vec(), seconds })?)
    }

    fn take(&mut self, step: Step) -> Result<(), Refusal> {
        self.timeline.take(step)?;
        self.successor = None;
        Ok(())
    }

    fn take_back(&mut self) {
        self.keep_result();
        self.undos = self.undos.saturating_add(1);
    }

    fn keep_result(&mut self) {
        let present = self.present();
        if present.is_result() && self.better_than(&present).is_none() {
            self.best = Some((present, self.line().collect()));
        }
    }

    /// The earlier result, unless `present` is a result that beats it.
    fn better_than(&self, present: &Summary) -> Option<&(Summary, Vec<TimedMove>)> {
        let scale = Scale::of(self.game());
        self.best.as_ref().filter(|(best, _)| best.worth(scale) >= present.worth(scale))
    }

    /// What the cards on the table come to, whoever played them there.
    pub(crate) fn standing(&self) -> PlayOutcome {
        match Scale::of(self.game()) {
            _ if self.position().is_won() => PlayOutcome::Won,
            _ if !self.is_over() => PlayOutcome::Open,
            Scale::FinalPiles => PlayOutcome::Ended,
            Scale::Points | Scale::CardsLeft | Scale::PilesLeft => PlayOutcome::Lost,
        }
    }

    /// In a game that is played for its result, how many cards must be dealt before it has one.
    fn undealt(&self) -> Option<usize> {
        (Scale::of(self.game()) == Scale::FinalPiles).then(|| self.position().piles().stock.len())
    }

    /// Whether stopping here gives a result: the game is played for one, and the pack is dealt out.
    pub(crate) fn has_result(&self) -> bool {
        self.undealt() == Some(0)
    }

    /// The game as it now stands.
    pub(crate) fn present(&self) -> Summary {
        let outcome = match self.standing() {
            _ if !self.touched => PlayOutcome::Untouched,
            PlayOutcome::Open if self.left && self.has_result() => PlayOutcome::Ended,
            PlayOutcome::Open if self.left => PlayOutcome::Lost,
            standing => standing,
        };
        Summary {
            outcome,
            score: self.score_at(self.moved_at_ms),
            moves: self.timeline.length() as u32,
            elapsed_ms: self.moved_at_ms,
            undos: self.undos,
            hints: self.hints,
            undealt: self.undealt().unwrap_or(0) as u32,
        }
    }

    /// The game as it counts: its best win or result, or else as it now stands.
    pub(crate) fn summary(&self) -> Summary {
        let present = self.present();
        self.better_than(&present).map_or(present, |(best, _)| *best)
    }

    /// The moves that lead to the `summary`.
    pub(crate) fn counted_line(&self) -> Vec<TimedMove> {
        self.better_than(&self.present()).map_or_else(|| self.line().collect(), |(_, line)| line.clone())
    }

    /// The moves that lead from the start to the position.
    pub(crate) fn line(&self) -> impl Iterator<Item = TimedMove> {
        self.timeline.line()
    }

    /// The positions along the `line` or the `counted_line`, each with what the player knew on leaving it.
    pub(crate) fn history(&self, line: impl IntoIterator<Item = TimedMove>) -> Result<History, Objection> {
        let mut history = History::new(self.start().clone());
        let mut moves = line.into_iter();
        loop {
            if let Some(known) = self.recollections.get(&history.moves().len()) {
                history.remember(known);
            }
            let Some(next) = moves.next() else { return Ok(history) };
            history.play(next.played)?;
        }
    }

    /// How many moves the `line` has.
    pub(crate) fn length(&self) -> usize {
        self.timeline.length()
    }

    pub(crate) fn score_at(&self, clock_ms: i64) -> i64 {
        self.position().timed_score(seconds(clock_ms).into())
    }

    pub(crate) fn game(&self) -> &Game {
        self.position().game()
    }

    pub(crate) fn start(&self) -> &Position {
        self.timeline.start()
    }

    pub(crate) fn position(&self) -> &Position {
        self.timeline.position()
    }

    pub(crate) fn is_touched(&self) -> bool {
        self.touched
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    pub(crate) fn is_given_up(&self) -> bool {
        matches!(self.timeline.last_done(), Some(Step::GiveUp))
    }

    /// Whether no move can follow.
    pub(crate) fn is_over(&self) -> bool {
        self.is_given_up() || !self.position().has_legal_move()
    }

    /// Whether the player has neither ended the game nor left it, so that it can be taken up as it is.
    pub(crate) fn is_waiting(&self) -> bool {
        !self.left && !self.is_given_up() && !self.present().is_result()
    }

    fn can_restart(&self) -> bool {
        self.timeline.length() > 0 || self.is_given_up()
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.timeline.last_done().is_some()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.timeline.last_undone().is_some()
    }

    /// The player's own move in the step that a redo would take.
    pub(crate) fn move_to_redo(&self) -> Option<Move> {
        self.timeline.last_undone()?.moves().first().copied()
    }

    /// The play that replaced this one, if no step has been taken since.
    pub(crate) fn successor(&self) -> Option<Successor> {
        self.successor
    }
}

fn seconds(clock_ms: i64) -> u32 {
    (clock_ms / 1000).try_into().unwrap_or(u32::MAX)
}
