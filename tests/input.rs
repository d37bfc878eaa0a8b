//! Batches through the binary: what a shell, a spreadsheet or a parent process sees.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::common::program::{Program, Run};
use crate::common::{board, oracle};

/// The blank goes right and then down.
const NEAR: &str = "1 2 3/4 0 5/7 8 6";

/// Starts `query` on a file named `boards.txt` that holds `text`.
fn start_on_file(program: &Program, text: &str, format: &str) -> Child {
    fs::write(program.path("boards.txt"), text).unwrap();
    program.start(&format!("query -q boards.txt --format {format}"))
}

fn query(text: &str, format: &str) -> Run {
    let program = Program::default();
    Run::finish(start_on_file(&program, text, format), "")
}

#[test]
fn each_board_has_one_result_in_order() {
    let boards = format!("{NEAR}\n1 2/0 3\n213456780\n1 2 3\n4 5 6\n7 8 0\n\n");
    assert!(query(&boards.repeat(3000), "moves").exits(1) == "RD\nR\nunsolvable\n\n".repeat(3000));
}

#[test]
fn a_bad_board_names_its_file_line_and_cause_and_the_batch_goes_on() {
    let run = query(&format!("{NEAR}\n\n123405766\n{NEAR}\n"), "distance");
    run.says(2, "boards.txt, line 3: tile 6 is repeated");
    assert_eq!(run.out, "2\nerror\n2\n");
}

#[test]
fn an_answer_appears_while_input_stays_open() {
    let program = Program::default();
    let mut child = program.start("query --format moves");
    let output = BufReader::new(child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (board, want) in [(NEAR, "RD"), ("123405766", "error"), ("1 2/0 3", "R")] {
        writeln!(child.stdin.as_ref().unwrap(), "{board}").unwrap();
        assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), want);
    }
    Run::finish(child, "").exits(2);
}

#[test]
fn a_pair_may_come_from_two_files() {
    let program = Program::default();
    for (name, text) in [("start", NEAR), ("goal", "1 2 3\n4 5 0\n7 8 6"), ("bad", "\n123405766")] {
        fs::write(program.path(name), text).unwrap();
    }
    let run = program.run("query --pairs start goal bad goal --format moves");
    run.says(2, "bad, line 2");
    assert_eq!(run.out, "R\nerror\n");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let program = Program::default();
    let mut child = start_on_file(&program, &format!("{NEAR}\n").repeat(50_000), "json");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert!(first.unwrap().unwrap().contains("RD"));
    let run = Run::finish(child, "");
    assert_eq!((run.status, &*run.err), (0, ""));
}

#[test]
fn input_past_a_limit_is_refused_after_the_results_before_it() {
    for (text, limit) in
        [("5,".repeat(101), "100 cells"), ("(".repeat(17), "16"), ("#".repeat(2 << 20), "1 MiB")]
    {
        let run = query(&format!("{NEAR}\n{text}\n{NEAR}\n"), "moves");
        run.says(2, limit);
        assert!(run.out == "RD\n" && run.err.contains("line 2"), "{run:?}");
    }
}

#[test]
fn echoed_input_stays_text() {
    let rows = format!("id,board\n=1+1,{NEAR}\n@a\x07\u{202e},{NEAR}\n3,\x07\u{202e}\n");
    for format in ["csv", "json", "text"] {
        let Run { out, err, .. } = query(&rows, format);
        assert!(!(err + &out).contains(['\x07', '\u{202e}']), "{format}");
    }
    for cell in query(&rows, "csv").out.split([',', '\n']) {
        assert!(!cell.trim_start_matches('"').starts_with(['=', '@']), "{cell}");
    }
    assert!(query(&rows, "json").out.contains(r#""=1+1""#));
}

#[test]
fn arguments_are_boards_files_or_the_pieces_of_one_board() {
    let program = Program::default();
    fs::write(program.path("1"), "1 2/0 3").unwrap();
    fs::create_dir(program.path("sheets")).unwrap();
    for (arguments, want, cause) in [
        ("1 2 3 4 0 5 7 8 6", "RD\n", ""),
        ("1", "R\n", ""),
        ("123 4.5 786", "RD\n", ""),
        ("1 2 3 / 4 - 5 / 7 8 6", "RD\n", ""),
        ("123405786 12/03 1", "RD\nR\nR\n", ""),
        ("123405766 123405786", "error\nRD\n", "tile 6 is repeated"),
        ("123405786 absent.txt", "", "absent.txt: no such file"),
        ("sheets/absent", "", "no such file"),
        ("sheets", "", "folder"),
        ("123405786 --goal 1 2 3", "", "quotes"),
        ("1 --field board=question", "", "\"question\""),
        ("1 --field colour=red", "", "not a field"),
    ] {
        let Run { out, err, .. } = program.run(&format!("query -q {arguments} -f moves"));
        assert_eq!((&*out, err.is_empty()), (want, cause.is_empty()), "{arguments}");
        assert!(err.contains(cause), "{arguments}: {err}");
    }
}

#[test]
fn a_files_name_is_not_graded_as_moves() {
    let program = Program::default();
    for name in ["answers", "RD"] {
        fs::write(program.path(name), "RD").unwrap();
    }
    for (moves, status) in [("answers", 2), ("absent.txt", 2), ("RD", 0), ("Move.RIGHT", 1)] {
        program.run(&format!("check '{NEAR}' --moves {moves}")).exits(status);
    }
}

#[test]
fn a_long_file_of_8_puzzles_gives_each_line_its_first_solution_or_its_fault() {
    let (program, known) = (Program::default(), oracle::distances(&board("123456780")));
    let mut lines = Vec::from_iter(
        program.run("scramble --count 60000 --seed 1").out.lines().map(String::from),
    );
    let first = |line: &String| {
        let (mut at, mut moves) = (board(line), String::new());
        while let Some(step) = oracle::hints(&known, &at, "UDLR").chars().next() {
            (at, moves) = (oracle::slide(&at, step).unwrap(), format!("{moves}{step}"));
        }
        moves
    };
    let mut expected = Vec::from_iter(lines.iter().map(first));
    for (at, line, answer) in [
        (30_000, "1 2 3/4 5 6/7 8 0", ""),
        (40_000, "2 1 3/4 5 6/7 8 0", "unsolvable"),
        (50_000, "1 1 3/4 5 6/7 8 0", "error"),
    ] {
        (lines[at], expected[at]) = (line.into(), answer.into());
    }
    fs::write(program.path("boards"), lines.join("\n")).unwrap();
    let run = program.run("query boards -f moves --threads 1");
    assert!(run.status == 2 && run.err.contains("line 50001: tile 1 is repeated"), "{}", run.err);
    assert!(run.out.lines().eq(&expected));
    let tiles = program.run("query boards -f moves --notation tile").out;
    let opposite = |letter| "UDLR".find(letter).map_or(letter, |at| char::from(b"DURL"[at]));
    assert!(tiles.chars().map(opposite).eq(run.out.chars()));
}
