//! The columns that a command gives for each record, whether it is answered or refused.

use tilebase::records::{Id, Record};
use tilebase::{Notation, Puzzle, Rules};

use super::row::{Row, Syntax, column_name};
use crate::failure::{Failure, Result};

/// The rows of a command that gives one for each record: its results, and the refusals among them.
pub struct Rows {
    syntax: Syntax,
    has_ids: bool,
    /// The columns after `id`.
    fields: Vec<&'static str>,
    /// In words, if there are any.
    rules: String,
    /// The columns of the input that come last.
    kept: Vec<String>,
}

impl Rows {
    pub fn new(syntax: Syntax, has_ids: bool, fields: Vec<&'static str>) -> Self {
        Self { syntax, has_ids, fields, rules: String::new(), kept: Vec::new() }
    }

    pub fn under(mut self, rules: &Rules) -> Self {
        self.rules = rules.to_string();
        self.fields.extend((!self.rules.is_empty()).then_some("rules"));
        self
    }

    /// Adds columns after that of the rules.
    pub fn then(mut self, fields: Vec<&'static str>) -> Self {
        self.fields.extend(fields);
        self
    }

    pub fn keeping(mut self, columns: &[String]) -> Result<Self> {
        let is_taken = |name: &&String| *name == "id" || self.fields.contains(&name.as_str());
        if let Some(name) = columns.iter().find(is_taken) {
            return Err(Failure::invalid(format!(
                "--keep cannot pass {name} through, since the results have a column of that name"
            )));
        }
        self.kept = columns.iter().map(|name| column_name(self.syntax, name)).collect();
        Ok(self)
    }

    #[inline]
    pub fn write_rules(&self, row: &mut Row) {
        row.rules(&self.rules);
    }

    pub fn header(&self) -> String {
        let id = if self.has_ids { &["id"][..] } else { &[] };
        let kept = Vec::from_iter(self.kept.iter().map(String::as_str));
        match self.syntax {
            Syntax::Json => String::new(),
            Syntax::Csv => [id, &self.fields, &kept].concat().join(",") + "\n",
        }
    }

    /// A result, whose fields after `board` and `goal` are those that `rest` writes.
    #[inline]
    pub fn result(
        &self,
        record: &Record,
        puzzle: &Puzzle,
        out: &mut String,
        rest: impl FnOnce(&mut Row),
    ) {
        let mut row = self.start(record, out);
        row.board("board", &puzzle.board);
        row.board("goal", &puzzle.goal);
        rest(&mut row);
        self.end(record, row);
    }

    /// A record of this `file` that is bad, or could not be answered.
    pub fn refusal(
        &self,
        file: &str,
        record: &Record,
        failure: &Failure,
        notation: Notation,
        out: &mut String,
    ) {
        let best = failure.best.as_ref().filter(|_| record.puzzle.is_ok());
        let mut row = self.start(record, out);
        if self.syntax == Syntax::Json {
            row.number("line", Some(record.line));
        }
        for &name in &self.fields {
            match (name, &record.puzzle, best) {
                ("board", Ok(puzzle), _) => row.board(name, &puzzle.board),
                ("goal", Ok(puzzle), _) => row.board(name, &puzzle.goal),
                ("lower_bound", ..) if failure.lower_bound.is_some() => {
                    row.number(name, failure.lower_bound)
                }
                ("upper_bound", _, Some(best)) => row.number(name, Some(best.length())),
                ("approximate_moves", Ok(puzzle), Some(best)) => {
                    row.word_or_null(name, Some(&best.written(notation, &puzzle.board)))
                }
                ("notation", _, Some(_)) => row.word_or_null(name, Some(notation.name())),
                ("nodes", _, Some(best)) => row.number(name, Some(best.nodes())),
                ("seconds", _, Some(best)) => row.seconds(Some(best.search_time())),
                ("error", ..) if self.syntax == Syntax::Json => row.text(name, &failure.message),
                ("error", ..) => {
                    row.text(name, &format!("line {}: {}", record.line, failure.message))
                }
                ("file", ..) => row.text(name, file),
                ("rules", ..) => row.rules(&self.rules),
                _ => row.skip(),
            }
        }
        self.end(record, row);
    }

    #[inline]
    fn end(&self, record: &Record, mut row: Row) {
        for (at, name) in self.kept.iter().enumerate() {
            row.value(name, record.fields().and_then(|fields| fields.kept.get(at)?.as_ref()));
        }
        row.end();
    }

    #[inline]
    fn start<'a>(&self, record: &Record, out: &'a mut String) -> Row<'a> {
        let mut row = Row::new(self.syntax, out);
        match (self.syntax, id_of(record)) {
            (Syntax::Json, id @ Some(_)) => row.value("id", id),
            (Syntax::Csv, id) if self.has_ids => row.value("id", id),
            _ => {}
        }
        row
    }
}

#[inline]
pub fn id_of(record: &Record) -> Option<&Id> {
    record.fields()?.id.as_ref()
}
