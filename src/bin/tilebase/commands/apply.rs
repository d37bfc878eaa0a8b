//! `apply`: the board after some moves, or the board before them.

use std::ffi::OsString;

use tilebase::records::ExtraFields;
use tilebase::{Board, Puzzle, Solver, Tablebase};

use crate::batches::Batches;
use crate::failure::{Failure, Result, Status};
use crate::input::moves_argument;
use crate::options::{InputOptions, NotationOption, OutputPath, RulesOptions, under};
use crate::report::{Printer, Report};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase apply 723164805 --moves LUUR
  tilebase apply --size 4x4 --notation slidysim --moves R3D2L
  tilebase apply --goal spiral --undo --moves LUURDLDRUULDDRU")]
pub struct Options {
    /// The board to start from, files of boards, or - for standard input [default: the goal]
    #[arg(value_name = "BOARD | FILE", value_hint = clap::ValueHint::FilePath, allow_negative_numbers = true)]
    boards: Vec<OsString>,

    /// The moves, written as for check
    #[arg(long, allow_hyphen_values = true, value_parser = moves_argument)]
    moves: String,

    /// Play the moves backward, which turns a solve into the board that was solved
    #[arg(long)]
    undo: bool,

    #[command(flatten)]
    notation: NotationOption,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    output: OutputPath,

    #[command(flatten)]
    rules: RulesOptions,
}

pub fn run(options: &Options) -> Result<Status> {
    let (solver, rules, notation) =
        (Solver::in_memory(), options.rules.beside(&options.input.fields)?, options.notation.get());
    let after = |Puzzle { board, goal }: &Puzzle| -> Result<Board> {
        let play = if options.undo { Tablebase::undo } else { Tablebase::apply };
        Ok(play(&under(&rules, &solver, goal)?, board, &options.moves, notation)?)
    };
    if options.boards.is_empty() {
        let (goal, output) = (options.input.goal()?, options.output.open(&[])?);
        let with_assumptions = |mut failure: Failure| {
            let (size, undo) =
                (goal.shape(), if options.undo { "" } else { "; a solve needs --undo" });
            failure.message +=
                &format!(" (from the goal of --size {size}, in --notation {notation}{undo})");
            failure
        };
        let board = after(&Puzzle { board: goal, goal }).map_err(with_assumptions)?;
        output.finish_with(format!("{board}\n"))?;
        return Ok(Status::Done);
    }
    let reader = options.input.reader(&options.boards, ExtraFields::None, &rules)?;
    let printer = Printer::new(options.output.open(&reader.files())?, "", "");
    Batches::open(reader)?.all_quick().print(None, printer, |batch| {
        let mut report = Report::default();
        for record in &batch.records {
            match record.puzzle.clone().map_err(Into::into).and_then(|puzzle| after(&puzzle)) {
                Ok(board) => tilebase::put!(report.answer(Status::Done), "{board}\n"),
                Err(failure) => {
                    report.text.push_str("error\n");
                    report.error(&batch.source, record.line, failure);
                }
            }
        }
        report
    })
}
