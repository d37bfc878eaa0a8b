//! Holds the command to `data/agreement.jsonl`, as the packages' tests hold Python and JavaScript.
//!
//! | A row's key | Is |
//! |---|---|
//! | `ask` | `query`, `check`, `estimate`, `scramble` or `stats`, of a tablebase; or `solve`, where the board gives the size |
//! | `board`, `moves` | What is asked about, as text or as an array |
//! | `options` | Any of the command's, as Python spells them. The packages are given them as they are. |
//! | `gives` | Fields of the command's JSON, with the values of a naive search. A seed's board is the same in every release. |
//! | `refused` | Or else, words that the error must have |

use crate::common::program::{BINARY, Program, Run};
use serde_json::{Value, json};

/// An array is typed as its JSON.
fn typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn run(program: &Program, row: &Value) -> Run {
    let (arguments, input) = match row["ask"].as_str().unwrap() {
        "solve" => ("query", typed(&row["board"])),
        "query" => ("query --hints --count-solutions", typed(&row["board"])),
        "estimate" => ("estimate --expansions", typed(&row["board"])),
        "check" => ("check", json!({"board": row["board"], "moves": row["moves"]}).to_string()),
        other => (other, String::new()),
    };
    let mut command = program.command(BINARY);
    command.args(arguments.split(' ')).args(["--format", "json"]);
    for (name, value) in row["options"].as_object().into_iter().flatten() {
        let flag = format!("--{}", name.replace('_', "-"));
        command.arg(if value == true { flag } else { format!("{flag}={}", typed(value)) });
    }
    Run::finish(command.spawn().unwrap(), &input)
}

fn agrees(row: &Value, run: &Run) -> bool {
    if let Some(words) = row["refused"].as_str() {
        return run.status == 2 && run.err.contains(words);
    }
    let found: Value = serde_json::from_str(&run.out).unwrap_or_default();
    let mut wanted = row["gives"].as_object().unwrap().iter();
    run.status < 2 && wanted.all(|(name, value)| found.get(name) == Some(value))
}

#[test]
fn the_command_gives_what_each_row_says() {
    let program = Program::default();
    let fault = |line: &str| {
        let row: Value = serde_json::from_str(line).unwrap();
        let run = run(&program, &row);
        (!agrees(&row, &run)).then(|| format!("{line}\n{run:?}\n"))
    };
    let faults: String = include_str!("data/agreement.jsonl").lines().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults}");
}
