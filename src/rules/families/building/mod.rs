//! Building: a table is groups of piles, foundations and a stock.
//!
//! A rule file's words ([`Building`]) are compiled into a [`Model`], which is what everything plays by. [`Plain`] is the
//! same game for the specialists, where it is simple enough for them.

mod bars;
mod compiled;
mod deal;
mod describe;
mod founding;
mod model;
mod plain;
mod play;
mod score;
mod setup;
mod stock;
mod validate;
mod words;

pub(crate) use self::compiled::Compiled;
pub(crate) use self::model::{
    Bar, Faces, Foundation, Group, Ladder, Link, Model, Redeal, Source, Start, Talon, Until,
};
pub(crate) use self::plain::{Foundations, Plain, Stock, Tableau};
pub(crate) use self::words::{
    BarWords, Bases, Build, Building, Cards, Centre, DealStep, Deals, Direction, Discard, Draws, End,
    FoundationWords, Gather, Goal, Onto, Order, PileWords, Reserve, Runs, Scoring, Shape, Side, Spaces,
    StockWords, SuitRule, Take, Which, Zone,
};
