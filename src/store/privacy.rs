//! Keeps a data folder from the machine's other users. Windows does that for a user's own folders by itself.

use std::fs::{self, File};
use std::io;
use std::path::Path;

pub(super) const FILE_NAME: &str = "patience.db";
/// What a data folder holds besides the database's files.
const OTHER_NAMES: [&str; 4] = ["lock", "address", "host-link", "games"];

/// A folder that holds anything else was made for more than Patience, so only the database is closed there.
pub(super) fn close_to_others(folder: &Path) -> io::Result<()> {
    // SQLite gives its log the database's permissions.
    if File::create_new(folder.join(FILE_NAME)).is_ok() {
        keep_private(&folder.join(FILE_NAME));
    }
    let mut is_ours = true;
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        if name.to_string_lossy().starts_with(FILE_NAME) {
            keep_private(&folder.join(name));
        } else {
            is_ours &= OTHER_NAMES.iter().any(|ours| name == *ours);
        }
    }
    if is_ours {
        keep_private(folder);
    }
    Ok(())
}

/// A file system with no permissions, or a file of another owner's, is no reason not to start.
#[cfg(unix)]
pub(super) fn keep_private(path: &Path) {
    use std::os::unix::fs::PermissionsExt;

    let owners = |metadata: fs::Metadata| fs::Permissions::from_mode(metadata.permissions().mode() & !0o077);
    _ = fs::metadata(path).and_then(|metadata| fs::set_permissions(path, owners(metadata)));
}

#[cfg(not(unix))]
pub(super) fn keep_private(_: &Path) {}
