//! One's own partition of the tiles, for an additive pattern database.

use std::fmt;
use std::str::FromStr;

use crate::engine::storage::{Identity, MAX_PATTERN_CELLS};
use crate::puzzle::{Board, ParseError, Tiles};
use crate::runtime::error::{Error, ErrorKind, Result, size};

/// Groups of tiles that share none, such as `1..5/6..10/11..15`.
///
/// A group's value is the fewest moves of its tiles that bring them and the blank home. The values
/// add up to a lower bound on the distance. A tile in no group adds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Partition {
    /// For each tile, its group counted from 1, or 0.
    groups: [u8; MAX_PATTERN_CELLS],
}

impl Partition {
    fn groups(self) -> impl Iterator<Item = Tiles> {
        let tiles_of =
            move |group| (0..).zip(self.groups).filter(|it| it.1 == group).map(|it| it.0).collect();
        (1..=u8::MAX).map(tiles_of).take_while(|tiles| *tiles != Tiles::default())
    }

    /// A bit for the goal cell of each tile, for each group. Fails unless each can have a table.
    pub(super) fn cells(self, goal: &Board) -> Result<Vec<u32>> {
        let (shape, most) = (goal.shape(), Identity::most_pattern_tiles(goal.shape()));
        let refusal = |kind, message| Err(Error::impossible(kind, message));
        if shape.cells() > MAX_PATTERN_CELLS {
            return refusal(
                ErrorKind::TooLarge,
                format!("pattern databases go up to {MAX_PATTERN_CELLS} cells, not to {shape}"),
            );
        }
        let mut cells = Vec::new();
        for group in self.groups() {
            let tiles = group.iter().count();
            if let Some(tile) = group.iter().find(|&tile| usize::from(tile) >= shape.cells()) {
                return refusal(ErrorKind::Invalid, format!("{shape} has no tile {tile}"));
            } else if tiles > most {
                let placements: f64 =
                    (0..tiles).map(|placed| (shape.cells() - placed) as f64).product();
                let bytes = size((placements / 8.0) as u64);
                let message = format!(
                    "a group on {shape} has at most {most} tiles, and {group} has {tiles}: its table would take over {bytes}"
                );
                return refusal(ErrorKind::TooLarge, message);
            }
            cells.push(
                (0..)
                    .zip(goal.cells())
                    .map(|(cell, &tile)| u32::from(group.has(tile)) << cell)
                    .sum(),
            );
        }
        Ok(cells)
    }
}

impl FromStr for Partition {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut groups = [0; MAX_PATTERN_CELLS];
        for (number, tiles) in (1..).zip(Tiles::disjoint_groups(text)?) {
            for tile in tiles.iter() {
                let no_table = || {
                    ParseError::new(format!("no board with pattern databases has a tile {tile}"))
                };
                *groups.get_mut(usize::from(tile)).ok_or_else(no_table)? = number;
            }
        }
        Ok(Self { groups })
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.groups().map(|tiles| tiles.to_string())).join("/"))
    }
}
