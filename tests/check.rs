//! `check` on a class: files of answers, and the boards that were set.

use std::fs;

use crate::common::program::Program;
use serde_json::{Value, json};

fn class(files: &[(&str, &str)]) -> Program {
    let program = Program::default();
    files.iter().for_each(|(name, text)| fs::write(program.path(name), text).unwrap());
    program
}

fn columns(rows: &[Value], names: &[&str]) -> Value {
    rows.iter().map(|row| Value::from_iter(names.iter().map(|name| row[name].clone()))).collect()
}

const SET: (&str, &str) = ("set.csv", "id,board\nq1,123405786\nq2,123456708\n");
const WHOLE: (&str, &str) = ("whole.csv", "board,moves\n123456708,R\n123405786,RD\n");
const HALF: (&str, &str) = ("half.csv", "board,moves\n123456708,R\n");
const EMPTY: (&str, &str) = ("empty.csv", "");

#[test]
fn each_board_that_was_set_has_a_row_in_its_order() {
    let rows =
        class(&[SET, WHOLE, HALF]).run("check whole.csv half.csv --assignment set.csv -f json");
    assert_eq!(
        columns(&rows.json(1), &["file", "id", "verdict", "distance"]),
        json!([
            ["whole.csv", "q1", "optimal", 2],
            ["whole.csv", "q2", "optimal", 1],
            ["half.csv", "q1", "missing", 2],
            ["half.csv", "q2", "optimal", 1],
        ])
    );
}

#[test]
fn a_row_that_answers_no_board_of_the_assignment_is_bad() {
    let set = ("set.txt", "goal: blank-first\n102345678\n120345678\n");
    let answers = "board,goal,moves\n102345678,,L\n102345678,,LRL\n123456708,,R\n\
                   120345678,spiral,LL\n120345677,,LL\n";
    let rows = class(&[set]).pipe(answers, "check --assignment set.txt -f json").json(2);
    assert_eq!(columns(&rows[..2], &["verdict"]), json!([["optimal"], ["missing"]]));
    let causes = ["second answer", "not in the assignment", "another goal", "repeated"];
    assert_eq!(rows.len(), 2 + causes.len());
    for (row, cause) in rows[2..].iter().zip(causes) {
        assert!(row["error"].as_str().unwrap().contains(cause), "{row}");
    }
    let mistyped = class(&[("set.txt", "123405786\n123456707\n"), HALF]);
    mistyped.run("check half.csv --assignment set.txt").says(2, "assignment, set.txt, line 2");
}

#[test]
fn a_summary_by_file_has_a_row_for_an_empty_one_too() {
    let class = class(&[SET, WHOLE, HALF, EMPTY]);
    let summary = "check empty.csv whole.csv half.csv --summary --by file -f csv";
    let header = "file,answers,optimal,suboptimal,incomplete,illegal,unsolvable,unreadable,solves,errors,missing,score";
    let run = class.run(summary);
    run.says(2, "empty.csv: there is no board");
    assert_eq!(
        Vec::from_iter(run.out.lines()),
        [
            header,
            "empty.csv,1,0,0,0,0,0,0,0,1,0,",
            "whole.csv,2,2,0,0,0,0,0,0,0,0,1",
            "half.csv,1,1,0,0,0,0,0,0,0,0,1"
        ]
    );
    let rows =
        class.run("check empty.csv half.csv --assignment set.csv --summary --by file -f json");
    assert_eq!(columns(&rows.json(2), &["optimal", "missing"]), json!([[0, 2], [1, 1]]));
    class.run("query half.csv empty.csv").says(2, "empty.csv, line 1: there is no board");
}

#[test]
fn a_notice_about_the_notation_names_its_file() {
    let class = class(&[WHOLE, ("tiles.csv", "board,moves\n123405786,LU\n")]);
    let notice = "tiles.csv: 1 answer would solve the board with --notation tile";
    class.run("check whole.csv tiles.csv").says(1, notice);
}

#[test]
fn two_columns_of_answers_are_refused_until_one_is_chosen() {
    let program = Program::default();
    for row in ["123405786\t2\tRD", "123456708\t1\tR", "123456780\t0\t", "123405786\t2\t5 6"] {
        let table = format!("Scramble\tMoves\tSolution\n{row}\n");
        program.pipe(&table, "check").says(2, "--field moves=\"Solution\"");
        program.pipe(&table, "check --field moves=Solution").exits(0);
    }
    let key = program.run("scramble --seed 1 -f json").out;
    let replies = key.replace('}', ", \"response\": \"I give up\"}");
    program.pipe(&replies, "check").says(2, "--field moves=");
    let rows = program.pipe(&replies, "check --field moves=response -f json").json(1);
    assert_eq!(rows[0]["verdict"], "unreadable");
}

#[test]
fn an_answer_under_a_label_is_one_error_that_shows_the_form() {
    for board in ["123405786", "1 2 3/4 0 5/7 8 6"] {
        let run = Program::default().pipe(&format!("Scramble: {board}\nSolution: RD\n"), "check");
        run.says(2, "board,moves");
        assert_eq!(run.err.lines().count(), 1, "{run:?}");
    }
}

#[test]
fn a_grade_under_other_rules_names_them_and_counts_whole_moves() {
    let program = Program::default();
    let check = |moves, more| program.run(&format!("check 123456078 --moves {moves} {more}"));
    let rows = check("RLRR", "--metric multi -f json").json(1);
    assert_eq!(
        columns(&rows, &["verdict", "length", "distance", "mistakes", "rules"]),
        json!([["suboptimal", 3, 1, [1, 2], "multi-tile moves"]])
    );
    let text = check("UUDDRR", "--metric multi").out;
    for line in ["Rules     multi-tile moves", "To go     1 2 1 0", "slide 1, UU, leads", "best RR"]
    {
        assert!(text.contains(line), "{text}");
    }
    assert!(check("UUR", "--only first-row").out.contains("to stop, since the board is solved"));
    let summary = check("RR", "--alike rows --summary -f csv").out;
    assert!(summary.contains("errors,rules,") && summary.contains(",alike rows,"), "{summary}");
    check("RR", "--only 9").says(2, "no tile 9");
}

#[test]
fn a_record_of_other_rules_than_those_of_the_run_is_refused() {
    let program = Program::default();
    let record = program.run("query 123456078 --metric multi -f json").out;
    for command in ["check", "query", "stats -"] {
        program.pipe(&record, command).says(2, "multi-tile moves");
        program.pipe(&record, &format!("{command} --metric mtm")).exits(0);
    }
}

#[test]
fn answers_without_boards_are_matched_by_id_or_in_order() {
    let by_id = ("ids.csv", "id,answer\nq2,R\nq1,RDLR\n");
    let class = class(&[SET, by_id, ("bare.txt", "RD\nL\n"), ("short.txt", "RD\n")]);
    let rows = class.run("check ids.csv bare.txt --assignment set.csv -f json").json(1);
    assert_eq!(
        columns(&rows, &["id", "verdict"]),
        json!([["q1", "suboptimal"], ["q2", "optimal"], ["q1", "optimal"], ["q2", "incomplete"]])
    );
    class.run("check short.txt --assignment set.csv").says(2, "short.txt");
}

#[test]
fn a_number_before_an_answer_names_its_board() {
    let class = class(&[
        ("set.txt", "123405786\n123456708\n"),
        ("a.txt", "2. R\n\n1) R D\n"),
        ("b.txt", "Board 1: RD\nBoard 2: R\n"),
        ("c.txt", "1. right 2. down\n8.\n"),
        ("d.txt", "Name: Dee\n1. RD\n2. R\n"),
    ]);
    let check = "check a.txt b.txt c.txt d.txt --assignment set.txt --summary --by file -f json";
    let scores = columns(&class.run(check).json(2), &["score", "errors"]);
    assert_eq!(scores, json!([[1, 0], [1, 0], [1, 0], [1, 1]]));
}

#[test]
fn a_row_says_what_was_read_and_keeps_the_chosen_columns() {
    let replies = "model,board,response\n\
                   a,123405786,\"Let me see. Answer: right, down\"\n\
                   b,123405786,LU\na,213456780,\nb,123456708,I give up\n";
    let program = Program::default();
    let rows = program.pipe(replies, "check --notation auto --keep model -f json").json(1);
    assert_eq!(
        columns(&rows, &["model", "verdict", "read", "notation"]),
        json!([
            ["a", "optimal", "RD", "blank"],
            ["b", "optimal", "LU", "tile"],
            ["a", "missing", null, null],
            ["b", "unreadable", null, null]
        ])
    );
    let rows = program.pipe(replies, "check --summary --by model -f json").json(1);
    assert_eq!(columns(&rows, &["model", "score"]), json!([["a", 0.5], ["b", 0]]));
}

#[test]
fn the_text_marks_wasted_moves_in_the_answer() {
    let text = Program::default().run("check 236150478 --moves ULLDRLDRR").out;
    assert!(text.contains("ULLD[R]LDRR"), "{text}");
}
