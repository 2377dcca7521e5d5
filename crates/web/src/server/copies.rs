//! A copy of each kept game, in a folder. A browser's own storage is for one port, and can be full or cleared.

use std::fs::{self, DirBuilder, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::{env, process};

use anyhow::{Context, Result, ensure};
use serde_json::{Value as Json, json};

/// Where the system keeps a user's data, if it says.
pub fn usual_folder() -> Option<PathBuf> {
    let named = |variable: &str| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let data = if cfg!(windows) {
        named("LOCALAPPDATA")
    } else if cfg!(target_os = "macos") {
        named("HOME").map(|home| home.join("Library/Application Support"))
    } else {
        named("XDG_DATA_HOME").or_else(|| Some(named("HOME")?.join(".local/share")))
    };
    Some(data?.join("nply").join("games"))
}

pub(super) struct Copies {
    folder: Option<PathBuf>,
    /// The process has one name for a file that is not complete yet.
    writing: Mutex<()>,
}

impl Copies {
    pub(super) fn new(folder: Option<PathBuf>) -> Copies {
        Copies { folder, writing: Mutex::new(()) }
    }

    /// In JSON. A file that cannot be read is left as it is.
    pub(super) fn list(&self) -> String {
        let files = self.folder.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let read = |path: PathBuf| serde_json::from_slice::<Json>(&fs::read(path).ok()?).ok();
        let games = files.filter(|path| path.extension().is_some_and(|it| it == "json")).filter_map(read);
        json!({ "games": Vec::from_iter(games) }).to_string()
    }

    /// Writes a game as the page has shelved it, under its `id`.
    pub(super) fn keep(&self, bytes: &[u8]) -> Result<()> {
        let game: Json = serde_json::from_slice(bytes).context("the game cannot be read")?;
        let id = game["id"].as_str().unwrap_or_default();
        let is_plain = id.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
        ensure!(is_plain && (1..=32).contains(&id.len()), "a game's id is up to 32 small letters and digits");
        let folder = self.folder.as_ref().context("there is no folder for games; name one with --games")?;
        let _alone = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let write = || {
            let mut builder = DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            builder.recursive(true).create(folder)?;
            let partial = folder.join(format!("game-{}.partial", process::id()));
            File::create(&partial).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()))?;
            fs::rename(partial, folder.join(format!("game-{id}.json")))
        };
        write().with_context(|| format!("cannot write to {}", folder.display()))
    }
}
