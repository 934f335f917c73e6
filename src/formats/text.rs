//! Text as people save it: any byte-order mark, UTF-16, any line ending, a word processor's characters.

use std::io::{self, BufRead, BufReader, Read};

use super::{FormatError, MAX_BYTES};

/// Less than a pipe holds, so that reads stay full while a writer is ahead of us.
const BUFFER_BYTES: usize = 16 * 1024;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// The encoding, and the length of its byte-order mark. Without a mark, a zero byte gives UTF-16 away.
    fn sniff(start: &[u8]) -> (Self, usize) {
        match start {
            [0xEF, 0xBB, 0xBF, ..] => (Self::Utf8, 3),
            [0xFF, 0xFE, ..] => (Self::Utf16(u16::from_le_bytes), 2),
            [0xFE, 0xFF, ..] => (Self::Utf16(u16::from_be_bytes), 2),
            [1..=255, 0, ..] => (Self::Utf16(u16::from_le_bytes), 0),
            [0, 1..=255, ..] => (Self::Utf16(u16::from_be_bytes), 0),
            _ => (Self::Utf8, 0),
        }
    }
}

/// Turns UTF-8 or UTF-16 into UTF-8 without a byte-order mark, as it arrives.
struct Decoder<R> {
    source: R,
    encoding: Option<Encoding>,
    undecoded: Vec<u8>,
    decoded: io::Cursor<Vec<u8>>,
}

impl<R: Read> Decoder<R> {
    /// Decodes all that is whole, and keeps the rest for the next read.
    fn decode(&mut self, at_end: bool) {
        if self.encoding.is_none() && (self.undecoded.len() >= 3 || at_end) {
            let (encoding, mark) = Encoding::sniff(&self.undecoded);
            self.undecoded.drain(..mark);
            self.encoding = Some(encoding);
        }
        self.decoded = io::Cursor::new(match self.encoding {
            None => Vec::new(),
            Some(Encoding::Utf8) => std::mem::take(&mut self.undecoded),
            Some(Encoding::Utf16(unit)) => {
                let mut units: Vec<u16> = self.undecoded.as_chunks().0.iter().copied().map(unit).collect();
                units.pop_if(|last| !at_end && (0xD800..0xDC00).contains(last));
                self.undecoded.drain(..2 * units.len());
                String::from_utf16_lossy(&units).into_bytes()
            }
        });
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let ready = self.decoded.read(buffer)?;
            if ready > 0 {
                return Ok(ready);
            }
            let count = self.source.read(buffer)?;
            self.undecoded.extend_from_slice(&buffer[..count]);
            self.decode(count == 0);
            if count == 0 {
                return self.decoded.read(buffer);
            }
        }
    }
}

/// Reads lines that end in LF, CRLF or CR. A very long line comes in pieces, so memory stays flat.
pub(super) struct Lines<R> {
    source: BufReader<Decoder<R>>,
    after_return: bool,
}

/// What follows a piece of text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Break {
    /// More of the same line.
    None,
    Line,
    File,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        let decoder =
            Decoder { source, encoding: None, undecoded: Vec::new(), decoded: io::Cursor::default() };
        Self { source: BufReader::with_capacity(BUFFER_BYTES, decoder), after_return: false }
    }

    /// Appends the next line, or a piece of it, without its ending.
    pub(super) fn read(&mut self, piece: &mut Vec<u8>) -> io::Result<Break> {
        let start = piece.len();
        while piece.len() - start < BUFFER_BYTES {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() {
                return Ok(Break::File);
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let ending = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = ending.unwrap_or(buffer.len());
            piece.extend_from_slice(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(ending.is_some()));
            if ending.is_some() {
                return Ok(Break::Line);
            }
        }
        Ok(Break::None)
    }
}

/// A whole small file, such as a rule file, as clean text. Line numbers are kept.
///
/// # Errors
/// If it cannot be read, passes [`MAX_BYTES`], or is neither UTF-8 nor UTF-16.
pub fn read_text(source: impl Read) -> Result<String, FormatError> {
    let mut lines = Lines::new(source);
    let mut bytes = Vec::new();
    loop {
        let ending = lines.read(&mut bytes)?;
        if ending == Break::Line {
            bytes.push(b'\n');
        }
        if bytes.len() > MAX_BYTES {
            return Err(FormatError::TooLarge);
        }
        if ending == Break::File {
            break;
        }
    }
    let text = String::from_utf8(bytes).map_err(|error| {
        if is_binary(error.as_bytes()) { FormatError::NotText } else { FormatError::Encoding }
    })?;
    let text =
        text.split('\n').map(|line| if is_fence(line) { "" } else { line }).collect::<Vec<_>>().join("\n");
    // Curly quotes and no-break spaces belong in a description, so they are undone only where they do harm.
    let is_toml = |text: &str| text.parse::<toml::Table>().is_ok();
    Ok(if text.is_ascii() || is_toml(&text) { text } else { plain(&text) })
}

/// Whether a line has both broken characters and control codes, as no text does.
pub(super) fn is_binary(line: &[u8]) -> bool {
    line.iter().any(|byte| matches!(byte, 1..=8 | 0x0E..=0x19)) && str::from_utf8(line).is_err()
}

/// A Markdown code fence, copied along with what it held.
fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// A line that holds no data, though it is not blank.
pub(super) fn is_comment(line: &str) -> bool {
    is_fence(line) || line.trim_start().starts_with('#') || line.trim_start().starts_with("//")
}

/// Undoes what word processors, web pages, terminals and East Asian keyboards do to plain characters.
pub(super) fn plain(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let mut pieces = text.split("\u{1B}[");
    let before_colours = pieces.next().unwrap_or_default();
    let after_colours = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest));
    (before_colours.chars().chain(after_colours.flat_map(str::chars)))
        .filter_map(|character| match character {
            '\0' | '\u{1A}' | '\u{200B}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => None,
            '\u{A0}' | '\u{2002}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some(' '),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
            '“' | '”' | '„' => Some('"'),
            '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET),
            _ => Some(character),
        })
        .collect()
}

/// The items of a line, however they are parted or quoted.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| character.is_whitespace() || ",;|\"'[]".contains(character))
        .filter(|word| !word.is_empty())
}

/// The start of a user's text, fit to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut characters =
        text.trim().chars().map(|character| if character.is_control() { ' ' } else { character });
    let start: String = characters.by_ref().take(LENGTH).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// The words of a line, less labels (`Solution:`) and numbering (`12.`).
pub(super) fn move_words(line: &str) -> impl Iterator<Item = &str> {
    words(line).filter(|word| {
        !word.ends_with(':')
            && word.strip_suffix(['.', ')']).is_none_or(|number| number.parse::<u32>().is_err())
    })
}

/// Where a word that was cut from a line begins in it.
pub(super) fn offset(line: &str, word: &str) -> usize {
    word.as_ptr() as usize - line.as_ptr() as usize
}
