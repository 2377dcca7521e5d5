//! Writes the JavaScript that loads a module in Node: `bind MODULE FOLDER`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bind MODULE FOLDER".into());
    };
    Ok(wasm_bindgen_cli_support::Bindgen::new().input_path(module).nodejs(true)?.generate(folder)?)
}
