//! Input as it arrives: pipes that stay open, long batches, and the limits.

use std::io::{self, Cursor, Read};

use super::{
    Batch, Options, Reader, Source, agrees, assert_reads, drain, options, read_in_chunks,
    reader_of, summary,
};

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
    ] {
        let stream = Cursor::new(start).chain(Endless(again, 0));
        let got = summary(&drain(reader_of(stream, &Options::default())));
        assert!(agrees(&got, &[&format!("!! {limit}")]), "{again:?}: {got:?}");
    }
}

#[test]
fn a_record_past_a_limit_spoils_only_itself() {
    let (long, deep) = ("a".repeat(2 << 20), "[".repeat(99));
    for (text, limit) in [
        (format!("{{\"board\": {deep}\n{{\"board\": 381604275}}"), "! 16"),
        (format!("{{\"board\": \"{long}\"}}\n{{\"board\": 381604275}}"), "! 1 MiB"),
        (format!("id,board\n1,\"{long}\n\"\n2,381604275"), "! 1 MiB"),
    ] {
        let got = summary(&super::read(&text, ""));
        assert!(agrees(&got, &[limit, LINE]), "{got:?}");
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
        let mut lines = vec![LINE; 3000];
        lines[1029] = "3 8 1/6 0 4/2 7 7";
        let records = read_in_chunks(lines.join(end).as_bytes(), 5000, &options("")).records;
        assert_eq!(records.len(), lines.len());
        for ((record, text), line) in records.iter().zip(lines).zip(1..) {
            assert_eq!((record.line, record.puzzle.is_ok()), (line, text == LINE));
        }
    }
}

#[test]
fn a_source_with_no_board_is_an_error_among_the_others() {
    let sources = [("a", "# empty"), ("b", "381604275")];
    let sources = sources.map(|(name, text)| Source::new(name, text.as_bytes()));
    let got = summary(&drain(Reader::new(sources, Options::default()).unwrap()));
    assert!(agrees(&got, &["! there is no board", LINE]), "{got:?}");
}

#[test]
fn echoed_input_is_escaped_and_shortened() {
    let long = "z".repeat(5000);
    assert_reads("", &[("\x1bc\u{202e}", &[r"! \u{1b}c\u{202e}"]), (&long, &["! zz...\""])]);
}

#[test]
fn a_board_past_the_limit_is_called_that() {
    let tiles: Vec<_> = (1..=121).map(|tile| (tile % 121).to_string()).collect();
    let rows: Vec<_> = tiles.chunks(11).map(|row| row.join(" ")).collect();
    let grid = format!("11\n{}", rows.join("\n"));
    let table = format!("id,board\n1,{}\n2,{LINE}", rows.join("/"));
    assert_reads("", &[(grid, &["!! 100 cells"][..]), (table, &["! 100 cells", LINE])]);
}
