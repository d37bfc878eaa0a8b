//! The options that several commands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use tilebase::records::{self, ExtraFields, FieldColumn};
use tilebase::support::tiles_of_pieces;
use tilebase::{Board, Metric, Notation, Rules, Shape, Solver, Tablebase};

use crate::console;
use crate::failure::{Failure, Result};
use crate::input::{GoalSpec, Reader};
use crate::output::Output;

// A command's own options have no heading, and so come first in its help.
pub const BOARDS: &str = "Boards and goal";
const OUTPUT: &str = "Output";
const RULES: &str = "Variants";
const SHARED: &str = "Tables, threads and time";

#[derive(Args)]
pub struct PuzzleOptions {
    /// Rows by columns [default: as the board or the goal shows, else 3x3]
    #[arg(long, value_name = "RxC", help_heading = BOARDS)]
    pub size: Option<Shape>,

    /// blank-last, blank-first, spiral, or any board [default: blank-last]
    #[arg(long, allow_hyphen_values = true, help_heading = BOARDS)]
    pub goal: Option<GoalSpec>,
}

impl PuzzleOptions {
    /// The goal, for a command that reads no board.
    pub fn goal(&self) -> Result<Board> {
        self.goal.clone().unwrap_or_default().resolve(self.size)
    }
}

// How boards are read.
#[derive(Args)]
pub struct InputOptions {
    #[command(flatten)]
    pub puzzle: PuzzleOptions,

    #[command(flatten)]
    pub fields: FieldOptions,
}

#[derive(Args, Clone, Default)]
pub struct FieldOptions {
    /// The column or key that holds board, goal, id, moves, estimate or notation. With
    /// board=FIRST..LAST, each of those columns holds a cell
    #[arg(long = "field", value_name = "NAME=COLUMN", help_heading = BOARDS)]
    columns: Vec<FieldColumn>,

    /// Boards, goals, --only and --alike are in a picture's pieces: they count from 0, and the highest is the blank
    #[arg(long, help_heading = BOARDS)]
    pieces: bool,
}

impl InputOptions {
    /// The goal, for a run that reads no board.
    pub fn goal(&self) -> Result<Board> {
        let goal = self.puzzle.goal.clone().unwrap_or_default().0;
        let goal = if self.fields.pieces { goal.renumber_pieces() } else { goal };
        GoalSpec(goal).resolve(self.puzzle.size)
    }

    pub fn options(&self, extra: ExtraFields, rules: &Rules) -> records::Options {
        let (PuzzleOptions { size, goal }, mut options) =
            (&self.puzzle, records::Options::default());
        (options.size, options.extra, options.rules) = (*size, extra, rules.clone());
        (options.goal, options.is_goal_chosen) =
            (goal.clone().unwrap_or_default().0, goal.is_some());
        (options.columns, options.pieces) = (self.fields.columns.clone(), self.fields.pieces);
        options
    }

    pub fn reader(
        &self,
        arguments: &[OsString],
        extra: ExtraFields,
        rules: &Rules,
    ) -> Result<Reader> {
        Reader::prompting(arguments, self.options(extra, rules))
    }
}

#[derive(Args)]
pub struct RulesOptions {
    /// With multi (or mtm), sliding any number of tiles of a row or column is one move [default: single]
    #[arg(long, value_name = "single|multi", help_heading = RULES)]
    metric: Option<Metric>,

    /// Only these must be home: first-row, first-column, fringe, or tiles such as 1..4,5,9
    #[arg(long, value_name = "TILES", help_heading = RULES)]
    only: Option<String>,

    /// Tiles that may stand in for each other: rows, columns, fringes, split-fringes, diagonals,
    /// checkerboard, or groups such as 1..4/5..8
    #[arg(long, value_name = "GROUPS", help_heading = RULES)]
    alike: Option<String>,
}

impl RulesOptions {
    pub fn get(&self) -> Result<Rules> {
        self.beside(&FieldOptions::default())
    }

    /// Tiles are numbered as the boards are.
    pub fn beside(&self, fields: &FieldOptions) -> Result<Rules> {
        let tiles =
            |text: &String| if fields.pieces { tiles_of_pieces(text) } else { text.clone() };
        let [only, alike] = [&self.only, &self.alike].map(|text| text.as_ref().map(tiles));
        Ok(Rules::new(self.metric.unwrap_or_default(), only.as_deref(), alike.as_deref())?)
    }
}

/// The answers for a record's goal. Rules that do not fit it are unlikely to fit the next.
pub fn under(rules: &Rules, solver: &Solver, goal: &Board) -> Result<Tablebase> {
    solver.goal(goal).with_rules(rules).map_err(Failure::general)
}

#[derive(Args)]
pub struct FolderOptions {
    /// Where tables live [default: TILEBASE_DIR, else the user's cache folder]
    #[arg(long, value_name = "FOLDER", help_heading = SHARED)]
    dir: Option<PathBuf>,

    /// The most threads to use; it changes no result, except under --order any [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads, help_heading = SHARED)]
    pub threads: Option<NonZeroUsize>,

    /// No notices and no progress bars
    #[arg(long, short, help_heading = SHARED)]
    quiet: bool,
}

impl FolderOptions {
    pub fn folder(&self) -> Result<PathBuf> {
        (self.dir.clone().map(Solver::expand_home).or_else(Solver::default_folder)).ok_or_else(
            || Failure::blocked("there is no home folder to keep tables in: give --dir"),
        )
    }

    pub fn solver(&self) -> Solver {
        if self.quiet {
            console::silence();
        }
        let solver = self.folder().map_or_else(|_| Solver::in_memory(), Solver::in_folder);
        let solver = solver.on_event(console::report);
        match self.threads {
            Some(threads) => solver.threads(threads),
            None => solver,
        }
    }
}

// For the commands that build tables on first need. A doc comment would become their help.
#[derive(Args)]
pub struct TableOptions {
    #[command(flatten)]
    pub folder: FolderOptions,

    /// Treat a missing or damaged table as an error, instead of building it
    #[arg(long, help_heading = SHARED)]
    no_build: bool,
}

impl TableOptions {
    pub fn solver(&self) -> Solver {
        match self.no_build {
            true => self.folder.solver().no_build(),
            false => self.folder.solver(),
        }
    }
}

// For the commands that solve boards under any rules.
#[derive(Args)]
pub struct SolverOptions {
    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    pub rules: RulesOptions,

    #[command(flatten)]
    pub tables: TableOptions,
}

impl SolverOptions {
    pub fn timeout(&self) -> Duration {
        self.timeout.timeout
    }

    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.tables.folder.threads
    }
}

#[derive(Args)]
pub struct OutputOptions<Format: ValueEnum + Default + Send + Sync + 'static> {
    /// How to show the results [default: as the extension of --output says, else the first of these]
    #[arg(long, short, value_enum, help_heading = OUTPUT)]
    format: Option<Format>,

    #[command(flatten)]
    path: OutputPath,
}

impl<Format: ValueEnum + Default + Send + Sync> OutputOptions<Format> {
    pub fn format(&self) -> Result<Format> {
        let by_name = |name: &str| Format::from_str(name, false).ok();
        self.format.clone().map_or_else(|| self.path.format(by_name), Ok)
    }

    pub fn open(&self, inputs: &[PathBuf]) -> Result<Output> {
        Output::open(self.path.output.as_deref(), inputs)
    }
}

#[derive(Args)]
pub struct OutputPath {
    /// Write there instead of to standard output; the file appears whole or not at all
    #[arg(long, short, value_name = "FILE", help_heading = OUTPUT)]
    output: Option<PathBuf>,
}

impl OutputPath {
    /// For a command that writes only text.
    pub fn open(&self, inputs: &[PathBuf]) -> Result<Output> {
        self.format(|_| None::<()>)?;
        Output::open(self.output.as_deref(), inputs)
    }

    /// The format that the extension names, which must be one that the command can have `by_name`.
    fn format<Format: Default>(&self, by_name: impl Fn(&str) -> Option<Format>) -> Result<Format> {
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str());
        let name = match extension.unwrap_or_default().to_ascii_lowercase().as_str() {
            "csv" => "csv",
            "json" | "jsonl" | "ndjson" => "json",
            "svg" => "svg",
            "parquet" | "pq" => "parquet",
            "tb" => "a table",
            "xlsx" | "xls" | "ods" | "tsv" => "that kind of spreadsheet",
            _ => return Ok(Format::default()),
        };
        let refusal =
            || format!("this command cannot write {name}: give --output another extension");
        by_name(name).ok_or_else(|| Failure::invalid(refusal()))
    }
}

#[derive(Args)]
pub struct NotationOption {
    /// What the moves name [default: blank]
    #[arg(long, value_parser = notations(None).try_map(|name| name.parse::<Notation>()), ignore_case = true, help_heading = OUTPUT)]
    notation: Option<Notation>,
}

impl NotationOption {
    pub fn get(&self) -> Notation {
        self.notation.unwrap_or_default()
    }

    pub fn is_given(&self) -> bool {
        self.notation.is_some()
    }
}

pub fn notations(more: Option<PossibleValue>) -> PossibleValuesParser {
    let names = [
        PossibleValue::new("blank").help("The way the blank goes: RRU"),
        PossibleValue::new("tile").help("The way the tile goes: LLD"),
        PossibleValue::new("slidysim").help("The same, with runs: L2D"),
        PossibleValue::new("number").help("The tiles: 7 8 6"),
    ];
    PossibleValuesParser::new(names.into_iter().chain(more))
}

#[derive(Args)]
pub struct TimeoutOption {
    /// When to give up on a board of more than 12 cells
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds, help_heading = SHARED)]
    pub timeout: Duration,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("write a number of seconds, such as 10 or 0.5"),
    }
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    let threads = text.parse().ok().filter(|&threads| threads <= 1024);
    threads.and_then(NonZeroUsize::new).ok_or("write a number from 1 to 1024")
}

/// `D`, or `A..B` with both ends included.
pub fn parse_distances(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.parse(), most.trim_start_matches('=').parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("the smaller distance comes first"),
        _ => Err("write a distance, such as 20, or a range, such as 18..22"),
    }
}
