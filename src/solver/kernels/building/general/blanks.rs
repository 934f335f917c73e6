//! The general kernel for a player who does not peek: each unseen card in a pile is a blank, which never moves and
//! takes no card. The talon counts as known.

use super::board::Board;
use super::card_sets::{CardSet, DOWN, face};
use super::compiled_rules::CompiledRules;
use super::groups::GroupRules;
use super::play::Step;
use super::pruning::Pruning;
use super::steps::{Manner, Steps};
use crate::cards::Card;
use crate::rules::building::{Goal, Runs, Zone};
use crate::rules::{Move, Passes, Place, Position};
use crate::solver::search::{Moves, Puzzle};

/// Both stay face down: a blank that is still covered, and one that the player would be shown.
const COVERED: u8 = DOWN | 63;
const TURNED: u8 = DOWN | 62;

type Roomy = Board<112, 42>;

pub(crate) struct Blanks<'a> {
    rules: CompiledRules<'a>,
    pruning: Pruning,
}

#[derive(Clone, Copy)]
pub(crate) struct BlankBoard {
    board: Roomy,
    covered: u8,
    turned: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct BlankStep(Step);

/// A pile of the tableau, the cells or a reserve.
pub(crate) struct BlankPile<'a> {
    group: &'a GroupRules,
    /// How many cards lie face down, and how many of those are still covered.
    pub down: usize,
    pub covered: usize,
    /// The others from the bottom up, each as a [`Card::index`].
    pub up: &'a [u8],
}

impl BlankPile<'_> {
    pub fn is_a_column(&self) -> bool {
        self.group.zone == Zone::Tableau
    }

    /// The cards that fill it when it is empty, before any base is known.
    pub const fn fillers(&self) -> CardSet {
        self.group.fills_space[0]
    }

    /// The cards that can be built on a card here.
    pub const fn children(&self, card: u8) -> CardSet {
        self.group.children[face(card)]
    }
}

impl<'a> Blanks<'a> {
    /// With the cards that the blanks stand for, sorted. It declines unless single cards go home, the
    /// talon is endless, columns are built and move only so, and face-down cards lie at the bottom of those.
    pub fn pack(position: &'a Position) -> Option<(Self, BlankBoard, Vec<Card>)> {
        let model = position.game().rules().model()?;
        let talon_can_wait = model.stock.passes == Passes::Unlimited && model.draws_can_wait();
        let rules = (talon_can_wait && model.goal == Goal::Foundations).then(|| CompiledRules::new(model))?;
        let is_odd = |group: &GroupRules| group.blind || group.runs == Runs::Heap;
        if !Roomy::has_room_for(&rules)
            || rules.takes_batches
            || rules.groups.iter().any(is_odd)
            || !rules.groups[0].builds()
        {
            return None;
        }
        let (mut board, mut unseen) = (Roomy::of(&rules, position), Vec::new());
        for (pile, own) in rules.piles[..rules.talon].iter().enumerate() {
            let cards = position.pile(own.place);
            let is_a_column = matches!(own.place, Place::Tableau(_));
            if !cards.is_sorted_by_key(|laid| laid.up) || !(is_a_column || cards.iter().all(|laid| laid.up)) {
                return None;
            }
            for (at, laid) in board.span(pile).zip(cards).filter(|(_, laid)| !laid.seen) {
                board.cards[at] = COVERED;
                unseen.push(laid.card);
            }
        }
        unseen.sort_unstable();
        let start = BlankBoard { board, covered: unseen.len() as u8, turned: 0 };
        (start.covered > 0)
            .then(|| (Self { pruning: Pruning::new(&rules, board.base), rules }, start, unseen))
    }

    /// Puts a card in place of the first blank that has been turned.
    pub fn show(&self, state: &mut BlankBoard, card: Card) {
        if let Some(blank) = state.board.cards.iter_mut().find(|blank| **blank == TURNED) {
            (*blank, state.turned) = (self.rules.stand_ins[card.index()], state.turned - 1);
        }
    }

    pub fn key(&self, state: &BlankBoard) -> u64 {
        state.board.hashes(&self.rules).whole
    }

    pub fn spell(&self, position: &Position, route: &[BlankStep]) -> Vec<Move> {
        let steps: Vec<Step> = route.iter().map(|step| step.0).collect();
        Roomy::of(&self.rules, position).spell(&self.rules, position, &steps)
    }

    #[inline]
    pub fn piles<'b>(&'b self, state: &'b BlankBoard) -> impl Iterator<Item = BlankPile<'b>> {
        (0..self.rules.talon).map(|pile| {
            let cards = state.board.pile(pile);
            let (down, up) = cards.split_at(cards.iter().take_while(|&&card| card >= DOWN).count());
            let covered = down.len() - usize::from(down.last() == Some(&TURNED));
            BlankPile { group: self.rules.group_of(pile), down: down.len(), covered, up }
        })
    }

    pub fn in_talon(&self, state: &BlankBoard) -> usize {
        state.board.height(self.rules.talon)
    }

    pub fn founded(&self, state: &BlankBoard) -> usize {
        state.board.count(self.rules.foundations())
    }
}

impl BlankBoard {
    pub const fn covered(&self) -> u8 {
        self.covered
    }

    pub const fn turned(&self) -> u8 {
        self.turned
    }
}

impl Puzzle for Blanks<'_> {
    type State = BlankBoard;
    type Move = BlankStep;

    /// With every card in view, the game is the solver's.
    fn is_won(&self, state: &BlankBoard) -> bool {
        state.covered + state.turned == 0
    }

    fn moves(&self, state: &BlankBoard, moves: &mut Moves<BlankStep>) {
        let manner = Manner { defers_draws: self.rules.defers_draws, merges_piles: true };
        let mut steps = Steps::of(&state.board, &self.rules, &self.pruning, manner);
        match steps.safe_step() {
            Some(step) => moves.push(BlankStep(step)),
            None => steps.shifts(&mut |step, _| moves.push(BlankStep(step))),
        }
    }

    /// The kernel turns every top card up, so blanks are turned down again.
    fn play(&self, state: &mut BlankBoard, BlankStep(step): BlankStep) {
        state.board.play(&self.rules, step);
        for pile in 0..self.rules.talon {
            let Some(top) = state.board.span(pile).next_back() else { continue };
            let card = &mut state.board.cards[top];
            if *card == COVERED ^ DOWN {
                (state.covered, state.turned) = (state.covered - 1, state.turned + 1);
            }
            *card = if matches!(*card ^ DOWN, COVERED | TURNED) { TURNED } else { *card };
        }
    }
}
