//! This build beside an earlier one, on the same tables and the same input.

use std::env;
use std::path::{self, PathBuf};
use std::time::Duration;

use crate::large::{EASIEST, HARD, korf_50, korf_rows};
use crate::process::{Bench, measure};
use crate::{heading, ratio_row};

/// The binary to compare with.
fn released() -> Option<PathBuf> {
    env::var_os("RELEASED").map(|binary| path::absolute(binary).unwrap())
}

pub fn compare(bench: &Bench) {
    let Some(released) = released() else {
        return println!("Skipped: set RELEASED to the path of an earlier build.");
    };
    // This build must read the release's tables.
    for size in ["3x3", "3x4", "4x4", "4x4 --metric multi"] {
        bench.job(&released, &format!("gen --size {size} --force")).output();
    }
    write_records(bench);
    let query = |size, count, format| format!("query {} -f {format}", bench.boards(size, count));
    heading(&["Work", "The earlier build", "This build", "Times as fast"]);
    for (name, arguments, runs) in [
        ("One 3x3 query", "query 867254301".into(), 1001),
        ("A million 3x3 boards to moves", query("3x3", 1_000_000, "moves"), 31),
        ("A million 3x3 boards to JSON", query("3x3", 1_000_000, "json"), 11),
        ("A million 3x4 boards to moves", query("3x4", 1_000_000, "moves"), 11),
        ("A million 3x4 boards to distances", query("3x4", 1_000_000, "distance"), 11),
        ("A million CSV records to distances", "query records.csv -f distance".into(), 9),
        ("A million JSON records to distances", "query records.jsonl -f distance".into(), 9),
        ("`check` on 100,000 rows", "check answers.csv -f csv".into(), 9),
        ("`audit` on 100,000 rows", "audit estimates.csv".into(), 9),
        ("2,000 random 4x4 boards", query("4x4", 2000, "moves"), 9),
        ("100 random 4x4 boards, multi-tile", query("4x4", 100, "moves --metric multi"), 9),
        ("Build and store 3x3", "gen --force".into(), 51),
        ("Build and store 3x4", "gen --size 3x4 --force".into(), 7),
        ("Build and store 4x4", "gen --size 4x4 --force".into(), 3),
        ("`verify` of 3x4", "verify tables/3x4-blank11-v1.tb".into(), 1),
        ("`export` of 3x4", "export --size 3x4".into(), 1),
        ("`stats --size 3x4 --count-solutions`", "stats --size 3x4 --count-solutions".into(), 1),
    ] {
        let (old, new) = (bench.job(&released, &arguments), bench.tilebase(&arguments));
        if arguments.starts_with("query") {
            assert!(old.output() == new.output(), "{name}: the answers differ");
        }
        let [old, new] = measure(runs, [&old, &new]);
        ratio_row(name, old.time, new.time);
    }
}

/// Korf and Felner's boards, which take some minutes.
pub fn compare_5x5(bench: &Bench) {
    let (Some(released), Some(_)) = (released(), korf_rows()) else {
        return println!("Skipped: set RELEASED and KORF50.");
    };
    bench.job(&released, "gen --size 5x5 --force").output();
    bench.tilebase("gen --size 5x5 --deep").output();
    heading(&["Work", "The earlier build", "This build", "Times as fast"]);
    for (name, ids, order, runs) in [
        ("Six easy 5x5 boards", &EASIEST[..], "UDLR", 1),
        ("The same, with `--order any`", &EASIEST, "any", 3),
        ("Eight hard 5x5 boards, with `--order any`", &HARD, "any", 1),
    ] {
        let mut times = [Duration::ZERO; 2];
        // The builds take turns at each board, so that neither has the machine at its best.
        for id in ids {
            let (query, lengths) = korf_50(bench, &[id]).unwrap();
            let into = |file| format!("{query} --order {order} --output {file}");
            let jobs = [bench.job(&released, &into("old.txt")), bench.tilebase(&into("new.txt"))];
            let measured = measure(runs, jobs.each_ref());
            let (old, new) = (bench.read("old.txt"), bench.read("new.txt"));
            assert!(new.trim().len() == lengths[0] && (order == "any" || old == new), "board {id}");
            times = [0, 1].map(|build| times[build] + measured[build].time);
        }
        ratio_row(name, times[0], times[1]);
    }
}

/// Boards with an id, and 100,000 of them with an answer or an estimate. Every fifth answer has a
/// detour in it, and every tenth stops short.
fn write_records(bench: &Bench) {
    let write = |name, header: &str, rows: String| bench.write(name, &(header.to_owned() + &rows));
    let boards = bench.read(&bench.boards("3x3", 1_000_000));
    let numbered = || boards.lines().enumerate();
    let row = |(id, board)| format!("{id},{board}\n");
    write("records.csv", "id,board\n", numbered().map(row).collect());
    let object = |(id, board): (usize, &str)| {
        let rows = board.replace(' ', ", ").replace('/', "], [");
        format!("{{\"id\": {id}, \"board\": [[{rows}]]}}\n")
    };
    write("records.jsonl", "", numbered().map(object).collect());

    let key = bench.tilebase(&format!("query {} -f moves", bench.boards("3x3", 100_000))).output();
    let solved = || numbered().zip(key.lines());
    let answer = |((id, board), moves): ((usize, &str), &str)| {
        let (first, rest) = moves.split_at(1);
        let back = &"DURL"["UDLR".find(first).unwrap()..][..1];
        match id % 10 {
            0 | 5 => format!("{id},{board},{first}{back}{moves}\n"),
            3 => format!("{id},{board},{}\n", &moves[..rest.len()]),
            _ => format!("{id},{board},{moves}\n"),
        }
    };
    write("answers.csv", "id,board,moves\n", solved().map(answer).collect());
    let estimate = |((_, board), moves): (_, &str)| format!("{board},{}\n", moves.len() / 2);
    write("estimates.csv", "board,estimate\n", solved().map(estimate).collect());
}
