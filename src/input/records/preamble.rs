//! The first lines of a source, while they could be plain text or the titles above records.
//!
//! They are read as plain text straight away, but what is found is held back. The first board
//! settles it, so a program that sends one gets its answer at once.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use super::buffer::{Buffer, PART};
use super::collector::{BATCH, Collector, Pause, ReadError};
use super::columns::Columns;
use super::csv::{self, Csv};
use super::fields::as_text;
use super::goals::Goals;
use super::json::{self, Json};
use super::names::{gives_goal, is_meant_as_board};
use super::options::{ExtraFields, Options};
use crate::input::board::label::{Role, heading_as_label};
use crate::input::board::lines::{LineReader, MAX_RECORD, no_board};
use crate::input::board::markup::{is_fence, split_comment};
use crate::input::board::written::Item;

/// The most rows above a CSV header, not counting empty ones, comments and goals.
const MAX_TITLES: usize = 10;

pub(super) enum Format {
    Unknown(Box<Preamble>),
    /// With a notice that the first line may be a header, due once there is a second record.
    Plain(Option<(u64, String)>),
    Json(Json),
    Csv(Box<Csv>),
    /// An answer on each line, with no board.
    Answers,
}

#[derive(Default)]
pub(super) struct Preamble {
    held: Vec<(u64, Item)>,
    titles: usize,
    any_board: bool,
    /// The lines that are meant to give a goal, as a title such as `Final exam` is not.
    goal_lines: Vec<u64>,
    /// The lines that are more like a mistyped board than a title.
    board_lines: Vec<u64>,
    /// The line of a lone `board`, which has titles above it and plain text below.
    label_line: u64,
    /// A line that is a header if a row with a board follows it.
    proposed: Option<(u64, Box<Csv>)>,
    /// The line with the most fields, to be shown if a column that was asked for is nowhere.
    widest: Option<(u64, Vec<String>)>,
    /// A notice about the first line, for plain text.
    header_notice: Option<(u64, String)>,
}

impl Preamble {
    /// Reads one more line, or breaks off with the format once that is known.
    pub(super) fn read_line(
        &mut self,
        buffer: &mut Buffer,
        plain: &mut LineReader,
        goals: &mut Goals,
        options: &Options,
        out: &mut Collector,
    ) -> Result<ControlFlow<Format, Pause>, ReadError> {
        if self.any_board || self.titles > MAX_TITLES || self.held.len() > BATCH {
            return self.plain(goals, options, out).map(Break);
        }
        if options.extra == ExtraFields::Answers && buffer.line() == 1 {
            if !buffer.has_ended() && buffer.rest().len() < PART {
                return Ok(Continue(Pause::NeedsMore));
            } else if has_bare_answers(buffer.rest(), options) {
                return Ok(Break(Format::Answers));
            }
        }
        match json::starts_here(buffer) {
            None => return Ok(Continue(Pause::NeedsMore)),
            Some(true) => {
                self.close(None, plain, goals, out);
                return Ok(Break(Format::Json(Json::default())));
            }
            Some(false) => {}
        }
        let (line, bytes) = match buffer.peek_line(MAX_RECORD) {
            None if !buffer.has_ended() => return Ok(Continue(Pause::NeedsMore)),
            Some(line) if line.text.contains(&0) => {
                return Err(out.fault(None, "this is not a text file: save it as CSV, in UTF-8"));
            }
            Some(line) if line.is_complete => (buffer.line(), line.text),
            _ => return self.plain(goals, options, out).map(Break),
        };
        let Some(joined) = csv::quoted_lines(buffer, bytes.len()) else {
            return Ok(Continue(Pause::NeedsMore));
        };
        let table = (joined.len() > bytes.len()).then(|| Csv::under(joined, options)).flatten();
        // Any other header could be a title, as `Source,textbook` is.
        let is_certain =
            |table: &Csv| table.columns.board_column().is_some() || table.columns.has_answers_only;
        let table = table.filter(|table| is_certain(table) && !table.columns.is_label());
        let table = table.or_else(|| Csv::under(bytes, options));
        match table {
            Some(table) if table.columns.is_label() => {
                buffer.take_line(bytes.len(), true);
                plain.finish(&mut |line, item| self.hold(line, item));
                self.hold(line, Item::Label(Role::Start));
                (self.label_line, self.titles, self.header_notice) = (line, 0, None);
                return Ok(Continue(Pause::Ready));
            }
            // No title is so long.
            Some(table) if is_certain(&table) || bytes.len() >= PART => {
                buffer.advance(table.header.len());
                self.close(Some(line), plain, goals, out);
                return Ok(Break(Format::Csv(table)));
            }
            _ => {}
        }
        if let Some((line, table)) = self.proposed.take_if(|(_, table)| table.has_row(bytes)) {
            self.close(Some(line), plain, goals, out);
            return Ok(Break(Format::Csv(table)));
        }
        let text = as_text(bytes);
        let text = heading_as_label(&text);
        if !self.note(line, text, options) || bytes.len() >= PART {
            return self.plain(goals, options, out).map(Break);
        }
        self.proposed = table.map(|table| (line, table)).or(self.proposed.take());
        goals.read_comment(line, text, options);
        goals.note_pieces(line, bytes);
        if let Err(limit) = plain.read(line, text, true, &mut |at, item| self.hold(at, item)) {
            self.release(goals, out);
            return Err(out.fault(line, limit));
        }
        buffer.take_line(bytes.len(), true);
        Ok(Continue(Pause::Ready))
    }

    /// Notes what a line is like, and tells whether it may stand above a header.
    fn note(&mut self, line: u64, text: &str, options: &Options) -> bool {
        let (code, _) = split_comment(text);
        if is_fence(text) || !code.contains(char::is_alphanumeric) {
            return true;
        }
        let gives_goal = gives_goal(text);
        if gives_goal {
            self.goal_lines.push(line);
        }
        if gives_goal || self.awaits_goal() {
            return true;
        }
        self.titles += 1;
        if options.names_a_column() {
            let names = csv::names_in(text);
            if self.widest.as_ref().is_none_or(|(_, widest)| names.len() > widest.len()) {
                self.widest = Some((line, names));
            }
        } else if self.titles == 1 && self.label_line == 0 {
            self.header_notice = header_notice(&csv::names_in(code)).map(|notice| (line, notice));
        }
        let is_board = is_meant_as_board(code);
        if is_board {
            self.board_lines.push(line);
        }
        !(is_board && self.titles == 1)
    }

    /// Plain text, unless a column was asked for.
    fn plain(
        &mut self,
        goals: &mut Goals,
        options: &Options,
        out: &mut Collector,
    ) -> Result<Format, ReadError> {
        match self.widest.take() {
            Some((line, names)) => Err(out.fault(line, Columns::new(names, false, options).lack())),
            None if !options.names_a_column() || self.held.is_empty() => {
                self.release(goals, out);
                Ok(Format::Plain(self.header_notice.take()))
            }
            None => Err(out.fault(None, "--field names a column, and there is no header")),
        }
    }

    fn hold(&mut self, line: u64, item: Item) {
        self.any_board |= item.is_board() && !self.awaits_goal();
        self.held.push((line, item));
    }

    fn awaits_goal(&self) -> bool {
        matches!(self.held.last(), Some((_, Item::Label(Role::Goal))))
    }

    /// Hands everything on as plain text, but for the titles above a lone `board`.
    fn release(&mut self, goals: &mut Goals, out: &mut Collector) {
        let titles = self.held.iter().take_while(|(line, _)| *line < self.label_line).count();
        let below = self.held.split_off(titles);
        self.pass_titles(Some(self.label_line), goals, out);
        for (line, item) in below {
            goals.push(line, item, out);
        }
    }

    /// Hands on what matters to the records below. JSON has no header, and so no titles.
    fn close(
        &mut self,
        header: Option<u64>,
        plain: &mut LineReader,
        goals: &mut Goals,
        out: &mut Collector,
    ) {
        plain.finish(&mut |line, item| self.hold(line, item));
        self.held.retain(|(line, _)| Some(*line) != header);
        self.pass_titles(header.or(Some(self.label_line).filter(|&line| line > 0)), goals, out);
    }

    /// Hands on goals and boards, drops the titles above `header`, and refuses the rest.
    fn pass_titles(&mut self, header: Option<u64>, goals: &mut Goals, out: &mut Collector) {
        let (mut held, mut refused) = (mem::take(&mut self.held).into_iter().peekable(), 0);
        while let Some((line, item)) = held.next() {
            let is_goal_line = self.goal_lines.contains(&line);
            let is_below = header.is_none_or(|header| line > header);
            let cause = match item {
                Item::Label(Role::Goal) => {
                    let is_goal = |(_, next): &(u64, Item)| matches!(next, Item::Value(goal) if goal.is_ok() || is_goal_line);
                    match held.next_if(is_goal) {
                        Some((_, Item::Value(goal))) => goals.goal = goal,
                        _ if is_goal_line => goals.goal = Err(no_board()),
                        _ => {}
                    }
                    continue;
                }
                Item::Value(Err(cause)) if is_goal_line => {
                    goals.goal = Err(cause);
                    continue;
                }
                _ if item.is_board() => {
                    goals.push(line, item, out);
                    continue;
                }
                Item::Value(Err(_)) if !is_below && !self.board_lines.contains(&line) => continue,
                Item::Value(Err(cause)) => cause.to_string(),
                Item::Value(Ok(_)) => "a goal needs the label `goal:`".into(),
                Item::Label(_) if is_below && header.is_some() => no_board().to_string(),
                Item::Label(_) | Item::UnknownLabel { .. } => continue,
            };
            if mem::replace(&mut refused, line) != line {
                // A row may have been found as several things, and gets one result.
                out.refuse(line, cause);
            }
        }
    }
}

/// Whether a source starts with no header and no JSON, and is text.
fn has_bare_answers(start: &[u8], options: &Options) -> bool {
    let lines = start.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    let starts_records = |line: &[u8]| {
        line.starts_with(b"{")
            || line.starts_with(b"[{")
            || line.contains(&0)
            || Csv::under(line, options).is_some()
    };
    !options.names_a_column()
        && !lines.filter(|line| !line.is_empty()).take(MAX_TITLES + 1).any(starts_records)
}

/// What to say of a first line with these fields, if it is more like a header than a board.
fn header_notice(names: &[String]) -> Option<String> {
    let is_word = |name: &&String| name.contains(char::is_alphabetic);
    let numbers = || names.iter().filter(|name| !is_word(name));
    let count = numbers().count();
    // pandas numbers the columns of an array.
    if count >= 6 && numbers().zip(0..).all(|(name, number)| name.parse() == Ok(number)) {
        let last = count - 1;
        return Some(format!("if this line is a header, give --field board=0..{last}"));
    }
    let is_name = |name: &String| name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c));
    (count == 0 && names.len() > 1 && names.iter().all(is_name)).then(|| {
        "if this line is a header, name its boards with --field board=COLUMN, or with \
 board=FIRST..LAST if each column has a cell"
            .into()
    })
}
