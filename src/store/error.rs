//! What can go wrong with the database.

use std::path::PathBuf;

/// A failure to read or write an open database.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error("the database holds something that this version cannot read: {0}")]
    Unreadable(String),
}

impl StoreError {
    pub(super) fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string())
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(cause: serde_json::Error) -> Self {
        Self::unreadable(cause)
    }
}

/// A reason not to use a data folder.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    #[error(
        "cannot write to {path}: {cause}. Make it writable, free some room, or choose another folder with --data"
    )]
    Unwritable { path: PathBuf, cause: String },
    #[error("{cause}")]
    Unusable { cause: String },
    #[error("{folder} holds no Patience database. Name the data folder with --data")]
    Missing { folder: PathBuf },
    #[error("cannot copy {path}: {cause}")]
    NotCopied { path: PathBuf, cause: String },
    #[error("another Patience is already using {folder}")]
    InUse { folder: PathBuf },
    #[error(
        "{path} is damaged ({cause}) and was left untouched. Restore a backup of its folder, or choose another with --data"
    )]
    Damaged { path: PathBuf, cause: String },
    #[error("{path} is not a Patience database, and was left untouched")]
    Foreign { path: PathBuf },
    #[error(
        "{path} is from a newer Patience (schema {found}; this one knows {known}) and was left untouched"
    )]
    Newer { path: PathBuf, found: u32, known: usize },
}

impl OpenError {
    pub(super) fn unwritable(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self::Unwritable { path: path.into(), cause: cause.to_string() }
    }
}
