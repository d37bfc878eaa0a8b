//! What a heuristic says of boards.

use super::heuristic::Heuristic;
use crate::engine::ida::LinearConflicts;
use crate::engine::pattern::{Collection, PatternView, bits_of};
use crate::puzzle::{Board, Symmetry};
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::runtime::{Task, filled};
use crate::solver::{BatchItem, Tablebase};

const JOB_BOARDS: usize = 1024;

/// A heuristic that is ready for boards of its goal's shape.
pub(super) type Estimator<'a> = &'a (dyn Fn(&Board) -> Result<u32> + Sync);

/// Open pattern databases. They see each board as the `symmetry` leaves it.
pub(super) struct Databases<'a> {
    pub symmetry: Symmetry,
    pub goal: Board,
    pub collection: &'a Collection,
    pub views: Vec<PatternView<'a>>,
    /// The goal cells of the tiles that are a group by themselves. Such a group needs no table,
    /// since its value is the tile's Manhattan distance.
    pub lone_tiles: u32,
}

impl Databases<'_> {
    /// What the lone tiles add, for a board given as each cell's goal cell.
    pub fn lone_distance(&self, homes: &[u8]) -> u32 {
        let shape = self.goal.shape();
        let steps = |home: usize| {
            homes
                .iter()
                .position(|&it| usize::from(it) == home)
                .map(|at| shape.steps_between(at, home))
        };
        bits_of(self.lone_tiles).filter_map(steps).sum::<usize>() as u32
    }
}

impl Tablebase {
    /// What a heuristic says of a board.
    ///
    /// # Errors
    /// The rules are not the standard ones. For [`Heuristic::Patterns`], the goal does not have 13
    /// to 25 cells. For a [`Heuristic::Partition`], a group does not fit the goal or is too large.
    /// Or the tables cannot be had; they are built and stored if they are missing.
    pub fn estimate(&self, board: &Board, heuristic: Heuristic) -> Result<u32> {
        self.check_shape(board)?;
        self.with_estimator(heuristic, |estimator| estimator(board))
    }

    /// [`Tablebase::estimate`] for each board of a batch, on all cores.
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
    /// Besides those, [`Error::Invalid`] has the index of the first cells that are no board.
    pub fn estimates(&self, boards: &[impl BatchItem], heuristic: Heuristic) -> Result<Vec<u32>> {
        let (context, shape) = (self.context(), self.goal().shape());
        let cells = &*BatchItem::cells(boards, shape)?;
        let count = cells.len().div_ceil(shape.cells());
        let estimates = self.with_estimator(heuristic, |estimator| {
            let mut estimates = filled(count, u32::default)?;
            let meter = (count > JOB_BOARDS).then(|| context.meter(Task::Scanning, count as u64));
            let jobs =
                cells.chunks(JOB_BOARDS * shape.cells()).zip(estimates.chunks_mut(JOB_BOARDS));
            context.for_each(jobs, |(cells, estimates)| {
                for (board, estimate) in self.boards_in(0, cells).zip(&mut *estimates) {
                    *estimate = estimator(&board?)?;
                }
                meter.iter().try_for_each(|meter| meter.advance(estimates.len() as u64))
            })?;
            Ok(estimates)
        });
        estimates.map_err(|error| match error {
            Error::Invalid { .. } => {
                self.boards_in(0, cells).find_map(Result::err).unwrap_or(error)
            }
            error => error,
        })
    }

    /// Does some `work` with a heuristic. It starts over if a table has to be repaired.
    pub(super) fn with_estimator<R>(
        &self,
        heuristic: Heuristic,
        work: impl Fn(Estimator) -> Result<R>,
    ) -> Result<R> {
        let goal = self.goal();
        self.with_databases(heuristic, |databases| match databases {
            None => {
                let conflicts = LinearConflicts::new(goal);
                work(&|board| Ok(heuristic.of(board, goal, &conflicts).unwrap_or(0)))
            }
            Some(databases @ Databases { symmetry, goal, collection, views, .. }) => {
                work(&|board| {
                    let board = symmetry.board(board);
                    let homes = board.homes(goal);
                    Ok(collection.estimate(views, &homes, board.blank())?
                        + databases.lone_distance(&homes))
                })
            }
        })
    }

    /// Does some `work` with a heuristic's pattern databases, if it has any.
    pub(super) fn with_databases<R>(
        &self,
        heuristic: Heuristic,
        work: impl Fn(Option<&Databases>) -> Result<R>,
    ) -> Result<R> {
        self.ensure_standard("estimate by a named heuristic")?;
        let symmetry = Symmetry::for_goal(self.goal());
        let goal = symmetry.board(self.goal());
        let (own, lone_tiles) = match heuristic {
            Heuristic::Patterns => (None, 0),
            Heuristic::Partition(partition) => {
                let groups =
                    partition.cells(self.goal())?.into_iter().map(|cells| symmetry.mask(cells));
                let (lone, groups): (Vec<u32>, Vec<u32>) =
                    groups.partition(|cells| cells.is_power_of_two());
                (
                    Some(Collection::of_partition(goal.shape(), goal.blank(), &groups)),
                    lone.iter().sum(),
                )
            }
            _ => return work(None),
        };
        let done = self.with_patterns(own, |collection, tables| {
            let views = collection.views(tables);
            work(Some(&Databases { symmetry, goal, collection, views, lone_tiles }))
        })?;
        done.ok_or_else(|| {
            let shape = self.goal().shape();
            let kind = if shape.cells() > 25 { ErrorKind::TooLarge } else { ErrorKind::Invalid };
            Error::impossible(
                kind,
                format!("the search has pattern databases for 13 to 25 cells, not for {shape}"),
            )
        })
    }
}
