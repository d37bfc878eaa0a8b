//! A game with a fair shuffle and hints. It is the 8-puzzle, but any size will do.
//!
//!     cargo run --example hints

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::io;

use tilebase::{Board, Effort, Moves, Scramble, Tablebase};

const DIFFICULTY: u32 = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let tablebase = Tablebase::new("3x3")?;

    // Every board at this distance is equally likely, so no player gets an easier game.
    let mut scramble = Scramble::new(1, RandomState::new().hash_one(()));
    scramble.distances = vec![DIFFICULTY..=DIFFICULTY];
    let mut board = tablebase.scramble(&scramble)?.next().ok_or("no board")?;

    println!("Move the blank with u, d, l or r. Type ? for a hint.");
    draw(&board);
    for line in io::stdin().lines() {
        if let Ok(moves) = line?.parse::<Moves>() {
            for &step in &moves {
                board = board.slide(step).unwrap_or(board);
            }
            draw(&board);
        } else if let Some(route) = tablebase.route(&board, Effort::default())?
            && let Some(hint) = route.moves().first()
        {
            println!("{} to go. Try {hint}.", route.length());
        }
        if tablebase.is_solved(&board) {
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
