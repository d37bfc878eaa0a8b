//! One source from start to end. Its first lines choose JSON, CSV or plain text.

use std::io::Read;
use std::mem;

use super::buffer::{Buffer, Line, PART};
use super::collector::{Collector, Halt, Pause};
use super::csv::Csv;
use super::fields::as_text;
use super::goals::{Goals, Start};
use super::json::Json;
use super::names::has_goal_as_comment;
use super::options::Options;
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
    records_made: usize,
}

enum Format {
    Unknown(Box<Preamble>),
    Plain,
    Json(Json),
    Csv(Box<Csv>),
    /// Texts that are a board each, in the place of bytes.
    Boards(Vec<String>),
}

impl<'a> Stream<'a> {
    /// `lone` is a board from an earlier source that waits for its goal.
    pub(super) fn new(
        bytes: Box<dyn Read + Send + 'a>,
        boards: Option<Vec<String>>,
        lone: Option<Start>,
        options: &Options,
    ) -> Self {
        Self {
            buffer: Buffer::new(bytes),
            format: boards.map_or_else(|| Format::Unknown(Box::default()), Format::Boards),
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
                Format::Boards(boards) => {
                    let boards = mem::take(boards);
                    self.read_boards(&boards, options, out)?
                }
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
            Format::Csv(table) => table.has_ids(),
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
                let (line, mut hold) = (buffer.line(), |line, item| preamble.hold(line, item));
                let read = read_plain(plain, line, text, true, &mut hold);
                buffer.take_line(text.len(), true);
                if read.is_err() {
                    preamble.release(goals, out);
                }
                return notice_goal_comment(read?, line, out);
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
        let has_goal_comment = read_plain(&mut self.plain, line, text, is_complete, &mut report)?;
        self.in_line = !is_complete;
        self.buffer.take_line(text.len(), is_complete);
        notice_goal_comment(has_goal_comment, line, out)
    }

    fn read_boards(
        &mut self,
        boards: &[String],
        options: &Options,
        out: &mut Collector,
    ) -> Result<Pause, Halt> {
        if !options.columns.is_empty() {
            return Err(Halt::new("--field names a column, and these boards are in no table"));
        }
        let mut report = |place, item| self.goals.push(place, item, out);
        for (place, board) in (1..).zip(boards) {
            for text in board.lines() {
                read_plain(&mut self.plain, place, text.as_bytes(), true, &mut report)?;
            }
            self.plain.finish(&mut report);
        }
        Ok(Pause::Finished)
    }
}

/// Reads a line the general way, and tells whether its comment is only a goal's label.
fn read_plain(
    plain: &mut LineReader,
    line: u64,
    bytes: &[u8],
    ends_line: bool,
    report: &mut dyn FnMut(u64, Item),
) -> Result<bool, Halt> {
    let text = as_text(bytes);
    plain.read(line, &text, ends_line, report).map_err(|limit| Halt::at(line, limit))?;
    Ok(has_goal_as_comment(&text))
}

fn notice_goal_comment(is_due: bool, line: u64, out: &mut Collector) -> Result<Pause, Halt> {
    if is_due {
        out.notice(line, "this is a comment, so it labels no goal: write `goal:` instead");
    }
    Ok(Pause::Ready)
}
