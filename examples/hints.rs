//! A game with a fair shuffle and hints. It is the 8-puzzle, but a goal of any size will do.
//!
//!     cargo run --example hints

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::io;

use tilebase::{Board, Effort, Moves, Solver};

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
        } else if let Some(route) = tablebase.guide(&board, Effort::default())?
            && let Some(hint) = route.moves().first()
        {
            println!("{} to go. Try {hint}.", route.length());
        }
        if board == goal {
            println!("Solved!");
            break;
        }
    }
    Ok(())
}

fn draw(board: &Board) {
    let cell = |&tile: &u8| if tile == 0 { "  .".to_owned() } else { format!("{tile:3}") };
    board.rows().for_each(|row| println!("{}", row.iter().map(cell).collect::<String>()));
}
