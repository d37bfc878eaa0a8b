//! An answer that shows the board after each move, with or without the one it starts from.

use super::Step;
use crate::input::board::lines::read_all;
use crate::input::board::written::{Item, Written};
use crate::puzzle::{Board, Move, ParseError};

pub(super) struct Path {
    pub boards: usize,
    /// What leads to each board, or what is wrong with the text between them.
    pub steps: Result<Vec<Step>, ParseError>,
}

/// `None` if the text holds no board of the start's shape.
pub(super) fn read_path(text: &str, start: &Board) -> Option<Path> {
    let (mut steps, mut boards, mut last, mut fault) = (Vec::new(), 0, None, None);
    let lines = text.replace("->", "\n").replace('→', "\n");
    let read = read_all(&lines, Some(start.shape()), &mut |_, item| {
        let Item::Value(reading) = item else { return };
        let board = reading.and_then(|written| match written {
            Written::Flat(board) => Board::new(start.shape(), board.cells()),
            Written::Rows(board) if board.shape() == start.shape() => Ok(board),
            _ => Err(ParseError::new(format!("it is not a {} board", start.shape()))),
        });
        boards += usize::from(board.is_ok());
        match board.map(|board| (last.replace(board), board)) {
            Ok((None, board)) if board == *start => {}
            Ok((before, board)) => steps.push(step_between(before.unwrap_or(*start), &board)),
            Err(cause) => _ = fault.get_or_insert(cause),
        }
    });
    (boards > 0).then(|| Path { boards, steps: fault.or(read.err()).map_or(Ok(steps), Err) })
}

fn step_between(before: Board, after: &Board) -> Step {
    let slide = |way| {
        let boards = std::iter::successors(before.slide(way), |board| board.slide(way));
        boards.zip(1..).find_map(|(board, tiles)| (board == *after).then_some((way, tiles)))
    };
    Step::Board(Move::ALL.into_iter().find_map(slide))
}
