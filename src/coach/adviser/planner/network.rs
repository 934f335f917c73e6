//! The learned evaluator: a small network over the features that a family brings.
//!
//! It only adds, multiplies and divides, which every platform does alike.

use super::blindfold::{Blindfold, Rating};

pub(super) const UNITS: usize = 16;

pub(super) type Units = [f32; UNITS];

/// A game that a network can rate.
pub(in crate::coach::adviser) trait Described: Blindfold {
    /// Calls `note` with the number of each feature of a state.
    fn describe(&self, state: &Self::State, note: &mut impl FnMut(usize));
}

/// Numbers a family's features. Each is of one kind, and has three parts.
pub(in crate::coach::adviser) struct Kinds<const KINDS: usize> {
    ranges: [[usize; 3]; KINDS],
    starts: [usize; KINDS],
}

impl<const KINDS: usize> Kinds<KINDS> {
    /// From the range of each part of each kind.
    pub const fn new(ranges: [[usize; 3]; KINDS]) -> Self {
        let (mut starts, mut kind) = ([0; KINDS], 1);
        while kind < KINDS {
            let [a, b, c] = ranges[kind - 1];
            starts[kind] = starts[kind - 1] + a * b * c;
            kind += 1;
        }
        Self { ranges, starts }
    }

    /// How many features there are.
    pub const fn count(&self) -> usize {
        let [a, b, c] = self.ranges[KINDS - 1];
        self.starts[KINDS - 1] + a * b * c
    }

    /// A part beyond its range counts as the last within it.
    #[inline(always)]
    pub fn number(&self, kind: usize, [a, b, c]: [usize; 3]) -> usize {
        let [all_a, all_b, all_c] = self.ranges[kind];
        self.starts[kind] + (a.min(all_a - 1) * all_b + b.min(all_b - 1)) * all_c + c.min(all_c - 1)
    }
}

/// One layer of rectified units over the features. The first unit is linear, and counts only for the chance.
#[derive(Clone)]
pub(in crate::coach::adviser) struct Network {
    pub(super) rows: Vec<Units>,
    pub(super) chance: Units,
    pub(super) progress: Units,
}

impl Network {
    /// Reads a row for each feature, and then one for each output.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let row = |bytes: &[u8; UNITS]| bytes.map(|byte| weight_of(byte as i8));
        let mut rows: Vec<Units> = bytes.as_chunks().0.iter().map(row).collect();
        let (progress, chance) = (rows.pop().unwrap_or_default(), rows.pop().unwrap_or_default());
        Self { rows, chance, progress }
    }

    /// A feature that it never met in training has no row.
    pub fn rate<G: Described>(&self, game: &G, state: &G::State) -> Rating {
        let mut units = [0.0; UNITS];
        game.describe(state, &mut |feature| add(&mut units, self.rows.get(feature).unwrap_or(&[0.0; UNITS])));
        self.read(&units)
    }

    pub(super) fn read(&self, units: &Units) -> Rating {
        let sum = |weights: &Units| -> f32 {
            units.iter().zip(weights).skip(1).map(|(unit, weight)| unit.max(0.0) * weight).sum()
        };
        let odds_against = exp((-units[0] - sum(&self.chance)).into()) as f32;
        Rating { chance: 1.0 / (1.0 + odds_against), progress: sum(&self.progress) }
    }
}

/// A weight is stored as a signed byte. Most are small, so the steps are finer near zero.
pub(super) fn weight_of(stored: i8) -> f32 {
    let size = f32::from(stored.unsigned_abs());
    (size / 1024.0).max((size - 28.0) / 128.0).copysign(stored.into())
}

#[inline]
pub(super) fn add(units: &mut Units, more: &Units) {
    units.iter_mut().zip(more).for_each(|(unit, more)| *unit += more);
}

/// Platforms differ in the last digit of their own.
pub(in crate::coach::adviser) fn exp(power: f64) -> f64 {
    const HALVINGS: u32 = 8;
    const SERIES: [f64; 8] = [1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let small = power.clamp(-64.0, 64.0) / f64::from(1 << HALVINGS);
    let root = SERIES.iter().fold(0.0, |sum, term| sum * small + term);
    (0..HALVINGS).fold(root, |root, _| root * root)
}

#[test]
fn its_own_exponential_agrees_with_the_systems() {
    for power in (-200..200).map(|tenths| f64::from(tenths) / 10.0) {
        assert!((exp(power) / power.exp() - 1.0).abs() < 1e-10, "{power}");
    }
}
