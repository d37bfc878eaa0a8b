//! Colour tables: their bytes, their faults, and when a run builds them.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use crate::common::forge::Parts;
use crate::common::ruled::{BLANK, Naive};
use crate::common::{board, oracle, with_notices};
use tempfile::TempDir;
use tilebase::{Board, Error, Metric, NamedGoal, Rules, Scramble, Solver, Tablebase};

fn multi() -> Rules {
    Rules::default().with_metric(Metric::Multi)
}

fn under(solver: &Solver, size: &str, rules: &Rules) -> Tablebase {
    solver.goal(&NamedGoal::BlankLast.board(size.parse().unwrap())).with_rules(rules).unwrap()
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

/// The sound table of 2x3 in whole slides, in a folder.
struct Victim {
    folder: TempDir,
    path: PathBuf,
    sound: Vec<u8>,
}

impl Victim {
    const BOARD: &str = "1 2 0/4 5 3";

    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let tablebase = under(&Solver::in_folder(folder.path()), "2x3", &multi());
        let path = tablebase.generate().unwrap().remove(0);
        Self { sound: fs::read(&path).unwrap(), folder, path }
    }

    fn solve(solver: &Solver) -> Result<String, Error> {
        Ok(under(solver, "2x3", &multi()).solve(&board(Self::BOARD))?.unwrap().to_string())
    }

    /// Puts `bytes` in the table's place, and tells whether a question noticed.
    #[track_caller]
    fn rejects(&self, bytes: &[u8]) -> bool {
        fs::write(&self.path, bytes).unwrap();
        let solver = Solver::in_folder(self.folder.path()).no_build();
        let is_blamed = |error| matches!(error, Error::Damaged { path, .. } if path == self.path);
        assert!(is_blamed(solver.verify(&self.path).unwrap_err()));
        let answer = Self::solve(&solver).map(|moves| assert_eq!(moves, "D"));
        answer.map_err(|error| assert!(is_blamed(error))).is_err()
    }
}

#[test]
fn every_prefix_flipped_bit_and_forged_header_is_rejected() {
    let victim = Victim::new();
    let (sound, parts) = (&victim.sound, Parts::of(&victim.sound));
    // Most of the file is padding.
    for at in (0..sound.len()).filter(|at| !(200..4090).contains(at)) {
        assert!(victim.rejects(&sound[..at]));
        let mut flipped = sound.clone();
        flipped[at] ^= 1 << (at % 8);
        victim.rejects(&flipped);
    }
    for (at, change) in (0..parts.fields.len()).flat_map(|at| [(at, 1), (at, 3), (at, 128)]) {
        let mut forged = parts.clone();
        forged.fields[at] ^= change;
        victim.rejects(&forged.file());
    }
}

#[test]
fn a_damaged_forged_or_foreign_table_is_built_again() {
    let victim = Victim::new();
    let (parts, mut flipped) = (Parts::of(&victim.sound), victim.sound.clone());
    flipped[4100] ^= 4;
    let forged = |byte| Parts { entries: vec![byte; parts.entries.len()], ..parts.clone() }.file();
    let foreign = include_bytes!("data/6x2-blank3-multi-a2bc9-v3.tb").to_vec();
    let newer = Parts { version: 4, ..parts.clone() }.file();
    for bytes in [flipped, forged(0), forged(0x55), foreign, newer] {
        assert!(victim.rejects(&bytes));
        let (solver, notices) = with_notices(Solver::in_folder(victim.folder.path()));
        assert_eq!(Victim::solve(&solver).unwrap(), "D");
        assert_eq!(*notices.lock().unwrap(), ["repairing", "building"]);
        assert!(fs::read(&victim.path).unwrap() == victim.sound);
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
        let far =
            solver.goal(tablebase.goal()).scramble(&Scramble::new(1, 1)).unwrap().next().unwrap();
        let error = tablebase.with_timeout(Duration::ZERO).solve(&far).unwrap_err();
        assert!(matches!(error, Error::GaveUp { .. }), "{error}");
    }
    assert!(solver.files().unwrap().is_empty());
}
