//! Results go where they are sent, whole, and what is echoed stays text.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::common::program::{BINARY, Program, Run};

/// Runs a script in which `$0` is the binary.
fn shell(program: &Program, script: &str) -> Run {
    Run::finish(program.command("sh").args(["-c", script, BINARY]).spawn().unwrap(), "")
}

#[test]
fn a_file_that_the_caller_has_open_is_written_at_the_callers_place() {
    let program = Program::default();
    for (name, number) in [("/dev/stdout", 1), ("/dev/fd/1", 1), ("/dev/stderr", 2)] {
        let query = format!("\"$0\" query 123456078 -q -f moves -o {name}");
        let script = format!("{{ echo a >&{number}; {query}; echo b >&{number}; }} {number}> f");
        shell(&program, &script);
        assert_eq!(fs::read_to_string(program.path("f")).unwrap(), "a\nRR\nb\n", "{name}");
    }
}

#[test]
fn a_protected_file_or_a_new_folder_is_refused_before_the_work() {
    let program = Program::default();
    let set_mode = |mode| fs::set_permissions(program.path("kept"), Permissions::from_mode(mode));
    fs::write(program.path("kept"), "old").unwrap();
    set_mode(0o444).unwrap();
    program.run("query 123456078 -o kept").says(3, "write-protected");
    program.run("query 123456078 -o new/").says(3, "folder");
    program.run("query 123456078 -o new/.").says(3, "folder");
    assert_eq!(program.list("."), ["kept"]);
    assert_eq!(fs::read_to_string(program.path("kept")).unwrap(), "old");

    set_mode(0o600).unwrap();
    program.run("query 123456078 -o kept").exits(0);
    assert_eq!(fs::metadata(program.path("kept")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn output_goes_through_a_link_and_keeps_it() {
    let program = Program::default();
    fs::create_dir(program.path("links")).unwrap();
    symlink("../real.txt", program.path("links/out")).unwrap();
    for (board, moves) in [("123456708", "R\n"), ("123456078", "RR\n")] {
        program.run(&format!("query {board} --format moves --output links/out")).exits(0);
        assert_eq!(fs::read_to_string(program.path("real.txt")).unwrap(), moves);
        assert!(program.path("links/out").is_symlink());
    }
    symlink("loop", program.path("loop")).unwrap();
    program.run("stats --output loop").says(3, "loop: cannot write");
}

#[test]
fn an_input_is_never_the_output_and_a_run_with_no_answer_keeps_the_old_file() {
    let program = Program::default();
    let answers = "board,moves\n123456078,RR\n";
    fs::write(program.path("a.csv"), answers).unwrap();
    fs::write(program.path("old.csv"), "old").unwrap();
    symlink("a.csv", program.path("link.csv")).unwrap();
    fs::hard_link(program.path("a.csv"), program.path("hard.csv")).unwrap();
    for output in ["a.csv", "./a.csv", "link.csv", "hard.csv"] {
        program.run(&format!("check a.csv -o {output}")).says(2, "input");
    }
    shell(&program, "\"$0\" query -o a.csv < a.csv").says(2, "input");
    assert_eq!(fs::read_to_string(program.path("a.csv")).unwrap(), answers);

    program.run("query a.csv --no-build -o old.csv").exits(3);
    assert_eq!(fs::read_to_string(program.path("old.csv")).unwrap(), "old");
}

#[test]
fn the_extension_chooses_the_format() {
    let program = Program::default();
    let long = format!("{}.csv", "n".repeat(240));
    for (arguments, name, start) in [
        ("stats", "stats.svg", "<svg"),
        ("query 123456078", "OUT.CSV", "board,goal"),
        ("query 123456078", "out.jsonl", "{"),
        ("query 123456078", &long, "board,goal"),
        ("export --size 2x2", "all.pq", "PAR1"),
    ] {
        program.run(&format!("{arguments} -o {name}")).exits(0);
        assert!(fs::read(program.path(name)).unwrap().starts_with(start.as_bytes()), "{name}");
    }
    program.run("query 123456078 -o out.parquet").says(2, "parquet");
    program.run("query 123456078 -o out.xlsx").says(2, "spreadsheet");
}

#[cfg(target_os = "linux")]
#[test]
fn a_replaced_file_keeps_its_access_list() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    const ACCESS_LIST: &str = "system.posix_acl_access";
    // Version 2, then a tag, rights and id for the owner, one reader, the group, the mask and others.
    let entries = [(1u16, 6u16, u32::MAX), (2, 4, 4321), (4, 0, !0), (16, 4, !0), (32, 0, !0)];
    let mut list = 2u32.to_le_bytes().to_vec();
    for (tag, rights, id) in entries {
        list.extend([&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
    }
    let program = Program::default();
    let path = program.path("grades.txt");
    fs::write(&path, "old").unwrap();
    // Some file systems have no such lists.
    if setxattr(&path, ACCESS_LIST, &list, XattrFlags::empty()).is_ok() {
        program.run("query 123456078 -f moves -o grades.txt").exits(0);
        let mut kept = vec![0; list.len()];
        getxattr(&path, ACCESS_LIST, &mut kept).unwrap();
        assert_eq!((kept, fs::read_to_string(path).unwrap()), (list, "RR\n".into()));
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_status_reached() {
    let program = Program::default();
    program.run("gen --size 2x2").exits(0);
    program.run("gen").exits(0);
    fs::write(program.path("tables/9x9-last.tb"), "damaged").unwrap();
    for (arguments, status) in [
        ("verify", 3),
        ("check 123456078 --moves R --format csv", 1),
        ("query 213456780", 1),
        ("query 123456708", 0),
        ("export", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = program.command(BINARY);
        let run =
            Run::finish(command.args(arguments.split(' ')).stdout(writer).spawn().unwrap(), "");
        run.exits(status);
        assert!(run.err.lines().all(|line| line.contains("9x9-last")), "{arguments}: {}", run.err);
    }
}

#[test]
fn no_id_starts_a_formula_and_a_number_stays_one() {
    let ids = [
        ("=1+1", "'=1+1"),
        ("＝1+1", "'＝1+1"),
        ("\u{feff}=1", "'\u{feff}=1"),
        ("\u{200b}@x", "'\u{200b}@x"),
        ("-5+cmd1", "'-5+cmd1"),
        ("-inf", "'-inf"),
        ("-5", "-5"),
        ("+1.5e3", "+1.5e3"),
    ];
    let record =
        |(id, _): (&str, &str)| format!("{{\"id\": \"{id}\", \"board\": \"123456780\"}}\n");
    let run = Program::default().pipe(&ids.map(record).concat(), "query --format csv");
    let written = run.exits(0).lines().skip(1).map(|row| row.split(',').next().unwrap());
    assert_eq!(written.collect::<Vec<_>>(), ids.map(|(_, guarded)| guarded));
}

#[test]
fn a_pictures_rules_reach_nothing_outside_it() {
    let run = Program::default().run("query 123456078 --format svg");
    let picture = roxmltree::Document::parse(run.exits(0)).unwrap();
    assert_eq!(picture.root_element().attribute("class"), Some("tilebase"));
    let style = picture.descendants().find(|node| node.has_tag_name("style")).unwrap();
    let rules = style.text().unwrap().split('}').filter_map(|rule| rule.rsplit('{').nth(1));
    let selectors: Vec<&str> = rules.flat_map(|rule| rule.split(',')).map(str::trim).collect();
    assert!(selectors.len() > 5 && selectors.iter().all(|one| one.starts_with(".tilebase")));
}
