//! Grades the records of one file, and writes the results.

use std::sync::Arc;

use tilebase::records::{Batch, Record};
use tilebase::{Grade, Notation, Rules, Solver, Stage, Tablebase, Verdict, render};

use super::answers::{Answers, moves_of, no_moves};
use super::assignment::{Assignment, HandedIn};
use super::explanation::Explanation;
use super::scorecard::{By, Outcome, VerdictCounts};
use super::{Format, Options};
use crate::batches::{Batches, Feed};
use crate::failure::{Failure, Result, Status};
use crate::format::answer::{heading, write_stage};
use crate::format::row::{Row, Syntax, write_number};
use crate::format::rows::Rows;
use crate::format::text::Screen;
use crate::options::under;
use crate::report::{Printer, Report};

pub struct Checker<'a> {
    pub options: &'a Options,
    pub format: Format,
    pub assignment: Option<Assignment>,
    pub solver: Solver,
    pub rules: &'a Rules,
    pub screen: Screen,
    pub rows: Rows,
    pub names_files: bool,
}

/// The columns of the grades.
pub fn rows(
    options: &Options,
    format: Format,
    has_ids: bool,
    names_files: bool,
    rules: &Rules,
) -> Result<Rows> {
    let mut fields = vec!["board", "goal", "verdict", "length", "distance", "first_mistake"];
    fields.extend(["remaining", "error", "lower_bound", "mistakes"]);
    fields.extend(names_files.then_some("file"));
    let mut later = vec!["read", "notation", "reason"];
    later.extend(options.stages.iter().flat_map(|_| ["stage_lengths", "stage_distances"]));
    Rows::new(format.syntax(), has_ids, fields).under(rules).then(later).keeping(&options.keep)
}

impl Checker<'_> {
    /// The error is what kept the file from being read to its end.
    pub fn check_file(
        &self,
        file: &Arc<str>,
        answers: Result<Batches<Answers>>,
        printer: &mut Printer,
        tally: &mut VerdictCounts,
    ) -> Result<()> {
        let Some(assignment) = &self.assignment else {
            return self.check_all(answers?, printer, tally);
        };
        let (mut work, are_grouped) =
            (HandedIn::default(), matches!(self.options.by, By::Column(_)));
        let read = answers.and_then(|answers| assignment.collect(answers, are_grouped, &mut work));
        // Answers that there was no room for are not missing.
        if read.as_ref().is_err_and(|failure| failure.status == Status::Blocked) {
            return read;
        }
        self.check_all(assignment.rows(&mut work, file)?, printer, tally)?;
        for (record, failure) in work.strays() {
            let mut report = Report::default();
            self.refuse(file, &record, failure, &mut report);
            printer.print(&report);
            tally.add(self.options, &record, Outcome::Stray);
        }
        read
    }

    fn check_all(
        &self,
        mut batches: Batches<impl Feed>,
        printer: &mut Printer,
        tally: &mut VerdictCounts,
    ) -> Result<()> {
        if printer.is_terminal() && !self.options.summary {
            batches = batches.without_progress();
        }
        let work = |batch: &mut Batch| self.report(batch);
        batches.in_order(self.options.solving.threads(), work, |(report, counts)| {
            printer.print(&report);
            tally.merge(&counts);
            Ok(())
        })
    }

    fn report(&self, batch: &Batch) -> (Report, VerdictCounts) {
        let (mut report, mut tally, mut tablebase) =
            (Report::default(), VerdictCounts::default(), None);
        for record in &batch.records {
            match self.grade(&batch.source, record, &mut tablebase, &mut report) {
                Ok(grade) => tally.add(self.options, record, Outcome::Graded(&grade)),
                Err(failure) => {
                    tally.add(self.options, record, Outcome::Error);
                    self.refuse(&batch.source, record, failure, &mut report);
                }
            }
        }
        (report, tally)
    }

    fn refuse(&self, file: &str, record: &Record, failure: Failure, report: &mut Report) {
        if self.format != Format::Text && !self.options.summary {
            self.rows.refusal(file, record, &failure, Notation::Blank, &mut report.text);
        }
        report.error(file, record.line, failure);
    }

    /// Grades one record, and writes the result. `tablebase` is that of the record before.
    fn grade(
        &self,
        file: &str,
        record: &Record,
        tablebase: &mut Option<Tablebase>,
        report: &mut Report,
    ) -> Result<Grade> {
        let puzzle = record.puzzle.as_ref().map_err(Clone::clone)?;
        let own = moves_of(record);
        let answer = own.filter(|&it| it != "null").or(self.options.moves.as_deref()).or(own);
        let notation = self.notation_of(record)?;
        let tablebase = match tablebase {
            Some(tablebase) if *tablebase.goal() == puzzle.goal => tablebase,
            _ => {
                let new = under(self.rules, &self.solver, &puzzle.goal)?;
                tablebase.insert(new.with_timeout(self.options.solving.timeout()))
            }
        };
        let grade = tablebase.check(&puzzle.board, answer.ok_or_else(no_moves)?, notation)?;
        let check_stages = |stages| tablebase.check_stages(&puzzle.board, &grade, stages);
        let stages = self.options.stages.as_ref().map(check_stages);
        let stages = stages.transpose().map_err(Failure::general)?;
        if !grade.solvable && !grade.claims_unsolvable {
            report.unsolvable.add(puzzle);
        }
        let out = report.answer(match grade.verdict {
            Verdict::Optimal => Status::Done,
            Verdict::Solves => Status::Blocked,
            _ => Status::No,
        });
        let (file, screen) = (self.names_files.then_some(file), self.screen);
        match self.format {
            _ if self.options.summary => {}
            Format::Text => {
                out.push('\n');
                file.inspect(|file| screen.field("File", file, out));
                heading(screen, record, puzzle, out);
                screen.rules(self.rules, out);
                let notation = grade.notation().or(notation).unwrap_or_default();
                let (board, stages, timeout) =
                    (&puzzle.board, stages.as_deref(), self.options.solving.timeout());
                Explanation { board, grade: &grade, stages, notation, tablebase, timeout, screen }
                    .write(out);
            }
            _ => self.rows.result(record, puzzle, out, |row| {
                write_figures(&grade, row);
                file.inspect(|file| row.text("file", file));
                self.rows.write_rules(row);
                row.word_or_null("read", grade.read().as_deref());
                row.word_or_null("notation", grade.notation().map(Notation::name));
                row.text("reason", &render::why_graded(&grade));
                stages.inspect(|stages| self.write_stages(stages, &grade, row));
            }),
        }
        Ok(grade)
    }

    /// A record's own wins over the option.
    fn notation_of(&self, record: &Record) -> Result<Option<Notation>> {
        match record.fields().and_then(|fields| fields.notation.as_deref()) {
            Some(name) if !name.trim().is_empty() => Ok(Notation::parse_or_auto(name)?),
            _ => Ok(self.options.notation),
        }
    }

    fn write_stages(&self, stages: &[(Stage, Grade)], whole: &Grade, row: &mut Row) {
        if self.format.syntax() == Syntax::Csv {
            row.list("stage_lengths", stages, |(stage, _), out| write_number(stage.length, out));
            return row.list("stage_distances", stages, |(_, grade), out| match grade.distance {
                Some(distance) => write_number(distance, out),
                None => out.push('?'),
            });
        }
        let notation = whole.notation().unwrap_or_default();
        row.list("stages", stages, |(stage, grade), out| {
            let mut item = Row::new(Syntax::Json, out);
            write_stage(stage, notation, self.rules.metric(), &mut item);
            item.number("distance", grade.distance);
            item.flag("solved", grade.solved());
            write_mistakes(grade, &mut item);
            item.close();
        });
    }
}

fn write_figures(grade: &Grade, row: &mut Row) {
    row.word("verdict", |out| out.push_str(grade.verdict.name()));
    row.number("length", grade.length);
    row.number("distance", grade.distance);
    row.number("first_mistake", grade.first_mistake.as_ref().map(|mistake| mistake.number));
    row.number("remaining", grade.remaining);
    row.skip();
    row.number("lower_bound", grade.lower_bound);
    write_mistakes(grade, row);
}

fn write_mistakes(grade: &Grade, row: &mut Row) {
    match &grade.mistakes {
        Some(mistakes) => row.list("mistakes", mistakes, |&at, out| write_number(at, out)),
        None => row.null("mistakes"),
    }
}
