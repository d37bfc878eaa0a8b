//! What a heuristic says of boards.

use super::heuristic::Heuristic;
use crate::engine::ida::LinearConflicts;
use crate::engine::pattern::Symmetry;
use crate::puzzle::Board;
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::runtime::{Task, filled};
use crate::solver::Tablebase;

const JOB_BOARDS: usize = 1024;

/// A heuristic that is ready for boards of its goal's shape.
pub(super) type Estimator<'a> = &'a (dyn Fn(&Board) -> Result<u32> + Sync);

impl Tablebase {
    /// What a heuristic says of a board.
    ///
    /// # Errors
    /// The rules are not the plain ones. For [`Heuristic::Patterns`], the goal does not have 13 to
    /// 25 cells, or the tables cannot be had. They are built if they are missing.
    pub fn estimate(&self, board: &Board, heuristic: Heuristic) -> Result<u32> {
        self.check_shape(board)?;
        self.with_estimator(heuristic, |estimator| estimator(board))
    }

    /// [`Tablebase::estimate`] for boards whose `cells` lie end to end, as in an array, on all cores.
    ///
    /// ```
    /// use tilebase::{Heuristic, Solver};
    ///
    /// let tablebase = Solver::in_memory().goal(&"1 2/3 0".parse()?);
    /// assert_eq!(tablebase.estimates(&[0, 3, 2, 1, 1, 2, 0, 3], Heuristic::Manhattan)?, [6, 1]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// Besides those, [`Error::Invalid`] has the index of the first that is no board.
    pub fn estimates(&self, cells: &[u8], heuristic: Heuristic) -> Result<Vec<u32>> {
        let (context, size) = (self.context(), self.goal().shape().cells());
        let count = cells.len().div_ceil(size);
        let estimates = self.with_estimator(heuristic, |estimator| {
            let mut estimates = filled(count, u32::default)?;
            let meter = (count > JOB_BOARDS).then(|| context.meter(Task::Scanning, count as u64));
            let jobs = cells.chunks(JOB_BOARDS * size).zip(estimates.chunks_mut(JOB_BOARDS));
            context.for_each(jobs, |(cells, estimates)| {
                for (board, estimate) in self.boards_of(cells)?.iter().zip(&mut *estimates) {
                    *estimate = estimator(board)?;
                }
                meter.iter().try_for_each(|meter| meter.advance(estimates.len() as u64))
            })?;
            Ok(estimates)
        });
        estimates.map_err(|error| match error {
            Error::Invalid { .. } => self.boards_in(cells).find_map(Result::err).unwrap_or(error),
            error => error,
        })
    }

    /// Does some `work` with a heuristic. It starts over if a table has to be repaired.
    pub(super) fn with_estimator<R>(
        &self,
        heuristic: Heuristic,
        work: impl Fn(Estimator) -> Result<R>,
    ) -> Result<R> {
        self.ensure_plain("estimate by a named heuristic")?;
        let goal = self.goal();
        if heuristic != Heuristic::Patterns {
            let conflicts = LinearConflicts::new(goal);
            return work(&|board| Ok(heuristic.of(board, goal, &conflicts).unwrap_or(0)));
        }
        let done = self.with_patterns(|collection, tables| {
            let (symmetry, lenses) = (Symmetry::for_goal(goal), collection.lenses(tables));
            let goal = symmetry.board(goal);
            work(&|board| {
                let board = symmetry.board(board);
                collection.estimate(&lenses, &board.homes(&goal), board.blank())
            })
        });
        done.unwrap_or_else(|| {
            let why =
                format!("there are pattern tables for 13 to 25 cells, not for {}", goal.shape());
            let kind =
                if goal.cells().len() > 25 { ErrorKind::TooLarge } else { ErrorKind::Invalid };
            Err(Error::impossible(kind, why))
        })
    }

    /// The boards whose `cells` lie end to end. An error has its index.
    pub(super) fn boards_in(&self, cells: &[u8]) -> impl ExactSizeIterator<Item = Result<Board>> {
        let each = cells.chunks(self.goal().shape().cells()).enumerate();
        each.map(|(index, cells)| match self.boards_of(cells) {
            Err(Error::Invalid { cause, .. }) => Err(Error::Invalid { cause, index: Some(index) }),
            one => Ok(one?[0]),
        })
    }
}
