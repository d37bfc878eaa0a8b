//! Many more partitions than one search can use, for it to choose from.
//!
//! They are the most compact ways to cut the tiles into connected groups of one size. There is a
//! catalogue for every cell of the blank, since a search may take the board for its goal.

use std::cmp::Reverse;

use super::Collection;
use super::partition::{compactness, connected};
use crate::engine::storage::Identity;
use crate::puzzle::{Shape, Symmetry};

/// For goals with the blank in one cell, as [`Symmetry::for_goal`] leaves them.
pub(crate) struct Catalogue {
    /// Every group of the partitions. It has no partition of its own.
    pub groups: Collection,
    /// The numbers of each partition's groups. The most compact partition comes first.
    pub partitions: Vec<Vec<usize>>,
}

/// The catalogues of one shape, which share one list of tables.
pub(crate) struct Catalogues(Vec<(usize, Catalogue)>);

impl Catalogues {
    /// Those of `gen --deep`. More partitions save a few nodes more, for many more tables.
    pub fn deep(shape: Shape) -> Self {
        Self::new(shape, 6, 150)
    }

    /// Each has so many `partitions` into groups of `size` tiles. The shape is no wider than tall.
    pub fn new(shape: Shape, size: usize, partitions: usize) -> Self {
        let is_first_of_its_kind =
            |&cell: &usize| Symmetry::keeping(shape).all(|symmetry| symmetry.cell(cell) >= cell);
        let (mut catalogues, cut) = (Self(Vec::new()), connected(shape, size));
        for blank in (0..shape.cells()).filter(is_first_of_its_kind) {
            let (mut all, compactness) = (cut(blank), compactness(shape, blank));
            all.sort_by_cached_key(|groups| Reverse(compactness(groups)));
            let mut groups = Collection::on_tables(shape, blank, catalogues.tables());
            let numbers = |homes: &Vec<u32>| homes.iter().map(|&home| groups.group(home)).collect();
            let partitions = all.iter().take(partitions).map(numbers).collect();
            catalogues.0.push((blank, Catalogue { groups, partitions }));
        }
        catalogues
    }

    pub fn tables(&self) -> &[Identity] {
        self.0.last().map_or(&[], |(_, catalogue)| catalogue.groups.tables())
    }

    /// # Panics
    /// A symmetry takes the blank to an earlier cell.
    pub fn of_blank(&self, blank: usize) -> &Catalogue {
        let found = self.0.iter().find(|&&(own, _)| own == blank);
        &found.expect("the goal has been rotated and mirrored").1
    }
}

impl Catalogue {
    /// The collection of the partitions with these numbers, on the tables of all the catalogues.
    pub fn collection(&self, chosen: &[usize]) -> Collection {
        self.groups.of_groups(chosen.iter().map(|&partition| &self.partitions[partition][..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_deep_partition_has_every_tile_once() {
        let catalogues = Catalogues::deep(Shape::new(5, 5).unwrap());
        for blank in [0, 1, 2, 6, 7, 12] {
            let catalogue = catalogues.of_blank(blank);
            let homes: Vec<u32> = catalogue.groups.groups().collect();
            assert_eq!(catalogue.partitions.len(), 150);
            for partition in &catalogue.partitions {
                let groups = partition.iter().map(|&group| homes[group]);
                assert!(groups.clone().all(|home| home.count_ones() == 6));
                assert_eq!((partition.len(), groups.sum()), (4, (1 << 25) - 1 - (1u32 << blank)));
            }
        }
        assert!(catalogues.tables().len() <= 100, "the manual gives their size");
    }
}
