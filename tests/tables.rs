//! Full tables hold the truth: what a naive search finds, and what has been published.

use std::collections::HashMap;
use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use crate::common::{board, forge, oracle, sample};
use tilebase::support::Kernel;
use tilebase::{Board, Error, Event, NamedGoal, Scramble, Shape, Solver};

#[test]
fn every_entry_of_every_table_up_to_3x3_equals_the_naive_search() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::in_folder(folder.path());
    for goal in oracle::small_goals() {
        let known = oracle::distances(&goal);
        let mut expected = vec![0; known.len()];
        for (board, &distance) in &known {
            let first = oracle::hints(&known, board, "UDLR").chars().next();
            let parent = first.map_or(0, |letter| "UDLR".find(letter).unwrap());
            expected[forge::index(board, &goal)] = (distance as u8 / 2) << 2 | parent as u8;
        }
        let path = &solver.generate(&goal).unwrap()[0];
        let file = fs::read(path).unwrap();
        let parts = forge::Parts::of(&file);
        assert!(parts.entries == expected, "goal {goal}");
        assert!(parts.file() == file, "goal {goal}");
        assert_eq!(solver.verify(path).unwrap(), file.len() as u64);
    }
}

#[test]
fn every_question_has_the_naive_answer_in_any_order() {
    let solver = Solver::in_memory();
    let goals = oracle::small_goals().step_by(2);
    for (goal, order) in goals.zip(["UDLR", "RLDU", "UDLR", "LURD"].into_iter().cycle()) {
        let known = oracle::distances(&goal);
        let boards = sample(known.keys(), known.len() / 150 + 1);
        crate::common::assert_naive_answers(&solver.goal(&goal), order, &known, &boards);
    }
}

#[test]
fn batches_of_every_permutation_have_the_naive_answers() {
    for goal in [oracle::odd_goal(2, 4, 5), oracle::odd_goal(3, 3, 2)] {
        let (known, tablebase) = (oracle::distances(&goal), Solver::in_memory().goal(&goal));
        let both = |&board: &Board| [board, oracle::with_two_tiles_swapped(&board)];
        let boards: Vec<Board> = known.keys().flat_map(both).collect();
        let solutions = boards.chunks(999).flat_map(|batch| tablebase.solve_many(batch).unwrap());
        let solutions = solutions.map(|found| found.map(|found| found.moves().clone()));
        let solutions: HashMap<_, _> = boards.iter().zip(solutions).collect();
        for (board, moves) in &solutions {
            assert_eq!(moves.as_ref().map(|moves| moves.len() as u32), known.get(board).copied());
            assert_eq!(board.can_reach(&goal), moves.is_some());
            if let Some([first, rest @ ..]) = moves.as_deref() {
                assert!(oracle::hints(&known, board, "UDLR").starts_with(first.letter()));
                let next = oracle::slide(board, first.letter()).unwrap();
                assert_eq!(solutions[&next].as_deref(), Some(rest));
            }
        }
    }
}

#[test]
fn distributions_equal_the_published_ones() {
    let mut checked = 0;
    for line in include_str!("../data/distributions.csv").lines().skip(1) {
        let [size, goal, source, counts] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let shape: Shape = size.parse().unwrap();
        // Counting 2x7 takes minutes and gigabytes, so the benchmark checks that one.
        if shape.cells() <= 12 {
            let goal =
                goal.parse().map_or_else(|_| board(goal), |named: NamedGoal| named.board(shape));
            let counts: Vec<u64> = counts.split(' ').map(|count| count.parse().unwrap()).collect();
            let stats = Solver::in_memory().goal(&goal).stats().unwrap();
            assert_eq!(stats.counts(), counts, "{size}, from {source}");
            assert_eq!(stats.hardest().len() as u64, counts[counts.len() - 1]);
            checked += 1;
        }
    }
    assert_eq!(checked, 9);
}

#[test]
fn twelve_cells_are_right_near_the_goal_and_solve_the_hardest_boards() {
    for (goal, farthest) in [(oracle::odd_goal(3, 4, 11), 53), (oracle::odd_goal(6, 2, 0), 80)] {
        let tablebase = Solver::in_memory().goal(&goal);
        let counted = tablebase.stats().unwrap();
        let known = oracle::distances_within(&goal, 16);
        let boards = sample(known.keys(), 1);
        for (board, moves) in boards.iter().zip(tablebase.solve_many(&boards).unwrap()) {
            assert_eq!(moves.unwrap().to_string(), oracle::solutions(&known, board, "UDLR")[0]);
        }
        assert_eq!(
            tablebase.stats().unwrap(),
            counted,
            "read from the table, and counted without it"
        );
        for board in counted.hardest() {
            let moves = tablebase.solve(board).unwrap().unwrap().to_string();
            assert_eq!((moves.len(), oracle::replay(board, &moves)), (farthest, Some(goal)));
        }
        let shuffled: Vec<Board> = tablebase.scramble(&Scramble::new(2000, 1)).unwrap().collect();
        for (board, moves) in shuffled.iter().zip(tablebase.solve_many(&shuffled).unwrap()) {
            assert_eq!(moves, tablebase.solve(board).unwrap());
            assert_eq!(oracle::replay(board, &moves.unwrap().to_string()), Some(goal));
        }
    }
}

#[test]
fn every_kernel_and_any_number_of_threads_give_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    for (rows, cols, blank) in [(2, 3, 1), (3, 3, 4), (5, 2, 3), (2, 7, 0)] {
        let build = |kernel, threads| {
            let solver = Solver::in_folder(folder.path())
                .kernel(kernel)
                .threads(NonZeroUsize::new(threads).unwrap());
            let paths = solver.goal(&oracle::odd_goal(rows, cols, blank)).regenerate().unwrap();
            paths.iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>()
        };
        let expected = build(Kernel::PORTABLE, 1);
        assert!(
            build(Kernel::default(), 1) == expected && build(Kernel::default(), 5) == expected,
            "{rows}x{cols}"
        );
    }
}

#[test]
fn goals_with_the_blank_in_one_cell_share_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::in_folder(folder.path());
    for goal in ["1 2 3/4 5 0", "5 3 4/1 2 0", "0 1 2/3 4 5"] {
        assert_eq!(solver.goal(&board(goal)).distance(&board(goal)).unwrap(), Some(0));
    }
    assert_eq!(solver.files().unwrap().len(), 2);
}

#[test]
fn a_board_of_another_shape_is_an_error() {
    let tablebase = Solver::in_memory().goal(&board("1 2 3/4 5 0"));
    let message = tablebase.solve(&board("1 2/3 4/5 0")).unwrap_err().to_string();
    assert_eq!(message, "the board is 3x2, but the goal is 2x3");
}

#[test]
fn the_callback_can_cancel_a_build_and_nothing_is_stored() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::in_folder(folder.path()).on_event(|event| match event {
        Event::Progress { done, .. } if done > 1000 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    let outcome = solver.goal(&board("123456780")).solve(&board("867254301"));
    assert!(matches!(outcome, Err(Error::Cancelled)), "{outcome:?}");
    assert!(solver.files().unwrap().is_empty());
}
