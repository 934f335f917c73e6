//! Being asked to stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Ends at Ctrl+C or SIGTERM, from now on. A second one ends the process at once.
pub(super) fn asked_to_stop() -> io::Result<impl Future<Output = ()>> {
    let asked = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, asked.clone())?;
        flag::register(signal, asked.clone())?;
    }
    Ok(async move {
        while !asked.load(Ordering::SeqCst) {
            tokio::time::sleep(LOOK_EVERY).await;
        }
    })
}
