//! `scramble`: random solvable boards, and their answer key.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use clap::ValueEnum;
use tilebase::{Board, Order};

use super::ensure_shown;
use super::query::Query;
use crate::batches::{Batches, Source};
use crate::failure::{Result, Status};
use crate::format::answer::{self, AnswerWriter, Wanted};
use crate::format::row::{Syntax, write_board};
use crate::input::{Batch, Puzzle, Record};
use crate::options::{
    NotationOption, OutputOption, PuzzleOptions, TableOptions, TimeoutOption, parse_distances,
};
use crate::report::{Printer, Report};

const BATCH_BOARDS: usize = 1024;

#[derive(clap::Args)]
#[command(after_help = "\
The boards are distinct, and uniform over those that qualify. Above 12 cells, --distance is exact but not uniform.

Examples:
  tilebase scramble --count 5 --seed 7
  tilebase scramble --distance 9..12")]
pub struct Options {
    #[command(flatten)]
    puzzle: PuzzleOptions,

    /// How many boards
    #[arg(long, value_name = "N", default_value = "1")]
    count: u64,

    /// Their distance from the goal, or a range that includes both ends [default: any but 0]
    #[arg(long, value_name = "D | A..B", value_parser = parse_distances)]
    distance: Option<RangeInclusive<u32>>,

    /// A number that gives the same boards in every release [default: random]
    #[arg(long)]
    seed: Option<u64>,

    /// text is a board on each line; json and csv add the solutions, as an answer key
    #[arg(long, short, default_value = "text")]
    format: Format,

    #[command(flatten)]
    notation: NotationOption,

    /// In the key, give the first optimal solution in this order of the blank's moves [default:
    /// UDLR]
    #[arg(long)]
    order: Option<Order>,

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
    Json,
    Csv,
}

pub fn run(options: &Options) -> Result<Status> {
    for (option, is_given) in
        [("--notation", options.notation.is_given()), ("--order", options.order.is_some())]
    {
        ensure_shown(option, is_given, options.format, &[Format::Json, Format::Csv])?;
    }
    let (solver, timeout) = (options.tables.solver(), options.timeout.timeout);
    let (goal, output) = (options.puzzle.goal()?, options.output.open_for(options.format)?);
    let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let tablebase = solver.goal(&goal).with_timeout(timeout);
    let boards = tablebase.scramble(options.count, options.distance.clone(), seed)?;
    let batches = Batches::open(Drawn { boards, goal, given: 0 })?;
    let threads = options.tables.folder.threads;
    let format = match options.format {
        Format::Text => {
            return batches.without_progress().print(threads, Printer::new(output, "", ""), list);
        }
        Format::Json => answer::Format::Json,
        Format::Csv => answer::Format::Csv,
    };
    let writer = AnswerWriter::new(
        format,
        options.notation.get(),
        Wanted::default(),
        output.screen(),
        false,
    );
    Query { solver, order: options.order.unwrap_or_default(), timeout, writer }
        .answer_all(batches, output, threads)
}

fn list(batch: &Batch) -> Report {
    let mut report = Report::default();
    for puzzle in batch.records.iter().flat_map(|record| &record.puzzle) {
        write_board(Syntax::Csv, &puzzle.board, &mut report.text);
        report.text.push('\n');
    }
    report
}

/// The drawn boards, as if they had been read.
struct Drawn<Boards> {
    boards: Boards,
    goal: Board,
    given: u64,
}

impl<Boards: ExactSizeIterator<Item = Board> + Send> Source for Drawn<Boards> {
    fn read(&mut self, batch: &mut Batch) -> Result<bool> {
        batch.source = "scramble".into();
        batch.records.clear();
        for board in self.boards.by_ref().take(BATCH_BOARDS) {
            self.given += 1;
            let puzzle = Ok(Puzzle { board, goal: self.goal });
            batch.records.push(Record { line: self.given, puzzle, fields: None });
        }
        Ok(!batch.records.is_empty())
    }

    fn share_read(&self) -> Option<f64> {
        Some(self.given as f64 / (self.given + self.boards.len() as u64) as f64)
    }

    fn may_have_ids(&self) -> bool {
        false
    }
}
