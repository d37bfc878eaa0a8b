//! Short solutions: their length and their time.

use tilebase::{Board, Heuristic, Metric, Moves, NamedGoal, Solver};

use crate::large::korf_rows;
use crate::process::{Bench, Measured, measure};
use crate::{cost_row, heading};

/// A file of boards in the bench's folder.
struct Boards {
    name: String,
    file: String,
    goal: NamedGoal,
}

pub fn compare(bench: &Bench) {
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
            "Peak memory",
        ]);
        rows.iter().for_each(|&(boards, effort)| row(bench, boards, effort));
        println!();
    };
    let sizes = [("5x5", 20), ("6x6", 20), ("7x7", 20), ("10x10", 6), ("4x25", 2), ("2x50", 2)];
    table(&sizes.map(|(size, count)| random(size, count)).each_ref().map(|boards| (boards, 5)));
    slides(bench);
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
fn row(bench: &Bench, Boards { name, file, goal }: &Boards, effort: u8) {
    let options = format!("--goal {goal} --effort {effort} --format moves --output moves.txt");
    let [run] = measure(1, [&bench.tilebase(&format!("query {file} --approximate {options}"))]);
    let (boards, solutions) = (bench.read(file), bench.read("moves.txt"));
    let (count, mut length, mut floor) = (boards.lines().count(), 0, 0.0);
    assert_eq!(solutions.lines().count(), count);
    for (board, moves) in boards.lines().zip(solutions.lines()) {
        let (board, moves): (Board, Moves) = (board.parse().unwrap(), moves.parse().unwrap());
        let goal = goal.board(board.shape());
        assert_eq!(board.apply(&moves), Some(goal));
        let manhattan = Solver::in_memory().goal(&goal).estimate(&board, Heuristic::Manhattan);
        (length, floor) = (length + moves.len(), floor + f64::from(manhattan.unwrap()));
    }
    let (mean, ratio) = (length as f64 / count as f64, length as f64 / floor);
    let each = Measured { time: run.time / count as u32, ..run };
    cost_row(&format!("{name} | {effort} | {mean:.2} | {ratio:.2}"), each);
}

/// What asking for few slides gains over counting those of the plain answer.
fn slides(bench: &Bench) {
    heading(&["Slides of 20 random boards", "Plain answer", "`--metric multi`", "Fewer by"]);
    for size in ["5x5", "7x7"] {
        let [plain, multi] = ["single", "multi"].map(|metric| {
            let boards = bench.boards(size, 20);
            let query = format!("query {boards} --approximate --metric {metric} -f moves");
            let slides =
                |moves: &str| Metric::Multi.split(&moves.parse::<Moves>().unwrap()).count();
            bench.tilebase(&query).output().lines().map(slides).sum::<usize>() as f64 / 20.0
        });
        println!("| {size} | {plain:.1} | {multi:.1} | {:.0}% |", 100.0 - 100.0 * multi / plain);
    }
    println!();
}

/// The boards and their mean distance.
fn korf_and_felner(bench: &Bench) -> Option<(Boards, f64)> {
    let (rows, file) = (korf_rows()?, "korf50.txt".to_owned());
    let lines = String::from_iter(rows.iter().map(|(_, board, _)| format!("{board}\n")));
    bench.write(&file, &lines);
    let distances: usize = rows.iter().map(|(.., length)| length).sum();
    let boards = Boards { name: "Korf and Felner's 50".into(), file, goal: NamedGoal::BlankFirst };
    Some((boards, distances as f64 / rows.len() as f64))
}
