//! A table that another program writes over gives right answers, or an error that names it.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use tilebase::{Board, Solver};

use crate::common::program::{Program, Run};
use crate::common::{board, oracle, sample};

const TABLE: &str = "2x4-blank7-v1.tb";

/// What `cp` leaves in the file: nothing yet, another table, and the same table.
fn overwrites(program: &Program) -> [Vec<u8>; 3] {
    let table = |goal| {
        let path = program.run(&format!("gen --goal {goal} --dir others")).out;
        fs::read(program.path(path.trim_end())).unwrap()
    };
    [Vec::new(), table("0123/4567"), table("1234/5670")]
}

#[test]
fn the_library_gives_no_wrong_distance() {
    let (program, goal) = (Program::default(), board("1 2 3 4/5 6 7 0"));
    let known = oracle::distances(&goal);
    let boards = sample(known.keys(), 7);
    for (bytes, may_build) in overwrites(&program).iter().flat_map(|it| [(it, true), (it, false)]) {
        let solver = || Solver::in_folder(program.path("tables"));
        solver().goal(&goal).regenerate().unwrap();
        let tablebase = if may_build { solver() } else { solver().no_build() }.goal(&goal);
        assert_eq!(tablebase.distances(&boards[..100]).unwrap()[0], Some(known[&boards[0]]));
        fs::write(program.path("tables").join(TABLE), bytes).unwrap();
        for board in &boards {
            match tablebase.distance(board) {
                Ok(distance) => assert_eq!(distance, Some(known[board])),
                Err(error) => assert!(!may_build && error.to_string().contains(TABLE), "{error}"),
            }
        }
    }
}

#[test]
fn a_running_query_gives_no_wrong_distance() {
    let (program, goal) = (Program::default(), board("1 2 3 4/5 6 7 0"));
    let known = oracle::distances(&goal);
    let boards: Vec<Board> = sample(known.keys(), 7);
    for bytes in overwrites(&program) {
        program.run("gen --size 2x4 --force").exits(0);
        let mut query = program.start("query --format distance");
        writeln!(query.stdin.as_mut().unwrap(), "{}", boards[0]).unwrap();
        let mut first = String::new();
        BufReader::new(query.stdout.as_mut().unwrap()).read_line(&mut first).unwrap();
        assert_eq!(first.trim_end(), known[&boards[0]].to_string());

        fs::write(program.path("tables").join(TABLE), bytes).unwrap();
        let lines = String::from_iter(boards.iter().map(|board| format!("{board}\n")));
        let expected = String::from_iter(boards.iter().map(|board| format!("{}\n", known[board])));
        assert!(Run::finish(query, &lines).exits(0) == expected);
    }
}
