//! Tables as bytes: the file format, its checksums, and safe writing. `docs/format.md` fixes every
//! bit.
//!
//! No byte of a table reaches a caller before its block's checksum has passed, and a file under a
//! table's name is always a whole one: it appears by a rename, and is never written again.
//! Should another program write to it, [`Image::ensure_unchanged`] tells before any result is used.

#[cfg_attr(not(any(unix, windows)), path = "no_disk.rs")]
mod disk;
mod draft;
mod folder;
mod header;
mod identity;
mod image;
mod mapping;
mod partial;
#[cfg(unix)]
mod sigbus;

pub use disk::NewFile;
pub(crate) use disk::{cache_folder, home_folder};
pub(crate) use draft::Draft;
pub(crate) use folder::{BuildLock, ensure_disk_space, table_files};
pub(crate) use header::Header;
pub(crate) use identity::{Identity, Kind, MAX_COLOUR_STATES, MAX_PATTERN_CELLS};
pub(crate) use image::{Access, Entries, Image};
pub(crate) use mapping::prefetch;

use crate::runtime::{Context, Result};

/// The entries that one checksum covers, and the alignment of the first.
pub(crate) const BLOCK_BYTES: usize = 4096;

/// A kind of table: how to build one, and how to make sense of one's bytes.
pub(crate) trait Table: Sized {
    fn cost(identity: Identity) -> Cost;

    /// Runs the search.
    fn draft(identity: Identity, context: &Context) -> Result<Draft>;

    /// Fails if the header does not describe a table of this kind.
    fn from_image(image: Image) -> Result<Self>;

    fn image(&self) -> &Image;

    /// Proves the entries and the counts right, once their checksums have passed. An entry of one or
    /// two bits allows no local proof, so by default the table is searched again and compared.
    fn prove(&self, context: &Context) -> Result<()> {
        let identity = self.image().header().identity;
        context.ensure_memory(Self::cost(identity).memory)?;
        Self::draft(identity, context)?.compare(self.image(), context)
    }
}

/// What building a table takes, in bytes.
pub(crate) struct Cost {
    pub memory: u64,
    pub entries: u64,
}

impl Cost {
    /// The file's size, to within a block.
    pub fn file_bytes(&self) -> u64 {
        let block = BLOCK_BYTES as u64;
        block + 4 * self.entries.div_ceil(block) + self.entries
    }
}
