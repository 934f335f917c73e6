//! Solitaire games, a browser table and a fast, truthful solver.

pub mod solver;
