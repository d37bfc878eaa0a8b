//! An open table: its bytes, each block checked the first time that it is used.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Seek};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, Once, OnceLock};

use super::mapping::{self, Mapping};
use super::{BLOCK_BYTES, Header};
use crate::runtime::{Context, Error, IN_BROWSER, Result, Words, ensure_memory, ensure_room, lock};

/// The blocks that one job of [`Image::entries`] checks.
const JOB_BLOCKS: usize = 512;

/// A stretch of searching reads so many entries that asking whether each is checked takes about as
/// long as checking so many blocks.
const STRETCH_BLOCKS: usize = 8;

/// A search looks at a file's times once in so many stretches. It is prime, so that each of the
/// search's tables has its turn.
const STRETCHES_PER_LOOK: u32 = 1009;

/// How a file's bytes are reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Access {
    #[default]
    Mapped,
    Copied,
}

pub(super) enum Bytes {
    Mapped(Box<Mapping>),
    Owned { words: Words, len: usize },
}

impl Bytes {
    /// So many bytes in memory, as `fill` writes them.
    pub fn filled(len: usize, fill: impl FnOnce(&mut [u8]) -> Result<()>) -> Result<Self> {
        ensure_memory(len as u64)?;
        let mut words = Words::zeroed(len.div_ceil(8) as u64)?;
        fill(&mut bytemuck::cast_slice_mut(&mut words)[..len])?;
        Ok(Self::Owned { words, len })
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::Owned { words, len } => &bytemuck::cast_slice(words)[..*len],
        }
    }
}

/// A file with a valid header, and the length that the header implies.
pub(crate) struct Image {
    path: PathBuf,
    header: Header,
    bytes: Bytes,
    /// Where the entries begin in `bytes`.
    start: usize,
    /// A bit for each block.
    checked: Vec<AtomicU32>,
    /// What checking as it goes has cost so far, in blocks.
    checks: AtomicUsize,
    is_sound: OnceLock<bool>,
    is_searched: Once,
    all_checked: Mutex<bool>,
}

impl Image {
    /// Reads only the header, unless the file is to be copied.
    pub fn open(path: &Path, access: Access) -> Result<Self> {
        let unreadable = Error::io(path, "read the table");
        // Opening a named pipe would wait for a writer, so look first.
        let metadata = fs::metadata(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Error::Missing { path: path.into() },
            _ => unreadable(error),
        })?;
        if !metadata.is_file() {
            return Err(Error::damaged(path, "it is not a regular file"));
        }
        let mut file = File::open(path).map_err(&unreadable)?;
        let metadata = file.metadata().map_err(&unreadable)?;
        let len = metadata.len();
        let start = &mut vec![0; len.min(BLOCK_BYTES as u64) as usize];
        file.read_exact(start).map_err(&unreadable)?;
        let header = Header::parse(start, len).map_err(|cause| Error::damaged(path, cause))?;
        ensure_room(len)?;
        // Some file systems cannot map, and a copy serves there too.
        let bytes = match (access == Access::Mapped && !IN_BROWSER)
            .then(|| Mapping::new(&file, metadata))
        {
            Some(Some(map)) => Bytes::Mapped(Box::new(map)),
            _ => Bytes::filled(len as usize, |bytes| {
                let read = file.rewind().and_then(|()| file.read_exact(bytes));
                read.map_err(&unreadable)
            })?,
        };
        Ok(Self::new(path, header, bytes))
    }

    pub(super) fn new(path: &Path, header: Header, bytes: Bytes) -> Self {
        Self {
            path: path.to_owned(),
            start: header.entries().start,
            checked: (0..header.blocks().div_ceil(32)).map(|_| 0.into()).collect(),
            checks: AtomicUsize::new(0),
            is_sound: OnceLock::new(),
            is_searched: Once::new(),
            all_checked: Mutex::new(false),
            header,
            bytes,
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn file_bytes(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// An error that names this file.
    #[cold]
    pub fn damaged(&self, cause: impl Into<String>) -> Error {
        Error::damaged(&self.path, cause)
    }

    pub fn is_mapped(&self) -> bool {
        matches!(self.bytes, Bytes::Mapped(_))
    }

    /// Fails if another program has written to the file, so that what was read may be wrong.
    #[inline]
    pub fn ensure_unchanged(&self) -> Result<()> {
        match &self.bytes {
            Bytes::Mapped(map) if map.has_changed() => {
                Err(self.damaged("it was changed while in use"))
            }
            _ => Ok(()),
        }
    }

    /// Whether `error` is about this file.
    pub fn is_blamed_by(&self, error: &Error) -> bool {
        matches!(error, Error::Damaged { path, .. } if *path == self.path)
    }

    /// Fails unless the header has these totals.
    pub fn expect(&self, entry_bytes: u64, states: u64) -> Result<()> {
        if (self.header.entry_bytes as u64, self.header.states()) == (entry_bytes, states) {
            Ok(())
        } else {
            let identity = self.header.identity;
            Err(self.damaged(format!("the header's totals are not those of {identity}")))
        }
    }

    /// One byte of the entries, its block checked.
    #[inline(always)]
    pub fn entry(&self, index: usize) -> Result<u8> {
        self.checked_entry(index).copied()
    }

    /// Starts fetching what [`Image::entry`] will read.
    #[inline]
    pub fn prefetch(&self, index: usize) {
        mapping::prefetch(&self.bytes, self.start + index);
    }

    /// The entries, for a stretch of searching. Once that has cost half of what checking all the
    /// blocks would, they are checked at once, which spares each read its question.
    pub fn busy_entries(&self) -> Entries<'_> {
        thread_local!(static STRETCHES: Cell<u32> = const { Cell::new(0) });
        // A search on the wrong bytes might never end, so it is stopped at its next read.
        let stretches = STRETCHES.replace(STRETCHES.get().wrapping_add(1));
        if stretches % STRETCHES_PER_LOOK == STRETCHES_PER_LOOK - 1
            && self.ensure_unchanged().is_err()
        {
            return Entries { sound: &[], image: self, is_stale: true };
        }
        if let Bytes::Mapped(map) = &self.bytes {
            // A search reads everywhere, and small pages cost it up to a fifth of its speed.
            self.is_searched.call_once(|| map.prefer_huge_pages());
        }
        let blocks = self.header.blocks();
        // Damage is left for the read that meets it to report.
        let check_rest = || (0..blocks).all(|at| self.check(at).is_ok());
        let is_due = self.is_sound.get().is_some()
            || self.checks.fetch_add(STRETCH_BLOCKS, Relaxed) >= blocks / 2;
        let is_sound = is_due && *self.is_sound.get_or_init(check_rest);
        Entries {
            sound: if is_sound { &self.bytes[self.start..] } else { &[] },
            image: self,
            is_stale: false,
        }
    }

    /// All the entries, every block checked.
    pub fn entries(&self, context: &Context) -> Result<&[u8]> {
        let mut all_checked = lock(&self.all_checked);
        if !*all_checked {
            let blocks = self.header.blocks();
            context.for_each((0..blocks).step_by(JOB_BLOCKS), |first| {
                (first..blocks.min(first + JOB_BLOCKS)).try_for_each(|block| self.check(block))
            })?;
            *all_checked = true;
        }
        Ok(&self.bytes[self.start..])
    }

    /// Checks every byte of the file.
    pub fn check_whole(&self, context: &Context) -> Result<()> {
        let padding = &self.bytes[self.header.checksums().end..self.start];
        if padding.iter().any(|&byte| byte != 0) {
            return Err(self.damaged("the padding after the checksums is not zero"));
        }
        self.entries(context).map(drop)
    }

    /// Whether two files whose checksums pass have the same content.
    pub fn has_checksums_of(&self, other: &Self) -> bool {
        self.bytes[..self.start] == other.bytes[..other.start]
    }

    #[inline(always)]
    fn checked_entry(&self, index: usize) -> Result<&u8> {
        self.check(index / BLOCK_BYTES)?;
        Ok(&self.bytes[self.start + index])
    }

    #[inline(always)]
    fn check(&self, block: usize) -> Result<()> {
        let is_checked = self.checked[block / 32].load(Relaxed) >> (block % 32) & 1 == 1;
        if is_checked { Ok(()) } else { self.check_block(block) }
    }

    #[cold]
    fn check_block(&self, block: usize) -> Result<()> {
        self.checks.fetch_add(1, Relaxed);
        let entries = &self.bytes[self.start + block * BLOCK_BYTES..];
        let entries = &entries[..entries.len().min(BLOCK_BYTES)];
        let stored = &self.bytes[self.header.checksums()][4 * block..][..4];
        if stored != self.header.block_checksum(block, entries) {
            return Err(self.damaged(format!("block {block} fails its checksum")));
        }
        self.checked[block / 32].fetch_or(1 << (block % 32), Relaxed);
        Ok(())
    }
}

/// An image's entries, each block checked when it is first read.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    /// All of them if every block has passed, and otherwise none. So one comparison both keeps an
    /// index in bounds and tells that its block is sound.
    sound: &'a [u8],
    image: &'a Image,
    is_stale: bool,
}

impl<'a> Entries<'a> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> Result<&'a u8> {
        self.sound.get(index).map_or_else(|| self.get_slowly(index), Ok)
    }

    #[cold]
    #[inline(never)]
    fn get_slowly(&self, index: usize) -> Result<&'a u8> {
        if self.is_stale {
            self.image.ensure_unchanged()?;
        }
        self.image.checked_entry(index)
    }
}
