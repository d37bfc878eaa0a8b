//! Moves go in, and stages come out: `apply`, `--stages` and `scramble --format moves`.

use serde_json::{Value, json};
use tilebase::{Board, Metric};

use crate::common::program::Program;
use crate::common::ruled::Ruled;
use crate::common::{board, oracle};

const HARDEST: &str = "867254301";

fn board_in(value: &Value) -> Board {
    board(&value.to_string())
}

#[test]
fn moves_make_a_board_from_the_goal_from_a_board_or_backward() {
    let program = Program::default();
    for (arguments, expected) in [
        ("--moves LU", "1 2 3/4 0 6/7 5 8"),
        ("--moves R2D --notation slidysim", "1 2 3/0 5 6/4 7 8"),
        ("123405786 --moves '5 6'", "1 2 3/4 5 6/7 8 0"),
        ("--goal spiral --undo --moves LUURDLDRUULDDRU", "7 2 3/1 6 4/8 0 5"),
    ] {
        assert_eq!(program.run(&format!("apply {arguments}")).exits(0).trim_end(), expected);
    }
    program.run("apply --moves LLL").says(2, "move 3");
    program.run("apply --moves '8 12'").says(2, "12");
}

#[test]
fn a_scramble_as_moves_makes_its_board_in_the_fewest() {
    let program = Program::default();
    let [boards, moves] = ["text", "moves"]
        .map(|format| program.run(&format!("scramble --count 20 --seed 3 -f {format}")).out);
    let (goal, known) = (board("123456780"), oracle::distances(&board("123456780")));
    assert_eq!(moves.lines().count(), 20);
    for (drawn, moves) in boards.lines().map(board).zip(moves.lines()) {
        assert_eq!(
            (oracle::replay(&goal, moves), moves.len() as u32),
            (Some(drawn), known[&drawn])
        );
    }
}

#[test]
fn each_stage_is_solved_in_the_fewest_moves_from_where_the_last_one_ended() {
    let goal = board("123456780");
    for (name, metric) in [("single", Metric::Single), ("multi", Metric::Multi)] {
        let query = format!("query {HARDEST} --stages first-row/4,7 --metric {name} -f json");
        let row = &Program::default().run(&query).json(0)[0];
        let (stages, mut at) = (row["stages"].as_array().unwrap(), board(HARDEST));
        assert_eq!(stages.len(), 3);
        for (stage, home) in stages.iter().zip([&[1, 2, 3][..], &[1, 2, 3, 4, 7], &[]]) {
            let naive = Ruled::new(&goal, metric, home, &[]);
            assert_eq!(
                (board_in(&stage["board"]), &stage["length"]),
                (at, &json!(naive.distance(&at)))
            );
            at = oracle::replay(&at, stage["moves"].as_str().unwrap()).unwrap();
            assert_eq!(naive.distance(&at), Some(0));
        }
        assert_eq!(oracle::replay(&board(HARDEST), row["moves"].as_str().unwrap()), Some(goal));
    }
}

#[test]
fn a_solve_is_cut_where_each_stage_is_first_home() {
    let check = "check 236150478 --moves ULLDRLDRR --stages first-row -f json";
    let row = &Program::default().run(check).json(1)[0];
    let facts = |stage: &Value| json!([stage["moves"], stage["length"], stage["distance"]]);
    let stages = Value::from_iter(row["stages"].as_array().unwrap().iter().map(facts));
    assert_eq!(stages, json!([["ULLD", 4, 4], ["RLDRR", 5, 3]]));
}

#[test]
fn a_large_board_is_solved_row_by_row_with_short_stages() {
    let program = Program::default();
    let start = program.run("scramble --size 7x7 --seed 1").out;
    let rows = program.pipe(&start, "query --stages rows --approximate --effort 1 -f json").json(0);
    let mut at = board(&start);
    for (done, stage) in (1..).zip(rows[0]["stages"].as_array().unwrap()) {
        at = oracle::replay(&at, stage["moves"].as_str().unwrap()).unwrap();
        assert!(at.cells()[..7 * done].iter().copied().eq(1..=7 * done as u8));
    }
    assert_eq!((at, &rows[0]["optimal"]), (board_in(&rows[0]["goal"]), &json!(false)));
}

#[test]
fn stages_that_do_not_fit_are_refused() {
    let query = |stages| Program::default().run(&format!("query {HARDEST} --stages {stages}"));
    query("1,2/9").says(2, "no tile 9");
    query("sideways").says(2, "sideways");
}
