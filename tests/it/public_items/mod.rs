//! Names every released public item with its signature, fields, variants and traits, so that these tests stop
//! compiling when one changes or goes. Lines are only ever added.
//!
//! A function is pinned as a pointer or, if it is `const` or generic, by another that calls it.

#![allow(dead_code, clippy::type_complexity, clippy::ptr_arg, reason = "it is only compiled")]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use patience::cards::{Card, DealNumber, ParseCardError, ParseDealError, Suit};
use patience::coach::{
    Advice, Adviser, Aim, Blame, Coach, Grade, GreedyPlayer, Hint, History, Par, Picker, Player, PlayerError,
    Playthrough, Prospect, RandomPlayer, Review, Scarcity, Search, Slip, Status, TurningPoint,
};
use patience::formats::{AutomaticMoves, BadInput, FormatError, MAX_BYTES, MAX_MOVES, Reader, Record, Start};
use patience::rules::{
    Game, HouseRule, Laid, Move, ParseMoveError, Piles, Place, Position, Refusal, RuleError, Section, Seen,
    Setup, SetupError, Topic,
};
use patience::solver::{
    Best, Limit, Limits, Objective, Optimum, Outcome, ParseObjectiveError, Solver, Verdict,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The traits that the compiler gives to plain data.
trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

macro_rules! implements {
    ($kind:ty: $($traits:tt)+) => {{
        fn check<T: $($traits)+>() {}
        check::<$kind>();
    }};
}

macro_rules! fields {
    ($name:ident { $($field:ident: $kind:ty),+ }) => {
        $(let _: fn($name) -> $kind = |value| value.$field;)+
    };
}

mod cards;
mod coach;
mod formats;
mod rules;
mod solver;

#[cfg(feature = "cli")]
const _: fn() -> std::process::ExitCode = patience::run;
