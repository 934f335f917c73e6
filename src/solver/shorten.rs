//! Makes a winning line fit for a person to follow, by taking out the moves that achieve nothing.

use super::allowance::{Allowance, Meter, Stopped, to_the_end};
use super::intent::{Intent, intents_of};
use super::replay::{last_visits, replay};
use crate::rules::{Family, Move, Position};

/// How many moves may be tried on the plain engine: about a tenth of a second's worth.
const EFFORT: usize = 600_000;
/// Copying a position and looking it up costs as much as this many moves.
const LOOKUP_EFFORT: usize = 6;

/// A winning line without its detours: no move can be left out, and no card takes two moves where one will do.
///
/// The work is bounded, so a line of thousands of moves may keep some. A line that does not win is returned
/// as it is.
pub fn shorten(start: &Position, line: &[Move]) -> Vec<Move> {
    to_the_end(|allowance| shorten_within(start, line, allowance))
}

/// As [`shorten`], unless it is stopped.
pub(crate) fn shorten_within(
    start: &Position,
    line: &[Move],
    allowance: Allowance<'_>,
) -> Result<Vec<Move>, Stopped> {
    let mut line = line.to_vec();
    // Here every line to the same end has the same length, and may rightly go on past a win.
    let is_fixed = matches!(start.game().rules().family, Family::Folding(_) | Family::Clock(_));
    if is_fixed || !replay(start, line.clone()).is_some_and(|replayed| replayed.end.is_won()) {
        return Ok(line);
    }
    let mut shortener = Shortener { start, effort: EFFORT, meter: Meter::new(allowance), is_stopped: false };
    loop {
        let length = line.len();
        line = shortener.take_shortcuts(&line).unwrap_or(line);
        line = shortener.drop_detours(&line).unwrap_or(line);
        if shortener.is_stopped {
            return Err(Stopped);
        } else if line.len() == length {
            return Ok(line);
        }
    }
}

struct Shortener<'a> {
    start: &'a Position,
    effort: usize,
    meter: Meter<'a>,
    is_stopped: bool,
}

impl Shortener<'_> {
    fn afford(&mut self, effort: usize) -> bool {
        self.effort = self.effort.saturating_sub(effort);
        self.goes_on(|meter| meter.spend(effort as u64)).is_some() && self.effort > 0
    }

    /// Gives `None`, now and from now on, if the work is stopped.
    fn goes_on<T>(&mut self, work: impl FnOnce(&mut Meter<'_>) -> Result<T, Stopped>) -> Option<T> {
        let done = if self.is_stopped { None } else { work(&mut self.meter).ok() };
        if done.is_none() {
            (self.effort, self.is_stopped) = (0, true);
        }
        done
    }

    /// From each position, plays the legal move that lands furthest along the line.
    fn take_shortcuts(&mut self, line: &[Move]) -> Option<Vec<Move>> {
        let last_visits = last_visits(self.start, line)?;
        let (mut position, mut kept) = (self.start.clone(), Vec::new());
        while let Some(&planned) = line.get(*last_visits.get(&position.fingerprint())?) {
            let mut choices = if self.effort > 0 {
                self.goes_on(|meter| meter.legal_moves(&position))?
            } else {
                Vec::new()
            };
            self.afford(LOOKUP_EFFORT * choices.len());
            // Of equal choices the last is taken.
            choices.push(planned);
            let progress = |&choice: &Move| {
                self.goes_on(|meter| meter.handle(&position))?;
                last_visits.get(&position.after(choice).ok()?.fingerprint())
            };
            let played = choices.into_iter().max_by_key(progress).filter(|_| !self.is_stopped)?;
            position.play(played).ok()?;
            kept.push(played);
        }
        Some(kept)
    }

    /// Tries the line without each move in turn, and with its card sent straight to where it goes next.
    fn drop_detours(&mut self, line: &[Move]) -> Option<Vec<Move>> {
        self.afford(0).then_some(())?;
        let (mut position, mut line) = (self.start.clone(), line.to_vec());
        let mut intents = intents_of(&position, &line)?;
        let mut kept = 0;
        while let Some((intent, later)) = intents[kept..].split_first().filter(|_| self.effort > 0) {
            let onward = later.iter().find(|next| intent.tag().is_some() && next.tag() == intent.tag());
            let shorter = self.win_by(&position, later.iter(), later.len());
            let shorter =
                shorter.or_else(|| self.win_by(&position, [onward?].into_iter().chain(later), later.len()));
            if let Some(rest) = shorter {
                intents.splice(kept.., intents_of(&position, &rest)?);
                line.splice(kept.., rest);
            } else {
                position.play(line[kept]).ok()?;
                kept += 1;
            }
        }
        Some(line)
    }

    /// The line that pursues these intents, if it wins in at most `most_moves`.
    fn win_by<'a>(
        &mut self,
        from: &Position,
        intents: impl Iterator<Item = &'a Intent>,
        most_moves: usize,
    ) -> Option<Vec<Move>> {
        let (mut position, mut line) = (from.clone(), Vec::new());
        self.afford(LOOKUP_EFFORT);
        for intent in intents {
            if position.is_won() || !self.afford(1) {
                break;
            }
            intent.pursue(&mut position, &mut line)?;
        }
        (position.is_won() && line.len() <= most_moves).then_some(line)
    }
}
