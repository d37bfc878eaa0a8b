//! The names of keys and columns, and what stands above a header.

use super::forms::{A, B, TO_SPIRAL, assert_all};
use super::read;

#[test]
fn a_goal_above_records_holds_for_them_good_or_bad() {
    for records in [
        "id,board\n1,735102846\n2,735102846",
        "id,puzzle\n1,735102846\n2,735102846",
        "goal,initial\n,735102846\n,735102846",
        "board\n735102846\n735102846",
        "{\"board\": 735102846}\n{\"board\": 735102846}",
    ] {
        for (goal, want) in [
            ("goal: 123804765", TO_SPIRAL),
            ("Target = 1 2 3/8 0 4/7 6 5", TO_SPIRAL),
            ("Goal:\n1 2 3\n8 0 4\n7 6 5", TO_SPIRAL),
            ("goal,spiral", TO_SPIRAL),
            ("goal: sprial", "! in the goal"),
            ("Goal: blank in the middle", "! in the goal"),
            ("target: 123804766", "! in the goal"),
            ("Goal:\n1 2 3\n8 0 4\n7 6 6", "! in the goal"),
            ("expected: 123804765", "! in the goal"),
        ] {
            assert_all(&[&format!("{goal}\n{records}")], &[want; 2]);
        }
    }
    assert_all(&["goal: spiral\nFinal exam\nid,board\n1,735102846"], &[TO_SPIRAL]);
    assert_all(&["goal:\nid,board\n1,735102846"], &["! in the goal"]);
}

#[test]
fn titles_are_not_goals_boards_or_headers() {
    for title in [
        "Quiz 12/10/24",
        "Final exam",
        "End of term: week 3",
        "Target: 20 moves",
        "End: 10:30",
        "Source,textbook",
        "Final,Spring term",
        "Puzzles,,",
    ] {
        assert_all(&[&format!("{title}\nid,board\n1,627143058")], &[A]);
    }
    let grids = [
        "Board\n6 2 7\n1 4 3\n0 5 8\nBoard\n1 2 3\n4 5 6\n0 7 8",
        "Board,,\n6,2,7\n1,4,3\n,5,8\n,,\n1,2,3\n4,5,6\n,7,8",
    ];
    assert_all(&grids, &[A, B]);
    assert_all(&["Board\n735102846\nGoal\n123804765"], &[TO_SPIRAL]);
}

#[test]
fn labels_also_name_columns_and_keys() {
    for (start, goal) in [
        ("initial_state", "goal_state"),
        ("initial", "goal"),
        ("Start State", "Goal State"),
        ("puzzle", "goal"),
        ("state", "target"),
        ("board", "final"),
        ("board", "final_state"),
        ("start", "end_state"),
        ("initialConfig", "targetConfig"),
    ] {
        let texts = [
            format!("{start},{goal}\n735102846,123804765"),
            format!("{goal};{start}\n123804765;735102846"),
            format!("| {start} | {goal} |\n|--|--|\n| 735102846 | spiral |"),
            format!(r#"{{"{start}": 735102846, "{goal}": 123804765}}"#),
        ];
        assert_all(&texts.each_ref().map(String::as_str), &[TO_SPIRAL]);
    }
    let ranked = [
        "initial,start,board,goal,end\n123456078,123456078,735102846,spiral,123456780",
        "puzzle,start,goal,end\n123456078,735102846,,spiral",
        "case,puzzle,end,target\n1,735102846,spiral,123804765",
    ];
    assert_all(&ranked, &[TO_SPIRAL]);
    assert_all(&["case,puzzle\n1023,627143058\n7,1203"], &[A, "1 2/0 3"]);
    assert_all(&["name,puzzle\na,oops\nb,627143058"], &["!", A]);
}

#[test]
fn a_doubtful_goal_solves_nothing() {
    assert_all(&["foo,goal\n735102846,123804765"], &["! no board field"]);
    assert_all(&["initial goal\n735102846 123804765"], &["!", "! in the goal"]);
    assert_all(&["goal initial\n123804765 735102846"], &["!"; 3]);
    let differ = "board,end,target\n735102846,123804765,123456780";
    assert_all(&[differ], &["! two different goal"]);
    for value in ["sprial", "12380476", "1 2 3/8 0 4", "123/804/766"] {
        assert_all(&[&format!("board,final\n627143058,{value}")], &["! in the goal"]);
    }
    for value in [
        "10:05",
        "2031-04-17",
        "12/10/24",
        "31",
        "1023",
        "13/05/24",
        "1700000000",
        "true",
        "easy",
        "RRDD",
        "",
    ] {
        assert_all(&[&format!("puzzle,final\n627143058,{value}")], &[A]);
    }
    assert_all(&["board,end_reason\n627143058,timeout"], &[A]);
}

#[test]
fn a_goal_in_a_comment_is_followed_or_refused() {
    assert_all(&["### Initial State\n735102846\n### Goal State\n123804765"], &[TO_SPIRAL]);
    assert_all(&["# goal: spiral\n735102846"], &["! comment"]);
    assert_all(&["# the goal is far\n123456078", "123456078 // end"], &[B]);
}

#[test]
fn a_board_is_not_dropped_as_a_title() {
    for title in ["627143055", "Start: 627143055", "6 2 7\n1 4 3\n0 5 5", "spiral"] {
        let text = format!("Quiz\n{title}\nid,board\n1,123456078");
        assert_all(&[&text], &["!", B]);
    }
    assert_all(&["Quiz\n627143055\nboard\n123456078"], &["!", B]);
    assert_all(&["CS 101\nRoom 204\nid,board\n1,123456078"], &[B]);
}

#[test]
fn a_goal_between_records_holds_for_the_later_ones() {
    for (above, row) in [("board,id\n", "735102846,1"), ("", r#"{"board": 735102846}"#)] {
        let text = |goal| format!("{above}{row}\n{goal}\n{row}");
        assert_all(&[&text("goal: 123804765")], &["7 3 5/1 0 2/8 4 6", TO_SPIRAL]);
        assert_all(&[&text("goal: sprial")], &["7 3 5/1 0 2/8 4 6", "! in the goal"]);
    }
}

#[test]
fn a_header_may_be_long_or_have_line_breaks() {
    let long = "n".repeat(100_000);
    for text in [
        format!("{long},board\nx,627143058"),
        format!("puzzle,{long}\n627143058,x"),
        format!(r#"{{"{long}": 1, "board": 627143058}}"#),
    ] {
        assert_eq!(super::summary(&read(&text, "")), [A]);
    }
    let texts = [
        "id,\"Student\r\nname\",board\r\n1,a,627143058",
        "board,\"Student\nname\"\n627143058,a",
        "5\" tiles\nid,board\n1,627143058",
        r#"{"a\"b\\": 1, "board": 627143058}"#,
    ];
    assert_all(&texts, &[A]);
}

#[test]
fn a_first_line_that_may_be_a_header_gets_a_notice() {
    let first = "0 1 2/3 4 5/6 7 8";
    let array = "0,1,2,3,4,5,6,7,8\n6,2,7,1,4,3,0,5,8";
    assert_all(&[array], &[first, A, "? --field board=0..8"]);
    assert_all(&["0,1,2,3,4,5,6,7,8"], &[first]);
    assert_all(&["from,to\n627143058,123456078"], &["!", A, B, "? --field board=COLUMN"]);
}
