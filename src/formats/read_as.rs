//! The ways in which one text can be read.

use std::fmt;

/// How a typed table is meant, for when its text does not tell. See [`FormatError::Ambiguous`](super::FormatError::Ambiguous).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadAs {
    /// Each line is a column.
    Columns,
    /// Each line is a row, as on the screen.
    Rows,
    /// The cards are a pack in dealing order.
    Pack,
    /// A card that is not marked lies face up.
    FaceUp,
    /// Each column has as many cards face down as it can still have from the deal.
    FaceDown,
}

impl ReadAs {
    pub(super) const ALL: [Self; 5] = [Self::Columns, Self::Rows, Self::Pack, Self::FaceUp, Self::FaceDown];

    pub(super) const fn name(self) -> &'static str {
        ["columns", "rows", "pack", "face-up", "face-down"][self as usize]
    }

    /// The words that follow "read", such as "in rows, as on the screen".
    pub const fn in_words(self) -> &'static str {
        match self {
            Self::Columns => "with a column on each line",
            Self::Rows => "in rows, as on the screen",
            Self::Pack => "as a pack in dealing order",
            Self::FaceUp => "with every card face up",
            Self::FaceDown => "with the dealt cards still face down",
        }
    }

    pub(super) const fn is_layout(self) -> bool {
        matches!(self, Self::Columns | Self::Rows | Self::Pack)
    }

    /// What is in doubt, and how the text itself could settle it.
    pub(super) fn doubt(choices: &[Self]) -> String {
        let ways: Vec<&str> = choices.iter().map(|choice| choice.in_words()).collect();
        let ways = ways.join(", or ");
        match choices {
            [_] => format!(
                "this table can be read {ways}, but play could not lead there: \
                 put each card under its column, or write -- for each gap"
            ),
            [Self::FaceUp, ..] => {
                format!("this table can be read {ways}: write its face-down cards in lower case")
            }
            _ => format!(
                "this table can be read {ways}: begin each column with \":\", or put t1, t2 and so on above the rows"
            ),
        }
    }
}

impl fmt::Display for ReadAs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
