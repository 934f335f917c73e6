//! `patience::site` for JavaScript. `web/site/workers/modules.d.ts` gives the types that result.

#![cfg(target_family = "wasm")]

#[cfg(feature = "solver")]
mod solver;
#[cfg(feature = "table")]
mod table;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

/// A panic ends the module, and would not say why.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}
