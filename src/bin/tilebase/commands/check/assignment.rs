//! The boards that were set, and one file's answers put in their order.

use std::collections::TryReserveError;
use std::ffi::OsString;
use std::sync::Arc;
use std::{hint, slice, vec};

use tilebase::records::{Batch, ExtraFields, Record};
use tilebase::{Board, Goal, Puzzle, Rules};

use super::answers::{moves_of, no_moves};
use crate::batches::{Batches, Feed, Input};
use crate::failure::{Failure, Result};
use crate::input::FieldOption;
use crate::options::PuzzleOptions;

pub struct Assignment {
    /// A valid board each, with no moves.
    records: Vec<Record>,
    /// Each board and its place among the records, sorted.
    places: Vec<(Board, usize)>,
    /// The goal of an answer that gives none.
    usual_goal: Goal,
}

/// One file's rows, by what they answer.
pub struct Sheet {
    /// For each board that was set, its answer or else the assignment's own record.
    answers: Vec<Record>,
    /// The rows that answer none of them, and why.
    pub strays: Vec<(Record, Failure)>,
}

impl Assignment {
    pub fn read(file: &OsString, options: &PuzzleOptions, rules: &Rules) -> Result<Self> {
        let (file, fields) = (slice::from_ref(file), FieldOption::default());
        let mut input =
            Input::from(options.reader(file, &fields, false, ExtraFields::None, rules)?);
        let (mut batch, mut records, mut places) = (Batch::default(), Vec::new(), Vec::new());
        while input.read(&mut batch)? {
            make_room(&mut records, batch.records.len())?;
            make_room(&mut places, batch.records.len())?;
            for record in batch.records.drain(..) {
                let puzzle = record.puzzle.as_ref().map_err(|cause| {
                    let (file, line) = (&batch.source, record.line);
                    Failure::invalid(format!("in the assignment, {file}, line {line}: {cause}"))
                })?;
                places.push((puzzle.board, records.len()));
                records.push(record);
            }
        }
        places.sort_unstable();
        Ok(Self { records, places, usual_goal: options.goal.clone().unwrap_or_default().0 })
    }

    pub fn has_ids(&self) -> bool {
        self.records.iter().any(|record| record.fields().is_some_and(|it| it.id.is_some()))
    }

    /// A sheet on which every answer is missing.
    pub fn blank_sheet(&self) -> Result<Sheet> {
        let mut answers = Vec::new();
        for records in self.records.chunks(Sheet::BATCH) {
            make_room(&mut answers, records.len())?;
            answers.extend_from_slice(records);
        }
        Ok(Sheet { answers, strays: Vec::new() })
    }

    pub fn fill_in(&self, sheet: &mut Sheet, mut answers: Batches<impl Feed>) -> Result<()> {
        let mut batch = Batch::default();
        while answers.next(&mut batch)?.is_some() {
            make_room(&mut sheet.strays, batch.records.len())?;
            for mut record in batch.records.drain(..) {
                match self.place_of(&record, sheet) {
                    Ok(place) => {
                        record.puzzle.clone_from(&self.records[place].puzzle);
                        sheet.answers[place] = record;
                    }
                    Err(failure) => sheet.strays.push((record, failure)),
                }
            }
        }
        Ok(())
    }

    /// Which board a record answers. One that was set twice takes two answers.
    fn place_of(&self, record: &Record, sheet: &Sheet) -> Result<usize> {
        let puzzle = record.puzzle.as_ref().map_err(Clone::clone)?;
        moves_of(record).ok_or_else(no_moves)?;
        let first = self.places.partition_point(|(board, _)| *board < puzzle.board);
        let places = self.places[first..].iter().take_while(|(board, _)| *board == puzzle.board);
        let places = places.map(|&(_, place)| place);
        let gives_no_goal = Puzzle::new(puzzle.board, &self.usual_goal, None) == Ok(*puzzle);
        let same = places.clone().filter(|&place| self.records[place].puzzle == record.puzzle);
        let mut meant = same.chain(places.clone().filter(|_| gives_no_goal)).peekable();
        let cause = match (meant.peek(), places.clone().next()) {
            (Some(_), _) => "this is a second answer to the same board",
            (None, Some(_)) => "the assignment gives this board another goal",
            (None, None) => "this board is not in the assignment",
        };
        let free = meant.find(|&place| moves_of(&sheet.answers[place]).is_none());
        free.ok_or_else(|| Failure::invalid(cause))
    }
}

impl Sheet {
    const BATCH: usize = 1024;

    /// Gives up the answers, to be graded as those of `file`.
    pub fn hand_in(&mut self, file: &Arc<str>) -> Result<Batches<impl Feed + use<>>> {
        let answers = std::mem::take(&mut self.answers);
        Batches::open(Held {
            file: Arc::clone(file),
            total: answers.len(),
            rest: answers.into_iter(),
        })
    }
}

struct Held {
    file: Arc<str>,
    total: usize,
    rest: vec::IntoIter<Record>,
}

impl Feed for Held {
    fn read(&mut self, batch: &mut Batch) -> Result<bool> {
        batch.source = Arc::clone(&self.file);
        batch.records.clear();
        batch.records.extend(self.rest.by_ref().take(Sheet::BATCH));
        Ok(!batch.records.is_empty())
    }

    fn share_read(&self) -> Option<f64> {
        Some(1.0 - self.rest.len() as f64 / self.total as f64)
    }

    fn may_have_ids(&self) -> bool {
        true
    }
}

/// Asks for `more` places. The text of records cannot be asked for, so it also sees that there is
/// room for that of another batch.
fn make_room<T>(held: &mut Vec<T>, more: usize) -> Result<()> {
    const TEXT_OF_A_BATCH: usize = 8 << 20;
    let refuse = |_: TryReserveError| {
        Failure::blocked("there is not enough memory to hold the assignment and a file's answers")
    };
    held.try_reserve(more).map_err(refuse)?;
    hint::black_box(&mut Vec::<u8>::new()).try_reserve(TEXT_OF_A_BATCH).map_err(refuse)
}
