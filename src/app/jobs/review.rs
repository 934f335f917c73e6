//! The review of a game as it was played: the line that counts, and the slips that were taken back.

use std::iter;

use serde::Serialize;
use ts_rs::TS;

use super::coaching::TIME_A_SEARCH;
use super::searches::Searches;
use super::slice::{Break, Effort, Slice, effort};
use crate::app::base::{Result, internal, limits};
use crate::coach::{self, Blame, History, Par, Prospect, Review, find_slip, judge};
use crate::rules::Move;
use crate::table::Transcript;
use crate::table::view::move_in_words;

/// A position is named by the number of moves before it.
#[derive(Serialize, TS)]
pub(crate) struct GameReview {
    prospect: Prospect,
    last_winnable: Option<usize>,
    first_lost: Option<usize>,
    slip: Option<Slip>,
    /// The moves that lost the game and were undone, in the order played.
    taken_back: Vec<Slip>,
    /// How many undone lines may hold further slips.
    undecided_lines: usize,
    /// In a folding game that was not won, the fewest piles that its start allowed.
    par: Option<Par>,
}

/// A move that was played, and a better one.
#[derive(Clone, Serialize, TS)]
pub(super) struct Choice {
    /// From 1.
    number: usize,
    #[ts(type = "string")]
    played: Move,
    #[ts(type = "string")]
    better: Move,
    played_words: String,
    better_words: String,
}

impl Choice {
    pub(super) fn of(history: &History, number: usize, better: Move) -> Self {
        let (before, played) = (history.at(number - 1), history.moves()[number - 1]);
        let (played_words, better_words) = (move_in_words(&before, played), move_in_words(&before, better));
        Self { number, played, better, played_words, better_words }
    }
}

#[derive(Serialize, TS)]
struct Slip {
    #[serde(flatten)]
    choice: Choice,
    blame: Blame,
    /// The position before it is one of the replay's.
    in_replay: bool,
    /// The moves that lead to that position.
    #[ts(type = "string[]")]
    earlier: Vec<Move>,
}

/// A review under way. Each step that is finished is kept from one slice to the next.
struct Inquiry {
    /// The line that counts, and then those that were taken back.
    lines: Vec<History>,
    left_out: usize,
    searches: Searches,
    /// Of the first so many lines.
    findings: Vec<Review>,
    judged: usize,
}

pub(super) fn review(transcript: &Transcript) -> Result<Effort> {
    let play = transcript.replay().map_err(internal)?;
    let main = play.history(play.counted_line())?;
    let detours = transcript.detours(main.moves(), limits::UNDONE_LINES_REVIEWED).map_err(internal)?;
    let mut inquiry = Inquiry {
        lines: iter::once(main).chain(detours.lines).collect(),
        left_out: detours.left_out,
        searches: Searches::new(None, TIME_A_SEARCH),
        findings: Vec::new(),
        judged: 0,
    };
    Ok(effort(move |slice| inquiry.advance(slice).map(|()| inquiry.report())))
}

impl Inquiry {
    /// When the time is up, only the line that counts must have a finding.
    fn advance(&mut self, slice: &Slice<'_>) -> Result<(), Break> {
        while let Some(line) = self.lines.get(self.findings.len())
            && (self.findings.is_empty() || !slice.is_last)
        {
            let finding = match self
                .findings
                .iter()
                .zip(&self.lines)
                .find(|(earlier, its)| holds_for(earlier, its, line))
            {
                Some((earlier, _)) => Review { slip: None, ..earlier.clone() },
                None => self.searches.lend(slice, |search, allowance| find_slip(line, search, allowance))?,
            };
            self.findings.push(finding);
        }
        while let Some(finding) = self.findings.get_mut(self.judged).filter(|_| !slice.is_last) {
            if let Some(slip) = finding.slip {
                let line = &self.lines[self.judged];
                finding.slip = Some(self.searches.lend(slice, |_, allowance| judge(line, slip, allowance))?);
            }
            self.judged += 1;
        }
        Ok(())
    }

    fn report(&self) -> GameReview {
        let Review { prospect, turning_point, par, .. } = self.findings[0];
        let mut slips =
            self.findings.iter().zip(&self.lines).map(|(finding, line)| Some(self.tell(finding.slip?, line)));
        let is_decided = |finding: &&Review| {
            finding.prospect == Prospect::Winnable || finding.turning_point.lost_at().is_some()
        };
        let decided = self.findings[1..].iter().filter(is_decided).count();
        GameReview {
            prospect,
            last_winnable: turning_point.last_winnable,
            first_lost: turning_point.first_lost,
            slip: slips.next().flatten(),
            taken_back: slips.flatten().collect(),
            undecided_lines: self.left_out + self.lines.len() - 1 - decided,
            par,
        }
    }

    fn tell(&self, coach::Slip { number, better, blame, .. }: coach::Slip, line: &History) -> Slip {
        Slip {
            choice: Choice::of(line, number, better),
            blame,
            in_replay: self.lines[0].moves().starts_with(&line.moves()[..number - 1]),
            earlier: line.moves()[..number - 1].to_vec(),
        }
    }
}

/// Whether one line was lost before the other parted from it.
fn holds_for(finding: &Review, line: &History, other: &History) -> bool {
    finding.turning_point.first_lost.is_some_and(|lost| other.moves().starts_with(&line.moves()[..lost]))
}
