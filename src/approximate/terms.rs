//! What the score is a weighted sum of, and the weights.
//!
//! No term names a shape or a goal, and a term has the weight of its mirror images, so that one
//! small set of weights serves every puzzle. `training.rs` learns them.

use std::sync::LazyLock;

use crate::puzzle::Shape;

/// Rows down and columns to the right.
pub(super) type Offset = (i32, i32);

/// The ways to a cell's neighbours. The first four are the moves, and `way ^ 1` is the way back.
pub(super) const WAYS: [Offset; 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)];

/// A tile's **errand** is the offset to its home, with each part cut to this.
const REACH: i32 = 2;
const SPAN: i32 = 2 * REACH + 1;

/// What stands for an errand where there is no tile.
pub(super) const BLANK: u8 = (SPAN * SPAN) as u8;
pub(super) const WALL: u8 = BLANK + 1;
pub(super) const ERRANDS: usize = (WALL as usize + 1).next_power_of_two();

pub(super) fn errand((down, right): Offset) -> u8 {
    ((down.clamp(-REACH, REACH) + REACH) * SPAN + right.clamp(-REACH, REACH) + REACH) as u8
}

pub(super) fn offset(shape: Shape, from: usize, to: usize) -> Offset {
    let (from, to) = (shape.locate(from), shape.locate(to));
    (to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32)
}

/// How many terms [`alone`] has.
pub(super) const ALONE: usize = 8;

/// The terms of a tile or the blank by itself, in sixteenths.
pub(super) fn alone(shape: Shape, cell: usize, home: usize, blank_home: usize) -> [i32; ALONE] {
    let (down, right) = offset(shape, cell, home);
    let steps = down.abs() + right.abs();
    if home == blank_home {
        return [0, 0, 0, 0, 0, 0, 0, 16 * steps];
    }
    // The blank ends at home, so what is far from there is best finished first.
    let remote = shape.steps_between(home, blank_home) as i32;
    let squares = down * down + right * right;
    [
        64 * steps,
        4 * squares,
        4 * (down * right).abs(),
        (4096 * squares).isqrt(),
        2 * remote * steps.min(1),
        2 * remote * steps.min(3),
        remote * steps,
        0,
    ]
}

/// Something for each way, each errand, and each errand of the neighbour that way.
pub(super) type ByPair<T> = [[[T; ERRANDS]; ERRANDS]; WAYS.len()];

/// Numbers the pairs of neighbours, giving mirror images the same number, and counts the numbers.
pub(super) fn number_pairs() -> (Box<ByPair<u16>>, usize) {
    let (mut numbers, mut count) = (Box::new([[[u16::MAX; ERRANDS]; ERRANDS]; WAYS.len()]), 0);
    for way in 0..WAYS.len() {
        for (one, other) in (0..=WALL).flat_map(|one| (0..=WALL).map(move |other| (one, other))) {
            if numbers[way][usize::from(one)][usize::from(other)] != u16::MAX {
                continue;
            }
            for mirror in 0..8 {
                let image = reflect(WAYS[way], mirror);
                let way = WAYS.iter().take_while(|&&way| way != image).count();
                let [one, other] = [one, other].map(|code| reflect_errand(code, mirror));
                numbers[way][one][other] = count;
                numbers[way ^ 1][other][one] = count;
            }
            count += 1;
        }
    }
    (numbers, count.into())
}

/// One of the eight symmetries of a square.
fn reflect((down, right): Offset, mirror: u8) -> Offset {
    let down = if mirror & 1 == 0 { down } else { -down };
    let right = if mirror & 2 == 0 { right } else { -right };
    if mirror & 4 == 0 { (down, right) } else { (right, down) }
}

fn reflect_errand(code: u8, mirror: u8) -> usize {
    let offset = (i32::from(code) / SPAN - REACH, i32::from(code) % SPAN - REACH);
    usize::from(if code < BLANK { errand(reflect(offset, mirror)) } else { code })
}

pub(super) struct Weights {
    /// For the terms of [`alone`].
    pub alone: [i32; ALONE],
    /// For two tiles that are in their home row or column, and out of order.
    pub conflict: i32,
    /// For two tiles that are side by side now.
    pub now: Box<ByPair<i16>>,
    /// For two tiles that are side by side in the goal.
    pub in_goal: Box<ByPair<i16>>,
}

impl Weights {
    pub fn learned() -> &'static Self {
        static LEARNED: LazyLock<Weights> = LazyLock::new(|| {
            let numbers = include_str!("weights.txt").split_whitespace().flat_map(str::parse);
            Weights::new(&numbers.collect::<Vec<i16>>())
        });
        &LEARNED
    }

    /// The list is in the order of the fields, with pairs in the order of [`number_pairs`].
    pub fn new(list: &[i16]) -> Self {
        let (numbers, count) = number_pairs();
        let pairs = |list: &[i16]| {
            let weight = |number: u16| list.get(usize::from(number)).copied().unwrap_or(0);
            Box::new(numbers.map(|ones| ones.map(|others| others.map(weight))))
        };
        Self {
            alone: std::array::from_fn(|term| list[term].into()),
            conflict: list[ALONE].into(),
            now: pairs(&list[ALONE + 1..]),
            in_goal: pairs(&list[ALONE + 1 + count..]),
        }
    }
}
