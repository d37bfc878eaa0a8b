//! `query`: the optimal solution of each board.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use tilebase::records::{Batch, ExtraFields, Record};
use tilebase::support::{solution_lines, solve_as_asked};
use tilebase::{Board, Effort, Error, Order, Puzzle, Solution, Solver, Stages, Tablebase, render};

use super::ensure_shown;
use crate::batches::{Batches, Feed, cells_of, needs_search, share_a_goal};
use crate::console;
use crate::failure::{Failure, Result, Status};
use crate::format::answer::{Answer, AnswerWriter, Extras, Format, Wanted, write_distance};
use crate::input::Reader;
use crate::options::{BOARDS, InputOptions, NotationOption, OutputOptions, SolverOptions, under};
use crate::output::Output;
use crate::report::{Printer, Report};
use crate::unsolvable;

/// `--all` writes once it has so much text.
const PIECE_BYTES: usize = 1 << 15;
/// The library would start threads of its own for more boards.
const AT_ONCE: usize = 1024;
/// Room for the moves of an 8-puzzle.
const BYTES_PER_RESULT: usize = 32;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase query 7 2 3/1 6 4/8 0 5 --goal spiral
  tilebase query 867254301
  tilebase query 867254301 --stages rows
  tilebase query boards.txt -f csv
  tilebase query large.txt --approximate")]
pub struct Options {
    /// A board, such as 1 2 3/4 5 6/7 0 8, or files of boards [default: standard input]
    #[arg(value_name = "BOARD | FILE", value_hint = clap::ValueHint::FilePath, allow_negative_numbers = true)]
    boards: Vec<OsString>,

    /// Of all optimal solutions, give the first in this order of the blank's moves, or with
    /// "any" whichever is found soonest, which is quicker on hard boards
    #[arg(long, default_value = "UDLR")]
    order: Order,

    /// Give every optimal solution
    #[arg(long)]
    all: bool,

    /// Add the number of optimal solutions
    #[arg(long)]
    count_solutions: bool,

    /// Add every first move that begins an optimal solution
    #[arg(long)]
    hints: bool,

    /// Give a short solution for any board, without the proof that it is the shortest
    #[arg(long, conflicts_with_all = ["all", "count_solutions", "hints"])]
    approximate: bool,

    /// From 1 to 9: each step takes two to three times as long, for shorter solutions [default: 5]
    #[arg(long, value_name = "1..9", requires = "approximate")]
    effort: Option<Effort>,

    /// Solve in stages, as people do: rows, fringes, or sets of tiles such as first-row/5..8
    #[arg(long, conflicts_with_all = ["all", "count_solutions", "hints"])]
    stages: Option<Stages>,

    /// Add the nodes that the search expanded, and its seconds
    #[arg(long, conflicts_with_all = ["all", "approximate"])]
    nodes: bool,

    #[command(flatten)]
    input: InputOptions,

    /// Boards come as start, goal, start, goal
    #[arg(long, help_heading = BOARDS)]
    pairs: bool,

    #[command(flatten)]
    output: OutputOptions<Format>,

    #[command(flatten)]
    notation: NotationOption,

    #[command(flatten)]
    solving: SolverOptions,
}

pub fn run(options: &Options) -> Result<Status> {
    use Format::{Boards, Csv, Json, Moves, Svg, Text};
    let (format, notation, rules) = (
        options.output.format()?,
        options.notation.get(),
        options.solving.rules.beside(&options.input.fields)?,
    );
    let with_moves = [Text, Moves, Boards, Json, Csv, Svg];
    for (option, is_given, able) in [
        ("--notation", options.notation.is_given(), &[Text, Moves, Json, Csv, Svg][..]),
        ("--all", options.all, &[Text, Moves, Boards, Json, Csv]),
        ("--count-solutions", options.count_solutions, &[Text, Json, Csv]),
        ("--hints", options.hints, &[Text, Json, Csv]),
        ("--nodes", options.nodes, &[Text, Json, Csv]),
        ("--approximate", options.approximate, &with_moves),
        ("--stages", options.stages.is_some(), &with_moves),
    ] {
        ensure_shown(option, is_given, format, able)?;
    }
    if options.all && options.order == Order::ANY {
        return Err(Failure::invalid(
            "--order any is for one solution; with --all, give an order such as UDLR",
        ));
    }
    let needs_every_path = options.all || options.hints || options.count_solutions;
    console::tip_for_long_searches(
        if needs_every_path || options.order == Order::ANY || format == Format::Distance {
            "--approximate gives a short solution in a moment"
        } else {
            "--order any is often quicker, and --approximate gives a short solution in a moment"
        },
    );

    let (mut solver, mut reading) =
        (options.solving.tables.solver(), options.input.options(ExtraFields::None, &rules));
    reading.pairs = options.pairs;
    reading.runs = format == Moves && !options.all;
    let reader = Reader::prompting(&options.boards, reading)?;
    let output = options.output.open(&reader.files())?;
    let batches = Batches::open(reader)?;
    let wanted = Wanted {
        solutions: options.count_solutions,
        hints: options.hints,
        approximate: options.approximate.then(|| options.effort.unwrap_or_default()),
        stages: options.stages.clone(),
        nodes: options.nodes,
        not_uniform: None,
    };
    if options.approximate && batches.has_several_searches() {
        // Each core has a board of its own.
        solver = solver.threads(NonZeroUsize::MIN);
    }
    let (screen, has_ids) = (output.screen(), batches.may_have_ids());
    let writer = AnswerWriter::new(format, notation, rules, wanted, screen, has_ids);
    let (order, timeout) = (options.order, options.solving.timeout());
    let query = Query { solver, order, timeout, writer, expects_solvable: true };
    match format {
        Svg => query.animate(batches, output),
        _ if options.all => query.list_all(batches, output),
        _ => query.answer_all(batches, output, options.solving.threads()),
    }
}

/// How boards are to be answered.
pub struct Query {
    pub solver: Solver,
    pub order: Order,
    pub timeout: Duration,
    pub writer: AnswerWriter,
    /// False where unsolvable boards were asked for.
    pub expects_solvable: bool,
}

impl Query {
    /// Gives one result for each record.
    pub fn answer_all(
        &self,
        batches: Batches<impl Feed>,
        output: Output,
        threads: Option<NonZeroUsize>,
    ) -> Result<Status> {
        let printer = Printer::new(output, &self.writer.header(), self.writer.separator());
        batches.print(threads, printer, |batch| {
            let mut report = Report::default();
            if let Some(lines) = self.plain_lines(batch) {
                *report.answer(Status::Done) = lines;
                return report;
            }
            batch.unpack();
            for records in batch.records.chunk_by(share_a_goal).flat_map(|all| all.chunks(AT_ONCE))
            {
                if let Err(failure) = self.answer_together(&batch.source, records, &mut report) {
                    records.iter().for_each(|one| {
                        self.refuse(&batch.source, one, failure.clone(), &mut report)
                    });
                }
            }
            report
        })
    }

    /// The moves for a batch of 8-puzzles, if they are all that is wanted and each has some.
    fn plain_lines(&self, Batch { records, run, .. }: &Batch) -> Option<String> {
        let goal = records.last()?.puzzle.as_ref().ok()?.goal;
        let is_plain = self.writer.format == Format::Moves && self.writer.wanted.stages.is_none();
        if !(is_plain && goal.cells().len() == 9 && records.is_sorted_by(share_a_goal)) {
            return None;
        }
        let cells = [&cells_of(records)[..], run.as_flattened()].concat();
        solution_lines(&self.tablebase(&goal).ok()?, &cells, self.writer.notation)
    }

    /// Answers records that have one goal, or refuses one that is bad. It writes nothing if it fails.
    fn answer_together(&self, source: &str, records: &[Record], report: &mut Report) -> Result<()> {
        let (tablebase, wanted) =
            (self.tablebase(&records[0].puzzle.clone()?.goal)?, &self.writer.wanted);
        // Unlike a filter, a map knows its length.
        let mut puzzles = records.iter().map(|record| match &record.puzzle {
            Ok(puzzle) => (record, puzzle),
            Err(_) => unreachable!("a bad record shares no goal"),
        });
        // Only boards that are looked up come several to a batch, so those are optimal anyway.
        if wanted.stages.is_some() || (wanted.approximate.is_some() && records.len() == 1) {
            for (record, puzzle) in puzzles {
                match self.solve(&tablebase, &puzzle.board) {
                    Ok((solution, extras)) => {
                        self.accept(record, puzzle, solution.as_ref(), &extras, report)
                    }
                    Err(failure) => self.refuse(source, record, failure, report),
                }
            }
            return Ok(());
        }
        let (cells, none) = (cells_of(records), Extras::default());
        if self.writer.format == Format::Distance {
            return Ok(tablebase.for_each_distance(&cells, |distance| {
                match (puzzles.next(), distance) {
                    (Some((_, puzzle)), Ok(distance)) => {
                        write_distance(distance, self.note(puzzle, distance.is_some(), report))
                    }
                    (Some((record, _)), Err(error)) => {
                        self.refuse(source, record, error.into(), report)
                    }
                    (None, _) => {}
                }
                Ok(())
            })?);
        }
        report.text.reserve(records.len() * BYTES_PER_RESULT);
        let has_extras = wanted.solutions || wanted.hints;
        Ok(tablebase.for_each_solution(
            &cells,
            #[inline(always)]
            |solution| {
                let Some((record, puzzle)) = puzzles.next() else { return Ok(()) };
                match solution {
                    Ok(found) if !has_extras => self.accept(record, puzzle, found, &none, report),
                    Ok(found) => match self.extras(&tablebase, &puzzle.board, found) {
                        Ok(extras) => self.accept(record, puzzle, found, &extras, report),
                        Err(failure) => self.refuse(source, record, failure, report),
                    },
                    Err(error) => self.refuse(source, record, error.into(), report),
                }
                Ok(())
            },
        )?)
    }

    /// One board's solution, of the kind that is wanted.
    fn solve(&self, tablebase: &Tablebase, board: &Board) -> Result<(Option<Solution>, Extras)> {
        let Wanted { stages, approximate, .. } = &self.writer.wanted;
        let (solution, stages) = solve_as_asked(tablebase, board, stages.as_ref(), *approximate)?;
        Ok((solution, Extras { stages: stages.unwrap_or_default(), ..Extras::default() }))
    }

    /// Gives one result for each optimal solution of each record.
    fn list_all(&self, mut batches: Batches<Reader>, output: Output) -> Result<Status> {
        let between_boards = if self.writer.format == Format::Moves { "\n" } else { "" };
        let separator = between_boards.max(self.writer.separator());
        let mut printer = Printer::new(output, &self.writer.header(), separator);
        let (mut batch, mut report) = (Batch::default(), Report::default());
        while batches.next(&mut batch)?.is_some() {
            for record in &batch.records {
                report.text.push_str(between_boards);
                if let Err(failure) = self.list(record, &mut report, &mut printer) {
                    self.refuse(&batch.source, record, failure, &mut report);
                }
            }
            printer.print(&std::mem::take(&mut report));
        }
        printer.finish()
    }

    fn list(&self, record: &Record, report: &mut Report, printer: &mut Printer) -> Result<()> {
        let puzzle = record.puzzle.as_ref().map_err(Clone::clone)?;
        let tablebase = self.tablebase(&puzzle.goal)?;
        let extras = self.extras(&tablebase, &puzzle.board, None)?;
        if !tablebase.is_solvable(&puzzle.board)? {
            self.accept(record, puzzle, None, &extras, report);
        }
        for solution in tablebase.solutions(&puzzle.board)? {
            self.accept(record, puzzle, Some(&solution?), &extras, report);
            if needs_search(record) || report.text.len() >= PIECE_BYTES {
                printer.print(&std::mem::take(report));
            }
        }
        Ok(())
    }

    fn animate(&self, mut batches: Batches<Reader>, output: Output) -> Result<Status> {
        let mut batch = Batch::default();
        batches.next(&mut batch)?;
        let record = match batch.records.as_slice() {
            [record] if batches.next(&mut Batch::default())?.is_none() => record,
            _ => {
                return Err(Failure::invalid(
                    "--format svg draws one board, and there are several",
                ));
            }
        };
        let puzzle = record.puzzle.as_ref().map_err(Clone::clone)?;
        let (Some(solution), _) = self.solve(&self.tablebase(&puzzle.goal)?, &puzzle.board)? else {
            console::error(&unsolvable::advice(puzzle));
            return Ok(Status::No);
        };
        output.finish_with(render::solution(&puzzle.board, &solution, self.writer.notation))?;
        Ok(Status::Done)
    }

    /// A board that needs a search is alone in its batch, so it has the timeout to itself.
    fn tablebase(&self, goal: &Board) -> Result<Tablebase> {
        let tablebase = under(&self.writer.rules, &self.solver, goal)?;
        Ok(tablebase.with_order(self.order).with_total_timeout(self.timeout))
    }

    fn extras(
        &self,
        tablebase: &Tablebase,
        board: &Board,
        known: Option<&Solution>,
    ) -> Result<Extras> {
        let mut extras = Extras::default();
        // A search that starts over may give up short of a distance that is known already.
        let failure = |mut error: Error| {
            if let (Error::GaveUp { lower_bound, .. }, Some(solution)) = (&mut error, known) {
                *lower_bound = solution.length();
            }
            Failure::from(error)
        };
        if self.writer.wanted.solutions {
            extras.solutions = Some(tablebase.count_solutions(board).map_err(failure)?);
        }
        if self.writer.wanted.hints {
            extras.hints = Some(tablebase.hints(board).map_err(failure)?.unwrap_or_default());
        }
        Ok(extras)
    }

    #[inline(always)]
    fn accept(
        &self,
        record: &Record,
        puzzle: &Puzzle,
        solution: Option<&Solution>,
        extras: &Extras,
        report: &mut Report,
    ) {
        let out = self.note(puzzle, solution.is_some(), report);
        self.writer.answer(&Answer { record, puzzle, solution, extras }, out);
    }

    /// Notes an answer, and gives the text to append it to.
    #[inline(always)]
    fn note<'r>(
        &self,
        puzzle: &Puzzle,
        is_solvable: bool,
        report: &'r mut Report,
    ) -> &'r mut String {
        if !is_solvable && self.expects_solvable {
            report.unsolvable.add(puzzle);
            report.raise(Status::No);
        }
        report.answer(Status::Done)
    }

    fn refuse(&self, source: &str, record: &Record, failure: Failure, report: &mut Report) {
        self.writer.refusal(record, &failure, &mut report.text);
        report.error(source, record.line, failure);
    }
}
