//! The folder of tables, which many processes may share.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::partial::{folder_of, remove_partial_files};
use crate::runtime::{Context, Error, Event, Result};

/// Without a lock to tell, a partial file is taken to be abandoned after so long.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

/// The sole right to build one table. The system takes it back from a process that is killed.
pub(crate) struct BuildLock {
    sidecar: File,
}

impl BuildLock {
    /// Creates the folder, waits for any other builder, and clears up after a killed one.
    pub fn acquire(table: &Path, context: &Context) -> Result<Self> {
        let folder = folder_of(table);
        create_folder(folder).map_err(Error::io(table, "create the table's folder"))?;
        let unlockable = Error::io(table, "create the table's lock");
        // The empty sidecar stays: removing it would let two processes lock two different files.
        let path = table.with_extension("lock");
        let created = File::options().read(true).append(true).create(true).open(&path);
        // Another user's cannot be written, but can be locked all the same.
        let sidecar =
            created.or_else(|error| File::open(&path).map_err(|_| error)).map_err(unlockable)?;
        let attempt = || match sidecar.try_lock() {
            Ok(()) => Some(Duration::ZERO),
            Err(TryLockError::WouldBlock) => None,
            // On a file system without locks, two processes may both build. The rename keeps that
            // safe.
            Err(TryLockError::Error(_)) => Some(ABANDONED_AFTER),
        };
        let idle = match attempt() {
            Some(idle) => idle,
            None => {
                context.report(Event::Waiting { path: table })?;
                context.wait_until(attempt)?
            }
        };
        remove_partial_files(table, idle);
        Ok(Self { sidecar })
    }
}

impl Drop for BuildLock {
    /// Closing would not do: a child that was forked meanwhile has the file open too.
    fn drop(&mut self) {
        _ = self.sidecar.unlock();
    }
}

/// The XDG specification asks that a cache folder which has to be made is the user's alone.
fn create_folder(folder: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    if let Some(cache) = super::cache_folder().filter(|cache| folder.starts_with(cache)) {
        use std::os::unix::fs::DirBuilderExt;
        fs::DirBuilder::new().recursive(true).mode(0o700).create(cache)?;
    }
    fs::create_dir_all(folder)
}

/// Fails if the disk is known to have no room for `needed` bytes at `table`.
pub(crate) fn ensure_disk_space(table: &Path, needed: u64) -> Result<()> {
    match super::disk::available_space(folder_of(table)) {
        Some(available) if available < needed => {
            Err(Error::NoDiskSpace { path: table.to_owned(), needed, available })
        }
        _ => Ok(()),
    }
}

/// The `.tb` files of a folder, sorted. A folder that is not there has none.
pub(crate) fn table_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = Error::io(folder, "list the tables");
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(&unreadable)?,
    };
    let mut files = Vec::new();
    for entry in entries {
        let path = entry.map_err(&unreadable)?.path();
        if path.extension().is_some_and(|extension| extension == "tb") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_larger_than_the_disk_is_refused_with_both_figures() {
        let folder = tempfile::tempdir().unwrap();
        let error = ensure_disk_space(&folder.path().join("huge.tb"), 1 << 60).unwrap_err();
        let message = error.to_string();
        assert!(message.contains("huge.tb: this needs 1152921504.7 GB"));
        assert!(message.ends_with("is free or allowed"), "{message}");
    }
}
