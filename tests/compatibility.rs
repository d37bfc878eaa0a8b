//! What a release has stored or drawn, every later one must match. Nothing here may be updated to
//! make a change pass: a new format gets a new version, beside this one.

use std::collections::BTreeSet;

use crate::common::{board, hash_line, in_memory, oracle, within};
use tilebase::Solver;

#[test]
fn a_stored_table_of_version_1_opens_whole() {
    let solver = Solver::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data")).no_build();
    let goal = board("1 2 3/4 5 0");
    for (board, distance) in oracle::distances(&goal) {
        assert_eq!(solver.goal(&goal).distance(&board).unwrap(), Some(distance));
    }
    assert_eq!(solver.verify(&solver.files().unwrap()[0]).unwrap(), 4456);
}

#[test]
fn a_stored_table_of_version_2_opens_whole() {
    let solver = Solver::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data"));
    let path = solver.files().unwrap().remove(1);
    assert!(path.ends_with("5x4-blank2-group00000003-v2.tb"));
    assert_eq!(solver.verify(&path).unwrap(), 7200);
}

#[test]
fn a_stored_table_of_version_3_opens_whole() {
    let solver = Solver::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data"));
    let path = solver.files().unwrap().remove(2);
    assert!(path.ends_with("6x2-blank3-multi-a2bc9-v3.tb"));
    assert_eq!(solver.verify(&path).unwrap(), 5581);
}

#[test]
fn tables_have_their_pinned_names_and_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::in_folder(folder.path());
    let larger = [(2, 5), (5, 2), (2, 7), (3, 5)].into_iter();
    let larger = larger.flat_map(|(rows, cols)| {
        [0, rows * cols / 2].map(|blank| oracle::odd_goal(rows, cols, blank))
    });
    let paths = oracle::small_goals()
        .chain(larger)
        .chain([oracle::odd_goal(4, 4, 15)])
        .flat_map(|goal| solver.generate(&goal).unwrap());
    let pinned = include_str!("data/tables.sha256").lines().map(String::from);
    assert_eq!(paths.map(hash_line).collect::<BTreeSet<_>>(), pinned.collect());
}

#[test]
fn seeds_give_their_pinned_boards() {
    for (size, distances, seed, expected) in [
        ("3x3", None, 1, &["7 1 3/5 8 0/2 4 6", "4 5 6/1 3 2/0 7 8"][..]),
        (
            "3x3",
            Some(10..=12),
            2026,
            &["4 1 5/7 3 6/0 2 8", "2 5 3/1 8 7/0 4 6", "3 2 6/1 0 8/4 7 5"],
        ),
        ("4x4", None, 1, &["0 8 13 12/4 5 14 15/10 2 3 9/7 11 1 6"]),
        ("4x4", Some(30..=30), 1, &["5 1 0 4/2 13 3 11/14 7 9 6/10 15 8 12"]),
        (
            "5x5",
            Some(5..=5),
            1,
            &["1 2 3 4 5/6 7 8 9 10/11 0 13 14 15/16 12 17 19 20/21 22 18 23 24"],
        ),
        (
            "5x5",
            Some(10..=200),
            1,
            &["12 6 7 4 5/16 11 3 13 10/9 1 18 2 15/21 8 24 23 14/22 17 20 0 19"],
        ),
    ] {
        let tablebase = in_memory(size);
        let mut scramble = within(expected.len() as u64, distances.as_slice(), seed);
        scramble.uniform = Some(false);
        let drawn = tablebase.scramble(&scramble).unwrap();
        assert_eq!(drawn.map(|board| board.to_string()).collect::<Vec<_>>(), expected);
    }
}
