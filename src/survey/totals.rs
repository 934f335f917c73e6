//! Counts of outcomes, and what they say about the share of deals that are won.

use crate::solver::winnable_share;

/// How a deal came out: by the solver's verdict, or in a player's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Won,
    Lost,
    Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub(crate) won: u64,
    pub(crate) lost: u64,
    pub(crate) unknown: u64,
}

impl Totals {
    pub(super) fn count_of(&mut self, fate: Fate) -> &mut u64 {
        match fate {
            Fate::Won => &mut self.won,
            Fate::Lost => &mut self.lost,
            Fate::Unknown => &mut self.unknown,
        }
    }

    pub(crate) fn deals(&self) -> u64 {
        self.won + self.lost + self.unknown
    }

    pub(crate) fn interval(&self) -> (f64, f64) {
        winnable_share(self.won, self.lost, self.deals())
    }

    pub(crate) fn interval_in_words(&self) -> String {
        let (low, high) = self.interval();
        format!("{:.3}% to {:.3}%", 100.0 * low, 100.0 * high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(won: u64, lost: u64, unknown: u64) -> String {
        let (low, high) = Totals { won, lost, unknown }.interval();
        format!("{low:.4} {high:.4}")
    }

    /// The worked examples of Newcombe, Statistics in Medicine 17 (1998).
    #[test]
    fn the_interval_matches_known_values() {
        assert_eq!(rounded(81, 182, 0), "0.2553 0.3662");
        assert_eq!(rounded(15, 133, 0), "0.0624 0.1605");
        assert_eq!(rounded(0, 20, 0), "0.0000 0.1611");
        assert_eq!(rounded(1, 28, 0), "0.0061 0.1718");
    }

    #[test]
    fn undecided_deals_widen_both_ends() {
        assert_eq!(rounded(0, 28, 1), "0.0000 0.1718");
        assert_eq!(rounded(81, 0, 182), "0.2553 1.0000");
        assert_eq!(rounded(0, 0, 0), "0.0000 1.0000");
    }
}
