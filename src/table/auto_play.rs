//! The moves that follow a player's by themselves.

use serde::Deserialize;
use ts_rs::TS;

use super::finish::unasked_finish;
use super::safe::is_safe;
use super::timeline::Step;
use super::{Objection, Play};
use crate::cards::Card;
use crate::rules::{Move, Place};

/// What the player lets the table do. Both are on unless turned off.
#[derive(Clone, Copy, Default, Deserialize, TS)]
pub(crate) struct Automation {
    #[ts(optional)]
    pub(super) auto_play: Option<bool>,
    #[ts(optional)]
    pub(super) auto_finish: Option<bool>,
}

impl Play {
    /// The move that a gesture stands for: the top `count` cards of one pile, dropped on another.
    pub(crate) fn carry(&self, from: Place, count: usize, to: Place) -> Result<Move, Objection> {
        let lifted = self.position().pile(from).iter().rev().take_while(|laid| laid.up).count();
        // The move would name a face-down card, and so would the reason for refusing it.
        (1..=lifted)
            .contains(&count)
            .then(|| self.position().carry(from, count, to))
            .ok_or(Objection::NotFaceUp)
    }

    /// The chosen move, and then all that plays itself after it.
    pub(crate) fn follow(&self, chosen: Move, automation: Automation) -> Result<Vec<Move>, Objection> {
        self.check_under_way()?;
        let mut position = self.position().after(chosen)?;
        let mut line = vec![chosen];
        if automation.auto_play != Some(false) {
            let held = self.held_back(chosen);
            let is_free = |each: Move| sent_up(each).is_some_and(|card| !held.contains(&card));
            while let Some(safe) =
                position.legal_moves().into_iter().find(|&each| is_free(each) && is_safe(&position, each))
            {
                position.play(safe)?;
                line.push(safe);
            }
        }
        if automation.auto_finish != Some(false) && taken_down(chosen).is_none() {
            line.extend(unasked_finish(&position).unwrap_or_default());
        }
        Ok(line)
    }

    /// The cards that the player wants kept off the foundations: those taken down and not yet put back, and
    /// those whose going up was just undone in favour of another move.
    fn held_back(&self, chosen: Move) -> Vec<Card> {
        let mut held = Vec::new();
        for each in self.line().map(|timed| timed.played).chain([chosen]) {
            held.retain(|&card| Some(card) != sent_up(each));
            held.extend(taken_down(each));
        }
        let undone = self.timeline.last_undone().map_or(&[][..], Step::moves);
        if undone.first() != Some(&chosen) {
            held.extend(undone.iter().copied().filter_map(sent_up));
        }
        held
    }
}

fn sent_up(played: Move) -> Option<Card> {
    match played {
        Move::Shift { card, to: Place::Foundation(_), .. } => Some(card),
        _ => None,
    }
}

fn taken_down(played: Move) -> Option<Card> {
    match played {
        Move::Shift { card, from: Place::Foundation(_), .. } => Some(card),
        _ => None,
    }
}
