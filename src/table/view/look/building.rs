//! A building game's table, as its model has it.

use super::foundations;
use super::ranking::{self, Lift};
use super::usual::{self, Fact, Grip, Look, Outlines, rank_letter};
use crate::cards::rank_name;
use crate::rules::building::{Faces, Model, Runs, Shape};
use crate::rules::{Place, Position};

const CROSS: [&str; 5] = ["top arm", "left arm", "centre", "right arm", "bottom arm"];

impl Model {
    /// Whether the rules in words tell the piles of this one's group apart by their numbers.
    fn has_rules_by_number(&self, place: Place) -> bool {
        let Some(group) = self.group(place) else { return false };
        let mut sides =
            self.bars.iter().filter(|bar| bar.reason.is_none()).flat_map(|bar| [&bar.from, &bar.to]);
        sides.any(|side| side.meets(group) && !group.places.iter().all(|&own| side.contains(own)))
    }
}

impl Look for Model {
    fn outlines(&self) -> Outlines {
        let reserve = self.group(Place::Reserve).is_some();
        Outlines { stock: self.has_stock(), waste: self.has_waste(), reserve, next_row: 0 }
    }

    fn name(&self, position: &Position, place: Place) -> String {
        match (self.group(place).filter(|group| group.shape != Shape::Cross), place) {
            (Some(group), _) => {
                let index = group.places.iter().position(|&own| own == place).unwrap_or(0);
                let is_alone = group.places.len() == 1 && !matches!(place, Place::Cell(_));
                if is_alone { group.noun.clone() } else { format!("{} {}", group.noun, index + 1) }
            }
            (_, Place::Foundation(index)) => {
                foundations::name(&self.foundations[usize::from(index)], index.into())
            }
            (_, Place::Tableau(index)) => CROSS[usize::from(index)].into(),
            _ => usual::name(position, place),
        }
    }

    fn mark(&self, position: &Position, place: Place) -> String {
        match place {
            Place::Stock | Place::Cell(_) => usual::mark(position, place),
            Place::Foundation(index) => foundations::mark(self, position, index.into()),
            _ => {
                let rank = self.group(place).and_then(|group| self.space_rank(group, position.base()));
                rank.map_or_else(String::new, rank_letter)
            }
        }
    }

    fn badge(&self, position: &Position, place: Place) -> Option<String> {
        match place {
            Place::Foundation(index) => foundations::badge(self, position, index.into()),
            Place::Reserve | Place::ReservePile(_) => {
                let is_stacked = self.group(place).is_some_and(|group| group.faces != Faces::Up);
                usual::count(position, place).filter(|_| is_stacked)
            }
            Place::Tableau(index) if self.has_rules_by_number(place) => {
                Some((usize::from(index) + 1).to_string())
            }
            _ => usual::badge(position, place),
        }
    }

    fn fact(&self, position: &Position) -> Option<Fact> {
        position.base().map(|base| Fact::new("Base", rank_name(base)))
    }

    fn grip(&self, place: Place) -> Grip {
        if self.group(place).is_some_and(|group| group.runs == Runs::Pick) {
            Grip::Alone
        } else {
            Grip::Above
        }
    }

    fn is_free(&self, position: &Position, place: Place, depth: usize) -> bool {
        Model::is_free(self, position, place, depth)
    }

    fn merit(&self, position: &Position, lift: Lift) -> i32 {
        ranking::onto_column(position, self, lift)
    }
}
