//! An 8-puzzle game with a fair shuffle and hints. The table is built in memory, in a millisecond.
//!
//!     cargo run --example hints

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::io;

use tilebase::{Board, Moves, Solver};

const DIFFICULTY: u32 = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let goal: Board = "1 2 3/4 5 6/7 8 0".parse()?;
    let tablebase = Solver::in_memory().goal(&goal);

    // Every board at this distance is equally likely, so no player gets an easier game.
    let seed = RandomState::new().hash_one(());
    let mut shuffles = tablebase.scramble(1, Some(DIFFICULTY..=DIFFICULTY), seed)?;
    let mut board = shuffles.next().ok_or("no board")?;

    println!("Move the blank with u, d, l or r. Type ? for a hint.");
    draw(&board);
    for line in io::stdin().lines() {
        if let Ok(moves) = line?.parse::<Moves>() {
            for &step in &moves {
                board = board.slide(step).unwrap_or(board);
            }
            draw(&board);
        } else if let (Some(distance), Some(hints)) =
            (tablebase.distance(&board)?, tablebase.hints(&board)?)
        {
            println!("{distance} to go. Try {}.", hints[0]);
        }
        if board == goal {
            println!("Solved!");
            break;
        }
    }
    Ok(())
}

fn draw(board: &Board) {
    println!("{}", board.to_string().replace('0', ".").replace('/', "\n"));
}
