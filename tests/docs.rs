//! The manual's transcripts and pictures are what the program gives today.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::common::program::{BINARY, Program, Run};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The commands in a page's `console` blocks, each with the lines shown after it.
fn transcripts(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => commands.push((command, Vec::new())),
            None => commands.last_mut().unwrap().1.push(line),
        }
    }
    commands
}

/// A line of `...` stands for any lines.
fn is_shown_as(lines: &[&str], shown: &[&str]) -> bool {
    match shown {
        [] => lines.is_empty(),
        ["...", rest @ ..] => (0..=lines.len()).any(|skip| is_shown_as(&lines[skip..], rest)),
        [first, rest @ ..] => {
            lines.first().is_some_and(|line| without_time(line) == without_time(first))
                && is_shown_as(&lines[1..], rest)
        }
    }
}

/// A line's words, but for a time such as `4 ms`.
fn without_time(line: &str) -> Vec<&str> {
    let mut words = Vec::from_iter(line.split(' '));
    if let Some(unit) =
        words.iter().position(|word| ["ms", "s"].contains(&word.trim_end_matches(':')))
    {
        words.drain(unit - 1..=unit);
    }
    words
}

#[test]
fn every_transcript_is_true() {
    let root = Path::new(ROOT);
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages =
        pages.filter(|path| path.extension().unwrap() == "md").chain([root.join("README.md")]);
    let mut commands = 0;
    for page in pages {
        let program = Program::default();
        symlink(root.join("data"), program.path("data")).unwrap();
        let tables = program.path("tables").display().to_string();
        let mut variables = String::new();
        for (command, shown) in transcripts(&fs::read_to_string(&page).unwrap()) {
            let script = format!("tilebase() {{ \"$TILEBASE\" \"$@\"; }}; {variables}{command}");
            if command.split(' ').next().unwrap().contains('=') {
                variables += &format!("{command}; ");
            }
            let mut shell = program.command("sh");
            shell.env("TILEBASE", BINARY).env("TILEBASE_DIR", &tables);
            let run = Run::finish(shell.args(["-c", &script]).spawn().unwrap(), "");
            // Whether a table is there yet depends on what the reader has run before.
            let messages = run.err.lines().filter(|line| !line.starts_with("note: building"));
            let out = run.out.replace(&tables, "~/.cache/tilebase");
            let lines: Vec<&str> = out.lines().chain(messages).collect();
            assert!(
                is_shown_as(&lines, &shown),
                "{}: {command}\n{}",
                page.display(),
                lines.join("\n")
            );
            commands += 1;
        }
    }
    assert!(commands >= 30, "only {commands} commands were found");
}

#[test]
fn the_pictures_are_current() {
    for (picture, arguments) in [
        (include_str!("../docs/solution.svg"), "query 723164805 --goal spiral --format svg"),
        (include_str!("../docs/distances.svg"), "stats --goal spiral --format svg"),
    ] {
        roxmltree::Document::parse(picture).unwrap();
        assert!(Program::default().run(arguments).exits(0) == picture, "run tilebase {arguments}");
    }
}
