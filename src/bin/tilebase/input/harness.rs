//! Runs the reader on bytes in memory, and says what must hold for any of them. The tests and the
//! fuzzer share it.

use std::io::{self, Cursor, Read};

use tilebase::{BoardReader, Moves, Order, Shape};

use super::source::Source;
use super::{BATCH, Batch, Extra, GoalSpec, InputError, Options, Reader, Record, printable};

/// The records, and the error that ended them if one did.
pub type Reading = (Vec<Record>, Option<InputError>);

/// Panics if the reader breaks a promise on these bytes. Their length picks the options.
pub fn check(bytes: &[u8]) {
    let pick = bytes.len();
    let options = Options {
        size: Shape::new(pick % 7, pick % 5).ok().filter(|_| pick % 3 == 1),
        goal: GoalSpec::default(),
        pairs: pick % 11 == 1,
        extra: [Extra::None, Extra::Moves, Extra::Estimate][pick / 3 % 3],
    };
    let reading = read_in_chunks(bytes, usize::MAX, &options);
    assert_eq!(reading, read_in_chunks(bytes, 1 + pick % 4, &options));
    reading.0.iter().for_each(check_record);
    if let Some(failure) = reading.1 {
        assert_is_printable(&failure.to_string());
    }
    check_values(&String::from_utf8_lossy(bytes), options.size);
}

fn check_record(record: &Record) {
    match &record.puzzle {
        Ok(puzzle) => {
            assert_eq!(puzzle.board.shape(), puzzle.goal.shape());
            assert_eq!(puzzle.board.to_string().parse(), Ok(puzzle.board));
        }
        Err(cause) => assert_is_printable(cause),
    }
    if let Some(id) = record.fields.as_ref().and_then(|fields| fields.id.as_ref()) {
        assert_eq!(printable(id.json()), id.json());
        serde_json::from_str::<serde::de::IgnoredAny>(id.json()).expect("an id is JSON");
    }
}

/// The same text as the value of an option, and as a solution.
fn check_values(text: &str, size: Option<Shape>) {
    // A space keeps a line off the fast way, and means nothing to the general one.
    for line in text.lines().filter(|line| line.len() < 100).take(2) {
        let read = |line: &str| BoardReader::read_one(line, size);
        if let Ok(fast @ (tilebase::Found::Board(_) | tilebase::Found::Flat(_))) = read(line) {
            assert_eq!(Ok(fast), read(&format!("{line} ")));
        }
    }
    match text.parse::<Moves>() {
        Ok(moves) if moves.len() < 100 => assert_eq!(moves.to_string().parse(), Ok(moves)),
        Ok(_) => {}
        Err(error) => assert_is_printable(&error.to_string()),
    }
    let errors = [text.parse::<Shape>().err(), text.parse::<Order>().err()];
    for error in errors.into_iter().flatten() {
        assert_is_printable(&error.to_string());
    }
}

fn assert_is_printable(message: &str) {
    assert_eq!(printable(message), message);
    assert!(message.len() < 500, "{message}");
}

/// Reads `bytes` from a stream that gives at most `chunk` of them at a time.
pub fn read_in_chunks(bytes: &[u8], chunk: usize, options: &Options) -> Reading {
    let stream = Chunked(Cursor::new(bytes.to_vec()), chunk);
    drain(reader_of(stream, options))
}

/// A reader whose only source is `stream`.
pub fn reader_of(stream: impl Read + Send + 'static, options: &Options) -> Reader {
    let mut reader = Reader::of(Vec::new(), options.clone());
    reader.source = Some(Source::new(Box::new(stream), options));
    reader
}

/// All that a reader has left.
pub fn drain(mut reader: Reader) -> Reading {
    let (mut batch, mut records) = (Batch::default(), Vec::new());
    loop {
        match reader.read(&mut batch) {
            Ok(true) => assert!((1..=BATCH).contains(&batch.records.len())),
            Ok(false) => return (records, None),
            Err(failure) => return (records, Some(failure)),
        }
        records.append(&mut batch.records);
    }
}

struct Chunked(Cursor<Vec<u8>>, usize);

impl Read for Chunked {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = bytes.len().min(self.1);
        self.0.read(&mut bytes[..length])
    }
}
