//! Cuts a stream into JSON objects and lines of other text, without parsing either.
//!
//! Objects may be one a line, pretty-printed, or the items of an array of any length. A broken object
//! costs only itself: the cut falls where the next one plainly begins.

use std::io::{self, Read};

use super::MAX_BYTES;
use super::text::{Break, Lines};

pub(super) enum Content {
    /// From a `{` to its `}`, or to where it broke off. Comments and trailing commas are gone.
    Object(Vec<u8>),
    /// A line, perhaps blank, outside any object.
    Text(Vec<u8>),
    /// The start of something that passed [`MAX_BYTES`]. The rest of it is skipped.
    TooLarge(Vec<u8>),
}

pub(super) struct Chunk {
    /// Where it begins, from 1.
    pub(super) line: u64,
    pub(super) content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Between,
    Text,
    Object,
    String,
    Escape,
    Comment,
}

pub(super) struct Splitter<R> {
    lines: Lines<R>,
    piece: Vec<u8>,
    offset: usize,
    /// What follows `piece`, until it has been acted on.
    ending: Option<Break>,
    line: u64,
    line_is_new: bool,
    line_has_json: bool,
    finished: bool,

    state: State,
    in_array: bool,
    depth: usize,
    chunk: Vec<u8>,
    chunk_line: u64,
    skipping: bool,
}

impl<R: Read> Splitter<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            piece: Vec::new(),
            offset: 0,
            ending: None,
            line: 1,
            line_is_new: true,
            line_has_json: false,
            finished: false,
            state: State::Between,
            in_array: false,
            depth: 0,
            chunk: Vec::new(),
            chunk_line: 1,
            skipping: false,
        }
    }

    pub(super) fn next_chunk(&mut self) -> io::Result<Option<Chunk>> {
        while !self.finished {
            let chunk = if self.offset < self.piece.len() {
                self.scan()
            } else if self.chunk.len() > MAX_BYTES && !self.skipping {
                self.skipping = true;
                Some(Chunk { line: self.chunk_line, content: Content::TooLarge(self.chunk.clone()) })
            } else if let Some(ending) = self.ending.take() {
                self.end_piece(ending)
            } else {
                self.begin_piece().inspect_err(|_| self.finished = true)?
            };
            if chunk.is_some() {
                return Ok(chunk);
            }
        }
        Ok(None)
    }

    fn begin_piece(&mut self) -> io::Result<Option<Chunk>> {
        self.piece.clear();
        self.offset = 0;
        self.ending = Some(self.lines.read(&mut self.piece)?);
        if self.skipping {
            self.chunk.drain(..self.last_token().unwrap_or(self.chunk.len()));
            self.chunk.truncate(1);
        }
        if !std::mem::take(&mut self.line_is_new) {
            return Ok(None);
        }
        // Files that were joined end to end each bring their own mark.
        if self.piece.starts_with("\u{FEFF}".as_bytes()) {
            self.piece.drain(..3);
        }
        Ok(if self.state == State::Object && !self.line_continues_object() { self.cut() } else { None })
    }

    fn line_continues_object(&self) -> bool {
        let line = self.piece.trim_ascii_start();
        let names = |key: &[u8]| line.windows(key.len()).any(|window| window == key);
        match line.first() {
            Some(b'{') => {
                let awaits_value = self.last_token().is_some_and(|at| b":[,".contains(&self.chunk[at]));
                awaits_value && !names(b"\"game\"") && !names(b"\"deal\"")
            }
            // An indented word is a slip inside the object; one at the margin is a line of its own.
            Some(first) if first.is_ascii_alphabetic() => line.len() < self.piece.len(),
            _ => true,
        }
    }

    fn end_piece(&mut self, ending: Break) -> Option<Chunk> {
        if ending == Break::None {
            return None;
        }
        self.finished = ending == Break::File;
        let chunk = match self.state {
            State::Between if self.line_has_json || self.in_array || self.finished => None,
            State::Between => Some(Chunk { line: self.line, content: Content::Text(Vec::new()) }),
            State::Object | State::Comment if !self.finished => {
                self.state = State::Object;
                self.chunk.push(b'\n');
                None
            }
            // A JSON string cannot hold a line break, so its closing quote is lost.
            State::String | State::Escape if !self.finished && self.chunk_line < self.line => {
                self.state = State::Object;
                self.chunk.push(b'\n');
                None
            }
            _ => self.cut(),
        };
        self.line += 1;
        self.line_is_new = true;
        self.line_has_json = false;
        chunk
    }

    /// Takes bytes until a chunk is whole or the piece is used up.
    fn scan(&mut self) -> Option<Chunk> {
        while let Some(&byte) = self.piece.get(self.offset) {
            self.offset += 1;
            match (self.state, byte) {
                (State::Between, _) => self.between(byte),
                (State::Comment, _) => {}
                (State::Text, b'{') if self.in_array => {
                    self.offset -= 1;
                    return self.cut();
                }
                (State::Object, b'/') if self.piece.get(self.offset) == Some(&b'/') => {
                    self.state = State::Comment
                }
                (State::Object, b'}' | b']') => {
                    if let Some(comma) = self.last_token().filter(|&at| self.chunk[at] == b',') {
                        self.chunk[comma] = b' ';
                    }
                    self.chunk.push(byte);
                    self.depth -= usize::from(byte == b'}');
                    if self.depth == 0 {
                        return self.cut();
                    }
                }
                (state, _) => {
                    self.chunk.push(byte);
                    self.depth += usize::from(state == State::Object && byte == b'{');
                    self.state = match (state, byte) {
                        (State::Object, b'"') | (State::Escape, _) => State::String,
                        (State::String, b'"') => State::Object,
                        (State::String, b'\\') => State::Escape,
                        _ => state,
                    };
                }
            }
        }
        None
    }

    fn between(&mut self, byte: u8) {
        let following = || self.piece[self.offset..].trim_ascii_start().first();
        match byte {
            b' ' | b'\t' => return,
            b',' if self.in_array || self.line_has_json => return,
            b'[' if !self.in_array && matches!(following(), None | Some(b'{' | b']')) => self.in_array = true,
            b']' if self.in_array => self.in_array = false,
            _ => {
                self.state = if byte == b'{' { State::Object } else { State::Text };
                self.depth = 1;
                self.chunk_line = self.line;
                // In a board, indentation tells which column a card is in.
                if self.state == State::Text && !self.line_has_json {
                    self.chunk.extend(&self.piece[..self.offset - 1]);
                }
                self.chunk.push(byte);
            }
        }
        self.line_has_json = true;
    }

    fn last_token(&self) -> Option<usize> {
        self.chunk.iter().rposition(|byte| !byte.is_ascii_whitespace())
    }

    fn cut(&mut self) -> Option<Chunk> {
        let bytes = self.chunk.clone();
        self.chunk.clear();
        let content = match std::mem::replace(&mut self.state, State::Between) {
            _ if bytes.len() > MAX_BYTES => Content::TooLarge(bytes),
            State::Text => Content::Text(bytes),
            _ => Content::Object(bytes),
        };
        self.line_has_json = matches!(content, Content::Object(_)) && self.offset > 0;
        (!std::mem::take(&mut self.skipping)).then_some(Chunk { line: self.chunk_line, content })
    }
}
