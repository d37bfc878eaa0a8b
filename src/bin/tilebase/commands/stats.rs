//! `stats`: how many boards lie at each distance.

use clap::ValueEnum;
use tilebase::render::phrase;
use tilebase::{Board, Stats, put, render};

use super::ensure_shown;
use crate::failure::{Result, Status};
use crate::format::chart;
use crate::format::row::{Row, Syntax, write_board};
use crate::format::text::{Grid, Screen};
use crate::options::{OutputOption, PuzzleOptions, TableOptions};

const HARDEST_SHOWN: usize = 6;

#[derive(clap::Args)]
#[command(after_help = "\
Reads the table if there is one. Otherwise it counts in memory, and stores nothing. That works up to 2x7, which needs 5.8 GB.

Examples:
  tilebase stats --goal spiral
  tilebase stats --size 3x4 -f csv")]
pub struct Options {
    #[command(flatten)]
    puzzle: PuzzleOptions,

    /// How to show the distribution
    #[arg(long, short, default_value = "text")]
    format: Format,

    /// Add up the optimal solutions of all boards (up to 12 cells)
    #[arg(long)]
    count_solutions: bool,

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
    Svg,
}

pub fn run(options: &Options) -> Result<Status> {
    ensure_shown(
        "--count-solutions",
        options.count_solutions,
        options.format,
        &[Format::Text, Format::Json],
    )?;
    let solver = options.tables.solver();
    let (goal, output) = (options.puzzle.goal()?, options.output.open_for(options.format)?);
    let tablebase = solver.goal(&goal);
    let solutions = options.count_solutions.then(|| tablebase.total_solutions()).transpose()?;
    let stats = tablebase.stats()?;
    let report = match options.format {
        Format::Text => in_text(&stats, &goal, solutions, output.screen()),
        Format::Json => in_json(&stats, &goal, solutions),
        Format::Svg => render::histogram(&stats, &goal),
        Format::Csv => {
            let rows = (0..)
                .zip(stats.counts())
                .map(|(distance, states)| format!("{distance},{states}\n"));
            "distance,states\n".to_owned() + &rows.collect::<String>()
        }
    };
    output.finish_with(report)?;
    Ok(Status::Done)
}

fn in_text(stats: &Stats, goal: &Board, solutions: Option<u64>, screen: Screen) -> String {
    let mut report = String::new();
    let (out, hardest) = (&mut report, stats.hardest());
    screen.field("Size", &goal.shape().to_string(), out);
    screen.field("Goal", &phrase::goal(goal), out);
    chart::in_text(stats, screen, out);
    out.push('\n');
    screen.field("Boards", &phrase::grouped(stats.states()), out);
    screen.field("Mean", &format!("{:.2}", stats.mean()), out);
    screen.field("Median", &stats.median().to_string(), out);
    screen.field("Maximum", &stats.max().to_string(), out);
    if let Some(solutions) = solutions {
        screen.field("Optimal", &phrase::count(solutions, "solution"), out);
    }
    let mut count = phrase::count(hardest.len() as u64, "board");
    if hardest.len() > HARDEST_SHOWN {
        put!(&mut count, ", the first {HARDEST_SHOWN} below");
    }
    screen.field("Hardest", &count, out);
    let grids: Vec<Grid> =
        hardest.iter().take(HARDEST_SHOWN).map(|board| Grid::new("", board)).collect();
    screen.grids(&grids, out);
    report
}

fn in_json(stats: &Stats, goal: &Board, solutions: Option<u64>) -> String {
    let mut report = String::new();
    let mut row = Row::new(Syntax::Json, &mut report);
    row.word("size", |out| put!(out, "{}", goal.shape()));
    row.board("goal", goal);
    row.number("states", Some(stats.states()));
    row.number("max", Some(stats.max()));
    put!(row.field("mean"), "{:?}", stats.mean());
    row.number("median", Some(stats.median()));
    row.list("counts", stats.counts(), |count, out| put!(out, "{count}"));
    row.list("hardest", stats.hardest(), |board, out| write_board(Syntax::Json, board, out));
    if solutions.is_some() {
        row.number("solutions", solutions);
    }
    row.end();
    report
}
