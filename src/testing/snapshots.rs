//! Files that are generated from the code and committed. `UPDATE_SNAPSHOTS=1` rewrites them.

use std::path::Path;
use std::{env, fs};

#[allow(clippy::disallowed_methods, reason = "only tests call it")]
pub(crate) fn assert_current(name: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, generated).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(committed == generated, "{name} is out of date: run this test with UPDATE_SNAPSHOTS=1");
}
