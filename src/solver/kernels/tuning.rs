//! Weights that `benches/tune.py` can vary without a rebuild.
//!
//! In an ordinary build a weight is the constant written in the source. With the `tuning` feature it may be
//! overridden by the environment, as in `PATIENCE_WEIGHTS=freecell.space=30,freecell.cell=-2`.

/// A named `i32`, as in `tuned!("yukon.space", 30)`, or a `Copy` struct of them, as in
/// `tuned!("yukon", Weights { space: 30, buried: -2 })`.
macro_rules! tuned {
    ($group:literal, $weights:ident { $($field:ident: $value:expr),+ $(,)? }) => {
        $crate::solver::kernels::tuning::tuned!(@once $weights, $weights {
            $($field: $crate::solver::kernels::tuning::weight(concat!($group, ".", stringify!($field)), $value)),+
        })
    };
    ($name:literal, $value:expr) => {
        $crate::solver::kernels::tuning::tuned!(@once i32, $crate::solver::kernels::tuning::weight($name, $value))
    };
    (@once $kind:ty, $value:expr) => {
        if cfg!(feature = "tuning") {
            static VALUE: std::sync::OnceLock<$kind> = std::sync::OnceLock::new();
            *VALUE.get_or_init(|| $value)
        } else {
            $value
        }
    };
}
pub(crate) use tuned;

#[cfg(not(feature = "tuning"))]
pub(crate) const fn weight(_name: &str, written: i32) -> i32 {
    written
}

#[cfg(not(feature = "tuning"))]
pub(crate) const fn table(written: &'static str) -> &'static str {
    written
}

/// The table of weights that `benches/fit.py` is trying, in `PATIENCE_TABLE`, or else the one that is built in.
#[cfg(feature = "tuning")]
#[allow(clippy::disallowed_methods, reason = "only builds made for tuning read the environment")]
pub(crate) fn table(written: &'static str) -> &'static str {
    static GIVEN: std::sync::OnceLock<Option<String>> = std::sync::OnceLock::new();
    GIVEN.get_or_init(|| std::env::var("PATIENCE_TABLE").ok()).as_deref().unwrap_or(written)
}

/// Also reports the weight on standard error, which is how the script learns what a game uses.
#[cfg(feature = "tuning")]
#[allow(clippy::disallowed_methods, reason = "only builds made for tuning read the environment")]
pub(crate) fn weight(name: &str, written: i32) -> i32 {
    let overrides = std::env::var("PATIENCE_WEIGHTS").unwrap_or_default();
    let given = overrides.split(',').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    let value = given.map_or(written, |text| text.parse().expect("a weight is a whole number"));
    eprintln!("weight {name}={value}");
    value
}
