//! What a search comes to.

/// Why a search halted before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The current slice of nodes is spent; the search may be resumed in another.
    Slice,
    /// The node limit is reached.
    Nodes,
    /// Going on would pass the memory limit.
    Memory,
    /// The caller asked to stop.
    Stopped,
}

/// What a search came to, or why it halted first.
pub(crate) type Answer<Line> = Result<Finding<Line>, Halt>;

/// What a finished search shows about the real game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Finding<Line> {
    /// This line wins.
    Win(Line),
    /// No line wins.
    Loss,
    /// The search ended without proving either.
    Nothing,
}

impl<Line> Finding<Line> {
    /// Translates the winning line, if there is one.
    pub(crate) fn map<Other>(self, translate: impl FnOnce(Line) -> Other) -> Finding<Other> {
        match self {
            Self::Win(line) => Finding::Win(translate(line)),
            Self::Loss => Finding::Loss,
            Self::Nothing => Finding::Nothing,
        }
    }
}

/// How the game that a kernel plays stands to the real one, and so what its search can prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fidelity {
    /// It wins exactly when the real game does: all its pruning is sound.
    Exact,
    /// It leaves out moves or merges positions without proof, so only its wins count.
    Stricter,
    /// It allows more than the rules do, so only its losses count.
    Looser,
}

impl Fidelity {
    /// What reaching a won position by `line` shows.
    pub(crate) fn won<Line>(self, line: Line) -> Finding<Line> {
        match self {
            Self::Exact | Self::Stricter => Finding::Win(line),
            Self::Looser => Finding::Nothing,
        }
    }

    /// What running out of positions shows.
    pub(crate) fn exhausted<Line>(self) -> Finding<Line> {
        match self {
            Self::Exact | Self::Looser => Finding::Loss,
            Self::Stricter => Finding::Nothing,
        }
    }
}
