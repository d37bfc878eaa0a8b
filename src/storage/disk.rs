//! Writing a file that appears whole or not at all.
//!
//! This is ordinary I/O because, through a map, a full disk would be a signal, not an error.

use std::io::{Result, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use atomic_write_file::AtomicWriteFile;
pub(super) use fs4::available_space;

use crate::work::lock;

/// A temporary file that any thread may write to. On Linux it has no name, so a kill leaves
/// nothing.
pub(super) struct NewFile(Mutex<AtomicWriteFile>);

impl NewFile {
    pub fn create(path: &Path) -> Result<Self> {
        AtomicWriteFile::open(path).map(Mutex::new).map(Self)
    }

    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        let mut file = lock(&self.0);
        file.seek(SeekFrom::Start(offset))?;
        file.write_all(bytes)?;
        // Linux takes this hint to start on the disk now, rather than at the sync. Pages that are
        // still being written stay in the cache.
        #[cfg(target_os = "linux")]
        {
            let len = std::num::NonZeroU64::new(bytes.len() as u64);
            _ = rustix::fs::fadvise(file.as_file(), offset, len, rustix::fs::Advice::DontNeed);
        }
        Ok(())
    }

    /// Syncs the file, renames it, and syncs its folder.
    pub fn commit(self) -> Result<()> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).commit()
    }
}
