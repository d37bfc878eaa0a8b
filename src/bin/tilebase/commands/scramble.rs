//! `scramble`: random boards, and their answer key.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use clap::ValueEnum;
use tilebase::records::{Batch, Record};
use tilebase::support::needs_search;
use tilebase::{Board, Metric, Notation, Order, Puzzle, Rung, Scramble, Tablebase};

use super::ensure_shown;
use super::query::Query;
use crate::batches::{Batches, Made};
use crate::console;
use crate::failure::{Result, Status};
use crate::format::answer::{self, AnswerWriter, Wanted};
use crate::format::board::write_board;
use crate::format::row::Syntax;
use crate::options::{
    NotationOption, OutputOptions, PuzzleOptions, SolverOptions, parse_distances,
};
use crate::report::{Printer, Report};

type Boards = Box<dyn ExactSizeIterator<Item = Board> + Send>;

#[derive(clap::Args)]
#[command(after_help = "\
The boards are distinct, and uniform over those that qualify. At a --distance above 12 cells, that holds wherever such a draw ends in seconds.

Examples:
  tilebase scramble --count 5 --seed 7
  tilebase scramble --distance 9..12
  tilebase scramble --distance 4,8,12 --each --count 3
  tilebase scramble --size 4x4 --distance 50 --blank-home
  tilebase scramble --size 4x4 -f moves --notation slidysim")]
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

    /// Insist that every board at those distances is equally likely, however long that takes
    #[arg(long, overrides_with = "no_uniform")]
    uniform: bool,

    /// Above 12 cells, climb to those distances by a quick random walk, which is not uniform
    #[arg(long)]
    no_uniform: bool,

    /// Only boards whose blank is where the goal has it, as most games deal them
    #[arg(long)]
    blank_home: bool,

    /// Draw boards that cannot reach the goal
    #[arg(long, conflicts_with_all = ["distance", "each"])]
    unsolvable: bool,

    /// A number that gives the same boards in every release [default: random]
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    notation: NotationOption,

    /// In the key, give the first optimal solution in this order of the blank's moves, or with
    /// "any" whichever is found soonest [default: UDLR]
    #[arg(long)]
    order: Option<Order>,

    #[command(flatten)]
    output: OutputOptions<Format>,

    #[command(flatten)]
    solving: SolverOptions,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    /// A board on each line
    #[default]
    Text,
    /// The moves that make each board from the goal
    Moves,
    /// The boards with their solutions, as an answer key
    Json,
    /// The same, under a header
    Csv,
}

pub fn run(options: &Options) -> Result<Status> {
    use Format::{Csv, Json, Moves, Text};
    let (format, notation) = (options.output.format()?, options.notation.get());
    ensure_shown("--notation", options.notation.is_given(), format, &[Moves, Json, Csv])?;
    ensure_shown("--order", options.order.is_some(), format, &[Json, Csv])?;
    ensure_shown("--unsolvable", options.unsolvable, format, &[Text, Json, Csv])?;
    let (solver, rules, timeout) =
        (options.solving.tables.solver(), options.solving.rules.get()?, options.solving.timeout());
    let (goal, output) = (options.puzzle.goal()?, options.output.open(&[])?);
    let tablebase = solver.goal(&goal).with_rules(&rules)?.with_timeout(timeout);
    let (boards, not_uniform) = draw(options, &tablebase)?;
    let records = boards
        .enumerate()
        .map(move |(at, board)| Record::new(at as u64 + 1, Puzzle { board, goal }));
    let (batches, threads) =
        (Batches::open(Made::new(&"scramble".into(), records))?, options.solving.threads());
    let format = match format {
        Text => return batches.all_quick().print(threads, Printer::new(output, "", ""), list),
        Moves => {
            let printer = Printer::new(output, "", "");
            return batches
                .print(threads, printer, |batch| list_moves(batch, &tablebase, notation));
        }
        Json => answer::Format::Json,
        Csv => answer::Format::Csv,
    };
    let not_uniform = needs_search(goal.shape()).then_some(not_uniform);
    let wanted = Wanted { not_uniform, ..Wanted::default() };
    let writer = AnswerWriter::new(format, notation, rules, wanted, output.screen(), false);
    let order = options.order.unwrap_or_default();
    Query { solver, order, timeout, writer, expects_solvable: false }
        .answer_all(batches, output, threads)
}

/// The boards, and the distances at which they are not uniform.
fn draw(options: &Options, tablebase: &Tablebase) -> Result<(Boards, Vec<RangeInclusive<u32>>)> {
    let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut scramble = Scramble::new(options.count, seed);
    scramble.distances.clone_from(&options.distance);
    scramble.uniform = (options.uniform || options.no_uniform).then_some(options.uniform);
    (scramble.blank_home, scramble.unsolvable) = (options.blank_home, options.unsolvable);
    let (boards, not_uniform): (Boards, Vec<_>) = if options.each {
        let rungs = tablebase.ladder(&scramble)?;
        tell_of_short_rungs(&rungs, &scramble, tablebase.metric());
        let climbed = rungs.iter().filter(|rung| !rung.is_uniform);
        let climbed = climbed.map(|rung| rung.distance..=rung.distance).collect();
        let boards = Vec::from_iter(rungs.into_iter().flat_map(|rung| rung.boards));
        (Box::new(boards.into_iter()), climbed)
    } else {
        let boards = tablebase.scramble(&scramble)?;
        let climbed = Vec::from_iter((!boards.is_uniform()).then_some(0..=u32::MAX));
        (Box::new(boards), climbed)
    };
    if !not_uniform.is_empty() && !options.no_uniform {
        console::notice(
            "a uniform draw is out of reach here, so boards come from a climbing walk; their distances are exact",
        );
    }
    Ok((boards, not_uniform))
}

fn tell_of_short_rungs(rungs: &[Rung], scramble: &Scramble, metric: Metric) {
    let short = rungs.iter().filter(|rung| (rung.boards.len() as u64) < scramble.count);
    let short = Vec::from_iter(
        short.map(|rung| format!("{} at distance {}", rung.boards.len(), rung.distance)),
    );
    if !short.is_empty() {
        let (count, short) = (scramble.count, short.join(", "));
        console::notice(&format!("fewer than {count} boards exist, so all are given: {short}"));
    }
    let which = if scramble.blank_home { " with the blank at home" } else { "" };
    // Only every second distance has such boards.
    let step = if scramble.blank_home && metric == Metric::Single { 2 } else { 1 };
    let beyond = rungs.last().map_or(0, |rung| rung.distance + step);
    let missed = scramble.distances.iter().filter(|range| *range.end() >= beyond);
    if let Some(distance) = missed.map(|range| beyond.max(*range.start())).min() {
        console::notice(&format!("no board{which} lies at distance {distance} or beyond"));
    }
}

fn list(batch: &mut Batch) -> Report {
    let mut report = Report::default();
    for puzzle in batch.records.iter().flat_map(|record| &record.puzzle) {
        write_board(Syntax::Csv, &puzzle.board, report.answer(Status::Done));
        report.text.push('\n');
    }
    report
}

fn list_moves(batch: &Batch, tablebase: &Tablebase, notation: Notation) -> Report {
    let mut report = Report::default();
    for record in &batch.records {
        let Ok(Puzzle { board, goal }) = &record.puzzle else { continue };
        match tablebase.scramble_moves(board) {
            Ok(moves) => {
                let out = report.answer(Status::Done);
                notation.write(tablebase.metric(), goal, &moves.unwrap_or_default(), out);
            }
            Err(error) => {
                report.text.push_str("error");
                report.error(&batch.source, record.line, error.into());
            }
        }
        report.text.push('\n');
    }
    report
}
