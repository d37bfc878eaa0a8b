//! Short solutions reach the goal, claim no more than is true, and depend on the board alone.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tilebase::{
    Board, Cancel, Effort, ErrorKind, Event, NamedGoal, Solution, Solver, Tablebase, Task,
};

use crate::common::{blank_last, board, oracle, sample, shuffled};

fn effort(level: u8) -> Effort {
    Effort::new(level).unwrap()
}

fn manhattan(board: &Board, goal: &Board) -> usize {
    oracle::steps_home(board, goal).iter().sum::<u32>() as usize
}

/// The answer, once it is replayed and its bound is in range.
fn checked(tablebase: &Tablebase, board: &Board, level: u8) -> Solution {
    let found = tablebase.approximate(board, effort(level)).unwrap().unwrap();
    let goal = tablebase.goal();
    assert_eq!(oracle::replay(board, &found.moves().to_string()), Some(*goal), "{board}");
    let possible = manhattan(board, goal)..=found.moves().len();
    assert!(possible.contains(&(found.lower_bound() as usize)), "{board}");
    found
}

#[test]
fn square_and_thin_boards_are_solved_wherever_the_goal_has_its_blank() {
    let shapes = [(2, 7), (7, 2), (4, 4), (5, 5), (3, 11), (9, 4), (10, 10), (2, 50), (33, 3)];
    for (seed, (rows, cols)) in shapes.into_iter().enumerate() {
        let goal = oracle::odd_goal(rows, cols, (seed * 29) % (rows * cols));
        let tablebase = Solver::in_memory().goal(&goal);
        checked(&tablebase, &shuffled(&goal, seed as u64), 1);
        assert!(checked(&tablebase, &goal, 1).moves().is_empty());
    }
}

#[test]
fn boards_of_a_full_table_and_boards_near_the_goal_get_the_first_optimal_solution() {
    let far = oracle::small_goals().step_by(5).map(|goal| (goal, u32::MAX));
    let near = [(4, 4), (2, 9), (10, 10)].map(|(rows, cols)| (oracle::odd_goal(rows, cols, 5), 9));
    for (goal, limit) in far.chain(near) {
        let known = oracle::distances_within(&goal, limit);
        let tablebase = Solver::in_memory().goal(&goal).with_order("RDLU".parse().unwrap());
        for board in sample(known.keys(), known.len().div_ceil(20)) {
            let found = checked(&tablebase, &board, 1);
            assert_eq!(found.moves().to_string(), oracle::solutions(&known, &board, "RDLU")[0]);
            assert!(found.is_optimal());
        }
    }
}

#[test]
fn the_distances_of_korfs_boards_lie_between_the_bound_and_the_length() {
    let tablebase = Solver::in_memory().goal(&NamedGoal::BlankFirst.board("4x4".parse().unwrap()));
    let (mut lengths, mut distances) = (0, 0);
    for row in include_str!("../data/korf100.csv").lines().skip(1).step_by(4) {
        let fields: Vec<&str> = row.split(',').collect();
        let (found, distance) =
            (checked(&tablebase, &board(fields[1]), 1), fields[3].parse().unwrap());
        let length = found.moves().len() as u32;
        assert!((found.lower_bound()..=length).contains(&distance), "{row}");
        assert!(!found.is_optimal() || length == distance, "{row}");
        (lengths, distances) = (lengths + length, distances + distance);
    }
    assert!(lengths * 100 <= distances * 105, "{lengths} moves for {distances}");
}

#[test]
fn more_effort_gives_shorter_solutions_within_half_again_of_manhattan_distance() {
    let goal = blank_last("6x6");
    let tablebase = Solver::in_memory().goal(&goal);
    let boards = [0, 1, 2, 3].map(|seed| shuffled(&goal, seed));
    let [least, more] = [1, 3].map(|level| {
        boards.iter().map(|board| checked(&tablebase, board, level).moves().len()).sum::<usize>()
    });
    let floor: usize = boards.iter().map(|board| manhattan(board, &goal)).sum();
    assert!(more < least && 2 * more <= 3 * floor, "{least}, {more} and {floor}");
}

#[test]
fn threads_and_timeouts_change_nothing_and_no_table_is_stored() {
    let (goal, folder) = (blank_last("4x5"), tempfile::tempdir().unwrap());
    let board = shuffled(&goal, 1);
    // At this effort a layer is several jobs.
    let expected = checked(&Solver::in_memory().threads(NonZeroUsize::MIN).goal(&goal), &board, 4);
    for threads in [2, 7] {
        let solver = Solver::in_folder(folder.path()).threads(threads.try_into().unwrap());
        assert_eq!(checked(&solver.goal(&goal).with_timeout(Duration::ZERO), &board, 4), expected);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn an_unsolvable_board_has_no_solution_and_another_shape_is_an_error() {
    for goal in ["2x3", "6x6"].map(blank_last) {
        let ask = |board| Solver::in_memory().goal(&goal).approximate(&board, Effort::default());
        assert_eq!(ask(oracle::with_two_tiles_swapped(&goal)).unwrap(), None);
        assert_eq!(ask(blank_last("3x2")).unwrap_err().kind(), ErrorKind::WrongShape);
    }
}

#[test]
fn progress_runs_to_its_total() {
    let (goal, reports) = (blank_last("5x5"), Arc::new(Mutex::new(Vec::new())));
    let heard = Arc::clone(&reports);
    let solver = Solver::in_memory().threads(NonZeroUsize::MIN).on_event(move |event| {
        if let Event::Progress { task: Task::Shortening, done, total, .. } = event {
            heard.lock().unwrap().push((done, total));
        }
        ControlFlow::Continue(())
    });
    checked(&solver.goal(&goal), &shuffled(&goal, 1), 1);
    let reports = reports.lock().unwrap();
    assert!(reports.len() > 100 && reports.is_sorted());
    assert!(reports.last().is_some_and(|(done, total)| done == total));
}

#[test]
fn cancelling_stops_the_beam_and_a_memory_budget_narrows_it() {
    let (goal, cancel) = (blank_last("10x10"), Cancel::default());
    let switch = cancel.clone();
    let solver = Solver::in_memory().on_event(move |event| {
        if matches!(event, Event::Progress { task: Task::Shortening, .. }) {
            switch.cancel();
        }
        ControlFlow::Continue(())
    });
    let failure = |tablebase: Tablebase| {
        tablebase.approximate(&shuffled(&goal, 1), effort(2)).unwrap_err().kind()
    };
    assert_eq!(failure(solver.goal(&goal).with_cancel(&cancel)), ErrorKind::Cancelled);
    assert_eq!(failure(solver.goal(&goal).with_memory_budget(100)), ErrorKind::NoMemory);
    let narrow = Solver::in_memory().goal(&goal).with_memory_budget(100_000);
    checked(&narrow, &shuffled(&goal, 1), 2);
}

#[test]
fn an_effort_is_a_number_from_1_to_9() {
    assert_eq!(Effort::default().to_string(), "5");
    assert_eq!(["1", "9"].map(str::parse), [Ok(effort(1)), Ok(effort(9))]);
    for text in ["0", "10", "256", "-1", "2.5", "high", ""] {
        let message = text.parse::<Effort>().unwrap_err().to_string();
        assert_eq!(message, "an effort is a whole number from 1 to 9");
    }
}
