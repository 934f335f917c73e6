//! Gaps: a card moves into the gap after the one below it in its suit, until each row is a suit in order.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mechanic, within};
use crate::cards::{ACE, Card, Pack, Shuffler, Suit, rank_name};
use crate::rules::dealer::Dealer;
use crate::rules::piles::numbered;
use crate::rules::refusal::Reason;
use crate::rules::setup::{Census, Shape, at_most_one_each, face_up, require};
use crate::rules::state::State;
use crate::rules::words::{Words, a_rank, count, describe_pack};
use crate::rules::{Face, Laid, Move, Passes, Piles, Place, RuleError, SetupError, Topic};

const MOST_REDEALS: usize = 19;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Gaps {
    /// What the deal does with the Aces, which makes the gaps.
    pub aces: Aces,
    /// How often the cards that are not yet in order may be shuffled and dealt again.
    pub redeals: u32,
    /// Where a redeal leaves the gaps.
    pub new_gaps: NewGaps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Aces {
    /// They are dealt and then leave the game, so rows start with a 2.
    Removed,
    /// They are dealt and then moved to the start of the rows.
    Moved,
    /// They start the rows, each with a gap after it.
    First,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum NewGaps {
    /// After the cards that are in order in each row.
    AfterRuns,
    /// Anywhere among the cards dealt again.
    Random,
}

impl Default for Gaps {
    fn default() -> Self {
        Self { aces: Aces::Removed, redeals: 2, new_gaps: NewGaps::AfterRuns }
    }
}

impl Gaps {
    /// The rank that starts a row.
    pub fn base(&self) -> u8 {
        if self.aces == Aces::Removed { ACE + 1 } else { ACE }
    }

    /// The places in a row: a whole suit, and a gap.
    pub fn width(&self, pack: &Pack) -> usize {
        usize::from(pack.ranks - self.base()) + 2
    }

    /// How many cards are in order from the start of a row.
    fn run_of(&self, row: &[Vec<Laid>]) -> usize {
        let Some(first) = row[0].last() else { return 0 };
        let is_next = |&(place, rank): &(&Vec<Laid>, u8)| {
            place.last().is_some_and(|laid| (laid.card.rank(), laid.card.suit()) == (rank, first.card.suit()))
        };
        row.iter().zip(self.base()..).take_while(is_next).count()
    }

    /// How many cards are in order, in all the rows.
    pub fn in_order(&self, pack: &Pack, piles: &Piles) -> usize {
        piles.tableau.chunks(self.width(pack)).map(|row| self.run_of(row)).sum()
    }

    /// Shuffles the places after the `runs` that begin the rows, whatever stands for a card. A gap is the default.
    pub fn redeal<T: Default + PartialEq>(&self, places: &mut [T], runs: &[usize], shuffler: &mut Shuffler) {
        let width = places.len() / runs.len();
        let open: Vec<usize> =
            (0..places.len()).filter(|place| place % width >= runs[place / width]).collect();
        let gathered = open.iter().map(|&place| std::mem::take(&mut places[place]));
        let mut cards: Vec<T> = gathered.filter(|card| *card != T::default()).collect();
        shuffler.shuffle(&mut cards);
        let gaps: Vec<usize> = match self.new_gaps {
            NewGaps::AfterRuns => runs.iter().enumerate().map(|(row, run)| row * width + run).collect(),
            NewGaps::Random => shuffler.picking(|pick_below| {
                let mut gaps = Vec::new();
                while gaps.len() < runs.len() {
                    let picked = open[pick_below(open.len())];
                    gaps.extend((!gaps.contains(&picked)).then_some(picked));
                }
                gaps
            }),
        };
        for place in open.into_iter().filter(|place| !gaps.contains(place)) {
            places[place] = cards.pop().unwrap_or_default();
        }
    }

    fn check_gap(&self, state: &State, card: Card, gap: usize) -> Result<(), Reason> {
        if gap.is_multiple_of(self.width(&state.pack)) {
            return Reason::RowWants(self.base()).unless(card.rank() == self.base());
        }
        let left =
            state.piles.tableau[gap - 1].last().ok_or(Reason::Rule("no card fills a gap after a gap"))?.card;
        Reason::NothingFollows(left.rank()).unless(left.rank() < state.pack.ranks)?;
        let wanted = Card::new(left.rank() + 1, left.suit());
        Reason::GapWants(wanted).unless(card == wanted)
    }
}

impl Mechanic for Gaps {
    fn validate(&self, _: &Pack) -> Result<(), RuleError> {
        within("redeals", self.redeals as usize, 0..=MOST_REDEALS)
    }

    fn deal(&self, pack: &Pack, mut dealer: Dealer) -> Piles {
        let width = self.width(pack);
        let mut tableau = vec![Vec::new(); pack.sequences() * width];
        let mut aces = Vec::new();
        if self.aces == Aces::First {
            aces.extend((0..pack.sequences()).filter_map(|row| {
                dealer.take(|next| next.card.rank() == ACE && next.sequence % 4 == row / pack.decks)
            }));
        }
        let skipped = match self.aces {
            Aces::Removed => 0,
            Aces::Moved => 1,
            Aces::First => 2,
        };
        tableau.chunks_mut(width).for_each(|row| dealer.round(&mut row[skipped..], Face::Up));
        aces.extend(tableau.iter_mut().filter_map(|place| place.pop_if(|laid| laid.card.rank() == ACE)));
        if self.aces != Aces::Removed {
            tableau.iter_mut().step_by(width).zip(aces).for_each(|(start, ace)| start.push(ace));
        }
        Piles { tableau, ..Piles::default() }
    }

    fn check_cards(&self, state: &State) -> Result<(), SetupError> {
        if let Some(ace) = state.piles.cards().find(|laid| laid.card.rank() < self.base()) {
            return require(false, || {
                format!("this game is played without Aces, so {} cannot be there", ace.card)
            });
        }
        let mut census = Census::of(&state.pack, &state.piles);
        census.missing.retain(|card| card.rank() >= self.base());
        census.check(false)
    }

    fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        let (tableau, piles) = (state.pack.sequences() * self.width(&state.pack), &mut state.piles);
        Shape { tableau, ..Shape::default() }.fit(piles)?;
        piles.tableau.iter_mut().for_each(|place| face_up(place));
        at_most_one_each(&piles.tableau, Place::Tableau)
    }

    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        let places = || numbered(&state.piles.tableau, Place::Tableau);
        for (gap, (to, _)) in places().enumerate().filter(|(_, (_, place))| place.is_empty()) {
            let cards = places().filter_map(|(from, place)| Some((place.last()?.card, from)));
            let fitting = cards.filter(|&(card, _)| self.check_gap(state, card, gap).is_ok());
            fitting.for_each(|(card, from)| offer(Move::shift(card, from, to)));
        }
    }

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        match candidate {
            Move::Shift { card, from, to: to @ Place::Tableau(gap), twin } => {
                state.check_top(card, from, twin)?;
                Reason::Rule("a card moves only into a gap").unless(state.pile(to)?.is_empty())?;
                self.check_gap(state, card, gap.into())
            }
            Move::Shift { .. } => Err(Reason::Rule("a card moves only into a gap")),
            Move::Redeal => Reason::Rule("there is no redeal left").unless(state.redeals < self.redeals),
            Move::Draw | Move::Pair(..) | Move::Discard { .. } => Err(Reason::NoSuchMove),
        }
    }

    fn apply(&self, state: &mut State, legal: Move) {
        if let Move::Shift { from, to, .. } = legal {
            return state.piles.carry(from, 0, to);
        }
        let places = &mut state.piles.tableau;
        let runs: Vec<usize> = places.chunks(self.width(&state.pack)).map(|row| self.run_of(row)).collect();
        self.redeal(places, &runs, state.shuffler.get_or_insert(Shuffler::UNKNOWN));
        state.redeals += 1;
    }

    fn settle(&self, _: &mut State) {}

    fn is_won(&self, state: &State) -> bool {
        let width = self.width(&state.pack);
        state.piles.tableau.chunks(width).all(|row| self.run_of(row) + 1 == width)
    }

    fn score(&self, state: &State) -> i64 {
        self.in_order(&state.pack, &state.piles) as i64
    }

    fn passes(&self) -> Passes {
        Passes::Limited(self.redeals + 1)
    }

    fn reshuffles(&self) -> bool {
        self.redeals > 0
    }

    fn describe(&self, pack: &Pack, words: &mut Words) {
        let (base, rows) = (self.base(), format!("{} of {}", count(pack.sequences(), "row"), pack.ranks));
        let (lowest, highest) = (rank_name(base), rank_name(pack.ranks));
        words.say(
            Topic::Goal,
            format!("Put each row in order, in one suit, from {lowest} at the left to {highest}."),
        );
        words.show(Topic::Goal, pack, (base..=pack.ranks).take(3).map(|rank| (rank, Suit::Hearts)));
        words.say(Topic::Setup, describe_pack(pack));
        words.say(Topic::Setup, match self.aces {
            Aces::Removed => format!("The cards lie face up in {rows}. The Aces are then taken away, which leaves the gaps."),
            Aces::Moved => format!("The cards lie face up in {rows}. Each Ace then moves to a new place at the start of a row, and leaves a gap."),
            Aces::First => format!("The cards lie face up in {rows}. Each row starts with an Ace, and has a gap after it."),
        });
        words.say(
            Topic::Moves,
            "Fill a gap with the card that follows the one on its left: the same suit, and one rank higher.",
        );
        if self.aces == Aces::Removed {
            words.say(Topic::Moves, format!("A gap at the start of a row takes any {lowest}."));
        }
        words.say(
            Topic::Moves,
            format!("No card fills a gap after {}, or after another gap.", a_rank(pack.ranks)),
        );
        if self.redeals > 0 {
            let times = match self.redeals {
                1 => "once".into(),
                2 => "twice".into(),
                more => format!("{more} times"),
            };
            words.say(Topic::Moves, format!("You may redeal {times}, whenever you like. The cards that are in order from the start of a row stay, and the rest are shuffled and dealt again."));
            words.say(
                Topic::Moves,
                match self.new_gaps {
                    NewGaps::AfterRuns => {
                        "A redeal leaves a gap in each row, right after the cards that stayed."
                    }
                    NewGaps::Random => "A redeal leaves the gaps at random among the cards dealt again.",
                },
            );
        }
        words.say(Topic::Score, "Each card that is in order from the start of its row counts 1.");
    }
}
