//! The host's own games: a folder of rule files, read again whenever it changes.

use std::io;
use std::iter;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::app::base::unicode::nfc;
use crate::app::base::{Code, Failure, Result, bad_request, limits, locked};
use crate::rules::reserved::is_reserved_name;
use crate::rules::spelling::plain;
use crate::rules::{Game, MOST_NAME_LETTERS};

/// Where the rule files are kept. Each is known by its file name.
pub(crate) trait RuleFolder: Send + Sync {
    /// Where the user finds it.
    fn place(&self) -> String;

    /// In the order of their names.
    fn list(&self) -> Vec<FileStamp>;

    /// A file's game, or what is wrong with it.
    fn load(&self, file: &str) -> Result<Game, String>;

    /// Writes the whole text or nothing.
    fn write(&self, file: &str, text: &str) -> io::Result<()>;

    fn remove(&self, file: &str) -> io::Result<()>;
}

/// A file, and enough to tell whether it has changed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileStamp {
    pub(crate) file: String,
    pub(crate) version: u128,
    pub(crate) bytes: u64,
}

pub(crate) struct OwnGames {
    folder: Box<dyn RuleFolder>,
    latest: Mutex<Arc<Contents>>,
}

/// The folder as it was when it was read.
#[derive(Default)]
pub(crate) struct Contents {
    stamps: Vec<FileStamp>,
    games: Vec<(String, Game)>,
    pub(crate) broken: Vec<BrokenFile>,
}

#[derive(Clone, Serialize, TS)]
pub(crate) struct BrokenFile {
    file: String,
    /// The cause, after the line and the key where those are known.
    fault: String,
}

impl Contents {
    fn read(folder: &dyn RuleFolder, stamps: Vec<FileStamp>) -> Self {
        let mut contents = Self::default();
        for FileStamp { file, .. } in &stamps {
            match contents.admit(folder, file) {
                Ok(game) => contents.games.push((file.clone(), game)),
                Err(fault) => contents.broken.push(BrokenFile { file: file.clone(), fault }),
            }
        }
        contents.games.sort_by_cached_key(|(_, game)| game.title().to_lowercase());
        Self { stamps, ..contents }
    }

    fn admit(&self, folder: &dyn RuleFolder, file: &str) -> Result<Game, String> {
        if self.games.len() >= limits::OWN_GAMES {
            return Err(format!("the folder can hold {} games at most", limits::OWN_GAMES));
        }
        let game = folder.load(file)?;
        if game.is_builtin() && !is_reserved_name(game.name()) {
            return Err(format!(
                "this is the built-in game {} word for word: change it to make it yours",
                game.title()
            ));
        }
        let Some(holder) = self.holder_of(game.name()) else { return Ok(game) };
        Err(format!("the name `{}` belongs to {holder}: give this game a `name` of its own", game.name()))
    }

    /// What keeps a new game from having this name.
    fn holder_of(&self, name: &str) -> Option<String> {
        let builtin = Game::builtin_named(name).filter(|_| is_reserved_name(name));
        let builtin = builtin.map(|game| format!("the built-in game {}", game.title()));
        builtin.or_else(|| self.file_of(name).map(|file| format!("your game in {file}")))
    }

    pub(super) fn file_of(&self, name: &str) -> Option<&str> {
        self.games.iter().find(|(_, game)| game.name() == name).map(|(file, _)| &**file)
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = Game> {
        self.games.iter().map(|(_, game)| game.clone())
    }
}

impl OwnGames {
    pub(crate) fn new(folder: Box<dyn RuleFolder>) -> Self {
        Self { folder, latest: Mutex::default() }
    }

    pub(crate) fn place(&self) -> String {
        self.folder.place()
    }

    /// A change to any file may change its variants too, so then all are read again.
    pub(crate) fn contents(&self) -> Arc<Contents> {
        let stamps = self.folder.list();
        let mut latest = locked(&self.latest);
        if latest.stamps != stamps {
            *latest = Arc::new(Contents::read(&*self.folder, stamps));
        }
        latest.clone()
    }

    /// Refuses a new title that players would take for another game's.
    pub(crate) fn check_title(&self, game: &Game) -> Result<()> {
        let read = |game: &Game| plain(&nfc(game.title()));
        let contents = self.contents();
        let others =
            Game::builtins().filter(|builtin| is_reserved_name(builtin.name())).chain(contents.games());
        let alike: Vec<Game> = others.filter(|other| read(other) == read(game)).collect();
        let is_new = alike.iter().all(|other| other.name() != game.name());
        match alike.first().and_then(|other| contents.holder_of(other.name())) {
            Some(holder) if is_new => {
                Err(Code::Refused.because(format!("That title belongs to {holder}. Choose another.")))
            }
            _ => Ok(()),
        }
    }

    /// Saves a game under a name that no other has.
    pub(crate) fn add(&self, game: &Game) -> Result<()> {
        let contents = self.contents();
        if let Some(holder) = contents.holder_of(game.name()) {
            return Err(Code::Refused.because(format!("That name belongs to {holder}. Choose another.")));
        }
        if contents.games.len() >= limits::OWN_GAMES {
            let most = limits::OWN_GAMES;
            return Err(
                Code::Refused.because(format!("You can keep {most} games at most. Delete one first."))
            );
        }
        // A name is only letters, digits and hyphens, but a broken file or another game's may bear it.
        let numbered = (2..).map(|number| format!("{}-{number}", game.name()));
        let is_free = |file: &String| {
            !is_a_device_on_windows(file)
                && contents.stamps.iter().all(|used| used.file.to_lowercase() != *file)
        };
        let file =
            iter::once(game.name().to_owned()).chain(numbered).map(|stem| stem + ".toml").find(is_free);
        self.write(&file.expect("the numbers do not run out"), game)
    }

    /// Writes a game over the one of its name.
    pub(crate) fn update(&self, game: &Game) -> Result<()> {
        self.write(&self.file_of(game.name())?, game)
    }

    pub(crate) fn remove(&self, name: &str) -> Result<()> {
        self.folder.remove(&self.file_of(name)?).map_err(not_written)
    }

    /// Finds a game from elsewhere among these, or else adds it, with a number if its name is taken.
    pub(crate) fn adopt(&self, game: &Game) -> Result<Game> {
        let (kept, is_new) = self.place_for(game)?;
        if is_new {
            self.add(&Game::from_definition(kept.definition().clone().into()).map_err(bad_request)?)?;
        }
        Ok(kept)
    }

    /// A game as it is or would be kept here, and whether it is new.
    pub(crate) fn place_for(&self, game: &Game) -> Result<(Game, bool)> {
        let contents = self.contents();
        let mut candidate = game.clone();
        for number in 2.. {
            let own = contents.games().find(|own| own.name() == candidate.name());
            let mut namesakes = [own, Game::builtin_named(candidate.name())];
            if candidate.is_builtin() {
                namesakes.reverse();
            } else if namesakes == [None, None] {
                break;
            }
            let mut alike = namesakes.iter().flatten().flat_map(|known| known.with_choices(&game.choices()));
            match alike.find(|here| *here == candidate) {
                Some(here) => return Ok((here, false)),
                None => candidate = with_number(game, number)?,
            }
        }
        Ok((candidate, true))
    }

    fn file_of(&self, name: &str) -> Result<String> {
        let file = self.contents().file_of(name).map(String::from);
        file.ok_or_else(|| Code::NotFound.because(format!("You have no game called {name}.")))
    }

    fn write(&self, file: &str, game: &Game) -> Result<()> {
        let mut latest = locked(&self.latest);
        // Two writes can fall within one tick of the file system's clock.
        *latest = Arc::default();
        self.folder.write(file, &game.to_toml()).map_err(not_written)
    }
}

/// Whatever its extension. Other systems avoid these names too, so that a folder can be copied to Windows.
fn is_a_device_on_windows(file: &str) -> bool {
    let stem = file.split('.').next().unwrap_or_default();
    let port = stem.strip_suffix(char::is_numeric);
    matches!(stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

/// "Demon" as "Demon 2".
fn with_number(game: &Game, number: usize) -> Result<Game> {
    let suffix = format!(" {number}");
    let numbered = |text: &str| {
        Value::from(text.chars().take(MOST_NAME_LETTERS - suffix.len()).collect::<String>() + &suffix)
    };
    let mut definition: Map<String, Value> = game.definition().clone();
    definition.insert("name".into(), numbered(game.name()));
    definition.insert("title".into(), numbered(game.title()));
    Game::from_definition(definition.into())
        .and_then(|new| new.with_choices(&game.choices()))
        .map_err(bad_request)
}

fn not_written(cause: io::Error) -> Failure {
    Code::NotSaved.because(format!("The folder of your games could not be written to ({cause})."))
}
