//! What takes the place of `disk.rs` where there are no files, as in a browser. Storing fails, so
//! tables stay in memory.

use std::fs::File;
use std::io::{ErrorKind, Result};
use std::path::{Path, PathBuf};

/// A file that can never be had.
pub enum NewFile {}

impl NewFile {
    pub(super) fn create(_: &Path) -> Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(super) fn file(&self) -> &File {
        match *self {}
    }

    pub(super) fn commit(self) -> Result<()> {
        match self {}
    }

    pub(super) fn start_writeback(&self, _: u64, _: u64) {}
}

pub(super) fn available_space(_: &Path) -> Option<u64> {
    None
}

pub(crate) fn cache_folder() -> Option<PathBuf> {
    None
}

pub(crate) fn home_folder() -> Option<PathBuf> {
    None
}
