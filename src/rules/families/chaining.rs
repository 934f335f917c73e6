//! Chaining: play a card one rank above or below the last onto the waste.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MOST_PILES, Mechanic, pack_suffices, within};
use crate::cards::{ACE, Card, Pack, Suit, rank_name};
use crate::rules::dealer::Dealer;
use crate::rules::piles::{numbered, turn_top_up};
use crate::rules::refusal::Reason;
use crate::rules::setup::{Shape, at_most_one_each, face_up, fit_column_faces, require};
use crate::rules::state::State;
use crate::rules::words::{Words, a_rank, count, describe_pack};
use crate::rules::{Face, Move, Peaks, Piles, Place, RuleError, SetupError, Topic, talon};

pub(crate) const MOST_HOLES: usize = 8;
pub(crate) const DRAW_COST: i64 = 5;
pub(crate) const PEAK_BONUS: i64 = 15;
pub(crate) const LAST_PEAK_BONUS: i64 = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Chaining {
    /// How the cards are laid out.
    pub shape: Spread,
    /// How many columns or peaks there are.
    pub width: usize,
    /// How many cards a column has, or how many rows a peak has.
    pub depth: usize,
    /// Which way up covered cards lie.
    pub covered: Face,
    /// Whether the Ace and the King are neighbours.
    pub wrap: bool,
    /// Whether a card from the tableau may go on a King.
    pub queens_on_kings: bool,
    /// A card, such as "AS", kept back to start the waste, or to be dealt last if the tableau takes the whole pack.
    /// Otherwise one is drawn, if any is left.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub starter: Option<Card>,
    /// How many piles take the cards. Several start empty, and the tableau must then hold the whole pack.
    pub holes: usize,
    /// How the game is scored.
    pub scoring: Scoring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Spread {
    /// Columns, of which the top card plays.
    Columns,
    /// Triangles in which two cards cover each one above them.
    Peaks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scoring {
    /// The cards left, or on a win minus the cards left in the stock. Lower is better.
    CardsLeft,
    /// Each card in a streak earns more than the last, draws cost, and peaks earn a bonus.
    Streaks,
}

impl Default for Chaining {
    fn default() -> Self {
        Self {
            shape: Spread::Columns,
            width: 7,
            depth: 5,
            covered: Face::Up,
            wrap: false,
            queens_on_kings: true,
            starter: None,
            holes: 1,
            scoring: Scoring::CardsLeft,
        }
    }
}

impl Chaining {
    pub fn peaks(&self) -> Option<Peaks> {
        (self.shape == Spread::Peaks).then_some(Peaks::upright(self.width, self.depth))
    }

    fn piles(&self) -> usize {
        self.peaks().map_or(self.width, Peaks::places)
    }

    /// How many cards the tableau is dealt.
    pub fn dealt(&self) -> usize {
        self.peaks().map_or(self.width * self.depth, Peaks::places)
    }

    /// Whether the tableau takes the whole pack, so that any card may start a chain.
    pub fn starts_empty(&self, pack: &Pack) -> bool {
        self.dealt() == pack.size()
    }

    /// A lone hole is the waste, and several are foundations.
    pub const fn foundations(&self) -> usize {
        if self.holes > 1 { self.holes } else { 0 }
    }

    pub fn targets(&self) -> impl Iterator<Item = Place> {
        (0..self.foundations() as u8).map(Place::Foundation).chain((self.holes == 1).then_some(Place::Waste))
    }

    /// Whether a tableau card of this rank may go on a waste top of that rank.
    pub fn follows(&self, pack: &Pack, rank: u8, top: u8) -> bool {
        let neighbours = pack.is_next_below(rank, top, self.wrap) || pack.is_next_below(top, rank, self.wrap);
        neighbours && (self.queens_on_kings || top != pack.ranks)
    }

    fn is_uncovered(&self, piles: &Piles, place: usize) -> bool {
        self.peaks().is_none_or(|peaks| peaks.is_uncovered(&piles.tableau, place))
    }

    fn check_follows(&self, pack: &Pack, rank: u8, top: u8) -> Result<(), Reason> {
        let mut followers = (ACE..=pack.ranks).filter(|&rank| self.follows(pack, rank, top));
        if self.follows(pack, rank, top) {
            return Ok(());
        }
        Err(match (followers.next(), followers.next()) {
            (Some(below), Some(above)) => Reason::NotNeighbours { top, below, above },
            (Some(only), None) => Reason::NotTheNeighbour { top, only },
            (None, _) => Reason::ChainEnded(top),
        })
    }

    /// What clearing this place has just earned.
    fn peak_bonus(&self, piles: &Piles, place: usize) -> i64 {
        match self.peaks() {
            Some(peaks) if place >= peaks.count => 0,
            Some(peaks) if piles.tableau[..peaks.count].iter().all(Vec::is_empty) => LAST_PEAK_BONUS,
            Some(_) => PEAK_BONUS,
            None => 0,
        }
    }
}

impl Mechanic for Chaining {
    fn validate(&self, pack: &Pack) -> Result<(), RuleError> {
        within("width", self.width, 1..=MOST_PILES)?;
        within("depth", self.depth, if self.peaks().is_some() { 2 } else { 1 }..=MOST_PILES)?;
        let in_pack = self.starter.is_none_or(|card| pack.copies(card) > 0);
        RuleError::unless(in_pack, "starter", "that card is not in the pack")?;
        pack_suffices("width", self.dealt(), pack)?;
        within("holes", self.holes, 1..=MOST_HOLES)?;
        let cause = format_args!("with several, the tableau must hold all {} cards", pack.size());
        RuleError::unless(self.holes == 1 || self.starts_empty(pack), "holes", cause)
    }

    fn deal(&self, pack: &Pack, mut dealer: Dealer) -> Piles {
        let mut starter = dealer.take(|next| Some(next.card) == self.starter);
        let mut tableau = vec![Vec::new(); self.piles()];
        (0..self.dealt() / self.piles()).for_each(|_| dealer.round(&mut tableau, self.covered));
        tableau[self.piles() - 1].extend(starter.take_if(|_| self.starts_empty(pack)));
        let mut piles =
            Piles { tableau, stock: dealer.into_stock(), waste: Vec::from_iter(starter), ..Piles::default() };
        piles.foundations = vec![Vec::new(); self.foundations()];
        if starter.is_none() {
            talon::draw(&mut piles, 1);
        }
        piles
    }

    fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        let piles = &mut state.piles;
        let (foundations, starts_empty) = (self.foundations(), self.starts_empty(&state.pack));
        let (stock, waste) = (!starts_empty, foundations == 0);
        Shape { tableau: self.piles(), foundations, stock, waste, ..Shape::default() }.fit(piles)?;
        require(starts_empty || !piles.waste.is_empty(), || "the waste needs a card to play on".into())?;
        if self.peaks().is_none() {
            return fit_column_faces(&mut piles.tableau, self.covered == Face::Down);
        }
        if self.covered == Face::Up {
            piles.tableau.iter_mut().for_each(|pile| face_up(pile));
        }
        at_most_one_each(&piles.tableau, Place::Tableau)
    }

    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        for (from, pile) in numbered(&state.piles.tableau, Place::Tableau) {
            if let Some(top) = pile.last() {
                self.targets().for_each(|to| offer(Move::shift(top.card, from, to)));
            }
        }
    }

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        match candidate {
            Move::Shift { card, from: from @ Place::Tableau(place), to, twin }
                if self.targets().any(|target| target == to) =>
            {
                state.check_top(card, from, twin)?;
                Reason::Covered(card).unless(self.is_uncovered(&state.piles, place.into()))?;
                state
                    .piles
                    .top(to)
                    .map_or(Ok(()), |top| self.check_follows(&state.pack, card.rank(), top.rank()))
            }
            Move::Shift { .. } if self.holes > 1 => {
                Err(Reason::Rule("cards go only from the tableau to a foundation"))
            }
            Move::Shift { .. } => Err(Reason::Rule("cards go only from the tableau to the waste")),
            Move::Draw => talon::check_draw(&state.piles),
            Move::Redeal => Err(Reason::NoPassLeft),
            Move::Pair(..) | Move::Discard { .. } => Err(Reason::NoSuchMove),
        }
    }

    fn apply(&self, state: &mut State, legal: Move) {
        if let Move::Shift { from: from @ Place::Tableau(place), to, .. } = legal {
            state.piles.turn_onto(from, to);
            state.tally.streak += 1;
            state.tally.points += state.tally.streak + self.peak_bonus(&state.piles, place.into());
        } else {
            talon::draw(&mut state.piles, 1);
            state.tally.streak = 0;
            state.tally.points -= DRAW_COST;
        }
    }

    fn settle(&self, state: &mut State) {
        for place in 0..state.piles.tableau.len() {
            let is_down = state.piles.tableau[place].last().is_some_and(|top| !top.up);
            if is_down && self.is_uncovered(&state.piles, place) {
                turn_top_up(&mut state.piles.tableau[place]);
            }
        }
    }

    fn is_won(&self, state: &State) -> bool {
        state.piles.tableau.iter().all(Vec::is_empty)
    }

    fn score(&self, state: &State) -> i64 {
        match self.scoring {
            Scoring::Streaks => state.tally.points,
            Scoring::CardsLeft if self.is_won(state) => -(state.piles.stock.len() as i64),
            Scoring::CardsLeft => state.piles.in_tableau() as i64,
        }
    }

    fn lower_is_better(&self) -> bool {
        self.scoring == Scoring::CardsLeft
    }

    fn describe(&self, pack: &Pack, words: &mut Words) {
        let (king, has_stock) = (rank_name(pack.ranks), self.dealt() + 1 < pack.size());
        let (spread, free) = match self.shape {
            Spread::Columns => {
                (format!("{} of {}", count(self.width, "column"), self.depth), "the top card of a column")
            }
            Spread::Peaks => {
                (format!("{} of {} rows", count(self.width, "peak"), self.depth), "an uncovered card")
            }
        };
        let (holes, hole) = match self.holes {
            1 => ("the waste".into(), "the waste"),
            several => (count(several, "foundation"), "a foundation"),
        };
        words.say(Topic::Goal, format!("Clear every card from the tableau onto {holes}."));
        words.say(Topic::Setup, describe_pack(pack));
        let start = match self.starter {
            _ if self.holes > 1 => "The foundations start empty, and any card may start one.".into(),
            _ if self.starts_empty(pack) => "The waste starts empty, and any card may start it.".into(),
            Some(card) => format!("The {} starts the waste.", card.name()),
            None => "One card starts the waste.".into(),
        };
        words.say(Topic::Setup, format!("{} cards lie in {spread}. {start}", self.dealt()));
        if let Some(card) = self.starter.filter(|_| self.starts_empty(pack)) {
            words.say(Topic::Setup, format!("The {} is dealt last.", card.name()));
        }
        if self.covered == Face::Down {
            words.say(Topic::Setup, "Covered cards lie face down, and turn up once nothing covers them.");
        }
        words.say(
            Topic::Moves,
            format!("Play {free} onto {hole} if it is one rank above or below the card there, in any suit."),
        );
        words.say(
            Topic::Moves,
            format!("Ace and {king} are {}neighbours.", if self.wrap { "" } else { "not " }),
        );
        if !self.queens_on_kings {
            let cover = if self.starts_empty(pack) { "No card" } else { "Only a card from the stock" };
            words.say(Topic::Moves, format!("{cover} can cover {}.", a_rank(pack.ranks)));
        }
        let middle = (pack.ranks - 1).min(7);
        let chain = [middle, middle - 1, middle, middle + 1];
        words.show(
            Topic::Moves,
            pack,
            chain.into_iter().zip([Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs]),
        );
        if has_stock {
            words.say(Topic::Stock, "Turn a card from the stock onto the waste whenever you like.");
            words.say(Topic::Stock, self.passes().describe());
        }
        match self.scoring {
            Scoring::CardsLeft => {
                words.say(Topic::Score, "Each card left in the tableau counts 1, and lower is better.");
                if has_stock {
                    words.say(Topic::Score, "A win scores minus the number of cards left in the stock.");
                }
            }
            Scoring::Streaks => {
                let streak = "The first card played after a draw earns 1, the next 2, and so on";
                words.say(Topic::Score, format!("{streak}. A draw costs {DRAW_COST}."));
                if self.peaks().is_some() {
                    words.say(
                        Topic::Score,
                        format!(
                            "Clearing a peak earns {PEAK_BONUS} more, and the last one {LAST_PEAK_BONUS}."
                        ),
                    );
                }
            }
        }
    }
}
