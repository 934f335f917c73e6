//! Positions as observations, and moves as actions. `patience/_encoding.py` describes both.

use std::hint::select_unpredictable;
use std::slice;

use patience::cards::Card;
use patience::python::{self, Shape, Specialist};
use patience::rules::{Game, Laid, Move, Place, Position};

/// A 16-bit number, as NumPy reads it from bytes.
pub type Number = [u8; 2];

const CARD_FIELDS: usize = 4;
const COUNTERS: usize = 5;
const MOST_COUNTED: u32 = 255;
const KINDS_OF_PILE: usize = 7;

pub struct Numbering {
    pub game: Game,
    pub shape: Shape,
    specialist: Option<Specialist>,
    /// Each card's first row, and then the number of rows.
    first_rows: [u8; 53],
    /// The index of the first pile of each kind.
    first_piles: [usize; KINDS_OF_PILE],
    /// For each pile, its index among the targets.
    target_of_pile: Vec<Option<usize>>,
}

const fn number(value: usize) -> Number {
    (value as i16).to_ne_bytes()
}

/// The kind of a pile, in the table's order, and its index among those.
const fn kind_and_index(place: Place) -> (usize, u8) {
    match place {
        Place::Tableau(index) => (0, index),
        Place::Foundation(index) => (1, index),
        Place::Cell(index) => (2, index),
        Place::Reserve => (3, 0),
        Place::ReservePile(index) => (4, index),
        Place::Waste => (5, 0),
        _ => (6, 0),
    }
}

/// A guess at an unknown card may come to lie face up.
const fn is_known(laid: &Laid) -> bool {
    laid.seen | laid.up
}

impl Numbering {
    pub fn of(game: &Game) -> Self {
        let shape = Shape::of(game);
        let target = |pile: &Place| shape.targets.iter().position(|target| target == pile);
        Self {
            game: game.clone(),
            first_rows: std::array::from_fn(|index| {
                shape.cards.partition_point(|card| card.index() < index) as u8
            }),
            first_piles: std::array::from_fn(|kind| {
                shape.piles.partition_point(|&pile| kind_and_index(pile).0 < kind)
            }),
            target_of_pile: shape.piles.iter().map(target).collect(),
            shape,
            specialist: Specialist::of(game),
        }
    }

    /// Says why a position cannot be numbered, if it cannot. If it can, so can all that follow from it.
    pub fn admit(&self, position: &Position) -> Result<(), &'static str> {
        let piles = position.piles();
        let to_come = if self.shape.grows { piles.stock.len() } else { 0 };
        if *position.game() != self.game {
            Err("this is a position of another game, or of other rules")
        } else if piles.tableau.len() + to_come > self.first_piles[1] {
            Err("this position has more piles than any deal leads to")
        } else {
            Ok(())
        }
    }

    pub const fn observation_size(&self) -> usize {
        CARD_FIELDS * self.shape.cards.len() + self.shape.piles.len() + COUNTERS
    }

    pub const fn actions(&self) -> usize {
        self.shape.cards.len() * self.shape.targets.len() + 2
    }

    /// The highest value of each number in an observation.
    pub fn highest(&self) -> Vec<usize> {
        let (cards, piles, most) = (self.shape.cards.len(), self.shape.piles.len(), MOST_COUNTED as usize);
        [
            [piles + 1, cards - 1, cards - 1, 1].repeat(cards),
            vec![cards; piles],
            vec![most, most, cards, 13, cards],
        ]
        .concat()
    }

    fn pile(&self, place: Place) -> usize {
        let (kind, index) = kind_and_index(place);
        self.first_piles[kind] + usize::from(index)
    }

    fn rows(&self, card: Card) -> std::ops::Range<usize> {
        self.first_rows[card.index()].into()..self.first_rows[card.index() + 1].into()
    }

    /// Fills an observation that is all zeros.
    pub fn observe(&self, position: &Position, observation: &mut [Number]) {
        let (rows, rest) = observation.split_at_mut(CARD_FIELDS * self.shape.cards.len());
        let (rows, (heights, counters)) =
            (rows.as_chunks_mut::<CARD_FIELDS>().0, rest.split_at_mut(self.shape.piles.len()));
        let (mut next_rows, mut on_the_table) = (self.first_rows, 0);
        let piles = position.piles();
        let kinds: [&[Vec<Laid>]; KINDS_OF_PILE] = [
            &piles.tableau,
            &piles.foundations,
            &piles.cells,
            slice::from_ref(&piles.reserve),
            &piles.reserves,
            slice::from_ref(&piles.waste),
            slice::from_ref(&piles.stock),
        ];
        for (first, piles) in self.first_piles.into_iter().zip(kinds) {
            for (index, pile) in (first..).zip(piles) {
                heights[index] = number(pile.len());
                on_the_table += pile.len();
                for (under, laid) in pile.iter().enumerate() {
                    // An unseen card leaves zeros in a row that is still free, which is quicker than a branch.
                    let (row, known) = (&mut next_rows[laid.card.index()], is_known(laid));
                    let fields = [index + 1, under, pile.len() - 1 - under, laid.up.into()];
                    rows[usize::from(*row)] =
                        select_unpredictable(known, fields.map(number), [[0; 2]; CARD_FIELDS]);
                    *row += u8::from(known);
                }
            }
        }
        if self.shape.deals_every_card && on_the_table < rows.len() {
            // The rows that no card on the table needs, seen or not, are those of the discards.
            position
                .piles()
                .cards()
                .filter(|laid| !is_known(laid))
                .for_each(|laid| next_rows[laid.card.index()] += 1);
            for row in next_rows.iter().zip(&self.first_rows[1..]).flat_map(|(&next, &end)| next..end) {
                rows[usize::from(row)][0] = number(heights.len() + 1);
            }
        }
        let counted: [usize; COUNTERS] = [
            position.redeals().min(MOST_COUNTED) as usize,
            position.graces().min(MOST_COUNTED) as usize,
            position.last().map_or(0, |card| self.rows(card).start + 1),
            python::base(position).unwrap_or(0).into(),
            python::streak(position) as usize,
        ];
        counters.copy_from_slice(&counted.map(number));
    }

    /// Copies of a card take its rows in the table's order, so a row tells nothing of where an unseen copy lies.
    #[inline]
    fn row(&self, position: &Position, card: Card, spot: impl FnOnce() -> (Place, usize)) -> usize {
        let rows = self.rows(card);
        if rows.len() == 1 {
            return rows.start;
        }
        let (place, depth) = spot();
        let copies = |pile: &[Laid]| pile.iter().filter(|laid| laid.card == card && is_known(laid)).count();
        let earlier =
            position.piles().iter().take_while(|&(other, _)| other < place).map(|(_, pile)| copies(pile));
        rows.start + earlier.sum::<usize>() + copies(&position.pile(place)[..depth])
    }

    /// Adds each legal move with its action, by the quickest way that there is.
    pub fn list(&self, position: &Position, is_won: bool, legal: &mut Vec<(usize, Move)>) {
        let add = |played: Move| legal.push((self.action(position, played), played));
        match &self.specialist {
            Some(specialist) if !is_won => specialist.list(position, add),
            _ => position.legal_moves().into_iter().for_each(add),
        }
    }

    /// The action of a legal move.
    #[inline]
    pub fn action(&self, position: &Position, legal: Move) -> usize {
        let top = |card, place| self.row(position, card, || (place, position.pile(place).len() - 1));
        let (row, to) = match legal {
            Move::Shift { card, from, to, twin } => {
                let spot =
                    || python::locate(position, card, from, twin).expect("a legal move's card is there");
                (self.row(position, card, spot), to)
            }
            Move::Pair((card, from), (_, partners)) => (top(card, from), partners),
            Move::Discard { card, from } => (top(card, from), from),
            Move::Draw => return self.actions() - 2,
            Move::Redeal => return self.actions() - 1,
            other => unreachable!("{other} is of a kind that has no action"),
        };
        row * self.shape.targets.len()
            + self.target_of_pile[self.pile(to)].expect("a legal move has a target")
    }
}
