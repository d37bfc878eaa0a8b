//! Learns `weights.txt` from nothing, in a few minutes:
//!
//! ```text
//! cargo test --release --lib learn_the_weights -- --ignored
//! ```
//!
//! A narrow beam solves seeded random boards. At each depth, the board that proved to be on the way
//! to the goal should have scored better than others of its layer, and the weights move to make it
//! so (logistic regression, by RMSProp). A beam that stalls near the goal also counts against the
//! board where it did, which keeps the goal the best board of all.
//!
//! The list depends on the constants in `terms.rs`, so a run gives a similar one, not the same.

use std::iter::repeat_with;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use super::layers::Beam;
use super::pairs::{self, BLANK, Pairs, WALL, WAYS, Weights};
use super::peel::Remainder;
use super::score::Score;
use super::terms::offset;
use crate::puzzle::{Board, Metric, NamedGoal, Shape};
use crate::runtime::Context;

/// A round solves one board of each.
const SHAPES: [(usize, usize); 10] =
    [(4, 5), (5, 5), (5, 5), (5, 5), (6, 6), (6, 6), (7, 7), (9, 9), (3, 12), (2, 12)];
const ROUNDS: i32 = 1200;
const WIDTH: usize = 200;

/// The boards of each layer that the winner is held against.
const RIVALS: usize = 2;

/// A board whose score is worse by this is e times less likely to be the winner.
const TEMPERATURE: f32 = 1024.0;

/// About how far a weight moves in the first round. It falls to nothing by the last.
const FIRST_STEP: f32 = 20.0;

/// A stall is near the goal within this Manhattan distance, and then counts as so many rivals.
const NEAR: u64 = 40;
const STALL: f32 = 5.0;

/// A board drawn evenly from all of a shape.
pub(super) fn shuffled(shape: Shape, random: &mut Pcg64Mcg) -> Board {
    let mut cells: Vec<u8> = (0..shape.cells() as u8).collect();
    cells.sort_by_cached_key(|_| random.next_u64());
    Board::new(shape, &cells).unwrap()
}

/// A random board and the usual goal, either way round.
pub(super) fn random_puzzle(shape: Shape, random: &mut Pcg64Mcg) -> Remainder {
    let goal = NamedGoal::BlankLast.board(shape);
    let start =
        repeat_with(|| shuffled(shape, random)).find(|start| start.can_reach(&goal)).unwrap();
    match random.next_u32() % 2 {
        0 => Remainder::new(&start, &goal),
        _ => Remainder::new(&goal, &start),
    }
}

/// The place in the list of weights of each pair that touches, with these tiles in the cells.
pub(super) fn touching(
    puzzle: &Remainder,
    tiles: &[u8],
    (places, count): &(Pairs, usize),
) -> Vec<usize> {
    let shape = puzzle.shape();
    // The displacements by cell and by home, with a wall all round.
    let stride = shape.cols() + 2;
    let walled = |cell| (shape.locate(cell).0 + 1) * stride + shape.locate(cell).1 + 1;
    let mut grids = [(); 2].map(|()| vec![WALL; (shape.rows() + 2) * stride]);
    for (cell, home) in (0..shape.cells()).zip(tiles.iter().map(|&tile| usize::from(tile))) {
        let is_blank = home == puzzle.blank_home();
        let displacement =
            if is_blank { BLANK } else { pairs::displacement(offset(shape, cell, home)) };
        (grids[0][walled(cell)], grids[1][walled(home)]) = (displacement, displacement);
    }
    let mut found = Vec::with_capacity(2 * WAYS.len() * shape.cells());
    for (grid, first) in grids.iter().zip([0, *count]) {
        for (way, [down, right]) in WAYS.into_iter().enumerate().step_by(2) {
            let apart = (down * stride as i32 + right).unsigned_abs() as usize;
            let pairs = grid[apart..].iter().zip(grid).filter(|&pair| pair != (&WALL, &WALL));
            found.extend(pairs.map(|(&one, &other)| first + places.get(one, way, other) as usize));
        }
    }
    found
}

/// Solves a puzzle, and tells `prefer` of tiles that should score better than others, and how much.
fn study(
    puzzle: &Remainder,
    weights: &Weights,
    random: &mut Pcg64Mcg,
    mut prefer: impl FnMut(&[u8], &[u8], f32),
) {
    let context = Context::default();
    let score = Score::new(&puzzle.colouring(), puzzle.blank_home(), weights).unwrap();
    let mut beam = Beam::new(&score, puzzle.homes(), Metric::Single, WIDTH, &context).unwrap();
    let mut layers = Vec::new();
    while beam.advance().unwrap() {
        layers.push([(); RIVALS].map(|()| {
            let drawn = random.next_u32() as usize % beam.boards().len();
            beam.boards().nth(drawn).map(|(state, score)| (state.to_vec(), score)).unwrap()
        }));
    }
    let (mut winner, mut winning_score) = (score.state(puzzle.homes()), 0);
    for (depth, step) in beam.best_moves().into_iter().enumerate() {
        score.changes(&winner, 1 << step as u32, |_, change, _| winning_score += change);
        score.slide(&mut winner, step);
        for (rival, rival_score) in layers.get(depth).into_iter().flatten() {
            let lead = (rival_score - winning_score) as f32 / TEMPERATURE;
            prefer(&winner, rival, 1.0 / (1.0 + lead.exp()));
        }
    }
    if !beam.has_arrived() && score.manhattan(&winner) <= NEAR {
        prefer(&Vec::from_iter(0..puzzle.shape().cells() as u8), &winner, STALL);
    }
}

pub(super) fn learn() -> Vec<i16> {
    let (places, mut random) = (Pairs::places(), Pcg64Mcg::new(1));
    let rounded = |list: &[f32]| Vec::from_iter(list.iter().map(|weight| weight.round() as i16));
    let [mut list, mut mean_squares] = [(); 2].map(|()| vec![0.0f32; 2 * places.1]);
    for round in 1..=ROUNDS {
        let (weights, mut slopes) = (Weights::new(&rounded(&list)), vec![0.0f32; list.len()]);
        for (rows, cols) in SHAPES {
            let puzzle = random_puzzle(Shape::new(rows, cols).unwrap(), &mut random);
            study(&puzzle, &weights, &mut random, |better, worse, amount| {
                touching(&puzzle, better, &places).into_iter().for_each(|at| slopes[at] += amount);
                touching(&puzzle, worse, &places).into_iter().for_each(|at| slopes[at] -= amount);
            });
        }
        let step = FIRST_STEP * (1.0 - round as f32 / ROUNDS as f32);
        for ((weight, mean_square), slope) in list.iter_mut().zip(&mut mean_squares).zip(slopes) {
            *mean_square += (slope * slope - *mean_square) / round.min(100) as f32;
            *weight -= step * slope / (mean_square.sqrt() + 1.0);
        }
    }
    rounded(&list)
}

#[test]
#[ignore = "it rewrites weights.txt"]
fn learn_the_weights() {
    let line = |weights: &[i16]| {
        String::from_iter(weights.iter().map(|weight| format!("{weight:6}"))) + "\n"
    };
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/beam/weights.txt");
    std::fs::write(path, String::from_iter(learn().chunks(16).map(line))).unwrap();
}
