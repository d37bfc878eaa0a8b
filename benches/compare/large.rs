//! Exact solving of 4x4 and 5x5: building, the easiest of Korf and Felner's boards, and threads.
//!
//! `RELEASED` names a build of version 1.0.0, and `KORF50` a file of those boards: a heading, then
//! an id, a board and a length on each line, with tabs between. Rows that need either are skipped
//! without it.

use std::{env, fs};

use crate::process::{Bench, measure};
use crate::{heading, megabytes, ratio_row};

const EASIEST: [&str; 6] = ["1", "25", "37", "38", "40", "44"];
/// One of those, which takes a few seconds.
const FOR_THREADS: [&str; 1] = ["38"];
const FIRST_BOARDS: usize = 20;

pub fn compare(bench: &Bench) {
    heading(&["Work", "Time", "Time of the other", "Ratio"]);
    first_4x4_board(bench);
    let build = bench.tilebase("gen --size 5x5 --force");
    let [built] = measure(3, [&build]);
    let released = |arguments: &str| {
        let arguments = format!("{arguments} --dir released");
        Some(bench.job(env::var_os("RELEASED")?, &arguments))
    };
    if let Some(job) = released("gen --size 4x4 --force") {
        let [theirs] = measure(3, [&job]);
        ratio_row("Build and store 5x5, over 4x4 in 1.0.0", built.time, theirs.time);
    }
    let random = format!("query {} --format moves", bench.boards("4x4", 2000));
    if let (Some(job), Some((query, lengths))) = (released(&random), korf_50(bench, &EASIEST)) {
        let query = bench.tilebase(&query);
        assert!(query.output().lines().map(str::len).eq(lengths));
        let ([ours], [theirs]) = (measure(1, [&query]), measure(3, [&job]));
        ratio_row("Six 5x5 boards, over 2,000 of 4x4 in 1.0.0", ours.time, theirs.time);
    }
    if let Some((query, _)) = korf_50(bench, &FOR_THREADS) {
        let jobs = [1, 2].map(|threads| bench.tilebase(&format!("{query} --threads {threads}")));
        let [one, two] = measure(3, jobs.each_ref());
        ratio_row("One 5x5 board on one thread, over two", one.time, two.time);
    }
    let size = |path| fs::metadata(bench.path(path)).unwrap().len();
    let disk = megabytes(bench.tilebase("gen --size 5x5").output().lines().map(size).sum());
    println!("\nThe 5x5 tables take {disk} on disk, and {} to build.", megabytes(built.memory));
}

/// The mean over some boards, each in a process of its own with no table.
fn first_4x4_board(bench: &Bench) {
    let boards = fs::read_to_string(bench.path(&bench.boards("4x4", FIRST_BOARDS))).unwrap();
    let times = boards.lines().map(|board| {
        let query = bench.tilebase(&format!("query '{board}' --format moves --dir none"));
        measure(1, [&query.without("none")])[0].time
    });
    let mean = times.sum::<std::time::Duration>() / FIRST_BOARDS as u32;
    let [build] = measure(5, [&bench.tilebase("gen --size 3x4 --force")]);
    ratio_row("A first random 4x4 board, over building 3x4", mean, build.time);
}

/// The arguments that solve the boards with these ids, and their published lengths.
fn korf_50(bench: &Bench, ids: &[&str]) -> Option<(String, Vec<usize>)> {
    let table = fs::read_to_string(env::var_os("KORF50")?).unwrap();
    let rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let (boards, lengths): (String, _) = (rows.filter(|row| ids.contains(&row[0])))
        .map(|row| (format!("{}\n", row[1]), row[2].parse::<usize>().unwrap()))
        .unzip();
    let name = format!("korf-{}.txt", ids.join("-"));
    fs::write(bench.path(&name), boards).unwrap();
    Some((format!("query {name} --goal blank-first --format moves --timeout 300"), lengths))
}
