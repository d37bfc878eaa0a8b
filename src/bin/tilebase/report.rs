//! A batch's results and errors, kept in step on their way out.

use std::collections::BTreeSet;

use crate::console;
use crate::failure::{Failure, Result, Status};
use crate::output::Output;
use crate::unsolvable::Unsolvable;

/// The results of one batch.
#[derive(Default)]
pub struct Report {
    pub text: String,
    errors: Vec<Located>,
    status: Status,
    pub unsolvable: Unsolvable,
    has_answer: bool,
}

struct Located {
    /// Its place in the report's text.
    offset: usize,
    /// Which record it is about, ready to go before the cause.
    prefix: String,
    failure: Failure,
}

impl Report {
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Notes that something was answered, and gives the text to append that to.
    #[inline]
    pub fn answer(&mut self, status: Status) -> &mut String {
        self.raise(status);
        self.has_answer = true;
        &mut self.text
    }

    /// Adds a record's failure for standard error, after the text so far.
    pub fn error(&mut self, source: &str, line: u64, failure: Failure) {
        let is_about_a_table = failure.status == Status::Blocked && failure.is_general;
        let is_the_only_line = (source, line) == ("argument", 1);
        let prefix = match is_about_a_table || is_the_only_line {
            true => String::new(),
            false => format!("{source}, line {line}: "),
        };
        self.raise(failure.status);
        self.errors.push(Located { offset: self.text.len(), prefix, failure });
    }
}

/// Writes reports to the output and to standard error.
pub struct Printer {
    output: Output,
    /// It goes out with the first results, so that a closed pipe still hears their status.
    header: String,
    /// What each result begins with, to be left off the first.
    separator: &'static str,
    /// The general failures that have been told.
    told: BTreeSet<String>,
    status: Status,
    unsolvable: Unsolvable,
    has_answer: bool,
}

impl Printer {
    pub fn new(output: Output, header: &str, separator: &'static str) -> Self {
        let header = header.to_owned();
        let (told, status, unsolvable, has_answer) = Default::default();
        Self { output, header, separator, told, status, unsolvable, has_answer }
    }

    pub fn is_terminal(&self) -> bool {
        self.output.is_terminal()
    }

    pub fn print(&mut self, report: &Report) {
        self.status = self.status.max(report.status);
        self.has_answer |= report.has_answer;
        self.unsolvable.merge(&report.unsolvable);
        self.write_header();
        let mut written = 0;
        for Located { offset, prefix, failure } in &report.errors {
            if self.told.contains(&failure.message) {
                continue;
            }
            self.write(&report.text[written..*offset]);
            written = *offset;
            console::error(&format!("{prefix}{}", failure.message));
            self.told.extend(failure.is_general.then(|| failure.message.clone()));
        }
        self.write(&report.text[written..]);
    }

    pub fn finish(mut self) -> Result<Status> {
        self.write_header();
        // A file of nothing but errors must not take the place of good results.
        if self.has_answer || self.status < Status::Invalid || !self.output.replaces_a_file() {
            self.output.finish()?;
        }
        self.unsolvable.notice().inspect(|notice| console::notice(notice));
        Ok(self.status)
    }

    fn write_header(&mut self) {
        if !self.header.is_empty() {
            self.output.write(std::mem::take(&mut self.header));
        }
    }

    fn write(&mut self, text: &str) {
        if !text.is_empty() {
            let separator = std::mem::take(&mut self.separator);
            self.output.write(text.strip_prefix(separator).unwrap_or(text));
            self.output.exit_if_closed(self.status);
        }
    }
}
