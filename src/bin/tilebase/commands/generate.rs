//! `gen`: one search backward from the goal, stored as a table.

use tilebase::support::{Kernel, printable};

use crate::console;
use crate::failure::{Failure, Result, Status};
use crate::options::{FolderOptions, PuzzleOptions, RulesOptions};
use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = "\
Prints each table's path. Goals with the blank in the same cell share their tables.

Examples:
  tilebase gen --goal spiral
  tilebase gen --size 4x4
  tilebase gen --size 4x4 --metric multi
  tilebase gen --size 5x5 --deep")]
pub struct Options {
    /// For 5x5, also build the 2.2 GB of tables that make hard boards quicker
    #[arg(long)]
    deep: bool,

    /// Build again even if a sound table is there
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    puzzle: PuzzleOptions,

    /// Build with the portable kernel, for the benchmark
    #[arg(long, hide = true)]
    portable: bool,
    /// Refused, with the option that is meant
    #[arg(long, short, hide = true)]
    output: Option<std::path::PathBuf>,

    #[command(flatten)]
    rules: RulesOptions,

    #[command(flatten)]
    folder: FolderOptions,
}

pub fn run(options: &Options) -> Result<Status> {
    if options.output.is_some() {
        return Err(Failure::invalid(
            "gen takes no --output: a table's name is fixed, and --dir chooses its folder",
        ));
    }
    let (goal, output) = (options.puzzle.goal()?, Output::standard());
    options.folder.folder()?;
    let kernel = if options.portable { Kernel::PORTABLE } else { Kernel::default() };
    let solver = options.folder.solver().kernel(kernel);
    let tablebase = solver.goal(&goal).with_rules(&options.rules.get()?)?;
    let paths = match (options.deep, options.force) {
        (false, false) => tablebase.generate()?,
        (false, true) => tablebase.regenerate()?,
        (true, false) => tablebase.generate_deep()?,
        (true, true) => tablebase.regenerate_deep()?,
    };
    if options.deep {
        console::notice("all the deep tables are stored");
    }
    let mut lines = Vec::new();
    for path in paths {
        // A script needs the very bytes, and a terminal must not act on them.
        match output.is_terminal() {
            true => lines.extend(printable(&path.to_string_lossy()).as_bytes()),
            false => lines.extend(path.as_os_str().as_encoded_bytes()),
        }
        lines.push(b'\n');
    }
    output.finish_with(lines)?;
    Ok(Status::Done)
}
