//! One source from start to end. Its first lines choose JSON, CSV or plain text.
//!
//! Those lines are read as plain text straight away, but their records are held back while they
//! could still be the titles above a CSV header. The first board settles it, so a program that
//! sends one gets its answer at once.

use std::fs::File;
use std::io::{self, Cursor};

use tilebase::{BoardReader, Found};

use super::arguments::Origin;
use super::buffer::{Buffer, Line, Stream};
use super::csv::Csv;
use super::json::{self, Json};
use super::pairing::{Pairing, bad};
use super::{BATCH, InputError, Options, Record};

/// The most rows above a CSV header, not counting empty ones and comments.
const MAX_TITLES: usize = 10;

pub(super) struct Source {
    buffer: Buffer,
    format: Format,
    plain: BoardReader,
    /// The last line of plain text has not ended yet.
    in_line: bool,
    pairing: Pairing,
    options: Options,
}

enum Format {
    Unknown {
        titles: usize,
        held: Vec<Record>,
    },
    Plain,
    Json(Json),
    Csv(Csv),
    /// Arguments that are a board each. Their line is their place among the arguments.
    Boards(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status {
    Going,
    NeedsMore,
    Finished,
}

/// What is at the front of the buffer, in a format of records.
pub(super) enum Framed {
    /// A record of this many bytes.
    Record(usize),
    /// A fault at this line that belongs to no record.
    Fault(u64, &'static str),
    NeedsMore,
    End,
}

/// An [`InputError`] that does not know the name of its source yet.
#[derive(Debug)]
pub(super) enum Failure {
    Io(io::Error),
    AtLine(u64, String),
}

impl Failure {
    fn at<Cause: ToString>(line: u64) -> impl Fn(Cause) -> Self {
        move |cause| Self::AtLine(line, cause.to_string())
    }

    pub(super) fn named(self, source: &str) -> InputError {
        match self {
            Self::Io(error) => InputError::at(source, format_args!("cannot be read: {error}")),
            Self::AtLine(line, cause) => {
                InputError::at(format_args!("{source}, line {line}"), cause)
            }
        }
    }
}

impl Source {
    pub(super) fn open(origin: &Origin, options: &Options) -> Result<Self, Failure> {
        let stream: Stream = match origin {
            Origin::StandardInput => Box::new(io::stdin()),
            Origin::File(path) => Box::new(File::open(path).map_err(Failure::Io)?),
            Origin::Text(text) => Box::new(Cursor::new(text.clone())),
            Origin::Boards(_) => Box::new(io::empty()),
        };
        let mut source = Self::new(stream, options);
        if let Origin::Boards(boards) = origin {
            source.format = Format::Boards(boards.clone());
        }
        Ok(source)
    }

    pub(super) fn new(stream: Stream, options: &Options) -> Self {
        Self {
            buffer: Buffer::new(stream),
            format: Format::Unknown {
                titles: 0,
                held: Vec::new(),
            },
            plain: BoardReader::new(options.shape()),
            in_line: false,
            pairing: Pairing::new(options),
            options: options.clone(),
        }
    }

    /// Adds about a batch of records, or fewer rather than wait for input while it holds one.
    pub(super) fn read(&mut self, out: &mut Vec<Record>) -> Result<Status, Failure> {
        while out.len() < BATCH {
            let status = match self.format {
                Format::Unknown { .. } => self.choose_format(out)?,
                Format::Plain => self.read_lines(out)?,
                Format::Json(_) | Format::Csv(_) => self.read_record(out)?,
                Format::Boards(_) => self.read_arguments(out)?,
            };
            match status {
                Status::Going => {}
                Status::NeedsMore if out.is_empty() => self.buffer.fill().map_err(Failure::Io)?,
                Status::NeedsMore => break,
                Status::Finished => {
                    self.pairing.finish(out);
                    return Ok(Status::Finished);
                }
            }
        }
        Ok(Status::Going)
    }

    pub(super) fn may_have_ids(&self) -> bool {
        match &self.format {
            Format::Json(_) => true,
            Format::Csv(table) => table.has_ids(),
            _ => false,
        }
    }

    pub(super) fn bytes_read(&self) -> u64 {
        self.buffer.bytes_read()
    }

    /// Looks at one more line for a sign of the format.
    fn choose_format(&mut self, out: &mut Vec<Record>) -> Result<Status, Failure> {
        let Format::Unknown { titles, held } = &mut self.format else {
            return Ok(Status::Going);
        };
        match json::starts_here(&self.buffer) {
            None => return Ok(Status::NeedsMore),
            Some(true) => {
                // A sentence above the JSON is reported, but a label such as `boards =` is not.
                self.plain
                    .finish(|line, found| self.pairing.push(line, found, held));
                out.append(held);
                self.start_records(Format::Json(Json::default()));
                return Ok(Status::Going);
            }
            Some(false) => {}
        }
        let (text, length) = match self.buffer.peek_line() {
            None if !self.buffer.has_ended() => return Ok(Status::NeedsMore),
            Some(line) if line.is_complete => (String::from_utf8_lossy(line.text), line.text.len()),
            _ => return Ok(self.choose_plain(out)),
        };
        let is_remark = text.trim_start().starts_with(['#', '/', '`']);
        if *titles == 0 && !is_remark && is_mostly_tiles(&text) {
            return Ok(self.choose_plain(out));
        }

        let mut any_board = false;
        let read = self
            .plain
            .read_line(self.buffer.rest().split_at(length).0, |line, found| {
                any_board |= matches!(found, Found::Board(_) | Found::Flat(_));
                self.pairing.push(line, found, held);
            });
        *titles += usize::from(!is_remark && text.contains(char::is_alphanumeric));
        let is_plain = any_board || *titles > MAX_TITLES || held.len() > BATCH;
        let table = (!any_board && !text.starts_with("# "))
            .then(|| Csv::under(&text, self.options.extra))
            .flatten();
        let line = self.buffer.line();
        self.buffer.take_line(length, true);
        if let Some(table) = table {
            self.start_records(Format::Csv(table));
        } else if is_plain || read.is_err() {
            self.choose_plain(out);
            read.map_err(Failure::at(line))?;
        }
        Ok(Status::Going)
    }

    fn choose_plain(&mut self, out: &mut Vec<Record>) -> Status {
        if let Format::Unknown { held, .. } = &mut self.format {
            out.append(held);
        }
        self.format = Format::Plain;
        Status::Going
    }

    fn start_records(&mut self, format: Format) {
        self.format = format;
        self.pairing.forget_titles(&self.options);
    }

    /// Reads plain text until the batch is full or the buffer is empty.
    fn read_lines(&mut self, out: &mut Vec<Record>) -> Result<Status, Failure> {
        while out.len() < BATCH {
            let (length, run) = self.plain.read_run(self.buffer.rest(), BATCH - out.len());
            if length > 0 {
                self.pairing.push_run(self.buffer.line(), run, out);
                self.buffer.take_lines(length, run.len());
                continue;
            }
            let mut report = |line, found| self.pairing.push(line, found, out);
            let Line { text, is_complete } = match self.buffer.peek_line() {
                Some(line) => line,
                None if !self.buffer.has_ended() => return Ok(Status::NeedsMore),
                None if self.in_line => Line {
                    text: b"",
                    is_complete: true,
                },
                None => {
                    self.plain.finish(report);
                    return Ok(Status::Finished);
                }
            };
            let read = if is_complete {
                self.plain.read_line(text, &mut report)
            } else {
                self.plain.read_part(text, &mut report)
            };
            read.map_err(Failure::at(self.buffer.line()))?;
            self.in_line = !is_complete;
            self.buffer.take_line(text.len(), is_complete);
        }
        Ok(Status::Going)
    }

    fn read_arguments(&mut self, out: &mut Vec<Record>) -> Result<Status, Failure> {
        if let Format::Boards(boards) = &self.format {
            for (place, board) in (1..).zip(boards) {
                let mut report = |_, found| self.pairing.push(place, found, out);
                for line in board.lines() {
                    let read = self.plain.read_line(line.as_bytes(), &mut report);
                    read.map_err(Failure::at(place))?;
                }
                self.plain.finish(report);
            }
        }
        Ok(Status::Finished)
    }

    /// Reads one JSON item or CSV row.
    fn read_record(&mut self, out: &mut Vec<Record>) -> Result<Status, Failure> {
        let framed = match &mut self.format {
            Format::Json(json) => json.frame(&mut self.buffer),
            Format::Csv(table) => table.frame(&self.buffer),
            _ => Ok(Framed::End),
        };
        let line = self.buffer.line();
        let length = match framed.map_err(Failure::at(line))? {
            Framed::Record(length) => length,
            Framed::Fault(line, cause) => {
                self.pairing.finish(out);
                out.push(bad(line, cause));
                return Ok(Status::Going);
            }
            Framed::NeedsMore => return Ok(Status::NeedsMore),
            Framed::End => return Ok(Status::Finished),
        };
        let text = String::from_utf8_lossy(&self.buffer.rest()[..length]);
        let values = match &self.format {
            Format::Csv(table) => table.values(&text),
            _ => json::values(&text, self.options.extra),
        };
        if let Some(values) = values {
            let (start, goal) = values
                .read(line, &self.options)
                .map_err(Failure::at(line))?;
            self.pairing.push_record(start, goal.as_ref(), out);
        }
        self.buffer.advance(length);
        Ok(Status::Going)
    }
}

/// Whether a line is meant as a board or a row of one, rather than as a title or a date.
fn is_mostly_tiles(line: &str) -> bool {
    let digits = line.matches(char::is_numeric).count();
    let is_year = |number: &str| number.len() == 4 && number.starts_with("20");
    let is_dated = digits > 4 && line.split(|c: char| !c.is_ascii_digit()).any(is_year);
    digits >= 3 && digits > line.matches(char::is_alphabetic).count() && !is_dated
}
