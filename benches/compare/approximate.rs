//! Short solutions: their length, and their time beside that of building 3x4.

use std::time::Duration;
use std::{env, fs};

use tilebase::{Board, Heuristic, Moves, NamedGoal};

use crate::process::{Bench, measure};
use crate::{heading, megabytes, rounded, time};

/// A file of boards in the bench's folder.
struct Boards {
    name: String,
    file: String,
    goal: NamedGoal,
}

pub fn compare(bench: &Bench) {
    let [build] = measure(5, [&bench.tilebase("gen --size 3x4 --force")]);
    let random = |size, count| Boards {
        name: format!("{count} random {size}"),
        file: bench.boards(size, count),
        goal: NamedGoal::BlankLast,
    };
    let table = |rows: &[(&Boards, u8)]| {
        heading(&[
            "Boards",
            "Effort",
            "Mean length",
            "Over Manhattan",
            "Time a board",
            "Over that of building 3x4",
            "Peak memory",
        ]);
        rows.iter().for_each(|&(boards, effort)| row(bench, boards, effort, build.time));
        println!();
    };
    let sizes = [("5x5", 20), ("6x6", 20), ("7x7", 20), ("10x10", 6), ("4x25", 2), ("2x50", 2)];
    table(&sizes.map(|(size, count)| random(size, count)).each_ref().map(|boards| (boards, 5)));
    let efforts = |boards| table(&Vec::from_iter((1..=9).map(|effort| (&boards, effort))));
    match korf_and_felner(bench) {
        Some((boards, optimum)) => {
            efforts(boards);
            println!("Their optimal solutions have a mean length of {optimum:.2}.");
        }
        None => {
            efforts(random("5x5", 10));
            println!("Skipped: set KORF50 to a file of Korf and Felner's 50 boards.");
        }
    }
}

/// Times one run, and replays its solutions.
fn row(bench: &Bench, Boards { name, file, goal }: &Boards, effort: u8, build: Duration) {
    let options = format!("--goal {goal} --effort {effort} --format moves --output moves.txt");
    let [run] = measure(1, [&bench.tilebase(&format!("query {file} --approximate {options}"))]);
    let [boards, solutions] =
        [file, "moves.txt"].map(|file| fs::read_to_string(bench.path(file)).unwrap());
    let (count, mut length, mut floor) = (boards.lines().count(), 0, 0.0);
    assert_eq!(solutions.lines().count(), count);
    for (board, moves) in boards.lines().zip(solutions.lines()) {
        let (board, moves): (Board, Moves) = (board.parse().unwrap(), moves.parse().unwrap());
        let goal = goal.board(board.shape());
        assert_eq!(board.apply(&moves), Some(goal));
        (length, floor) =
            (length + moves.len(), floor + Heuristic::Manhattan.for_goal(&goal)(&board));
    }
    let each = run.time / count as u32;
    println!(
        "| {name} | {effort} | {:.2} | {:.2} | {} | {} | {} |",
        length as f64 / count as f64,
        length as f64 / floor,
        time(each),
        rounded(each.div_duration_f64(build)),
        megabytes(run.memory)
    );
}

/// The boards and their mean distance, from a heading and rows of id, board and length, with tabs.
fn korf_and_felner(bench: &Bench) -> Option<(Boards, f64)> {
    let text = fs::read_to_string(env::var_os("KORF50")?).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    let file = "korf50.txt".to_owned();
    fs::write(bench.path(&file), String::from_iter(rows.iter().map(|row| format!("{}\n", row[1]))))
        .unwrap();
    let distances: f64 = rows.iter().map(|row| row[2].parse::<f64>().unwrap()).sum();
    let boards = Boards { name: "Korf and Felner's 50".into(), file, goal: NamedGoal::BlankFirst };
    Some((boards, distances / rows.len() as f64))
}
