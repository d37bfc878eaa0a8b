//! Answers and grades in words.

use super::phrase::count;
use crate::grading::{Grade, Verdict};
use crate::input::answer::Step;
use crate::puzzle::{Board, Metric, Move, NamedGoal};

/// Why a board cannot reach its goal, and which named goal it can reach.
pub fn why_unsolvable(board: &Board) -> String {
    let advice = match NamedGoal::reachable_from(board) {
        Some(name) => format!("It can reach the {name} goal, {}.", name.board(board.shape())),
        None => {
            "It can reach no named goal, but swapping any two tiles would make it solvable.".into()
        }
    };
    format!(
        "This board is unsolvable: it has the wrong parity. Moves can bring it only as far as the \
         goal with two tiles swapped. {advice}"
    )
}

/// The length of a solution that is not proved to be the shortest, and the least that one could be.
pub fn may_not_be_shortest(length: usize, lower_bound: u32) -> String {
    let length = count(length as u64, "move");
    format!("{length}, which may not be the shortest; none is shorter than {lower_bound}")
}

/// Why the first illegal move of an answer to `board` cannot be made. Empty if there is none.
pub fn why_illegal(board: &Board, grade: &Grade) -> String {
    let why = |step| why_not_legal(board, grade.metric, step, grade.legal_moves + 1);
    grade.illegal.map(why).unwrap_or_default()
}

/// Why a step, which is the move with this `number`, cannot be made.
pub(crate) fn why_not_legal(board: &Board, metric: Metric, step: Step, number: usize) -> String {
    match step {
        Step::Tile(tile) if (1..board.shape().cells() as u8).contains(&tile) => {
            let near = if metric == Metric::Single { "next to" } else { "in line with" };
            format!("move {number} names tile {tile}, which is not {near} the blank")
        }
        Step::Tile(tile) => format!("move {number} names tile {tile}, and there is none"),
        Step::Board(_) => {
            format!("move {number} shows a board that is not one move from the one before")
        }
        Step::Blank(step) => {
            let edge = match step {
                Move::Up => "top",
                Move::Down => "bottom",
                Move::Left => "left",
                Move::Right => "right",
            };
            format!("move {number} would take the blank off the {edge} edge")
        }
    }
}

/// The reason for a grade's verdict, such as "9 moves, where the fewest is 7".
pub fn why_graded(grade: &Grade) -> String {
    if let Some(cause) = &grade.unreadable {
        return cause.to_string();
    }
    let length = count(grade.length.unwrap_or(0) as u64, "move");
    match (grade.verdict, grade.distance, grade.remaining) {
        (Verdict::Missing, ..) => "there is no answer to this board".into(),
        _ if !grade.solvable => "the board has no solution".into(),
        _ if grade.claims_unsolvable => "the board does have a solution".into(),
        (Verdict::Suboptimal, Some(distance), _) => {
            format!("{length}, where the fewest is {distance}")
        }
        (Verdict::Suboptimal, None, _) => {
            format!("{length}, where {} will do", grade.shortest_known.unwrap_or(0))
        }
        (Verdict::Solves, ..) => {
            may_not_be_shortest(grade.legal_moves, grade.lower_bound.unwrap_or(0))
        }
        (Verdict::Incomplete, _, Some(remaining)) => {
            format!("{length}, ending {remaining} from the goal")
        }
        (Verdict::Incomplete, ..) => format!("{length}, ending short of the goal"),
        (Verdict::Illegal, ..) => format!("move {} cannot be made", grade.legal_moves + 1),
        _ => length,
    }
}
