//! Keeps the process alive when another program cuts a mapped table short, as `cp` onto it does.
//!
//! Reading a page past the file's new end raises `SIGBUS`. The handler puts pages of zeros in the
//! place of the whole map and marks it as lost. The read then goes on, and its result is thrown
//! away.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::{mem, ptr};

use once_cell::race::OnceBox;

/// A handler may take no lock, so the maps are listed in an array of a fixed length.
static SLOTS: [Slot; 1024] = [const { Slot::free() }; 1024];
static EARLIER_HANDLER: OnceBox<libc::sigaction> = OnceBox::new();

struct Slot {
    start: AtomicUsize,
    len: AtomicUsize,
    is_lost: AtomicBool,
}

impl Slot {
    const fn free() -> Self {
        Self {
            start: AtomicUsize::new(0),
            len: AtomicUsize::new(0),
            is_lost: AtomicBool::new(false),
        }
    }
}

/// Guards one map. It must be dropped before the map is.
pub(super) struct Guard(&'static Slot);

impl Guard {
    /// `None` if too many maps are guarded already.
    pub fn new(map: &[u8]) -> Option<Self> {
        install()?;
        let is_taken = |slot: &&Slot| {
            slot.start.compare_exchange(0, map.as_ptr() as usize, SeqCst, SeqCst).is_ok()
        };
        let slot = SLOTS.iter().find(is_taken)?;
        slot.is_lost.store(false, SeqCst);
        slot.len.store(map.len(), SeqCst);
        Some(Self(slot))
    }

    #[inline]
    pub fn is_lost(&self) -> bool {
        self.0.is_lost.load(SeqCst)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.len.store(0, SeqCst);
        self.0.start.store(0, SeqCst);
    }
}

fn install() -> Option<()> {
    if EARLIER_HANDLER.get().is_some() {
        return Some(());
    }
    // SAFETY: all zeros is a valid `sigaction`, and the pointers are null or to live values.
    unsafe {
        let (mut earlier, mut own): (libc::sigaction, libc::sigaction) = mem::zeroed();
        libc::sigaction(libc::SIGBUS, ptr::null(), &mut earlier);
        // A thread that finds the handler of another one here loses this race.
        EARLIER_HANDLER.get_or_init(|| Box::new(earlier));
        own.sa_sigaction = on_sigbus as *const () as usize;
        own.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        (libc::sigaction(libc::SIGBUS, &own, ptr::null_mut()) == 0).then_some(())
    }
}

extern "C" fn on_sigbus(_: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: with `SA_SIGINFO`, the system passes a valid `siginfo_t`.
    let address = unsafe { (*info).si_addr() } as usize;
    for slot in &SLOTS {
        let (start, len) = (slot.start.load(SeqCst), slot.len.load(SeqCst));
        if address.wrapping_sub(start) < len {
            slot.is_lost.store(true, SeqCst);
            let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
            // SAFETY: the range is a whole map of ours, which this thread is reading, so it is live.
            if unsafe { libc::mmap(start as *mut c_void, len, libc::PROT_READ, flags, -1, 0) }
                != libc::MAP_FAILED
            {
                return;
            }
        }
    }
    // The fault is not ours. It comes again on return, and goes to the earlier handler.
    if let Some(earlier) = EARLIER_HANDLER.get() {
        // SAFETY: the system gave this value.
        unsafe { libc::sigaction(libc::SIGBUS, earlier, ptr::null_mut()) };
    }
}
