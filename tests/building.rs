//! Building is safe against kills, failed writes, other processes and folders that cannot be
//! written.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::ops::ControlFlow;

use crate::common::program::{Program, Run};
use tilebase::{Event, Solver, Task};

const HARDEST: &str = "query 867254301 --format distance";
const TABLE: &str = "tables/3x3-blank8-v1.tb";

#[test]
fn gen_keeps_a_sound_table_and_replaces_a_damaged_one() {
    let program = Program::default();
    let first = program.run("gen");
    assert_eq!(program.path(first.exits(0).trim_end()), program.path(TABLE));
    first.says(0, "181,440 boards, the farthest 31 moves from the goal");
    program.run("gen").says(0, "was there already");
    program.run("gen -o table.tb").says(2, "--dir");
    program.run("gen --force").says(0, "building");

    let sound = fs::read(program.path(TABLE)).unwrap();
    fs::write(program.path(TABLE), [&sound[..sound.len() - 1], &[255]].concat()).unwrap();
    program.run("verify").says(3, "3x3-blank8-v1.tb: the table is damaged: block 44");
    program.run("gen").says(0, "damaged");
    assert!(program.run("verify").exits(0).ends_with("3x3-blank8-v1.tb: ok, 185536 bytes\n"));
}

#[test]
fn no_build_names_a_missing_table_once_and_still_tells_the_unsolvable() {
    let program = Program::default();
    let run =
        program.pipe("867254301\n213456780\n123456708\n", "query --no-build --format distance");
    assert_eq!(run.exits(3), "error\n-1\nerror\n");
    assert_eq!(run.err.matches("3x3-blank8-v1.tb: the table is missing").count(), 1);
    assert!(program.list("tables").is_empty());
}

#[test]
fn no_build_names_a_damaged_table_even_where_the_verdict_needs_none() {
    let program = Program::default();
    fs::create_dir(program.path("tables")).unwrap();
    let check = || program.run("check 123456078 --moves U --no-build --format json");
    assert_eq!(check().json(1)[0]["verdict"], "incomplete");
    fs::write(program.path(TABLE), "not a table").unwrap();
    check().says(3, "3x3-blank8-v1.tb: the table is damaged");
}

#[test]
fn damage_that_turns_up_in_the_middle_of_a_batch_is_repaired() {
    let program = Program::default();
    let boards = "123456708\n".to_owned() + program.run("scramble --count 5000 --seed 1").exits(0);
    let expected = program.pipe(&boards, "query --format moves").out;
    let mut bytes = fs::read(program.path(TABLE)).unwrap();
    bytes[10_000] ^= 4;
    for order in ["", "--order UDRL"] {
        fs::write(program.path(TABLE), &bytes).unwrap();
        let run = program.pipe(&boards, &format!("query --format moves {order}"));
        assert!(run.exits(0).lines().map(str::len).eq(expected.lines().map(str::len)));
        assert_eq!(run.err.matches("damaged").count(), 1, "{}", run.err);
    }
}

#[test]
fn many_first_queries_at_once_build_once() {
    let program = Program::default();
    let children: Vec<_> =
        (0..8).map(|_| program.start("query 0 9 3 7 1/5 4 8 2 6 --format distance")).collect();
    let runs: Vec<Run> = children.into_iter().map(|child| Run::finish(child, "")).collect();
    assert!(runs.iter().all(|run| run.exits(0) == "55\n"));
    assert_eq!(runs.iter().filter(|run| run.err.contains("note: building")).count(), 1);
}

#[test]
fn a_query_waits_for_the_holder_of_the_lock() {
    let program = Program::default();
    fs::create_dir(program.path("tables")).unwrap();
    let lock = File::create(program.path(TABLE).with_extension("lock")).unwrap();
    lock.lock().unwrap();
    let (mut child, mut notice) = (program.start(HARDEST), String::new());
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut notice).unwrap();
    assert!(notice.contains("waiting"), "{notice}");
    lock.unlock().unwrap();
    assert_eq!(Run::finish(child, "").exits(0), "31\n");
}

#[test]
fn a_build_killed_while_it_writes_leaves_the_old_table_no_litter_and_no_lock() {
    // This test runs itself as the victim, which ends with no chance to clear up.
    if std::env::var_os("DIE_WHILE_WRITING").is_some() {
        let solver = Solver::in_folder("tables").on_event(|event| match event {
            Event::Progress { task: Task::Writing, .. } => std::process::exit(9),
            _ => ControlFlow::Continue(()),
        });
        solver.goal(&"1 2 3 4 5/6 7 8 9 0".parse().unwrap()).regenerate().unwrap();
    }
    let program = Program::default();
    let path = program.path(program.run("gen --size 2x5").exits(0).trim_end());
    let (sound, files) = (fs::read(&path).unwrap(), program.list("tables"));
    let mut victim = program.command(std::env::current_exe().unwrap().to_str().unwrap());
    let ended = victim.arg("a_build_killed").env("DIE_WHILE_WRITING", "1").output().unwrap();
    assert_eq!(ended.status.code(), Some(9));
    assert!(fs::read(&path).unwrap() == sound);
    fs::write(program.path("tables/.2x5-blank9-v1.tb.x7Yz01.tilebase-partial"), "left").unwrap();
    program.run("gen --size 2x5 --force").exits(0);
    assert_eq!(program.list("tables"), files);
}

#[cfg(unix)]
#[test]
fn a_new_table_has_the_default_mode_and_a_users_files_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let program = Program::default();
    let (table, backup) = (program.path(TABLE), program.path("tables/.3x3-blank8-v1.tb.backup"));
    let mode = |path| fs::symlink_metadata(path).unwrap().permissions().mode();
    program.run("gen").exits(0);
    fs::rename(&table, &backup).unwrap();
    symlink(&backup, &table).unwrap();
    // As another user's would be.
    fs::set_permissions(table.with_extension("lock"), fs::Permissions::from_mode(0o444)).unwrap();
    for _ in 0..2 {
        program.run("gen --force").exits(0);
        assert_eq!(mode(&table), mode(&backup));
        fs::set_permissions(&table, fs::Permissions::from_mode(0o000)).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn rebuilding_under_a_running_reader_does_it_no_harm() {
    use std::os::unix::fs::FileExt;

    let program = Program::default();
    let mut reader = program.start("query --format distance --quiet");
    let mut answers = BufReader::new(reader.stdout.take().unwrap()).lines();
    for (board, distance) in [("123456708", "1"), ("867254301", "31"), ("647850321", "31")] {
        writeln!(reader.stdin.as_mut().unwrap(), "{board}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), distance);
        // Queries never read this padding. A rewrite in place would make it zero again.
        let old = File::options().read(true).write(true).open(program.path(TABLE)).unwrap();
        old.write_all_at(b"old", 4000).unwrap();
        program.run("gen --force").exits(0);
        let mut mark = [0; 3];
        old.read_exact_at(&mut mark, 4000).unwrap();
        assert_eq!(&mark, b"old");
        assert_eq!(fs::read(program.path(TABLE)).unwrap()[4000..4003], [0; 3]);
    }
    Run::finish(reader, "").exits(0);
}

#[test]
fn a_folder_that_cannot_be_written_stops_gen_but_not_query() {
    let program = Program::default();
    fs::write(program.path("tables"), "a file, not a folder").unwrap();
    let run = program.run(HARDEST);
    run.says(0, "answering from memory");
    assert_eq!(run.out, "31\n");
    program.run("gen").says(3, "cannot create the table's folder");
}
