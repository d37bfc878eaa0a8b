//! `check`: grading the moves that someone offers for each board.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::Mutex;

use clap::ValueEnum;
use tilebase::host::lock;
use tilebase::render::phrase::{self, alternatives, written};
use tilebase::{Grade, Mistake, Notation, Solver, Tablebase, Verdict, put, render};

use crate::batches::{Batches, Input};
use crate::console;
use crate::failure::{Failure, Result, Status};
use crate::format::answer::heading;
use crate::format::row::{Rows, Syntax};
use crate::format::text::{Grid, Screen};
use crate::input::{Batch, Extra, Puzzle, Record};
use crate::options::{NotationOption, OutputOption, PuzzleOptions, TableOptions, TimeoutOption};
use crate::report::{Printer, Report};

#[derive(clap::Args)]
#[command(after_help = "\
The verdict is optimal, suboptimal, incomplete, illegal, unsolvable or unreadable.

Examples:
  tilebase check 123456078 --moves RR
  tilebase check answers.csv -f csv")]
pub struct Options {
    /// A board, or CSV or JSON files with board and moves [default: standard input]
    #[arg(value_name = "BOARD | FILE", value_hint = clap::ValueHint::FilePath, allow_negative_numbers = true)]
    boards: Vec<OsString>,

    /// The answer: letters, words, runs, arrows or tile numbers, or "unsolvable". A record's own
    /// moves win
    #[arg(long, allow_negative_numbers = true)]
    moves: Option<String>,

    #[command(flatten)]
    puzzle: PuzzleOptions,

    /// How to show each grade
    #[arg(long, short, default_value = "text")]
    format: Format,

    #[command(flatten)]
    notation: NotationOption,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    output: OutputOption,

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
    let solver = options.tables.solver();
    let reader = options.puzzle.reader(&options.boards, false, Extra::Moves)?;
    let output = options.output.open_for(options.format)?;
    let batches = Batches::open(Input::from(reader))?;
    let syntax = if options.format == Format::Csv { Syntax::Csv } else { Syntax::Json };
    let fields =
        vec!["board", "goal", "verdict", "length", "distance", "first_mistake", "remaining"];
    let checker = Checker {
        options,
        solver,
        screen: output.screen(),
        rows: Rows::new(syntax, batches.may_have_ids(), fields, &["error"]),
        tally: Mutex::default(),
    };
    let separator = if options.format == Format::Text { "\n" } else { "" };
    let printer = Printer::new(output, &checker.rows.header(), separator);
    let status =
        batches.print(options.tables.folder.threads, printer, |batch| checker.report(batch))?;
    lock(&checker.tally).announce();
    Ok(status)
}

struct Checker<'a> {
    options: &'a Options,
    solver: Solver,
    screen: Screen,
    rows: Rows,
    tally: Mutex<Tally>,
}

impl Checker<'_> {
    fn report(&self, batch: &Batch) -> Report {
        let mut report = Report::default();
        for record in &batch.records {
            let grade = self.grade(record, &mut report.text);
            lock(&self.tally).add(grade.as_ref().ok());
            match grade {
                Ok(grade) if grade.verdict == Verdict::Optimal => {}
                Ok(_) => report.raise(Status::No),
                Err(failure) => {
                    if self.options.format != Format::Text {
                        self.rows.refusal(record, &failure, &mut report.text);
                    }
                    report.error(&batch.source, record.line, failure);
                }
            }
        }
        report
    }

    /// Grades one record, and writes the result.
    fn grade(&self, record: &Record, out: &mut String) -> Result<Grade> {
        let puzzle = record.puzzle.as_ref().map_err(Failure::invalid)?;
        let (answer, notation) = self.answer_of(record)?;
        let tablebase = self.solver.goal(&puzzle.goal).with_timeout(self.options.timeout.timeout);
        let grade = tablebase.check(&puzzle.board, answer, notation)?;
        if self.options.format == Format::Text {
            *out += &self.explain(record, puzzle, &grade, notation, &tablebase)?;
            return Ok(grade);
        }
        self.rows.result(record, puzzle, out, |row| {
            row.word("verdict", |out| put!(out, "{}", grade.verdict));
            row.number("length", grade.length);
            row.number("distance", grade.distance);
            row.number("first_mistake", grade.first_mistake.as_ref().map(|mistake| mistake.number));
            row.number("remaining", grade.remaining);
        });
        Ok(grade)
    }

    /// A record's own moves and notation win over the options.
    fn answer_of<'a>(&'a self, record: &'a Record) -> Result<(&'a str, Notation)> {
        let fields = record.fields.as_deref();
        let answer = (fields.and_then(|fields| fields.moves.as_deref()))
            .or(self.options.moves.as_deref())
            .ok_or_else(|| Failure::missing_field("moves, and no --moves"))?;
        let notation = match fields.and_then(|fields| fields.notation.as_deref()) {
            Some(name) if !name.trim().is_empty() => name.parse()?,
            _ => self.options.notation.get(),
        };
        Ok((answer, notation))
    }

    fn explain(
        &self,
        record: &Record,
        puzzle: &Puzzle,
        grade: &Grade,
        notation: Notation,
        tablebase: &Tablebase,
    ) -> Result<String> {
        let mut explanation = "\n".to_owned();
        let (screen, out) = (self.screen, &mut explanation);
        heading(screen, record, puzzle, out);
        screen.field("Verdict", &format!("{}: {}", grade.verdict, render::why_graded(grade)), out);
        if let Some(mistake) = &grade.first_mistake {
            explain_mistake(mistake, notation, tablebase, screen, out)?;
        } else if grade.verdict != Verdict::Optimal
            && let Some(best) = tablebase.solve(&puzzle.board)?.filter(|best| !best.is_empty())
        {
            let best = written(notation, &puzzle.board, &best);
            screen.field("Best", &format!("{best} ({})", phrase::whose_moves(notation)), out);
        }
        Ok(explanation)
    }
}

/// Draws the board where the mistake was made, beside what it led to and what would have been best.
fn explain_mistake(
    Mistake { number, board, step, .. }: &Mistake,
    notation: Notation,
    tablebase: &Tablebase,
    screen: Screen,
    out: &mut String,
) -> Result<()> {
    let fault = match step {
        Some(step) => format!(
            "move {number}, {}, leads away from the goal",
            written(notation, board, &[*step])
        ),
        None => format!("move {number} leaves the board, or its tile is not next to the blank"),
    };
    screen.field("Mistake", &fault, out);
    let best = tablebase.hints(board)?.unwrap_or_default();
    if !best.is_empty() {
        let moves = alternatives(notation, board, &best);
        screen.field("Best", &format!("{moves} ({})", phrase::whose_moves(notation)), out);
    } else if board == tablebase.goal() {
        screen.field("Best", "to stop, since the board is solved", out);
    }
    let played = step.iter().map(|step| ("played", step));
    let after = played.chain(best.iter().map(|step| ("best", step))).filter_map(|(what, &step)| {
        Some(Grid {
            caption: format!("{what} {}", written(notation, board, &[step])),
            board: board.slide(step)?,
            marked: Some(board.blank()),
        })
    });
    let grids: Vec<Grid> = [Grid::new("before", board)].into_iter().chain(after).collect();
    screen.grids(&grids, out);
    Ok(())
}

/// What a batch came to.
#[derive(Default)]
struct Tally {
    verdicts: BTreeMap<Verdict, u64>,
    errors: u64,
    /// The answers that would solve their board under another notation, by its name.
    misnamed: BTreeMap<String, u64>,
}

impl Tally {
    fn add(&mut self, grade: Option<&Grade>) {
        let Some(grade) = grade else {
            return self.errors += 1;
        };
        *self.verdicts.entry(grade.verdict).or_default() += 1;
        if let Some(notation) = grade.fitting_notation {
            *self.misnamed.entry(notation.to_string()).or_default() += 1;
        }
    }

    fn announce(&self) {
        for (notation, &answers) in &self.misnamed {
            let answers = phrase::count(answers, "answer");
            console::notice(&format!("{answers} would solve the board with --notation {notation}"));
        }
        let total = self.verdicts.values().sum::<u64>() + self.errors;
        if total > 1 {
            let verdicts = self
                .verdicts
                .iter()
                .map(|(verdict, &count)| format!("{} {verdict}", phrase::grouped(count)));
            let errors = (self.errors > 0).then(|| phrase::count(self.errors, "error"));
            let counts: Vec<String> = verdicts.chain(errors).collect();
            console::notice(&format!("{}: {}", phrase::count(total, "answer"), counts.join(", ")));
        }
    }
}
