//! Records in batches, each a job for one thread.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::Arc;

use tilebase::records::{Batch, Record};
use tilebase::render::phrase;
use tilebase::support::{self, Load};

use crate::console;
use crate::failure::{Result, Status};
use crate::report::{Printer, Report};

/// A batch of so many records probably has more behind it.
const HEAVY_RECORDS: usize = 256;

/// Where records come from.
pub trait Feed: Send {
    /// Refills `batch`, or returns false at the end.
    fn read(&mut self, batch: &mut Batch) -> Result<bool>;

    /// How much has been read, if the whole is known.
    fn share_read(&self) -> Option<f64>;

    /// Whether a record may have an id, as far as can be told after the first read.
    fn may_have_ids(&self) -> bool;
}

/// Records that are made, and not read.
pub struct Made<I> {
    source: Arc<str>,
    total: usize,
    rest: I,
}

impl<I: ExactSizeIterator> Made<I> {
    pub fn new(source: &Arc<str>, records: I) -> Self {
        Self { source: Arc::clone(source), total: records.len(), rest: records }
    }
}

impl<I: ExactSizeIterator<Item = Record> + Send> Feed for Made<I> {
    fn read(&mut self, batch: &mut Batch) -> Result<bool> {
        batch.source = Arc::clone(&self.source);
        batch.records.clear();
        batch.records.extend(self.rest.by_ref().take(4 * HEAVY_RECORDS));
        Ok(!batch.records.is_empty())
    }

    fn share_read(&self) -> Option<f64> {
        Some(1.0 - self.rest.len() as f64 / self.total as f64)
    }

    fn may_have_ids(&self) -> bool {
        false
    }
}

/// A feed, cut into jobs.
pub struct Batches<F> {
    feed: F,
    /// Records that have been read, but not yet handed out.
    held: VecDeque<Record>,
    held_from: Arc<str>,
    records_done: u64,
    share_done: f64,
    /// Results on a terminal show their own progress.
    shows_progress: bool,
    /// Whether a board may need a search, and so be a job by itself.
    may_search: bool,
}

impl<F: Feed> Batches<F> {
    /// Reads the first records, so that input with no board fails before anything is written.
    pub fn open(mut feed: F) -> Result<Self> {
        let mut first = Batch::default();
        feed.read(&mut first)?;
        first.unpack();
        Ok(Self {
            feed,
            shows_progress: true,
            may_search: true,
            held: first.records.into(),
            held_from: first.source,
            records_done: 0,
            share_done: 0.0,
        })
    }

    /// For work that is only ever slow while it waits for the reader of its output.
    pub fn without_progress(self) -> Self {
        Self { shows_progress: false, ..self }
    }

    /// For work that takes no search at any size.
    pub fn all_quick(self) -> Self {
        Self { may_search: false, ..self.without_progress() }
    }

    /// Whether the input starts with several records, and all need a search.
    pub fn has_several_searches(&self) -> bool {
        self.held.len() > 1 && self.held.iter().all(needs_search)
    }

    pub fn may_have_ids(&self) -> bool {
        self.feed.may_have_ids()
    }

    /// Refills `batch`, or gives `None` at the end.
    pub fn next(&mut self, batch: &mut Batch) -> Result<Option<Load>> {
        let may_search = self.may_search;
        let needs_search = |record: &Record| may_search && needs_search(record);
        if self.held.is_empty() {
            if !self.feed.read(batch)? {
                return Ok(None);
            }
            if batch.records.iter().any(needs_search) {
                batch.unpack();
                self.held.extend(batch.records.drain(..));
                self.held_from = Arc::clone(&batch.source);
            }
        }
        if !self.held.is_empty() {
            let searched = self.held.iter().position(needs_search);
            let taken = searched.map_or(self.held.len(), |at| at.max(1));
            batch.records.clear();
            batch.run.clear();
            batch.records.extend(self.held.drain(..taken));
            batch.source = Arc::clone(&self.held_from);
        }
        let is_searched = batch.records.first().is_some_and(needs_search);
        let boards = batch.records.len() + batch.run.len();
        if !is_searched && boards < HEAVY_RECORDS {
            return Ok(Some(Load::Light));
        }
        self.show_progress(boards);
        Ok(Some(Load::Heavy))
    }

    /// Runs `work` on each batch, on all threads, and gives the results to `deliver` in order.
    pub fn in_order<Done: Send>(
        mut self,
        threads: Option<NonZeroUsize>,
        work: impl Fn(&mut Batch) -> Done + Sync,
        deliver: impl FnMut(Done) -> Result<()> + Send,
    ) -> Result<()> {
        support::in_order(threads, |batch| self.next(batch), |batch| Ok(work(batch)), deliver)
    }

    /// Prints the report that `work` makes of each batch, and gives the run's status.
    pub fn print(
        mut self,
        threads: Option<NonZeroUsize>,
        mut printer: Printer,
        work: impl Fn(&mut Batch) -> Report + Sync,
    ) -> Result<Status> {
        self.shows_progress &= !printer.is_terminal();
        self.in_order(threads, work, |report| {
            printer.print(&report);
            Ok(())
        })?;
        printer.finish()
    }

    fn show_progress(&mut self, taken: usize) {
        let (share, records) = (self.share_done, self.records_done);
        let share_read = self.feed.share_read();
        // A lone board shows the progress of its search instead.
        if self.shows_progress && taken + self.held.len() > 1 {
            match share_read {
                Some(_) => console::progress("Solving", share),
                None => {
                    console::activity(|| format!("Solving: {}", phrase::count(records, "board")))
                }
            }
        }
        let share_taken = taken as f64 / (taken + self.held.len()) as f64;
        self.share_done += (share_read.unwrap_or(0.0) - share) * share_taken;
        self.records_done += taken as u64;
    }
}

/// Such a board may take any time, so it is a job by itself.
pub fn needs_search(record: &Record) -> bool {
    let puzzle = record.puzzle.as_ref();
    puzzle.is_ok_and(|puzzle| support::needs_search(puzzle.board.shape()))
}

/// The cells of the records' boards, end to end.
pub fn cells_of(records: &[Record]) -> Vec<u8> {
    let boards =
        || records.iter().flat_map(|record| &record.puzzle).map(|puzzle| puzzle.board.cells());
    let mut cells = Vec::with_capacity(records.len() * boards().next().map_or(0, <[u8]>::len));
    // With the length a constant, a copy takes no call.
    boards().for_each(|board| match <&[u8; 9]>::try_from(board) {
        Ok(usual) => cells.extend_from_slice(usual),
        Err(_) => cells.extend_from_slice(board),
    });
    cells
}

#[inline]
pub fn share_a_goal(one: &Record, other: &Record) -> bool {
    matches!((&one.puzzle, &other.puzzle), (Ok(one), Ok(other)) if one.goal == other.goal)
}
