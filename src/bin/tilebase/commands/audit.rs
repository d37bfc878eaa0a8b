//! `audit`: a heuristic against the true distances.

mod show;

use std::ffi::OsString;

use tilebase::records::{ExtraFields, Record};
use tilebase::render::{self, phrase};
use tilebase::{Audit, Auditor, Estimated, Heuristic, Rules};

use crate::console;
use crate::distances::{Measured, add_up};
use crate::failure::{Failure, Result, Status};
use crate::format::ChartFormat as Format;
use crate::input::{Reader, name_of};
use crate::options::{InputOptions, OutputOptions, SolverOptions};
use crate::report::{Printer, Report};

#[derive(clap::Args)]
#[command(after_help = "\
A heuristic passes if it never overestimates, and never changes by more than 1 in a move.

Examples:
  tilebase audit estimates.csv
  tilebase audit --heuristic misplaced --heuristic manhattan")]
pub struct Options {
    /// CSV or JSON files with board and estimate [default: standard input]
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<OsString>,

    /// Audit a heuristic on every board of a size up to 12 cells instead: zero, misplaced, manhattan,
    /// linear-conflict or patterns:1..4/5..8; repeat it to compare
    #[arg(long, conflicts_with_all = ["files", "columns", "metric", "only", "alike"])]
    heuristic: Vec<Heuristic>,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    output: OutputOptions<Format>,

    #[command(flatten)]
    solving: SolverOptions,
}

pub fn run(options: &Options) -> Result<Status> {
    let (format, rules) =
        (options.output.format()?, &options.solving.rules.beside(&options.input.fields)?);
    let read = || options.input.reader(&options.files, ExtraFields::Estimate, rules);
    let reader = options.heuristic.is_empty().then(read).transpose()?;
    let output = options.output.open(&reader.as_ref().map(Reader::files).unwrap_or_default())?;
    let (screen, mut printer) = (output.screen(), Printer::new(output, "", ""));
    let names = Vec::from_iter(options.heuristic.iter().map(Heuristic::to_string));
    let all = match reader {
        Some(reader) => vec![(None, audit_records(options, reader, rules, &mut printer)?)],
        None => {
            let tablebase = options.solving.tables.solver().goal(&options.input.goal()?);
            let mut all = Vec::new();
            for (&heuristic, name) in options.heuristic.iter().zip(&names) {
                all.push((Some(name.as_str()), tablebase.audit_heuristic(heuristic)?));
            }
            all
        }
    };
    let mut report = Report::default();
    let out = &mut report.text;
    match format {
        Format::Text => show::in_text(&all, rules, screen, out),
        Format::Csv => show::in_csv(&all, &rules.to_string(), out),
        Format::Json => all.iter().for_each(|one| show::in_json(one, &rules.to_string(), out)),
        Format::Svg => {
            let files = name_of(&options.files) + &phrase::under(rules);
            let labelled = all.iter().map(|(name, audit)| (name.unwrap_or(&files), audit));
            *out = render::estimates(&Vec::from_iter(labelled));
        }
    }
    for (_, audit) in &all {
        report.raise(match audit.boards {
            0 => Status::Invalid,
            _ if audit.passed() => Status::Done,
            _ => Status::No,
        });
    }
    printer.print(&report);
    printer.finish()
}

fn audit_records(
    options: &Options,
    reader: Reader,
    rules: &Rules,
    printer: &mut Printer,
) -> Result<Audit> {
    let mut auditor = Auditor::default();
    let add = |Measured { puzzle, distance, value }: &Measured<f64>| {
        let Some(distance) = *distance else { return Ok(()) };
        let estimated = Estimated::new(&puzzle.board, &puzzle.goal, *value, distance)?;
        Ok(auditor.add(estimated.counted_in(rules.metric()))?)
    };
    let rest = add_up(&options.solving, reader, printer, estimate_of, add)?;
    let mut audit = auditor.finish();
    audit.left_out = rest.failed + rest.unsolvable;

    let boards = phrase::count(rest.unsolvable, "unsolvable board");
    let skipped = format!("skipped {boards}");
    match (rest.unsolvable, audit.boards) {
        (0, _) => {}
        (_, 0) => console::error(&format!(
            "nothing was audited: {skipped}. If the boards have another goal, give --goal"
        )),
        _ => console::notice(&skipped),
    }
    if let Some(name) = audit.implied_goal {
        console::notice(&format!(
            "the {name} board has the estimate 0; if it is the goal, give --goal {name}"
        ));
    }
    Ok(audit)
}

fn estimate_of(record: &Record) -> Result<f64> {
    let estimate = record.fields().and_then(|fields| fields.estimate());
    Ok(estimate.ok_or_else(|| Failure::missing_field("estimate"))??)
}
