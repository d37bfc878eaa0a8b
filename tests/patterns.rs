//! Pattern tables change no answer, and are built only once they are worth it.

use std::ops::ControlFlow;

use crate::common::forge::Parts;
use crate::common::victim::Victim;
use crate::common::{board, hash_line, oracle, shuffled, within};
use tempfile::TempDir;
use tilebase::{
    Board, Error, Event, Moves, NamedGoal, Rules, Scramble, Solution, Solver, Tablebase,
};

/// Korf's board 1, which is 57 moves from the blank-first goal.
const KORF_1: &str = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";

/// It takes more searching than opening the tables does.
const FAR_3X6: &str = "16 0 11 13 8 14/3 6 2 4 17 9/7 10 15 5 12 1";

fn usual_goal(size: &str) -> Board {
    NamedGoal::BlankFirst.board(size.parse().unwrap())
}

/// No table fits in its budget.
fn without_tables(goal: &Board) -> Tablebase {
    Solver::in_memory().goal(goal).with_memory_budget(0)
}

fn answers(
    tablebase: &Tablebase,
    board: &Board,
) -> (Option<Solution>, Option<Vec<Moves>>, Vec<Solution>) {
    let all = tablebase.solutions(board).unwrap().map(Result::unwrap).collect();
    (tablebase.solve(board).unwrap(), tablebase.hints(board).unwrap(), all)
}

/// Stores the goal's tables, and holds their answers to those of the search without any.
fn assert_same_answers(folder: &TempDir, goal: &Board, distance: u32) -> Vec<String> {
    let solver = Solver::in_folder(folder.path());
    let paths = solver.generate(goal).unwrap();
    let order = "RULD".parse().unwrap();
    let stored = solver.no_build().goal(goal).with_order(order);
    let plain = without_tables(goal).with_order(order);
    for board in stored.scramble(&within(8, &[distance..=distance], 1)).unwrap() {
        assert_eq!(answers(&stored, &board), answers(&plain, &board), "{board}");
    }
    paths.iter().map(hash_line).collect()
}

#[test]
fn tables_of_15_and_16_cells_give_the_answers_of_no_table() {
    let folder = TempDir::new().unwrap();
    assert_same_answers(&folder, &oracle::odd_goal(3, 5, 7), 36);
    let stored = assert_same_answers(&folder, &oracle::odd_goal(2, 8, 15), 44);
    assert!(include_str!("data/narrow.sha256").lines().eq(stored));
}

#[test]
fn tables_of_version_2_give_the_answers_of_no_table_and_are_repaired() {
    let (folder, goal) = (TempDir::new().unwrap(), oracle::odd_goal(3, 6, 17));
    let stored = assert_same_answers(&folder, &goal, 40);
    assert!(include_str!("data/wide.sha256").lines().eq(&stored), "{stored:#?}");

    let start = board(FAR_3X6);
    let expected = Solver::in_folder(folder.path()).goal(&goal).solve(&start).unwrap().unwrap();
    let victim = Victim::of(folder, goal, Rules::default(), [(start, expected.to_string())]);
    let older = Parts { version: 1, ..Parts::of(&victim.sound) }.file();
    let cut_short = victim.sound[..victim.sound.len() - 1].to_vec();
    for bytes in [victim.zeroed(), victim.filled_with(0), older, cut_short] {
        victim.refuses(&bytes);
        victim.repairs(&bytes);
    }
}

#[test]
fn a_few_boards_store_nothing_and_fit_in_64_mb() {
    let folder = TempDir::new().unwrap();
    let solver = Solver::in_folder(folder.path());
    let tablebase = solver.goal(&usual_goal("4x4")).with_memory_budget(64_000_000);
    assert_eq!(tablebase.distance(&board(KORF_1)).unwrap(), Some(57));
    for blank in 0..12 {
        let tablebase = solver.goal(&oracle::odd_goal(3, 4, blank));
        let start = shuffled(tablebase.goal(), 1);
        let moves = tablebase.solve(&start).unwrap().unwrap().to_string();
        assert_eq!(oracle::replay(&start, &moves), Some(*tablebase.goal()));
    }
    assert!(solver.files().unwrap().is_empty());
}

#[test]
fn a_long_run_stores_its_tables_unless_they_are_over_the_budget() {
    let (folder, goal) = (TempDir::new().unwrap(), usual_goal("2x7"));
    let solver = Solver::in_folder(folder.path());
    let boards: Vec<Board> = solver.goal(&goal).scramble(&Scramble::new(40, 1)).unwrap().collect();
    let frugal = solver.goal(&goal).with_memory_budget(12_000_000).solve_many(&boards).unwrap();
    assert!(solver.files().unwrap().is_empty());
    assert_eq!(solver.goal(&goal).solve_many(&boards).unwrap(), frugal);
    assert_eq!(solver.files().unwrap().len(), 2);
}

#[test]
fn a_large_batch_of_12_cells_goes_straight_to_its_table_if_that_fits() {
    let (folder, goal) = (TempDir::new().unwrap(), usual_goal("3x4"));
    let solver = Solver::in_folder(folder.path()).on_event(|event| match event {
        Event::Building { .. } => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    let known = oracle::distances_within(&goal, 12);
    let (boards, distances): (Vec<Board>, Vec<u32>) = known.into_iter().unzip();
    assert!(matches!(solver.goal(&goal).distances(&boards), Err(Error::Cancelled)));
    let frugal = solver.goal(&goal).with_memory_budget(64_000_000);
    assert!(frugal.distances(&boards).unwrap().into_iter().flatten().eq(distances));
}

#[test]
fn without_building_only_boards_of_up_to_16_cells_need_their_tables() {
    let solver = Solver::in_folder("no such folder").no_build();
    let distance = |size, start: &str| solver.goal(&usual_goal(size)).distance(&board(start));
    assert!(matches!(distance("3x4", "1 0 2 3/4 5 6 7/8 9 10 11"), Err(Error::Missing { .. })));
    assert!(matches!(distance("4x4", KORF_1), Err(Error::Missing { .. })));
    assert_eq!(distance("4x4", "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15").unwrap(), Some(1));
    let (goal, start) = (oracle::odd_goal(3, 6, 17), board(FAR_3X6));
    let moves = solver.goal(&goal).solve(&start).unwrap().unwrap().to_string();
    assert_eq!(oracle::replay(&start, &moves), Some(goal));
}
