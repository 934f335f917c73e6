//! The names of the groups that need no entry in `groups`.

pub(in crate::rules) const TABLEAU: &str = "tableau";
pub(in crate::rules) const CELLS: &str = "cells";
pub(in crate::rules) const RESERVE: &str = "reserve";
pub(in crate::rules) const FOUNDATIONS: &str = "foundations";
pub(in crate::rules) const WASTE: &str = "waste";
pub(in crate::rules) const STOCK: &str = "stock";
