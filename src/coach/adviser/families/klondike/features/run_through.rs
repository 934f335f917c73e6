//! What the passes that are left would bring a player who takes each known card that has a place as it comes up.

use crate::cards::sets::{Cards, KINGS, PACK, children, members, parents, with_twins};
use crate::coach::adviser::families::klondike::board::{Board, MOST_IN_TALON, Setting, next_after};

/// More passes than this bring little more.
pub(super) const PASSES: usize = 3;
/// In the talon, a card that has not been seen.
const BLANK: u8 = 63;

pub(super) struct RunThrough {
    /// By the end of each pass, the cards that have had a place.
    placed: [Cards; PASSES],
    /// How many cards stay in the talon, and how many reach home.
    pub left: usize,
    pub home: usize,
}

/// The columns, as if no card ever stood in another's way.
struct Columns {
    laid_out: Cards,
    built: Cards,
    /// The heads that leave a space.
    bases: Cards,
    open: Cards,
    home: Cards,
    wanted: Cards,
}

impl RunThrough {
    pub fn of(setting: &Setting, board: &Board, bases: Cards) -> Self {
        let (laid_out, wanted) = (board.built | board.heads, if board.spaces > 0 { KINGS } else { 0 });
        let mut columns =
            Columns { laid_out, built: board.built, bases, open: board.open(), home: board.home, wanted };
        columns.settle();
        let mut talon = [BLANK; MOST_IN_TALON];
        talon
            .iter_mut()
            .zip(members(board.talon.into()))
            .for_each(|(card, place)| *card = board.places[usize::from(place)]);
        let (mut size, mut waste) = (usize::from(board.known() + board.blind), usize::from(board.waste));
        let mut placed = [0; PASSES];
        for (pass, placed) in placed.iter_mut().enumerate() {
            let mut next = waste;
            while pass <= board.redeals.into() {
                while waste > 0 && columns.wanted >> talon[waste - 1] & 1 == 1 {
                    waste -= 1;
                    columns.take(1 << talon[waste]);
                }
                if next == size {
                    (size, waste) = (waste, 0);
                    break;
                }
                for _ in 0..usize::from(setting.draw).min(size - next) {
                    (talon[waste], waste, next) = (talon[next], waste + 1, next + 1);
                }
            }
            *placed = columns.laid_out & (columns.wanted | columns.home);
        }
        Self { placed, left: size, home: columns.home.count_ones() as usize }
    }

    /// The pass, from 0, in which a card of the talon or a head first has a place, or else [`PASSES`].
    pub fn pass_of(&self, card: usize) -> usize {
        self.placed.iter().filter(|&&placed| placed >> card & 1 == 0).count()
    }
}

impl Columns {
    fn take(&mut self, card: Cards) {
        (self.laid_out, self.open) = (self.laid_out | card, self.open | with_twins(card));
        self.settle();
    }

    fn settle(&mut self) {
        while let ready @ 1.. = next_after(self.home) & self.laid_out & self.open {
            self.home |= ready;
            self.open |= parents(ready & self.built) & PACK;
        }
        self.wanted |= children(self.open) | next_after(self.home);
        self.wanted |= if (self.wanted | self.home) & self.bases != 0 { KINGS } else { 0 };
    }
}
