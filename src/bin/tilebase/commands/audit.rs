//! `audit`: a heuristic against the true distances.

use std::ffi::OsString;
use std::sync::Arc;

use clap::ValueEnum;
use tilebase::render::phrase;
use tilebase::{Audit, Auditor, Estimated, Heuristic, NamedGoal, Solver, put};

use crate::batches::{Batches, Input};
use crate::console;
use crate::failure::{Failure, Result, Status};
use crate::format::row::{Row, Syntax};
use crate::format::text::{Grid, Screen};
use crate::input::{Batch, Extra, Record};
use crate::options::{OutputOption, PuzzleOptions, TableOptions, TimeoutOption};
use crate::report::{Printer, Report};

#[derive(clap::Args)]
#[command(after_help = "\
A heuristic passes if it never overestimates, and never changes by more than 1 in a move.

Examples:
  tilebase audit estimates.csv
  tilebase audit --heuristic manhattan")]
pub struct Options {
    /// CSV or JSON files with board and estimate [default: standard input]
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<OsString>,

    /// Audit a textbook heuristic instead, on every board of a size up to 12 cells
    #[arg(long, conflicts_with = "files")]
    heuristic: Option<Textbook>,

    #[command(flatten)]
    puzzle: PuzzleOptions,

    /// How to show the audit
    #[arg(long, short, default_value = "text")]
    format: Format,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    output: OutputOption,

    #[command(flatten)]
    tables: TableOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Textbook {
    Misplaced,
    Manhattan,
    LinearConflict,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(options: &Options) -> Result<Status> {
    let (solver, output) = (options.tables.solver(), options.output.open_for(options.format)?);
    let screen = output.screen();
    let mut printer = Printer::new(output, "", "");
    let audit = match options.heuristic {
        None => audit_records(options, &solver, &mut printer)?,
        Some(name) => {
            let heuristic = match name {
                Textbook::Misplaced => Heuristic::Misplaced,
                Textbook::Manhattan => Heuristic::Manhattan,
                Textbook::LinearConflict => Heuristic::LinearConflict,
            };
            let goal = options.puzzle.goal()?;
            solver.goal(&goal).audit(heuristic.for_goal(&goal))?
        }
    };
    let mut report = Report::default();
    match options.format {
        Format::Text => in_text(&audit, screen, &mut report.text),
        Format::Json => in_json(&audit, &mut report.text),
    }
    report.raise(if audit.passed() { Status::Done } else { Status::No });
    printer.print(&report);
    printer.finish()
}

/// All threads find distances, and one adds them up in the order of the input.
fn audit_records(options: &Options, solver: &Solver, printer: &mut Printer) -> Result<Audit> {
    let measure = |record: &Record| -> Result<Option<Estimated>> {
        let puzzle = record.puzzle.as_ref().map_err(Failure::invalid)?;
        let tablebase = solver.goal(&puzzle.goal).with_timeout(options.timeout.timeout);
        Ok(tablebase.estimated(&puzzle.board, estimate_of(record)?)?)
    };
    let measure_all = |batch: &Batch| {
        let measured = batch.records.iter().map(|record| (record.line, measure(record)));
        (Arc::clone(&batch.source), measured.collect::<Vec<_>>())
    };
    let batches = Batches::open(Input::from(options.puzzle.reader(
        &options.files,
        false,
        Extra::Estimate,
    )?))?;
    let (mut auditor, mut unsolvable, mut implied_goal) = (Auditor::default(), 0, None);
    batches.in_order(options.tables.folder.threads, measure_all, |(source, measured)| {
        let mut report = Report::default();
        for (line, estimated) in measured {
            if let Ok(Some(one)) = &estimated {
                implied_goal = implied_goal.or(goal_implied_by(one));
            }
            unsolvable += u64::from(matches!(estimated, Ok(None)));
            let added = estimated
                .and_then(|estimated| Ok(estimated.map(|one| auditor.add(one)).transpose()?));
            if let Err(failure) = added {
                report.error(&source, line, failure);
            }
        }
        printer.print(&report)
    })?;
    if unsolvable > 0 {
        let boards = phrase::count(unsolvable, "unsolvable board");
        console::notice(&format!("skipped {boards}; --goal sets another goal"));
    }
    if let Some(name) = implied_goal {
        console::notice(&format!(
            "the {name} board has the estimate 0; if it is the goal, give --goal {name}"
        ));
    }
    Ok(auditor.finish())
}

/// Another named goal, if the heuristic seems to take this board for one.
fn goal_implied_by(one: &Estimated) -> Option<NamedGoal> {
    let is_board = |name: &NamedGoal| name.board(one.board.shape()) == one.board;
    let is_suspect = one.estimate == 0.0 && one.distance > 0;
    NamedGoal::ALL.iter().copied().find(|name| is_suspect && is_board(name))
}

fn estimate_of(record: &Record) -> Result<f64> {
    let estimate = record.fields.as_ref().and_then(|fields| fields.estimate.as_deref());
    let estimate = estimate.ok_or_else(|| Failure::missing_field("estimate"))?;
    estimate.trim().parse().map_err(|_| {
        let start: String = estimate.chars().take(24).collect();
        Failure::invalid(format!("the estimate {start:?} is not a number"))
    })
}

fn in_text(audit: &Audit, screen: Screen, out: &mut String) {
    let verdict = match (audit.boards, audit.overestimates, audit.inconsistencies) {
        (0, ..) => "nothing to audit",
        (_, 0, 0) => "admissible and consistent on these boards",
        (_, 0, _) => "admissible on these boards, but not consistent",
        _ => "not admissible: A* may miss the shortest solution",
    };
    screen.field("Verdict", verdict, out);
    screen.field("Boards", &phrase::grouped(audit.boards), out);
    screen.field("Too high", &phrase::count(audit.overestimates, "estimate"), out);
    let pairs = phrase::count(audit.inconsistencies, "pair");
    screen.field("Jumps", &format!("{pairs} of neighbours more than 1 apart"), out);
    if let Some(ratio) = audit.mean_ratio() {
        screen.field("Ratio", &format!("{ratio:.3} of the true distance, on average"), out);
    }
    if let Some(wrong) = &audit.counterexample {
        let (estimate, distance) = (wrong.estimate, phrase::count(wrong.distance.into(), "move"));
        let finding = format!(
            "The smallest overestimate is {estimate}, for a board {distance} from the goal:"
        );
        screen.paragraph(&finding, out);
        screen.grids(&[Grid::new("board", &wrong.board), Grid::new("goal", &wrong.goal)], out);
        if counts_the_blank(wrong) {
            screen.paragraph(
                "That is what counting the blank as a tile gives. Leave the blank out.",
                out,
            );
        }
    }
    if let Some(pair) = &audit.inconsistent_pair {
        screen.paragraph(
            "These boards are one move apart, so their estimates may differ by 1 at most:",
            out,
        );
        screen.grids(
            &pair.map(|one| Grid::new(format!("estimate {}", one.estimate), &one.board)),
            out,
        );
    }
}

/// Whether the estimate is a textbook heuristic's, plus what the blank would add to it as a tile.
fn counts_the_blank(Estimated { board, goal, estimate, .. }: &Estimated) -> bool {
    let (cols, blank, home) = (board.shape().cols(), board.blank(), goal.blank());
    let steps = (blank / cols).abs_diff(home / cols) + (blank % cols).abs_diff(home % cols);
    let mistakes = [
        (Heuristic::Misplaced, 1),
        (Heuristic::Manhattan, steps),
        (Heuristic::LinearConflict, steps),
    ];
    let fits = |(heuristic, extra): (Heuristic, usize)| {
        heuristic.for_goal(goal)(board) + extra as f64 == *estimate
    };
    steps > 0 && mistakes.into_iter().any(fits)
}

fn in_json(audit: &Audit, out: &mut String) {
    let evidence = |one: &Estimated, out: &mut String| {
        let mut object = Row::new(Syntax::Json, out);
        object.board("board", &one.board);
        put!(object.field("estimate"), "{}", one.estimate);
        object.number("distance", Some(one.distance));
        object.close();
    };
    let mut row = Row::new(Syntax::Json, out);
    row.number("boards", Some(audit.boards));
    row.number("overestimates", Some(audit.overestimates));
    match &audit.counterexample {
        Some(wrong) => evidence(wrong, row.field("counterexample")),
        None => row.null("counterexample"),
    }
    row.number("inconsistencies", Some(audit.inconsistencies));
    match &audit.inconsistent_pair {
        Some(pair) => row.list("inconsistent_pair", pair, evidence),
        None => row.null("inconsistent_pair"),
    }
    put!(row.field("mean_ratio"), "{}", serde_json::Value::from(audit.mean_ratio()));
    row.end();
}
