//! One source after another, a batch at a time.

use std::io::Read;
use std::sync::Arc;
use std::{mem, vec};

use super::collector::{Collector, Pause, ReadError, Record};
use super::goals::{SIZE, Start};
use super::options::Options;
use super::stream::Stream;
use super::template;
use crate::input::board::goal::fit;
use crate::input::board::lines::no_board;
use crate::puzzle::echo::printable;

/// Somewhere that input comes from, and its name in messages.
pub struct Source<'a> {
    name: Arc<str>,
    bytes: Box<dyn Read + Send + 'a>,
}

impl<'a> Source<'a> {
    /// Plain text, CSV or JSON: its start tells which. It needs no buffer.
    pub fn new(name: &str, bytes: impl Read + Send + 'a) -> Self {
        Self { name: printable(name).into(), bytes: Box::new(bytes) }
    }
}

/// Records that follow one another in one source.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    /// The source's name, made safe to print.
    pub source: Arc<str>,
    /// In the order of the input.
    pub records: Vec<Record>,
    /// With [`Options::runs`], the cells of more 3x3 boards. They have the last record's
    /// goal, and stand on the lines after it.
    pub run: Vec<[u8; 9]>,
    /// Warnings about what was not used and might change an answer. Each names its source and
    /// line, and is safe to print.
    pub notices: Vec<String>,
}

impl Batch {
    /// Turns the [run](Batch::run) into records.
    pub fn unpack(&mut self) {
        template::unpack(&mut self.run, &mut self.records);
    }
}

/// Reads every source in turn, a batch at a time, in constant memory.
pub struct Reader<'a> {
    options: Options,
    sources: vec::IntoIter<Source<'a>>,
    has_one_source: bool,
    stream: Option<Stream<'a>>,
    collector: Collector,
    /// With pairs, the only board of the last source, until the next is opened.
    lone: Option<Start>,
    /// That board's source, until its record is delivered.
    lone_name: Option<Arc<str>>,
    /// The records that came after that one, and need a batch of their own.
    after_lone: Vec<Record>,
    /// Held back until the records before it are delivered.
    error: Option<ReadError>,
    any_read: bool,
    any_ids: bool,
}

impl<'a> Reader<'a> {
    /// A reader that has read nothing yet.
    ///
    /// # Errors
    /// The goal does not fit the size, or a field is given two columns.
    pub fn new(
        sources: impl IntoIterator<Item = Source<'a>>,
        options: Options,
    ) -> Result<Self, ReadError> {
        if let Some(size) = options.size {
            fit(&options.goal.0, "the goal", size, SIZE).map_err(|it| ReadError(it.to_string()))?;
        }
        for (at, one) in options.columns.iter().enumerate() {
            if options.columns[..at].iter().any(|other| other.field == one.field && other != one) {
                return Err(ReadError(format!("--field gives {} two columns", one.field.name())));
            }
        }
        let sources = Vec::from_iter(sources);
        Ok(Self {
            collector: Collector { takes_runs: options.runs, ..Collector::default() },
            options,
            has_one_source: sources.len() == 1,
            sources: sources.into_iter(),
            stream: None,
            lone: None,
            lone_name: None,
            after_lone: Vec::new(),
            error: None,
            any_read: false,
            any_ids: false,
        })
    }

    /// Refills `batch` with about a thousand records, or returns false at the end.
    ///
    /// It waits for input only while the batch is empty, so it may give as few as one. There may
    /// be notices in the batch whatever it returns.
    ///
    /// # Errors
    /// A source cannot be read, is not text, passes a limit or lacks a column that was asked for;
    /// or there is no board at all. After an error, the input is at its end.
    pub fn read(&mut self, batch: &mut Batch) -> Result<bool, ReadError> {
        self.collector.reuse(mem::take(&mut batch.records));
        self.collector.records.append(&mut self.after_lone);
        if let Err(error) = self.fill() {
            (self.stream, self.sources) = (None, vec::IntoIter::default());
            self.error = Some(error);
        }
        batch.records = mem::take(&mut self.collector.records);
        batch.run = mem::take(&mut self.collector.run);
        batch.notices = mem::take(&mut self.collector.notices);
        batch.source = Arc::clone(&self.collector.source);
        if let Some(name) = self.lone_name.take() {
            self.after_lone = batch.records.split_off(batch.records.len().min(1));
            batch.source = name;
        }

        let is_first = !mem::replace(&mut self.any_read, true);
        if !batch.records.is_empty() {
            return Ok(true);
        }
        match self.error.take() {
            Some(error) => Err(error),
            None if !is_first => Ok(false),
            None if self.has_one_source => Err(self.collector.fault(None, no_board())),
            None => Err(ReadError("there is no board in any file".into())),
        }
    }

    /// Whether a record may have an id, as far as can be told after the first read.
    pub fn may_have_ids(&self) -> bool {
        self.any_ids || self.sources.len() > 0
    }

    fn fill(&mut self) -> Result<(), ReadError> {
        while self.collector.records.is_empty() {
            let Some(stream) = &mut self.stream else {
                let Some(Source { name, bytes }) = self.sources.next() else {
                    break;
                };
                self.stream = Some(Stream::new(bytes, self.lone.take(), &self.options));
                self.collector.source = name;
                self.collector.told.clear();
                continue;
            };
            let pause = stream.read(&self.options, &mut self.collector);
            self.any_ids |= stream.may_have_ids();
            if pause? == Pause::Finished {
                self.lone = stream.finish(self.sources.len() > 0, &mut self.collector);
                if self.lone.is_some() {
                    self.lone_name.get_or_insert_with(|| Arc::clone(&self.collector.source));
                }
                let is_empty = stream.records_made + self.collector.records.len() == 0;
                if is_empty && self.lone.is_none() && !self.has_one_source {
                    self.collector.refuse(1, no_board());
                }
                self.stream = None;
            }
        }
        Ok(())
    }
}
