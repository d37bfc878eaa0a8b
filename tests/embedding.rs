//! What a long-lived program needs of the library: shared tables, limits for each question, errors
//! that it can tell apart, and batches.

use std::fs::{self, File};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Barrier, mpsc};
use std::thread;
use std::time::Duration;

use crate::common::{blank_last, board, flat, in_memory, oracle, sample, shuffled, within};
use tempfile::TempDir;
use tilebase::{Board, Cancel, Error, ErrorKind, Estimated, Event, Moves, Solver};

#[test]
fn a_change_of_settings_keeps_the_open_tables() {
    let (solver, hardest) = (Solver::in_memory(), board("867254301"));
    assert_eq!(solver.goal(&blank_last("3x3")).distance(&hardest).unwrap(), Some(31));
    let changed = solver.threads(NonZeroUsize::MIN).on_event(|_| ControlFlow::Break(())).no_build();
    assert_eq!(changed.goal(&blank_last("3x3")).distance(&hardest).unwrap(), Some(31));
}

#[test]
fn a_copy_in_memory_replaces_the_map_and_outlives_the_file() {
    let (folder, goal) = (TempDir::new().unwrap(), blank_last("2x3"));
    let (solver, start) = (Solver::in_folder(folder.path()), board("4 1 2/5 0 3"));
    solver.goal(&goal).distance(&start).unwrap();
    let tablebase = solver.copy_into_memory().no_build().goal(&goal);
    tablebase.distance(&start).unwrap();
    fs::write(folder.path().join("2x3-blank5-v1.tb"), "").unwrap();
    assert_eq!(tablebase.distance(&start).unwrap(), Some(5));
}

#[test]
fn errors_tell_their_kind() {
    let (solver, hardest) = (Solver::in_memory(), board("867254301"));
    let (small, far) = (solver.goal(&blank_last("3x3")), solver.goal(&blank_last("6x6")));
    let start = shuffled(far.goal(), 1);
    for (error, kind) in [
        (Error::from("1 1 2 0".parse::<Board>().unwrap_err()), ErrorKind::Invalid),
        (Estimated::new(&hardest, &hardest, f64::NAN, 0).unwrap_err(), ErrorKind::Invalid),
        (small.solve(&blank_last("2x2")).unwrap_err(), ErrorKind::WrongShape),
        (far.stats().unwrap_err(), ErrorKind::TooLarge),
        (small.scramble(&within(3, &[31..=31], 1)).err().unwrap(), ErrorKind::TooFewBoards),
        (
            small.ladder(&within(3, &[RangeInclusive::new(5, 2)], 1)).unwrap_err(),
            ErrorKind::TooFewBoards,
        ),
        (small.generate().unwrap_err(), ErrorKind::NoFolder),
        (solver.verify("no such table").unwrap_err(), ErrorKind::Table),
        (far.with_timeout(Duration::ZERO).solve(&start).unwrap_err(), ErrorKind::GaveUp),
    ] {
        assert_eq!(error.kind(), kind, "{error}");
    }
}

#[test]
fn a_memory_budget_binds_only_its_own_questions() {
    let tablebase = in_memory("3x3");
    let error = tablebase.clone().with_memory_budget(100_000).pages(None).err().unwrap();
    assert!(matches!(error, Error::NoMemory { available: Some(100_000), .. }), "{error}");
    assert!(tablebase.pages(None).is_ok());
}

#[test]
fn cancelling_ends_a_wait_for_another_process() {
    let (folder, cancel) = (TempDir::new().unwrap(), Cancel::default());
    let lock = File::create(folder.path().join("3x3-blank8-v1.lock")).unwrap();
    lock.lock().unwrap();
    let (waiting, heard) = mpsc::channel();
    let solver = Solver::in_folder(folder.path()).on_event(move |event| {
        if matches!(event, Event::Waiting { .. }) {
            waiting.send(()).unwrap();
        }
        ControlFlow::Continue(())
    });
    let tablebase = solver.goal(&blank_last("3x3"));
    thread::scope(|scope| {
        let asked =
            scope.spawn(|| tablebase.clone().with_cancel(&cancel).solve(&board("867254301")));
        heard.recv().unwrap();
        thread::sleep(Duration::from_millis(20));
        cancel.cancel();
        assert!(matches!(asked.join().unwrap(), Err(Error::Cancelled)));
    });
    lock.unlock().unwrap();
    assert_eq!(tablebase.distance(&board("867254301")).unwrap(), Some(31));
}

#[test]
fn cancelling_ends_a_wait_for_another_thread_and_leaves_its_build_alone() {
    static BUILDING: Barrier = Barrier::new(2);
    let (folder, cancel, hardest) =
        (TempDir::new().unwrap(), Cancel::default(), board("867254301"));
    let solver = Solver::in_folder(folder.path()).on_event(|event| {
        if matches!(event, Event::Building { .. }) {
            BUILDING.wait();
            BUILDING.wait();
        }
        ControlFlow::Continue(())
    });
    let tablebase = solver.goal(&blank_last("3x3"));
    thread::scope(|scope| {
        let builder = scope.spawn(|| tablebase.distance(&hardest));
        BUILDING.wait();
        cancel.cancel();
        let waited = tablebase.clone().with_cancel(&cancel).distance(&hardest);
        BUILDING.wait();
        assert!(matches!(waited, Err(Error::Cancelled)));
        assert_eq!(builder.join().unwrap().unwrap(), Some(31));
    });
}

#[test]
fn a_panic_on_a_worker_reaches_the_caller_and_the_solver_lives_on() {
    let tablebase =
        Solver::in_memory().threads(NonZeroUsize::new(3).unwrap()).goal(&blank_last("3x3"));
    let hardest = board("867254301");
    let faulty = |board: &Board| if *board == hardest { panic!("on the hardest") } else { 0.0 };
    let payload = catch_unwind(AssertUnwindSafe(|| tablebase.audit(faulty))).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&"on the hardest"));
    assert_eq!(tablebase.distance(&hardest).unwrap(), Some(31));
}

#[test]
fn flat_batches_give_what_the_naive_search_gives() {
    let small = (oracle::odd_goal(2, 4, 5), u32::MAX);
    for (goal, depth) in [small, (oracle::odd_goal(4, 4, 6), 6)] {
        let known = oracle::distances_within(&goal, depth);
        let mut boards = sample(known.keys(), 3);
        boards.insert(7, oracle::with_two_tiles_swapped(&goal));
        boards.push(goal);
        let tablebase = Solver::in_memory().goal(&goal).with_order("LURD".parse().unwrap());
        let (cells, each) = (flat(&boards), tablebase.solve_many(&boards).unwrap());
        let distances = tablebase.distances(&cells).unwrap();
        let masks = tablebase.optimal_moves(&cells).unwrap();
        let solutions = tablebase.solve_many(&cells).unwrap();
        for (at, board) in boards.iter().enumerate() {
            let first =
                known.get(board).map(|_| oracle::solutions(&known, board, "LURD").remove(0));
            let hints = known.get(board).map(|_| oracle::hints(&known, board, "LURD"));
            assert_eq!(distances[at], known.get(board).copied());
            assert_eq!(solutions[at].as_ref().map(ToString::to_string), first);
            assert_eq!(each[at], solutions[at]);
            let hints = hints.unwrap_or_default();
            assert_eq!(masks[at], ['L', 'U', 'R', 'D'].map(|letter| hints.contains(letter)));
        }
    }
}

#[test]
fn a_flat_batch_names_its_first_bad_board() {
    let tablebase = in_memory("3x3");
    let mut cells = flat(&[blank_last("3x3"); 5000]);
    let index_in = |cells: &[u8]| match tablebase.distances(cells) {
        Err(Error::Invalid { index, .. }) => index,
        other => panic!("{other:?}"),
    };
    assert_eq!(index_in(&cells[..9 * 5000 - 1]), Some(4999));
    (cells[9 * 1023], cells[9 * 1024]) = (200, 2);
    assert_eq!(index_in(&cells), Some(1023));
    assert_eq!(tablebase.distances(&cells[..0]).unwrap(), []);
}

#[test]
fn one_board_that_fails_leaves_the_others_their_answers() {
    let (large, near) = (blank_last("6x6"), oracle::replay(&blank_last("6x6"), "UL").unwrap());
    let tablebase = Solver::in_memory().goal(&large).with_timeout(Duration::from_millis(1));
    let far = shuffled(tablebase.goal(), 1);
    let mut outcomes = Vec::new();
    let visited = tablebase.for_each_solution(&[far, near], |found| {
        outcomes.push(found.map(|found| found.unwrap().to_string()).map_err(|error| error.kind()));
        Ok(())
    });
    visited.unwrap();
    let expected = [Err(ErrorKind::GaveUp), Ok("RD".into())];
    assert_eq!(outcomes, expected);
}

#[test]
fn moves_are_applied_up_to_the_edge() {
    let (start, moves) = (board("123456078"), "RRR".parse::<Moves>().unwrap());
    assert_eq!(start.apply(&moves[..2]), Some(blank_last("3x3")));
    assert_eq!(start.apply(&moves), None);
    assert!(start.path(&moves).eq([start, board("123456708"), blank_last("3x3")]));
}
