//! Large buffers, and refusing work that would not fit.
//!
//! A small allocation that fails ends the process. So under a limit, whatever is large or grows with
//! the input is refused unless it leaves [`HEADROOM`] for the small ones, and so is a thread.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;
use sysinfo::{MemoryRefreshKind, System};

use crate::runtime::error::{Error, Result};

const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Asking the system takes longer than building a table below this size.
const NEGLIGIBLE_BYTES: u64 = 16 << 20;

/// What is less than this comes out of the headroom.
const SMALL_BYTES: u64 = 256 << 10;
const HEADROOM: u64 = 6 << 20;

/// A thread's stack, and the addresses that the allocator takes to give it a heap of its own.
const THREAD_BYTES: u64 = 136 << 20;

/// Fails unless `needed` more bytes fit in memory, any limit on the process included.
pub fn ensure_memory(needed: u64) -> Result<()> {
    ensure_room(needed)?;
    match (needed > NEGLIGIBLE_BYTES).then(available_memory).flatten() {
        Some(available) if needed > available => {
            Err(Error::NoMemory { needed, available: Some(available) })
        }
        _ => Ok(()),
    }
}

/// [`ensure_memory`], for addresses alone: a mapped file needs no more.
pub(crate) fn ensure_room(bytes: u64) -> Result<()> {
    let needed = bytes.saturating_add(HEADROOM);
    match (bytes >= SMALL_BYTES).then(room).flatten() {
        available @ Some(room) if needed > room => Err(Error::NoMemory { needed, available }),
        _ => Ok(()),
    }
}

/// Of so many threads, this one included, those that there is room for.
pub(super) fn threads_that_fit(threads: usize) -> usize {
    let others = (threads > 1).then(room).flatten().map(|room| room / THREAD_BYTES);
    others.map_or(threads, |others| (1 + others).min(threads as u64) as usize)
}

fn room() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return super::quota::room_under_rlimits();
    #[cfg(not(target_os = "linux"))]
    None
}

fn available_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    if system.total_memory() == 0 {
        return None;
    }
    let available = system.available_memory();
    #[cfg(target_os = "linux")]
    let available = available.min(super::quota::room_in_container().unwrap_or(u64::MAX));
    Some(available)
}

/// Makes room for so many more items, or fails where growing would end the process.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    if more <= items.capacity() - items.len() {
        return Ok(());
    }
    // It doubles at least.
    let grown = items.len().saturating_add(more).max(2 * items.capacity());
    let needed = (grown as u64).saturating_mul(size_of::<T>() as u64);
    ensure_room(needed)?;
    items.try_reserve(more).map_err(|_| Error::NoMemory { needed, available: None })
}

/// Adds an item, or fails where growing would end the process.
#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1).map(|()| items.push(item))
}

/// An empty vector with room for so many items, in memory that may be refused.
pub fn room_for<T>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, len).map(|()| items)
}

/// So many items, in memory that may be refused.
pub(crate) fn filled<T>(len: usize, item: impl FnMut() -> T) -> Result<Vec<T>> {
    let mut items = room_for(len)?;
    items.resize_with(len, item);
    Ok(items)
}

/// A zeroed run of 64-bit words, on huge pages when it is large and the system has them.
pub(crate) enum Words {
    Heap(Vec<u64>),
    Mapped { map: MmapMut, len: usize },
}

impl Words {
    pub fn zeroed(len: u64) -> Result<Self> {
        let refused = || Error::NoMemory { needed: len.saturating_mul(8), available: None };
        let bytes = isize::try_from(len.saturating_mul(8)).map_err(|_| refused())? as usize;
        let len = bytes / 8;
        ensure_room(bytes as u64)?;
        if bytes < HUGE_PAGE_BYTES || !cfg!(any(unix, windows)) {
            let mut words = Vec::new();
            words.try_reserve_exact(len).map_err(|_| refused())?;
            words.resize(len, 0);
            return Ok(Self::Heap(words));
        }
        let map =
            MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE_BYTES)).map_err(|_| refused())?;
        // Only a hint: small pages are slower, and just as right.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped { map, len })
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Heap(words) => words,
            Self::Mapped { map, len } => bytemuck::cast_slice(&map[..len * 8]),
        }
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Heap(words) => words,
            Self::Mapped { map, len } => bytemuck::cast_slice_mut(&mut map[..*len * 8]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exabyte_is_refused_with_both_figures() {
        let message = ensure_memory(1 << 60).unwrap_err().to_string();
        assert!(message.contains("needs 1152921504.7 GB"), "{message}");
        assert!(message.contains("is available"), "{message}");
        assert!(matches!(Words::zeroed(1 << 57), Err(Error::NoMemory { .. })));
    }
}
