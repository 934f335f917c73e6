//! `glue MODULE FOLDER NAME` writes NAME_bg.wasm, and the NAME.js that loads it.
//!
//! Built from the same lock file as the module, it is always of the version that the module needs.

use std::env;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: glue MODULE FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.omit_default_module_path(true);
    Ok(bindgen.remove_producers_section(true).generate(folder)?)
}
