//! Many boards at once: together on the calling thread, or in jobs on all cores.

use super::choice::needs_search;
use super::method::Answers;
use super::tablebase::Tablebase;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Moves};
use crate::work::Task;

/// The boards in one job, where they are looked up. One that needs a search is a job by itself.
const JOB_BOARDS: usize = 1024;

impl Tablebase {
    /// [`Tablebase::solve`] for each board, one after another. With hundreds of boards and a
    /// full table, it is many times as fast, and starts no thread.
    pub fn solve_batch<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Board>,
    ) -> Result<Vec<Option<Moves>>> {
        let boards = self.with_its_shape(boards)?;
        match self.method.solve_together(&self.question, &boards)? {
            Some(solutions) => Ok(solutions),
            None => boards.into_iter().map(|board| self.solve(board)).collect(),
        }
    }

    /// [`Tablebase::solve_batch`], for the distances alone.
    pub fn distance_batch<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Board>,
    ) -> Result<Vec<Option<u32>>> {
        let boards = self.with_its_shape(boards)?;
        match self.method.distances_together(&self.question, &boards)? {
            Some(distances) => Ok(distances),
            None => boards.into_iter().map(|board| self.distance(board)).collect(),
        }
    }

    /// [`Tablebase::solve`] for each board, in order, on all cores. One board's error, such as
    /// running out of time, leaves the others their answers.
    pub fn solve_each(&self, boards: &[Board]) -> Vec<Result<Option<Moves>>> {
        let mut results: Vec<_> = boards.iter().map(|_| Err(Error::Cancelled)).collect();
        let (context, job_boards) = (self.context(), self.job_boards());
        let meter = context.meter(Task::Solving, boards.len() as u64);
        let jobs = boards.chunks(job_boards).zip(results.chunks_mut(job_boards));
        // Only cancelling ends it early, and the boards not reached already say so.
        _ = context.for_each(jobs, |(boards, results)| {
            let together = (boards.len() > 1).then(|| self.solve_batch(boards).ok()).flatten();
            let mut together = together.into_iter().flatten();
            for (result, board) in results.iter_mut().zip(boards) {
                *result = together.next().map_or_else(|| self.solve(board), Ok);
            }
            meter.advance(boards.len() as u64)
        });
        results
    }

    /// The distances of boards whose `cells` lie end to end, as in an array, found on all cores.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let tablebase = Solver::in_memory().goal(&"1 2/3 0".parse()?);
    /// assert_eq!(tablebase.distances(&[0, 3, 2, 1, 2, 1, 3, 0])?, [Some(6), None]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// Besides the usual, [`Error::Invalid`] has the index of the first that is no board.
    pub fn distances(&self, cells: &[u8]) -> Result<Vec<Option<u32>>> {
        self.on_all_cores(cells, |cells| self.distances_of(cells))
    }

    /// [`Tablebase::distances`], for the first optimal solutions.
    pub fn solve_many(&self, cells: &[u8]) -> Result<Vec<Option<Moves>>> {
        self.on_all_cores(cells, |cells| self.solve_batch(&self.boards_of(cells)?))
    }

    /// [`Tablebase::distances`], for whether each move of the order begins an optimal solution.
    /// None does at the goal, or on an unsolvable board.
    pub fn optimal_moves(&self, cells: &[u8]) -> Result<Vec<[bool; 4]>> {
        let order = self.question.order.moves();
        let mask = |board: &Board| {
            let hints = self.hints(board)?.unwrap_or_default();
            Ok(order.map(|step| hints.contains(&step)))
        };
        let masks_from = |boards: &[Board], distances: Answers<u32>| {
            // A move off the board stays put, and so leads no nearer.
            let next = |board: &Board| order.map(|step| board.slide(step).unwrap_or(*board));
            let next: Vec<[Board; 4]> = boards.iter().map(next).collect();
            let theirs = self.distance_batch(next.as_flattened())?;
            let each = distances.iter().zip(theirs.as_chunks::<4>().0);
            Ok(each.map(|(own, theirs)| theirs.map(|theirs| theirs < *own)).collect())
        };
        self.on_all_cores(cells, |cells| {
            let boards = &self.boards_of(cells)?;
            let together: Vec<&Board> = boards.iter().collect();
            match self.method.distances_together(&self.question, &together)? {
                Some(distances) => masks_from(boards, distances),
                None => boards.iter().map(mask).collect(),
            }
        })
    }

    /// Once the table is open, its index is worked out straight from the cells.
    fn distances_of(&self, cells: &[u8]) -> Result<Vec<Option<u32>>> {
        if let Some((hash, table)) = self.full_table().filter(|_| self.is_look_up())
            && let Some(positions) = hash.positions(cells)
        {
            return table.with(&self.question.settings, |table| table.distances_at(&positions));
        }
        self.distance_batch(&self.boards_of(cells)?)
    }

    fn boards_of(&self, cells: &[u8]) -> Result<Vec<Board>> {
        let shape = self.goal().shape();
        let mut boards = Vec::with_capacity(cells.len() / shape.cells());
        for cells in cells.chunks(shape.cells()) {
            boards.push(Board::new(shape, cells)?);
        }
        Ok(boards)
    }

    fn on_all_cores<T: Clone + Default + Send>(
        &self,
        cells: &[u8],
        answer: impl Fn(&[u8]) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let (shape, context, job_boards) = (self.goal().shape(), self.context(), self.job_boards());
        let first_fault = || {
            let mut boards = cells.chunks(shape.cells()).enumerate();
            boards.find_map(|(index, cells)| {
                Some(Error::Invalid { cause: Board::new(shape, cells).err()?, index: Some(index) })
            })
        };
        // No time is spent on searches for a batch that will be refused.
        if let Some(fault) = needs_search(shape).then(first_fault).flatten() {
            return Err(fault);
        }
        let count = cells.len().div_ceil(shape.cells());
        let (mut answers, meter) =
            (vec![T::default(); count], context.meter(Task::Solving, count as u64));
        let jobs = cells.chunks(job_boards * shape.cells()).zip(answers.chunks_mut(job_boards));
        let done = context.for_each(jobs, |(cells, answers)| {
            answers.swap_with_slice(&mut answer(cells)?);
            meter.advance(answers.len() as u64)
        });
        match done {
            Err(error @ Error::Invalid { .. }) => Err(first_fault().unwrap_or(error)),
            done => done.map(|()| answers),
        }
    }

    pub(crate) fn job_boards(&self) -> usize {
        if needs_search(self.goal().shape()) { 1 } else { JOB_BOARDS }
    }

    fn with_its_shape<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Board>,
    ) -> Result<Vec<&'a Board>> {
        let boards: Vec<&Board> = boards.into_iter().collect();
        let shape = self.goal().shape();
        if let Some(misfit) = boards.iter().find(|board| board.shape() != shape) {
            self.check_shape(misfit)?;
        }
        Ok(boards)
    }
}
