//! Winnable deals that were found ahead of time, so that one is there when a player asks.

use std::num::NonZeroUsize;

use lru::LruCache;

use super::deals::WinnableDeal;
use crate::app::base::{Code, Failure, Result};
use crate::coach::Grade;
use crate::rules::Game;

const SHELVES: NonZeroUsize = NonZeroUsize::new(64).unwrap();
const DEALS_A_SHELF: usize = 3;

pub(crate) struct DealPool(LruCache<(Game, Option<&'static str>), Shelf>);

/// The deals of one game and grade.
#[derive(Default)]
pub(crate) struct Shelf {
    deals: Vec<WinnableDeal>,
    is_being_filled: bool,
    /// Why no deal can be had. There is no further search until a player has been told.
    refusal: Option<Failure>,
}

impl Default for DealPool {
    fn default() -> Self {
        Self(LruCache::new(SHELVES))
    }
}

impl DealPool {
    pub(crate) fn shelf(&mut self, game: &Game, grade: Option<Grade>) -> &mut Shelf {
        self.0.get_or_insert_mut((game.clone(), grade.map(Grade::name)), Shelf::default)
    }
}

impl Shelf {
    pub(crate) fn take(&mut self) -> Option<Result<WinnableDeal>> {
        self.deals.pop().map(Ok).or_else(|| self.refusal.take().map(Err))
    }

    /// Whether the caller should look for a deal, and [`Shelf::put`] what comes of that.
    pub(crate) fn order(&mut self) -> bool {
        let is_needed = self.deals.len() < DEALS_A_SHELF && self.refusal.is_none() && !self.is_being_filled;
        self.is_being_filled |= is_needed;
        is_needed
    }

    pub(crate) fn put(&mut self, found: Result<WinnableDeal>) {
        self.is_being_filled = false;
        match found {
            Ok(deal) => self.deals.push(deal),
            Err(failure) => self.refusal = Some(failure).filter(|failure| failure.code == Code::Refused),
        }
    }
}
