//! The first lines of a source, while they could be plain text or the titles above records.
//!
//! They are read as plain text straight away, but what is found is held back. The first board
//! settles it, so a program that sends one gets its answer at once.

use std::mem;

use super::buffer::{Buffer, PART};
use super::collector::{BATCH, Collector, Halt};
use super::columns::Columns;
use super::csv::{self, Csv};
use super::fields::as_text;
use super::goals::Goals;
use super::json;
use super::names::{gives_goal, is_meant_as_board};
use super::options::Options;
use crate::text::label::Role;
use crate::text::lines::{LineReader, MAX_RECORD, no_board};
use crate::text::markup::{is_fence, split_comment};
use crate::text::written::Item;

/// The most rows above a CSV header, not counting empty ones, comments and goals.
const MAX_TITLES: usize = 10;

/// What the next line says about the format.
pub(super) enum Choice {
    NeedsMore,
    /// It was a lone `board`, and there is no sign yet.
    Taken,
    /// It is to be read as plain text, and what is found is to be held.
    NotYet,
    Plain,
    Json,
    /// With the line of its header.
    Csv(u64, Box<Csv>),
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
    pub(super) header_notice: Option<(u64, String)>,
}

impl Preamble {
    /// Looks at the next line, and takes it only if it is a header.
    pub(super) fn choose(
        &mut self,
        buffer: &mut Buffer,
        plain: &mut LineReader,
        options: &Options,
    ) -> Result<Choice, Halt> {
        if self.any_board || self.titles > MAX_TITLES || self.held.len() > BATCH {
            return self.plain(options);
        }
        match json::starts_here(buffer) {
            None => return Ok(Choice::NeedsMore),
            Some(true) => return Ok(Choice::Json),
            Some(false) => {}
        }
        let (line, bytes) = match buffer.peek_line(MAX_RECORD) {
            None if !buffer.has_ended() => return Ok(Choice::NeedsMore),
            Some(line) if line.text.contains(&0) => {
                return Err(Halt::new("this is not a text file: save it as CSV, in UTF-8"));
            }
            Some(line) if line.text.is_empty() => return Ok(Choice::NotYet),
            Some(line) if line.is_complete => (buffer.line(), line.text),
            _ => return self.plain(options),
        };
        let Some(joined) = csv::quoted_lines(buffer, bytes.len()) else {
            return Ok(Choice::NeedsMore);
        };
        let table = (joined.len() > bytes.len()).then(|| Csv::under(joined, options)).flatten();
        // Any other header could be a title, as `Source,textbook` is.
        let is_certain = |table: &Csv| table.columns.board_column().is_some();
        let table = table.filter(|table| is_certain(table) && !table.columns.is_label());
        let table = table.or_else(|| Csv::under(bytes, options));
        match table {
            Some(table) if table.columns.is_label() => {
                buffer.take_line(bytes.len(), true);
                plain.finish(&mut |line, item| self.hold(line, item));
                self.hold(line, Item::Label(Role::Start));
                (self.label_line, self.titles, self.header_notice) = (line, 0, None);
                return Ok(Choice::Taken);
            }
            // No title is so long.
            Some(table) if is_certain(&table) || bytes.len() >= PART => {
                buffer.advance(table.header.len());
                return Ok(Choice::Csv(line, table));
            }
            _ => {}
        }
        if let Some((line, table)) = self.proposed.take_if(|(_, table)| table.has_row(bytes)) {
            return Ok(Choice::Csv(line, table));
        }
        let may_be_title = self.note(line, &as_text(bytes), options) && bytes.len() < PART;
        if let Some(table) = table {
            self.proposed = Some((line, table));
        }
        if may_be_title { Ok(Choice::NotYet) } else { self.plain(options) }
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
        if !options.columns.is_empty() {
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
    fn plain(&mut self, options: &Options) -> Result<Choice, Halt> {
        match self.widest.take() {
            Some((line, names)) => Err(Halt::at(line, Columns::new(names, options).lack())),
            None if options.columns.is_empty() || self.held.is_empty() => Ok(Choice::Plain),
            None => Err(Halt::new("--field names a column, and there is no header")),
        }
    }

    pub(super) fn hold(&mut self, line: u64, item: Item) {
        self.any_board |= item.is_board() && !self.awaits_goal();
        self.held.push((line, item));
    }

    fn awaits_goal(&self) -> bool {
        matches!(self.held.last(), Some((_, Item::Label(Role::Goal))))
    }

    /// Hands everything on as plain text, but for the titles above a lone `board`.
    pub(super) fn release(&mut self, goals: &mut Goals, out: &mut Collector) {
        let titles = self.held.iter().take_while(|(line, _)| *line < self.label_line).count();
        let below = self.held.split_off(titles);
        self.pass_titles(Some(self.label_line), goals, out);
        for (line, item) in below {
            goals.push(line, item, out);
        }
    }

    /// Hands on what matters to the records below. JSON has no header, and so no titles.
    pub(super) fn close(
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
            if !is_below {
                out.notice(line, format!("this is skipped as a title, since {cause}"));
            } else if mem::replace(&mut refused, line) != line {
                // A row may have been found as several things, and gets one result.
                out.refuse(line, cause);
            }
        }
    }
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
    (count == 0 && names.len() > 1 && names.iter().all(is_name))
        .then(|| "if this line is a header, name its boards with --field board=COLUMN".into())
}
