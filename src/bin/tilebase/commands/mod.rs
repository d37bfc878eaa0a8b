//! The commands.

mod apply;
mod audit;
mod check;
mod estimate;
mod export;
mod generate;
mod query;
mod scramble;
mod stats;
mod verify;

use clap::{CommandFactory, Parser, ValueEnum};
use clap_complete::Shell;

use crate::failure::{Failure, Result, Status};
use crate::output::Output;

/// Optimal solutions to sliding-tile puzzles, searched once and then looked up
#[derive(Parser)]
#[command(name = "tilebase", version, max_term_width = 100, defer = true)]
#[command(after_help = "\
Examples:
  tilebase gen --goal spiral                       Search every 3x3 board, once
  tilebase query 7 2 3/1 6 4/8 0 5 --goal spiral   Look up a shortest solution: 15 moves
  tilebase stats --goal spiral                     See how the distances are spread

Exit status:
  0  Done
  1  The answer is no
  2  Bad usage or bad input
  3  Could not answer")]
pub enum Command {
    /// Build the tables for a size and goal
    #[command(name = "gen")]
    Generate(generate::Options),
    /// Solve boards in the fewest moves
    Query(query::Options),
    /// Count the boards at each distance
    Stats(stats::Options),
    /// Draw random solvable boards
    Scramble(scramble::Options),
    /// Grade solutions
    Check(check::Options),
    /// Make moves on a board, or turn a scramble or a solve into one
    Apply(apply::Options),
    /// Give what heuristics say of boards, and what A* and IDA* do with them
    Estimate(estimate::Options),
    /// Hold a heuristic against the true distances
    Audit(audit::Options),
    /// List every solvable board with its distance
    Export(export::Options),
    /// Prove that tables are right
    Verify(verify::Options),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(tilebase completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

impl Command {
    pub fn run(&self) -> Result<Status> {
        match self {
            Self::Generate(options) => generate::run(options),
            Self::Query(options) => query::run(options),
            Self::Stats(options) => stats::run(options),
            Self::Scramble(options) => scramble::run(options),
            Self::Check(options) => check::run(options),
            Self::Apply(options) => apply::run(options),
            Self::Estimate(options) => estimate::run(options),
            Self::Audit(options) => audit::run(options),
            Self::Export(options) => export::run(options),
            Self::Verify(options) => verify::run(options),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Self::command(), "tilebase", &mut script);
                Output::standard().finish_with(script)?;
                Ok(Status::Done)
            }
        }
    }
}

/// Fails if `option` is given with a `format` that is not one of those that can show it.
fn ensure_shown<F: ValueEnum + PartialEq>(
    option: &str,
    is_given: bool,
    format: F,
    able: &[F],
) -> Result<()> {
    if !is_given || able.contains(&format) {
        return Ok(());
    }
    let name = |format: &F| format.to_possible_value().unwrap_or_default().get_name().to_owned();
    let able: Vec<String> = able.iter().map(name).collect();
    let (format, able) = (name(&format), able.join(", "));
    Err(Failure::invalid(format!("--format {format} cannot show {option}; these can: {able}")))
}
