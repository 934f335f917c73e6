//! A position without its runs: which twin a run lies on is left out, since it can always hop across.
//!
//! A face-up column card is a *head* if it lies on a face-down card, or on the table where no space would
//! take it. Otherwise it is *loose*, and needs a parent or a space. Any loose cards can be arranged as long
//! as their numbers fit, and every arrangement can be reached from every other.

use super::masks::{Cards, Copies, bit_of, heights, index_of};
use super::talon::{Places, Talon};
use crate::cards::Card;
use crate::rules::{Laid, Piles};

/// The key has room for a talon of so many cards, which is Double Klondike's.
const MOST_TALON_CARDS: usize = 59;
/// And for so many ways to have cleared the columns.
const MOST_CLEARINGS: u32 = 1 << 23;
/// And for so many pairs of a pass and a phase.
pub(super) const MOST_PHASES: u32 = 1 << 5;

pub(super) type Key = [u64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State<const PACKS: usize> {
    /// The cards on the foundations.
    pub up: Copies<PACKS>,
    /// Those and the loose cards.
    pub free: Copies<PACKS>,
    /// Those and the reserve.
    pub at_hand: Copies<PACKS>,
    /// The heads. Here each copy has its own set, since they lie on different cards.
    pub heads: Copies<PACKS>,
    pub talon: Talon,
    /// How many heads have left each column, as the digits of one number.
    pub clearing: u32,
    /// How many columns hold no head.
    pub cleared_columns: u8,
}

/// A card that is a head, or will be once it is turned up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dealt {
    /// The card beneath, if any.
    under: Cards,
    /// What this card's leaving adds to [`State::clearing`].
    digit: u32,
    under_copy: u8,
    pub column: u8,
    /// How many cards lie beneath.
    pub depth: u8,
    /// Whether the column then has no head: nothing lies beneath, or just a card that a space would take.
    frees_column: bool,
}

/// What stays the same through a search: where each card was found.
pub(super) struct Layout<const PACKS: usize> {
    dealt: [[Dealt; 64]; PACKS],
    /// The card at each place of the talon.
    row: [Cards; 64],
    /// The places of each card in the talon.
    places: [Places; 64],
}

impl<const PACKS: usize> Layout<PACKS> {
    /// Reads a position in which the cards `space_fillers` may lie in a space.
    ///
    /// Gives `None` if face-up cards are out of order, or if the key cannot hold the position.
    pub fn read(piles: &Piles, redeals: u8, space_fillers: Cards) -> Option<(Self, State<PACKS>)> {
        if piles.waste.len() + piles.stock.len() > MOST_TALON_CARDS {
            return None;
        }
        let mut layout = Self { dealt: [[Dealt::default(); 64]; PACKS], row: [0; 64], places: [0; 64] };
        let mut talon = Talon { left: 0, cursor: piles.waste.len() as u8, redeals, phase: 0 };
        for (place, laid) in piles.waste.iter().chain(piles.stock.iter().rev()).enumerate() {
            layout.row[place] = bit_of(laid.card);
            layout.places[index_of(bit_of(laid.card))] |= 1 << place;
            talon.left |= 1 << place;
        }
        let up = piles.foundations.iter().flatten().fold(Copies::NONE, |up, laid| up.with(bit_of(laid.card)));
        let mut state =
            State { up, free: up, at_hand: up, heads: Copies::NONE, talon, clearing: 0, cleared_columns: 0 };
        let (mut met, mut digit) = (Copies::NONE, 1);
        for (index, column) in (0..).zip(&piles.tableau) {
            let (down, run) = column.split_at(column.iter().take_while(|laid| !laid.up).count());
            if !run.windows(2).all(|pair| pair[1].up && builds_on(pair[1].card, pair[0].card)) {
                return None;
            }
            let has_head =
                !down.is_empty() || run.first().is_some_and(|laid| bit_of(laid.card) & space_fillers == 0);
            let (buried, loose) = column.split_at(down.len() + usize::from(has_head));
            loose.iter().for_each(|laid| state.release(bit_of(laid.card)));
            match layout.read_buried(
                buried,
                Dealt { digit, column: index, ..Dealt::default() },
                &mut met,
                space_fillers,
            ) {
                Some((head, copy)) => state.heads.0[usize::from(copy)] |= head,
                None => state.cleared_columns += 1,
            }
            digit = digit.checked_mul(buried.len() as u32 + 1).filter(|&digit| digit <= MOST_CLEARINGS)?;
        }
        Some((layout, state))
    }

    /// Records a column up to its head, and gives the head with its copy.
    fn read_buried(
        &mut self,
        buried: &[Laid],
        mut dealt: Dealt,
        met: &mut Copies<PACKS>,
        space_fillers: Cards,
    ) -> Option<(Cards, u8)> {
        for card in buried.iter().map(|laid| bit_of(laid.card)) {
            let copy = met.count(card) as u8;
            *met = met.with(card);
            dealt.frees_column = dealt.depth == 0 || dealt.depth == 1 && dealt.under & space_fillers != 0;
            self.dealt[usize::from(copy)][index_of(card)] = dealt;
            dealt = Dealt { under: card, under_copy: copy, depth: dealt.depth + 1, ..dealt };
        }
        (dealt.depth > 0).then_some((dealt.under, dealt.under_copy))
    }

    pub fn dealt(&self, card: Cards, copy: u8) -> &Dealt {
        &self.dealt[usize::from(copy) % PACKS][index_of(card)]
    }

    pub fn card_at(&self, place: Places) -> Cards {
        self.row[index_of(place)]
    }

    pub fn places_of(&self, card: Cards) -> Places {
        self.places[index_of(card)]
    }
}

pub(super) fn builds_on(child: Card, parent: Card) -> bool {
    parent.rank() == child.rank() + 1 && parent.is_red() != child.is_red()
}

impl<const PACKS: usize> State<PACKS> {
    /// An exact key for all but the cursor: the heads follow from `clearing`, and the rest is loose.
    ///
    /// Of two states with one key, the one with the lower cursor can draw its way to the other.
    pub fn key(&self, draw: u32) -> Key {
        let heights = self.up.0.iter().fold(0, |all, &cards| all << 16 | heights(cards));
        let phase = u32::from(self.talon.redeals) * draw + u32::from(self.talon.phase);
        [u64::from(phase) << MOST_TALON_CARDS | self.talon.left, u64::from(self.clearing) << 32 | heights]
    }

    /// The cards that may be played at any time, without drawing.
    pub fn reserve(&self) -> Cards {
        self.at_hand.beyond(self.free).any()
    }

    pub fn loose(&self) -> Copies<PACKS> {
        self.free.beyond(self.up)
    }

    /// Whether only a reserve is left, which can go up in order.
    pub fn is_won(&self, ordered: Places) -> bool {
        self.heads.any() | self.talon.left & ordered | self.loose().any() == 0
    }

    /// Makes a head, or a card that was drawn, loose.
    pub fn release(&mut self, card: Cards) {
        self.free = self.free.with(card);
        self.at_hand = self.at_hand.with(card);
    }

    /// Turns up the card that lay under a head.
    pub fn uncover(&mut self, head: &Dealt) {
        self.clearing += head.digit;
        if head.frees_column {
            self.cleared_columns += 1;
            self.release(head.under);
        } else {
            self.heads.0[usize::from(head.under_copy) % PACKS] |= head.under;
        }
    }
}
