//! `audit`: a heuristic against the true distances.

mod show;

use std::ffi::OsString;

use clap::ValueEnum;
use tilebase::records::{ExtraFields, Record};
use tilebase::render::{self, phrase};
use tilebase::{Audit, Auditor, Estimated, Heuristic, Rules, Solver};

use super::estimate::heuristics;
use crate::console;
use crate::distances::{DistanceFinder, Measured};
use crate::failure::{Failure, Result, Status};
use crate::input::{FieldOption, name_of};
use crate::options::{OutputOption, PuzzleOptions, RulesOptions, TableOptions, TimeoutOption};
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

    /// Audit a textbook heuristic instead, on every board of a size up to 12 cells; repeat it to
    /// compare
    #[arg(long, conflicts_with_all = ["files", "columns", "metric", "only", "alike"])]
    #[arg(value_parser = heuristics(|&heuristic| heuristic != Heuristic::Patterns), ignore_case = true)]
    heuristic: Vec<Heuristic>,

    #[command(flatten)]
    puzzle: PuzzleOptions,

    #[command(flatten)]
    fields: FieldOption,

    /// How to show the audit
    #[arg(long, short, default_value = "text")]
    format: Format,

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
    Svg,
}

pub fn run(options: &Options) -> Result<Status> {
    let (solver, output) = (options.tables.solver(), options.output.open_for(options.format)?);
    let (screen, mut printer) = (output.screen(), Printer::new(output, "", ""));
    let rules = &options.rules.get()?;
    let textbook = |&heuristic: &Heuristic| {
        let audit = solver.goal(&options.puzzle.goal()?).audit_heuristic(heuristic)?;
        Ok((Some(heuristic.name()), audit))
    };
    let all = match options.heuristic.as_slice() {
        [] => vec![(None, audit_records(options, rules, &solver, &mut printer)?)],
        names => names.iter().map(textbook).collect::<Result<_>>()?,
    };
    let mut report = Report::default();
    let out = &mut report.text;
    match options.format {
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
    rules: &Rules,
    solver: &Solver,
    printer: &mut Printer,
) -> Result<Audit> {
    let reader = options.puzzle.reader(
        &options.files,
        &options.fields,
        false,
        ExtraFields::Estimate,
        rules,
    )?;
    let (timeout, threads) = (options.timeout.timeout, options.tables.folder.threads);
    let mut auditor = Auditor::default();
    let add = |Measured { puzzle, distance, value }: &Measured<f64>| {
        let Some(distance) = *distance else { return Ok(()) };
        let estimated = Estimated::new(&puzzle.board, &puzzle.goal, *value, distance)?;
        Ok(auditor.add(estimated.counted_in(rules.metric()))?)
    };
    let rest = DistanceFinder { solver, rules, timeout, threads }.add_up(
        reader,
        printer,
        estimate_of,
        add,
    )?;
    let mut audit = auditor.finish();
    audit.left_out = rest.failed + rest.unsolvable;

    let boards = phrase::count(rest.unsolvable, "unsolvable board");
    let skipped = format!("skipped {boards}; {}", rest.advice());
    match (rest.unsolvable, audit.boards) {
        (0, _) => {}
        (_, 0) => console::error(&format!("nothing was audited: {skipped}")),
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
