//! An answer that shows the board after each move, with or without the one it starts from.

use super::Step;
use crate::input::board::lines::read_all;
use crate::input::board::written::{Item, Written};
use crate::puzzle::{Board, Move, ParseError};

/// What leads to each board of the path. `None` if the text holds no board of the start's shape.
pub(super) fn read_path(text: &str, start: &Board) -> Option<Result<Vec<Step>, ParseError>> {
    let (mut steps, mut last, mut fault) = (Vec::new(), None, None);
    let read = read_all(&text.replace("->", "\n"), Some(start.shape()), &mut |_, item| {
        let Item::Value(reading) = item else { return };
        let board = reading.and_then(|written| match written {
            Written::Flat(board) => Board::new(start.shape(), board.cells()),
            Written::Rows(board) if board.shape() == start.shape() => Ok(board),
            _ => Err(ParseError::new(format!("it is not a {} board", start.shape()))),
        });
        match board.map(|board| (last.replace(board), board)) {
            Ok((None, board)) if board == *start => {}
            Ok((before, board)) => steps.push(step_between(before.unwrap_or(*start), &board)),
            Err(cause) => _ = fault.get_or_insert(cause),
        }
    });
    let fault = fault.or(read.err()).map(|cause| format!("in the path of boards, {cause}"));
    last.map(|_| fault.map_or(Ok(steps), |fault| Err(ParseError::new(fault))))
}

fn step_between(before: Board, after: &Board) -> Step {
    let slide = |way| {
        let boards = std::iter::successors(before.slide(way), |board| board.slide(way));
        boards.zip(1..).find_map(|(board, tiles)| (board == *after).then_some((way, tiles)))
    };
    Step::Board(Move::ALL.into_iter().find_map(slide))
}
