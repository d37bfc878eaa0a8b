//! Grades the records of one file, and writes the results.

use std::sync::Arc;
use std::time::Duration;

use tilebase::records::{Batch, Record};
use tilebase::{Grade, Notation, Rules, Solver, Tablebase, Verdict, put};

use super::answers::{Answers, moves_of, no_moves};
use super::assignment::Assignment;
use super::explanation::Explanation;
use super::scorecard::Tally;
use super::{Format, Options};
use crate::batches::{Batches, Feed};
use crate::failure::{Failure, Result, Status};
use crate::format::answer::heading;
use crate::format::row::{Row, Rows, write_number};
use crate::format::text::Screen;
use crate::options::under;
use crate::report::{Printer, Report};

/// The best moves are left out of the text, if they take longer to find.
const TIME_FOR_HINTS: Duration = Duration::from_secs(5);

pub const FIELDS: [&str; 10] = [
    "board",
    "goal",
    "verdict",
    "length",
    "distance",
    "first_mistake",
    "remaining",
    "error",
    "lower_bound",
    "mistakes",
];

pub struct Checker<'a> {
    pub options: &'a Options,
    pub assignment: Option<Assignment>,
    pub solver: Solver,
    pub rules: &'a Rules,
    pub screen: Screen,
    pub rows: Rows,
    pub names_files: bool,
}

impl Checker<'_> {
    /// The error is what kept the file from being read to its end.
    pub fn check_file(
        &self,
        file: &Arc<str>,
        answers: Result<Batches<Answers>>,
        printer: &mut Printer,
        tally: &mut Tally,
    ) -> Result<()> {
        let Some(assignment) = &self.assignment else {
            return self.check_all(answers?, printer, tally);
        };
        let mut sheet = assignment.blank_sheet()?;
        let read = answers.and_then(|answers| assignment.fill_in(&mut sheet, answers));
        // Answers that there was no room for are not missing.
        if read.as_ref().is_err_and(|failure| failure.status == Status::Blocked) {
            return read;
        }
        self.check_all(sheet.hand_in(file)?, printer, tally)?;
        for (record, failure) in sheet.strays {
            let mut report = Report::default();
            self.refuse(file, &record, failure, &mut report);
            printer.print(&report);
            tally.add(None);
        }
        read
    }

    fn check_all(
        &self,
        mut batches: Batches<impl Feed>,
        printer: &mut Printer,
        tally: &mut Tally,
    ) -> Result<()> {
        if printer.is_terminal() && !self.options.summary {
            batches = batches.without_progress();
        }
        let deliver = |(report, counts)| {
            printer.print(&report);
            tally.merge(counts);
        };
        batches.in_order(self.options.tables.folder.threads, |batch| self.report(batch), deliver)
    }

    fn report(&self, batch: &Batch) -> (Report, Tally) {
        let (mut report, mut tally, mut tablebase) = (Report::default(), Tally::default(), None);
        for record in &batch.records {
            let grade = self.grade(&batch.source, record, &mut tablebase, &mut report.text);
            tally.add(grade.as_ref().ok());
            match grade.map(|grade| grade.verdict) {
                Ok(Verdict::Optimal) => {}
                Ok(Verdict::Solves) => report.raise(Status::Blocked),
                Ok(_) => report.raise(Status::No),
                Err(failure) => self.refuse(&batch.source, record, failure, &mut report),
            }
        }
        (report, tally)
    }

    fn refuse(&self, file: &str, record: &Record, failure: Failure, report: &mut Report) {
        if self.options.format != Format::Text && !self.options.summary {
            self.rows.refusal(file, record, &failure, &mut report.text);
        }
        report.error(file, record.line, failure);
    }

    /// Grades one record, and writes the result. `tablebase` is that of the record before.
    fn grade(
        &self,
        file: &str,
        record: &Record,
        tablebase: &mut Option<Tablebase>,
        out: &mut String,
    ) -> Result<Grade> {
        let puzzle = record.puzzle.as_ref().map_err(Clone::clone)?;
        let answer = moves_of(record).or(self.options.moves.as_deref());
        let notation = self.notation_of(record)?;
        let tablebase = match tablebase {
            Some(tablebase) if *tablebase.goal() == puzzle.goal => tablebase,
            _ => {
                let new = under(self.rules, &self.solver, &puzzle.goal)?;
                tablebase.insert(new.with_timeout(self.options.timeout.timeout))
            }
        };
        let grade = match answer {
            Some(answer) => tablebase.check(&puzzle.board, answer, notation)?,
            None if self.assignment.is_some() => tablebase.check_missing(&puzzle.board)?,
            None => return Err(no_moves()),
        };
        let (file, screen) = (self.names_files.then_some(file), self.screen);
        match self.options.format {
            _ if self.options.summary => {}
            Format::Text => {
                out.push('\n');
                file.inspect(|file| screen.field("File", file, out));
                heading(screen, record, puzzle, out);
                screen.rules(self.rules, out);
                let time = TIME_FOR_HINTS.min(self.options.timeout.timeout);
                let tablebase = &tablebase.clone().with_total_timeout(time);
                Explanation { board: &puzzle.board, grade: &grade, notation, tablebase, screen }
                    .write(out);
            }
            _ => self.rows.result(record, puzzle, out, |row| write_fields(&grade, file, row)),
        }
        Ok(grade)
    }

    /// A record's own wins over the option.
    fn notation_of(&self, record: &Record) -> Result<Notation> {
        match record.fields().and_then(|fields| fields.notation.as_deref()) {
            Some(name) if !name.trim().is_empty() => Ok(name.parse()?),
            _ => Ok(self.options.notation.get()),
        }
    }
}

fn write_fields(grade: &Grade, file: Option<&str>, row: &mut Row) {
    row.word("verdict", |out| put!(out, "{}", grade.verdict));
    row.number("length", grade.length);
    row.number("distance", grade.distance);
    row.number("first_mistake", grade.first_mistake.as_ref().map(|mistake| mistake.number));
    row.number("remaining", grade.remaining);
    row.skip();
    row.number("lower_bound", grade.lower_bound);
    match &grade.mistakes {
        Some(mistakes) => row.list("mistakes", mistakes, |&at, out| write_number(at, out)),
        None => row.null("mistakes"),
    }
    if let Some(file) = file {
        row.text("file", file);
    }
}
