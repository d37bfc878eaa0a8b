//! Which table a file holds, and what the file is called.

use std::fmt;

use super::header::FORMAT_VERSION;
use crate::index::MAX_CELLS;
use crate::puzzle::{Board, Shape};

/// The most cells of a shape that has a full table.
pub(crate) const MAX_FULL_CELLS: usize = 12;

/// Everything that a table's content depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub shape: Shape,
    /// The cell of the goal's blank.
    pub blank: usize,
    /// For a pattern table, a bit for the goal cell of each tile in its group.
    pub group: Option<u16>,
}

impl Identity {
    pub fn full(goal: &Board) -> Self {
        Self { shape: goal.shape(), blank: goal.blank(), group: None }
    }

    /// The version is in the name so that releases with different formats can share a folder.
    pub fn file_name(self) -> String {
        let group = self.group.map(|group| format!("-group{group:04x}"));
        let (shape, blank, group) = (self.shape, self.blank, group.unwrap_or_default());
        format!("{shape}-blank{blank}{group}-v{FORMAT_VERSION}.tb")
    }

    /// Whether a solver could look for some table under this name.
    pub fn is_file_name(name: &str) -> bool {
        name.starts_with(|first: char| first.is_ascii_digit())
            && name.contains("-blank")
            && name.ends_with(&format!("-v{FORMAT_VERSION}.tb"))
    }

    /// Whether such a table can be built.
    pub(super) fn is_valid(self) -> bool {
        let cells = self.shape.cells();
        if self.blank >= cells || cells > MAX_CELLS {
            return false;
        }
        self.group.map_or(cells <= MAX_FULL_CELLS, |group| {
            let (group, tiles) = (u32::from(group), group.count_ones() as usize);
            self.shape.cols() <= self.shape.rows()
                && group >> cells == 0
                && group >> self.blank & 1 == 0
                && (2..=8).contains(&tiles)
                && tiles + 3 <= cells
        })
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.group {
            None => write!(f, "the {} table", self.shape)?,
            Some(group) => write!(f, "the {} pattern table {group:04x}", self.shape)?,
        }
        write!(f, " for a blank in cell {}", self.blank)
    }
}
