//! tilebase beside slidy, which is only ever run as a separate program.

use std::path::{self, Path};
use std::{env, fs};

use tilebase::{Board, Metric, Moves};

use crate::process::{Bench, measure};
use crate::{chart, heading, ratio_row};

const HARD_3X3: &str = "'8 6 7/2 5 4/3 0 1'";
const HARD_3X4: &str = "'0 3 2 1/8 7 6 5/4 11 10 9'";
const EASY_4X4: &str = "'1 2 3 4/5 6 7 8/9 10 0 12/13 14 11 15'";

pub fn compare(bench: &Bench) {
    let Some(slidy) = env::var_os("SLIDY").map(|slidy| path::absolute(slidy).unwrap()) else {
        return println!("Skipped: set SLIDY to the path of slidy-cli 0.5.0.");
    };
    heading(&["Work", "slidy", "tilebase", "Ratio"]);
    let mut ratios = Vec::new();
    let (multi, rows) = (("--metric mtm", "--metric multi"), ("--label rows", "--alike rows"));
    for (name, board, size, (theirs, ours), runs) in [
        ("3x3", HARD_3X3, "3x3", ("", ""), 51),
        ("3x4", HARD_3X4, "3x4", ("", ""), 1),
        ("3x4, multi-tile", HARD_3X4, "3x4", multi, 1),
        ("4x4, rows alike", EASY_4X4, "4x4", rows, 1),
        ("4x4, multi-tile", EASY_4X4, "4x4", multi, 1),
    ] {
        // slidy builds a table when it first needs one. Its later rows use those that it has built.
        let theirs = bench.job(&slidy, &format!("solve {theirs} {board}"));
        let theirs = if runs > 1 { theirs.without("cache") } else { theirs };
        let ours = bench.tilebase(&format!("gen --size {size} {ours} --force"));
        let ([theirs], [ours]) = (measure(runs, [&theirs]), measure(runs.max(5), [&ours]));
        let name = format!("Build and store {name}");
        ratios.push((ratio_row(&name, theirs.time, ours.time), name));
    }
    bench.tilebase("gen --size 4x4").output();
    for (name, arguments, input, runs) in [
        ("One 3x3 query", HARD_3X3, None, 501),
        ("One 3x4 query", HARD_3X4, None, 11),
        ("A million 3x3 boards to moves", "", Some(bench.boards("3x3", 1_000_000)), 5),
        ("A million 3x4 boards to moves", "", Some(bench.boards("3x4", 1_000_000)), 3),
        ("100 random 4x4 boards", "", Some(bench.boards("4x4", 100)), 3),
        ("Korf's 100 4x4 boards", "", Some(korf(bench)), 3),
        ("100 random 4x4 boards, multi-tile", multi.0, Some(bench.boards("4x4", 100)), 1),
    ] {
        let theirs = bench.job(&slidy, &format!("solve {arguments}"));
        let ours = bench.tilebase(&format!("query {arguments} --format moves"));
        let [theirs, ours] = [theirs, ours].map(|job| match &input {
            Some(file) => job.reading(file),
            None => job,
        });
        let metric = if arguments == multi.0 { Metric::Multi } else { Metric::Single };
        let [one, other] = [&theirs, &ours].map(|job| lengths(&job.output(), metric));
        assert!(one == other, "{name}: the lengths differ");
        let [theirs, ours] = measure(runs, [&theirs, &ours]);
        ratios.push((ratio_row(name, theirs.time, ours.time), name.into()));
    }
    println!("\nThe lengths of all solutions agree.");
    beside_an_empty_program(bench);
    let picture = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed.svg");
    fs::write(&picture, chart::draw(&ratios)).unwrap();
    println!("\nThe chart is {}.", picture.display());
}

fn beside_an_empty_program(bench: &Bench) {
    bench.write("empty.rs", "fn main() {}");
    bench.job("rustc", "-O empty.rs").output();
    let (query, empty) =
        (bench.tilebase(&format!("query {HARD_3X3}")), bench.job(bench.path("empty"), ""));
    let [query, empty] = measure(1001, [&query, &empty]);
    let ratio = query.time.div_duration_f64(empty.time);
    println!(
        "\nOne 3x3 query, with its boards drawn, takes {ratio:.2} times as long as an empty Rust program."
    );
}

fn lengths(solutions: &str, metric: Metric) -> Vec<usize> {
    solutions.lines().map(|line| metric.split(&line.parse::<Moves>().unwrap()).count()).collect()
}

/// Korf's boards, turned half round and renumbered for the blank-last goal that slidy has.
fn korf(bench: &Bench) -> String {
    let turned = include_str!("../../data/korf100.csv").lines().skip(1).map(|row| {
        let board: Board = row.split(',').nth(1).unwrap().parse().unwrap();
        let cells: Vec<u8> = board.cells().iter().rev().map(|tile| (16 - tile) % 16).collect();
        format!("{}\n", Board::new(board.shape(), &cells).unwrap())
    });
    bench.write("korf.txt", &String::from_iter(turned));
    "korf.txt".into()
}
