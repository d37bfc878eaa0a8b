//! Exact solving of 4x4 and 5x5: a first board, threads, and how far the default timeout goes.
//!
//! `KORF50` names a file of Korf and Felner's boards: a heading, then an id, a board and a length on
//! each line, with tabs between. Rows that need it are skipped without it.

use std::time::{Duration, Instant};
use std::{env, fs};

use tilebase::{Board, Moves, NamedGoal};

use crate::process::{Bench, measure};
use crate::{heading, megabytes, time};

pub const EASIEST: [&str; 6] = ["1", "25", "37", "38", "40", "44"];
/// One of those, which takes a few seconds.
const FOR_THREADS: [&str; 1] = ["38"];
/// Some that take ten times as long as the easiest.
pub const HARD: [&str; 8] = ["4", "6", "13", "16", "26", "28", "29", "47"];
const FIRST_BOARDS: usize = 20;

pub fn compare(bench: &Bench) {
    heading(&["Work", "Time"]);
    for (name, options) in [("", ""), (", in whole slides", "--metric multi")] {
        let runs = bench.first_queries("4x4", FIRST_BOARDS, &format!("{options} --format moves"));
        let mean = runs.iter().map(|run| run.time).sum::<Duration>() / FIRST_BOARDS as u32;
        println!("| A first random 4x4 board{name} | {} |", time(mean));
    }
    if let Some((query, _)) = korf_50(bench, &FOR_THREADS) {
        bench.tilebase("gen --size 5x5").output();
        let jobs = [1, 2].map(|threads| bench.tilebase(&format!("{query} --threads {threads}")));
        let [one, two] = measure(3, jobs.each_ref()).map(|measured| time(measured.time));
        println!("| One 5x5 board, on one thread | {one} |\n| The same, on two | {two} |");
    }
}

/// Each of the 50 in a process of its own, with the default timeout.
pub fn frontier(bench: &Bench) {
    let Some(all) = korf_rows() else {
        return println!("Skipped: set KORF50 to a file of Korf and Felner's 50 boards.");
    };
    let began = Instant::now();
    let paths = bench.tilebase("gen --size 5x5 --deep --force").output();
    let bytes = paths.lines().map(|path| fs::metadata(bench.path(path)).unwrap().len()).sum();
    println!("All the tables take {} and {}.\n", time(began.elapsed()), megabytes(bytes));
    heading(&["Board", "Distance", "Time", "Or else the bound"]);
    for (id, board, length) in all {
        let query = format!("query '{board}' --goal blank-first --order any --format json");
        let began = Instant::now();
        let row: serde_json::Value = bench.tilebase(&query).any_output().parse().unwrap();
        let Some(moves) = row["moves"].as_str().map(|moves| moves.parse::<Moves>().unwrap()) else {
            println!("| {id} | {length} | | {} |", row["lower_bound"]);
            continue;
        };
        assert_eq!(moves.len(), length);
        assert_eq!(board.apply(&moves), Some(NamedGoal::BlankFirst.board(board.shape())));
        println!("| {id} | {length} | {} | |", time(began.elapsed()));
    }
}

/// The id, the board and the published length of each.
pub fn korf_rows() -> Option<Vec<(String, Board, usize)>> {
    let table = fs::read_to_string(env::var_os("KORF50")?).unwrap();
    let rows = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let rows = rows.map(|row| (row[0].into(), row[1].parse().unwrap(), row[2].parse().unwrap()));
    Some(rows.collect())
}

/// The arguments that solve the boards with these ids, and their published lengths.
pub fn korf_50(bench: &Bench, ids: &[&str]) -> Option<(String, Vec<usize>)> {
    let rows = korf_rows()?.into_iter().filter(|(id, ..)| ids.contains(&id.as_str()));
    let (boards, lengths): (String, _) =
        rows.map(|(_, board, length)| (format!("{board}\n"), length)).unzip();
    let name = format!("korf-{}.txt", ids.join("-"));
    bench.write(&name, &boards);
    Some((format!("query {name} --goal blank-first --format moves --timeout 300"), lengths))
}
