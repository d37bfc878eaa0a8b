//! Pattern tables against a naive search, and collections against their rules.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use super::*;
use crate::engine::storage::MAX_PATTERN_CELLS;
use crate::puzzle::{Move, Shape};

/// The cell of each tile of a group, and then that of the blank.
type Cells = Vec<u8>;

/// The fewest moves of the group from each state, where the other tiles move for free.
fn naive_distances(shape: Shape, goal: Cells, limit: u32) -> HashMap<Cells, u32> {
    let (mut known, mut queue) = (HashMap::new(), VecDeque::from([(goal, 0)]));
    while let Some((cells, distance)) = queue.pop_front() {
        if distance > limit || known.contains_key(&cells) {
            continue;
        }
        let blank = cells.len() - 1;
        for to in
            Move::ALL.into_iter().filter_map(|step| shape.neighbour(cells[blank].into(), step))
        {
            let mut next = cells.clone();
            if let Some(tile) = cells.iter().position(|&cell| cell == to as u8) {
                next.swap(tile, blank);
                queue.push_back((next, distance + 1));
            } else {
                next[blank] = to as u8;
                queue.push_front((next, distance));
            }
        }
        known.insert(cells, distance);
    }
    known
}

fn assert_equals_naive_search(rows: usize, cols: usize, goal: &[u8], limit: u32) {
    let (shape, context) = (Shape::new(rows, cols).unwrap(), Context::default());
    let (&blank, group) = goal.split_last().unwrap();
    let home = group.iter().map(|cell| 1 << cell).sum();
    let identity = Identity::pattern(shape, blank.into(), home);
    let image = PatternTable::draft(identity, &context).unwrap().to_image(Path::new(""), &context);
    let table = PatternTable::from_image(image.unwrap()).unwrap();
    let view = table.view(std::array::from_fn(|cell| cell as u8));
    for (cells, distance) in naive_distances(shape, goal.to_vec(), limit) {
        // To this table, every other tile is as good as the blank.
        let mut homes = vec![blank; shape.cells()];
        cells.iter().zip(goal).for_each(|(&cell, &home)| homes[usize::from(cell)] = home);
        let cursor = view.cursor(&homes, cells[group.len()].into()).unwrap();
        assert_eq!(u32::from(cursor.distance), distance, "{cells:?} to {goal:?} on {shape}");
    }
}

#[test]
fn tables_of_small_groups_equal_a_naive_search() {
    assert_equals_naive_search(5, 5, &[1, 5, 0], u32::MAX);
    assert_equals_naive_search(5, 5, &[3, 12, 21, 7], 8);
    assert_equals_naive_search(9, 2, &[14, 15, 16, 17], u32::MAX);
    assert_equals_naive_search(6, 3, &[0, 1, 4, 17, 9], 7);
}

/// On five columns a tile passes four others, which can reach the digit that the index drops. Two
/// rows keep the naive search small, and the tiles crowded enough for that to matter.
#[test]
fn shifts_past_four_tiles_keep_the_parity_right() {
    assert_equals_naive_search(2, 5, &[0, 1, 2, 3, 4, 9], 16);
    assert_equals_naive_search(2, 5, &[0, 1, 2, 3, 4, 9, 5], 18);
    assert_equals_naive_search(2, 5, &[0, 1, 2, 3, 4, 5, 9, 6], 18);
}

#[test]
fn every_goal_has_collections_whose_partitions_hold_each_tile_once() {
    let shapes = (2..=5).flat_map(|cols| (cols..=12).map(move |rows| Shape::new(rows, cols)));
    for shape in shapes.flatten().filter(|shape| (12..=MAX_PATTERN_CELLS).contains(&shape.cells()))
    {
        for blank in 0..shape.cells() {
            for collection in [Collection::small(shape, blank), Collection::stored(shape, blank)] {
                let groups: Vec<u32> = collection.groups().collect();
                assert!(groups.iter().all(|group| group.count_ones() >= 2));
                assert!(!collection.partitions().is_empty() && collection.tables().len() <= 11);
                for &partition in collection.partitions() {
                    let mut cells: Vec<usize> =
                        bits_of(partition).flat_map(|group| bits_of(groups[group])).collect();
                    cells.push(blank);
                    cells.sort_unstable();
                    assert!(cells.into_iter().eq(0..shape.cells()), "{shape}, blank {blank}");
                }
            }
        }
    }
}
