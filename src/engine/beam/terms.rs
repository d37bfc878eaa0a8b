//! What the score is a sum of. A move in the right direction is worth about a thousand.
//!
//! The weights here were tuned on the mean length of solutions to random boards. The terms of tiles
//! that touch are in [`pairs`](super::pairs).

use crate::puzzle::Shape;

/// Rows down and columns to the right.
pub(super) type Offset = [i32; 2];

/// For two tiles that are in their home row or column, and out of order.
pub(super) const CONFLICT: i32 = 1000;

/// For the square of a tile's distance from home. It sends the farthest tiles first, so that few
/// arrive early and are in the way.
const SQUARE: i32 = 300;

/// For the rows times the columns between a tile and its home.
const PRODUCT: i32 = 120;

/// For a tile that is not home, times the steps from its home to the blank's. The blank ends at
/// home, so what is far from there is best finished first.
const REMOTE: i32 = 14;

pub(super) fn offset(shape: Shape, from: usize, to: usize) -> Offset {
    let (from, to) = (shape.locate(from), shape.locate(to));
    [to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32]
}

/// For each step of Manhattan distance. It is less on large and long boards, where haste to finish
/// one part leaves stray tiles that the blank must come a long way back for.
fn step_weight(shape: Shape) -> i32 {
    620 - 18 * (shape.rows() + shape.cols()).clamp(10, 32) as i32
}

/// The term of one tile by itself.
pub(super) fn alone(shape: Shape, cell: usize, home: usize, blank_home: usize) -> i32 {
    let [down, right] = offset(shape, cell, home).map(i32::abs);
    let remote = if cell == home { 0 } else { shape.steps_between(home, blank_home) as i32 };
    step_weight(shape) * (down + right)
        + SQUARE * (down * down + right * right)
        + PRODUCT * down * right
        + REMOTE * remote
}

/// The term of a tile that has so many `steps` to go along an axis, if the blank is further along
/// that axis than the tile. If it is less far, the term is the negative.
///
/// The blank shifts the tiles that it passes, and on a shuffled board most want to go to the middle.
/// So by [`alone`] the blank would seem best at the edge, and stay there. This takes back what the
/// blank's crossing does to the average lane.
pub(super) fn lean(shape: Shape, axis: usize, steps: i32) -> i32 {
    let lanes = [shape.cols(), shape.rows()][axis] as i32;
    -(SQUARE * steps + step_weight(shape) / 2 * steps.signum()) / lanes
}
