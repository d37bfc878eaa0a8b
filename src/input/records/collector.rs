//! Where the reader's steps put what they make: records, notices, and the fault that ends the
//! reading.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;

use super::fields::Fields;
use crate::input::board::Puzzle;
use crate::puzzle::ParseError;

/// The records in a full batch.
pub(super) const BATCH: usize = 1024;

/// One board of the input, good or bad.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Where it starts, counted from 1.
    pub line: u64,
    /// The error is the cause alone, and is safe to print.
    pub puzzle: Result<Puzzle, ParseError>,
    pub(super) fields: Option<Box<Fields>>,
}

impl Record {
    /// The record of a board that was made rather than read.
    pub fn new(line: u64, puzzle: Puzzle) -> Self {
        Self { line, puzzle: Ok(puzzle), fields: None }
    }

    /// Its fields, to be changed.
    pub fn fields_mut(&mut self) -> &mut Fields {
        self.fields.get_or_insert_default()
    }

    /// What stands beside the board, in CSV or JSON.
    #[inline]
    pub fn fields(&self) -> Option<&Fields> {
        self.fields.as_deref()
    }
}

#[derive(Default)]
pub(super) struct Collector {
    /// The name of the source that is being read.
    pub(super) source: Arc<str>,
    pub(super) records: Vec<Record>,
    /// The boards after the last record, and whether there may be any.
    pub(super) run: Vec<[u8; 9]>,
    pub(super) takes_runs: bool,
    pub(super) notices: Vec<String>,
    /// The notices that this source has given.
    pub(super) told: BTreeSet<String>,
    /// Fields of earlier batches, to be written over.
    #[expect(clippy::vec_box, reason = "the boxes are what is reused")]
    pub(super) spare: Vec<Box<Fields>>,
}

impl Collector {
    /// How many more records the batch should take.
    #[inline]
    pub(super) fn room(&self) -> usize {
        if self.run.is_empty() { BATCH.saturating_sub(self.records.len()) } else { 0 }
    }

    /// Adds a record that holds only an error.
    pub(super) fn refuse(&mut self, line: u64, cause: impl ToString) {
        self.records.push(Record {
            line,
            puzzle: Err(ParseError::new(cause.to_string())),
            fields: None,
        });
    }

    /// Adds a notice, unless this source has given the same one.
    pub(super) fn notice(&mut self, line: impl Into<Option<u64>>, cause: impl Into<String>) {
        let cause = cause.into();
        if !self.told.contains(&cause) {
            // Forgetting repeats a notice at worst, and keeps the memory constant.
            if self.told.len() < BATCH {
                self.told.insert(cause.clone());
            }
            self.notices.push(self.fault(line, cause).0);
        }
    }

    /// A cause under the name of the source, and the line if it has one.
    pub(super) fn fault(&self, line: impl Into<Option<u64>>, cause: impl Display) -> ReadError {
        let line = line.into().map_or(String::new(), |line| format!(", line {line}"));
        ReadError(format!("{}{line}: {cause}", self.source))
    }

    /// Starts a batch in the memory of an old one.
    pub(super) fn reuse(&mut self, mut old: Vec<Record>) {
        if old.last().is_some_and(|record| record.fields.is_some()) {
            let fields = old.iter_mut().filter_map(|record| record.fields.take());
            let room = (2 * BATCH).saturating_sub(self.spare.len());
            self.spare.extend(fields.filter(|fields| fields.is_small()).take(room));
        }
        old.clear();
        self.records = old;
    }
}

/// A fault that ends the reading, safe to print. A bad board is not one: it is a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(pub(super) String);

/// Why a step has stopped taking bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pause {
    /// It can go on with what has arrived.
    Ready,
    NeedsMore,
    Finished,
}
