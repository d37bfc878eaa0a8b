//! The memory map, which can tell whether its file has changed, and the hint that hides its latency.
#![allow(unsafe_code)]

use std::fs::{File, Metadata};
use std::ops::Deref;

use memmap2::Mmap;

/// A table file, mapped read-only.
pub(super) struct Mapping {
    #[cfg(unix)]
    guard: super::sigbus::Guard,
    map: Mmap,
    file: File,
    /// The file as it was before any of it was read.
    metadata: Metadata,
}

impl Mapping {
    /// `None` where the file cannot be mapped.
    pub fn new(file: &File, metadata: Metadata) -> Option<Self> {
        // SAFETY: tilebase only replaces a table by a rename, which leaves a mapped file as it was.
        // Another program may write to it. Any bytes are a valid `u8`, every read is bounded by the
        // map's length, and no result is used unless `has_changed` is false afterwards.
        let map =
            unsafe { Mmap::map(file) }.ok().filter(|map| map.len() as u64 == metadata.len())?;
        Some(Self {
            #[cfg(unix)]
            guard: super::sigbus::Guard::new(&map)?,
            map,
            file: file.try_clone().ok()?,
            metadata,
        })
    }

    /// Asks that what is not yet in the page cache be read as huge pages. Only a hint.
    pub fn prefer_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.map.advise(memmap2::Advice::HugePage);
    }

    /// Whether anything has been written to the file. That takes a system call.
    pub fn has_changed(&self) -> bool {
        let stamp = |file: &Metadata| (file.len(), file.modified().ok());
        // Where the file is gone from a network's disk, so is the means to tell.
        let Ok(now) = self.file.metadata() else { return true };
        // `cp -p` sets the time of modification back, but cannot set this one. Deleting the file or
        // renaming another onto it changes this time too, and harms nothing.
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            let changed = |file: &Metadata| (file.ctime(), file.ctime_nsec());
            if self.guard.is_lost() || (now.nlink() > 0 && changed(&now) != changed(&self.metadata))
            {
                return true;
            }
        }
        stamp(&now) != stamp(&self.metadata)
    }
}

impl Deref for Mapping {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.map
    }
}

/// Starts fetching a byte that will be read soon.
#[inline]
pub(crate) fn prefetch(bytes: &[u8], index: usize) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(bytes.as_ptr().wrapping_add(index).cast()) }
    }
    // A load whose value nothing waits for does nearly as well.
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(bytes.get(index).copied());
}
