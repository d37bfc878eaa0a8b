//! The memory map, and the hint that hides its latency.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::Mmap;

/// Maps a table file, read-only.
pub(super) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while they are mapped. tilebase only ever replaces a table
    // by a rename, which leaves a mapped file as it was. Nothing can stop another program from
    // writing to one: that is the limit that `Solver::in_folder` documents.
    unsafe { Mmap::map(file) }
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
