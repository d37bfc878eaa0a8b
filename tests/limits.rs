//! Under a limit on memory or on file size, a command answers or refuses. No signal ends it.

use std::fs;

use crate::common::program::{BINARY, Program, Run};

const HARDEST: &str = "query 867254301 --format distance";
const FIVE: &str = "'16 8 13 12 4/5 18 15 10 2/19 0 21 11 17/22 20 14 24 23/7 6 1 3 9'";

fn limited(program: &Program, limit: &str, arguments: &str) -> Run {
    let script = format!("ulimit {limit}; exec \"$0\" {arguments}");
    Run::finish(program.command("sh").args(["-c", &script, BINARY]).spawn().unwrap(), "")
}

/// The least limit, in steps of a megabyte, under which the program starts at all.
fn least_kilobytes(program: &Program) -> u64 {
    let starts = |kilobytes: &u64| {
        let script = format!("ulimit -c 0; ulimit -v {kilobytes}; exec \"$0\" --version");
        program.command("sh").args(["-c", &script, BINARY]).output().unwrap().status.success()
    };
    (1..).map(|megabytes| megabytes * 1024).find(starts).unwrap()
}

#[test]
fn every_command_answers_or_refuses_under_every_limit_on_memory() {
    let program = Program::default();
    let key = program.run("scramble --count 20000 --seed 1 --format csv");
    fs::write(program.path("key.csv"), key.exits(0)).unwrap();
    let estimates = program.run("estimate key.csv --format csv");
    fs::write(program.path("estimates.csv"), estimates.exits(0)).unwrap();
    let least = least_kilobytes(&program);
    for arguments in [
        "gen --size 2x5 --force",
        "gen --size 2x5 --force --metric multi",
        "verify",
        "query key.csv --format json",
        "query key.csv --only first-row",
        "query '5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12' --all",
        &format!("query {FIVE} --timeout 0.05 --no-build"),
        &format!("query {FIVE} --approximate --effort 3"),
        "check key.csv",
        "stats --size 2x5 --by blank",
        "stats key.csv",
        "scramble --size 2x5 --count 50000 --distance 20..40 --seed 1",
        "scramble --size 4x4 --count 3000 --distance 12 --seed 1",
        "estimate 724506831 --goal blank-first --heuristic zero --expansions",
        "audit estimates.csv",
        "export --format parquet --output all.parquet",
    ] {
        let free = program.run(arguments);
        for more in [0, 8, 12, 30, 150] {
            let run = limited(&program, &format!("-v {}", least + more * 1024), arguments);
            if run.err.contains("of memory") {
                assert!(more < 150, "{arguments} is refused with room to spare: {}", run.err);
                run.exits(3);
            } else {
                assert_eq!(run.status, free.status, "{arguments}: {}", run.err);
                assert!(run.status == 3 || run.out == free.out, "{arguments}");
            }
        }
    }
}

#[test]
fn a_build_that_cannot_fit_is_refused_before_it_starts() {
    let run = limited(&Program::default(), "-v 150000", "gen --size 3x4");
    run.says(3, "is available");
    assert!(!run.err.contains("building"), "{}", run.err);
}

#[test]
fn lists_that_cannot_fit_are_refused() {
    let program = Program::default();
    let boards = program.run("scramble --size 2x5 --count 500000 --seed 1");
    let rows = boards.exits(0).replace('\n', ",0\n");
    fs::write(program.path("many.csv"), "board,estimate\n".to_owned() + &rows).unwrap();
    program.run("gen --size 2x5").exits(0);
    let limit = format!("-v {}", least_kilobytes(&program) + 30_000);
    for arguments in [
        "scramble --size 3x4 --count 5000000",
        "scramble --size 4x4 --count 5000000 --distance 30",
        "audit many.csv",
    ] {
        limited(&program, &limit, arguments).says(3, "of memory");
    }
}

#[test]
fn a_limit_on_file_size_leaves_the_old_files() {
    let program = Program::default();
    let from_memory = limited(&program, "-f 100", HARDEST);
    from_memory.says(0, "answering from memory");
    assert_eq!(from_memory.out, "31\n");

    let table = program.path(program.run("gen").exits(0).trim_end());
    let (sound, files) = (fs::read(&table).unwrap(), program.list("tables"));
    limited(&program, "-f 100", "gen --force").says(3, "3x3-blank8-v1.tb: this needs");
    assert!(fs::read(&table).unwrap() == sound);
    assert_eq!(program.list("tables"), files);

    fs::write(program.path("all.csv"), "old").unwrap();
    limited(&program, "-f 100", "export --output all.csv").says(3, "all.csv: cannot write");
    assert_eq!(fs::read_to_string(program.path("all.csv")).unwrap(), "old");
    assert_eq!(program.list("."), ["all.csv", "tables"]);
}
