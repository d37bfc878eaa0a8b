//! One source from start to end. Its first lines choose JSON, CSV or plain text.

use std::fs::File;
use std::io::{self, Cursor};
use std::mem;

use tilebase::{BoardReader, Found};

use super::arguments::Origin;
use super::buffer::{Buffer, Line, Stream};
use super::csv::Csv;
use super::json::{self, Json};
use super::names::has_goal_as_comment;
use super::pairing::{Pairing, Start, bad};
use super::titles::Titles;
use super::{BATCH, InputError, Options, Record};

pub(super) struct Source {
    buffer: Buffer,
    format: Format,
    plain: BoardReader,
    /// The last line of plain text has not ended yet.
    in_line: bool,
    pairing: Pairing,
    options: Options,
    /// The first line whose comment is only a goal's label, and whether that has been told.
    goal_comment: Option<u64>,
    has_noticed: bool,
    any_record: bool,
    /// Whether a later source could give the goal of a board that is alone in this one.
    pub(super) has_next: bool,
    /// That board, once the source is finished.
    pub(super) lone: Option<Start>,
}

enum Format {
    Unknown(Box<Titles>),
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
    NotText,
    AtLine(u64, String),
}

impl Failure {
    fn at<Cause: ToString>(line: u64) -> impl Fn(Cause) -> Self {
        move |cause| Self::AtLine(line, cause.to_string())
    }

    pub(super) fn named(self, source: &str) -> InputError {
        match self {
            Self::Io(error) => InputError::at(source, format_args!("cannot be read: {error}")),
            Self::NotText => {
                InputError::at(source, "this is not a text file: save it as CSV, in UTF-8")
            }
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
            format: Format::Unknown(Box::default()),
            plain: BoardReader::new(options.shape()),
            in_line: false,
            pairing: Pairing::new(options),
            options: options.clone(),
            goal_comment: None,
            has_noticed: false,
            any_record: false,
            has_next: false,
            lone: None,
        }
    }

    /// Adds about a batch of records, or fewer rather than wait for input while it holds one.
    pub(super) fn read(&mut self, out: &mut Vec<Record>) -> Result<Status, Failure> {
        while out.len() < BATCH {
            let status = match self.format {
                Format::Unknown(_) => self.choose_format(out)?,
                Format::Plain => self.read_lines(out)?,
                Format::Json(_) | Format::Csv(_) => self.read_record(out)?,
                Format::Boards(_) => self.read_arguments(out)?,
            };
            self.any_record |= !out.is_empty();
            match status {
                Status::Going => {}
                Status::NeedsMore if out.is_empty() => self.buffer.fill().map_err(Failure::Io)?,
                Status::NeedsMore => break,
                Status::Finished => {
                    if self.has_next && !self.any_record {
                        self.lone = self.pairing.lend();
                    }
                    self.pairing.finish(out);
                    return Ok(Status::Finished);
                }
            }
        }
        Ok(Status::Going)
    }

    /// Starts with a board from an earlier source that waits for its goal.
    pub(super) fn adopt(&mut self, start: Option<Start>) {
        self.pairing.adopt(start);
    }

    /// Once at most, the line of a comment that was probably meant to label a goal.
    pub(super) fn take_goal_comment(&mut self) -> Option<u64> {
        let line = self.goal_comment.filter(|_| !self.has_noticed)?;
        self.has_noticed = true;
        Some(line)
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
        let Format::Unknown(titles) = &mut self.format else {
            return Ok(Status::Going);
        };
        match json::starts_here(&self.buffer) {
            None => return Ok(Status::NeedsMore),
            // A sentence above the JSON is reported, but a label such as `boards =` is not.
            Some(true) => return Ok(self.choose_records(Format::Json(Json::default()), 0, out)),
            Some(false) => {}
        }
        let (bytes, line) = match self.buffer.peek_line() {
            None if !self.buffer.has_ended() => return Ok(Status::NeedsMore),
            Some(line) if line.text.contains(&0) => return Err(Failure::NotText),
            Some(line) if line.is_complete => (line.text, self.buffer.line()),
            _ => return Ok(self.choose_plain(out)),
        };
        let (text, length) = (String::from_utf8_lossy(bytes), bytes.len());
        let is_remark = text.starts_with("# ") || text.starts_with("##") || text.starts_with("//");
        let table = (!is_remark).then(|| Csv::under(&text, self.options.extra));
        let table = match table.flatten() {
            Some(table) if table.is_label() => {
                self.buffer.take_line(length, true);
                self.choose_records(Format::Unknown(Box::default()), line, out);
                // The plain reader has not seen this line, and must still count it.
                self.plain.read_line(b"", |_, _| {}).map_err(Failure::at(line))?;
                self.pairing.push(line, Found::StartLabel, out);
                return Ok(Status::Going);
            }
            Some(table) if table.is_certain() => {
                self.buffer.take_line(length, true);
                return Ok(self.choose_records(Format::Csv(table), line, out));
            }
            table => table,
        };
        if let Some((at, table)) = titles.confirm(&text) {
            return Ok(self.choose_records(Format::Csv(table), at, out));
        }
        if !titles.admit(line, &text) {
            return Ok(self.choose_plain(out));
        }

        if self.goal_comment.is_none() && has_goal_as_comment(bytes) {
            self.goal_comment = Some(line);
        }
        let read = self.plain.read_line(bytes, |line, found| titles.hold(line, found));
        if let Some(table) = table {
            titles.propose(line, table);
        }
        self.buffer.take_line(length, true);
        if titles.is_plain() || read.is_err() {
            self.choose_plain(out);
            read.map_err(Failure::at(line))?;
        }
        Ok(Status::Going)
    }

    fn choose_plain(&mut self, out: &mut Vec<Record>) -> Status {
        if let Format::Unknown(titles) = &mut self.format {
            titles.release(&mut self.pairing, out);
        }
        self.format = Format::Plain;
        Status::Going
    }

    fn choose_records(&mut self, format: Format, last_title: u64, out: &mut Vec<Record>) -> Status {
        if let Format::Unknown(mut titles) = mem::replace(&mut self.format, format) {
            self.plain.finish(|line, found| titles.hold(line, found));
            titles.close(last_title, &mut self.pairing, out);
        }
        Status::Going
    }

    /// Reads plain text until the batch is full or the buffer is empty.
    fn read_lines(&mut self, out: &mut Vec<Record>) -> Result<Status, Failure> {
        while out.len() < BATCH {
            // Short runs stay in the nearest cache.
            let most = (BATCH - out.len()).min(128);
            let (length, run) = self.plain.read_run(self.buffer.rest(), most);
            if length > 0 {
                self.pairing.push_run(self.buffer.line(), run, out);
                self.buffer.take_lines(length, run.len());
                continue;
            }
            let mut report = |line, found| self.pairing.push(line, found, out);
            let Line { text, is_complete } = match self.buffer.peek_line() {
                Some(line) => line,
                None if !self.buffer.has_ended() => return Ok(Status::NeedsMore),
                None if self.in_line => Line { text: b"", is_complete: true },
                None => {
                    self.plain.finish(report);
                    return Ok(Status::Finished);
                }
            };
            if self.goal_comment.is_none() && has_goal_as_comment(text) {
                self.goal_comment = Some(self.buffer.line());
            }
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
            let (start, goal) = values.read(line, &self.options).map_err(Failure::at(line))?;
            self.pairing.push_record(start, goal.as_ref(), out);
        }
        self.buffer.advance(length);
        Ok(Status::Going)
    }
}
