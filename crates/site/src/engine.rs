//! The program as WebAssembly, with its large weights in a file apart so that a board need not wait for them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use nply::training::length_of;
use serde_json::{Value as Json, json};
use wasm_bindgen_cli_support::Bindgen;

/// Where the weights belong in the module: a list of offsets and lengths.
pub(crate) const MANIFEST: &str = "engine.json";
/// Smaller weights are not worth a wait of their own.
const LARGE: usize = 1 << 20;

/// Returns the module's path. Cargo reports its own progress and errors.
pub(crate) fn compile(profile: &str, arguments: &[String]) -> Result<PathBuf> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args([
        "build",
        "--target=wasm32-unknown-unknown",
        "--message-format=json-render-diagnostics",
        "--profile",
        profile,
    ]);
    let output = cargo.args(arguments).stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(
        output.status.success(),
        "the program does not build for WebAssembly; is `rustup target add wasm32-unknown-unknown` done?"
    );
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Json>().flatten();
    let mut programs: Vec<_> =
        messages.filter_map(|message| Some(PathBuf::from(message["executable"].as_str()?))).collect();
    ensure!(programs.len() == 1, "cargo built {} programs; choose one, as in `-- --bin NAME`", programs.len());
    Ok(programs.remove(0))
}

/// Each file's name and content.
pub(crate) fn files(module: &Path) -> Result<[(&'static str, Vec<u8>); 4]> {
    let mut bindgen = Bindgen::new();
    let mut bound = bindgen.input_path(module).web(true)?.remove_name_section(true).generate_output()?;
    let script = bound.js().to_owned();
    ensure!(script.contains("export function answer("), "the program runs no `App` or `Suite` of nply-terminal");
    let module = bound.wasm_mut().emit_wasm();
    let (mut code, mut weights, mut places, mut offset) = (Vec::new(), Vec::new(), Vec::new(), 0);
    while let Some(&byte) = module.get(offset) {
        if let Some(length) = length_of(&module[offset..]).filter(|&length| length >= LARGE) {
            weights.extend(&module[offset..][..length]);
            places.push([offset, length]);
            offset += length;
        } else {
            code.push(byte);
            offset += 1;
        }
    }
    let manifest = json!(places).to_string().into_bytes();
    Ok([(MANIFEST, manifest), ("engine.js", script.into_bytes()), ("engine.bin", code), ("weights.bin", weights)])
}
