//! `check`: grading the moves that someone offers for each board.

mod explanation;
mod scorecard;

use std::ffi::OsString;
use std::time::Duration;

use clap::ValueEnum;
use explanation::Explanation;
use scorecard::Scorecard;
use tilebase::records::{Batch, ExtraFields, Record};
use tilebase::{Grade, Notation, Solver, Tablebase, Verdict, put};

use crate::batches::{Batches, Input};
use crate::failure::{Failure, Result, Status};
use crate::format::answer::heading;
use crate::format::row::{Row, Rows, Syntax, write_number};
use crate::format::text::Screen;
use crate::input::{FieldOption, moves_argument};
use crate::options::{NotationOption, OutputOption, PuzzleOptions, TableOptions, TimeoutOption};
use crate::report::{Printer, Report};

#[derive(clap::Args)]
#[command(after_help = "\
The verdict is optimal, suboptimal, incomplete, illegal, unsolvable or unreadable. Moves that solve a board whose distance is out of reach may get solves.

Examples:
  tilebase check 123456078 --moves RR
  tilebase check answers.csv -f csv
  tilebase check class/*.csv --summary")]
pub struct Options {
    /// A board, or CSV or JSON files with board and moves [default: standard input]
    #[arg(value_name = "BOARD | FILE", value_hint = clap::ValueHint::FilePath, allow_negative_numbers = true)]
    boards: Vec<OsString>,

    /// The answer: letters, words, runs, arrows or tile numbers, or "unsolvable". A record's own
    /// moves win
    #[arg(long, allow_hyphen_values = true, value_parser = moves_argument)]
    moves: Option<String>,

    #[command(flatten)]
    puzzle: PuzzleOptions,

    #[command(flatten)]
    fields: FieldOption,

    /// How to show each grade
    #[arg(long, short, default_value = "text")]
    format: Format,

    /// Count the verdicts for each file and distance, instead of listing them
    #[arg(long)]
    summary: bool,

    #[command(flatten)]
    notation: NotationOption,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    output: OutputOption,

    #[command(flatten)]
    tables: TableOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

pub fn run(options: &Options) -> Result<Status> {
    let solver = options.tables.solver();
    let reader =
        options.puzzle.reader(&options.boards, &options.fields, false, ExtraFields::Moves)?;
    let output = options.output.open_for(options.format)?;
    let names_files = reader.has_several_files();
    let mut batches = Batches::open(Input::from(reader))?;
    let syntax = if options.format == Format::Csv { Syntax::Csv } else { Syntax::Json };
    let mut fields = FIELDS.to_vec();
    fields.extend(names_files.then_some("file"));
    let rows = Rows::new(syntax, batches.may_have_ids(), fields);
    let header = if options.summary { String::new() } else { rows.header() };
    let separator = if options.format == Format::Text { "\n" } else { "" };
    if output.is_terminal() && !options.summary {
        batches = batches.without_progress();
    }
    let checker = Checker { options, solver, screen: output.screen(), rows, names_files };
    let (mut printer, mut scorecard) =
        (Printer::new(output, &header, separator), Scorecard::default());
    let deliver = |(report, counts)| {
        printer.print(&report);
        scorecard.merge(counts);
    };
    batches.in_order(options.tables.folder.threads, |batch| checker.report(batch), deliver)?;
    if options.summary {
        let mut report = Report::default();
        report.text = match options.format {
            Format::Text => scorecard.summary_in_text(),
            _ => scorecard.summary_in(syntax),
        };
        printer.print(&report);
    }
    let status = printer.finish()?;
    scorecard.announce();
    Ok(status)
}

/// The best moves are left out of the text, if they take longer to find.
const TIME_FOR_HINTS: Duration = Duration::from_secs(5);

const FIELDS: [&str; 10] = [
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

struct Checker<'a> {
    options: &'a Options,
    solver: Solver,
    screen: Screen,
    rows: Rows,
    names_files: bool,
}

impl Checker<'_> {
    fn report(&self, batch: &Batch) -> (Report, Scorecard) {
        let (mut report, mut scorecard, mut tablebase) =
            (Report::default(), Scorecard::default(), None);
        for record in &batch.records {
            let grade = self.grade(&batch.source, record, &mut tablebase, &mut report.text);
            scorecard.add(&batch.source, grade.as_ref().ok());
            match grade.map(|grade| grade.verdict) {
                Ok(Verdict::Optimal) => {}
                Ok(Verdict::Solves) => report.raise(Status::Blocked),
                Ok(_) => report.raise(Status::No),
                Err(failure) => {
                    if self.options.format != Format::Text && !self.options.summary {
                        self.rows.refusal(&batch.source, record, &failure, &mut report.text);
                    }
                    report.error(&batch.source, record.line, failure);
                }
            }
        }
        (report, scorecard)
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
        let (answer, notation) = self.answer_of(record)?;
        tablebase.take_if(|tablebase| *tablebase.goal() != puzzle.goal);
        let tablebase = tablebase.get_or_insert_with(|| {
            self.solver.goal(&puzzle.goal).with_timeout(self.options.timeout.timeout)
        });
        let grade = tablebase.check(&puzzle.board, answer, notation)?;
        let (file, screen) = (self.names_files.then_some(file), self.screen);
        match self.options.format {
            _ if self.options.summary => {}
            Format::Text => {
                out.push('\n');
                file.inspect(|file| screen.field("File", file, out));
                heading(screen, record, puzzle, out);
                let time = TIME_FOR_HINTS.min(self.options.timeout.timeout);
                let tablebase = &tablebase.clone().with_total_timeout(time);
                Explanation { board: &puzzle.board, grade: &grade, notation, tablebase, screen }
                    .write(out);
            }
            _ => self.rows.result(record, puzzle, out, |row| write_fields(&grade, file, row)),
        }
        Ok(grade)
    }

    /// A record's own moves and notation win over the options.
    fn answer_of<'a>(&'a self, record: &'a Record) -> Result<(&'a str, Notation)> {
        let fields = record.fields();
        let answer = (fields.and_then(|fields| fields.moves.as_deref()))
            .or(self.options.moves.as_deref())
            .ok_or_else(|| Failure::missing_field("moves, and no --moves"))?;
        let notation = match fields.and_then(|fields| fields.notation.as_deref()) {
            Some(name) if !name.trim().is_empty() => name.parse()?,
            _ => self.options.notation.get(),
        };
        Ok((answer, notation))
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
