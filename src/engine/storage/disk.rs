//! Writing a file that appears whole or not at all, and asking about its disk.
//!
//! This is ordinary I/O because, through a map, a full disk would be a signal, not an error.

use std::ffi::OsString;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Result, Seek};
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
    /// The file that it replaces, if that one's owner and permissions are to be kept.
    old: Option<File>,
}

impl NewFile {
    /// An empty file with the default mode.
    pub fn create(path: &Path) -> Result<Self> {
        Self::with_mode(path, 0o666, None)
    }

    /// An empty file to take the place of one that exists. Nobody gains or loses access by that.
    pub fn replace(path: &Path) -> Result<Self> {
        // A rename would need no permission from the file itself.
        Self::with_mode(path, 0o600, Some(File::options().write(true).open(path)?))
    }

    fn with_mode(path: &Path, _mode: u32, old: Option<File>) -> Result<Self> {
        let mut options = File::options();
        options.read(true).write(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, _mode);
        let (file, partial) = match unnamed::create(folder_of(path), options.clone()) {
            Ok(file) => (file, None),
            Err(_) => {
                let (file, name) =
                    beside(path, |name| options.create_new(true).open(name))?.into_parts();
                (file, Some(name))
            }
        };
        Ok(Self { file, path: path.to_owned(), partial, old })
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Syncs the file and renames it. Where it cannot be given the owner and the permissions of the
    /// file that it replaces, or that one is mounted by itself, its bytes are copied into that one.
    pub fn commit(mut self) -> Result<()> {
        let Some(mut old) = self.old.take() else { return self.rename() };
        let is_alike = take_permissions(&self.file, &old).is_ok();
        // Windows renames nothing onto a file that is open.
        if is_alike && !cfg!(unix) {
            drop(old);
            return self.rename();
        } else if is_alike && self.rename().is_ok() {
            return Ok(());
        }
        self.file.rewind()?;
        let len = io::copy(&mut self.file, &mut old)?;
        old.set_len(len).and_then(|()| old.sync_all())
    }

    fn rename(&mut self) -> Result<()> {
        self.file.sync_all()?;
        let partial = match self.partial.take() {
            Some(partial) => partial,
            None => beside(&self.path, |name| unnamed::link(&self.file, name))?.into_temp_path(),
        };
        partial.persist(&self.path)?;
        // A folder that may be written but not read cannot be opened, and some cannot be synced.
        match File::open(folder_of(&self.path)).and_then(|folder| folder.sync_all()) {
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::PermissionDenied | ErrorKind::InvalidInput
                ) =>
            {
                Ok(())
            }
            synced => synced,
        }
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

/// Gives a new file the owner, the group, the access control list and the mode of an old one.
fn take_permissions(new: &File, old: &File) -> Result<()> {
    let metadata = old.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    }
    // Elsewhere on Unix a list cannot be read here, so only a copy into the old file is sure to
    // keep it.
    #[cfg(all(unix, not(target_os = "linux")))]
    if metadata.is_file() {
        return Err(ErrorKind::Unsupported.into());
    }
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{XattrFlags, fgetxattr, fremovexattr, fsetxattr};
        use rustix::io::Errno;
        const LIST: &str = "system.posix_acl_access";
        let mut list = [0; 4096];
        match fgetxattr(old, LIST, &mut list[..]) {
            Ok(len) => fsetxattr(new, LIST, &list[..len], XattrFlags::empty())?,
            // The new file may have been given the folder's default list.
            Err(Errno::NODATA) => fremovexattr(new, LIST)
                .or_else(|error| (error == Errno::NODATA).then_some(()).ok_or(error))?,
            Err(Errno::NOTSUP) => {}
            Err(error) => return Err(error.into()),
        }
    }
    new.set_permissions(metadata.permissions())
}

/// Has `make` create a file under an unused name beside `path`.
fn beside<T>(path: &Path, make: impl FnMut(&Path) -> Result<T>) -> Result<NamedTempFile<T>> {
    let prefix: OsString = partial_prefix(path);
    Builder::new().prefix(&prefix).suffix(PARTIAL_SUFFIX).make_in(folder_of(path), make)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;

    use rustix::fs::{AtFlags, CWD};

    use super::{File, OpenOptions, Path, Result};

    /// The only way to give such a file a name.
    const OPEN_FILES: &str = "/proc/self/fd";

    pub fn create(folder: &Path, mut options: OpenOptions) -> Result<File> {
        std::fs::metadata(OPEN_FILES)?;
        options.custom_flags(libc::O_TMPFILE).open(folder)
    }

    pub fn link(file: &File, name: &Path) -> Result<()> {
        let open = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, open, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::io::ErrorKind::Unsupported;

    use super::{File, OpenOptions, Path, Result};

    pub fn create(_: &Path, _: OpenOptions) -> Result<File> {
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

pub(crate) fn home_folder() -> Option<PathBuf> {
    etcetera::home_dir().ok()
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
