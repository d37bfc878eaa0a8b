//! Jobs whose time must not run away: an answer that loops, and a board solved in stages.

use crate::process::{Bench, measure};
use crate::{cost_row, heading};

const BOARDS: usize = 5;

pub fn compare(bench: &Bench) {
    heading(&["Command", "Time", "Peak memory"]);
    for moves in [100_000, 1_000_000] {
        let file = format!("{moves}-moves.csv");
        let looping = format!("board,moves\n867254301,{}\n", "LR".repeat(moves / 2));
        bench.write(&file, &looping);
        for metric in ["single", "multi"] {
            let check = format!("check {file} --metric {metric} --format json");
            cost_row(&format!("`{check}`"), measure(5, [&bench.tilebase(&check)])[0]);
        }
    }

    println!();
    let title = format!("The slowest of {BOARDS} random boards, with no table");
    heading(&[&title, "Time", "Peak memory"]);
    for (size, options) in [("4x4", "--stages rows"), ("10x10", "--stages rows --approximate")] {
        let runs = bench.first_queries(size, BOARDS, options).into_iter();
        cost_row(&format!("{size}, `{options}`"), runs.max_by_key(|run| run.time).unwrap());
    }
}
