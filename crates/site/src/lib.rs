#![doc = include_str!("../README.md")]
#![allow(clippy::print_stderr, clippy::print_stdout)]

mod engine;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use nply_web::Backend;

/// Builds a static web site for the games of the program in the current folder
#[derive(Parser)]
#[command(name = "nply-site")]
struct Arguments {
    /// The folder to write
    #[arg(long, value_name = "FOLDER", default_value = "site")]
    output: PathBuf,
    /// Write into a folder that holds something other than an earlier site
    #[arg(long)]
    overwrite: bool,
    /// Cargo's profile
    #[arg(long, value_name = "NAME", default_value = "release")]
    profile: String,
    /// Arguments for `cargo build` that choose the program, such as `--example hex`
    #[arg(last = true, value_name = "CARGO ARGUMENTS")]
    cargo: Vec<String>,
}

/// Builds the site that the program's arguments ask for. Return the result from `main`.
///
/// It is a library so that Cargo gives it the same version of `wasm-bindgen` as the program that it builds.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    match build(&arguments) {
        Ok(()) => {
            println!("The site is in {}. Put that folder on any static host.", arguments.output.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn build(Arguments { output, overwrite, profile, cargo }: &Arguments) -> Result<()> {
    ensure_replaceable(output, *overwrite)?;
    let engine = engine::files(&engine::compile(profile, cargo)?)?;
    // Compiling takes minutes, in which the folder may have come into use.
    ensure_replaceable(output, *overwrite)?;
    fs::create_dir_all(output).with_context(|| format!("cannot make {}", output.display()))?;
    engine.iter().try_for_each(|(name, content)| write(&output.join(name), content))?;
    nply_web::files(Backend::Workers).try_for_each(|(name, content)| write(&output.join(name), content.as_bytes()))
}

fn ensure_replaceable(output: &Path, overwrite: bool) -> Result<()> {
    let (name, is_used) = (output.display(), fs::read_dir(output).is_ok_and(|mut files| files.next().is_some()));
    ensure!(
        !is_used || overwrite || output.join(engine::MANIFEST).is_file(),
        "{name} holds something other than a site, so it is left as it is; name another --output, or add --overwrite"
    );
    Ok(())
}

fn write(path: &Path, content: &[u8]) -> Result<()> {
    fs::write(path, content).with_context(|| format!("cannot write {}", path.display()))
}
