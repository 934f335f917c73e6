//! The storing family: Colorado.
//!
//! Each card that has been seen is meant for one rung of one foundation. A rung waits for the one below it, and for
//! the card that lies on its own. The game can be won as long as no rung waits for itself, so a card is stored where
//! it makes the unseen cards wait least.

use super::unseen::{hides_only_its_stock, unseen_cards};
use super::{Ready, by_rules_of_thumb};
use crate::cards::Card;
use crate::coach::adviser::planner::{Blindfold, Manner, Packed};
use crate::rules::storing::wanted;
use crate::rules::{Family, Move, Place, Position};
use crate::solver::{Moves, Puzzle, mix};

const MANNER: Manner = Manner { edge: 0.005, ..Manner::AT_A_GLANCE };

const MOST_PILES: usize = 32;
const FOUNDATIONS: usize = 8;
/// A rung's number is its height, and this much for each foundation before its own.
const LADDER: usize = 16;
const RUNGS: usize = FOUNDATIONS * LADDER;
/// Under the bottom card of a pile, and on an empty one.
const TABLE: Rung = u8::MAX;
/// What it costs that one card waits for another, and that one waits for itself.
const STORED_FOR_UNSEEN: i32 = 30;
const UNSEEN_FOR_UNSEEN: i32 = 10;
const STORED_FOR_STORED: i32 = 3;
const KNOT: i32 = 5_000_000;
/// What an unseen card costs for the square of the piles that are barred to it, and for having none left. That
/// halves with each that it has.
const BARRED: i32 = 3;
const NOWHERE: i32 = 30_000;
/// How often the sharing of rungs is shaken up, to be rid of a knot.
const SHAKES: u64 = 24;

type Rung = u8;
type Rungs = u128;

pub(super) fn prepare(position: &Position) -> Option<Box<dyn Ready + '_>> {
    let (rules, piles) = (position.game().rules(), position.piles());
    let Family::Storing(_) = rules.family else { return None };
    if piles.foundations.len() > FOUNDATIONS || piles.tableau.len() > MOST_PILES || rules.pack.suits < 4 {
        return None;
    }
    let stock = piles.stock.iter().map(|laid| laid.seen.then_some(laid.card)).collect();
    let mut game = Store { rungs_of: [0; 52], stock, piles: piles.tableau.len(), ranks: rules.pack.ranks };
    let mut start = State {
        under: [TABLE; RUNGS],
        tops: [TABLE; MOST_PILES],
        heights: [game.ranks; FOUNDATIONS],
        open: 0,
        in_hand: piles.top(Place::Waste),
        gap: None,
        stock: piles.stock.len() as u8,
        is_drawing: false,
    };
    for (foundation, cards) in piles.foundations.iter().enumerate() {
        start.heights[foundation] = cards.len() as u8;
        for height in cards.len()..game.ranks.into() {
            let rung = 1 << (foundation * LADDER + height);
            game.rungs_of[wanted(&rules.pack, foundation, height)?.index()] |= rung;
            start.open |= rung;
        }
    }
    for (pile, cards) in piles.tableau.iter().enumerate() {
        for laid in cards {
            start.store(each(game.rungs_of[laid.card.index()] & start.open).next()?, pile);
        }
    }
    let unseen = hides_only_its_stock(position).then(|| unseen_cards(position))?;
    let start = game.with_rungs_well_shared(start);
    Some(by_rules_of_thumb(Packed { game, start, unseen }, MANNER, Store::cost))
}

fn each(mut rungs: Rungs) -> impl Iterator<Item = Rung> {
    std::iter::from_fn(move || {
        let rung = (rungs != 0).then(|| rungs.trailing_zeros() as Rung)?;
        rungs &= rungs - 1;
        Some(rung)
    })
}

struct Store {
    /// For each card, the rungs that it may fill.
    rungs_of: [Rungs; 52],
    /// From the bottom up, the cards that were seen before an undo.
    stock: Vec<Option<Card>>,
    piles: usize,
    ranks: u8,
}

#[derive(Clone, Copy)]
struct State {
    /// A stored card goes by the rung that it is meant for.
    under: [Rung; RUNGS],
    tops: [Rung; MOST_PILES],
    heights: [u8; FOUNDATIONS],
    /// The rungs that no stored card is meant for.
    open: Rungs,
    in_hand: Option<Card>,
    /// An emptied pile, which takes the card in hand unasked.
    gap: Option<u8>,
    stock: u8,
    is_drawing: bool,
}

#[derive(Clone, Copy)]
enum Step {
    Found { pile: u8 },
    FoundFromHand { rung: Rung },
    Store { rung: Rung, pile: u8 },
    Draw,
}

impl State {
    fn store(&mut self, rung: Rung, pile: usize) {
        self.under[usize::from(rung)] = std::mem::replace(&mut self.tops[pile], rung);
        self.open ^= 1 << rung;
    }

    fn is_next(&self, rung: Rung) -> bool {
        let rung = usize::from(rung);
        self.heights.get(rung / LADDER).is_some_and(|&height| usize::from(height) == rung % LADDER)
    }

    /// With the two copies of a card meant for each other's rungs.
    fn swapped(mut self, pair: Rungs) -> Self {
        let (one, other) = (pair.trailing_zeros() as Rung, pair.ilog2() as Rung);
        self.under.swap(one.into(), other.into());
        for rung in self.under.iter_mut().chain(&mut self.tops) {
            *rung ^= if *rung == one || *rung == other { one ^ other } else { 0 };
        }
        self.open ^= if (self.open & pair).count_ones() == 1 { pair } else { 0 };
        self
    }
}

impl Store {
    /// Lower is better. It plays every card home, with the unseen ones at hand, and notes what each waits for.
    fn cost(&self, state: &State) -> i32 {
        let (mut waits, mut covered, mut tops): ([Rungs; RUNGS], Rungs, Rungs) = ([0; RUNGS], 0, 0);
        for &top in state.tops[..self.piles].iter().filter(|&&top| top != TABLE) {
            let buried =
                std::iter::successors(Some(top), |&rung| state.under.get(usize::from(rung)).copied());
            covered |= buried.skip(1).take_while(|&rung| rung != TABLE).map(|rung| 1 << rung).sum::<Rungs>();
            tops |= 1 << top;
        }
        let (mut heights, mut so_far, mut cost) = (state.heights, [0; FOUNDATIONS], 0);
        loop {
            let (before, mut stuck) = (heights, None);
            for foundation in 0..FOUNDATIONS {
                while heights[foundation] < self.ranks {
                    let rung = foundation * LADDER + usize::from(heights[foundation]);
                    if covered >> rung & 1 == 1 {
                        stuck = stuck.max(Some((self.ranks - heights[foundation], rung)));
                        break;
                    }
                    let awaited: Rungs = so_far[foundation] | waits[rung];
                    let count = |rungs: Rungs| (awaited & rungs).count_ones() as i32;
                    cost += if state.open >> rung & 1 == 1 {
                        // Its card cannot be stored on one that it waits for.
                        let barred = count(tops);
                        UNSEEN_FOR_UNSEEN * count(state.open)
                            + BARRED * barred * barred
                            + (NOWHERE >> (self.piles - barred as usize).min(16))
                    } else {
                        STORED_FOR_UNSEEN * count(state.open) + STORED_FOR_STORED * count(!state.open)
                    };
                    so_far[foundation] = awaited | 1 << rung;
                    if let under = state.under[rung]
                        && under != TABLE
                    {
                        waits[usize::from(under)] = so_far[foundation];
                        covered &= !(1 << under);
                    }
                    heights[foundation] += 1;
                }
            }
            match stuck {
                None => return cost,
                Some((_, rung)) if heights == before => (covered, cost) = (covered ^ 1 << rung, cost + KNOT),
                Some(_) => {}
            }
        }
    }

    /// Decides which copy of each card is meant for which foundation, by swapping them while that helps.
    fn with_rungs_well_shared(&self, start: State) -> State {
        let is_a_choice = |rungs: &Rungs| rungs.count_ones() == 2 && rungs & !start.open != 0;
        let pairs: Vec<Rungs> = self.rungs_of.into_iter().filter(is_a_choice).collect();
        let improved = |state: State| {
            let (mut best, mut tried_in_vain) = ((self.cost(&state), state), 0);
            for &pair in pairs.iter().cycle() {
                let other = best.1.swapped(pair);
                match self.cost(&other) {
                    cost if cost < best.0 => (best, tried_in_vain) = ((cost, other), 1),
                    _ => tried_in_vain += 1,
                }
                if tried_in_vain == pairs.len() {
                    break;
                }
            }
            best
        };
        let mut best = improved(start);
        for shake in 1..=SHAKES {
            if best.0 < KNOT {
                break;
            }
            let shaken =
                pairs.iter().zip(0..).filter(|&(_, index)| mix(mix(shake) ^ index).is_multiple_of(4));
            let other = improved(shaken.fold(best.1, |state, (&pair, _)| state.swapped(pair)));
            best = if other.0 <= best.0 { other } else { best };
        }
        best.1
    }

    fn draw(&self, state: &mut State) {
        state.stock -= 1;
        state.in_hand = self.stock[usize::from(state.stock)];
        state.is_drawing = state.in_hand.is_none();
    }
}

impl Puzzle for Store {
    type State = State;
    type Move = Step;

    fn is_won(&self, state: &State) -> bool {
        state.heights == [self.ranks; FOUNDATIONS]
    }

    /// A card goes to the rung that it is meant for as soon as it can.
    fn moves(&self, state: &State, moves: &mut Moves<Step>) {
        let rungs = || each(state.in_hand.map_or(0, |card| self.rungs_of[card.index()] & state.open));
        let piles = 0..self.piles as u8;
        if let Some(pile) = state.gap {
            moves.extend(rungs().map(|rung| Step::Store { rung, pile }));
        } else if let Some(pile) = piles.clone().find(|&pile| state.is_next(state.tops[usize::from(pile)])) {
            moves.push(Step::Found { pile });
        } else if state.in_hand.is_none() {
            moves.extend((state.stock > 0).then_some(Step::Draw));
        } else {
            for rung in rungs() {
                if state.is_next(rung) {
                    moves.push(Step::FoundFromHand { rung });
                } else {
                    moves.extend(piles.clone().map(|pile| Step::Store { rung, pile }));
                }
            }
        }
    }

    fn play(&self, state: &mut State, step: Step) {
        match step {
            Step::Found { pile } => {
                let top = &mut state.tops[usize::from(pile)];
                state.heights[usize::from(*top) / LADDER] += 1;
                *top = std::mem::replace(&mut state.under[usize::from(*top)], TABLE);
                if *top == TABLE && (state.in_hand.is_some() || state.stock > 0) {
                    state.gap = Some(pile);
                    if state.in_hand.is_none() {
                        self.draw(state);
                    }
                }
            }
            Step::FoundFromHand { rung } => {
                state.heights[usize::from(rung) / LADDER] += 1;
                (state.open, state.in_hand) = (state.open ^ 1 << rung, None);
            }
            Step::Store { rung, pile } => {
                state.store(rung, pile.into());
                (state.in_hand, state.gap) = (None, None);
            }
            Step::Draw => self.draw(state),
        }
    }
}

impl Blindfold for Store {
    fn is_turning(&self, state: &State) -> bool {
        state.is_drawing
    }

    fn show(&self, state: &mut State, card: Card) {
        (state.in_hand, state.is_drawing) = (Some(card), false);
    }

    fn has_more_to_turn(&self, state: &State) -> bool {
        state.stock > 0
    }

    fn key(&self, state: &State) -> u64 {
        let words =
            state.tops.as_chunks().0.iter().chain([&state.heights]).map(|&word| u64::from_le_bytes(word));
        words.fold(u64::from(state.stock), |key, word| mix(key ^ word))
    }

    fn progress(&self, state: &State) -> f32 {
        f32::from(state.heights.iter().sum::<u8>()) / 50.0
    }

    fn spell(&self, position: &Position, mut state: State, route: &[Step]) -> Option<Vec<Move>> {
        let (mut position, mut moves) = (position.clone(), Vec::new());
        let home = |rung: Rung| Place::Foundation(rung / LADDER as u8);
        for &step in route {
            let plain = match step {
                Step::Found { pile } => {
                    Some(position.carry(Place::Tableau(pile), 1, home(state.tops[usize::from(pile)])))
                }
                Step::FoundFromHand { rung } => Some(position.carry(Place::Waste, 1, home(rung))),
                Step::Store { .. } if state.gap.is_some() => None,
                Step::Store { pile, .. } => Some(position.carry(Place::Waste, 1, Place::Tableau(pile))),
                Step::Draw => Some(Move::Draw),
            };
            plain.map_or(Ok(()), |plain| position.play(plain)).ok()?;
            moves.extend(plain);
            self.play(&mut state, step);
        }
        Some(moves)
    }
}
