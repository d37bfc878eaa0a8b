//! Input as it arrives: arguments, pipes that stay open, long batches, and the limits.

use std::io::{self, Cursor, Read};

use super::super::harness::{drain, read_in_chunks, reader_of};
use super::{BATCH, Batch, Options, Reader, agrees, assert_reads, options, summary};

const LINE: &str = "3 8 1/6 0 4/2 7 5";

/// A pipe whose writer has not closed it: reading on would wait for ever.
struct Open;

impl Read for Open {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits, though it has a record to give");
    }
}

/// The same text without end.
struct Endless(&'static str, usize);

impl Read for Endless {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        for byte in &mut *bytes {
            *byte = self.0.as_bytes()[self.1 % self.0.len()];
            self.1 += 1;
        }
        assert!(self.1 < 4 << 20, "no limit stopped {:?}", self.0);
        Ok(bytes.len())
    }
}

#[test]
fn a_record_is_given_before_the_reader_waits() {
    for text in [
        "381604275\n",
        "381604277\n",
        "3 8 1\r6 0 4\r2 7 5\r\r",
        "[[3, 8, 1],\n [6, 0, 4],\n [2, 7, 5]]\n",
        "start: 381604275\ngoal: spiral\n",
        "{\"board\": \"381604275\"}\n",
        "id,board\n1,381604275\n",
    ] {
        let mut reader = reader_of(Cursor::new(text).chain(Open), &Options::default());
        assert_eq!(reader.read(&mut Batch::default()), Ok(true), "{text}");
    }
}

#[test]
fn endless_input_meets_a_limit() {
    for (start, again, limit) in [
        ("", "7 ", "100 cells"),
        ("", "7", "100 cells"),
        ("", "[", "16"),
        ("", " ", "1 MiB"),
        ("# ", "remark ", "1 MiB"),
        ("[", "\n# remark", "1 MiB"),
        ("{\"board\": ", "[", "16"),
        ("{\"board\": \"", "a", "1 MiB"),
        ("id,board\n1,\"", "a\n", "1 MiB"),
    ] {
        let stream = Cursor::new(start).chain(Endless(again, 0));
        let got = summary(&drain(reader_of(stream, &Options::default())));
        assert!(agrees(&got, &[&format!("!! {limit}")]), "{again:?}: {got:?}");
    }
}

#[test]
fn a_list_may_be_longer_than_a_line() {
    for (item, count) in [
        ("[3, 8, 1, 6, 0, 4, 2, 7, 5]", 40_000),
        ("{\"board\": [[3, 8, 1], [6, 0, 4], [2, 7, 5]]}", 25_000),
    ] {
        let text = format!("[{}]", vec![item; count].join(", "));
        let got = summary(&read_in_chunks(text.as_bytes(), 70_000, &options("")));
        assert!(text.len() > 1 << 20 && got == vec![LINE; count], "{item}");
    }
}

#[test]
fn records_keep_their_lines_through_a_long_batch() {
    for end in ["\n", "\r\n", "\r"] {
        let mut lines = vec![LINE; 3 * BATCH];
        lines[BATCH + 5] = "3 8 1/6 0 4/2 7 7";
        let (records, _) = read_in_chunks(lines.join(end).as_bytes(), 5000, &options(""));
        assert_eq!(records.len(), lines.len());
        for ((record, text), line) in records.iter().zip(lines).zip(1..) {
            assert_eq!((record.line, record.puzzle.is_ok()), (line, text == LINE));
        }
    }
}

#[test]
fn arguments_are_boards_or_the_pieces_of_one() {
    for (arguments, want) in [
        ("3 8 1 6 0 4 2 7 5", &[LINE][..]),
        ("381 6.4 275", &[LINE]),
        ("3 8 1 / 6 - 4 / 2 7 5", &[LINE]),
        ("381604275 12/30", &[LINE, "1 2/3 0"]),
        ("381604277 381604275", &["! tile 7 is repeated", LINE]),
        ("381604275 absent.txt", &["!! absent.txt: no such file"]),
        ("sheets/absent", &["!! no such file"]),
        ("src", &["!! folder"]),
    ] {
        let words: Vec<_> = arguments.split(' ').map(Into::into).collect();
        let reader = Reader::new(&words, Options::default());
        let got = summary(&reader.map_or_else(|error| (Vec::new(), Some(error)), drain));
        assert!(agrees(&got, want), "{arguments}: {got:?}");
    }
}

#[test]
fn a_command_gets_only_the_fields_that_it_wants() {
    let fields = |text: &str, words| {
        let (mut records, _) = read_in_chunks(text.as_bytes(), 3, &options(words));
        records.remove(0).fields.unwrap()
    };
    let json = r#"{"id": 1.50, "board": 381604275, "moves": ["U"], "estimate": 4}"#;
    let graded = fields(json, "moves");
    assert_eq!(graded.id.unwrap().json(), "1.50");
    assert_eq!((graded.moves.unwrap(), graded.estimate), ("[\"U\"]".into(), None));

    let audited = fields("ID,board,Estimate\n\"a\"\"\x1b\",381604275,4", "estimate");
    let id = audited.id.unwrap();
    assert_eq!((id.text(), id.json()), ("a\"\x1b", r#""a\"\u001b""#));
    assert_eq!(audited.estimate.unwrap(), "4");
}

#[test]
fn echoed_input_is_escaped_and_shortened() {
    let long = "z".repeat(5000);
    assert_reads("", &[("\x1bc\u{202e}", &[r"! \u{1b}c\u{202e}"]), (&long, &["! zz...\""])]);
}
