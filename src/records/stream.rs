//! One source from start to end. Its first lines choose JSON, CSV or plain text.

use std::io::Read;

use super::buffer::{Buffer, Line, PART};
use super::collector::{Collector, Halt, Pause};
use super::csv::Csv;
use super::fields::as_text;
use super::goals::{Goals, Start};
use super::json::Json;
use super::names::has_goal_as_comment;
use super::options::{Field, Options};
use super::preamble::{Choice, Preamble};
use super::template::Template;
use crate::text::lines::LineReader;
use crate::text::one_pass;
use crate::text::written::Item;

pub(super) struct Stream<'a> {
    buffer: Buffer<'a>,
    format: Format,
    plain: LineReader,
    /// The last line of plain text has not ended yet.
    in_line: bool,
    goals: Goals,
    /// A notice that the first line may be a header, due once a second record shows rows below it.
    header_notice: Option<(u64, String)>,
    pub(super) records_made: usize,
}

enum Format {
    Unknown(Box<Preamble>),
    Plain,
    Json(Json),
    Csv(Box<Csv>),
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
            header_notice: None,
            records_made: 0,
        }
    }

    /// Fills an empty collector, or gives fewer records rather than wait for input while it holds one.
    pub(super) fn read(&mut self, options: &Options, out: &mut Collector) -> Result<Pause, Halt> {
        let pause = self.fill(options, out);
        self.records_made += out.records.len();
        if let Some((line, notice)) = self.header_notice.take_if(|_| self.records_made > 1) {
            out.notice(line, notice);
        }
        pause
    }

    fn fill(&mut self, options: &Options, out: &mut Collector) -> Result<Pause, Halt> {
        loop {
            let Self { buffer, goals, .. } = self;
            let pause = match &mut self.format {
                _ if out.room() == 0 => return Ok(Pause::Ready),
                Format::Unknown(_) => self.choose_format(options, out)?,
                Format::Plain => self.read_line(options, out)?,
                Format::Json(json) => json.read_item(buffer, goals, options, out)?,
                Format::Csv(table) => table.read_row(buffer, goals, options, out)?,
            };
            match pause {
                Pause::Ready => {}
                Pause::NeedsMore if out.records.is_empty() => self.buffer.fill()?,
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

    /// Looks at one more line for a sign of the format.
    fn choose_format(&mut self, options: &Options, out: &mut Collector) -> Result<Pause, Halt> {
        let Self { format: Format::Unknown(preamble), buffer, plain, goals, .. } = self else {
            return Ok(Pause::Ready);
        };
        self.format = match preamble.choose(buffer, plain, options)? {
            Choice::NeedsMore => return Ok(Pause::NeedsMore),
            Choice::Taken => return Ok(Pause::Ready),
            Choice::NotYet => {
                let Some(Line { text, .. }) = buffer.peek_line(PART) else {
                    return Ok(Pause::NeedsMore);
                };
                let (line, length, text) = (buffer.line(), text.len(), as_text(text));
                notice_goal_comment(line, &text, out);
                if let Err(limit) =
                    plain.read(line, &text, true, &mut |at, item| preamble.hold(at, item))
                {
                    preamble.release(goals, out);
                    return Err(Halt::at(line, limit));
                }
                buffer.take_line(length, true);
                return Ok(Pause::Ready);
            }
            Choice::Plain => {
                self.header_notice = preamble.header_notice.take();
                preamble.release(goals, out);
                Format::Plain
            }
            Choice::Json => {
                preamble.close(None, plain, goals, out);
                Format::Json(Json::default())
            }
            Choice::Csv(line, table) => {
                preamble.close(Some(line), plain, goals, out);
                Format::Csv(table)
            }
        };
        Ok(Pause::Ready)
    }

    /// Reads a line of plain text, and any after it that are written the same way.
    fn read_line(&mut self, options: &Options, out: &mut Collector) -> Result<Pause, Halt> {
        let (line, is_plain) = (self.buffer.line(), self.goals.is_plain());
        let mut report = |line, item| self.goals.push(line, item, out);
        let Line { text, is_complete } = match self.buffer.peek_line(PART) {
            Some(line) => line,
            None if !self.buffer.has_ended() => return Ok(Pause::NeedsMore),
            None if self.in_line => Line { text: b"", is_complete: true },
            None => {
                self.plain.finish(&mut report);
                return Ok(Pause::Finished);
            }
        };
        let stands_alone = is_complete && self.plain.is_idle();
        if stands_alone && text.is_empty() {
            self.buffer.take_line(0, true);
            return Ok(Pause::Ready);
        }
        if stands_alone && let Some(board) = one_pass::read(text, options.shape()) {
            report(line, Item::Value(Ok(board)));
            // If that board took the goal in force, others like it will do the same.
            let last = out.records.last().and_then(|last| last.puzzle.as_ref().ok());
            let template = (last.filter(|_| is_plain))
                .and_then(|puzzle| Template::of(self.buffer.rest(), text.len(), puzzle));
            self.buffer.take_line(text.len(), true);
            if let Some(template) = template {
                template.read_lines(&mut self.buffer, out);
            }
            return Ok(Pause::Ready);
        }
        let (length, text) = (text.len(), as_text(text));
        self.plain.read(line, &text, is_complete, &mut report).map_err(|it| Halt::at(line, it))?;
        notice_goal_comment(line, &text, out);
        self.in_line = !is_complete;
        self.buffer.take_line(length, is_complete);
        Ok(Pause::Ready)
    }
}

fn notice_goal_comment(line: u64, text: &str, out: &mut Collector) {
    if has_goal_as_comment(text) {
        out.notice(line, "this is a comment, so it labels no goal: write `goal:` instead");
    }
}
