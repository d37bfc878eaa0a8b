//! The whole reader, from bytes to records.

mod forms;
mod properties;
mod records;
mod streams;

use super::*;
use harness::read_in_chunks;

/// Options from words such as `3x2`, `pairs` and `goal=spiral`, separated by semicolons.
fn options(words: &str) -> Options {
    let mut options = Options::default();
    for word in words.split(';').filter(|word| !word.is_empty()) {
        match (word, word.strip_prefix("goal=")) {
            ("pairs", _) => options.pairs = true,
            ("moves", _) => options.extra = Extra::Moves,
            ("estimate", _) => options.extra = Extra::Estimate,
            (_, Some(goal)) => options.goal = goal.parse().unwrap(),
            (size, None) => options.size = Some(size.parse().unwrap()),
        }
    }
    options
}

/// A line for each result: `board`, `board > goal` unless that is blank-last, `! cause` for a bad
/// board, and `!! cause` for the end of the reading.
fn summary((records, failure): &harness::Reading) -> Vec<String> {
    let line = |record: &Record| match &record.puzzle {
        Ok(Puzzle { board, goal })
            if *goal == tilebase::NamedGoal::BlankLast.board(goal.shape()) =>
        {
            board.to_string()
        }
        Ok(Puzzle { board, goal }) => format!("{board} > {goal}"),
        Err(cause) => format!("! {cause}"),
    };
    let failure = failure.iter().map(|failure| format!("!! {failure}"));
    records.iter().map(line).chain(failure).collect()
}

/// Whether a summary is the expected one, where an expected error need only be part of the cause.
fn agrees(got: &[String], want: &[&str]) -> bool {
    let same = |(got, want): (&String, &&str)| match want.split_once(' ').unwrap_or((want, "")) {
        (mark @ ("!" | "!!"), part) => got.split(' ').next() == Some(mark) && got.contains(part),
        _ => got == want,
    };
    got.len() == want.len() && got.iter().zip(want).all(same)
}

/// Holds each text to its results, read all at once and a byte at a time.
#[track_caller]
fn assert_reads<T: AsRef<[u8]>>(words: &str, cases: &[(T, &[&str])]) {
    let mut wrong = Vec::new();
    for (text, want) in cases {
        for chunk in [usize::MAX, 1] {
            let got = summary(&read_in_chunks(text.as_ref(), chunk, &options(words)));
            if !agrees(&got, want) {
                let text = String::from_utf8_lossy(text.as_ref());
                wrong.push(format!("{text:?}\n   got {got:?}\n  want {want:?}"));
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
