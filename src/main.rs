//! The `patience` command.

fn main() {}
