//! What a sample of verdicts says about all of a game's deals.

/// The normal quantile that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;

/// The 95% Wilson interval. Undecided deals are losses for its lower end and wins for its upper end.
pub(crate) fn winnable_share(won: u64, lost: u64, deals: u64) -> (f64, f64) {
    (wilson_low(won, deals), 1.0 - wilson_low(lost, deals))
}

fn wilson_low(successes: u64, trials: u64) -> f64 {
    if successes == 0 {
        return 0.0;
    }
    let (successes, trials) = (successes as f64, trials as f64);
    let spread = Z * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
    (successes + Z * Z / 2.0 - spread) / (trials + Z * Z)
}
