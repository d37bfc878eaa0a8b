//! Nothing vanishes: each line or record is answered, refused, or of a kind that
//! `docs/input.md` says is skipped. And a board whose goal is spoiled gets no other.

use proptest::prelude::*;
use proptest::sample::select;
use tilebase::{Board, Shape};

use super::properties::{FORMS, boards, config, print};
use super::read;

/// What stands above the boards, and the text round each one.
#[derive(Clone, Copy, Debug)]
struct Layout {
    header: &'static str,
    row: &'static str,
}

const LAYOUTS: &[Layout] = &[
    Layout { header: "", row: "BOARD" },
    Layout { header: "board\n", row: "BOARD" },
    Layout { header: "id,board,note\n", row: "ID,BOARD,NOTE" },
    Layout { header: "Week 3;;\n;;\nid;Board;note\n", row: "ID;BOARD;NOTE" },
    Layout { header: "id\tstart\tnote\n", row: "ID\tBOARD\tNOTE" },
    Layout { header: "| id | board | note |\n|---|---|---|\n", row: "| ID | BOARD | NOTE |" },
    Layout { header: "", row: r#"{"id": "ID", "board": "BOARD"}"# },
];

const IDS: &[&str] = &["7", "", "a b", "# 1", "#2", "// c", "//", "goal", "id", "-", "```x12"];
const NOTES: &[&str] = &["", "easy", "easy", "# hard", "\"", "\"so", "so\"", "\"so\" it is"];
/// Empty lines, comments and code fences.
const SKIPPED: &[&str] = &["", "  ", "# to do", "// later, maybe", "```", "```text"];

#[derive(Clone, Debug)]
enum Line {
    Board { board: Board, is_mistyped: bool, id: &'static str, note: &'static str },
    Skipped(&'static str),
}

fn three_by_three() -> impl Strategy<Value = Board> {
    boards(Shape::new(3, 3).unwrap())
}

fn board_line() -> impl Strategy<Value = Line> {
    (three_by_three(), prop::bool::weighted(0.3), select(IDS), select(NOTES))
        .prop_map(|(board, is_mistyped, id, note)| Line::Board { board, is_mistyped, id, note })
}

impl Line {
    fn text(&self, layout: Layout) -> String {
        match *self {
            Self::Board { board, is_mistyped, id, note } => {
                let board = board.to_string().replace('8', if is_mistyped { "7" } else { "8" });
                layout.row.replace("BOARD", &board).replace("ID", id).replace("NOTE", note)
            }
            Self::Skipped(text) => text.into(),
        }
    }
}

/// Ways to spoil a goal, which stands in the place of `GOAL`.
const SPOILED: &[&str] =
    &["", "?", "sprial", "flip(GOAL)", "(GOAL).T", "GOAL oops", "oops GOAL", "[GOAL", "GOAL]"];

/// Texts in which the goal applies to the board.
const SETTINGS: &[&str] = &[
    "start: BOARD\ngoal: GOAL",
    "start = BOARD\n\n# next\ntarget = GOAL",
    "Initial state\nBOARD\nGoal state:\nGOAL",
    "goal: GOAL\n\nstart: BOARD",
    "goal: GOAL\nid,board\n1,BOARD",
    "goal: GOAL\n{\"board\": \"BOARD\"}",
    "id,board\ngoal: GOAL\n1,BOARD",
];

proptest! {
    #![proptest_config(config())]

    #[test]
    fn each_line_is_answered_refused_or_skipped_for_a_listed_reason(
        layout in select(LAYOUTS),
        lines in prop::collection::vec(
            prop_oneof![3 => board_line(), 1 => select(SKIPPED).prop_map(Line::Skipped)],
            1..8,
        ),
        end in select(&["\n", "\r\n", "\r"][..]),
    ) {
        prop_assume!(lines.iter().any(|line| matches!(line, Line::Board { .. })));
        let rows: String = lines.iter().map(|line| line.text(layout) + "\n").collect();
        let text = format!("{}{rows}", layout.header).replace('\n', end);
        let outcome = read(&text, "");
        let mut records = outcome.records.iter();
        for (line, number) in lines.iter().zip(layout.header.lines().count() as u64 + 1..) {
            let Line::Board { board, is_mistyped, note, .. } = line else { continue };
            let stop = format!("line {number}: a quote is never closed");
            if outcome.error.as_ref().is_some_and(|error| error.to_string().ends_with(&stop)) {
                break;
            }
            let record = records.next();
            prop_assert_eq!(record.map(|record| record.line), Some(number), "{}", text);
            match &record.unwrap().puzzle {
                Ok(puzzle) => prop_assert!(puzzle.board == *board && !is_mistyped, "{}", text),
                Err(_) => prop_assert!(*is_mistyped || note.starts_with('"'), "{}", text),
            }
        }
        prop_assert_eq!(records.next(), None, "{}", text);
    }

    #[test]
    fn a_board_whose_goal_is_spoiled_is_solved_to_no_other(
        (board, goal) in (three_by_three(), three_by_three()),
        (setting, spoiled, form) in (select(SETTINGS), select(SPOILED), select(&FORMS[..9])),
    ) {
        let spoiled = spoiled.replace("GOAL", &print(goal.cells(), 3, form));
        let text = setting.replace("BOARD", &board.to_string()).replace("GOAL", &spoiled);
        let outcome = read(&text, "goal=spiral");
        let puzzles = outcome.records.iter().flat_map(|record| &record.puzzle);
        for puzzle in puzzles.filter(|puzzle| puzzle.board == board) {
            prop_assert_eq!(puzzle.goal, goal, "{}", text);
        }
        prop_assert!(!outcome.records.is_empty(), "{}", text);
    }
}
