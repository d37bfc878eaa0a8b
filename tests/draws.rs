//! Uniform scrambles, and those with the blank at home.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::common::{blank_last, in_memory, oracle, within};
use tilebase::{Board, ErrorKind, Event, Rules, Rung, Scramble, Solver, Tablebase};

fn scramble(count: u64, distances: &[RangeInclusive<u32>], uniform: bool, home: bool) -> Scramble {
    let mut scramble = within(count, distances, 1);
    (scramble.uniform, scramble.blank_home) = (Some(uniform), home);
    scramble
}

fn drawn(tablebase: &Tablebase, scramble: &Scramble) -> Vec<Board> {
    let boards = Vec::from_iter(tablebase.scramble(scramble).unwrap());
    assert_eq!(HashSet::<&Board>::from_iter(&boards).len() as u64, scramble.count);
    boards
}

fn refusal(tablebase: &Tablebase, scramble: &Scramble) -> String {
    tablebase.scramble(scramble).err().unwrap().to_string()
}

/// Fails unless each value of a `figure` has about the same share of the `drawn` boards as of `all`.
fn assert_fair<F: Ord>(drawn: &[Board], all: &[Board], figure: impl Fn(&Board) -> F) {
    let mut counts = BTreeMap::<F, (f64, f64)>::new();
    all.iter().for_each(|board| counts.entry(figure(board)).or_default().0 += 1.0);
    drawn.iter().for_each(|board| counts.get_mut(&figure(board)).unwrap().1 += 1.0);
    for (among_all, seen) in counts.into_values() {
        let expected = among_all * drawn.len() as f64 / all.len() as f64;
        assert!((seen - expected).abs() < 4.0 * expected.sqrt() + 2.0, "{seen}, not {expected}");
    }
}

#[test]
fn uniform_draws_are_fair_to_every_distance_blank_and_number_of_solutions() {
    let goal = blank_last("4x4");
    let (tablebase, known) = (Solver::in_memory().goal(&goal), oracle::distances_within(&goal, 16));
    // A walk would favour the boards that have several optimal solutions.
    let has_two_hints = |board: &Board| oracle::hints(&known, board, "UDLR").len() > 1;
    for (distances, count, home) in
        [(&[16..=16][..], 4000, false), (&[3..=9, 12..=16], 4000, false), (&[1..=16], 300, true)]
    {
        let is_wanted = |board: &&Board| {
            distances.iter().any(|range| range.contains(&known[*board]))
                && (!home || board.blank() == goal.blank())
        };
        let all = Vec::from_iter(known.keys().filter(is_wanted).copied());
        let boards = drawn(&tablebase, &scramble(count, distances, true, home));
        assert_fair(&boards, &all, |board| known[board]);
        assert_fair(&boards, &all, Board::blank);
        assert_fair(&boards, &all, has_two_hints);
    }
}

#[test]
fn far_uniform_draws_are_fair_to_the_whole_space() {
    // With no room for the table, 12 cells are drawn as larger boards are.
    let goal = blank_last("3x4");
    let tablebase = Solver::in_memory().goal(&goal).with_memory_budget(64 << 20);
    let mut rows = include_str!("../data/distributions.csv").lines();
    let counts = rows.find(|row| row.starts_with("3x4")).unwrap().rsplit(',').next().unwrap();
    let counts: Vec<f64> = counts.split(' ').map(|count| count.parse().unwrap()).collect();
    for range in [22..=25, 29..=33] {
        let boards = drawn(&tablebase, &scramble(400, std::slice::from_ref(&range), true, false));
        let mut seen = HashMap::<u32, f64>::new();
        for distance in tablebase.distances(&boards).unwrap() {
            *seen.entry(distance.unwrap()).or_default() += 1.0;
        }
        assert!(seen.keys().all(|distance| range.contains(distance)));
        let total: f64 = range.clone().map(|at| counts[at as usize]).sum();
        for at in range {
            let expected = 400.0 * counts[at as usize] / total;
            assert!((seen[&at] - expected).abs() < 4.0 * expected.sqrt(), "{seen:?}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_uniform_boards_on_any_threads_and_in_any_order() {
    let goal = blank_last("4x4");
    let solver = Solver::in_memory();
    // Later releases must keep these boards, of which one comes from each pool.
    for (distance, first) in [
        (24, "1 7 2 4/6 9 5 10/12 14 3 8/13 11 15 0"),
        (46, "11 9 0 1/5 14 7 3/15 4 12 2/13 6 10 8"),
    ] {
        let scramble = scramble(3, &[distance..=distance], true, false);
        let [one, other] = [(1, "UDLR"), (3, "RLDU")].map(|(threads, order)| {
            let solver = solver.clone().threads(NonZeroUsize::new(threads).unwrap());
            drawn(&solver.goal(&goal).with_order(order.parse().unwrap()), &scramble)
        });
        assert_eq!(one, other);
        assert_eq!(solver.goal(&goal).distance(&one[0]).unwrap(), Some(distance));
        assert_eq!(one[0].to_string(), first);
    }
}

#[test]
fn a_draw_is_uniform_by_default_wherever_that_is_quick() {
    let tablebase = in_memory("4x4");
    let by_default = tablebase.scramble(&within(3, &[24..=24], 1)).unwrap();
    assert!(by_default.is_uniform());
    assert!(by_default.eq(drawn(&tablebase, &scramble(3, &[24..=24], true, false))));
    assert!(!tablebase.scramble(&within(0, &[76..=76], 1)).unwrap().is_uniform());
}

#[test]
fn alike_tiles_have_ladders_and_uniform_draws_near_the_goal() {
    let rules = Rules::default().with_alike("1,2").unwrap();
    let goal = blank_last("4x4");
    let tablebase = Solver::in_memory().goal(&goal).with_rules(&rules).unwrap();
    let rungs = tablebase.ladder(&within(10, &[1..=5], 1)).unwrap();
    // So near the goal, no move involves the two tiles: the counts are those of the 15-puzzle.
    assert!(rungs.iter().map(|rung| rung.boards.len()).eq([2, 4, 10, 10, 10]));
    assert_eq!(drawn(&tablebase, &scramble(2, &[1..=1], true, false)).len(), 2);
}

#[test]
fn a_uniform_draw_that_is_out_of_reach_gives_up() {
    for (size, distance) in [("4x4", 80), ("2x50", 1200), ("10x10", 200)] {
        let goal = blank_last(size);
        let tablebase = Solver::in_memory().goal(&goal).with_timeout(Duration::from_millis(30));
        let error = tablebase.scramble(&scramble(1, &[distance..=distance], true, false)).err();
        assert_eq!(error.unwrap().kind(), ErrorKind::GaveUp);
    }
}

#[test]
fn every_board_with_the_blank_at_home_can_be_drawn_and_no_more() {
    for goal in oracle::small_goals().filter(|goal| goal.cells().len() < 9) {
        let (tablebase, known) = (Solver::in_memory().goal(&goal), oracle::distances(&goal));
        let at_home = known.iter().filter(|(board, _)| board.blank() == goal.blank());
        let at_home: HashMap<Board, u32> = at_home.map(|(board, at)| (*board, *at)).collect();
        let those = |wanted: fn(u32) -> bool| {
            at_home.iter().filter(move |(_, at)| wanted(**at)).map(|(board, _)| *board)
        };
        let mut unsolvable = scramble(0, &[], false, true);
        unsolvable.unsolvable = true;
        for (mut scramble, all) in [
            (scramble(0, &[], false, true), HashSet::<Board>::from_iter(those(|at| at > 0))),
            (scramble(0, &[0..=1, 3..=12], false, true), those(|at| at <= 12).collect()),
            (unsolvable, at_home.keys().map(oracle::with_two_tiles_swapped).collect()),
        ] {
            scramble.count = all.len() as u64;
            assert_eq!(HashSet::from_iter(drawn(&tablebase, &scramble)), all);
            scramble.count += 1;
            assert!(refusal(&tablebase, &scramble).contains("with the blank at home, not"));
        }
    }
}

#[test]
fn large_boards_are_dealt_with_the_blank_at_home() {
    for (rows, cols, blank) in [(4, 4, 15), (5, 5, 12), (2, 9, 0), (10, 10, 99)] {
        let goal = oracle::odd_goal(rows, cols, blank);
        let tablebase = Solver::in_memory().goal(&goal);
        let mut any = scramble(20, &[], false, true);
        for unsolvable in [false, true] {
            any.unsolvable = unsolvable;
            let fits =
                |board: &Board| (board.blank(), board.can_reach(&goal)) == (blank, !unsolvable);
            assert!(drawn(&tablebase, &any).iter().all(fits));
        }
        for (distance, uniform) in [(4, false), (26, false), (26, true)] {
            let near = scramble(2, &[distance - 1..=distance + 1], uniform, true);
            for board in drawn(&tablebase, &near) {
                assert_eq!(
                    (board.blank(), tablebase.distance(&board).unwrap()),
                    (blank, Some(distance))
                );
            }
        }
        assert!(refusal(&tablebase, &scramble(1, &[31..=31], true, true)).contains("all even"));
    }
}

#[test]
fn a_ladder_with_the_blank_at_home_has_the_even_distances() {
    let goal = blank_last("2x3");
    let (tablebase, known) = (Solver::in_memory().goal(&goal), oracle::distances(&goal));
    let rungs = tablebase.ladder(&scramble(99, &[1..=99], false, true)).unwrap();
    assert!(rungs.iter().map(|rung| rung.distance).eq((4..=20).step_by(2)));
    for Rung { distance, boards, .. } in rungs {
        let all = known.iter().filter(|&(board, &at)| (board.blank(), at) == (5, distance));
        assert_eq!(HashSet::<&Board>::from_iter(&boards), all.map(|(board, _)| board).collect());
    }
}

#[test]
fn a_range_is_never_cut_without_a_word() {
    let cuts = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&cuts);
    let solver = Solver::in_memory().on_event(move |event| {
        if let Event::RangeCut { least, most, used, .. } = event {
            heard.lock().unwrap().push((least, most, used));
        }
        ControlFlow::Continue(())
    });
    let tablebase = solver.goal(&blank_last("4x4"));
    for (range, uniform) in
        [(1..=80, false), (1..=50, false), (45..=60, false), (70..=99, false), (1..=80, true)]
    {
        drawn(&tablebase, &scramble(0, &[range], uniform, false));
    }
    assert_eq!(*cuts.lock().unwrap(), [(1, 80, 50), (45, 60, 55)]);
}

#[test]
fn an_absurd_count_is_refused() {
    let tablebase = in_memory("5x5");
    let tablebase = tablebase.with_memory_budget(1 << 24);
    for (distances, uniform) in [(&[][..], false), (&[40..=40], false), (&[40..=40], true)] {
        let error =
            tablebase.scramble(&scramble(1 << 60, distances, uniform, false)).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::NoMemory);
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_passes_on_its_options_and_notices() {
    let program = crate::common::program::Program::default();
    program.run("scramble --size 4x4 --distance 1..80 --no-uniform --count 0").says(0, "50");
    let run =
        program.run("scramble --size 4x4 --distance 19..22 --each --uniform --blank-home -f json");
    let rows = run.json(0);
    let facts = rows.iter().map(|row| (row["distance"].as_u64(), row["board"][3][3].as_u64()));
    assert!(facts.eq([(Some(20), Some(0)), (Some(22), Some(0))]) && run.err.is_empty());
}
