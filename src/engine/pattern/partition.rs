//! Cutting a goal's tiles into groups.
//!
//! Any partition gives right answers. A search is faster when the groups are large and compact,
//! since tiles that are near each other in the goal get in each other's way the most.

use std::cmp::Reverse;

use super::grid::{Grid, bits_of};
use crate::puzzle::{Shape, Symmetry};

/// The goal cells of each group.
pub(super) type Partition = Vec<u32>;

/// For 5x5 with the blank in a corner: four of Robert Clausecker's "small" collection, from
/// github.com/clausecker/24puzzle. The rows follow one another, and each group has a letter.
const CORNER_5X5: [&str; 4] = [
    ".ABBB AABBB AAACC DDDCC DDDCC",
    ".AABB AABBB AABCC DDDCC DDDCC",
    ".ABBB AABBB ACCDD ACCDD ACCDD",
    ".AABB AACCB AACCB DDDCB DDDCB",
];

/// The first half of the tiles in reading order, and at most seven; and the rest. On 4x4 that
/// searches faster than groups of columns or corners, wherever the goal has its blank.
pub(super) fn halves(shape: Shape, blank: usize) -> Partition {
    let tiles = Grid::new(shape).all() ^ 1 << blank;
    let first = bits_of(tiles).take((shape.cells() / 2).min(7)).map(|cell| 1 << cell).sum();
    vec![first, tiles ^ first]
}

/// Partitions into groups of up to `size` tiles, the most promising first.
pub(super) fn compact(shape: Shape, blank: usize, size: usize) -> Vec<Partition> {
    if (shape.rows(), shape.cols(), blank, size) == (5, 5, 0, 6) {
        return CORNER_5X5.map(from_picture).into();
    }
    let paths = Symmetry::all(shape)
        .flat_map(|symmetry| [2, 3].map(|width| winding(shape, symmetry, width)));
    let mut partitions: Vec<Partition> = paths.map(|path| cut(path, blank, size)).collect();
    let grid = Grid::new(shape);
    partitions.sort_by_cached_key(|groups| (Reverse(promise(grid, blank, groups)), groups.clone()));
    partitions.dedup();
    partitions
}

/// What gives, for a cell of the blank, every partition into connected groups of `size` tiles.
pub(super) fn connected(shape: Shape, size: usize) -> impl Fn(usize) -> Vec<Partition> {
    fn cover(
        left: u32,
        starting_at: &[Vec<u32>],
        groups: &mut Partition,
        all: &mut Vec<Partition>,
    ) {
        let Some(first) = bits_of(left).next() else { return all.push(groups.clone()) };
        for &group in starting_at[first].iter().filter(|&group| group & !left == 0) {
            groups.push(group);
            cover(left ^ group, starting_at, groups, all);
            groups.pop();
        }
    }
    let (grid, mut starting_at) = (Grid::new(shape), vec![Vec::new(); shape.cells()]);
    for group in grid.masks(size) {
        let first = group.trailing_zeros() as usize;
        starting_at[first].extend((grid.region(!group, first) == group).then_some(group));
    }
    move |blank| {
        let mut all = Vec::new();
        cover(grid.all() ^ 1 << blank, &starting_at, &mut Vec::new(), &mut all);
        all
    }
}

/// What scores a partition: by its [`promise`], and a little by how near its groups' tiles all are.
pub(super) fn compactness(shape: Shape, blank: usize) -> impl Fn(&[u32]) -> i32 {
    let grid = Grid::new(shape);
    let spread = move |&group: &u32| -> usize {
        let from =
            |cell| bits_of(group >> cell << cell).map(move |to| shape.steps_between(cell, to));
        bits_of(group).flat_map(from).sum()
    };
    move |groups| {
        16 * promise(grid, blank, groups) as i32 - groups.iter().map(spread).sum::<usize>() as i32
    }
}

fn from_picture(picture: &str) -> Partition {
    let cells = || picture.split(' ').flat_map(str::chars).enumerate();
    let group = |letter| cells().map(|(cell, has)| u32::from(has == letter) << cell).sum();
    ('A'..='D').map(group).collect()
}

/// Every cell, along bands of `width` rows of the rotated board: to the right through the first
/// band, a column at a time, back through the second, and so on.
fn winding(shape: Shape, symmetry: Symmetry, width: usize) -> Vec<usize> {
    let mut cells: Vec<usize> = (0..shape.cells()).collect();
    cells.sort_by_key(|&cell| {
        let (row, col) = symmetry.shape().locate(symmetry.cell(cell));
        let band = row / width;
        (band, if band.is_multiple_of(2) { col } else { symmetry.shape().cols() - col }, row)
    });
    cells
}

/// Groups of `size` tiles along a path, and the rest at its end.
fn cut(mut path: Vec<usize>, blank: usize, size: usize) -> Partition {
    path.retain(|&cell| cell != blank);
    // A table needs two tiles.
    let last = path.split_off(path.len() - if path.len() % size == 1 { 2 } else { 0 });
    let groups = path.chunks(size).chain(last.chunks(size));
    let mut groups: Partition = groups.map(|run| run.iter().map(|cell| 1 << cell).sum()).collect();
    groups.sort_unstable();
    groups
}

/// How much the tiles of each group touch one another. Those beside the blank count as touching,
/// since only a group that has them all knows that the last move brings one of them home.
fn promise(grid: Grid, blank: usize, groups: &[u32]) -> u32 {
    let beside = |cell: usize, group: u32| (grid.grown(1 << cell) & group).count_ones();
    let of_group = |&group: &u32| {
        let touches: u32 = bits_of(group).map(|cell| beside(cell, group)).sum();
        touches + beside(blank, group).pow(2)
    };
    groups.iter().map(of_group).sum()
}
