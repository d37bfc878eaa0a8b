//! `stats`: how many boards lie at each distance.

mod show;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use clap::ValueEnum;
use tilebase::records::ExtraFields;
use tilebase::{Board, Error, ErrorKind, Rules, Shape, Tablebase, Tally};

use self::show::{Distribution, Listed};
use super::ensure_shown;
use crate::distances::{Measured, add_up};
use crate::failure::{Failure, Result, Status};
use crate::format::ChartFormat as Format;
use crate::input::{GoalSpec, Reader, name_of};
use crate::options::{
    BOARDS, FieldOptions, InputOptions, OutputOptions, PuzzleOptions, SolverOptions,
};
use crate::report::{Printer, Report};

#[derive(clap::Args)]
#[command(after_help = "\
Reads the table if there is one. Otherwise it counts in memory, and stores nothing. That works up to 2x7, which needs 5.8 GB; --sample goes further.

Examples:
  tilebase stats --goal spiral
  tilebase stats --goal blank-last --goal spiral
  tilebase stats --size 3x4 --by blank
  tilebase stats --size 4x4 --sample 1000
  tilebase stats boards.txt -f csv")]
#[command(mut_arg("columns", |it| it.requires("files")), mut_arg("pieces", |it| it.requires("files")))]
pub struct Options {
    /// Count the boards in these files, or with - in standard input [default: all boards]
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["by", "sample", "count_solutions"])]
    files: Vec<OsString>,

    /// Rows by columns [default: as the board or the goal shows, else 3x3]
    #[arg(long, value_name = "RxC", help_heading = BOARDS)]
    size: Option<Shape>,

    /// blank-last, blank-first, spiral, or any board; repeat it to compare [default: blank-last]
    #[arg(long, allow_hyphen_values = true, help_heading = BOARDS)]
    goal: Vec<GoalSpec>,

    #[command(flatten)]
    fields: FieldOptions,

    /// Split the boards by the blank's cell (up to 12 cells)
    #[arg(long, value_name = "WHAT")]
    by: Option<Split>,

    /// Count so many random boards, each solved exactly
    #[arg(long, value_name = "N", conflicts_with_all = ["by", "count_solutions"])]
    sample: Option<u64>,

    /// A number that gives the same sample in every release [default: random]
    #[arg(long, requires = "sample")]
    seed: Option<u64>,

    /// Add up the optimal solutions of all boards (up to 12 cells)
    #[arg(long)]
    count_solutions: bool,

    #[command(flatten)]
    output: OutputOptions<Format>,

    #[command(flatten)]
    solving: SolverOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Split {
    Blank,
}

pub fn run(options: &Options) -> Result<Status> {
    let (format, rules, mut report) = (
        options.output.format()?,
        options.solving.rules.beside(&options.fields)?,
        Report::default(),
    );
    let able = [Format::Text, Format::Json];
    ensure_shown("--count-solutions", options.count_solutions, format, &able)?;
    let reader = (!options.files.is_empty()).then(|| reader(options, &rules)).transpose()?;
    let output = options.output.open(&reader.as_ref().map(Reader::files).unwrap_or_default())?;
    let (screen, mut printer) = (output.screen(), Printer::new(output, "", ""));
    let all = if let Some(reader) = reader {
        vec![count_files(options, reader, &rules, &mut printer, &mut report)?]
    } else {
        let solver = options.solving.tables.solver();
        // A short seed is easy to type again.
        let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        let count = |goal: &Board| count(options, solver.goal(goal).with_rules(&rules)?, seed);
        goals(options)?.iter().map(count).collect::<Result<_>>()?
    };
    let out = &mut report.text;
    match format {
        Format::Text => show::in_text(&all, screen, out),
        Format::Csv => show::in_csv(&all, out),
        Format::Json => all.iter().for_each(|one| show::in_json(one, out)),
        Format::Svg => *out = show::in_svg(&all),
    }
    printer.print(&report);
    printer.finish()
}

/// The goals, in the size that is given or that any of them shows.
fn goals(options: &Options) -> Result<Vec<Board>> {
    let usual = GoalSpec::default().resolve(options.size)?;
    let mut shown = options.goal.iter().filter_map(|goal| goal.resolve(options.size).ok());
    let shape = shown.find(|goal| goal.shape() != usual.shape()).map(|goal| goal.shape());
    let in_shape = |goal: &GoalSpec| match shape.map(|shape| (shape, goal.resolve(Some(shape)))) {
        Some((shape, fitted)) => fitted.map_err(|_| {
            Failure::invalid(format!("goals are compared in one size, and not all are {shape}"))
        }),
        None => goal.resolve(options.size),
    };
    if options.goal.is_empty() {
        Ok(vec![usual])
    } else {
        options.goal.iter().map(in_shape).collect()
    }
}

/// All the boards for one goal, or a sample of them.
fn count(options: &Options, tablebase: Tablebase, seed: u64) -> Result<Distribution> {
    let tablebase = tablebase.with_timeout(options.solving.timeout());
    let solutions = options.count_solutions.then(|| tablebase.total_solutions()).transpose()?;
    let (stats, by_blank) = match (options.sample, options.by) {
        (Some(boards), _) => (tablebase.sample(boards, seed).map_err(of_a_sample)?, Vec::new()),
        (None, Some(Split::Blank)) => tablebase.stats_by_blank()?,
        (None, None) => (tablebase.stats().map_err(of_a_count)?, Vec::new()),
    };
    Ok(Distribution {
        shape: Some(tablebase.goal().shape()),
        goal: Some(*tablebase.goal()),
        rules: tablebase.rules().clone(),
        stats: Some(stats),
        by_blank,
        solutions,
        seed: options.sample.map(|_| seed),
        listed: None,
    })
}

fn of_a_sample(error: Error) -> Failure {
    match error {
        Error::GaveUp { .. } => Failure::blocked(
            "gave up on a board of the sample, which would be too easy without it; --timeout sets \
             the limit for each",
        ),
        error => error.into(),
    }
}

fn of_a_count(error: Error) -> Failure {
    match error.kind() {
        ErrorKind::TooLarge => Failure::invalid(format!("{error}; --sample N counts some of them")),
        _ => error.into(),
    }
}

fn reader(options: &Options, rules: &Rules) -> Result<Reader> {
    if options.goal.len() > 1 {
        return Err(Failure::invalid("the boards of a file are counted for one --goal at a time"));
    }
    let mut absent = options.files.iter().filter(|file| !Path::new(file).exists());
    if let Some(size) = absent.find_map(|file| file.to_str()?.parse::<Shape>().ok()) {
        return Err(Failure::invalid(format!("there is no file {size}: write --size {size}")));
    }
    let puzzle = PuzzleOptions { size: options.size, goal: options.goal.first().cloned() };
    let input = InputOptions { puzzle, fields: options.fields.clone() };
    input.reader(&options.files, ExtraFields::None, rules)
}

fn count_files(
    options: &Options,
    reader: Reader,
    rules: &Rules,
    printer: &mut Printer,
    report: &mut Report,
) -> Result<Distribution> {
    let (mut tally, mut first_goal, mut has_one_goal) = (Tally::default(), None, true);
    let add = |Measured { puzzle, distance, .. }: &Measured<()>| {
        let first: &Board = first_goal.get_or_insert(puzzle.goal);
        let (shape, size) = (puzzle.board.shape(), first.shape());
        if shape != size {
            let cause = format!("the board is {shape}, but those before it are {size}");
            return Err(Failure::invalid(cause));
        }
        has_one_goal &= *first == puzzle.goal;
        Ok(tally.add(&puzzle.board, *distance)?)
    };
    let rest = add_up(&options.solving, reader, printer, |_| Ok(()), add)?;
    if rest.unsolvable > 0 {
        report.raise(Status::No);
    }
    Ok(Distribution {
        shape: first_goal.map(|goal| goal.shape()),
        goal: first_goal.filter(|_| has_one_goal),
        rules: rules.clone(),
        listed: Some(Listed {
            name: name_of(&options.files),
            unsolvable: tally.unsolvable(),
            left_out: rest.failed,
        }),
        stats: tally.finish(),
        ..Distribution::default()
    })
}
