//! One source from start to end. Its first lines choose JSON, CSV or plain text.

use std::io::Read;
use std::ops::ControlFlow;

use super::buffer::{Buffer, Line, PART};
use super::collector::{Collector, Pause, ReadError, Record};
use super::fields::{Fields, Id, as_text};
use super::goals::{Goals, Start};
use super::options::{Field, Options};
use super::preamble::Format;
use super::template;
use crate::input::board::label::heading_as_label;
use crate::input::board::lines::{LineReader, MAX_RECORD, no_board, too_long};
use crate::input::board::one_pass;
use crate::input::board::written::Item;

pub(super) struct Stream<'a> {
    buffer: Buffer<'a>,
    format: Format,
    plain: LineReader,
    /// The last line of plain text has not ended yet.
    in_line: bool,
    goals: Goals,
    pub(super) records_made: usize,
}

impl<'a> Stream<'a> {
    /// `lone` is a board from an earlier source that waits for its goal.
    pub(super) fn new(
        bytes: Box<dyn Read + Send + 'a>,
        lone: Option<Start>,
        options: &Options,
    ) -> Self {
        Self {
            buffer: Buffer::new(bytes),
            format: Format::Unknown(Box::default()),
            plain: LineReader::new(options.shape()),
            in_line: false,
            goals: Goals::new(options, lone),
            records_made: 0,
        }
    }

    /// Fills an empty collector, or gives fewer records rather than wait for input while it holds
    /// one.
    pub(super) fn read(
        &mut self,
        options: &Options,
        out: &mut Collector,
    ) -> Result<Pause, ReadError> {
        let pause = self.fill(options, out);
        self.records_made += out.records.len() + usize::from(!out.run.is_empty());
        if let Format::Plain(notice) = &mut self.format
            && let Some((line, notice)) = notice.take_if(|_| self.records_made > 1)
        {
            out.notice(line, notice);
        }
        pause
    }

    fn fill(&mut self, options: &Options, out: &mut Collector) -> Result<Pause, ReadError> {
        loop {
            let Self { buffer, plain, goals, .. } = self;
            let pause = match &mut self.format {
                _ if out.room() == 0 => return Ok(Pause::Ready),
                Format::Unknown(start) => {
                    match start.read_line(buffer, plain, goals, options, out)? {
                        ControlFlow::Continue(pause) => pause,
                        ControlFlow::Break(format) => {
                            self.format = format;
                            Pause::Ready
                        }
                    }
                }
                Format::Plain(_) => self.read_line(options, out)?,
                Format::Json(json) => json.read_item(buffer, goals, options, out)?,
                Format::Csv(table) => table.read_row(buffer, goals, options, out),
                Format::Answers => self.read_answer(out)?,
            };
            match pause {
                Pause::Ready => {}
                Pause::NeedsMore if out.records.is_empty() => self
                    .buffer
                    .fill()
                    .map_err(|it| out.fault(None, format!("cannot be read: {it}")))?,
                _ => return Ok(pause),
            }
        }
    }

    /// Settles what is waiting, but gives up a lone board if another source may have its goal.
    pub(super) fn finish(&mut self, has_next: bool, out: &mut Collector) -> Option<Start> {
        let lone = (has_next && self.records_made == 0).then(|| self.goals.lend()).flatten();
        self.goals.finish(out);
        lone
    }

    pub(super) fn may_have_ids(&self) -> bool {
        match &self.format {
            Format::Json(_) => true,
            Format::Csv(table) => table.columns.place(Field::Id).is_some(),
            _ => false,
        }
    }

    /// Reads a line that is an answer, perhaps after its board's number.
    fn read_answer(&mut self, out: &mut Collector) -> Result<Pause, ReadError> {
        let line = self.buffer.line();
        let text = match self.buffer.peek_line(MAX_RECORD) {
            Some(Line { text, is_complete: true }) => text,
            Some(_) => return Err(out.fault(line, too_long("line"))),
            None if self.buffer.has_ended() => return Ok(Pause::Finished),
            None => return Ok(Pause::NeedsMore),
        };
        let whole = as_text(text);
        let (id, moves) = numbered(&whole).unzip();
        let (id, moves) =
            (id.map(|id| Id::from_json(id.to_string().as_bytes())), moves.unwrap_or(&whole));
        let fields =
            Fields { id, moves: Some(moves.into()), lacks_board: true, ..Fields::default() };
        out.records.push(Record { line, puzzle: Err(no_board()), fields: Some(Box::new(fields)) });
        self.buffer.take_line(text.len(), true);
        Ok(Pause::Ready)
    }

    /// Reads a line of plain text, and any after it that are written the same way.
    fn read_line(&mut self, options: &Options, out: &mut Collector) -> Result<Pause, ReadError> {
        let line = self.buffer.line();
        let Line { text, is_complete } = match self.buffer.peek_line(PART) {
            Some(line) => line,
            None if !self.buffer.has_ended() => return Ok(Pause::NeedsMore),
            None if self.in_line => Line { text: b"", is_complete: true },
            None => {
                self.plain.finish(&mut |line, item| self.goals.push(line, item, out));
                return Ok(Pause::Finished);
            }
        };
        self.goals.note_pieces(line, text);
        let (length, stands_alone) = (text.len(), is_complete && self.plain.is_idle());
        if stands_alone && let Some(board) = one_pass::read(text, options.shape()) {
            self.goals.push(line, Item::Value(Ok(board)), out);
            // If that board took the goal in force, others like it will do the same.
            let last = out
                .records
                .last()
                .filter(|last| last.line == line && !options.pairs && !options.pieces);
            if let Some(&Ok(puzzle)) = last.map(|last| &last.puzzle) {
                template::read_more(length, puzzle, &mut self.buffer, out);
            }
        } else if !stands_alone || length > 0 {
            let text = as_text(text);
            let text = heading_as_label(&text);
            self.goals.read_comment(line, text, options);

            let mut report = |line, item| self.goals.push(line, item, out);
            self.plain
                .read(line, text, is_complete, &mut report)
                .map_err(|it| out.fault(line, it))?;
            self.in_line = !is_complete;
        }
        self.buffer.take_line(length, is_complete);
        Ok(Pause::Ready)
    }
}

/// The number and the answer of a line such as `2. RD` or `Board 2: RD`. In `1. R 2. D` the numbers
/// count moves.
fn numbered(line: &str) -> Option<(u32, &str)> {
    const MARKS: [char; 3] = ['.', ')', ':'];
    let (label, answer) = line.split_once(MARKS)?;
    let word = label.trim_end_matches(|c: char| c.is_ascii_digit());
    let number: u32 = label[word.len()..].parse().ok()?;
    let word = word.trim_matches([' ', '\t', '#', '(']).to_ascii_lowercase();
    let names_a_board =
        ["", "board", "puzzle", "problem", "question", "q"].contains(&word.as_str());
    let counts_moves =
        number == 1 && MARKS.iter().any(|mark| answer.contains(&format!(" 2{mark} ")));
    (names_a_board && !counts_moves && answer.starts_with([' ', '\t'])).then_some((number, answer))
}
