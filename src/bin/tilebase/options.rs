//! The options that several commands share.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use tilebase::records::{self, ExtraFields};
use tilebase::{Board, Metric, Notation, Rules, Shape, Solver, Tablebase};

use crate::console;
use crate::failure::{Failure, Result};
use crate::input::{FieldOption, GoalSpec, Reader};
use crate::output::Output;

const RULES: &str = "Other rules";
const SHARED: &str = "Tables and threads";

#[derive(Args)]
pub struct PuzzleOptions {
    /// Rows by columns [default: as the board or the goal shows, else 3x3]
    #[arg(long, value_name = "RxC")]
    pub size: Option<Shape>,

    /// blank-last, blank-first, spiral, or any board [default: blank-last]
    #[arg(long, allow_hyphen_values = true)]
    pub goal: Option<GoalSpec>,
}

impl PuzzleOptions {
    /// The goal, for a command that reads no board.
    pub fn goal(&self) -> Result<Board> {
        Ok(self.goal.clone().unwrap_or_default().resolve(self.size)?)
    }

    pub fn reader(
        &self,
        arguments: &[OsString],
        fields: &FieldOption,
        pairs: bool,
        extra: ExtraFields,
        rules: &Rules,
    ) -> Result<Reader> {
        let mut options = records::Options::default();
        options.size = self.size;
        options.goal = self.goal.clone().unwrap_or_default().0;
        options.pairs = pairs;
        options.extra = extra;
        options.rules = rules.to_string();
        options.columns = fields.columns.clone();
        if arguments.iter().all(|argument| argument == "-") && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            console::notice(&format!(
                "reading what you type. An empty line ends a grid, and {end} ends the input."
            ));
        }
        Ok(Reader::new(arguments, options)?)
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
        let (only, alike) = (self.only.as_deref(), self.alike.as_deref());
        Ok(Rules::new(self.metric.unwrap_or_default(), only, alike)?)
    }
}

/// The answers for a record's goal. Rules that do not fit it are unlikely to fit the next.
pub fn under(rules: &Rules, solver: &Solver, goal: &Board) -> Result<Tablebase> {
    let tablebase = solver.goal(goal).with_rules(rules);
    tablebase.map_err(|error| Failure { is_general: true, ..error.into() })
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
        (self.dir.clone().or_else(Solver::default_folder)).ok_or_else(|| {
            Failure::blocked("there is no home folder to keep tables in: give --dir")
        })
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

#[derive(Args)]
pub struct OutputOption {
    /// Write there instead of to standard output; the file appears whole or not at all
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputOption {
    pub fn open(&self) -> Result<Output> {
        Output::open(self.output.as_deref())
    }

    /// Opens it, with a notice if its extension names another format than the one chosen.
    pub fn open_for<Format: ValueEnum + PartialEq>(&self, format: Format) -> Result<Output> {
        if let Some(extension) = self.output.as_ref().and_then(|path| path.extension()?.to_str())
            && Format::from_str(extension, false).is_ok_and(|named| named != format)
        {
            console::notice(&format!(
                "the output is not {extension}; --format {extension} writes that"
            ));
        }
        self.open()
    }
}

#[derive(Args)]
pub struct NotationOption {
    /// What the moves name [default: blank]
    #[arg(long, value_parser = notations(), ignore_case = true)]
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

fn notations() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new([
        PossibleValue::new("blank").help("The way the blank goes: RRU"),
        PossibleValue::new("tile").help("The way the tile goes: LLD"),
        PossibleValue::new("slidysim").help("The same, with runs: L2D"),
        PossibleValue::new("number").help("The tiles: 7 8 6"),
    ])
    .try_map(|name| name.parse::<Notation>())
}

#[derive(Args)]
pub struct TimeoutOption {
    /// When to give up on a board of more than 12 cells
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    pub timeout: Duration,
}

fn parse_seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("write a number of seconds, such as 10 or 0.5"),
    }
}

fn parse_threads(text: &str) -> std::result::Result<NonZeroUsize, &'static str> {
    let threads = text.parse().ok().filter(|&threads| threads <= 1024);
    threads.and_then(NonZeroUsize::new).ok_or("write a number from 1 to 1024")
}

/// `D`, or `A..B` with both ends included.
pub fn parse_distances(text: &str) -> std::result::Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.parse(), most.trim_start_matches('=').parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("the smaller distance comes first"),
        _ => Err("write a distance, such as 20, or a range, such as 18..22"),
    }
}
