//! Writing a file that appears whole or not at all, and asking about its disk.
//!
//! This is ordinary I/O because, through a map, a full disk would be a signal, not an error.

use std::ffi::OsString;
use std::fs::File;
use std::io::Result;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tempfile::{Builder, NamedTempFile, TempPath};

use super::partial::{PARTIAL_SUFFIX, folder_of, partial_prefix};

/// A file that takes its place at [`NewFile::commit`], and is removed if it never does. On Linux it
/// has no name until then, so a kill leaves nothing.
pub struct NewFile {
    file: File,
    path: PathBuf,
    partial: Option<TempPath>,
}

impl NewFile {
    /// An empty file with the default mode.
    pub fn create(path: &Path) -> Result<Self> {
        let (file, partial) = match unnamed::create(folder_of(path)) {
            Ok(file) => (file, None),
            Err(_) => {
                let (file, name) = beside(path, |name| File::create_new(name))?.into_parts();
                (file, Some(name))
            }
        };
        Ok(Self { file, path: path.to_owned(), partial })
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Syncs the file, renames it, and syncs its folder.
    pub fn commit(self) -> Result<()> {
        self.file.sync_all()?;
        let partial = match self.partial {
            Some(partial) => partial,
            None => beside(&self.path, |name| unnamed::link(&self.file, name))?.into_temp_path(),
        };
        partial.persist(&self.path)?;
        if cfg!(unix) { File::open(folder_of(&self.path))?.sync_all() } else { Ok(()) }
    }

    /// Starts bytes on their way to the disk now, rather than at the sync. Only a hint.
    pub(super) fn start_writeback(&self, _offset: u64, _len: u64) {
        // Pages that are still being written stay in the cache.
        #[cfg(target_os = "linux")]
        let _ = rustix::fs::fadvise(
            &self.file,
            _offset,
            std::num::NonZeroU64::new(_len),
            rustix::fs::Advice::DontNeed,
        );
    }
}

/// Has `make` create a file under an unused name beside `path`.
fn beside<T>(path: &Path, make: impl FnMut(&Path) -> Result<T>) -> Result<NamedTempFile<T>> {
    let prefix: OsString = partial_prefix(path);
    Builder::new().prefix(&prefix).suffix(PARTIAL_SUFFIX).make_in(folder_of(path), make)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, Result};

    /// The only way to give such a file a name.
    const OPEN_FILES: &str = "/proc/self/fd";

    pub fn create(folder: &Path) -> Result<File> {
        std::fs::metadata(OPEN_FILES)?;
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Ok(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666))?.into())
    }

    pub fn link(file: &File, name: &Path) -> Result<()> {
        let open = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, open, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::io::ErrorKind::Unsupported;

    use super::{File, Path, Result};

    pub fn create(_: &Path) -> Result<File> {
        Err(Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> Result<()> {
        Err(Unsupported.into())
    }
}

/// The bytes that a new file in a folder may have. A disk that has no size, such as ramfs, does not
/// tell.
pub(super) fn available_space(folder: &Path) -> Option<u64> {
    let disk = fs4::statvfs(folder).ok().filter(|disk| disk.total_space() > 0);
    let limits = disk.map(|disk| disk.available_space()).into_iter();
    // Writing past this limit is a signal, which ends a process that does not expect it.
    #[cfg(target_os = "linux")]
    let limits = limits.chain(rustix::process::getrlimit(rustix::process::Resource::Fsize).current);
    limits.min()
}

/// Where the user's programs keep what they can make again.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_rename_leaves_no_file_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.tb");
        let file = NewFile::create(&path).unwrap();
        std::fs::create_dir_all(path.join("in the way")).unwrap();
        assert!(file.commit().is_err());
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_system_with_no_size_is_not_taken_for_a_full_one() {
        assert_eq!(available_space(Path::new("/proc")), None);
    }
}
