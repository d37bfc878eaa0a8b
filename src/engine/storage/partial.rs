//! Files that are not whole yet: their names, and clearing away those that a kill has left.
//!
//! The name is `.NAME.XXXXXX.tilebase-partial`, which no user's own file has.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

pub(super) const PARTIAL_SUFFIX: &str = ".tilebase-partial";

pub(super) fn partial_prefix(path: &Path) -> OsString {
    // A name has at most 255 bytes, and a character at most four.
    format!(".{:.56}.", path.file_name().unwrap_or_default().to_string_lossy()).into()
}

/// Removes the partial files of `table` that nothing has written to for so long.
pub(super) fn remove_partial_files(table: &Path, idle: Duration) {
    let prefix = partial_prefix(table);
    for entry in fs::read_dir(folder_of(table)).into_iter().flatten().flatten() {
        let name = entry.file_name().into_encoded_bytes();
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if name.starts_with(prefix.as_encoded_bytes())
            && name.ends_with(PARTIAL_SUFFIX.as_bytes())
            && age().unwrap_or_default() >= idle
        {
            // One that cannot be removed wastes space, but harms no table.
            let _ = fs::remove_file(entry.path());
        }
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_file_goes_only_once_it_has_been_idle() {
        let folder = tempfile::tempdir().unwrap();
        let partial = folder.path().join(".a.tb.x7Yz01.tilebase-partial");
        let (file, minute) = (fs::File::create(&partial).unwrap(), Duration::from_secs(60));
        remove_partial_files(&folder.path().join("a.tb"), minute);
        assert!(partial.exists());
        file.set_modified(std::time::SystemTime::now() - 2 * minute).unwrap();
        remove_partial_files(&folder.path().join("a.tb"), minute);
        assert!(!partial.exists());
    }
}
