//! Finding the move that lost a game.
//!
//! All that comes before a winnable position is winnable, and all that follows a lost one is lost, so a few
//! searches are enough.

use crate::solver::{Stopped, Verdict};

/// What is proven of a game's positions. Each is named by the number of moves played before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurningPoint {
    /// The latest position known to be winnable.
    pub last_winnable: Option<usize>,
    /// The earliest position known to be lost.
    pub first_lost: Option<usize>,
}

impl TurningPoint {
    /// The number, from 1, of the move that lost the game, or 0 if it never was winnable. `None` if it still is,
    /// or if that is undecided.
    pub fn lost_at(self) -> Option<usize> {
        self.first_lost.filter(|&lost| lost == self.first_open())
    }

    fn first_open(self) -> usize {
        self.last_winnable.map_or(0, |winnable| winnable + 1)
    }

    pub(super) fn note(&mut self, index: usize, verdict: Verdict) {
        match verdict {
            Verdict::Winnable => self.last_winnable = self.last_winnable.max(Some(index)),
            Verdict::Unwinnable => {
                self.first_lost = Some(self.first_lost.map_or(index, |lost| lost.min(index)))
            }
            Verdict::Unknown => {}
        }
    }

    /// Asks about positions up to `last` until the losing move is found, or `most_undecided` were undecided.
    pub(super) fn narrow(
        &mut self,
        last: usize,
        most_undecided: usize,
        mut ask: impl FnMut(usize) -> Result<Verdict, Stopped>,
    ) -> Result<(), Stopped> {
        let mut undecided = Vec::new();
        while undecided.len() < most_undecided
            && let Some(index) = self.next_to_ask(last, &undecided)
        {
            match ask(index)? {
                Verdict::Unknown => undecided.push(index),
                verdict => self.note(index, verdict),
            }
        }
        Ok(())
    }

    /// The end and the start, since either may settle it all, and then the middle of the longest untried stretch.
    fn next_to_ask(self, last: usize, undecided: &[usize]) -> Option<usize> {
        let open: Vec<usize> = (self.first_open()..self.first_lost.unwrap_or(last + 1)).collect();
        let end = [last, 0].into_iter().find(|end| open.contains(end) && !undecided.contains(end));
        end.or_else(|| {
            let longest =
                open.split(|index| undecided.contains(index)).max_by_key(|stretch| stretch.len())?;
            longest.get(longest.len() / 2).copied()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game of 100 moves in which position `lost` is the first lost one.
    fn narrowed(lost: usize, is_too_hard: impl Fn(usize) -> bool) -> (TurningPoint, usize) {
        let (mut point, mut asked) = (TurningPoint::default(), 0);
        point
            .narrow(100, 8, |index| {
                asked += 1;
                Ok(match index {
                    _ if is_too_hard(index) => Verdict::Unknown,
                    _ if index < lost => Verdict::Winnable,
                    _ => Verdict::Unwinnable,
                })
            })
            .unwrap();
        (point, asked)
    }

    #[test]
    fn any_losing_move_is_found_in_a_few_searches() {
        for lost in 0..=101 {
            let (point, asked) = narrowed(lost, |_| false);
            assert_eq!(point.lost_at(), (lost <= 100).then_some(lost));
            assert!(asked <= 9, "{asked} searches for {lost}");
        }
    }

    #[test]
    fn undecided_positions_are_stepped_round_but_never_guessed() {
        assert_eq!(narrowed(30, |index| [0, 50, 100].contains(&index)).0.lost_at(), Some(30));
        let (point, _) = narrowed(30, |index| index == 30);
        assert_eq!((point.last_winnable, point.first_lost, point.lost_at()), (Some(29), Some(31), None));
        assert_eq!(narrowed(30, |_| true), (TurningPoint::default(), 8));
    }
}
