//! Scrambles, audits, games and short solutions follow other rules, or refuse them.

use std::collections::{HashMap, HashSet};

use crate::common::ruled::Ruled;
use crate::common::{blank_last, board, in_memory, oracle, shuffled, unsolvable, within};
use tilebase::Metric::{Multi, Single};
use tilebase::{
    Board, Effort, ErrorKind, Heuristic, Metric, Notation, Rules, Rung, Scramble, Solver, Tablebase,
};

fn small_games() -> [Ruled; 6] {
    let (six, odd) = (blank_last("2x3"), oracle::odd_goal(2, 4, 2));
    [
        Ruled::new(&six, Multi, &[], &[]),
        Ruled::new(&blank_last("3x3"), Single, &[1, 2, 3], &[]),
        Ruled::new(&odd, Multi, &[], &[&[1, 2, 3], &[4, 7]]),
        Ruled::new(&odd, Single, &[0, 1, 5, 6], &[&[5, 6]]),
        // The blank may trade with a tile one step away, or two.
        Ruled::new(&six, Single, &[1, 2, 3, 4], &[]),
        Ruled::new(&six, Multi, &[1, 2, 3, 5], &[]),
    ]
}

fn under(size: &str, metric: Metric, only: Option<&str>, alike: Option<&str>) -> Tablebase {
    in_memory(size).with_rules(&Rules::new(metric, only, alike).unwrap()).unwrap()
}

#[test]
fn each_distance_deals_all_its_states_that_can_reach_the_whole_goal() {
    for (ruled, blank_home) in
        small_games().iter().flat_map(|ruled| [(ruled, false), (ruled, true)])
    {
        let goal = ruled.tablebase.goal();
        let (reachable, mut expected) = (oracle::distances(goal), HashMap::<_, HashSet<_>>::new());
        for board in reachable.keys().filter(|board| !blank_home || board.blank() == goal.blank()) {
            expected.entry(ruled.distance(board).unwrap()).or_default().insert(ruled.state(board));
        }
        let mut scramble = Scramble::new(100_000, 1);
        (scramble.distances, scramble.blank_home) = (vec![0..=99], blank_home);
        let rungs = ruled.tablebase.ladder(&scramble).unwrap().into_iter().map(
            |Rung { distance: at, boards, .. }| {
                assert!(boards.iter().all(|board| reachable.contains_key(board)));
                assert_eq!(boards.len(), expected[&at].len());
                (at, HashSet::from_iter(boards.iter().map(|board| ruled.state(board))))
            },
        );
        assert_eq!(HashMap::from_iter(rungs), expected, "{}", ruled.tablebase.rules());
    }
}

#[test]
fn a_range_is_drawn_from_evenly_and_unlisted_tiles_are_shuffled() {
    let ruled = Ruled::new(&blank_last("3x3"), Single, &[1, 2, 3], &[]);
    let boards = Vec::from_iter(ruled.tablebase.scramble(&within(600, &[10..=14], 1)).unwrap());
    let share = |distances: &[u32], at| {
        let within = distances.iter().filter(|distance| (10..=14).contains(*distance)).count();
        distances.iter().filter(|&&distance| distance == at).count() as f64 / within as f64
    };
    let drawn = Vec::from_iter(boards.iter().map(|board| ruled.distance(board).unwrap()));
    let all = Vec::from_iter(ruled.distances.values().copied());
    assert!((10..=14).all(|at| (share(&drawn, at) - share(&all, at)).abs() < 0.06));
    let rest =
        |board: &Board| Vec::from_iter(board.cells().iter().copied().filter(|&tile| tile > 3));
    assert!(HashSet::<Vec<u8>>::from_iter(boards.iter().map(rest)).len() > 110);
}

#[test]
fn a_shuffle_is_any_board_that_is_not_solved() {
    for ruled in small_games().iter().filter(|ruled| ruled.tablebase.goal().cells().len() < 9) {
        let all = oracle::distances(ruled.tablebase.goal()).into_keys();
        let unsolved = HashSet::from_iter(all.filter(|board| ruled.distance(board) != Some(0)));
        let shuffles = |count| ruled.tablebase.scramble(&Scramble::new(count as u64, 1));
        assert_eq!(HashSet::<Board>::from_iter(shuffles(unsolved.len()).unwrap()), unsolved);
        assert_eq!(shuffles(unsolved.len() + 1).err().unwrap().kind(), ErrorKind::TooFewBoards);
    }
    let alike = under("3x3", Single, None, Some("1,2")).scramble(&unsolvable(1, 1));
    assert_eq!(alike.err().unwrap().kind(), ErrorKind::TooFewBoards);
    let mut all_solved = Scramble::new(1, 1);
    all_solved.blank_home = true;
    assert!(under("9x9", Single, Some("0"), None).scramble(&all_solved).is_err());
}

#[test]
fn without_a_table_distances_are_still_exact() {
    let stage = Ruled::new(&blank_last("3x4"), Single, &[1, 2, 3, 4], &[]);
    let mut quick = within(5, &[16..=16], 1);
    quick.uniform = Some(false);
    for board in stage.tablebase.clone().with_memory_budget(8000).scramble(&quick).unwrap() {
        assert!(stage.distance(&board) == Some(16) && board.can_reach(&blank_last("3x4")));
    }
    let slides = under("4x4", Multi, None, None);
    for distance in [3, 13] {
        let boards =
            Vec::from_iter(slides.scramble(&within(5, &[distance..=distance], 1)).unwrap());
        assert_eq!(slides.distances(&boards).unwrap(), [Some(distance); 5]);
    }
    let mut uniform = Scramble::new(1, 1);
    (uniform.distances, uniform.uniform) = (vec![20..=20], Some(true));
    let refusal = under("5x5", Multi, None, None).scramble(&uniform).err().unwrap();
    assert!(refusal.to_string().contains("standard"), "{refusal}");
}

#[test]
fn an_audit_compares_the_neighbours_and_distances_of_the_rules() {
    let ruled = Ruled::new(&blank_last("2x3"), Multi, &[], &[]);
    let single = oracle::distances(ruled.tablebase.goal());
    let cells = Vec::from_iter(single.keys().map(Board::cells)).concat();
    let estimates = Vec::from_iter(single.values().copied().map(f64::from));
    let audit = ruled.tablebase.audit_estimates(&cells, &estimates).unwrap();

    let too_high = single.iter().filter(|&(board, &steps)| Some(steps) > ruled.distance(board));
    let gaps = single.iter().flat_map(|(board, steps)| {
        ruled.moves(board, "UDLR").into_iter().map(|(_, next)| single[&next].abs_diff(*steps))
    });
    let gaps = Vec::from_iter(gaps);
    let jumps = gaps.iter().filter(|&&gap| gap > 1).count();
    let expected = [too_high.count(), gaps.len() / 2, jumps / 2].map(|count| count as u64);
    assert_eq!([audit.overestimates, audit.pairs, audit.inconsistencies], expected);
}

#[test]
fn named_heuristics_refuse_other_rules() {
    let (tablebase, start) = (under("3x3", Multi, None, None), board("123456078"));
    for refusal in [
        tablebase.estimate(&start, Heuristic::Manhattan).err(),
        tablebase.expansions(&start, Heuristic::Zero).err(),
        tablebase.audit_heuristic(Heuristic::Manhattan).err(),
    ] {
        assert!(refusal.unwrap().to_string().contains("standard"));
    }
}

#[test]
fn moves_and_neighbours_are_whole_slides() {
    let (ruled, start) =
        (Ruled::new(&blank_last("2x4"), Multi, &[], &[]), board("1 2 3 4/0 5 6 7"));
    let found = ruled.tablebase.neighbours(&start).unwrap().into_iter();
    assert!(found.map(|(moves, next)| (moves.to_string(), next)).eq(ruled.moves(&start, "UDLR")));
    assert_eq!(ruled.tablebase.apply(&start, "7", Notation::Number).unwrap(), blank_last("2x4"));
    let error = ruled.tablebase.apply(&start, "7 1", Notation::Number).unwrap_err();
    assert_eq!(error.to_string(), "move 2 names tile 1, which is not in line with the blank");
}

#[test]
fn each_of_the_rules_has_routes_of_its_own_that_end() {
    let plain = in_memory("6x6");
    let start = shuffled(plain.goal(), 1);
    for (metric, only) in [(Single, None), (Multi, None), (Multi, Some("fringe"))] {
        let rules = Rules::new(metric, only, None).unwrap();
        let (tablebase, mut board) = (plain.clone().with_rules(&rules).unwrap(), start);
        let mut left = u32::MAX;
        while !tablebase.is_solved(&board) {
            let route = tablebase.route(&board, Effort::new(1).unwrap()).unwrap().unwrap();
            assert!(route.metric() == metric && route.length() < left);
            (left, board) = (route.length(), route.boards(&board).nth(1).unwrap());
        }
        assert_eq!(left, 1);
    }
}

#[test]
fn short_solutions_solve_and_gain_by_the_rules() {
    let (whole, effort) = (blank_last("5x5"), Effort::new(2).unwrap());
    let boards =
        Vec::from_iter(Solver::in_memory().goal(&whole).scramble(&Scramble::new(4, 1)).unwrap());
    // The tiles slid, and the slides, in all.
    let lengths = |tablebase: Tablebase, is_solved: &dyn Fn(&[u8]) -> bool| {
        boards.iter().fold((0, 0), |(steps, slides), board| {
            let found = tablebase.approximate(board, effort).unwrap().unwrap();
            assert!(is_solved(oracle::replay(board, &found.moves().to_string()).unwrap().cells()));
            assert!(found.lower_bound() <= found.length());
            (steps + found.moves().len(), slides + found.moves().chunk_by(|a, b| a == b).count())
        })
    };
    let is_whole = |cells: &[u8]| cells == whole.cells();
    let by_rows =
        |cells: &[u8]| (0..24).all(|cell| usize::from(cells[cell] + 4) / 5 == cell / 5 + 1);
    let plain = lengths(under("5x5", Single, None, None), &is_whole);
    let multi = lengths(under("5x5", Multi, None, None), &is_whole);
    let row = lengths(under("5x5", Single, Some("first-row"), None), &|cells| {
        cells[..5] == [1, 2, 3, 4, 5]
    });
    let rows = lengths(under("5x5", Single, None, Some("rows")), &by_rows);
    assert!(100 * multi.1 <= 86 * plain.1, "{multi:?} for {plain:?}");
    assert!(
        100 * row.0 <= 55 * plain.0 && 100 * rows.0 <= 80 * plain.0,
        "{row:?}, {rows:?}, {plain:?}"
    );
}

#[test]
fn short_solutions_are_found_for_any_rules_shape_and_parity() {
    for (seed, size) in (0..).zip(["2x9", "7x2", "4x5", "9x9"]) {
        for (only, alike) in [
            (Some("fringe"), None),
            (Some("0,3"), None),
            (None, Some("1,2")),
            (None, Some("checkerboard")),
        ] {
            let tablebase = under(size, [Single, Multi][seed as usize % 2], only, alike);
            let start = tablebase.scramble(&Scramble::new(1, seed)).unwrap().next().unwrap();
            let start = oracle::with_two_tiles_swapped(&start);
            let found = tablebase.approximate(&start, Effort::new(1).unwrap()).unwrap().unwrap();
            assert!(
                tablebase.is_solved(&oracle::replay(&start, &found.moves().to_string()).unwrap())
            );
        }
    }
}
