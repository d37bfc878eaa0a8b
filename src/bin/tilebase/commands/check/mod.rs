//! `check`: grading the moves that someone offers for each board.

mod answers;
mod assignment;
mod checker;
mod explanation;
mod scorecard;
mod summary;

use std::ffi::OsString;

use answers::Answers;
use assignment::Assignment;
use checker::{Checker, FIELDS};
use clap::ValueEnum;
use scorecard::{Scorecard, Tally};
use summary::{By, Summary};
use tilebase::records::ExtraFields;

use crate::batches::Batches;
use crate::console;
use crate::failure::{Result, Status};
use crate::format::row::{Rows, Syntax};
use crate::input::{FieldOption, moves_argument};
use crate::options::{
    NotationOption, OutputOption, PuzzleOptions, RulesOptions, TableOptions, TimeoutOption,
};
use crate::report::{Printer, Report};

#[derive(clap::Args)]
#[command(after_help = "\
The verdict is optimal, suboptimal, incomplete, illegal, unsolvable or unreadable. Moves that solve a board whose distance is out of reach may get solves, and a board of --assignment with no answer gets missing.

Examples:
  tilebase check 123456078 --moves RR
  tilebase check answers.csv -f csv
  tilebase check class/*.csv --assignment boards.txt --summary --by file")]
pub struct Options {
    /// A board, or CSV or JSON files with board and moves [default: standard input]
    #[arg(value_name = "BOARD | FILE", value_hint = clap::ValueHint::FilePath, allow_negative_numbers = true)]
    boards: Vec<OsString>,

    /// The answer: letters, words, runs, arrows, tile numbers, a path of boards, or "unsolvable".
    /// A record's own moves win
    #[arg(long, allow_hyphen_values = true, value_parser = moves_argument)]
    moves: Option<String>,

    /// The boards that were set. Each file of answers gets a row for each of them, in that order
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, conflicts_with = "moves")]
    assignment: Option<OsString>,

    #[command(flatten)]
    puzzle: PuzzleOptions,

    #[command(flatten)]
    fields: FieldOption,

    /// How to show each grade
    #[arg(long, short, default_value = "text")]
    format: Format,

    /// Count the verdicts, instead of listing them
    #[arg(long)]
    summary: bool,

    /// What the summary has a row for
    #[arg(long, default_value = "distance", requires = "summary")]
    by: By,

    #[command(flatten)]
    notation: NotationOption,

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
    Csv,
    Json,
}

pub fn run(options: &Options) -> Result<Status> {
    let (solver, rules) = (options.tables.solver(), &options.rules.get()?);
    let read_assignment = |file| Assignment::read(file, &options.puzzle, rules);
    let assignment = options.assignment.as_ref().map(read_assignment).transpose()?;
    let reader = options.puzzle.reader(
        &options.boards,
        &options.fields,
        false,
        ExtraFields::Moves,
        rules,
    )?;
    let output = options.output.open_for(options.format)?;
    let (names_files, sources) = (reader.has_several_files(), reader.one_by_one()?);
    let is_alone = sources.len() == 1;
    let open =
        |(file, reader)| (file, Batches::open(Answers::new(reader, options.moves.is_some())));
    let mut files = sources.into_iter().map(open).peekable();
    let has_ids = match files.peek() {
        Some((_, Ok(answers))) if is_alone => answers.may_have_ids(),
        _ => !is_alone,
    };
    let has_ids = has_ids || assignment.as_ref().is_some_and(Assignment::has_ids);

    let syntax = if options.format == Format::Csv { Syntax::Csv } else { Syntax::Json };
    let mut fields = FIELDS.to_vec();
    fields.extend(names_files.then_some("file"));
    let rows = Rows::new(syntax, has_ids, fields).under(rules);
    let header = if options.summary { String::new() } else { rows.header() };
    let separator = if options.format == Format::Text { "\n" } else { "" };
    let goes_on = !is_alone || assignment.is_some() || options.by == By::File;
    let screen = output.screen();
    let checker = Checker { options, assignment, solver, rules, screen, rows, names_files };
    let mut printer = Printer::new(output, &header, separator);
    let (mut scorecard, mut last_report) = (Scorecard::default(), Report::default());
    for (file, answers) in files {
        let mut tally = Tally::default();
        match checker.check_file(&file, answers, &mut printer, &mut tally) {
            // One student's file must not keep the others from their grades.
            Err(failure) if goes_on => {
                console::error(&failure.message);
                last_report.raise(failure.status);
            }
            checked => checked?,
        }
        scorecard.files.push((file, tally));
    }
    if options.summary {
        let summary = Summary::new(&scorecard, options.by, options.assignment.is_some(), rules);
        last_report.text = match options.format {
            Format::Text => summary.in_text(screen),
            _ => summary.in_rows(syntax),
        };
    }
    printer.print(&last_report);
    let status = printer.finish()?;
    scorecard.announce();
    Ok(status)
}
