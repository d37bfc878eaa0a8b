//! Sets of tiles, as `1..4,5,9`.

use std::fmt;
use std::str::FromStr;

use crate::puzzle::echo::quoted;
use crate::puzzle::{ParseError, Shape};

/// A bit for each tile, and bit 0 for the blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tiles(pub u128);

impl Tiles {
    /// Groups such as `1..4/5..8`, by their first tiles. No two share a tile, and none has the
    /// blank.
    pub fn disjoint_groups(text: &str) -> Result<Vec<Self>, ParseError> {
        let mut groups: Vec<Self> =
            text.trim().split('/').map(str::parse).collect::<Result<_, _>>()?;
        let mut taken = 1;
        for group in &groups {
            match Self(group.0 & taken).iter().next() {
                Some(0) => return Err(ParseError::new("the blank, 0, cannot be in a group")),
                Some(tile) => return Err(ParseError::new(format!("tile {tile} is in two groups"))),
                None => taken |= group.0,
            }
        }
        groups.sort_by_key(|group| group.iter().next());
        Ok(groups)
    }

    pub fn has(self, tile: u8) -> bool {
        self.0 >> tile & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..Shape::MAX_CELLS as u8).filter(move |&tile| self.has(tile))
    }
}

/// The text of `only` or `alike` that is meant if its numbers are a picture's pieces.
pub fn tiles_of_pieces(text: &str) -> String {
    let renumbered = |part: &str| {
        let digits = part.trim_end_matches(|last: char| !last.is_ascii_digit());
        digits.parse::<u8>().map_or(part.into(), |piece| {
            format!("{}{}", u16::from(piece) + 1, &part[digits.len()..])
        })
    };
    text.split_inclusive(|next: char| !next.is_ascii_digit()).map(renumbered).collect()
}

impl FromIterator<u8> for Tiles {
    fn from_iter<I: IntoIterator<Item = u8>>(tiles: I) -> Self {
        Self(tiles.into_iter().fold(0, |bits, tile| bits | 1 << tile))
    }
}

impl FromStr for Tiles {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let not_tiles =
            || ParseError::new(format!("{} is not a list of tiles such as 1..4,9", quoted(text)));
        let tile = |number: &str| match number.parse::<usize>() {
            Ok(tile) if tile < Shape::MAX_CELLS => Ok(tile as u8),
            Ok(tile) => Err(ParseError::new(format!("no board has a tile {tile}"))),
            Err(_) => Err(not_tiles()),
        };
        let mut tiles = Vec::new();
        for item in text.split([',', ' ']).filter(|item| !item.is_empty()) {
            let (first, last) = item.split_once("..").unwrap_or((item, item));
            match tile(first)?..=tile(last)? {
                range if range.is_empty() => return Err(not_tiles()),
                range => tiles.extend(range),
            }
        }
        if tiles.is_empty() { Err(not_tiles()) } else { Ok(tiles.into_iter().collect()) }
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiles: Vec<u8> = self.iter().collect();
        let run = |run: &[u8]| match run {
            [first, _, .., last] => format!("{first}..{last}"),
            _ => run.iter().map(u8::to_string).collect::<Vec<_>>().join(","),
        };
        let runs: Vec<String> = tiles.chunk_by(|tile, next| tile + 1 == *next).map(run).collect();
        f.write_str(&runs.join(","))
    }
}
