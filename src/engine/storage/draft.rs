//! A finished search, on its way to becoming a file or an image in memory.

use std::io::{Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use super::disk::NewFile;
use super::image::Bytes;
use super::{BLOCK_BYTES, Header, Image};
use crate::runtime::{Context, Error, Result, Task, lock};

/// The bytes of the file that are made and written at a time.
const PIECE_BYTES: usize = 2 << 20;

type Fill = dyn Fn(usize, &mut [u8]) + Sync;

/// A table whose entries can be had a piece at a time, so that they need never all be in memory.
pub(crate) struct Draft {
    header: Header,
    /// Writes the entries from an offset on.
    fill: Box<Fill>,
}

impl Draft {
    pub fn new(header: Header, fill: impl Fn(usize, &mut [u8]) + Sync + 'static) -> Self {
        Self { header, fill: Box::new(fill) }
    }

    /// Replaces the file at `path` whole, or leaves it as it was.
    pub fn store(&self, path: &Path, context: &Context) -> Result<()> {
        let unwritable = Error::io(path, "write the table");
        let file = NewFile::create(path).map_err(&unwritable)?;
        let position = Mutex::new(file.file());
        self.encode(context, Task::Writing, |offset, bytes| {
            let mut out = lock(&position);
            let written =
                out.seek(SeekFrom::Start(offset as u64)).and_then(|_| out.write_all(bytes));
            file.start_writeback(offset as u64, bytes.len() as u64);
            written.map_err(&unwritable)
        })?;
        file.commit().map_err(unwritable)
    }

    /// The bytes of the file, in memory. `path` only names them in messages.
    pub fn to_image(&self, path: &Path, context: &Context) -> Result<Image> {
        let bytes = Bytes::filled(self.header.entries().end, |image| {
            let image = Mutex::new(image);
            self.encode(context, Task::Writing, |offset, bytes| {
                lock(&image)[offset..][..bytes.len()].copy_from_slice(bytes);
                Ok(())
            })
        })?;
        Ok(Image::new(path, self.header.clone(), bytes))
    }

    /// Fails unless `image` is this table.
    pub fn compare(&self, image: &Image, context: &Context) -> Result<()> {
        if *image.header() != self.header {
            return Err(image.damaged("its counts differ from those of a new search"));
        }
        let (stored, start) = (image.entries(context)?, self.header.entries().start);
        self.encode(context, Task::Verifying, |offset, bytes| match offset.checked_sub(start) {
            Some(at) if stored[at..][..bytes.len()] != *bytes => {
                Err(image.damaged("its entries differ from those of a new search"))
            }
            _ => Ok(()),
        })
    }

    /// Gives every byte of the file to `put` once, with its offset, in no order.
    fn encode(
        &self,
        context: &Context,
        task: Task,
        put: impl Fn(usize, &[u8]) -> Result<()> + Sync,
    ) -> Result<()> {
        let (header, entries) = (&self.header, self.header.entries());
        let mut front = header.bytes().to_vec();
        front.resize(entries.start, 0);
        let (mut checksums, _) = front[header.checksums()].as_chunks_mut::<4>();
        let jobs: Vec<_> = pieces(entries.clone())
            .map(|piece| {
                let blocks = ..piece.len().div_ceil(BLOCK_BYTES);
                (piece, checksums.split_off_mut(blocks).unwrap_or_default())
            })
            .collect();
        let meter = context.meter(task, entries.len() as u64);
        let buffer = || vec![0; PIECE_BYTES.min(entries.len())];
        context.for_each_with(jobs.into_iter(), buffer, |buffer, (piece, checksums)| {
            let (bytes, first) = (&mut buffer[..piece.len()], piece.start - entries.start);
            (self.fill)(first, bytes);
            let blocks = (first / BLOCK_BYTES..).zip(bytes.chunks(BLOCK_BYTES));
            for (checksum, (block, bytes)) in checksums.iter_mut().zip(blocks) {
                *checksum = header.block_checksum(block, bytes);
            }
            put(piece.start, bytes)?;
            meter.advance(piece.len() as u64)
        })?;
        put(0, &front)
    }
}

/// Cuts a range of the file at multiples of [`PIECE_BYTES`], so that the system can cache each
/// piece as one huge page.
fn pieces(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    (range.start / PIECE_BYTES..range.end.div_ceil(PIECE_BYTES)).map(move |piece| {
        range.start.max(piece * PIECE_BYTES)..range.end.min((piece + 1) * PIECE_BYTES)
    })
}
