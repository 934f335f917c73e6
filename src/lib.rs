//! Solitaire games, a browser table and a fast, truthful solver.

pub mod cards;
pub mod rules;
pub mod solver;
