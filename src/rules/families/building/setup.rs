//! Checks a written position of a building game.

use super::{Building, Deals, Reserve, Take};
use crate::cards::Card;
use crate::rules::position::State;
use crate::rules::setup::{Shape, at_most_one, check_foundations, face_up, fit_column_faces, require};
use crate::rules::{Laid, Place, SetupError};

impl Building {
    pub(super) fn admit_piles(&self, state: &mut State) -> Result<(), SetupError> {
        let piles = &mut state.piles;
        let shape = Shape {
            tableau: self.tableau.piles,
            foundations: self.foundations.count(&state.pack),
            cells: self.cells,
            stock: self.stock.deals != Deals::None,
            waste: self.stock.deals == Deals::Waste,
            reserve: self.has_reserve(),
            reserves: 0,
        };
        shape.fit(piles)?;
        fit_column_faces(&mut piles.tableau, self.deals_down())?;
        match self.reserve {
            Reserve::Open => face_up(&mut piles.reserve),
            Reserve::Stacked | Reserve::Filling => {
                piles.reserve.iter_mut().for_each(|laid| *laid = Laid::new(laid.card, false))
            }
        }
        if let Some(centre) = self.tableau.reserve_pile() {
            at_most_one(&piles.tableau[centre], Place::Tableau(centre as u8))?;
        }
        match self.foundations.take {
            Take::Cards => self.admit_single_cards(state),
            Take::Suits => admit_whole_suits(state),
        }
    }

    fn admit_single_cards(&self, State { pack, piles, .. }: &State) -> Result<(), SetupError> {
        let has_base = !self.foundations.base_varies() || piles.founded() > 0;
        require(has_base, || "the foundations need a card to show their base rank".into())?;
        let base = self.foundations.base(piles);
        check_foundations(&piles.foundations, |foundation, height| {
            self.foundations.wanted(pack, base, foundation, height)
        })
    }
}

fn admit_whole_suits(State { pack, piles, .. }: &mut State) -> Result<(), SetupError> {
    let ranks = usize::from(pack.ranks);
    let foundations = &piles.foundations;
    check_foundations(foundations, |index, height| {
        (height < ranks).then(|| Card::new((ranks - height) as u8, foundations[index][0].card.suit()))
    })?;
    if let Some(index) = foundations.iter().position(|pile| !pile.is_empty() && pile.len() < ranks) {
        return Err(SetupError(format!("f{} holds only part of a suit", index + 1)));
    }
    piles.foundations.sort_by_key(Vec::is_empty);
    Ok(())
}
