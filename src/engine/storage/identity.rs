//! Which table a file holds, and what the file is called.

use std::fmt;

use super::header::FORMAT_VERSIONS;
use crate::engine::index::MAX_INDEXED_CELLS;
use crate::puzzle::{Board, Colouring, Metric, Shape};

/// The most cells of a shape that has pattern databases.
pub(crate) const MAX_PATTERN_CELLS: usize = 25;
/// The most cells of a shape whose tables have format version 1.
const MAX_VERSION_1_CELLS: usize = u16::BITS as usize;
/// The most states of a colour table.
pub(crate) const MAX_COLOUR_STATES: u64 = 600_000_000;

/// Everything that a table's content depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub shape: Shape,
    /// The cell of the goal's blank. In a colour table, the first where the blank may end.
    pub blank: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Full,
    /// A bit for the goal cell of each tile of the pattern.
    Pattern(u32),
    /// What counts as a move, and as solved.
    Colours(Metric, Colouring),
}

impl Identity {
    pub fn full(goal: &Board) -> Self {
        Self { shape: goal.shape(), blank: goal.blank(), kind: Kind::Full }
    }

    pub fn pattern(shape: Shape, blank: usize, cells: u32) -> Self {
        Self { shape, blank, kind: Kind::Pattern(cells) }
    }

    pub fn colours(metric: Metric, colouring: Colouring) -> Self {
        let blank = colouring.ends().next().unwrap_or(0);
        Self { shape: colouring.shape(), blank, kind: Kind::Colours(metric, colouring) }
    }

    pub fn pattern_cells(self) -> Option<u32> {
        if let Kind::Pattern(cells) = self.kind { Some(cells) } else { None }
    }

    pub fn rules(self) -> Option<(Metric, Colouring)> {
        if let Kind::Colours(metric, colouring) = self.kind {
            Some((metric, colouring))
        } else {
            None
        }
    }

    /// The most tiles in a pattern of a shape. The format has room for no more, and at least two
    /// other tiles must be free to trade places.
    pub fn most_pattern_tiles(shape: Shape) -> usize {
        (shape.cells() - 3).min(if shape.cells() <= MAX_VERSION_1_CELLS { 8 } else { 6 })
    }

    /// The oldest version that can hold the table, so that older releases open all that they can.
    pub(super) fn format_version(self) -> u32 {
        match self.kind {
            Kind::Colours(..) => 3,
            _ if self.shape.cells() <= MAX_VERSION_1_CELLS => 1,
            _ => 2,
        }
    }

    /// The version is in the name so that releases with different formats can share a folder.
    pub fn file_name(self) -> String {
        let group = self.group_name().map(|group| format!("-group{group}"));
        let rules = self.rules().map(|(metric, colouring)| format!("-{metric}-{colouring}"));
        let (shape, blank, kind) = (self.shape, self.blank, group.or(rules).unwrap_or_default());
        format!("{shape}-blank{blank}{kind}-v{}.tb", self.format_version())
    }

    /// Whether a solver could look for some table under this name.
    pub fn is_file_name(name: &str) -> bool {
        name.starts_with(|first: char| first.is_ascii_digit())
            && name.contains("-blank")
            && FORMAT_VERSIONS.iter().any(|version| name.ends_with(&format!("-v{version}.tb")))
    }

    /// Whether the format defines such a table.
    pub(super) fn is_valid(self) -> bool {
        if let Some((_, colouring)) = self.rules() {
            return colouring.states() <= MAX_COLOUR_STATES && !colouring.keeps_parity();
        }
        let cells = self.shape.cells();
        let Some(group) = self.pattern_cells() else {
            return self.blank < cells && cells <= MAX_INDEXED_CELLS;
        };
        let tiles = group.count_ones() as usize;
        self.blank < cells
            && cells <= MAX_PATTERN_CELLS
            && self.shape.cols() <= self.shape.rows()
            && group >> cells == 0
            && group >> self.blank & 1 == 0
            && (2..=Self::most_pattern_tiles(self.shape)).contains(&tiles)
    }

    /// Two hexadecimal digits for each byte that the header gives the group.
    fn group_name(self) -> Option<String> {
        let digits = if self.format_version() == 1 { 4 } else { 8 };
        self.pattern_cells().map(|group| format!("{group:0digits$x}"))
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.group_name(), self.rules()) {
            (Some(group), _) => write!(f, "the {} pattern database {group}", self.shape)?,
            (_, Some((metric, colouring))) => {
                write!(f, "the {} {metric}-tile colour table {colouring}", self.shape)?;
            }
            _ => write!(f, "the {} table", self.shape)?,
        }
        write!(f, " for a blank in cell {}", self.blank)
    }
}
