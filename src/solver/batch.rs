//! Many boards at once. All take one path, [`Tablebase::each`], which gives each board a result of
//! its own. The calls on cells run that in jobs, on all cores.

use super::inquiry::Inquiry;
use super::method::{Answers, Lookup};
use super::stages::needs_search;
use super::{Solution, Tablebase};
use crate::input::board::{Goal, Puzzle};
use crate::puzzle::{Board, Moves, ParseError, Shape};
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::runtime::{Task, filled};

/// The boards in one job, where they are looked up. One that needs a search is a job by itself.
const JOB_BOARDS: usize = 1024;

impl Tablebase {
    /// [`Tablebase::solution`] for each board, on the calling thread. One board's error, such as
    /// running out of time, leaves the others their answers. With hundreds of boards and a full
    /// table, it is many times as fast as asking one by one.
    pub fn solutions_of<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Board>,
    ) -> impl Iterator<Item = Result<Option<Solution>>> {
        let each = joined(self.each_solved(boards.into_iter().collect()));
        each.map(|moves| Ok(moves?.map(|moves| Solution::new(moves, self.metric(), None))))
    }

    /// [`Tablebase::solutions_of`], each only lent: handing one over takes as long as looking it up.
    #[doc(hidden)]
    pub fn lend_solutions<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Board>,
        mut visit: impl FnMut(Result<Option<&Solution>>),
    ) {
        let (mut all, rest) = self.each_solved(boards.into_iter().collect());
        let mut lent = Solution::new(Moves::default(), self.metric(), None);
        for moves in &mut all {
            visit(Ok(moves.as_mut().map(|moves| lent.with_optimal(moves))));
        }
        for moves in rest {
            visit(moves.map(|mut moves| moves.as_mut().map(|moves| lent.with_optimal(moves))));
        }
    }

    fn each_solved(
        &self,
        boards: Vec<&Board>,
    ) -> (Answers<Moves>, impl Iterator<Item = Result<Option<Moves>>>) {
        self.each(boards, |table, all| table.solve_together(&self.question, all), Self::solve)
    }

    /// [`Tablebase::solutions_of`], for the distances alone.
    pub fn distances_of<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Board>,
    ) -> impl Iterator<Item = Result<Option<u32>>> {
        let together =
            |table: &dyn Lookup, all: &[&Board]| table.distances_together(&self.question, all);
        joined(self.each(boards.into_iter().collect(), together, Self::distance))
    }

    /// [`Tablebase::solutions_of`], up to the first error.
    pub fn solve_batch<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Board>,
    ) -> Result<Vec<Option<Moves>>> {
        self.solutions_of(boards).map(moves_of).collect()
    }

    /// [`Tablebase::distances_of`], up to the first error.
    pub fn distance_batch<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Board>,
    ) -> Result<Vec<Option<u32>>> {
        self.distances_of(boards).collect()
    }

    /// [`Tablebase::solutions_of`], on all cores.
    pub fn solve_each(&self, boards: &[Board]) -> Vec<Result<Option<Moves>>> {
        let mut results: Vec<_> = boards.iter().map(|_| Err(Error::Cancelled)).collect();
        // Only cancelling ends it early, and the boards not reached already say so.
        _ = self.in_jobs(&mut results, |first, results| {
            let each = self.solutions_of(&boards[first..][..results.len()]);
            fill(first, results, each.map(|solution| Ok(moves_of(solution))))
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
    /// Besides the usual, [`Error::Invalid`] has the index of the first that is no board, and
    /// [`Error::GaveUp`] that of a board which ran out of time.
    pub fn distances(&self, cells: &[u8]) -> Result<Vec<Option<u32>>> {
        self.distances_as(cells, |distance| distance)
    }

    /// [`Tablebase::distances`], for the first optimal solutions.
    pub fn solve_many(&self, cells: &[u8]) -> Result<Vec<Option<Moves>>> {
        self.solutions_as(cells, moves_of)
    }

    /// [`Tablebase::distances`], with what `keep` makes of each board's result.
    #[doc(hidden)]
    pub fn distances_as<T: Default + Send>(
        &self,
        cells: &[u8],
        keep: impl Fn(Result<Option<u32>>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.on_all_cores(cells, |first, cells, kept| {
            // Once the table is open, its index is worked out straight from the cells.
            if let Some((hash, table)) = self.full_table().filter(|_| self.is_look_up())
                && let Some(positions) = hash.positions(cells)
            {
                let all =
                    table.with(&self.question.settings, |table| table.distances_at(&positions));
                return fill(first, kept, all?.into_iter().map(Ok).map(&keep));
            }
            fill(first, kept, self.distances_of(&self.boards_of(cells)?).map(&keep))
        })
    }

    /// [`Tablebase::solve_many`], with what `keep` makes of each board's result.
    #[doc(hidden)]
    pub fn solutions_as<T: Default + Send>(
        &self,
        cells: &[u8],
        keep: impl Fn(Result<Option<Solution>>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.on_all_cores(cells, |first, cells, kept| {
            fill(first, kept, self.solutions_of(&self.boards_of(cells)?).map(&keep))
        })
    }

    /// [`Tablebase::distances`], for whether each move of the order begins an optimal solution.
    /// None does at the goal, or on an unsolvable board. It refuses multi-tile moves, and any order
    /// but one of four letters.
    pub fn optimal_moves(&self, cells: &[u8]) -> Result<Vec<[bool; 4]>> {
        self.ensure_single_steps()?;
        if self.question.takes_any {
            let message = "a mask's order names its columns, so give one such as UDLR, not any";
            return Err(Error::impossible(ErrorKind::Invalid, message));
        }
        let order = self.question.order.moves();
        let alone = |tablebase: &Self, board: &Board| {
            Ok(tablebase.hints(board)?.map(|hints| order.map(|step| hints.contains(&step))))
        };
        let together = |table: &dyn Lookup, boards: &[&Board]| {
            let Some(own) = table.distances_together(&self.question, boards)? else {
                return Ok(None);
            };
            // A move off the board stays put, and so leads no nearer.
            let next = |board: &&Board| order.map(|step| board.slide(step).unwrap_or(**board));
            let next: Vec<[Board; 4]> = boards.iter().map(next).collect();
            let theirs = self.distance_batch(next.as_flattened())?;
            let each = own.iter().zip(theirs.as_chunks::<4>().0);
            Ok(Some(each.map(|(own, theirs)| Some(theirs.map(|theirs| theirs < *own))).collect()))
        };
        self.on_all_cores(cells, |first, cells, masks| {
            let boards = self.boards_of(cells)?;
            let each = joined(self.each(boards.iter().collect(), together, alone));
            fill(first, masks, each.map(|mask| Ok(mask?.unwrap_or_default())))
        })
    }

    /// The boards' answers from the full table if that is due, all `together`; and otherwise each
    /// found `alone`, when it is asked for.
    fn each<T>(
        &self,
        boards: Vec<&Board>,
        together: impl FnOnce(&dyn Lookup, &[&Board]) -> Result<Option<Answers<T>>>,
        alone: impl Fn(&Self, &Board) -> Result<Option<T>>,
    ) -> (Answers<T>, impl Iterator<Item = Result<Option<T>>>) {
        let fits = boards.len() > 1 && boards.iter().all(|board| self.check_shape(board).is_ok());
        let is_solvable = |board: &&&Board| matches!(self.is_solvable(board), Ok(true));
        let all = match self.open_lookup() {
            Some(table) if fits => together(table, &boards),
            // Boards that are all unsolvable are answered without the table.
            None if fits && let Some(board) = boards.iter().find(is_solvable) => {
                let mut inquiry = Inquiry::new(self, board, None);
                let table = inquiry.open_next_stage(boards.len());
                table.and_then(|table| table.map_or(Ok(None), |table| together(table, &boards)))
            }
            _ => Ok(None),
        };
        // What else stands in one board's way need not stand in every one's.
        let is_cancelled = matches!(all, Err(Error::Cancelled));
        let all = all.ok().flatten().unwrap_or_default();
        let rest = boards.into_iter().skip(all.len());
        (
            all,
            rest.map(
                move |board| if is_cancelled { Err(Error::Cancelled) } else { alone(self, board) },
            ),
        )
    }

    pub(crate) fn boards_of(&self, cells: &[u8]) -> Result<Vec<Board>> {
        let shape = self.goal().shape();
        let mut boards = Vec::with_capacity(cells.len() / shape.cells());
        for cells in cells.chunks(shape.cells()) {
            boards.push(board_of(shape, cells)?);
        }
        Ok(boards)
    }

    /// Has `job` fill in the answers to some cells, given the index of their first board.
    pub(crate) fn on_all_cores<T: Default + Send>(
        &self,
        cells: &[u8],
        job: impl Fn(usize, &[u8], &mut [T]) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let shape = self.goal().shape();
        let first_fault = || {
            let mut boards = cells.chunks(shape.cells()).enumerate();
            boards.find_map(|(index, cells)| {
                Some(Error::Invalid { cause: board_of(shape, cells).err()?, index: Some(index) })
            })
        };
        // No time is spent on searches for a batch that will be refused.
        if let Some(fault) = needs_search(shape).then(first_fault).flatten() {
            return Err(fault);
        }
        let mut answers = filled(cells.len().div_ceil(shape.cells()), T::default)?;
        let done = self.in_jobs(&mut answers, |first, answers| {
            let end = cells.len().min((first + answers.len()) * shape.cells());
            job(first, &cells[first * shape.cells()..end], answers)
        });
        match done {
            Err(error @ Error::Invalid { .. }) => Err(first_fault().unwrap_or(error)),
            done => done.map(|()| answers),
        }
    }

    fn in_jobs<T: Send>(
        &self,
        answers: &mut [T],
        job: impl Fn(usize, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        let (context, job_boards) = (self.context(), self.job_boards());
        let meter = context.meter(Task::Solving, answers.len() as u64);
        context.for_each(answers.chunks_mut(job_boards).enumerate(), |(number, answers)| {
            job(number * job_boards, answers)?;
            meter.advance(answers.len() as u64)
        })
    }

    pub(crate) fn job_boards(&self) -> usize {
        if needs_search(self.goal().shape()) { 1 } else { JOB_BOARDS }
    }
}

fn joined<T>(
    (all, rest): (Answers<T>, impl Iterator<Item = Result<Option<T>>>),
) -> impl Iterator<Item = Result<Option<T>>> {
    all.into_iter().map(Ok).chain(rest)
}

/// Cells that are no board as they stand may be one as text would be, with 9 for the blank.
#[inline]
fn board_of(shape: Shape, cells: &[u8]) -> Result<Board, ParseError> {
    Board::new(shape, cells).or_else(|cause| {
        let as_text = Puzzle::from_cells(cells, &Goal::default(), Some(shape));
        as_text.map(|puzzle| puzzle.board).map_err(|_| cause)
    })
}

#[inline]
fn moves_of(solution: Result<Option<Solution>>) -> Result<Option<Moves>> {
    Ok(solution?.map(Solution::into_moves))
}

/// Takes the `answers` of the boards from the index `first` on, up to any error.
#[inline]
fn fill<T>(first: usize, slots: &mut [T], answers: impl Iterator<Item = Result<T>>) -> Result<()> {
    for ((index, slot), answer) in (first..).zip(slots).zip(answers) {
        *slot = answer.map_err(|error| match error {
            Error::GaveUp { lower_bound, .. } => Error::GaveUp { lower_bound, index: Some(index) },
            error => error,
        })?;
    }
    Ok(())
}
