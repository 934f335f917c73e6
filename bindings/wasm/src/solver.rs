//! The jobs.

use std::time::Duration;

use patience::rules::Game;
use patience::site;
use patience::solver::{Limits, Solver};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

#[wasm_bindgen(getter_with_clone)]
pub struct Ended {
    pub job: u32,
    pub outcome: String,
}

#[wasm_bindgen]
pub struct JobRunner(site::JobRunner);

#[wasm_bindgen]
impl JobRunner {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(site::JobRunner::new(|| Duration::from_secs_f64(milliseconds() / 1000.0)))
    }

    pub fn submit(&mut self, number: u32, job: &[u8]) {
        self.0.submit(number, job);
    }

    pub fn abandon(&mut self, number: u32) {
        self.0.abandon(number);
    }

    pub fn choose(&mut self) -> Option<u32> {
        self.0.choose()
    }

    pub fn work(&mut self) {
        self.0.work();
    }

    pub fn ended(&mut self) -> Option<Ended> {
        self.0.ended().map(|(job, outcome)| Ended { job, outcome })
    }
}

/// For `benches/site.js`: a line for each of a game's first deals, with its verdict, nodes and milliseconds.
#[wasm_bindgen]
pub fn solve(game: &str, deals: u32, nodes: u32) -> Result<String, JsError> {
    let (game, mut solver, mut lines) = (Game::builtin(game)?, Solver::new(), String::new());
    for deal in 1..=deals {
        let (position, began) = (game.deal(deal.to_string().parse()?), milliseconds());
        let outcome = solver.solve(&position, Limits::nodes(nodes.into()));
        lines += &format!("{:?} {} {}\n", outcome.verdict, outcome.nodes, milliseconds() - began);
    }
    Ok(lines.to_lowercase())
}
