//! The kernels of the pairing family: one for a grid, and two for cards that cover one another.

pub(super) mod best;
mod cursor;
mod expand;
mod grid;
mod layout;
mod open_talon;
mod packets;
#[cfg(test)]
mod tests;

use crate::rules::pairing::{Form, Pairing};
use crate::rules::{Move, Position};
use crate::solver::search::{Answer, Budget};

pub(super) fn solve(position: &Position, rules: &Pairing, budget: &mut Budget) -> Answer<Vec<Move>> {
    // Words of the deal are in the position. The kernels read the rest, and so do `best` and the bounds in `aims`.
    let Pairing {
        shape,
        pyramids: _,
        rows: _,
        width: _,
        columns: _,
        covered: _,
        spread: _,
        reserves: _,
        likeness: _,
        total: _,
        alone: _,
        also: _,
        neighbours: _,
        refill: _,
        close_up: _,
        draw,
        passes: _,
        win: _,
        stock_top: _,
        cover_pair: _,
    } = rules;
    match shape {
        Form::Grid => grid::solve(position, rules, budget),
        Form::Pyramid | Form::Triangle | Form::Columns if *draw > 1 => {
            packets::solve(position, rules, budget)
        }
        Form::Pyramid | Form::Triangle | Form::Columns => cursor::solve(position, rules, budget),
    }
}
