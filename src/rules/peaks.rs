//! The geometry of a pyramid, or of several side by side.

use super::Laid;

/// Triangles of overlapping cards whose bottom rows join. Places count row by row from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Peaks {
    pub count: usize,
    /// At least 2.
    pub rows: usize,
    /// A lone triangle that stands on its point, which is the only card free at the start.
    inverted: bool,
}

impl Peaks {
    pub const fn upright(count: usize, rows: usize) -> Self {
        Self { count, rows, inverted: false }
    }

    pub const fn inverted(rows: usize) -> Self {
        Self { count: 1, rows, inverted: true }
    }

    pub const fn is_inverted(self) -> bool {
        self.inverted
    }

    /// The first place of a row.
    const fn row_start(self, row: usize) -> usize {
        if self.inverted { row * (2 * self.rows + 1 - row) / 2 } else { self.count * row * (row + 1) / 2 }
    }

    pub const fn places(self) -> usize {
        let bottom_row = if self.inverted { 1 } else { self.count * (self.rows - 1) + 1 };
        self.row_start(self.rows - 1) + bottom_row
    }

    /// A place's row, and its distance from the left edge in half cards.
    pub fn spot(self, place: usize) -> (usize, usize) {
        let bottom = self.rows - 1;
        let row = (0..bottom).find(|&row| place < self.row_start(row + 1)).unwrap_or(bottom);
        let along = place - self.row_start(row);
        if self.inverted {
            return (row, row + 2 * along);
        } else if row == bottom {
            return (row, 2 * along);
        }
        let (peak, within) = (along / (row + 1), along % (row + 1));
        (row, 2 * (peak * bottom + within) + bottom - row)
    }

    /// The two places that lie over this one, unless it is in the bottom row. Under only one, that is given twice.
    pub fn covers(self, place: usize) -> Option<[usize; 2]> {
        let (row, _) = self.spot(place);
        let along = place - self.row_start(row);
        if self.inverted {
            let last_below = (self.rows - row).checked_sub(2)?;
            return Some(
                [along.saturating_sub(1), along.min(last_below)].map(|cover| self.row_start(row + 1) + cover),
            );
        }
        // Above the bottom row, each peak is a card wider than in the row before.
        let widening = if row + 2 < self.rows { along / (row + 1) } else { 0 };
        let left = self.row_start(row + 1) + along + widening;
        (row + 1 < self.rows).then_some([left, left + 1])
    }

    /// The places over this one that still hold a card.
    pub(super) fn covers_left(self, tableau: &[Vec<Laid>], place: usize) -> impl Iterator<Item = usize> {
        self.covers(place).into_iter().flatten().filter(|&cover| !tableau[cover].is_empty())
    }

    pub fn is_uncovered(self, tableau: &[Vec<Laid>], place: usize) -> bool {
        self.covers_left(tableau, place).next().is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_peaks_share_their_bottom_row() {
        let peaks = Peaks::upright(3, 4);
        let first_covers: Vec<_> =
            (0..peaks.places()).filter_map(|place| Some(peaks.covers(place)?[0] + 1)).collect();
        assert_eq!(peaks.places(), 28);
        assert_eq!(first_covers, [4, 6, 8, 10, 11, 13, 14, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26, 27]);
    }

    #[test]
    fn the_edges_of_an_inverted_triangle_have_one_cover() {
        let covers: Vec<_> = (0..6).map(|place| Peaks::inverted(3).covers(place)).collect();
        assert_eq!(covers, [Some([3, 3]), Some([3, 4]), Some([4, 4]), Some([5, 5]), Some([5, 5]), None]);
    }

    #[test]
    fn covers_lie_half_a_card_to_each_side() {
        for peaks in [Peaks::upright(1, 7), Peaks::upright(2, 2), Peaks::upright(4, 5)] {
            for place in 0..peaks.places() {
                let (row, x) = peaks.spot(place);
                let expected = (row + 1 < peaks.rows).then(|| [(row + 1, x - 1), (row + 1, x + 1)]);
                assert_eq!(peaks.covers(place).map(|covers| covers.map(|cover| peaks.spot(cover))), expected);
            }
        }
    }
}
