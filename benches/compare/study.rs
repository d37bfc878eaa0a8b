//! Estimates, uniform draws and counts of expansions, each beside the work that is its yardstick.

use std::hint::black_box;
use std::time::Duration;

use tilebase::{Board, Heuristic, NamedGoal, Scramble, Solver};

use crate::process::Bench;
use crate::{blank_last, heading, median_time, ratio_row, textbook};

const ESTIMATED: u64 = 1_000_000;
/// The boards that are drawn at each distance, for the mean.
const DRAWN: u32 = 20;

pub fn compare(bench: &Bench) {
    let tablebase = Solver::in_folder(bench.path("tables")).goal(&blank_last("4x4"));
    tablebase.generate().unwrap();
    let random = tablebase.scramble(&Scramble::new(ESTIMATED, 1)).unwrap();
    let cells: Vec<u8> = random.flat_map(|board| board.cells().to_vec()).collect();

    heading(&["Heuristic, on a million 4x4 boards", "Time a board"]);
    for heuristic in [Heuristic::Manhattan, Heuristic::LinearConflict, Heuristic::Patterns] {
        let all =
            median_time(3, || drop(black_box(tablebase.estimates(&cells, heuristic).unwrap())));
        println!("| `{heuristic}` | {:.3} µs |", all.as_secs_f64() * 1e6 / ESTIMATED as f64);
    }

    println!();
    heading(&["Work", "Time", "Time of the other", "Ratio"]);
    let solving = median_time(5, || drop(tablebase.solve_many(&cells[..300 * 16]).unwrap()));
    let draws = (1..=62).map(|distance| {
        // Each board is a call of its own, as for one game.
        let draw = |seed: u32| {
            let mut scramble = Scramble::new(1, seed.into());
            (scramble.distances, scramble.uniform) = (vec![distance..=distance], Some(true));
            assert_eq!(tablebase.scramble(&scramble).unwrap().len(), 1);
        };
        (median_time(1, || (0..DRAWN).for_each(draw)) / DRAWN, distance)
    });
    let draws: Vec<(Duration, u32)> = draws.collect();
    let mean = draws.iter().map(|(time, _)| time).sum::<Duration>() / draws.len() as u32;
    ratio_row("A uniform 4x4 board at 1 to 62 moves, over solving 300 random ones", mean, solving);
    let (slowest, distance) = draws.into_iter().max().unwrap();
    ratio_row(&format!("The same at {distance} moves, which is slowest"), slowest, solving);

    // From the hardest board, the weak heuristics leave nearly every board to be counted.
    let (goal, hardest) = (blank_last("3x3"), "867254301".parse().unwrap());
    let queue = median_time(25, || drop(textbook::search(&goal)));
    for heuristic in [Heuristic::Zero, Heuristic::Misplaced, Heuristic::Manhattan] {
        let count = || Solver::in_memory().goal(&goal).expansions(&hardest, heuristic).unwrap();
        let counting = median_time(25, || assert!(count().is_some()));
        let name =
            format!("Expansions of the hardest 3x3 with `{heuristic}`, over the textbook search");
        ratio_row(&name, counting, queue);
    }

    // Korf's board 2. Both searches generate the same nodes, so this is the ratio of their speeds.
    let start: Board = "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6".parse().unwrap();
    let korf = Solver::in_memory().goal(&NamedGoal::BlankFirst.board(start.shape()));
    let (korf, nodes) =
        (korf.with_order("ULRD".parse().unwrap()), textbook::Ida::generated(&start));
    let ida = || korf.ida(&start, Heuristic::Manhattan).unwrap().unwrap();
    let plain = median_time(9, || assert_eq!(textbook::Ida::generated(&start), nodes));
    let own = median_time(9, || assert_eq!(ida().generated, nodes));
    ratio_row("A plain recursive IDA* on Korf's board 2, over `estimate --ida`", plain, own);
}
