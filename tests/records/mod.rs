//! The whole reader, from bytes to records.

mod accounting;
mod code;
mod fields;
mod forms;
mod headers;
mod properties;
mod streams;

use std::io::{self, Read};

use tilebase::Puzzle;
use tilebase::records::{Batch, ExtraFields, Options, ReadError, Reader, Record, Source};

/// All that a reader gave.
#[derive(Debug, Default, PartialEq)]
struct Outcome {
    records: Vec<Record>,
    notices: Vec<String>,
    error: Option<ReadError>,
}

fn reader_of<'a>(bytes: impl Read + Send + 'a, options: &Options) -> Reader<'a> {
    Reader::new([Source::new("input", bytes)], options.clone()).unwrap()
}

fn drain(mut reader: Reader) -> Outcome {
    let (mut batch, mut outcome) = (Batch::default(), Outcome::default());
    let mut read = Ok(true);
    while read == Ok(true) {
        read = reader.read(&mut batch);
        assert_eq!(read == Ok(true), !batch.records.is_empty());
        // The batch keeps its records, whose memory the reader then uses again.
        outcome.records.extend(batch.records.iter().cloned());
        outcome.notices.extend(batch.notices.iter().cloned());
    }
    Outcome { error: read.err(), ..outcome }
}

/// Reads `bytes` from a stream that gives at most `chunk` of them at a time.
fn read_in_chunks(bytes: &[u8], chunk: usize, options: &Options) -> Outcome {
    struct Chunked<'a>(&'a [u8], usize);

    impl Read for Chunked<'_> {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            let length = bytes.len().min(self.1);
            self.0.read(&mut bytes[..length])
        }
    }
    drain(reader_of(Chunked(bytes, chunk), options))
}

fn read(text: &str, words: &str) -> Outcome {
    read_in_chunks(text.as_bytes(), usize::MAX, &options(words))
}

/// Options from words such as `3x2`, `pairs`, `goal=spiral` and `field id=name`, separated by semicolons.
fn options(words: &str) -> Options {
    let mut options = Options::default();
    for word in words.split(';').filter(|word| !word.is_empty()) {
        match (word, word.strip_prefix("goal=")) {
            ("pairs", _) => options.pairs = true,
            ("moves", _) => options.extra = ExtraFields::Moves,
            ("estimate", _) => options.extra = ExtraFields::Estimate,
            (_, Some(goal)) => options.goal = goal.parse().unwrap(),
            _ if word.starts_with("field ") => options.columns.push(word[6..].parse().unwrap()),
            (size, None) => options.size = Some(size.parse().unwrap()),
        }
    }
    options
}

/// A line for each result: `board`, `board > goal` unless that is blank-last, `! cause` for a bad
/// board. Then `? cause` for each notice, and `!! cause` for the end of the reading.
fn summary(Outcome { records, notices, error }: &Outcome) -> Vec<String> {
    let line = |record: &Record| match &record.puzzle {
        Ok(Puzzle { board, goal })
            if *goal == tilebase::NamedGoal::BlankLast.board(goal.shape()) =>
        {
            board.to_string()
        }
        Ok(Puzzle { board, goal }) => format!("{board} > {goal}"),
        Err(cause) => format!("! {cause}"),
    };
    let notices = notices.iter().map(|notice| format!("? {notice}"));
    let error = error.iter().map(|error| format!("!! {error}"));
    records.iter().map(line).chain(notices).chain(error).collect()
}

/// Whether a summary is the expected one, where an expected error need only be part of the cause.
fn agrees(got: &[String], want: &[&str]) -> bool {
    let same = |(got, want): (&String, &&str)| match want.split_once(' ').unwrap_or((want, "")) {
        (mark @ ("!" | "!!" | "?"), part) => {
            got.split(' ').next() == Some(mark) && got.contains(part)
        }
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
