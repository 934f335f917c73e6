//! Means and paired differences, each with its 95% interval.

use super::totals::Fate;

/// The normal quantile that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;
/// With fewer values, neither the series for Student's t nor the interval is to be trusted.
const FEWEST_FOR_A_MEAN: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Estimate {
    pub(super) value: f64,
    pub(super) interval: Option<(f64, f64)>,
}

/// Sums of whole numbers, which are exact in any order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    pub(super) fn add(&mut self, value: f64) {
        self.count += 1.0;
        self.sum += value;
        self.squares += value * value;
    }

    /// The mean, with Student's interval.
    pub(super) fn mean(self) -> Option<Estimate> {
        let Self { count, sum, squares } = self;
        let (value, freedom) = (sum / count, count - 1.0);
        let t = Z
            + (Z.powi(3) + Z) / (4.0 * freedom)
            + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * freedom.powi(2))
            + (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z) / (384.0 * freedom.powi(3));
        let spread = t * ((squares - sum * value).max(0.0) / freedom / count).sqrt();
        let interval = (count >= FEWEST_FOR_A_MEAN).then_some((value - spread, value + spread));
        (count > 0.0).then_some(Estimate { value, interval })
    }
}

/// How the same deals came out under a sweep's first value and under another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pairs {
    /// Deals, by their fate under the first and then under the other.
    deals: [[u64; 3]; 3],
    /// The other's score less the first's, where both games were finished.
    pub(super) scores: Moments,
}

impl Pairs {
    pub(super) fn add(&mut self, first: Fate, other: Fate) {
        self.deals[first as usize][other as usize] += 1;
    }

    fn count(&self, firsts: &[Fate], others: &[Fate]) -> u64 {
        firsts
            .iter()
            .flat_map(|&first| others.iter().map(move |&other| self.deals[first as usize][other as usize]))
            .sum()
    }

    /// The deals that are lost under the first and won under the other, and those that go the opposite way.
    pub(super) fn changes(&self) -> (u64, u64) {
        (self.count(&[Fate::Lost], &[Fate::Won]), self.count(&[Fate::Won], &[Fate::Lost]))
    }

    /// The other's share of wins less the first's. Each end takes the undecided deals the way that widens it.
    pub(super) fn difference(&self) -> Option<Estimate> {
        use Fate::{Lost, Unknown, Won};
        let deals: u64 = self.deals.as_flattened().iter().sum();
        let (gained, lost) = self.changes();
        let may_gain = self.count(&[Lost, Unknown], &[Won, Unknown]);
        let may_lose = self.count(&[Won, Unknown], &[Lost, Unknown]);
        let net = self.count(&[Lost, Unknown], &[Won]) as f64 - self.count(&[Won], &[Lost, Unknown]) as f64;
        let interval = Some((least_gain(gained, may_lose, deals), -least_gain(lost, may_gain, deals)));
        (deals > 0).then_some(Estimate { value: net / deals as f64, interval })
    }
}

/// The lower end of Bonett and Price's interval, which is Wald's with one more deal that goes each way.
fn least_gain(gained: u64, lost: u64, deals: u64) -> f64 {
    let deals = deals as f64 + 2.0;
    let [up, down] = [gained, lost].map(|count| (count as f64 + 1.0) / deals);
    (up - down - Z * ((up + down - (up - down).powi(2)) / deals).sqrt()).max(-1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rows and columns are won, lost and unknown.
    fn interval(deals: [[u64; 3]; 3]) -> (f64, f64) {
        Pairs { deals, ..Pairs::default() }.difference().unwrap().interval.unwrap()
    }

    #[test]
    fn a_paired_interval_holds_the_truth_about_nineteen_times_in_twenty() {
        const DEALS: u64 = 100;
        let log_factorial = |count: u64| (1..=count).map(|factor| (factor as f64).ln()).sum::<f64>();
        for (up, down) in [(0.1, 0.001), (0.2, 0.1), (0.3, 0.3), (0.02, 0.6)] {
            let mut covered = 0.0;
            for (gained, lost) in
                (0..=DEALS).flat_map(|gained| (0..=DEALS - gained).map(move |lost| (gained, lost)))
            {
                let same = DEALS - gained - lost;
                let terms = [(gained, up), (lost, down), (same, 1.0 - up - down)]
                    .map(|(count, chance): (u64, f64)| count as f64 * chance.ln() - log_factorial(count));
                let (low, high) = interval([[same, lost, 0], [gained, 0, 0], [0; 3]]);
                if (low..=high).contains(&(up - down)) {
                    covered += (log_factorial(DEALS) + terms.iter().sum::<f64>()).exp();
                }
            }
            assert!((0.93..0.97).contains(&covered), "{covered} for {up} and {down}");
        }
    }

    #[test]
    fn undecided_deals_are_taken_at_their_worst_for_each_end() {
        let (low, high) = interval([[50, 5, 1], [20, 20, 2], [3, 4, 6]]);
        assert_eq!(low, interval([[53, 16, 0], [20, 22, 0], [0; 3]]).0);
        assert_eq!(high, interval([[51, 5, 0], [31, 24, 0], [0; 3]]).1);
    }

    #[test]
    fn a_mean_has_students_interval() {
        let mut moments = Moments::default();
        assert_eq!(moments.mean(), None);
        (1..=4).for_each(|value| moments.add(value.into()));
        assert_eq!(moments.mean(), Some(Estimate { value: 2.5, interval: None }));
        (5..=10).for_each(|value| moments.add(value.into()));
        // The standard error is 0.9574, and t for nine degrees of freedom 2.262.
        let (low, high) = moments.mean().unwrap().interval.unwrap();
        assert_eq!(format!("{low:.3} {high:.3}"), "3.334 7.666");
    }
}
