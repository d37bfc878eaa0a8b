//! The partitions that estimate the distance to one goal, and the tables that they need.
//!
//! Groups that are rotations or mirror images of each other share a table, if the goal's blank lies
//! in the matching region. So a symmetry that keeps the blank's cell gives more partitions for
//! free.

use std::sync::Arc;

use super::grid::{Grid, bits_of};
use super::partition::{self, Partition};
use super::{CellMap, PatternTable, PatternView};
use crate::engine::storage::Identity;
use crate::puzzle::{Shape, Symmetry};
use crate::runtime::Result;

/// The most tables of a stored collection. On 5x5 each takes 24 MB.
const STORED_TABLES: usize = 11;
/// With more cells, the table of half the tiles would take gigabytes.
const MAX_HALVED_CELLS: usize = 16;

/// For goals of one shape with the blank in one cell, as [`Symmetry::for_goal`] leaves them.
#[derive(Clone)]
pub(crate) struct Collection {
    shape: Shape,
    blank: usize,
    tables: Vec<Identity>,
    groups: Vec<Group>,
    /// For each partition, a bit for each of its groups.
    partitions: Vec<u32>,
}

#[derive(Clone)]
struct Group {
    /// The goal cells of its tiles.
    home: u32,
    table: usize,
    /// What takes those cells to the table's.
    cells: CellMap,
}

impl Collection {
    /// With more, the lookups cost a search as much as the better estimate saves it.
    pub const MAX_GROUPS: usize = 20;
    pub const MAX_PARTITIONS: usize = 8;

    /// The best that there is, for 13 to 25 cells. Its tables take seconds to build.
    pub fn stored(shape: Shape, blank: usize) -> Self {
        if shape.cells() > MAX_HALVED_CELLS {
            return Self::of_compact_groups(shape, blank, 6, STORED_TABLES);
        }
        let halves = partition::halves(shape, blank);
        // These tables have the names that the first release gave them.
        let table = |&group: &u32| Identity::pattern(shape, blank, group);
        let mut collection =
            Self::on_tables(shape, blank, &Vec::from_iter(halves.iter().map(table)));
        collection.add_with_images(&halves, halves.len());
        collection
    }

    /// One whose tables take a few megabytes in all, and a fraction of a second to build.
    pub fn small(shape: Shape, blank: usize) -> Self {
        let size = if shape.cells() > MAX_HALVED_CELLS { 5 } else { 6 };
        Self::of_compact_groups(shape, blank, size, (shape.cells() - 1).div_ceil(size))
    }

    /// As many partitions into groups of up to `size` tiles as so many tables allow.
    pub fn of_compact_groups(shape: Shape, blank: usize, size: usize, most_tables: usize) -> Self {
        let mut collection = Self::on_tables(shape, blank, &[]);
        for partition in partition::compact(shape, blank, size) {
            collection.add_with_images(&partition, most_tables);
        }
        collection
    }

    /// Just these groups, whose distances add up.
    pub fn of_partition(shape: Shape, blank: usize, groups: &[u32]) -> Self {
        let mut collection = Self::on_tables(shape, blank, &[]);
        collection.add(groups.iter().copied());
        collection
    }

    pub fn tables(&self) -> &[Identity] {
        &self.tables
    }

    /// The goal cells of each group's tiles.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = u32> {
        self.groups.iter().map(|group| group.home)
    }

    /// For each partition, a bit for each of its groups.
    pub fn partitions(&self) -> &[u32] {
        &self.partitions
    }

    /// Each group's view of its table, given those of [`Collection::tables`].
    pub fn views<'a>(&self, tables: &'a [Arc<PatternTable>]) -> Vec<PatternView<'a>> {
        self.groups.iter().map(|group| tables[group.table].view(group.cells)).collect()
    }

    /// The largest of the partitions' sums, for a board given as each cell's goal cell.
    pub fn estimate(&self, views: &[PatternView], homes: &[u8], blank: usize) -> Result<u32> {
        let mut distances = [0; Self::MAX_GROUPS];
        for (distance, view) in distances.iter_mut().zip(views) {
            *distance = view.cursor(&homes[..self.shape.cells()], blank)?.distance.into();
        }
        let sum = |&groups: &u32| bits_of(groups).map(|group| distances[group]).sum();
        Ok(self.partitions.iter().map(sum).max().unwrap_or(0))
    }

    /// One with no group yet, whose list of tables starts with these.
    pub(super) fn on_tables(shape: Shape, blank: usize, tables: &[Identity]) -> Self {
        Self { shape, blank, tables: tables.into(), groups: Vec::new(), partitions: Vec::new() }
    }

    /// One on the same tables, whose partitions are of the groups with these numbers.
    pub(super) fn of_groups<'a>(&self, partitions: impl Iterator<Item = &'a [usize]>) -> Self {
        let mut collection = Self::on_tables(self.shape, self.blank, &self.tables);
        for numbers in partitions {
            collection.add(numbers.iter().map(|&number| self.groups[number].home));
        }
        collection
    }

    fn add(&mut self, partition: impl Iterator<Item = u32>) {
        let groups = partition.map(|home| 1 << self.group(home)).sum();
        self.partitions.push(groups);
    }

    /// Adds a partition, and its images under the goal's symmetries, so far as they fit.
    fn add_with_images(&mut self, partition: &Partition, most_tables: usize) {
        let blank = self.blank;
        for symmetry in
            Symmetry::keeping(self.shape).filter(|symmetry| symmetry.cell(blank) == blank)
        {
            let mut larger = self.clone();
            let groups = partition.iter().map(|&home| 1 << larger.group(symmetry.mask(home)));
            let groups: u32 = groups.sum();
            if larger.tables.len() <= most_tables
                && larger.groups.len() <= Self::MAX_GROUPS
                && larger.partitions.len() < Self::MAX_PARTITIONS
                && !larger.partitions.contains(&groups)
            {
                larger.partitions.push(groups);
                *self = larger;
            }
        }
    }

    /// The number of a group, which is added if it is new.
    pub(super) fn group(&mut self, home: u32) -> usize {
        if let Some(known) = self.groups().position(|known| known == home) {
            return known;
        }
        let (shape, grid) = (self.shape, Grid::new(self.shape));
        let region = grid.region(home, self.blank);
        let symmetries = Symmetry::keeping(shape)
            .map(|symmetry| (symmetry.mask(home), symmetry.mask(region), symmetry));
        let symmetries: Vec<_> = symmetries.collect();
        let served = symmetries.iter().find_map(|&(home, region, symmetry)| {
            let serves = |table: &Identity| {
                table.pattern_cells() == Some(home) && region >> table.blank & 1 == 1
            };
            Some((self.tables.iter().position(serves)?, symmetry))
        });
        let (table, symmetry) = served.unwrap_or_else(|| {
            // The least of its images, so that other goals find it under the same name.
            let least = symmetries.iter().min_by_key(|&&(home, region, _)| (home, region));
            let &(home, region, symmetry) = least.expect("one symmetry changes nothing");
            let blank = bits_of(region).next().expect("a region holds the blank");
            self.tables.push(Identity::pattern(shape, blank, home));
            (self.tables.len() - 1, symmetry)
        });
        self.groups.push(Group { home, table, cells: symmetry.cell_map() });
        self.groups.len() - 1
    }
}
