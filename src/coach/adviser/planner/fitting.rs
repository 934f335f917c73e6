//! Fits the weights of rules of thumb. Each deal is played twice, with every weight nudged one way and then the other,
//! and the weights move towards the better game.

use rand::{Rng, RngExt};

/// The share of a nudge by which a usual difference between two games moves a weight, at first and at last.
const FIRST_RATE: f32 = 0.012;
const LAST_RATE: f32 = 0.002;
/// A game whose results hardly differ is still heeded no more than one whose results differ by this.
const LEAST_SPREAD: f32 = 0.08;

/// Weights that are sums of rows, so that what is learnt in one game serves those that share a row with it.
pub(in crate::coach::adviser) struct Fitting {
    pub rows: Vec<Vec<f32>>,
    /// How far each weight is nudged.
    pub nudges: Vec<f32>,
}

impl Fitting {
    /// A pupil is a game's rows. `play` deals its game, and gives the results of playing it with each set of weights.
    pub fn fit<R: Rng>(
        &mut self,
        pupils: &[Vec<usize>],
        deals: usize,
        rng: &mut R,
        play: impl Fn(usize, [Vec<f32>; 2], &mut R) -> [f32; 2],
    ) {
        let mut variances = vec![0.1_f32; pupils.len()];
        for (deal, (index, pupil)) in (0..deals).zip(pupils.iter().enumerate().cycle()) {
            let nudges: Vec<f32> =
                self.nudges.iter().map(|&nudge| if rng.random() { nudge } else { -nudge }).collect();
            let sum = |weight: usize| pupil.iter().map(|&row| self.rows[row][weight]).sum::<f32>();
            let nudged = |way: f32| {
                nudges.iter().enumerate().map(|(weight, nudge)| sum(weight) + way * nudge).collect()
            };
            let [with, against] = play(index, [nudged(1.0), nudged(-1.0)], rng);
            let variance = &mut variances[index];
            *variance += ((with - against).powi(2) - *variance) / 30.0;
            let rate = FIRST_RATE * (LAST_RATE / FIRST_RATE).powf(deal as f32 / deals as f32);
            let step = rate * (with - against) / variance.sqrt().max(LEAST_SPREAD) * 2.0
                / (pupil.len() as f32).sqrt();
            for &row in pupil {
                self.rows[row].iter_mut().zip(&nudges).for_each(|(weight, nudge)| *weight += step * nudge);
            }
        }
    }
}
