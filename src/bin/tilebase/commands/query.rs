//! `query`: the optimal solution of each board.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use tilebase::records::{Batch, ExtraFields, Record};
use tilebase::{Board, Effort, Error, Order, Puzzle, Solution, Solver, Tablebase, render};

use super::ensure_shown;
use crate::batches::{Batches, Feed, Input, needs_search, share_a_goal};
use crate::console;
use crate::failure::{Failure, Result, Status};
use crate::format::answer::{
    Answer, AnswerWriter, Extras, Format, Wanted, advice_on_unsolvable, write_distance,
};
use crate::input::FieldOption;
use crate::options::{
    NotationOption, OutputOption, PuzzleOptions, RulesOptions, TableOptions, TimeoutOption, under,
};
use crate::output::Output;
use crate::report::{Printer, Report};

/// `--all` writes once it has so much text.
const PIECE_BYTES: usize = 1 << 15;
/// Room for the moves of an 8-puzzle.
const BYTES_PER_RESULT: usize = 32;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase query 8 6 7 2 5 4 3 0 1
  tilebase query 723164805 --goal spiral
  tilebase query boards.txt -f csv
  tilebase query large.txt --approximate")]
pub struct Options {
    /// A board, such as 1 2 3/4 5 6/7 0 8, or files of boards [default: standard input]
    #[arg(value_name = "BOARD | FILE", value_hint = clap::ValueHint::FilePath, allow_negative_numbers = true)]
    boards: Vec<OsString>,

    #[command(flatten)]
    puzzle: PuzzleOptions,

    #[command(flatten)]
    fields: FieldOption,

    /// Boards come as start, goal, start, goal
    #[arg(long)]
    pairs: bool,

    /// How to show each result
    #[arg(long, short, default_value = "text")]
    format: Format,

    #[command(flatten)]
    notation: NotationOption,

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

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    output: OutputOption,

    #[command(flatten)]
    rules: RulesOptions,

    #[command(flatten)]
    tables: TableOptions,
}

pub fn run(options: &Options) -> Result<Status> {
    use Format::{Boards, Csv, Json, Moves, Svg, Text};
    let (format, notation, rules) = (options.format, options.notation.get(), options.rules.get()?);
    ensure_shown(
        "--notation",
        options.notation.is_given(),
        format,
        &[Text, Moves, Json, Csv, Svg],
    )?;
    ensure_shown("--all", options.all, format, &[Text, Moves, Boards, Json, Csv])?;
    ensure_shown("--count-solutions", options.count_solutions, format, &[Text, Json, Csv])?;
    ensure_shown("--hints", options.hints, format, &[Text, Json, Csv])?;
    ensure_shown(
        "--approximate",
        options.approximate,
        format,
        &[Text, Moves, Boards, Json, Csv, Svg],
    )?;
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

    let mut solver = options.tables.solver();
    let reader = options.puzzle.reader(
        &options.boards,
        &options.fields,
        options.pairs,
        ExtraFields::None,
        &rules,
    )?;
    let output = options.output.open_for(options.format)?;
    let batches = Batches::open(Input::from(reader))?;
    let approximate = options.approximate.then(|| options.effort.unwrap_or_default());
    let wanted = Wanted { solutions: options.count_solutions, hints: options.hints, approximate };
    if options.approximate && batches.has_several_searches() {
        // Each core has a board of its own.
        solver = solver.threads(NonZeroUsize::MIN);
    }
    let query = Query {
        solver,
        order: options.order,
        timeout: options.timeout.timeout,
        writer: AnswerWriter::new(
            format,
            notation,
            rules,
            wanted,
            output.screen(),
            batches.may_have_ids(),
        ),
    };
    match format {
        Svg => query.animate(batches, output),
        _ if options.all => query.list_all(batches, output),
        _ => query.answer_all(batches, output, options.tables.folder.threads),
    }
}

/// How boards are to be answered.
pub struct Query {
    pub solver: Solver,
    pub order: Order,
    pub timeout: Duration,
    pub writer: AnswerWriter,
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
            for records in batch.records.chunk_by(share_a_goal) {
                self.answer_together(&batch.source, records, &mut report);
            }
            report
        })
    }

    /// Answers records that have one goal, or refuses one that is bad.
    fn answer_together(&self, source: &str, records: &[Record], report: &mut Report) {
        let first = records[0].puzzle.as_ref().map_err(|cause| cause.clone().into());
        let tablebase = match first.and_then(|puzzle| self.tablebase(&puzzle.goal)) {
            Ok(tablebase) => tablebase,
            Err(failure) => {
                return records
                    .iter()
                    .for_each(|one| self.refuse(source, one, failure.clone(), report));
            }
        };
        // Unlike a filter, a map knows its length.
        let mut puzzles = records.iter().map(|record| match &record.puzzle {
            Ok(puzzle) => (record, puzzle),
            Err(_) => unreachable!("a bad record shares no goal"),
        });
        let boards = puzzles.clone().map(|(_, puzzle)| &puzzle.board);
        if self.writer.format == Format::Distance {
            for (record, distance) in records.iter().zip(tablebase.distances_of(boards)) {
                match distance {
                    Ok(distance) => {
                        report.raise(distance.map_or(Status::No, |_| Status::Done));
                        write_distance(distance, &mut report.text);
                    }
                    Err(error) => self.refuse(source, record, error.into(), report),
                }
            }
            return;
        }
        report.text.reserve(records.len() * BYTES_PER_RESULT);
        let (Wanted { solutions, hints, approximate }, none) =
            (self.writer.wanted, Extras::default());
        // Only boards that are looked up come several to a batch, so those are optimal anyway.
        if let (Some(effort), [record @ Record { puzzle: Ok(puzzle), .. }]) = (approximate, records)
        {
            return match tablebase.approximate(&puzzle.board, effort) {
                Ok(solution) => self.accept(record, puzzle, solution.as_ref(), &none, report),
                Err(error) => self.refuse(source, record, error.into(), report),
            };
        }
        tablebase.lend_solutions(
            boards,
            #[inline(always)]
            |solution| {
                let Some((record, puzzle)) = puzzles.next() else { return };
                match solution {
                    Ok(found) if !solutions && !hints => {
                        self.accept(record, puzzle, found, &none, report)
                    }
                    Ok(found) => match self.extras(&tablebase, &puzzle.board, found) {
                        Ok(extras) => self.accept(record, puzzle, found, &extras, report),
                        Err(failure) => self.refuse(source, record, failure, report),
                    },
                    Err(error) => self.refuse(source, record, error.into(), report),
                }
            },
        );
    }

    fn solve(&self, tablebase: &Tablebase, board: &Board) -> Result<Option<Solution>, Error> {
        match self.writer.wanted.approximate {
            Some(effort) => tablebase.approximate(board, effort),
            None => tablebase.solution(board),
        }
    }

    /// Gives one result for each optimal solution of each record.
    fn list_all(&self, mut batches: Batches<Input>, output: Output) -> Result<Status> {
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
        for moves in tablebase.solutions(&puzzle.board)? {
            let solution = Solution::new(moves?, tablebase.metric(), None);
            self.accept(record, puzzle, Some(&solution), &extras, report);
            if needs_search(record) || report.text.len() >= PIECE_BYTES {
                printer.print(&std::mem::take(report));
            }
        }
        Ok(())
    }

    fn animate(&self, mut batches: Batches<Input>, output: Output) -> Result<Status> {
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
        let Some(solution) = self.solve(&self.tablebase(&puzzle.goal)?, &puzzle.board)? else {
            console::error(&advice_on_unsolvable(puzzle));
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
            let count = tablebase.count_solutions(board);
            extras.solutions = Some(count.map_err(failure)?);
        }
        if self.writer.wanted.hints {
            let hints = tablebase.first_moves(board);
            extras.hints = Some(hints.map_err(failure)?.unwrap_or_default());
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
        if solution.is_none() {
            report.raise(Status::No);
        }
        self.writer.answer(&Answer { record, puzzle, solution, extras }, &mut report.text);
    }

    fn refuse(&self, source: &str, record: &Record, failure: Failure, report: &mut Report) {
        self.writer.refusal(record, &failure, &mut report.text);
        report.error(source, record.line, failure);
    }
}
