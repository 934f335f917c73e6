//! The moves and scores of a building game.

use super::{Building, Centre, Deals, Discard, Reserve, Runs, Scoring, Spaces, Take};
use crate::cards::{Card, Pack};
use crate::rules::dealer::Dealer;
use crate::rules::families::{Mechanic, check_founding};
use crate::rules::piles::{numbered, turn_top_up, twins_above};
use crate::rules::position::State;
use crate::rules::refusal::Reason;
use crate::rules::words::Words;
use crate::rules::{Laid, Move, Passes, Piles, Place, RuleError, SetupError, talon};

impl Building {
    /// The cards that leave with this one.
    fn lifted<'a>(&self, state: &'a State, card: Card, from: Place, twin: u8) -> Result<&'a [Laid], Reason> {
        let (pile, depth) = (state.pile(from)?, state.depth_of(card, from, twin)?);
        match from {
            Place::Tableau(_) => return Ok(&pile[depth..]),
            Place::Reserve if self.reserve == Reserve::Open => return Ok(&pile[depth..=depth]),
            Place::Foundation(_) => {
                Reason::Rule("cards stay on the foundations").unless(self.foundations.worry_back)?;
                Reason::Rule("a foundation keeps its first card")
                    .unless(depth > 0 || !self.foundations.base_varies())?;
            }
            _ => {}
        }
        Reason::Covered(card).unless(depth + 1 == pile.len())?;
        Ok(&pile[depth..])
    }

    fn check_shift(&self, state: &State, card: Card, from: Place, to: Place, twin: u8) -> Result<(), Reason> {
        let cards = self.lifted(state, card, from, twin)?;
        let target = state.pile(to)?;
        Reason::SamePile.unless(from != to)?;
        match (from, to) {
            (_, Place::Tableau(column)) => self.check_onto_column(state, cards, from, column.into()),
            (Place::Foundation(_), _) => Err(Reason::Rule("a card leaves a foundation only for a column")),
            (_, Place::Foundation(index)) if self.foundations.take == Take::Suits => {
                Reason::Rule("only a complete suit is removed").unless(is_whole_suit(&state.pack, cards))?;
                let is_next = first_empty_foundation(&state.piles) == Some(index);
                Reason::Rule("a complete suit goes to the first empty foundation").unless(is_next)
            }
            (_, Place::Foundation(index)) => {
                Reason::Covered(card).unless(cards.len() == 1)?;
                let base = self.foundations.base(&state.piles);
                check_founding(card, self.foundations.wanted(&state.pack, base, index.into(), target.len()))
            }
            (Place::Cell(_), Place::Cell(_)) => Err(Reason::Rule("that card is already in a cell")),
            (_, Place::Cell(_)) => {
                Reason::Rule("a cell holds one card").unless(cards.len() + target.len() == 1)
            }
            _ => Err(Reason::Rule("no card can be put there")),
        }
    }

    fn check_onto_column(
        &self,
        state: &State,
        cards: &[Laid],
        from: Place,
        column: usize,
    ) -> Result<(), Reason> {
        let (card, parent) = (cards[0].card, state.piles.tableau[column].last().map(|top| top.card));
        if let Some(centre) = self.tableau.reserve_pile() {
            if column == centre {
                return Reason::Rule("the centre takes one card, from the waste")
                    .unless(parent.is_none() && from == Place::Waste);
            } else if from == Place::Tableau(centre as u8) {
                Reason::Rule("the centre card goes only to a foundation or a space")
                    .unless(parent.is_none())?;
            } else if let Place::Tableau(_) = from {
                Reason::Rule("a space is filled from the waste or the centre").unless(parent.is_some())?;
            }
        }
        match parent {
            Some(parent) => self.check_builds_on(&state.pack, card, parent)?,
            None => self.check_fills_space(state, card)?,
        }
        match from {
            Place::Tableau(_) => self.check_run(state, cards, from, parent.is_none()),
            _ => Ok(()),
        }
    }

    fn check_builds_on(&self, pack: &Pack, card: Card, parent: Card) -> Result<(), Reason> {
        if self.tableau.builds_on(pack, card, parent) {
            Ok(())
        } else if card.rank() == pack.ranks && !self.tableau.wrap {
            Err(Reason::NoParent(card.rank()))
        } else {
            Err(Reason::Misbuilt { card, build: self.tableau.build, parent: pack.rank_above(card.rank(), 1) })
        }
    }

    fn check_fills_space(&self, state: &State, card: Card) -> Result<(), Reason> {
        match self.tableau.spaces {
            Spaces::Any => Ok(()),
            Spaces::None => Err(Reason::Rule("an empty column stays empty")),
            Spaces::Kings => {
                let rank = self.highest_rank(&state.pack, &state.piles);
                Reason::SpaceWants(rank).unless(card.rank() == rank)
            }
        }
    }

    fn check_run(&self, state: &State, cards: &[Laid], from: Place, into_space: bool) -> Result<(), Reason> {
        let holds_together =
            cards.windows(2).all(|pair| self.tableau.goes_along(&state.pack, pair[1].card, pair[0].card));
        let falls_apart = match self.tableau.runs {
            Runs::Single => "cards move one at a time",
            Runs::Suit => "only a run of one suit moves together",
            _ => "only a built run moves together",
        };
        Reason::Rule(falls_apart).unless(holds_together)?;
        match self.tableau.runs {
            Runs::Whole => {
                let face_up = state.pile(from)?.iter().filter(|laid| laid.up).count();
                Reason::Rule("a column's face-up cards move all together or not at all")
                    .unless(cards.len() == face_up)
            }
            Runs::Supermove if cards.len() > 1 => {
                let most = self.longest_supermove(&state.piles, into_space);
                Reason::TooMany(most).unless(cards.len() <= most)
            }
            _ => Ok(()),
        }
    }

    /// Each empty cell adds a card, and each empty column that takes any card doubles the number.
    fn longest_supermove(&self, piles: &Piles, into_space: bool) -> usize {
        let empty = |piles: &[Vec<Laid>]| piles.iter().filter(|pile| pile.is_empty()).count();
        let spaces_help = self.tableau.spaces == Spaces::Any && self.tableau.centre == Centre::Pile;
        let spaces = if spaces_help { empty(&piles.tableau) - usize::from(into_space) } else { 0 };
        // Eight doublings are more than the largest pack.
        (empty(&piles.cells) + 1) << spaces.min(8)
    }

    fn check_draw(&self, piles: &Piles) -> Result<(), Reason> {
        talon::check_draw(piles)?;
        let needs_full_columns = self.stock.deals == Deals::Columns && !self.stock.deal_on_empty;
        Reason::Rule("fill every empty column before you deal")
            .unless(!needs_full_columns || !piles.tableau.iter().any(Vec::is_empty))
    }

    fn shift(&self, state: &mut State, card: Card, from: Place, to: Place, twin: u8) {
        let Ok(depth) = state.depth_of(card, from, twin) else { return };
        if from == Place::Reserve {
            let laid = state.piles.reserve.remove(depth);
            state.piles.pile_mut(to).push(laid);
        } else {
            state.piles.carry(from, depth, to);
        }
    }

    fn count_points(&self, state: &mut State, played: Move) {
        const FREE_REDEALS: u32 = 3;
        match (self.scoring, played) {
            (Scoring::Standard, Move::Shift { from, to, .. }) => {
                state.tally.earn(match (from, to) {
                    (_, Place::Foundation(_)) => 10,
                    (Place::Waste, Place::Tableau(_)) => 5,
                    (Place::Foundation(_), _) => -15,
                    _ => 0,
                });
                if matches!(from, Place::Tableau(_)) && turn_top_up(state.piles.pile_mut(from)) {
                    state.tally.earn(5);
                }
            }
            (Scoring::Standard, Move::Redeal) if self.stock.draw == 1 => state.tally.earn(-100),
            (Scoring::Standard, Move::Redeal) if state.redeals > FREE_REDEALS => state.tally.earn(-20),
            (Scoring::Moves, Move::Shift { to: Place::Foundation(_), .. })
                if self.foundations.take == Take::Suits => {}
            (Scoring::Moves, _) => state.tally.points -= 1,
            _ => {}
        }
    }

    /// Removes a complete suit from the top of a column, if the rules do that by themselves.
    fn discard_suit(&self, state: &mut State, column: usize) -> bool {
        let pile = &state.piles.tableau[column];
        if (self.foundations.take, self.foundations.discard) == (Take::Suits, Discard::Auto)
            && let Some(depth) = pile.len().checked_sub(state.pack.ranks.into())
            && is_whole_suit(&state.pack, &pile[depth..])
            && let Some(foundation) = first_empty_foundation(&state.piles)
        {
            state.piles.carry(Place::Tableau(column as u8), depth, Place::Foundation(foundation));
            return true;
        }
        false
    }
}

fn is_whole_suit(pack: &Pack, cards: &[Laid]) -> bool {
    let in_order = |(laid, rank): (&Laid, u8)| laid.up && laid.card == Card::new(rank, cards[0].card.suit());
    cards.len() == usize::from(pack.ranks) && cards.iter().zip((1..=pack.ranks).rev()).all(in_order)
}

fn first_empty_foundation(piles: &Piles) -> Option<u8> {
    piles.foundations.iter().position(Vec::is_empty).map(|index| index as u8)
}

impl Mechanic for Building {
    fn validate(&self, pack: &Pack) -> Result<(), RuleError> {
        self.validate_rules(pack)
    }

    fn deal(&self, pack: &Pack, dealer: Dealer) -> Piles {
        self.lay_out(pack, dealer)
    }

    fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        self.admit_piles(state)
    }

    fn candidates(&self, state: &State, offer: &mut dyn FnMut(Move)) {
        let Piles { tableau, foundations, cells, .. } = &state.piles;
        for (from, pile) in state.piles.iter() {
            let any_depth = matches!(from, Place::Tableau(_) | Place::Reserve);
            let deepest = if any_depth { 0 } else { pile.len().saturating_sub(1) };
            for depth in (deepest..pile.len()).filter(|&depth| pile[depth].up) {
                let (card, twin) = (pile[depth].card, twins_above(pile, depth));
                let may_fit = |pile: &[Laid]| {
                    pile.last().is_none_or(|top| self.tableau.builds_on(&state.pack, card, top.card))
                };
                let columns = numbered(tableau, Place::Tableau).filter(|(_, pile)| may_fit(pile));
                let is_buried = matches!(from, Place::Tableau(_))
                    && depth + 1 < pile.len()
                    && self.foundations.take == Take::Cards;
                let others = numbered(foundations, Place::Foundation).chain(numbered(cells, Place::Cell));
                for (to, _) in others.take_while(|_| !is_buried).chain(columns) {
                    offer(Move::Shift { card, from, to, twin });
                }
            }
        }
    }

    fn check(&self, state: &State, candidate: Move) -> Result<(), Reason> {
        match candidate {
            Move::Shift { card, from, to, twin } => self.check_shift(state, card, from, to, twin),
            Move::Draw if self.stock.deals != Deals::None => self.check_draw(&state.piles),
            Move::Redeal if self.stock.deals == Deals::Waste => talon::check_redeal(state, self.stock.passes),
            _ => Err(Reason::NoSuchMove),
        }
    }

    fn apply(&self, state: &mut State, legal: Move) {
        match legal {
            Move::Shift { card, from, to, twin } => self.shift(state, card, from, to, twin),
            Move::Redeal => talon::redeal(state),
            _ if self.stock.deals == Deals::Waste => talon::draw(&mut state.piles, self.stock.draw),
            _ => (0..self.tableau.piles)
                .for_each(|column| state.piles.turn_onto(Place::Stock, Place::Tableau(column as u8))),
        }
        self.count_points(state, legal);
    }

    fn settle(&self, state: &mut State) {
        for column in 0..self.tableau.piles {
            turn_top_up(&mut state.piles.tableau[column]);
            while self.discard_suit(state, column) {
                turn_top_up(&mut state.piles.tableau[column]);
            }
            if self.reserve == Reserve::Filling && state.piles.tableau[column].is_empty() {
                state.piles.turn_onto(Place::Reserve, Place::Tableau(column as u8));
            }
        }
        turn_top_up(&mut state.piles.reserve);
    }

    fn is_won(&self, state: &State) -> bool {
        state.piles.founded() == state.pack.size()
    }

    fn score(&self, State { pack, piles, tally, .. }: &State) -> i64 {
        let capacity = self.foundations.capacity(pack);
        let complete = piles.foundations.iter().filter(|foundation| foundation.len() == capacity).count();
        match self.scoring {
            Scoring::Cards => piles.founded() as i64,
            Scoring::Standard => tally.points,
            Scoring::Vegas => 5 * piles.founded() as i64 - pack.size() as i64,
            Scoring::Moves => 500 + tally.points + 100 * complete as i64,
        }
    }

    fn passes(&self) -> Passes {
        if self.stock.deals == Deals::Waste { self.stock.passes } else { Passes::Limited(1) }
    }

    fn describe(&self, pack: &Pack, words: &mut Words) {
        self.describe_goal(pack, words);
        self.describe_deal(pack, words);
        self.describe_moves(pack, words);
        self.describe_stock(words);
        self.describe_score(pack, words);
        self.show_examples(pack, words);
    }
}
