//! Batches through the binary: what a shell, a spreadsheet or a parent process sees.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

/// The blank goes right and then down.
const NEAR: &str = "1 2 3/4 0 5/7 8 6";

/// Starts `query` in `folder`, which also holds its tables, with a pipe on each stream.
fn start(folder: &TempDir, arguments: &str) -> Child {
    Command::new(env!("CARGO_BIN_EXE_tilebase"))
        .args(["query", "--quiet", "--dir", "."])
        .args(arguments.split(' '))
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Starts `query` on a file named `boards.txt` that holds `text`.
fn start_on_file(text: &str, format: &str) -> (TempDir, Child) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("boards.txt"), text).unwrap();
    let child = start(&folder, &format!("boards.txt --format {format}"));
    (folder, child)
}

/// The exit status, standard output and standard error.
fn finish(child: Child) -> (Option<i32>, String, String) {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn query(text: &str, format: &str) -> (Option<i32>, String, String) {
    let (_folder, child) = start_on_file(text, format);
    finish(child)
}

#[test]
fn each_board_has_one_result_in_order() {
    let boards = format!("{NEAR}\n1 2/0 3\n213456780\n1 2 3\n4 5 6\n7 8 0\n\n");
    let (status, results, _) = query(&boards.repeat(3000), "moves");
    assert_eq!(status, Some(1));
    assert!(results == "RD\nR\nunsolvable\n\n".repeat(3000));
}

#[test]
fn a_bad_board_names_its_file_line_and_cause_and_the_batch_goes_on() {
    let (status, results, message) = query(&format!("{NEAR}\n\n123405766\n{NEAR}\n"), "distance");
    assert_eq!((status, results.as_str()), (Some(2), "2\nerror\n2\n"));
    for part in ["boards.txt", "line 3", "tile 6 is repeated"] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn an_answer_appears_while_input_stays_open() {
    let folder = TempDir::new().unwrap();
    let mut child = start(&folder, "--format moves");
    let output = BufReader::new(child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (board, want) in [(NEAR, "RD"), ("123405766", "error"), ("1 2/0 3", "R")] {
        writeln!(child.stdin.as_ref().unwrap(), "{board}").unwrap();
        assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), want);
    }
    assert_eq!(finish(child).0, Some(2));
}

#[test]
fn a_pair_may_come_from_two_files() {
    let folder = TempDir::new().unwrap();
    for (name, text) in [("start", NEAR), ("goal", "1 2 3\n4 5 0\n7 8 6"), ("bad", "\n123405766")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (_, results, message) =
        finish(start(&folder, "--pairs start goal bad goal --format moves"));
    assert_eq!(results, "R\nerror\n");
    assert!(message.contains("bad, line 2"), "{message}");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let (_folder, mut child) = start_on_file(&format!("{NEAR}\n").repeat(50_000), "json");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert!(first.unwrap().unwrap().contains("RD"));
    assert_eq!(finish(child), (Some(0), String::new(), String::new()));
}

#[test]
fn input_past_a_limit_is_refused_after_the_results_before_it() {
    for (text, limit) in
        [("5,".repeat(101), "100 cells"), ("(".repeat(17), "16"), ("#".repeat(2 << 20), "1 MiB")]
    {
        let (status, results, message) = query(&format!("{NEAR}\n{text}\n{NEAR}\n"), "moves");
        assert_eq!((status, results.as_str()), (Some(2), "RD\n"));
        assert!(message.contains("line 2") && message.contains(limit), "{message}");
    }
}

#[test]
fn echoed_input_stays_text() {
    let rows = format!("id,board\n=1+1,{NEAR}\n@a\x07\u{202e},{NEAR}\n3,\x07\u{202e}\n");
    for format in ["csv", "json", "text"] {
        let (_, results, message) = query(&rows, format);
        assert!(!(message + &results).contains(['\x07', '\u{202e}']), "{format}");
    }
    for cell in query(&rows, "csv").1.split([',', '\n']) {
        assert!(!cell.trim_start_matches('"').starts_with(['=', '@']), "{cell}");
    }
    assert!(query(&rows, "json").1.contains(r#""=1+1""#));
}

#[test]
fn arguments_are_boards_files_or_the_pieces_of_one_board() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("1"), "1 2/0 3").unwrap();
    fs::create_dir(folder.path().join("sheets")).unwrap();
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
        let (_, results, message) = finish(start(&folder, &format!("{arguments} -f moves")));
        assert_eq!((&*results, message.is_empty()), (want, cause.is_empty()), "{arguments}");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn a_files_name_is_not_graded_as_moves() {
    let folder = TempDir::new().unwrap();
    for name in ["answers", "RD"] {
        fs::write(folder.path().join(name), "RD").unwrap();
    }
    for (moves, status) in [("answers", 2), ("absent.txt", 2), ("RD", 0), ("Move.RIGHT", 1)] {
        let mut check = Command::new(env!("CARGO_BIN_EXE_tilebase"));
        check.args(["check", NEAR, "--dir", ".", "--moves", moves]).current_dir(&folder);
        assert_eq!(check.output().unwrap().status.code(), Some(status), "{moves}");
    }
}
