//! Refusing pairing rules that cannot work, and words that the shape would ignore.

use super::{CloseUp, Form, Likeness, MOST_IN_A_GRID, Neighbours, Pairing, Refill, Spread};
use crate::cards::{ACE, Pack};
use crate::rules::families::{MOST_PILES, pack_suffices, within};
use crate::rules::{Face, RuleError};

const MOST_DRAWN: usize = 10;

impl Pairing {
    pub(super) fn check_words(&self, pack: &Pack) -> Result<(), RuleError> {
        self.check_size(pack)?;
        self.check_fit_to_shape()?;
        within("draw", self.draw, 1..=MOST_DRAWN)?;
        within("reserves", self.reserves, 0..=pack.size() - self.dealt())?;
        let (dealt, whole) = (self.dealt(), pack.size());
        let left_over =
            format_args!("these hold {dealt} of the {whole} cards: deal the rest too, or add `reserves`");
        RuleError::unless(dealt == whole || self.has_stock() || self.reserves > 0, "columns", left_over)?;
        let hidden = self.cover_pair && self.covered == Face::Down;
        RuleError::unless(!hidden, "cover-pair", "a card that lies face down cannot pair with its cover")?;
        self.check_matching(pack)
    }

    fn check_size(&self, pack: &Pack) -> Result<(), RuleError> {
        within("pyramids", self.pyramids, 1..=MOST_PILES)?;
        within("width", self.width, 1..=MOST_IN_A_GRID)?;
        within("rows", self.rows, if self.peaks().is_some() { 2 } else { 1 }..=MOST_PILES)?;
        if self.shape == Form::Columns {
            let advice = "list how many cards each column has, as in [4, 4, 4]";
            RuleError::unless(!self.columns.is_empty(), "columns", advice)?;
            self.columns.iter().try_for_each(|&cards| within("columns", cards, 1..=pack.size()))?;
            return pack_suffices("columns", self.dealt(), pack);
        }
        let is_playable = self.shape != Form::Grid || (2..=MOST_IN_A_GRID).contains(&self.piles());
        RuleError::unless(is_playable, "rows", format_args!("a grid has from 2 to {MOST_IN_A_GRID} places"))?;
        pack_suffices("rows", self.dealt(), pack)
    }

    fn check_fit_to_shape(&self) -> Result<(), RuleError> {
        let (is_grid, is_columns) = (self.shape == Form::Grid, self.shape == Form::Columns);
        [
            ("pyramids", self.pyramids != 1, self.shape == Form::Pyramid, "shape = \"pyramid\""),
            ("cover-pair", self.cover_pair, self.peaks().is_some(), "a pyramid or a triangle"),
            ("columns", !self.columns.is_empty(), is_columns, "shape = \"columns\""),
            ("spread", self.spread != Spread::None, is_columns, "shape = \"columns\""),
            ("neighbours", self.neighbours != Neighbours::Any, is_grid, "shape = \"grid\""),
            ("refill", self.refill != Refill::Auto, is_grid, "shape = \"grid\""),
            ("close-up", self.close_up != CloseUp::Never, is_grid, "shape = \"grid\""),
            ("covered", self.covered != Face::Up, !is_grid, "a shape other than a grid"),
            ("reserves", self.reserves != 0, !is_grid, "a shape other than a grid"),
        ]
        .into_iter()
        .try_for_each(|(key, is_set, fits, need)| {
            RuleError::unless(!is_set || fits, key, format_args!("this needs {need}"))
        })
    }

    fn check_matching(&self, pack: &Pack) -> Result<(), RuleError> {
        let total = self.total(pack);
        within("total", total.into(), 2..=2 * usize::from(pack.ranks))?;
        let by_total = self.likeness == Likeness::Total;
        RuleError::unless(by_total || self.also.is_empty(), "also", "this needs match = \"total\"")?;
        for (index, pair) in self.also.iter().enumerate() {
            for &rank in pair {
                within("also", rank.into(), ACE.into()..=pack.ranks.into())?;
                let adds_up = rank < total && total - rank <= pack.ranks;
                let is_taken = adds_up || self.also[..index].as_flattened().contains(&rank);
                RuleError::unless(!is_taken, "also", format_args!("{rank} already has a partner"))?;
            }
        }
        let some_go = self.matching(pack).spare() < pack.size();
        RuleError::unless(some_go, "total", "no card could ever be discarded")
    }
}
