//! Recognises a file by its content, and reads its records one by one.

use std::collections::VecDeque;
use std::io::Read;

use super::belongings::is_belonging;
use super::board::{self, Board};
use super::games::Games;
use super::split::{Chunk, Content, Splitter};
use super::text::{excerpt, is_binary, is_comment, plain};
use super::{BadInput, Entry, FormatError, MAX_BYTES, ReadAs, Record, json, link};
use crate::rules::Game;

/// Reads the records in a file of any known format. `game` serves the entries that name none.
pub fn read<'a>(bytes: &'a [u8], game: Option<&Game>) -> Reader<&'a [u8]> {
    Reader::new(bytes).with_game(game.cloned())
}

/// Reads any number of records from a stream, in flat memory.
///
/// The stream may hold records (one a line, pretty-printed, or in an array), links, Solvitaire deals, or
/// boards. A bad entry is an error of its own, and reading goes on after it. Moves are
/// not replayed: [`Record::position`] does that.
///
/// ```
/// use patience::formats::Reader;
/// use patience::rules::Game;
///
/// let file = "{\"deal\": 1}\n{\"deal\": 0}\n{\"deal\": 3}";
/// let reader = Reader::new(file.as_bytes()).with_game(Some(Game::builtin("golf")?)).with_rules([("wrap", "yes")]);
/// let bad_lines: Vec<_> = reader.filter_map(|entry| entry.err()?.line).collect();
/// assert_eq!(bad_lines, [2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<R> {
    splitter: Splitter<R>,
    games: Games,
    stage: Stage,
    /// Chunks that were read while the format was still open.
    held: VecDeque<Chunk>,
    boards: VecDeque<Board>,
}

#[derive(PartialEq, Eq)]
enum Stage {
    Recognising,
    Records,
    Done,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        let splitter = Splitter::new(source);
        Self {
            splitter,
            games: Games::default(),
            stage: Stage::Recognising,
            held: VecDeque::new(),
            boards: VecDeque::new(),
        }
    }

    /// Sets the game of entries that name none. A record that names another is refused.
    ///
    /// Without one, the game of a board or a Solvitaire deal is told from its shape.
    #[must_use]
    pub fn with_game(mut self, game: Option<Game>) -> Self {
        self.games.given = game;
        self
    }

    /// Sets house rules for every entry, over its own.
    #[must_use]
    pub fn with_rules<N: AsRef<str>, V: AsRef<str>>(
        mut self,
        choices: impl IntoIterator<Item = (N, V)>,
    ) -> Self {
        let owned = |(name, value): (N, V)| (name.as_ref().into(), value.as_ref().into());
        self.games.house_rules = choices.into_iter().map(owned).collect();
        self
    }

    /// Says how boards are meant: their layout, their faces, or both. Without it, the evidence decides.
    ///
    /// ```
    /// use patience::formats::{FormatError, ReadAs, read};
    ///
    /// let board = b"Foundations: H-K C-K D-J S-J\nFreecells: QS\nKS KD\nQD";
    /// let refusal = read(board, None).next().unwrap();
    /// assert!(matches!(refusal.unwrap_err().cause, FormatError::Ambiguous { .. }));
    ///
    /// let record = read(board, None).reading_as([ReadAs::Rows]).next().unwrap()?;
    /// assert_eq!(record.position()?.piles().tableau[0].len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn reading_as(mut self, choices: impl IntoIterator<Item = ReadAs>) -> Self {
        self.games.read_as = choices.into_iter().collect();
        self
    }

    /// Each record, with what its file said besides.
    pub(crate) fn entries(mut self) -> impl Iterator<Item = Result<Entry, BadInput>> {
        std::iter::from_fn(move || self.next_entry())
    }

    /// Reads up to the first object or link. A file without one holds boards.
    fn recognise(&mut self) -> Result<(), FormatError> {
        let mut text = String::new();
        while let Some(chunk) = self.splitter.next_chunk()? {
            let (Content::Text(bytes) | Content::Object(bytes) | Content::TooLarge(bytes)) = &chunk.content;
            if is_binary(bytes) {
                return Err(FormatError::NotText);
            }
            let stands_alone = match &chunk.content {
                Content::Text(line) => {
                    let line = String::from_utf8_lossy(line);
                    if link::find(&line).is_none() {
                        text.extend([&line, "\n"]);
                        if text.len() > MAX_BYTES {
                            return Err(FormatError::TooLarge);
                        }
                        self.held.extend((!line.is_empty()).then_some(chunk));
                        continue;
                    }
                    true
                }
                Content::Object(object) => {
                    object.contains(&b'\n') || !text.is_empty() && json::is_solvitaire(object)
                }
                Content::TooLarge(start) if start.starts_with(b"{") => false,
                Content::TooLarge(_) => return Err(FormatError::TooLarge),
            };
            // Text above a document is its title. Above a batch, it is a bad line like any other.
            if stands_alone {
                self.held.clear();
            }
            self.held.push_back(chunk);
            self.stage = Stage::Records;
            return Ok(());
        }
        self.stage = Stage::Done;
        let text = plain(&text);
        if !text.trim().is_empty() {
            self.boards = board::boards(&text, &self.games)?.into();
        }
        Ok(())
    }

    fn interpret(&mut self, Chunk { line, content }: Chunk) -> Option<Result<Entry, BadInput>> {
        let (bytes, outcome) = match content {
            Content::TooLarge(start) => (start, Err(FormatError::TooLarge)),
            Content::Object(object) if is_belonging(&object) => return None,
            Content::Object(object) => {
                let outcome = json::read(&object, line, &mut self.games);
                (object, outcome)
            }
            Content::Text(bytes) => {
                let text = plain(&String::from_utf8_lossy(&bytes));
                let outcome = match link::find(&text) {
                    Some(payload) => {
                        link::decode(payload).and_then(|json| json::read(&json, line, &mut self.games))
                    }
                    None if text.trim().is_empty() || is_comment(&text) => return None,
                    None => Err(FormatError::malformed(format!("\"{}\" is not a record", excerpt(&text)))),
                };
                (bytes, outcome)
            }
        };
        Some(outcome.map_err(|cause| BadInput { id: json::salvage_id(&bytes), line: Some(line), cause }))
    }

    fn next_entry(&mut self) -> Option<Result<Entry, BadInput>> {
        if self.stage == Stage::Recognising
            && let Err(cause) = self.recognise()
        {
            self.stage = Stage::Done;
            return Some(Err(cause.into()));
        }
        if let Some(board) = self.boards.pop_front() {
            return Some(board.read(&self.games));
        }
        while self.stage == Stage::Records {
            let entry =
                match self.held.pop_front().map(Ok).or_else(|| self.splitter.next_chunk().transpose())? {
                    Ok(chunk) => self.interpret(chunk),
                    Err(error) => Some(Err(FormatError::from(error).into())),
                };
            if entry.is_some() {
                return entry;
            }
        }
        None
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_entry()?.map(|entry| entry.record))
    }
}
