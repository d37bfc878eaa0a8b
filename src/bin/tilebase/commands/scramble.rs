//! `scramble`: random boards, and their answer key.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use clap::ValueEnum;
use tilebase::records::{Batch, Record};
use tilebase::{Board, Order, Puzzle, Rules, Scramble, Tablebase};

use super::ensure_shown;
use super::query::Query;
use crate::batches::{Batches, Feed};
use crate::console;
use crate::failure::{Result, Status};
use crate::format::answer::{self, AnswerWriter, Wanted};
use crate::format::row::{Syntax, write_board};
use crate::options::{
    NotationOption, OutputOption, PuzzleOptions, RulesOptions, TableOptions, TimeoutOption,
    parse_distances,
};
use crate::report::{Printer, Report};

const BATCH_BOARDS: usize = 1024;

type Boards = Box<dyn Iterator<Item = Board> + Send>;

#[derive(clap::Args)]
#[command(after_help = "\
The boards are distinct, and uniform over those that qualify. Above 12 cells, --distance is exact, but uniform only with --uniform.

Examples:
  tilebase scramble --count 5 --seed 7
  tilebase scramble --distance 9..12
  tilebase scramble --distance 4,8,12 --each --count 3
  tilebase scramble --size 4x4 --distance 50 --uniform --blank-home")]
pub struct Options {
    #[command(flatten)]
    puzzle: PuzzleOptions,

    /// How many boards
    #[arg(long, value_name = "N", default_value = "1")]
    count: u64,

    /// Their distance from the goal, a range that includes both ends, or a list of those, as 4,8,12
    /// [default: any but 0]
    #[arg(long, value_name = "D | A..B", value_delimiter = ',')]
    #[arg(value_parser = |text: &str| parse_distances(text.trim()))]
    distance: Vec<RangeInclusive<u32>>,

    /// Draw --count boards at each of those distances, nearest first
    #[arg(long, requires = "distance")]
    each: bool,

    /// Make every board at those distances equally likely above 12 cells too, which takes longer
    #[arg(long)]
    uniform: bool,

    /// Only boards whose blank is where the goal has it, as most games deal them
    #[arg(long)]
    blank_home: bool,

    /// Draw boards that cannot reach the goal
    #[arg(long, conflicts_with_all = ["distance", "each"])]
    unsolvable: bool,

    /// A number that gives the same boards in every release [default: random]
    #[arg(long)]
    seed: Option<u64>,

    /// text is a board on each line; json and csv add the solutions, as an answer key
    #[arg(long, short, default_value = "text")]
    format: Format,

    #[command(flatten)]
    notation: NotationOption,

    /// In the key, give the first optimal solution in this order of the blank's moves, or with
    /// "any" whichever is found soonest [default: UDLR]
    #[arg(long)]
    order: Option<Order>,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    output: OutputOption,

    #[command(flatten)]
    rules: RulesOptions,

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
    let rules = options.rules.get()?;
    let tablebase = solver.goal(&goal).with_rules(&rules)?.with_timeout(timeout);
    let mut scramble = Scramble::new(options.count, seed);
    scramble.distances.clone_from(&options.distance);
    (scramble.uniform, scramble.blank_home, scramble.unsolvable) =
        (options.uniform, options.blank_home, options.unsolvable);
    let boards: Boards = match options.each {
        true => Box::new(ladder(&tablebase, &scramble)?),
        false => Box::new(tablebase.draw(&scramble)?),
    };
    let total = boards.size_hint().0 as u64;
    let batches = Batches::open(Drawn { boards, goal, given: 0, total })?;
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
        rules,
        Wanted::default(),
        output.screen(),
        false,
    );
    let query = Query { solver, order: options.order.unwrap_or_default(), timeout, writer };
    match query.answer_all(batches, output, threads)? {
        // Unsolvable boards are what was asked for.
        Status::No => Ok(Status::Done),
        status => Ok(status),
    }
}

/// The boards at each distance in turn, with a notice wherever there are too few.
fn ladder(
    tablebase: &Tablebase,
    scramble: &Scramble,
) -> Result<impl Iterator<Item = Board> + Send + use<>> {
    let (rungs, count) = (tablebase.draw_each(scramble)?, scramble.count);
    let short = rungs.iter().filter(|(_, boards)| (boards.len() as u64) < count);
    let short = short.map(|(distance, boards)| format!("{} at distance {distance}", boards.len()));
    let short = Vec::from_iter(short).join(", ");
    if !short.is_empty() {
        console::notice(&format!("fewer than {count} boards exist, so all are given: {short}"));
    }
    let which = if scramble.blank_home { " with the blank at home" } else { "" };
    // By the plain rules, only every second distance has such boards.
    let step = if scramble.blank_home && *tablebase.rules() == Rules::default() { 2 } else { 1 };
    let beyond = rungs.last().map_or(0, |(distance, _)| distance + step);
    let missed = scramble.distances.iter().filter(|range| *range.end() >= beyond);
    if let Some(distance) = missed.map(|range| beyond.max(*range.start())).min() {
        console::notice(&format!("no board{which} lies at distance {distance} or beyond"));
    }
    Ok(rungs.into_iter().flat_map(|(_, boards)| boards))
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
struct Drawn {
    boards: Boards,
    goal: Board,
    given: u64,
    /// How many there are, or 0 if that is not known.
    total: u64,
}

impl Feed for Drawn {
    fn read(&mut self, batch: &mut Batch) -> Result<bool> {
        batch.source = "scramble".into();
        batch.records.clear();
        for board in self.boards.by_ref().take(BATCH_BOARDS) {
            self.given += 1;
            let puzzle = Puzzle { board, goal: self.goal };
            batch.records.push(Record::new(self.given, puzzle));
        }
        Ok(!batch.records.is_empty())
    }

    fn share_read(&self) -> Option<f64> {
        (self.total > 0).then(|| self.given as f64 / self.total as f64)
    }

    fn may_have_ids(&self) -> bool {
        false
    }
}
