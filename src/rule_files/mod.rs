//! Rule files on disk.

#[cfg(feature = "server")]
mod folder;
mod load;

#[cfg(feature = "server")]
pub(crate) use folder::DiskFolder;
pub(crate) use load::find;
