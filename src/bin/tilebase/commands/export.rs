//! `export`: every solvable board, with its distance and its hints.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::thread;

use clap::ValueEnum;
use tilebase::support::{self, Load};
use tilebase::{Board, Notation, Order, Page};

use crate::console;
use crate::failure::{Failure, Result, Status};
use crate::format::board::write_board;
use crate::format::parquet::Encoder;
use crate::format::row::{Row, Syntax};
use crate::options::{NotationOption, OutputOptions, PuzzleOptions, TableOptions, parse_distances};
use crate::output::Output;

/// The pages in one of Parquet's row groups: some 130,000 rows.
const GROUP_PAGES: usize = 128;
/// What encoding such a group takes.
const GROUP_BYTES: u64 = 16 << 20;
/// The pages that are written as text at a time.
const TEXT_PAGES: usize = 4;
/// More threads would only wait for the output, each holding rows in memory.
const MAX_THREADS: NonZeroUsize = NonZeroUsize::new(6).unwrap();

#[derive(clap::Args)]
#[command(after_help = "\
For sizes up to 12 cells. The columns are board, goal, distance and hints.

Examples:
  tilebase export --distance 30..31
  tilebase export -o all.parquet")]
pub struct Options {
    #[command(flatten)]
    puzzle: PuzzleOptions,

    /// Only the boards at this distance, or in a range that includes both ends
    #[arg(long, value_name = "D | A..B", value_parser = parse_distances)]
    distance: Option<RangeInclusive<u32>>,

    #[command(flatten)]
    notation: NotationOption,

    /// List the hints in this order of the blank's moves
    #[arg(long, default_value = "UDLR")]
    order: Order,

    #[command(flatten)]
    output: OutputOptions<Format>,

    #[command(flatten)]
    tables: TableOptions,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Csv,
    Json,
    Parquet,
}

pub fn run(options: &Options) -> Result<Status> {
    let (solver, format) = (options.tables.solver(), options.output.format()?);
    let (goal, mut output) = (options.puzzle.goal()?, options.output.open(&[])?);
    let (notation, is_terminal) = (options.notation.get(), output.is_terminal());
    if format == Format::Parquet && is_terminal {
        return Err(Failure::invalid("Parquet is not text: give --output FILE"));
    }
    let tablebase = solver.goal(&goal).with_order(options.order);
    let mut pages = tablebase.pages(options.distance.clone())?;
    let (total, job_pages) =
        (pages.len(), if format == Format::Parquet { GROUP_PAGES } else { TEXT_PAGES });
    let next = |job: &mut Vec<Page>| {
        if !is_terminal {
            console::progress("Exporting", 1.0 - pages.len() as f64 / total as f64);
        }
        *job = pages.by_ref().take(job_pages).collect();
        Ok((!job.is_empty()).then_some(Load::Heavy))
    };
    let threads = options.tables.folder.threads.or_else(|| thread::available_parallelism().ok());
    let threads = threads.map(|threads| threads.min(MAX_THREADS));

    let syntax = match format {
        Format::Json => Syntax::Json,
        Format::Csv => {
            output.write("board,goal,distance,hints\n");
            Syntax::Csv
        }
        Format::Parquet => {
            support::ensure_memory(GROUP_BYTES)?;
            let encoder = Encoder::new(&goal, notation)?;
            let mut file = encoder.file()?;
            let deliver = |group| file.append(group).map(|bytes| stream(&mut output, bytes));
            support::in_order(threads, next, |pages| encoder.encode(pages), deliver)?;
            output.finish_with(file.finish()?)?;
            return Ok(Status::Done);
        }
    };
    let work = |pages: &mut Vec<Page>| rows(pages, &goal, syntax, notation);
    support::in_order(threads, next, work, |rows| {
        stream(&mut output, rows);
        Ok(())
    })?;
    output.finish()?;
    Ok(Status::Done)
}

fn stream(output: &mut Output, bytes: impl AsRef<[u8]>) {
    output.write(bytes);
    output.exit_if_closed(Status::Done);
}

fn rows(pages: &[Page], goal: &Board, syntax: Syntax, notation: Notation) -> Result<String> {
    let (mut rows, mut goal_text) = (String::new(), String::new());
    write_board(syntax, goal, &mut goal_text);
    for (number, page) in pages.iter().enumerate() {
        let entries = page.read()?;
        rows.reserve(entries.len() * 3 * goal_text.len() * (pages.len() - number));
        for entry in &entries {
            let mut row = Row::new(syntax, &mut rows);
            row.board("board", &entry.board);
            row.field("goal").push_str(&goal_text);
            row.number("distance", Some(entry.distance));
            row.hints(&entry.board, entry.hints.chunks(1), notation);
            row.end();
        }
    }
    Ok(rows)
}
