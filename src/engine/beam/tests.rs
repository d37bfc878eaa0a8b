//! The parts alone: peeling needs no beam, no score can stop a solution, and the score adds up.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use super::attempt::Attempt;
use super::pairs::{Pairs, Weights};
use super::peel::Remainder;
use super::score::Score;
use super::terms::{self, CONFLICT};
use super::training::{random_puzzle, shuffled, touching};
use crate::oracle;
use crate::puzzle::{Board, Metric, Move, Shape};
use crate::runtime::{Context, Task};

/// A goal with the blank anywhere, and a board that can reach it.
fn start_and_goal(rows: usize, cols: usize, random: &mut Pcg64Mcg) -> (Board, Board) {
    let [start, goal] = [(); 2].map(|()| shuffled(Shape::new(rows, cols).unwrap(), random));
    (if start.can_reach(&goal) { start } else { oracle::with_two_tiles_swapped(&start) }, goal)
}

fn assert_solves(start: &Board, goal: &Board, moves: &[Move]) {
    let letters: String = moves.iter().map(|step| step.letter()).collect();
    assert_eq!(oracle::replay(start, &letters), Some(*goal), "{start}");
}

fn assert_peeling_solves(start: &Board, goal: &Board) {
    let (mut left, mut moves) = (Remainder::new(start, goal), Vec::new());
    while !left.is_solved() {
        left.peel(&mut moves, &Context::default()).unwrap();
    }
    assert_solves(start, goal, &moves);
}

fn assert_an_attempt_solves(start: &Board, goal: &Board, width: usize, weights: &Weights) {
    let context = &Context::default();
    let meter = &context.meter(Task::Shortening, 0);
    for metric in [Metric::Single, Metric::Multi] {
        let mut attempt = Attempt { metric, width, weights, context, meter, nearest: 0 };
        let moves = attempt.solve(Remainder::new(start, goal), Vec::new()).unwrap();
        assert_solves(start, goal, &moves);
    }
}

fn random_weights(random: &mut Pcg64Mcg) -> Vec<i16> {
    (0..2 * Pairs::places().1).map(|_| random.next_u32() as i16).collect()
}

#[test]
fn peeling_alone_solves_every_board_of_up_to_six_cells() {
    for goal in oracle::small_goals().filter(|goal| goal.shape().cells() <= 6) {
        oracle::distances(&goal).keys().for_each(|start| assert_peeling_solves(start, &goal));
    }
}

#[test]
fn peeling_alone_solves_random_boards_and_goals() {
    let mut random = Pcg64Mcg::new(1);
    for (rows, cols) in (2..=6).flat_map(|rows| (2..=6).map(move |cols| (rows, cols))) {
        for _ in 0..10 {
            let (start, goal) = start_and_goal(rows, cols, &mut random);
            assert_peeling_solves(&start, &goal);
        }
    }
}

#[test]
fn a_score_of_noise_and_a_beam_of_one_still_end_in_a_solution() {
    let mut random = Pcg64Mcg::new(2);
    for (rows, cols) in [(2, 2), (2, 9), (9, 2), (3, 7), (5, 5), (7, 6)] {
        for width in [1, 20] {
            let weights = Weights::new(&random_weights(&mut random));
            let (start, goal) = start_and_goal(rows, cols, &mut random);
            assert_an_attempt_solves(&start, &goal, width, &weights);
        }
    }
}

#[test]
fn every_shape_is_solved() {
    let mut random = Pcg64Mcg::new(4);
    for (rows, cols) in (2..=50).flat_map(|rows| (2..=100 / rows).map(move |cols| (rows, cols))) {
        let (start, goal) = start_and_goal(rows, cols, &mut random);
        assert_an_attempt_solves(&start, &goal, 4, Weights::learned());
    }
}

/// The score by its definition.
fn whole_score(puzzle: &Remainder, list: &[i16]) -> i32 {
    let (shape, blank_home) = (puzzle.shape(), puzzle.blank_home());
    let (blank, tiles): (Vec<_>, Vec<_>) = (puzzle.homes().iter().map(|&home| usize::from(home)))
        .enumerate()
        .partition(|&(_, home)| home == blank_home);
    let pairs = touching(puzzle, puzzle.homes(), &Pairs::places());
    let mut score = pairs.into_iter().map(|place| i32::from(list[place])).sum();
    for &(cell, home) in &tiles {
        score += terms::alone(shape, cell, home, blank_home);
        for axis in 0..2 {
            let steps = |from, to| terms::offset(shape, from, to)[axis];
            score += steps(cell, blank[0].0).signum() * terms::lean(shape, axis, steps(cell, home));
            let conflicts = tiles.iter().filter(|&&(other, its_home)| {
                let in_line = [home, other, its_home].iter().all(|&at| steps(cell, at) == 0);
                in_line && other > cell && its_home < home
            });
            score += CONFLICT * conflicts.count() as i32;
        }
    }
    score
}

#[test]
fn the_changes_of_each_move_add_up_to_the_score_and_the_hash() {
    let mut random = Pcg64Mcg::new(3);
    let list = random_weights(&mut random);
    let weights = Weights::new(&list);
    for (rows, cols) in [(2, 2), (2, 7), (4, 3), (5, 5), (50, 2), (10, 10)] {
        let mut puzzle = random_puzzle(Shape::new(rows, cols).unwrap(), &mut random);
        let score = Score::new(&puzzle.colouring(), puzzle.blank_home(), &weights).unwrap();
        let mut state = score.state(puzzle.homes());
        let (mut sum, mut hash) = (whole_score(&puzzle, &list), score.hash(&state));
        for _ in 0..200 {
            let mut children = Vec::new();
            score.changes(&state, score.open_ways(&state), |step, change, key| {
                children.push((step, change, key))
            });
            let (step, change, key) = children[random.next_u32() as usize % children.len()];
            score.slide(&mut state, step);
            puzzle.slide(step, &mut Vec::new());
            (sum, hash) = (sum + change, hash ^ key);
            assert_eq!(state, score.state(puzzle.homes()));
            assert_eq!((sum, hash), (whole_score(&puzzle, &list), score.hash(&state)));
        }
    }
}

#[test]
fn the_stored_weights_are_a_number_for_each_pair() {
    let words = include_str!("weights.txt").split_whitespace();
    let list: Vec<i16> = words.map(|word| word.parse().unwrap()).collect();
    assert_eq!(list.len(), 2 * Pairs::places().1);
}
