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
use checker::Checker;
use clap::builder::{PossibleValue, TypedValueParser};
use scorecard::{By, Scorecard, VerdictCounts};
use tilebase::records::ExtraFields;
use tilebase::{Notation, Stages};

use crate::batches::Batches;
use crate::console;
use crate::failure::{Failure, Result, Status};
use crate::format::TableFormat as Format;
use crate::input::{Reader, moves_argument};
use crate::options::{InputOptions, OutputOptions, SolverOptions, notations};
use crate::report::{Printer, Report};

#[derive(clap::Args)]
#[command(after_help = "\
The verdict is optimal, suboptimal, incomplete, illegal, unsolvable, unreadable or missing. Moves that solve a board whose distance is out of reach may get solves.

Examples:
  tilebase check 123456078 --moves RR
  tilebase check replies.jsonl --field moves=response --summary --by model
  tilebase check class/*.csv --assignment boards.txt --summary --by file")]
pub struct Options {
    /// A board, or CSV or JSON files of boards and answers [default: standard input]
    #[arg(value_name = "BOARD | FILE", value_hint = clap::ValueHint::FilePath, allow_negative_numbers = true)]
    boards: Vec<OsString>,

    /// The answer: letters, words, runs, arrows, tile numbers, a path of boards, or "unsolvable".
    /// A record's own answer wins
    #[arg(long, allow_hyphen_values = true, value_parser = moves_argument)]
    moves: Option<String>,

    /// What the moves name
    #[arg(long, default_value = "blank", ignore_case = true)]
    #[arg(value_parser = notations(Some(auto())).try_map(|name| Notation::parse_or_auto(&name)))]
    notation: std::option::Option<Notation>,

    /// The boards that were set. Answers are matched to them by board, by id or in order, and each
    /// file of answers gets a row for each of them
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, conflicts_with = "moves")]
    assignment: Option<OsString>,

    /// Also grade each stage: rows, fringes, or sets of tiles such as first-row/5..8
    #[arg(long, conflicts_with = "summary")]
    stages: Option<Stages>,

    /// Pass this column through to csv and json; repeat it for more
    #[arg(long, value_name = "COLUMN", conflicts_with = "summary")]
    keep: Vec<String>,

    /// Count the verdicts and give the score, instead of listing the grades
    #[arg(long)]
    summary: bool,

    /// What the summary has a row for: distance, file, or each value of a column
    #[arg(
        long,
        value_name = "distance|file|COLUMN",
        default_value = "distance",
        requires = "summary"
    )]
    by: By,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    output: OutputOptions<Format>,

    #[command(flatten)]
    solving: SolverOptions,
}

fn auto() -> PossibleValue {
    PossibleValue::new("auto")
        .help("The way the blank goes, or the tile's if only that solves the board")
}

pub fn run(options: &Options) -> Result<Status> {
    let (solver, rules, format) = (
        options.solving.tables.solver(),
        &options.solving.rules.beside(&options.input.fields)?,
        options.output.format()?,
    );
    let kept = match &options.by {
        By::Column(column) => vec![column.clone()],
        _ => options.keep.clone(),
    };
    let extra =
        if options.assignment.is_some() { ExtraFields::Answers } else { ExtraFields::Moves };
    let mut reading = options.input.options(extra, rules);
    reading.kept.clone_from(&kept);
    let reader = Reader::prompting(&options.boards, reading.clone())?;
    let inputs =
        Vec::from_iter(reader.files().into_iter().chain(options.assignment.iter().map(Into::into)));
    let output = options.output.open(&inputs)?;
    let assignment =
        options.assignment.as_ref().map(|file| Assignment::read(file, reading)).transpose()?;

    let (names_files, sources) = (reader.files().len() > 1, reader.one_by_one()?);
    let is_alone = sources.len() == 1;
    let open =
        |(file, reader)| (file, Batches::open(Answers::new(reader, options.moves.is_some())));
    let mut files = sources.into_iter().map(open).peekable();
    let has_ids = match files.peek() {
        Some((_, Ok(answers))) if is_alone => answers.may_have_ids(),
        _ => !is_alone,
    };
    let rows = checker::rows(options, format, has_ids || assignment.is_some(), names_files, rules)?;
    let header =
        if options.summary || format == Format::Text { String::new() } else { rows.header() };
    let goes_on = !is_alone || assignment.is_some() || options.by == By::File;
    let screen = output.screen();
    let checker = Checker { options, format, assignment, solver, rules, screen, rows, names_files };
    let mut printer = Printer::new(output, &header, format.separator());
    let (mut scorecard, mut last_report) = (Scorecard::default(), Report::default());
    for (file, answers) in files {
        let mut tally = VerdictCounts::default();
        match checker.check_file(&file, answers, &mut printer, &mut tally) {
            // One student's file must not keep the others from their grades.
            Err(failure) if goes_on => {
                console::error(&failure.message);
                last_report.raise(failure.status);
                tally.add_failure();
            }
            checked => checked?,
        }
        scorecard.files.push((file, tally));
    }
    if let Some(column) = scorecard.column_never_seen(&kept) {
        console::error(&Failure::missing_field(column).message);
        last_report.raise(Status::Invalid);
    }
    if options.summary {
        last_report.text = summary::write(&scorecard, options, format, rules, screen);
    }
    printer.print(&last_report);
    let status = printer.finish()?;
    scorecard.announce();
    Ok(status)
}
