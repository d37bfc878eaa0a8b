//! Answers and grades in words.

use super::phrase::count;
use crate::grading::{Grade, Verdict};
use crate::input::answer::Step;
use crate::puzzle::{Board, Metric, Moves, NamedGoal, Notation};

/// Why a board cannot reach its goal, and which named goal it can reach.
pub fn why_unsolvable(board: &Board) -> String {
    let other_goal = NamedGoal::reachable_from(board)
        .map(|name| format!(" It can reach the {name} goal, {}.", name.board(board.shape())));
    format!(
        "This board is unsolvable: moves can bring it only as far as the goal with two tiles swapped. \
         Two of its tiles may have changed places; swapping any two makes it solvable.{}",
        other_goal.unwrap_or_default()
    )
}

/// The length of a solution that is not proved to be the shortest, and the least that one could be.
pub fn may_not_be_shortest(length: usize, metric: Metric, lower_bound: u32) -> String {
    let length = count(length as u64, metric.unit());
    format!("{length}, which may not be the shortest; none is shorter than {lower_bound}")
}

/// Why the first illegal move of an answer to `board` cannot be made. Empty if there is none.
pub fn why_illegal(board: &Board, grade: &Grade) -> String {
    let why = |step: Step| step.why_illegal(board, grade.metric, grade.legal_moves + 1);
    grade.illegal.map(why).unwrap_or_default()
}

/// The reason for a grade's verdict, such as "9 moves, where the fewest is 7".
pub fn why_graded(grade: &Grade) -> String {
    if let Some(cause) = &grade.unreadable {
        return cause.to_string();
    }
    let unit = grade.metric.unit();
    let length = count(grade.length.unwrap_or(0) as u64, unit);
    match (grade.verdict, grade.distance, grade.remaining) {
        (Verdict::Missing, ..) => "there is no answer".into(),
        _ if !grade.solvable => "the board has no solution".into(),
        _ if grade.claims_unsolvable => "the board does have a solution".into(),
        (Verdict::Suboptimal, Some(distance), _) => {
            format!("{length}, where the fewest is {distance}")
        }
        (Verdict::Suboptimal, None, _) => {
            format!("{length}, where {} will do", grade.shortest_known.unwrap_or(0))
        }
        (Verdict::Solves, ..) => {
            may_not_be_shortest(grade.legal_moves, grade.metric, grade.lower_bound.unwrap_or(0))
        }
        (Verdict::Incomplete, _, Some(remaining)) => {
            format!("{length}, ending {remaining} from the goal")
        }
        (Verdict::Incomplete, ..) => format!("{length}, ending short of the goal"),
        (Verdict::Illegal, ..) => format!("{unit} {} cannot be made", grade.legal_moves + 1),
        (Verdict::Optimal, ..) => length + ", the fewest",
        _ => length,
    }
}

/// The legal moves as the answer wrote them, with the wasted ones in brackets: `R2[R]D2L`. A long
/// answer is cut short after `most` moves.
pub fn wasted_moves(board: &Board, grade: &Grade, most: usize) -> Option<String> {
    let (attempt, wasted) =
        (grade.attempt.as_ref()?, grade.mistakes.as_deref().unwrap_or_default());
    let is_wasted = |number| wasted.binary_search(&number).is_ok();
    let moves: Vec<_> = grade.metric.split(&grade.played).zip((1..=most).map(is_wasted)).collect();
    let mut board = *board;
    let mut parts = Vec::new();
    for part in moves.chunk_by(|one, next| one.1 == next.1) {
        let steps: Moves = part.iter().flat_map(|(steps, _)| steps.iter().copied()).collect();
        let written: Vec<Step> = match attempt.notation {
            Notation::Number => grade.metric.tiles(&board, &steps).map(Step::Tile).collect(),
            _ => steps.iter().copied().map(Step::Blank).collect(),
        };
        let text = attempt.written(&written, attempt.has_runs);
        parts.push(if part[0].1 { format!("[{text}]") } else { text });
        board = board.apply(&steps)?;
    }
    let more = if grade.legal_moves > most { " ..." } else { "" };
    Some(parts.join(if attempt.notation == Notation::Number { " " } else { "" }) + more)
}
