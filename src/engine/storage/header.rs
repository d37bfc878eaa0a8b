//! The start of a table file, and where it says that the rest lies. Parsed from plain bytes.

use std::ops::Range;

use bincode::config::{self, Config};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{BLOCK_BYTES, Identity, Kind};
use crate::puzzle::{Colouring, Metric, Shape};
use crate::runtime::IN_BROWSER;

/// Version 2 differs from version 1 only in the width of a group. Version 3 is for colour tables.
pub(super) const FORMAT_VERSIONS: [u32; 3] = [1, 2, 3];
const MAGIC: &[u8; 8] = b"TILEBASE";
/// The magic, then the version, the fields' length and their checksum.
const PREFIX_BYTES: usize = 20;

const DISTANCE_AND_PARENT: u8 = 1;
const ONE_BIT: u8 = 2;
const TWO_BITS: u8 = 3;
const SINGLE_TILE_MOVES: u8 = 1;
const MULTI_TILE_MOVES: u8 = 2;

/// The header as bincode writes it. Plain integers, since bincode numbers an enum by position.
#[derive(Serialize, Deserialize)]
struct Fields<Tiles, Count> {
    rows: u8,
    cols: u8,
    blank: u8,
    encoding: u8,
    metric: u8,
    /// A pattern's cells, or the colour of each cell.
    tiles: Tiles,
    entry_bytes: u64,
    /// A colour table's counts are narrow, so that a block holds them all even for 2x50.
    counts: Vec<Count>,
}

fn encode(
    identity: Identity,
    tiles: impl Serialize,
    counts: Vec<impl Serialize>,
    entry_bytes: u64,
) -> Vec<u8> {
    let (encoding, metric) = match identity.kind {
        Kind::Full => (DISTANCE_AND_PARENT, SINGLE_TILE_MOVES),
        Kind::Pattern(_) => (ONE_BIT, SINGLE_TILE_MOVES),
        Kind::Colours(Metric::Single, _) => (TWO_BITS, SINGLE_TILE_MOVES),
        Kind::Colours(Metric::Multi, _) => (TWO_BITS, MULTI_TILE_MOVES),
    };
    let [rows, cols, blank] =
        [identity.shape.rows(), identity.shape.cols(), identity.blank].map(|it| it as u8);
    let fields = Fields { rows, cols, blank, encoding, metric, tiles, entry_bytes, counts };
    bincode::serde::encode_to_vec(&fields, bincode_config()).expect("integers always encode")
}

/// `identify` makes a table of the shape, the blank's cell, the metric and the `tiles`.
fn decode<Tiles: DeserializeOwned, Count: DeserializeOwned + Into<u64>>(
    encoded: &[u8],
    identify: impl Fn(Shape, usize, Metric, Tiles) -> Identity,
) -> Option<Header> {
    let (fields, _): (Fields<Tiles, Count>, _) =
        bincode::serde::decode_from_slice(encoded, bincode_config()).ok()?;
    let shape = Shape::new(fields.rows.into(), fields.cols.into()).ok()?;
    let blank = Some(fields.blank.into()).filter(|&blank| blank < shape.cells())?;
    let metric = if fields.metric == MULTI_TILE_MOVES { Metric::Multi } else { Metric::Single };
    let identity = identify(shape, blank, metric, fields.tiles);
    let counts: Vec<u64> = fields.counts.into_iter().map(Into::into).collect();
    let solved = identity.rules().map_or(1, |(_, colouring)| colouring.ends().count() as u64);
    let sane = identity.is_valid()
        && fields.entry_bytes < 1 << 30
        && counts.first() == Some(&solved)
        && counts.iter().all(|count| (1..1 << 40).contains(count));
    sane.then(|| Header::new(identity, counts, fields.entry_bytes as usize))
}

fn by_pattern(shape: Shape, blank: usize, _: Metric, cells: impl Into<u32>) -> Identity {
    let kind = Some(cells.into()).filter(|&cells| cells != 0).map_or(Kind::Full, Kind::Pattern);
    Identity { shape, blank, kind }
}

fn by_colours(shape: Shape, blank: usize, metric: Metric, colours: Vec<u8>) -> Identity {
    Identity::colours(metric, Colouring::new(shape, blank, |cell| colours.get(cell)))
}

/// Without a limit, a damaged length would be allocated.
fn bincode_config() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<BLOCK_BYTES>()
}

/// A valid header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub identity: Identity,
    /// The states at each distance.
    pub counts: Vec<u64>,
    pub entry_bytes: usize,
    /// The prefix and the fields, as they are in the file.
    bytes: Vec<u8>,
    checksum: u32,
}

impl Header {
    pub fn new(identity: Identity, counts: Vec<u64>, entry_bytes: usize) -> Self {
        let (version, group) = (identity.format_version(), identity.pattern_cells().unwrap_or(0));
        let (narrow, length) = (counts.iter().map(|&count| count as u32), entry_bytes as u64);
        let encoded = match identity.rules() {
            Some((_, colouring)) => encode(identity, colouring.cells(), narrow.collect(), length),
            None if version == 1 => encode(identity, group as u16, counts.clone(), length),
            None => encode(identity, group, counts.clone(), length),
        };
        let checksum = crc(0, &encoded);
        let numbers = [version, encoded.len() as u32, checksum].map(u32::to_le_bytes);
        let bytes = [MAGIC, numbers.as_flattened(), &encoded].concat();
        Self { identity, counts, entry_bytes, bytes, checksum }
    }

    /// Reads the header from a file's first block, or says what is wrong.
    pub fn parse(start: &[u8], file_bytes: u64) -> Result<Self, String> {
        let Some((prefix, rest)) = start.split_first_chunk::<PREFIX_BYTES>() else {
            return Err(format!("{file_bytes} bytes are too few for a header"));
        };
        if !prefix.starts_with(MAGIC) {
            return Err("it is not a tilebase file".into());
        }
        let [version, len, checksum] =
            [2, 3, 4].map(|word| u32::from_le_bytes(prefix.as_chunks().0[word]));
        if !FORMAT_VERSIONS.contains(&version) {
            return Err(format!(
                "it has format version {version}, and this release reads versions 1 to 3"
            ));
        }
        let encoded = rest
            .get(..len as usize)
            .filter(|encoded| crc(0, encoded) == checksum)
            .ok_or("the header fails its checksum")?;
        let decoded = match version {
            1 => decode::<u16, u64>(encoded, by_pattern),
            2 => decode::<u32, u64>(encoded, by_pattern),
            _ => decode::<_, u32>(encoded, by_colours),
        };
        // Encoding it again catches trailing bytes, an unknown encoding or metric, colours that are
        // numbered otherwise, and a version that is not the table's.
        let header = decoded
            .filter(|header| header.bytes == start[..PREFIX_BYTES + encoded.len()])
            .ok_or_else(|| format!("the header describes no table of format version {version}"))?;
        match header.entries().end as u64 {
            expected if expected == file_bytes => Ok(header),
            expected => Err(format!("it has {file_bytes} bytes, not {expected}")),
        }
    }

    /// The prefix and the fields.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn states(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub fn blocks(&self) -> usize {
        self.entry_bytes.div_ceil(BLOCK_BYTES)
    }

    pub fn checksums(&self) -> Range<usize> {
        self.bytes.len()..self.bytes.len() + 4 * self.blocks()
    }

    pub fn entries(&self) -> Range<usize> {
        let start = self.checksums().end.next_multiple_of(BLOCK_BYTES);
        start..start + self.entry_bytes
    }

    /// Seeded with the table and the block's number, so that a misplaced block fails.
    pub fn block_checksum(&self, block: usize, entries: &[u8]) -> [u8; 4] {
        crc(self.checksum.wrapping_add(block as u32), entries).to_le_bytes()
    }
}

/// In a browser no table leaves the memory that it was built in, so there is nothing to check.
fn crc(seed: u32, bytes: &[u8]) -> u32 {
    if IN_BROWSER {
        return 0;
    }
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    hasher.update(bytes);
    hasher.finalize()
}
