//! The released items of `patience::formats`.

use super::*;

fn automatic_moves_type() {
    let _ = |value: AutomaticMoves| matches!(value, AutomaticMoves::Listed | AutomaticMoves::Omitted);
    implements!(AutomaticMoves: Plain + Copy + Debug + Eq);
}

fn bad_input_type() {
    fields!(BadInput { id: Option<String>, line: Option<u64>, cause: FormatError });
    implements!(BadInput: Send + Sync + Unpin + From<FormatError> + Error);
}

fn format_error_type() {
    let _: fn(String) -> FormatError = FormatError::Malformed;
    let _: fn(usize) -> FormatError = FormatError::TooManyMoves;
    let _: fn(RuleError) -> FormatError = FormatError::Rules;
    let _: fn(SetupError) -> FormatError = FormatError::Position;
    let _ = |value: FormatError| {
        if let FormatError::Illegal { number, played, reason, .. } = value {
            let _: (usize, Move, Refusal) = (number, played, reason);
        }
    };
    let _ = |value: FormatError| {
        if let FormatError::Inexpressible { format, what, .. } = value {
            let _: (&'static str, String) = (format, what);
        }
    };
    let _: fn(std::io::Error) -> FormatError = FormatError::Io;
    let _ = |value: FormatError| {
        matches!(
            value,
            FormatError::Malformed(..)
                | FormatError::Encoding
                | FormatError::TooLarge
                | FormatError::TooManyMoves(..)
                | FormatError::BrokenLink
                | FormatError::Rules(..)
                | FormatError::Position(..)
                | FormatError::Illegal { .. }
                | FormatError::Inexpressible { .. }
                | FormatError::Io(..)
        )
    };
    implements!(FormatError: Send + Sync + Unpin + Error + From<RuleError> + From<SetupError> + From<std::io::Error>);
}

fn reader_type() {
    fn with_rules<N: AsRef<str>, V: AsRef<str>>(
        this: Reader<&'static [u8]>,
        choices: impl IntoIterator<Item = (N, V)>,
    ) -> Reader<&'static [u8]> {
        Reader::with_rules(this, choices)
    }
    fn new<R: std::io::BufRead>(input: R) -> Reader<R> {
        Reader::new(input)
    }
    let _: fn(Reader<&'static [u8]>, Option<Game>) -> Reader<&'static [u8]> = Reader::with_game;
    implements!(Reader<&'static [u8]>: Plain + Iterator<Item = Result<Record, BadInput>>);
}

fn record_type() {
    const fn new(game: Game, start: Start) -> Record {
        Record::new(game, start)
    }
    fields!(Record { id: Option<String>, game: Game, start: Start, moves: Vec<Move>, solution: Option<Vec<Move>> });
    let _: fn(&Position) -> Record = Record::at;
    let _: fn(&Record) -> Result<Position, FormatError> = Record::opening;
    let _: fn(&Record) -> Result<Position, FormatError> = Record::position;
    let _: fn(&Record) -> Result<Position, FormatError> = Record::ending;
    let _: fn(&Record) -> String = Record::to_link;
    let _: fn(&str) -> Result<Record, FormatError> = Record::from_link;
    implements!(Record: Plain + Clone + Debug + Eq + FromStr<Err = FormatError> + Serialize + DeserializeOwned);
}

fn start_type() {
    const fn deal(this: &Start) -> Option<DealNumber> {
        Start::deal(this)
    }
    let _: fn(DealNumber) -> Start = Start::Deal;
    let _: fn(Setup) -> Start = Start::Piles;
    let _ = |value: Start| matches!(value, Start::Deal(..) | Start::Piles(..));
    implements!(Start: Plain + Clone + Debug + Eq);
}

fn free_items() {
    const _: usize = MAX_BYTES;
    const _: usize = MAX_MOVES;
    fn read<'a>(bytes: &'a [u8], game: Option<&Game>) -> Reader<&'a [u8]> {
        patience::formats::read(bytes, game)
    }
    fn read_text(source: impl std::io::Read) -> Result<String, FormatError> {
        patience::formats::read_text(source)
    }
    let _: fn(&str, &Position) -> Result<Vec<Move>, FormatError> = patience::formats::read_moves;
    let _: fn(&Position) -> Result<String, FormatError> = patience::formats::write_board;
    let _: fn(&Position) -> Result<String, FormatError> = patience::formats::write_solvitaire;
    let _: fn(&Position, &[Move], AutomaticMoves) -> Result<String, FormatError> =
        patience::formats::write_standard;
}
