//! What takes the place of `disk.rs` where there are no files, as in a browser. Storing fails, so
//! tables stay in memory.

use std::io::{ErrorKind, Result};
use std::path::Path;

pub(super) enum NewFile {}

impl NewFile {
    pub fn create(_: &Path) -> Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn write_at(&self, _: u64, _: &[u8]) -> Result<()> {
        match *self {}
    }

    pub fn commit(self) -> Result<()> {
        match self {}
    }
}

pub(super) fn available_space(_: &Path) -> Result<u64> {
    Err(ErrorKind::Unsupported.into())
}
