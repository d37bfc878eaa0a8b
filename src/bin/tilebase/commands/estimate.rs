//! `estimate`: what heuristics say of each board, and what A* and IDA* do with them.

use std::ffi::OsString;

use tilebase::records::{Batch, ExtraFields, Record};
use tilebase::render::phrase::{self, grouped};
use tilebase::{
    Error, Expansions, Heuristic, IdaRun, Notation, Order, Puzzle, Rules, Solver, Tablebase,
};

use crate::batches::{Batches, cells_of, share_a_goal};
use crate::failure::{Failure, Result, Status};
use crate::format::TableFormat as Format;
use crate::format::answer::heading;
use crate::format::rows::Rows;
use crate::format::text::Screen;
use crate::options::{InputOptions, OutputOptions, TableOptions, TimeoutOption};
use crate::report::{Printer, Report};
use crate::unsolvable;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase estimate 867254301 --heuristic misplaced --heuristic manhattan
  tilebase estimate 724506831 --goal blank-first --expansions
  tilebase estimate korf.txt --goal blank-first --ida --heuristic patterns:1..5/6..10/11..15 -f csv")]
pub struct Options {
    /// A board, such as 1 2 3/4 5 6/7 0 8, or files of boards [default: standard input]
    #[arg(value_name = "BOARD | FILE", value_hint = clap::ValueHint::FilePath, allow_negative_numbers = true)]
    boards: Vec<OsString>,

    /// zero, misplaced, manhattan, linear-conflict, patterns (the search's own, from 13 to 25 cells),
    /// or your own groups as patterns:1..5/6..10/11..15; repeat it to compare
    #[arg(long, default_value = "manhattan")]
    heuristic: Vec<Heuristic>,

    /// Add the distance, and the fewest and the most boards that a correct A* expands; above 10
    /// cells, --timeout applies
    #[arg(long)]
    expansions: bool,

    /// Run the textbook IDA* with each heuristic, and add its distance, nodes, iterations and seconds
    #[arg(long)]
    ida: bool,

    /// The order in which that IDA* tries the blank's moves [default: UDLR]
    #[arg(long, requires = "ida")]
    order: Option<Order>,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    output: OutputOptions<Format>,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    tables: TableOptions,
}

pub fn run(options: &Options) -> Result<Status> {
    let (solver, format) = (options.tables.solver(), options.output.format()?);
    let reader = options.input.reader(&options.boards, ExtraFields::None, &Rules::default())?;
    let output = options.output.open(&reader.files())?;
    let batches = Batches::open(reader)?;
    let mut fields = vec!["board", "goal", "heuristic", "estimate"];
    fields.extend(options.searches().then_some("distance"));
    fields.extend(["must_expand", "may_expand"].iter().filter(|_| options.expansions));
    fields.push("error");
    if options.ida {
        fields.extend(["generated", "expanded", "iterations", "seconds", "lower_bound"]);
    }
    let (rows, screen) =
        (Rows::new(format.syntax(), batches.may_have_ids(), fields), output.screen());
    let printer = Printer::new(output, &rows.header(), format.separator());
    let estimating = Estimating { options, format, solver, rows, screen };
    let batches = if options.searches() { batches } else { batches.all_quick() };
    batches.print(options.tables.folder.threads, printer, |batch| estimating.report(batch))
}

impl Options {
    fn searches(&self) -> bool {
        self.expansions || self.ida
    }
}

struct Estimating<'a> {
    options: &'a Options,
    format: Format,
    solver: Solver,
    rows: Rows,
    screen: Screen,
}

/// What one heuristic makes of one board. A search that is not asked for, or whose board is
/// unsolvable, has `None`.
#[derive(Default)]
struct Finding<'a> {
    heuristic: &'a str,
    estimate: u32,
    expansions: Option<Expansions>,
    ida: Option<IdaRun>,
    failure: Option<Failure>,
}

impl Finding<'_> {
    fn distance(&self) -> Option<u32> {
        self.expansions.map(|counts| counts.distance).or(self.ida.and_then(|run| run.distance))
    }
}

impl Estimating<'_> {
    fn report(&self, batch: &Batch) -> Report {
        let mut report = Report::default();
        for records in batch.records.chunk_by(share_a_goal) {
            if let Err(failure) = self.together(&batch.source, records, &mut report) {
                for record in records {
                    if self.format != Format::Text {
                        self.rows.refusal("", record, &failure, Notation::Blank, &mut report.text);
                    }
                    report.error(&batch.source, record.line, failure.clone());
                }
            }
        }
        report
    }

    /// Answers records that have one goal, and writes nothing if it fails.
    fn together(&self, source: &str, records: &[Record], report: &mut Report) -> Result<()> {
        let Options { heuristic: heuristics, timeout, order, .. } = self.options;
        let tablebase = self.solver.goal(&records[0].puzzle.clone()?.goal);
        let tablebase =
            tablebase.with_timeout(timeout.timeout).with_order(order.unwrap_or_default());
        let cells = cells_of(records);
        let estimates =
            heuristics.iter().map(|&it| Ok((it, it.to_string(), tablebase.estimates(&cells, it)?)));
        let estimates: Vec<_> =
            estimates.collect::<Result<_, Error>>().map_err(Failure::general)?;
        let puzzles = records.iter().flat_map(|record| &record.puzzle);
        for (at, (record, puzzle)) in records.iter().zip(puzzles).enumerate() {
            let is_unsolvable = self.options.searches() && !puzzle.board.can_reach(&puzzle.goal);
            if is_unsolvable {
                report.unsolvable.add(puzzle);
            }
            let out = report.answer(if is_unsolvable { Status::No } else { Status::Done });
            if self.format == Format::Text {
                out.push('\n');
                heading(self.screen, record, puzzle, out);
                is_unsolvable
                    .then(|| self.screen.field("Distance", &unsolvable::advice(puzzle), out));
            }
            for (heuristic, name, estimates) in &estimates {
                let mut finding =
                    Finding { heuristic: name, estimate: estimates[at], ..Finding::default() };
                finding.failure = self.search(&tablebase, puzzle, *heuristic, &mut finding).err();
                match self.format {
                    Format::Text => self.in_text(&finding, &mut report.text),
                    _ => self.in_a_row(record, puzzle, &finding, &mut report.text),
                }
                if let Some(failure) = finding.failure {
                    report.error(source, record.line, failure);
                }
            }
        }
        Ok(())
    }

    fn search(
        &self,
        tablebase: &Tablebase,
        puzzle: &Puzzle,
        heuristic: Heuristic,
        finding: &mut Finding,
    ) -> Result<()> {
        const OUT_OF_TIME: &str = "gave up at the time limit, which --timeout sets";
        let stopped = |work: &str, why: &str| Failure {
            is_general: false,
            ..Failure::blocked(format!("{work} with {heuristic}: {why}"))
        };
        if self.options.ida {
            finding.ida = tablebase.ida(&puzzle.board, heuristic)?;
        }
        if self.options.expansions {
            finding.expansions =
                tablebase.expansions(&puzzle.board, heuristic).map_err(|error| match error {
                    Error::GaveUp { .. } => stopped("cannot count the expansions", OUT_OF_TIME),
                    Error::NoMemory { .. } => {
                        stopped("cannot count the expansions", &error.to_string())
                    }
                    _ => error.into(),
                })?;
        }
        match finding.ida {
            Some(run) if run.distance.is_none() => Err(stopped("IDA*", OUT_OF_TIME)),
            _ => Ok(()),
        }
    }

    fn in_text(&self, finding @ Finding { heuristic, estimate, .. }: &Finding, out: &mut String) {
        let of = finding.distance().map_or(String::new(), |distance| format!(" of {distance}"));
        let a_star = finding.expansions.map_or(String::new(), |counts| {
            let most = phrase::count(counts.may_expand, "board");
            format!("; A* expands {} to {most}", grouped(counts.must_expand))
        });
        self.screen.field("Estimate", &format!("{estimate}{of} by {heuristic}{a_star}"), out);
        if let Some(run) = finding.ida {
            let nodes = phrase::count(run.generated, "node");
            let iterations = phrase::count(run.iterations.into(), "iteration");
            let (expanded, time) = (grouped(run.expanded), phrase::seconds(run.search_time));
            let mut work = format!("{nodes} generated, {expanded} expanded, {iterations}, {time}");
            if run.distance.is_none() {
                work += &format!("; gave up at the bound {}", run.lower_bound);
            }
            self.screen.field("IDA*", &work, out);
        }
    }

    fn in_a_row(&self, record: &Record, puzzle: &Puzzle, finding: &Finding, out: &mut String) {
        let Finding { heuristic, estimate, expansions, ida, failure } = finding;
        self.rows.result(record, puzzle, out, |row| {
            row.text("heuristic", heuristic);
            row.number("estimate", Some(*estimate));
            if self.options.searches() {
                row.number("distance", finding.distance());
            }
            if self.options.expansions {
                row.number("must_expand", expansions.map(|counts| counts.must_expand));
                row.number("may_expand", expansions.map(|counts| counts.may_expand));
            }
            match failure {
                Some(failure) => row.text("error", &failure.message),
                None => row.skip(),
            }
            if self.options.ida {
                row.number("generated", ida.map(|run| run.generated));
                row.number("expanded", ida.map(|run| run.expanded));
                row.number("iterations", ida.map(|run| run.iterations));
                row.seconds(ida.map(|run| run.search_time));
                row.number("lower_bound", ida.map(|run| run.lower_bound));
            }
        });
    }
}
