//! Colour tables: their bytes, and when a run builds them.

use std::fs;
use std::time::Duration;

use crate::common::forge::Parts;
use crate::common::ruled::{BLANK, Naive};
use crate::common::{blank_last, oracle, shuffled};
use tempfile::TempDir;
use tilebase::{Board, Error, Metric, Rules, Scramble, Solver, Tablebase};

fn multi() -> Rules {
    Rules::default().with_metric(Metric::Multi)
}

fn under(solver: &Solver, size: &str, rules: &Rules) -> Tablebase {
    solver.goal(&blank_last(size)).with_rules(rules).unwrap()
}

/// The entries for a header's fields, by a naive search and `docs/format.md`.
fn entries_for(fields: &[u8]) -> Vec<u8> {
    let [rows, cols, blank] = [0, 1, 2].map(|at| usize::from(fields[at]));
    let metric = if fields[4] == 1 { Metric::Single } else { Metric::Multi };
    let goal = oracle::odd_goal(rows, cols, blank);
    let known = Naive::of_colours(&goal, metric, &fields[13..][..rows * cols]).distances;

    let (lanes, lines) = (rows.min(cols), rows.max(cols));
    let cell = |line, lane| if cols > rows { lane * cols + line } else { line * cols + lane };
    let halves: [Vec<usize>; 2] = [(0..lines / 2).rev().collect(), (lines / 2..lines).collect()];
    let key = |state: &Vec<u8>| {
        let line = |&line: &usize| (0..lanes).map(move |lane| state[cell(line, lane)]);
        let mut strings = halves.each_ref().map(|half| Vec::from_iter(half.iter().flat_map(line)));
        let half = usize::from(strings[1].contains(&BLANK));
        strings.swap(0, half);
        let [mut near, far] = strings;
        let place = near.iter().position(|&colour| colour == BLANK).unwrap();
        near.remove(place);
        let count = |colour| near.iter().filter(|&&own| own == colour).count();
        let bag: Vec<usize> = (0..16).rev().map(count).collect();
        (half, bag, place / lanes, near, far, place % lanes)
    };
    let mut states: Vec<(Vec<u8>, u32)> = known.into_iter().collect();
    states.sort_by_cached_key(|(state, _)| key(state));
    let with = |byte: u8, (_, distance): &(_, u32)| byte << 2 | (1 + (distance % 3) as u8);
    states.chunks(4).map(|four| four.iter().rev().fold(0, with)).collect()
}

#[test]
fn files_have_the_names_and_bytes_that_the_format_gives() {
    let folder = TempDir::new().unwrap();
    let (solver, single) = (Solver::in_folder(folder.path()), Rules::default());
    for (size, rules, name) in [
        ("2x4", Ok(multi()), "2x4-blank7-multi-abcdef2g-v3.tb"),
        ("3x3", single.clone().with_alike("rows"), "3x3-blank8-single-a3b3c2d-v3.tb"),
        ("3x5", multi().with_only("2,0,9"), "3x5-blank14-multi-aba6ca5d-v3.tb"),
        ("5x4", single.with_only("1,2"), "5x4-blank2-single-abc18-v3.tb"),
    ] {
        let path = under(&solver, size, &rules.unwrap()).generate().unwrap().remove(0);
        assert_eq!(path.file_name().unwrap(), name);
        let file = fs::read(&path).unwrap();
        let parts = Parts::of(&file);
        assert!(parts.entries == entries_for(&parts.fields), "{name}");
        assert!(parts.version == 3 && parts.file() == file, "{name}");
        assert_eq!(solver.verify(&path).unwrap(), file.len() as u64);
    }
}

#[test]
fn a_search_gives_the_tables_answers_and_a_long_run_stores_the_table() {
    let (folder, rules) = (TempDir::new().unwrap(), multi().with_only("1..6").unwrap());
    let solver = Solver::in_folder(folder.path());
    let tablebase = under(&solver, "3x4", &rules);
    let plain = solver.goal(tablebase.goal());
    let boards: Vec<Board> = plain.scramble(&Scramble::new(600, 1)).unwrap().collect();
    let searched = tablebase.clone().with_memory_budget(1_000_000).solve_many(&boards[..12]);
    assert!(solver.files().unwrap().is_empty());
    assert_eq!(tablebase.solve_many(&boards).unwrap()[..12], searched.unwrap());
    assert_eq!(solver.files().unwrap().len(), 1);
}

#[test]
fn any_shape_is_solved_near_its_goal_and_given_up_far_from_it() {
    let folder = TempDir::new().unwrap();
    let solver = Solver::in_folder(folder.path());
    for size in ["4x4", "5x5", "10x10"] {
        let tablebase = under(&solver, size, &multi());
        let near = oracle::replay(tablebase.goal(), "UUULLDDLU").unwrap();
        assert_eq!(tablebase.solve(&near).unwrap().unwrap().to_string(), "DRUURRDDD");
        let far = shuffled(tablebase.goal(), 1);
        let error = tablebase.with_timeout(Duration::ZERO).solve(&far).unwrap_err();
        assert!(matches!(error, Error::GaveUp { .. }), "{error}");
    }
    assert!(solver.files().unwrap().is_empty());
}
