//! Boards pasted from source code, or printed by programs and games.

use super::assert_reads;
use super::forms::{A, B, TO_SPIRAL, assert_all};

#[test]
fn declarations_and_facts() {
    let texts = [
        "private static final int[] BOARD = {6,2,7,1,4,3,0,5,8};\nint[] board2 = {1,2,3,4,5,6,0,7,8};",
        "final int[]PUZZLE={6,2,7,1,4,3,0,5,8};\n123456078",
        "final Board board = Board(6,2,7,1,4,3,0,5,8);\n123456078",
        "final List<Integer> tiles = List.of(6,2,7,1,4,3,0,5,8);\n123456078",
    ];
    assert_all(&texts, &[A, B]);
    let texts = [
        "final int[] START = {7,3,5,1,0,2,8,4,6};\nfinal int[] GOAL = {1,2,3,8,0,4,7,6,5};",
        "int[] start = {7,3,5,1,0,2,8,4,6};\nfinal int[] FINAL = {1,2,3,8,0,4,7,6,5};",
        "start: 735102846\nfinal puzzle state: 123804765",
        "start([7,3,5,1,0,2,8,4,6]).\ngoal([1,2,3,8,0,4,7,6,5]). # fact",
        "start = str([[7,3,5],[1,0,2],[8,4,6]])\ngoal = str([[1,2,3],[8,0,4],[7,6,5]])",
    ];
    assert_all(&texts, &[TO_SPIRAL]);
    assert_all(&["e1 = Eight((6,2,7,1,4,3,0,5,8))", "x = 627143058"], &["! no known label"]);
}

#[test]
fn an_unknown_call_spoils_the_boards_inside_it() {
    let grid = "[[6,2,7],[1,4,3],[0,5,8]]";
    assert_all(&[&format!("np.transpose({grid})")], &["! np.transpose"]);
    assert_all(&[&format!("shuffle([{grid}, {grid}])")], &["! shuffle"; 2]);
    assert_all(&[&format!("start = {grid}\ngoal = flip({grid})")], &["! in the goal, \"flip\""]);
}

#[test]
fn a_goal_that_may_be_mistyped_solves_nothing() {
    let unknown = "! no known label";
    assert_all(&["start: 627143058\ngaol: 123804765"], &["! in the goal", unknown]);
    assert_all(&["start: 627143058\nExpected:\n123456078"], &["! in the goal", unknown, B]);
    assert_all(&["gaol: 123804765\n627143058"], &[unknown, "! in the goal"]);
    assert_all(&["goal:\nstart: 627143058"], &["! no board after it", "! in the goal"]);
    assert_all(&["Date: 2031-04-17\nstart: 627143058\nMoves: 12"], &[unknown, A, unknown]);
}

#[test]
fn floats_bullets_and_full_stops() {
    let each = |form: fn(u8) -> String| [6, 2, 7, 1, 4, 3, 0, 5, 8].map(form).join(", ");
    let texts = [
        &each(|tile| format!("np.uint8({tile})")),
        &each(|tile| format!("{tile}.000000000000000000e+00")),
        "627143058.0",
        "627143058.",
        "- 627143058",
        "* 6 2 7/1 4 3/x 5 8",
        "id,board\n1,627143058.0",
    ];
    assert_all(&texts, &[A]);
    assert_all(&["1 2 3 4/5 6 7 8/9 1.0e+01 1.1e+01 0"], &["1 2 3 4/5 6 7 8/9 10 11 0"]);
    assert_all(&["- 1 2 3 4 5 6 7 8"], &["0 1 2/3 4 5/6 7 8"]);
    assert_all(&["85214763.0"], &["! leading zero"]);
    assert_all(&["6 2 7 1 4 3 0 5 8.5e+00"], &["! not a tile"]);
    assert_all(&["5,1,6,0,3,2,-1,4,7"], &["! count from 0"]);
}

#[test]
fn sizes_above_and_before_a_board() {
    let texts = [
        "3x3\n6 2 7\n1 4 3\n0 5 8",
        "3X3\n\n627\n143\n058",
        "3x3:6,2,7,1,4,3,0,5,8",
        "3\n6\n2\n7\n1\n4\n3\n0\n5\n8",
        "6\n2\n7\n1\n4\n3\n0\n5\n8",
    ];
    assert_all(&texts, &[A]);
    assert_all(&["2x3\n3 5 1\n4 0 2", "2x3\n351402"], &["3 5 1/4 0 2"]);
    assert_all(&["2x3\n145\n678"], &["2 0 3/1 4 5/6 7 8"]);
    assert_all(&["4x4\n6 2 7\n1 4 3\n0 5 8"], &["! say 4x4"]);
    assert_all(&["8\n0\n6 2 7\n1 4 3\n0 5 8"], &["! the number 0"]);

    let fifteen = "12 10 11 3/4 5 6 7/8 9 1 2/13 14 15 0";
    assert_all(&[&format!("4\n{}", fifteen.replace([' ', '/'], "\n"))], &[fifteen]);
    let wide = format!("8x2:{}", fifteen.replace([' ', '/'], ","));
    assert_all(&["3x2:3,5,1,4,0,2", &wide], &["! --size"]);
    assert_reads("2x3", &[("3x2:3,5,1,4,0,2", &["3 5 1/4 0 2"])]);

    let large = tilebase::NamedGoal::Spiral.board("5x5".parse().unwrap()).to_string();
    let flat = large.replace('/', " ");
    assert_all(&[&format!("1 {flat}\n2 {flat}")], &[&large, &large]);
}
