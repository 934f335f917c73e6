//! A small network that estimates the chance of winning from a board at which a card is being turned.

use super::board::{Board, Setting};
use super::features::{FEATURES, describe};

pub(super) const UNITS: usize = 16;
/// A stored weight is a signed byte, in steps of this size.
pub(super) const STEP: f32 = 1.0 / 128.0;

pub(super) type Units = [f32; UNITS];

/// One layer of rectified units over the features. The first unit is linear.
pub(super) struct Network {
    pub rows: Vec<Units>,
    pub output: Units,
}

impl Network {
    /// Reads a row for each feature, and then the output's.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let row =
            |index: usize| std::array::from_fn(|unit| f32::from(bytes[index * UNITS + unit] as i8) * STEP);
        Self { rows: (0..FEATURES).map(row).collect(), output: row(FEATURES) }
    }

    pub fn chance(&self, setting: &Setting, board: &Board) -> f32 {
        let mut units = [0.0; UNITS];
        describe(setting, board, &mut |feature| add(&mut units, &self.rows[feature]));
        self.read(&units)
    }

    pub fn read(&self, units: &Units) -> f32 {
        let rectified = units.iter().zip(self.output).skip(1).map(|(unit, weight)| unit.max(0.0) * weight);
        // Systems differ in the last digit of `exp`. Working in double precision rounds that away.
        1.0 / (1.0 + f64::from(-units[0] - rectified.sum::<f32>()).exp() as f32)
    }
}

#[inline]
pub(super) fn add(units: &mut Units, more: &Units) {
    units.iter_mut().zip(more).for_each(|(unit, more)| *unit += more);
}
