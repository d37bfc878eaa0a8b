//! Any bytes, as plain text, CSV, JSON, a goal and a solution. Their length picks the options.

#![no_main]

use std::io::{self, Read};

use tilebase::records::{Batch, ExtraFields, Options, Reader, Record, Source};
use tilebase::support::printable;
use tilebase::{Board, Moves, Order, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let pick = bytes.len();
    let columns = ["board=0..3", "goal=to", "board=a"].get(pick % 13);
    let mut options = Options::default();
    options.size = Shape::new(pick % 7, pick % 5).ok().filter(|_| pick % 3 == 1);
    options.pairs = pick % 11 == 1;
    options.extra = [ExtraFields::None, ExtraFields::Moves, ExtraFields::Estimate][pick / 3 % 3];
    options.columns = columns.iter().map(|column| column.parse().unwrap()).collect();
    let (records, messages) = read(bytes, &options);
    records.iter().for_each(check_record);
    messages.iter().for_each(|message| assert_is_printable(message));
    // However the bytes are split between reads, they mean the same.
    assert_eq!((records, messages), read(Trickle(bytes, 1 + pick % 4), &options));
    check_values(&String::from_utf8_lossy(bytes));
});

/// The records, and the notices and any error in no special order.
fn read(bytes: impl Read + Send, options: &Options) -> (Vec<Record>, Vec<String>) {
    let mut reader = Reader::new([Source::new("input", bytes)], options.clone()).unwrap();
    let (mut batch, mut records, mut messages) = (Batch::default(), Vec::new(), Vec::new());
    loop {
        let has_more = reader.read(&mut batch);
        records.extend_from_slice(&batch.records);
        messages.append(&mut batch.notices);
        if has_more != Ok(true) {
            messages.extend(has_more.err().map(|error| error.to_string()));
            messages.sort();
            return (records, messages);
        }
    }
}

fn check_record(record: &Record) {
    match &record.puzzle {
        Ok(puzzle) => {
            assert_eq!(puzzle.board.shape(), puzzle.goal.shape());
            assert_eq!(puzzle.board.to_string().parse(), Ok(puzzle.board));
        }
        Err(cause) => assert_is_printable(&cause.to_string()),
    }
    if let Some(id) = record.fields().and_then(|fields| fields.id.as_ref()) {
        assert_eq!(printable(id.json()), id.json());
        serde_json::from_str::<&serde_json::value::RawValue>(id.json()).expect("an id is JSON");
    }
}

/// The same text as the value of an option, and as a solution.
fn check_values(text: &str) {
    // A space keeps a line from being read in one pass, and means nothing to the general way.
    for line in text.lines().filter(|line| line.len() < 100).take(2) {
        if let Ok(board) = line.parse::<Board>() {
            assert_eq!(format!("{line} ").parse(), Ok(board));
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
    assert!(message.len() < 4000, "{message}");
}

/// Bytes that come so many at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(bytes)
    }
}
