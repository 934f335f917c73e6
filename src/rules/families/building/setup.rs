//! Checks a written position of a building game.

use super::model::Faces;
use super::{Bases, Deals, Foundation, Ladder, Model, Take, Zone};
use crate::rules::refusal::Reason;
use crate::rules::setup::{Shape, at_most_one, check_down_under_up, face_up, require};
use crate::rules::state::State;
use crate::rules::{Laid, Piles, Place, SetupError};

impl Model {
    pub(super) fn admit(&self, state: &mut State) -> Result<(), SetupError> {
        let shape = Shape {
            tableau: self.piles_in(Zone::Tableau),
            foundations: self.foundations.len(),
            cells: self.piles_in(Zone::Cells),
            stock: self.stock.deals != Deals::None,
            waste: self.has_waste(),
            reserve: self.piles_in(Zone::Reserve) == 1,
            reserves: self.numbered_reserves(),
        };
        shape.fit(&mut state.piles)?;
        self.admit_groups(&mut state.piles)?;
        self.admit_base(state)?;
        for (index, foundation) in self.foundations.iter().enumerate() {
            match foundation.take {
                Take::Cards => self.admit_single_cards(state, index)?,
                Take::Suits | Take::Ranks => {
                    self.admit_batches(foundation, &state.piles.foundations[index], index)?
                }
            }
        }
        // Batches fill a set from its first pile.
        let mut rest = &mut state.piles.foundations[..];
        for set in self.foundations.chunk_by(|one, next| one.set == next.set) {
            let piles;
            (piles, rest) = rest.split_at_mut(set.len());
            piles.sort_by_key(|pile| set[0].take != Take::Cards && pile.is_empty());
        }
        Ok(())
    }

    fn admit_groups(&self, piles: &mut Piles) -> Result<(), SetupError> {
        for (index, group) in self.groups.iter().enumerate() {
            for &place in &group.places {
                let pile = piles.pile_mut(place);
                match group.faces {
                    Faces::Up => face_up(pile),
                    Faces::Down => pile.iter_mut().for_each(|laid| *laid = Laid::new(laid.card, false)),
                    Faces::DownUnderUp => check_down_under_up(pile, place)?,
                    Faces::Mixed => {}
                }
                if let Some(limit) = group.limit.filter(|_| !self.deals_again_to(index)) {
                    require(pile.len() <= limit, || {
                        format!("{place} holds {} cards, and its limit is {limit}", pile.len())
                    })?;
                }
            }
        }
        self.centre().map_or(Ok(()), |centre| at_most_one(piles.pile_mut(centre), centre))
    }

    fn admit_base(&self, state: &mut State) -> Result<(), SetupError> {
        if state.piles.founded() > 0 {
            state.base = None;
        }
        let ranks = self.pack.ranks;
        require(state.base.is_none_or(|base| (1..=ranks).contains(&base)), || {
            format!("the base is a rank from 1 to {ranks}")
        })?;
        // A first card whose rank is not listed starts no foundation, and leaves the base to the player.
        let is_listed = self.foundations.iter().any(|own| matches!(own.ladder, Ladder::Listed(_)));
        let needs_base = matches!(self.bases, Bases::FirstCard | Bases::Beak) && !is_listed;
        require(!needs_base || self.base(state).is_some(), || {
            "the foundations need a card to show their base rank".into()
        })
    }

    fn admit_single_cards(&self, state: &State, index: usize) -> Result<(), SetupError> {
        let (foundations, base) = (&state.piles.foundations, self.base(state));
        for (height, laid) in foundations[index].iter().enumerate() {
            self.check_founding(foundations, base, index, height, laid.card).map_err(|reason| {
                let (place, card) = (Place::Foundation(index as u8), laid.card);
                SetupError(match reason {
                    Reason::FoundationWants(wanted) => format!("{place} has {card} where it takes {wanted}"),
                    Reason::FoundationFull => format!("{place} has {card} where it takes no more cards"),
                    other => format!("{place} has {card} where {other}"),
                })
            })?;
        }
        Ok(())
    }

    fn admit_batches(&self, foundation: &Foundation, pile: &[Laid], index: usize) -> Result<(), SetupError> {
        let (place, batch) = (Place::Foundation(index as u8), foundation.batch(&self.pack));
        let kind = if foundation.take == Take::Suits { "suit" } else { "rank" };
        require(pile.len().is_multiple_of(batch), || format!("{place} holds only part of a {kind}"))?;
        require(pile.len() <= foundation.capacity, || {
            format!("{place} holds {} cards at most", foundation.capacity)
        })?;
        let is_whole = pile.chunks(batch).all(|cards| foundation.is_batch(&self.pack, cards));
        require(is_whole, || format!("{place} holds cards that are not a whole {kind} in order"))
    }
}
