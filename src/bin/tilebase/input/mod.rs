//! Arguments, files and standard input into records: a board, its goal, and the fields beside it.
//!
//! | Stage | Its job |
//! |---|---|
//! | [`arguments`] | Which arguments are files, and which are boards |
//! | [`buffer`] | Bytes in, bounded lines out; the only place that can block |
//! | [`source`] | Lets the start of a source choose [`json`], [`csv`] or the library's plain text |
//! | [`titles`] | Holds the first lines until that choice is made |
//! | [`fields`] | What a JSON object or a CSV row means, by the [`names`] in it |
//! | [`pairing`] | Gives each board its [`goal`], and both their shape |
//!
//! No stage after the buffer reads by itself. Each takes what has arrived and says when it needs
//! more, so records are always handed over before the program waits.

mod arguments;
mod buffer;
mod csv;
mod echo;
mod fields;
mod goal;
#[cfg(any(test, fuzzing))]
pub mod harness;
mod json;
mod names;
mod pairing;
mod source;
#[cfg(test)]
mod tests;
mod titles;

use std::collections::VecDeque;
use std::ffi::OsString;
use std::sync::Arc;
use std::{fmt, mem};

pub use tilebase::Puzzle;
use tilebase::Shape;

use arguments::Origin;
pub use echo::printable;
pub use fields::{Fields, Id};
pub use goal::GoalSpec;
use pairing::Start;
use source::{Source, Status};

/// The most records in a batch.
const BATCH: usize = 1024;

/// The further fields that a command wants from each record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extra {
    #[default]
    None,
    /// `moves` and `notation`.
    Moves,
    /// `estimate`.
    Estimate,
}

/// What the command line says about the input.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub size: Option<Shape>,
    pub goal: GoalSpec,
    /// Boards come as start, goal, start, goal.
    pub pairs: bool,
    pub extra: Extra,
}

impl Options {
    /// The shape that boards are expected to have.
    fn shape(&self) -> Option<Shape> {
        self.size.or(self.goal.shape())
    }
}

/// A fault that ends the reading. A bad board is not one: it is a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

impl InputError {
    fn at(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self(format!("{place}: {cause}"))
    }
}

/// One board of the input, good or bad.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Where it starts, counted from 1.
    pub line: u64,
    /// The error is the cause alone, and is safe to print.
    pub puzzle: Result<Puzzle, String>,
    pub fields: Option<Box<Fields>>,
}

/// Records that follow one another in one source.
#[derive(Debug, Default)]
pub struct Batch {
    /// A file's name made printable, "standard input" or "argument".
    pub source: Arc<str>,
    pub records: Vec<Record>,
    /// A warning that names its source and line, and is safe to print. A source gives at most one.
    pub notice: Option<String>,
}

/// Reads every source in turn, a batch at a time, in constant memory.
pub struct Reader {
    options: Options,
    origins: Vec<Origin>,
    /// How many of the origins have been opened.
    opened: usize,
    source: Option<Source>,
    name: Arc<str>,
    /// With `--pairs`, the only board of the last source, until the next is opened.
    lone: Option<Start>,
    /// That board's source, until its record is delivered.
    lone_name: Option<Arc<str>>,
    notice: Option<String>,
    /// Records that the last batch had no room for.
    surplus: VecDeque<Record>,
    /// Held back until the records before it are delivered.
    failure: Option<InputError>,
    any_record: bool,
    any_ids: bool,
    /// The bytes of the sources that are finished.
    bytes_before: u64,
}

impl Reader {
    /// A reader of the `BOARD | FILE...` arguments. It opens nothing yet.
    pub fn new(arguments: &[OsString], options: Options) -> Result<Self, InputError> {
        if options.size.is_some() {
            options.goal.resolve(options.size)?;
        }
        Ok(Self::of(arguments::origins(arguments, &options)?, options))
    }

    fn of(origins: Vec<Origin>, options: Options) -> Self {
        Self {
            options,
            origins,
            opened: 0,
            source: None,
            name: Arc::default(),
            lone: None,
            lone_name: None,
            notice: None,
            surplus: VecDeque::new(),
            failure: None,
            any_record: false,
            any_ids: false,
            bytes_before: 0,
        }
    }

    /// Refills `batch` with at least one record, or returns false at the end.
    ///
    /// It waits for input only while the batch is empty. After an error, the input is at its end.
    pub fn read(&mut self, batch: &mut Batch) -> Result<bool, InputError> {
        let records = &mut batch.records;
        records.clear();
        records.extend(self.surplus.drain(..self.surplus.len().min(BATCH)));
        if let Err(failure) = self.fill(records) {
            (self.source, self.opened) = (None, self.origins.len());
            self.failure = Some(failure);
        }
        let lone_name = self.lone_name.take();
        let room = if lone_name.is_some() { 1 } else { BATCH };
        self.surplus.extend(records.drain(records.len().min(room)..));
        batch.source = lone_name.unwrap_or_else(|| Arc::clone(&self.name));
        batch.notice = self.notice.take();

        let is_first = !mem::replace(&mut self.any_record, true);
        if !records.is_empty() {
            return Ok(true);
        }
        match self.failure.take() {
            Some(failure) => Err(failure),
            None if is_first && self.origins.len() == 1 => {
                Err(InputError::at(&self.name, "there is no board"))
            }
            None if is_first => Err(InputError("there is no board in any file".into())),
            None => Ok(false),
        }
    }

    fn fill(&mut self, records: &mut Vec<Record>) -> Result<(), InputError> {
        while records.is_empty() {
            let Some(source) = &mut self.source else {
                let Some(origin) = self.origins.get(self.opened) else {
                    break;
                };
                self.opened += 1;
                self.name = origin.name().into();
                let source = Source::open(origin, &self.options);
                let mut source = source.map_err(|error| error.named(&self.name))?;
                source.has_next = self.opened < self.origins.len();
                source.adopt(self.lone.take());
                self.source = Some(source);
                continue;
            };
            let status = source.read(records);
            self.any_ids |= source.may_have_ids();
            if let Some(line) = source.take_goal_comment() {
                self.notice = Some(format!(
                    "{}, line {line}: this is a comment, so it labels no goal: write `goal:` instead",
                    self.name
                ));
            }
            if status.map_err(|error| error.named(&self.name))? == Status::Finished {
                self.bytes_before += source.bytes_read();
                self.lone = source.lone.take();
                if self.lone.is_some() {
                    self.lone_name.get_or_insert_with(|| Arc::clone(&self.name));
                }
                self.source = None;
            }
        }
        Ok(())
    }

    /// Whether a record may have an id, as far as can be told after the first read.
    pub fn may_have_ids(&self) -> bool {
        self.any_ids || self.opened < self.origins.len()
    }

    /// How many bytes have been taken from all sources.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_before + self.source.as_ref().map_or(0, Source::bytes_read)
    }

    /// How many bytes there are in all, if every source is a regular file.
    pub fn total_bytes(&self) -> Option<u64> {
        self.origins.iter().map(Origin::length).sum()
    }
}
