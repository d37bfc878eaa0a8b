//! Jobs whose time must not run away: an answer that loops, and a board solved in stages.

use std::fs;

use crate::process::{Bench, measure};
use crate::{cost_row, heading, megabytes, time};

const BOARDS: usize = 5;

pub fn compare(bench: &Bench) {
    heading(&["Command", "Time", "Peak memory"]);
    for moves in [100_000, 1_000_000] {
        let file = format!("{moves}-moves.csv");
        let looping = format!("board,moves\n867254301,{}\n", "LR".repeat(moves / 2));
        fs::write(bench.path(&file), looping).unwrap();
        for metric in ["single", "multi"] {
            let check = format!("check {file} --metric {metric} --format json");
            cost_row(&check, measure(5, [&bench.tilebase(&check)])[0]);
        }
    }

    println!();
    heading(&[
        &format!("The slowest of {BOARDS} random boards, with no table"),
        "Time",
        "Peak memory",
    ]);
    for (size, options) in [("4x4", "--stages rows"), ("10x10", "--stages rows --approximate")] {
        let boards = fs::read_to_string(bench.path(&bench.boards(size, BOARDS))).unwrap();
        let runs = boards.lines().map(|board| {
            let query = bench.tilebase(&format!("query '{board}' {options} --dir none"));
            measure(1, [&query.without("none")])[0]
        });
        let slowest = runs.max_by_key(|run| run.time).unwrap();
        println!(
            "| {size}, `{options}` | {} | {} |",
            time(slowest.time),
            megabytes(slowest.memory)
        );
    }
}
