//! Estimates, the boards that A* expands, and what an audit may claim.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::time::Duration;

use crate::common::{blank_last, board, flat, in_memory, oracle, sample};
use tilebase::{Board, Error, ErrorKind, Heuristic, NamedGoal, Scramble, Solver, render};

const TEXTBOOK: [Heuristic; 4] =
    [Heuristic::Zero, Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];

#[test]
fn estimates_are_those_of_the_textbook_at_any_size() {
    for (rows, cols, count) in [(2, 3, 300), (4, 4, 9000), (10, 10, 20), (2, 50, 20)] {
        let goal = oracle::odd_goal(rows, cols, 1);
        let tablebase = Solver::in_memory().goal(&goal);
        let mut boards = Vec::from_iter(tablebase.scramble(&Scramble::new(count, 1)).unwrap());
        boards.push(oracle::with_two_tiles_swapped(&goal));
        let [zero, misplaced, manhattan, _] =
            TEXTBOOK.map(|heuristic| tablebase.estimates(&flat(&boards), heuristic).unwrap());
        for (at, board) in boards.iter().enumerate() {
            let steps = oracle::steps_home(board, &goal);
            let away = steps.iter().filter(|&&steps| steps > 0).count() as u32;
            assert_eq!((zero[at], misplaced[at], manhattan[at]), (0, away, steps.iter().sum()));
        }
        assert_eq!(tablebase.estimate(&boards[0], Heuristic::default()).unwrap(), manhattan[0]);
    }
}

#[test]
fn a_batch_of_estimates_names_its_first_fault() {
    let tablebase = Solver::in_memory().goal(&board("1 2/3 0"));
    let mut cells = [1, 2, 3, 0].repeat(10_000);
    (cells[4 * 4095], cells[4 * 4096]) = (2, 2);
    for (cells, first) in [(&cells[..], 4095), (&cells[..6], 1)] {
        let error = tablebase.estimates(cells, Heuristic::Zero).unwrap_err();
        assert!(matches!(error, Error::Invalid { index: Some(at), .. } if at == first), "{error}");
    }
    let misfit = tablebase.estimate(&board("123456780"), Heuristic::Zero);
    assert_eq!(misfit.unwrap_err().kind(), ErrorKind::WrongShape);
}

#[test]
fn heuristics_parse_from_their_names() {
    for &heuristic in Heuristic::ALL {
        assert_eq!(heuristic.to_string().to_uppercase().parse(), Ok(heuristic));
    }
    assert!("hamming".parse::<Heuristic>().unwrap_err().to_string().contains("linear-conflict"));
}

#[test]
fn the_pattern_estimate_is_consistent_and_between_manhattan_and_the_distance() {
    let goal = oracle::odd_goal(7, 2, 5);
    let tablebase = Solver::in_memory().goal(&goal);
    let estimate = |board: &Board| tablebase.estimate(board, Heuristic::Patterns).unwrap();
    let known = oracle::distances_within(&goal, 20);
    for board in sample(known.keys(), 97) {
        let manhattan = oracle::steps_home(&board, &goal).iter().sum();
        assert!((manhattan..=known[&board]).contains(&estimate(&board)), "{board}");
    }
    for board in tablebase.scramble(&Scramble::new(300, 1)).unwrap() {
        for next in "UDLR".chars().filter_map(|step| oracle::slide(&board, step)) {
            assert_eq!(estimate(&board).abs_diff(estimate(&next)), 1, "{board}");
        }
    }
    for size in ["3x4", "6x6"] {
        let goal = blank_last(size);
        let error = Solver::in_memory().goal(&goal).estimate(&goal, Heuristic::Patterns);
        assert!(error.unwrap_err().to_string().contains("13 to 25 cells"));
    }
}

#[test]
fn expansions_are_those_that_a_plain_search_counts() {
    let small = [(2, 2, 9), (3, 2, 20), (2, 4, 30), (3, 3, 18)];
    for (rows, cols, moves) in small.into_iter().chain([(4, 4, 11), (5, 5, 9), (6, 7, 8)]) {
        let goal = oracle::odd_goal(rows, cols, 2);
        let tablebase = Solver::in_memory().goal(&goal);
        let known = oracle::distances_within(&goal, moves);
        for start in sample(known.keys(), known.len() / 3).into_iter().chain([goal]) {
            let (distance, from_start) =
                (known[&start], oracle::distances_within(&start, known[&start]));
            for heuristic in TEXTBOOK {
                let estimate = |board| tablebase.estimate(board, heuristic).unwrap();
                let costs = Vec::from_iter(from_start.iter().map(|(at, far)| far + estimate(at)));
                let below = |limit| costs.iter().filter(|&&cost| cost < limit).count() as u64;
                let work = tablebase.expansions(&start, heuristic).unwrap().unwrap();
                assert_eq!(
                    (work.distance, work.must_expand, work.may_expand),
                    (distance, below(distance), below(distance + 1)),
                    "{start} by {heuristic}"
                );
            }
        }
        let unsolvable = oracle::with_two_tiles_swapped(&goal);
        assert_eq!(tablebase.expansions(&unsolvable, Heuristic::Zero).unwrap(), None);
    }
}

#[test]
fn a_star_expands_a_number_between_the_two_however_it_breaks_ties() {
    let (start, goal) = (board("724506831"), board("012345678"));
    let work = Solver::in_memory().goal(&goal).expansions(&start, Heuristic::Manhattan);
    let work = work.unwrap().unwrap();
    let cost = |board: &Board, moves: i32| {
        moves + oracle::steps_home(board, &goal).iter().sum::<u32>() as i32
    };
    for tie in [1, -1] {
        let mut open = BinaryHeap::from([Reverse((cost(&start, 0), 0, start))]);
        let mut closed = HashSet::new();
        while let Some(Reverse((_, moves, board))) = open.pop().filter(|first| first.0.2 != goal) {
            let onward = "UDLR".chars().filter_map(|step| oracle::slide(&board, step));
            let moves = moves * tie + 1;
            if closed.insert(board) {
                open.extend(onward.map(|next| Reverse((cost(&next, moves), moves * tie, next))));
            }
        }
        assert!((work.must_expand..=work.may_expand).contains(&(closed.len() as u64)));
    }
}

#[test]
fn only_the_limits_stop_a_count_that_is_too_large() {
    let far = board("5 1 0 4/2 13 3 11/14 7 9 6/10 15 8 12");
    let tablebase = Solver::in_memory().goal(&NamedGoal::BlankLast.board(far.shape()));
    for (limited, kind) in [
        (tablebase.clone().with_timeout(Duration::from_millis(50)), ErrorKind::GaveUp),
        (tablebase.with_memory_budget(4 << 20), ErrorKind::NoMemory),
    ] {
        assert_eq!(limited.expansions(&far, Heuristic::Zero).unwrap_err().kind(), kind);
    }
    let small = in_memory("3x3").with_timeout(Duration::ZERO);
    let all = small.expansions(&board("867254301"), Heuristic::Zero).unwrap().unwrap();
    assert_eq!(all.may_expand, 181_440);
}

#[test]
fn an_audit_counts_its_pairs_and_its_error() {
    for (rows, cols, moves) in [(2, 3, u32::MAX), (4, 4, 7), (5, 5, 6)] {
        let goal = oracle::odd_goal(rows, cols, 0);
        let (tablebase, known) =
            (Solver::in_memory().goal(&goal), oracle::distances_within(&goal, moves));
        let mut boards = sample(known.keys(), 1);
        let onward = boards.iter().flat_map(|board| ['D', 'R'].map(|to| oracle::slide(board, to)));
        let pairs = onward.flatten().filter(|next| known.contains_key(next)).count() as u64;
        let error: f64 = known.values().map(|&at| (f64::from(at) - 2.5).abs()).sum();

        boards.extend([boards[0], oracle::with_two_tiles_swapped(&goal)]);
        let mut audits =
            vec![tablebase.audit_estimates(&boards, &vec![2.5; boards.len()]).unwrap()];
        assert!(render::audit_verdict(&audits[0]).ends_with("1 row left out"));
        audits.extend(tablebase.audit(|_| 2.5).ok());
        for audit in audits {
            assert_eq!((audit.boards, audit.pairs), (known.len() as u64, pairs));
            assert_eq!(audit.mean_error(), Some(error / known.len() as f64));
            assert!(
                audit.by_distance().all(|at| at.mean_error == (f64::from(at.distance) - 2.5).abs())
            );
        }
    }
}

#[test]
fn consistency_is_claimed_only_for_the_pairs_compared() {
    let tablebase = in_memory("3x3");
    let verdict = |boards: [&str; 2]| {
        render::audit_verdict(&tablebase.audit_estimates(&boards.map(board), &[0.0, 1.0]).unwrap())
    };
    assert!(verdict(["123456780", "867254301"]).ends_with("consistency is untested"));
    assert!(verdict(["123456780", "123456708"]).contains("consistent on their 1 pair "));
    let unsolvable = tablebase.audit_estimates(board("723164805").cells(), &[999.0]).unwrap();
    assert!(unsolvable.boards == 0 && !unsolvable.passed());
    for estimates in [&[][..], &[1.0, 1.0], &[f64::NAN]] {
        let error = tablebase.audit_estimates(tablebase.goal().cells(), estimates).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_absurd_distance_is_refused() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    use tilebase::{Auditor, Estimated, Tally};

    // Some machines do have the 34 GB.
    let limit = getrlimit(Resource::As);
    let current = Some(limit.current.unwrap_or(u64::MAX).min(30 << 30));
    setrlimit(Resource::As, Rlimit { current, ..limit }).unwrap();

    let goal = board("1 2/3 0");
    let estimated = Estimated::new(&goal, &goal, 0.0, u32::MAX).unwrap();
    assert_eq!(Auditor::default().add(estimated).unwrap_err().kind(), ErrorKind::NoMemory);

    let mut tally = Tally::default();
    tally.add(&goal, Some(0)).unwrap();
    assert_eq!(tally.add(&goal, Some(u32::MAX)).unwrap_err().kind(), ErrorKind::NoMemory);
    assert_eq!(tally.finish().unwrap().counts(), [1]);
}

#[cfg(feature = "cli")]
mod command {
    use crate::common::program::Program;

    #[test]
    fn each_board_and_heuristic_has_a_row() {
        let input = "id,board\na,123456708\nb,12345670\nc,213456780\n";
        let arguments = "estimate --heuristic zero --heuristic manhattan -f csv";
        let goal = "1 2 3/4 5 6/7 8 0";
        for (more, header, first, last) in [
            ("", "", "", ""),
            (" --expansions", ",distance,must_expand,may_expand", ",1,1,4", ",,,"),
        ] {
            let run = Program::default().pipe(input, &format!("{arguments}{more}"));
            let rows = Vec::from_iter(run.exits(2).lines());
            assert_eq!(rows.len(), 6);
            assert_eq!(rows[0], format!("id,board,goal,heuristic,estimate{header},error"));
            assert_eq!(rows[1], format!("a,1 2 3/4 5 6/7 0 8,{goal},zero,0{first},"));
            assert!(rows[3].starts_with("b,,") && rows[3].contains("line 3"));
            assert_eq!(rows[5], format!("c,2 1 3/4 5 6/7 8 0,{goal},manhattan,2{last},"));
        }
    }

    #[test]
    fn what_cannot_be_estimated_or_counted_is_told() {
        let program = Program::default();
        program.run("estimate 213456780").exits(0);
        program.run("estimate 213456780 --expansions").exits(1);
        program.run("estimate 123456780 --heuristic patterns").says(2, "13 to 25 cells");
        let far = "'5 1 0 4/2 13 3 11/14 7 9 6/10 15 8 12'";
        program.run(&format!("estimate {far} --heuristic patterns --no-build")).says(3, "missing");
        let run = program
            .run(&format!("estimate {far} --heuristic zero --expansions --timeout 0.05 -f json"));
        run.says(3, "--timeout");
        assert!(run.json(3)[0]["estimate"] == 0 && run.json(3)[0]["may_expand"].is_null());
    }

    #[test]
    fn an_overestimate_is_rounded_unless_that_would_hide_it() {
        for (estimate, shown) in [("44.37821490488734", "is 44.38,"), ("1.0001", "is 1.0001,")] {
            let run = Program::default()
                .pipe(&format!("board,estimate\n123456708,{estimate}\n"), "audit");
            assert!(run.exits(1).contains(shown), "{}", run.out);
        }
    }
}
