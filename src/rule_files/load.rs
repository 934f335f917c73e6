//! Reads a rule file, and its parents.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::formats::read_text;
use crate::rules::Game;
use crate::rules::reserved::always_means_builtin;

/// A built-in game by name, or a rule file by path.
pub(crate) fn find(name_or_path: &Path) -> Result<Game> {
    if name_or_path.extension().is_some() || name_or_path.components().count() > 1 {
        return load(name_or_path);
    }
    let name = name_or_path.to_string_lossy();
    if !always_means_builtin(&name) && name_or_path.is_file() {
        return load(name_or_path);
    }
    Ok(Game::builtin(&name)?)
}

/// Reads a rule file. A game with no name takes the file's. A word of no effect is named on standard error.
/// A parent is the file of that name beside it, unless the name is reserved or there is no such file.
pub(super) fn load(path: &Path) -> Result<Game> {
    let mut unreadable_parent = None;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let text = read(path)?;
    let game = Game::from_file(&text, &stem, |parent| {
        // Only the file's own folder is searched, so a shared rule file cannot reach for others.
        let name = Path::new(parent).file_name().filter(|name| *name == parent)?;
        let names = [format!("{parent}.toml").into(), name.to_owned()];
        let beside = names.into_iter().map(|name| path.with_file_name(name)).find(|path| path.is_file())?;
        read(&beside).map_err(|error| unreadable_parent = Some(error)).ok()
    });
    for warning in game.iter().flat_map(|game| game.idle_words(&text)) {
        writeln!(io::stderr(), "patience: warning: {}", warning.in_file(path.display())).ok();
    }
    unreadable_parent.map_or_else(|| Ok(game.map_err(|error| error.in_file(path.display()))?), Err)
}

fn read(path: &Path) -> Result<String> {
    let text = File::open(path).map_err(Into::into).and_then(read_text);
    text.with_context(|| format!("cannot read {}", path.display()))
}
