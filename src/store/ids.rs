//! Row numbers, a type for each kind so that they cannot be mixed up.

use std::fmt;

use rusqlite::types::{FromSql, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
        pub(crate) struct $name(pub(crate) i64);

        impl ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                self.0.to_sql()
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                i64::column_result(value).map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids!(GroupId, MatchId, PlayId, PlayerId, RulebookId, SeatId);

impl PlayerId {
    pub(crate) const HOST: Self = Self(1);

    /// Whose rights, matches and rule files the player has. The people of the host's household have numbers below
    /// zero, and share the host's.
    pub(crate) const fn device(self) -> Self {
        if self.0 < 0 { Self::HOST } else { self }
    }
}
