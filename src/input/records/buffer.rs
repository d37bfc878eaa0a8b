//! The bytes that have arrived and are not yet used, decoded to UTF-8, and their line number.
//!
//! Only [`Buffer::fill`] reads. Everything else looks at what is here, and returns `None` when
//! that is not enough. What it returns never depends on how the bytes were split among reads.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A longer line of plain text is handed out in parts.
pub(super) const PART: usize = 16 << 10;

/// The buffer starts small, for one board, and grows to this while reads keep filling it.
const FIRST_SIZE: usize = 4 << 10;
const FULL_SIZE: usize = 256 << 10;

pub(super) struct Buffer<'a> {
    source: DecodeReaderBytes<Box<dyn Read + Send + 'a>, Vec<u8>>,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// The line of the next byte, counted from 1.
    line: u64,
    /// The last byte used was a carriage return, so a line feed now ends no further line.
    after_return: bool,
    ended: bool,
    /// A record that is too long is being passed over.
    skipping: Option<Skipping>,
}

#[derive(Clone, Copy)]
struct Skipping {
    has_quoting: bool,
    in_quotes: bool,
}

/// A line of plain text, or part of a long one.
pub(super) struct Line<'a> {
    pub(super) text: &'a [u8],
    pub(super) is_complete: bool,
}

impl<'a> Buffer<'a> {
    pub(super) fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        Self {
            source: DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(source),
            bytes: Vec::new(),
            start: 0,
            end: 0,
            line: 1,
            after_return: false,
            ended: false,
            skipping: None,
        }
    }

    /// Waits for more bytes, or for the end.
    pub(super) fn fill(&mut self) -> io::Result<()> {
        let was_full = self.end == self.bytes.len();
        self.bytes.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if was_full && (self.bytes.len() < FULL_SIZE || self.end == self.bytes.len()) {
            self.bytes.resize((self.bytes.len() * 2).max(FIRST_SIZE), 0);
        }
        let count = loop {
            match self.source.read(&mut self.bytes[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                count => break count?,
            }
        };
        self.end += count;
        self.ended = count == 0;
        self.skip_line_feed();
        self.go_on_skipping();
        match self.skipping {
            Some(Skipping { in_quotes: true, .. }) if self.ended => {
                Err(io::Error::other("a quote is never closed"))
            }
            _ => Ok(()),
        }
    }

    /// Passes over all up to the next line end that is outside any quotes, as it arrives.
    pub(super) fn skip_record(&mut self, has_quoting: bool) {
        self.skipping = Some(Skipping { has_quoting, in_quotes: false });
        self.go_on_skipping();
    }

    fn go_on_skipping(&mut self) {
        let Some(mut skipping) = self.skipping else { return };
        let end = self.rest().iter().position(|&byte| {
            skipping.in_quotes ^= skipping.has_quoting && byte == b'"';
            !skipping.in_quotes && matches!(byte, b'\n' | b'\r')
        });
        self.skipping = end.is_none().then_some(skipping);
        self.advance(end.unwrap_or(self.rest().len()));
    }

    /// The bytes not yet used.
    #[inline]
    pub(super) fn rest(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// Whether [`Buffer::rest`] is all that there will be.
    pub(super) fn has_ended(&self) -> bool {
        self.ended
    }

    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// Uses up `count` bytes, counting the lines that end in them.
    pub(super) fn advance(&mut self, count: usize) {
        let used = &self.bytes[self.start..][..count];
        let ends = memchr::memchr2_iter(b'\n', b'\r', used);
        let is_second_half = |&at: &usize| used[..=at].ends_with(b"\r\n");
        self.line += ends.filter(|at| !is_second_half(at)).count() as u64;
        self.after_return |= used.ends_with(b"\r");
        self.start += count;
        self.skip_line_feed();
    }

    /// The next line without its line end, or up to `most` bytes of it, if that has all arrived.
    #[inline]
    pub(super) fn peek_line(&self, most: usize) -> Option<Line<'_>> {
        let window = &self.rest()[..self.rest().len().min(most)];
        let (length, is_complete) = match memchr::memchr2(b'\n', b'\r', window) {
            Some(length) => (length, true),
            None if window.len() == most => (cut(window), false),
            None if self.ended && !window.is_empty() => (window.len(), true),
            None => return None,
        };
        let text = &window[..length];
        Some(Line { text, is_complete })
    }

    /// Uses up the `length` bytes of a line from [`Buffer::peek_line`], and its line end.
    #[inline]
    pub(super) fn take_line(&mut self, length: usize, is_complete: bool) {
        self.start += length;
        if is_complete && let Some(&end) = self.rest().first() {
            self.start += 1;
            self.line += 1;
            self.after_return = end == b'\r';
            self.skip_line_feed();
        }
    }

    /// Uses up `count` whole lines, which take `length` bytes and end in line feeds.
    pub(super) fn take_lines(&mut self, length: usize, count: usize) {
        self.start += length;
        self.line += count as u64;
    }

    #[inline]
    fn skip_line_feed(&mut self) {
        if self.after_return && self.start < self.end {
            self.start += usize::from(self.bytes[self.start] == b'\n');
            self.after_return = false;
        }
    }
}

/// Where to cut a long line so that no word is split.
fn cut(window: &[u8]) -> usize {
    let after = |marks: &[u8]| window.iter().rposition(|byte| marks.contains(byte));
    let full_width_comma = || memchr::memmem::rfind(window, "，".as_bytes()).map(|at| at + 2);
    (after(b",])}").or_else(full_width_comma))
        .or_else(|| after(b" \t;|"))
        .map_or(window.len(), |at| at + 1)
}
