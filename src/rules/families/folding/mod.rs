//! Folding: put a pile on a matching one nearby, until few are left.

mod reach;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::reach::DISTANCES;
pub(crate) use self::reach::{Direction, Reach};
use super::{Mechanic, within};
use crate::cards::{Pack, Suit};
use crate::rules::dealer::Dealer;
use crate::rules::refusal::Reason;
use crate::rules::setup::{Census, Shape, face_up, require};
use crate::rules::state::State;
use crate::rules::words::{Words, describe_pack};
use crate::rules::{Face, Move, Piles, Place, RuleError, SetupError, Topic, talon};

pub(crate) const MOST_JUMPS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Folding {
    /// How the row is dealt.
    pub deal: Dealing,
    /// Whether the player may deal while a pile can move.
    pub moves: Compulsion,
    /// What may move once the stock is out.
    pub ending: Ending,
    /// The game is won with this many piles or fewer.
    pub goal: usize,
    /// What the player is told at the end.
    pub result: Outcome,
    /// How many places a pile may go: 1 is onto its neighbour.
    pub jumps: Vec<usize>,
    /// Which way a pile may go.
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Dealing {
    /// Every card at the start.
    All,
    /// A card at a time, each as a move.
    One,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Compulsion {
    /// The player may deal at any time.
    Optional,
    /// There is no dealing while a pile can move.
    Forced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    /// Any pile.
    PlayOn,
    /// Only the pile topped by the last card dealt.
    LastCard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    /// A win or a loss, by the goal.
    Goal,
    /// The number of piles left: the game is never lost.
    Piles,
}

impl Default for Folding {
    fn default() -> Self {
        Self {
            deal: Dealing::All,
            moves: Compulsion::Optional,
            ending: Ending::PlayOn,
            goal: 1,
            result: Outcome::Goal,
            jumps: vec![1, 3],
            direction: Direction::Left,
        }
    }
}

impl Folding {
    /// How many places to the left a pile may go. A negative number is to the right.
    pub fn reach(&self) -> impl Iterator<Item = isize> {
        let signs: &[isize] = match self.direction {
            Direction::Left => &[1],
            Direction::Right => &[-1],
            Direction::Both => &[1, -1],
        };
        signs.iter().flat_map(|sign| self.jumps.iter().map(move |&jump| sign * jump as isize))
    }

    fn reach_words(&self) -> Reach {
        Reach { distances: self.jumps.iter().fold(0, |set, jump| set | 1 << jump), direction: self.direction }
    }

    fn can_fold(&self, state: &State) -> bool {
        let mut found = false;
        self.candidates(state, &mut |candidate| found |= self.check(state, candidate).is_ok());
        found
    }
}

impl Mechanic for Folding {
    fn validate(&self, pack: &Pack) -> Result<(), RuleError> {
        let distinct = self.ending == Ending::PlayOn || (pack.decks, pack.suits) == (1, 4);
        RuleError::unless(
            distinct,
            "ending",
            "\"last-card\" needs one pack of four suits, so that no card has a twin",
        )?;
        let count = format_args!("list from 1 to {MOST_JUMPS} distances");
        RuleError::unless((1..=MOST_JUMPS).contains(&self.jumps.len()), "jumps", count)?;
        for (index, &jump) in self.jumps.iter().enumerate() {
            within("jumps", jump, 1..=DISTANCES.len())?;
            RuleError::unless(
                !self.jumps[..index].contains(&jump),
                "jumps",
                format_args!("{jump} is there twice"),
            )?;
        }
        within("goal", self.goal, 1..=52)
    }

    fn deal(&self, pack: &Pack, mut dealer: Dealer) -> Piles {
        let mut tableau = vec![Vec::new(); if self.deal == Dealing::All { pack.size() } else { 1 }];
        dealer.round(&mut tableau, Face::Up);
        Piles { tableau, stock: dealer.into_stock(), ..Piles::default() }
    }

    /// Any cards may make up a short pack.
    fn check_cards(&self, state: &State) -> Result<(), SetupError> {
        let (found, wanted) = (state.piles.cards().count(), state.pack.size());
        let is_short = wanted < Pack { cards: None, ..state.pack }.size();
        Census::of(&state.pack, &state.piles).check(is_short)?;
        require(found == wanted, || format!("this game has {wanted} cards, not {found}"))
    }

    fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        let piles = &mut state.piles;
        piles.tableau.retain(|pile| !pile.is_empty());
        piles.tableau.iter_mut().for_each(|pile| face_up(pile));
        Shape { tableau: piles.tableau.len(), stock: self.deal == Dealing::One, ..Shape::default() }
            .fit(piles)?;
        if let Some(last) = state.last {
            require(piles.cards().any(|laid| laid.card == last), || {
                format!("the last card, {last}, is not in play")
            })?;
        }
        state.last = state.last.filter(|_| piles.stock.is_empty());
        Ok(())
    }

    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        for (from, top) in state.piles.tableau.iter().filter_map(|pile| pile.last()).enumerate() {
            for to in self.reach().filter_map(|jump| from.checked_add_signed(-jump)) {
                offer(Move::shift(top.card, Place::Tableau(from as u8), Place::Tableau(to as u8)));
            }
        }
    }

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        match candidate {
            Move::Shift { card, from: from @ Place::Tableau(start), to: to @ Place::Tableau(end), twin } => {
                state.check_top(card, from, twin)?;
                let target = state.piles.top(to).ok_or(Reason::NoSuchPile(to))?;
                if self.reach().all(|jump| jump != isize::from(start) - isize::from(end)) {
                    return Err(Reason::OutOfReach(self.reach_words()));
                }
                Reason::NoMatch(card, target)
                    .unless(card.suit() == target.suit() || card.rank() == target.rank())?;
                Reason::Rule("only the last card dealt may move now")
                    .unless(state.last.is_none_or(|last| last == card))
            }
            Move::Draw => {
                talon::check_draw(&state.piles)?;
                let may_deal = self.moves == Compulsion::Optional || !self.can_fold(state);
                Reason::Rule("a pile can move, and must before the next card is dealt").unless(may_deal)
            }
            _ => Err(Reason::NoSuchMove),
        }
    }

    fn apply(&self, state: &mut State, legal: Move) {
        let piles = &mut state.piles;
        if let Move::Shift { from: from @ Place::Tableau(emptied), to, .. } = legal {
            piles.carry(from, 0, to);
            piles.tableau.remove(emptied.into());
        } else {
            piles.tableau.push(Vec::new());
            piles.turn_onto(Place::Stock, Place::Tableau((piles.tableau.len() - 1) as u8));
        }
    }

    fn settle(&self, state: &mut State) {
        if self.tracks_last_card() && state.piles.stock.is_empty() && state.last.is_none() {
            state.last = state.piles.tableau.last().and_then(|pile| pile.last()).map(|top| top.card);
        }
    }

    fn is_won(&self, state: &State) -> bool {
        state.piles.stock.is_empty() && state.piles.tableau.len() <= self.goal
    }

    fn score(&self, state: &State) -> i64 {
        (state.piles.tableau.len() + state.piles.stock.len()) as i64
    }

    fn lower_is_better(&self) -> bool {
        true
    }

    fn tracks_last_card(&self) -> bool {
        self.ending == Ending::LastCard
    }

    fn plays_on_after_a_win(&self) -> bool {
        true
    }

    fn describe(&self, pack: &Pack, words: &mut Words) {
        let goal =
            if self.goal == 1 { "a single pile".into() } else { format!("{} piles or fewer", self.goal) };
        words.say(
            Topic::Goal,
            match self.result {
                Outcome::Goal => format!("Fold the whole row into {goal}."),
                Outcome::Piles => {
                    format!("End with as few piles as you can. Reaching {goal} counts as a win.")
                }
            },
        );
        words.say(Topic::Setup, describe_pack(pack));
        words.say(
            Topic::Setup,
            match self.deal {
                Dealing::All => "Every card is dealt face up in one long row, each as a pile of its own.",
                Dealing::One => "One card starts the row, and the rest are the stock.",
            },
        );
        let fold = format!("Put a whole pile on the pile {}", self.reach_words());
        words.say(
            Topic::Moves,
            format!("{fold}, if their top cards share a suit or a rank. The row closes up."),
        );
        if self.ending == Ending::LastCard {
            words.say(
                Topic::Moves,
                "Once every card is dealt, only the pile topped by the last one may move.",
            );
        }
        let middle = pack.ranks.min(7);
        words.show(Topic::Moves, pack, [(middle, Suit::Hearts), (middle, Suit::Spades), (2, Suit::Spades)]);
        if self.deal == Dealing::One {
            words.say(Topic::Stock, "Deal the next card as a new pile at the right end of the row.");
            words.say(
                Topic::Stock,
                match self.moves {
                    Compulsion::Optional => "You may deal even when a pile could move.",
                    Compulsion::Forced => {
                        "You may not deal while a pile can move, though you choose which one does."
                    }
                },
            );
        }
        words.say(Topic::Score, "Each pile and each undealt card counts 1, and lower is better.");
    }
}
