//! `estimate`: what heuristics say of each board, and how many boards A* expands with them.

use std::ffi::OsString;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilebase::host::{self, Load};
use tilebase::records::{Batch, ExtraFields, Record};
use tilebase::render::phrase::{self, grouped};
use tilebase::{Error, Expansions, Heuristic, Puzzle, Rules, Solver, Tablebase, printable};

use crate::batches::{Batches, Feed, Input, share_a_goal};
use crate::failure::{Failure, Result, Status};
use crate::format::answer::advice_on_unsolvable;
use crate::format::row::{Rows, Syntax, id_of};
use crate::format::text::Screen;
use crate::input::FieldOption;
use crate::options::{OutputOption, PuzzleOptions, TableOptions, TimeoutOption};
use crate::report::{Printer, Report};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase estimate 867254301 --heuristic misplaced --heuristic manhattan
  tilebase estimate 724506831 --goal blank-first --expansions
  tilebase estimate boards.txt --heuristic patterns -f csv")]
pub struct Options {
    /// A board, such as 1 2 3/4 5 6/7 0 8, or files of boards [default: standard input]
    #[arg(value_name = "BOARD | FILE", value_hint = clap::ValueHint::FilePath, allow_negative_numbers = true)]
    boards: Vec<OsString>,

    /// Repeat it to compare; patterns is the stored tables' own estimate, from 13 to 25 cells
    #[arg(long, default_value = "manhattan", value_parser = heuristics(|_| true), ignore_case = true)]
    heuristic: Vec<Heuristic>,

    /// Add the distance, and the fewest and the most boards that a correct A* expands; above 10
    /// cells, --timeout applies
    #[arg(long)]
    expansions: bool,

    #[command(flatten)]
    puzzle: PuzzleOptions,

    #[command(flatten)]
    fields: FieldOption,

    /// How to show each result
    #[arg(long, short, default_value = "text")]
    format: Format,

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

/// Reads the name of a heuristic that `is_offered`.
pub fn heuristics(is_offered: fn(&Heuristic) -> bool) -> impl TypedValueParser<Value = Heuristic> {
    let names = Heuristic::ALL.iter().copied().filter(is_offered).map(Heuristic::name);
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Heuristic>())
}

pub fn run(options: &Options) -> Result<Status> {
    let (solver, threads) = (options.tables.solver(), options.tables.folder.threads);
    let reader = options.puzzle.reader(
        &options.boards,
        &options.fields,
        false,
        ExtraFields::None,
        &Rules::default(),
    )?;
    let (output, mut input) = (options.output.open_for(options.format)?, Input::from(reader));
    let screen = output.screen();
    let begin = |has_ids| {
        let mut fields = vec!["board", "goal", "heuristic", "estimate"];
        if options.expansions {
            fields.extend(["distance", "must_expand", "may_expand"]);
        }
        fields.push("error");
        let syntax = if options.format == Format::Csv { Syntax::Csv } else { Syntax::Json };
        let rows = Rows::new(syntax, has_ids, fields);
        let separator = if options.format == Format::Text { "\n" } else { "" };
        let printer = Printer::new(output, &rows.header(), separator);
        (Estimating { options, solver, rows, screen }, printer)
    };
    if options.expansions {
        let batches = Batches::open(input)?;
        let (estimating, printer) = begin(batches.may_have_ids());
        return batches.print(threads, printer, |batch| estimating.report(batch));
    }
    // An estimate is quick at any size, so no board is a job by itself.
    let mut first = Batch::default();
    input.read(&mut first)?;
    let (estimating, mut printer) = begin(input.may_have_ids());
    printer.print(&estimating.report(&first));
    let next = |batch: &mut Batch| Ok(input.read(batch)?.then_some(Load::Heavy));
    let print = |report| -> Result<()> {
        printer.print(&report);
        Ok(())
    };
    host::in_order(threads, next, |batch| Ok(estimating.report(batch)), print)?;
    printer.finish()
}

struct Estimating<'a> {
    options: &'a Options,
    solver: Solver,
    rows: Rows,
    screen: Screen,
}

/// What one heuristic makes of one board.
struct Finding {
    heuristic: Heuristic,
    estimate: u32,
    /// `None` if they are not asked for, or the board is unsolvable.
    expansions: Result<Option<Expansions>>,
}

impl Estimating<'_> {
    fn report(&self, batch: &Batch) -> Report {
        let mut report = Report::default();
        for records in batch.records.chunk_by(share_a_goal) {
            if let Err(failure) = self.together(&batch.source, records, &mut report) {
                for record in records {
                    if self.options.format != Format::Text {
                        self.rows.refusal("", record, &failure, &mut report.text);
                    }
                    report.error(&batch.source, record.line, failure.clone());
                }
            }
        }
        report
    }

    /// Answers records that have one goal, and writes nothing if it fails.
    fn together(&self, source: &str, records: &[Record], report: &mut Report) -> Result<()> {
        let Options { heuristic: heuristics, timeout, .. } = self.options;
        let goal = records[0].puzzle.as_ref().map_err(Clone::clone)?.goal;
        let tablebase = self.solver.goal(&goal).with_timeout(timeout.timeout);
        let puzzles = || records.iter().flat_map(|record| &record.puzzle);
        let cells = Vec::from_iter(puzzles().map(|puzzle| puzzle.board.cells())).concat();
        let estimates = heuristics.iter().map(|&heuristic| tablebase.estimates(&cells, heuristic));
        let estimates = estimates.collect::<std::result::Result<Vec<_>, _>>();
        let estimates =
            estimates.map_err(|error| Failure { is_general: true, ..Failure::from(error) })?;
        for (at, (record, puzzle)) in records.iter().zip(puzzles()).enumerate() {
            if self.options.format == Format::Text {
                self.heading(record, puzzle, &mut report.text);
            }
            for (&heuristic, estimates) in heuristics.iter().zip(&estimates) {
                let expansions = self.expansions(&tablebase, puzzle, heuristic);
                let finding = Finding { heuristic, estimate: estimates[at], expansions };
                match self.options.format {
                    Format::Text => self.in_text(&finding, &mut report.text),
                    _ => self.in_a_row(record, puzzle, &finding, &mut report.text),
                }
                match finding.expansions {
                    Err(failure) => report.error(source, record.line, failure),
                    Ok(None) if self.options.expansions => report.raise(Status::No),
                    Ok(_) => {}
                }
            }
        }
        Ok(())
    }

    fn expansions(
        &self,
        tablebase: &Tablebase,
        puzzle: &Puzzle,
        heuristic: Heuristic,
    ) -> Result<Option<Expansions>> {
        if !self.options.expansions {
            return Ok(None);
        }
        tablebase.expansions(&puzzle.board, heuristic).map_err(|error| {
            let why = match error {
                Error::GaveUp { .. } => "gave up at the time limit, which --timeout sets".into(),
                Error::NoMemory { .. } => error.to_string(),
                _ => return error.into(),
            };
            let message = format!("cannot count the expansions with {heuristic}: {why}");
            Failure { is_general: false, ..Failure::blocked(message) }
        })
    }

    fn heading(&self, record: &Record, puzzle: &Puzzle, out: &mut String) {
        out.push('\n');
        if let Some(id) = id_of(record) {
            self.screen.field("Id", &printable(id.text()), out);
        }
        self.screen.field("Board", &puzzle.board.to_string(), out);
        self.screen.field("Goal", &phrase::goal(&puzzle.goal), out);
        if self.options.expansions && !puzzle.board.can_reach(&puzzle.goal) {
            self.screen.field("Distance", &advice_on_unsolvable(puzzle), out);
        }
    }

    fn in_text(&self, Finding { heuristic, estimate, expansions }: &Finding, out: &mut String) {
        let words = match expansions {
            Ok(Some(Expansions { distance, must_expand, may_expand, .. })) => {
                let (must, may) = (grouped(*must_expand), phrase::count(*may_expand, "board"));
                format!("{estimate} of {distance} by {heuristic}; A* expands {must} to {may}")
            }
            _ => format!("{estimate} by {heuristic}"),
        };
        self.screen.field("Estimate", &words, out);
    }

    fn in_a_row(&self, record: &Record, puzzle: &Puzzle, finding: &Finding, out: &mut String) {
        self.rows.result(record, puzzle, out, |row| {
            row.word("heuristic", |out| out.push_str(finding.heuristic.name()));
            row.number("estimate", Some(finding.estimate));
            if self.options.expansions {
                let counts = finding.expansions.as_ref().ok().copied().flatten();
                row.number("distance", counts.map(|counts| counts.distance));
                row.number("must_expand", counts.map(|counts| counts.must_expand));
                row.number("may_expand", counts.map(|counts| counts.may_expand));
            }
            match &finding.expansions {
                Err(failure) => row.text("error", &failure.message),
                Ok(_) => row.skip(),
            }
        });
    }
}
