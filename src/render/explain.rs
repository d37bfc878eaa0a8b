//! Answers and grades in words.

use super::phrase::count;
use crate::grading::{Grade, Verdict};
use crate::puzzle::{Board, NamedGoal};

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

/// The reason for a grade's verdict, such as "9 moves, where the fewest is 7".
pub fn why_graded(grade: &Grade) -> String {
    if let Some(cause) = &grade.unreadable {
        return cause.to_string();
    }
    let length = count(grade.length.unwrap_or(0) as u64, "move");
    let at_least = grade.lower_bound.unwrap_or(0);
    match (grade.verdict, grade.distance, grade.remaining) {
        _ if !grade.solvable => "the board has no solution".into(),
        _ if grade.claims_unsolvable => "the board does have a solution".into(),
        (Verdict::Suboptimal, Some(distance), _) => {
            format!("{length}, where the fewest is {distance}")
        }
        (Verdict::Suboptimal, None, _) => {
            format!("{length}, where {} will do", grade.shortest_known.unwrap_or(0))
        }
        (Verdict::Solves, ..) => {
            format!("{length}, which may not be the fewest: that is at least {at_least}")
        }
        (Verdict::Incomplete, _, Some(remaining)) => {
            format!("{length}, ending {remaining} from the goal")
        }
        (Verdict::Incomplete, ..) => format!("{length}, ending short of the goal"),
        (Verdict::Illegal, ..) => format!("move {} cannot be made", grade.legal_moves + 1),
        _ => length,
    }
}
