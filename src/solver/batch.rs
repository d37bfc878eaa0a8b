//! Many boards at once. They are cut into jobs for all cores, and each board gets a result of its
//! own, in order. A batch of one job starts no thread.

use std::borrow::Cow;
use std::convert::identity;

use super::Tablebase;
use super::search::SearchState;
use super::tiers::needs_search;
use crate::engine::full::FullTable;
use crate::engine::index::{PerfectHash, Position};
use crate::puzzle::{Board, Metric, Order, Shape, Solution};
use crate::runtime::{Error, ErrorKind, Load, Result, Task, in_order, push, reserve, with_kernel};

/// The boards in one job, where they are looked up. One that needs a search is a job by itself.
const JOB_BOARDS: usize = 1024;

/// What a batch is a slice of: [`Board`]s, or as `u8` the cells of boards that lie end to end, as in
/// an array. There the blank is 0, or else 9 on a 3x3 or 16 on a 4x4.
pub trait BatchItem: Sized {
    /// The cells of all the boards, which must have this shape.
    ///
    /// # Errors
    /// A board has another shape.
    fn cells(batch: &[Self], shape: Shape) -> Result<Cow<'_, [u8]>>;
}

impl BatchItem for u8 {
    fn cells(batch: &[Self], _: Shape) -> Result<Cow<'_, [u8]>> {
        Ok(batch.into())
    }
}

impl BatchItem for Board {
    fn cells(batch: &[Self], shape: Shape) -> Result<Cow<'_, [u8]>> {
        let mut cells = Vec::new();
        reserve(&mut cells, batch.len() * shape.cells())?;
        for board in batch {
            Error::ensure_same_shape(board.shape(), shape)?;
            cells.extend_from_slice(board.cells());
        }
        Ok(cells.into())
    }
}

/// The answers of one job. An unsolvable board has `None`.
enum Answers<Together, Alone> {
    /// From the full table, which is many times as fast for many boards at once.
    Together(Together),
    Alone(Vec<Result<Option<Alone>>>),
}

impl Tablebase {
    /// [`Tablebase::distance`] for each board, on all cores.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let tablebase = Solver::in_memory().goal(&"1 2/3 0".parse()?);
    /// assert_eq!(tablebase.distances(&[0, 3, 2, 1, 2, 1, 3, 0])?, [Some(6), None]);
    /// assert_eq!(tablebase.distances(&[*tablebase.goal()])?, [Some(0)]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// Besides the usual, [`Error::Invalid`] has the index of the first cells that are no board, and
    /// [`Error::GaveUp`] that of the first board which ran out of time.
    pub fn distances(&self, boards: &[impl BatchItem]) -> Result<Vec<Option<u32>>> {
        let mut distances = Vec::new();
        self.for_each_distance(boards, |distance| push(&mut distances, distance?))?;
        Ok(distances)
    }

    /// [`Tablebase::solve`] for each board, on all cores. Its errors are those of
    /// [`Tablebase::distances`].
    pub fn solve_many(&self, boards: &[impl BatchItem]) -> Result<Vec<Option<Solution>>> {
        let mut solutions = Vec::new();
        self.for_each_solution(boards, |solution| push(&mut solutions, solution?.cloned()))?;
        Ok(solutions)
    }

    /// [`Tablebase::distances`], giving each board's result to `visit`, in order. The batch goes on
    /// after a board's error, such as a timeout, unless `visit` returns an error too.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let (tablebase, mut found) = (Solver::in_memory().goal(&"1 2/3 0".parse()?), Vec::new());
    /// tablebase.for_each_distance(&[0, 3, 2, 1], |distance| Ok(found.push(distance.ok())))?;
    /// assert_eq!(found, [Some(Some(6))]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn for_each_distance(
        &self,
        boards: &[impl BatchItem],
        mut visit: impl FnMut(Result<Option<u32>>) -> Result<()> + Send,
    ) -> Result<()> {
        let together = |table: &FullTable, _: &PerfectHash, _: &[u8], positions: &[_]| {
            table.distances_at(positions).map(Some)
        };
        self.in_jobs(boards, together, Self::distance, |answers| match answers {
            Answers::Together(all) => all.into_iter().try_for_each(|distance| visit(Ok(distance))),
            Answers::Alone(each) => each.into_iter().try_for_each(&mut visit),
        })
    }

    /// [`Tablebase::for_each_distance`], for the solutions. Each is only lent, since handing one
    /// over takes as long as looking it up.
    pub fn for_each_solution(
        &self,
        boards: &[impl BatchItem],
        mut visit: impl FnMut(Result<Option<&Solution>>) -> Result<()> + Send,
    ) -> Result<()> {
        let is_usual_order = self.question.order == Order::default();
        let together = |table: &FullTable, _: &PerfectHash, _: &[u8], positions: &[_]| {
            if is_usual_order { table.solve_batch(positions, self.context()) } else { Ok(None) }
        };
        self.in_jobs(boards, together, Self::solve, |answers| match answers {
            Answers::Together(all) => all.try_for_each(
                #[inline(always)]
                |solution| visit(Ok(solution)),
            ),
            Answers::Alone(each) => each.into_iter().try_for_each(|solution| match solution {
                Ok(solution) => visit(Ok(solution.as_ref())),
                Err(error) => visit(Err(error)),
            }),
        })
    }

    /// [`Tablebase::distances`], for whether each move of the order begins an optimal solution.
    /// None does at the goal, or on an unsolvable board. It refuses multi-tile moves, and any order
    /// but one of four letters.
    pub fn optimal_moves(&self, boards: &[impl BatchItem]) -> Result<Vec<[bool; 4]>> {
        let refusal = |message| Err(Error::impossible(ErrorKind::Invalid, message));
        if self.metric() != Metric::Single {
            return refusal("a multi-tile move is more than a direction: ask for hints instead");
        } else if self.question.takes_any {
            return refusal("a mask's order names its columns, so give one such as UDLR, not any");
        }
        let order = self.question.order.moves();
        let alone = |tablebase: &Self, board: &Board| {
            let hints = tablebase.hints(board)?;
            Ok(hints.map(|hints| order.map(|step| hints.iter().any(|it| it[0] == step))))
        };
        let together = |table: &FullTable, hash: &PerfectHash, cells: &[u8], own: &[_]| {
            // A move off the board stays put, and so leads no nearer.
            let next =
                |board: Board| order.map(|step| hash.position(&board.slide(step).unwrap_or(board)));
            let boards = self.collect_boards(0, cells)?.into_iter();
            let theirs = table.distances_at(&Vec::from_iter(boards.flat_map(next)))?;
            let each = table.distances_at(own)?.into_iter().zip(theirs.as_chunks::<4>().0);
            let masks = each.map(|(own, theirs)| Some(theirs.map(|theirs| theirs < own)));
            Ok(Some(Vec::from_iter(masks)))
        };
        let mut masks = Vec::new();
        let mut keep = |mask: Result<Option<_>>| push(&mut masks, mask?.unwrap_or_default());
        self.in_jobs(boards, together, alone, |answers| match answers {
            Answers::Together(all) => all.into_iter().map(Ok).try_for_each(&mut keep),
            Answers::Alone(each) => each.into_iter().try_for_each(&mut keep),
        })?;
        Ok(masks)
    }

    /// Answers each job's boards `together` if the full table is due and that pays, or else each
    /// `alone`, and gives the jobs' answers to `deliver` in order.
    fn in_jobs<A: Send, B: Send>(
        &self,
        boards: &[impl BatchItem],
        together: impl Fn(&FullTable, &PerfectHash, &[u8], &[Option<Position>]) -> Result<Option<A>>
        + Sync,
        alone: impl Fn(&Self, &Board) -> Result<Option<B>> + Sync,
        mut deliver: impl FnMut(Answers<A, B>) -> Result<()> + Send,
    ) -> Result<()> {
        let shape = self.goal().shape();
        let (cells, job_cells) =
            (BatchItem::cells(boards, shape)?, self.job_boards() * shape.cells());
        let answer = |first: usize, cells: &[u8]| {
            if let Some((hash, table)) = self.full_table().filter(|_| cells.len() > shape.cells()) {
                let found = with_kernel!(self.context().kernel, hash.positions(cells, identity));
                let positions = match found {
                    Some(positions) => positions,
                    None => self
                        .collect_boards(first, cells)?
                        .iter()
                        .map(|it| hash.position(it))
                        .collect(),
                };
                let all = || {
                    table.with(&self.question.settings, |it| together(it, hash, cells, &positions))
                };
                // What else stands in the way of all the boards need not stand in each one's.
                let is_due = self.is_due_for(&positions);
                match is_due.and_then(|is_due| if is_due { all() } else { Ok(None) }) {
                    Ok(Some(all)) => return Ok(Answers::Together(all)),
                    Err(Error::Cancelled) => return Err(Error::Cancelled),
                    _ => {}
                }
            }
            let one = |(index, board)| match alone(self, board) {
                Err(Error::Cancelled) => Err(Error::Cancelled),
                answer => Ok(answer.map_err(|error| error.at_index(index))),
            };
            let boards = self.collect_boards(first, cells)?;
            (first..).zip(&boards).map(one).collect::<Result<_>>().map(Answers::Alone)
        };
        if cells.len() <= job_cells {
            return deliver(answer(0, &cells)?);
        }
        // No time is spent on searches for a batch that will be refused.
        let mut jobs = (0..).step_by(self.job_boards()).zip(cells.chunks(job_cells));
        if needs_search(shape) {
            jobs.clone()
                .try_for_each(|(first, cells)| self.collect_boards(first, cells).map(drop))?;
        }
        let meter = self.context().meter(Task::Solving, (cells.len() / shape.cells()) as u64);
        let next =
            |job: &mut (usize, _)| Ok(jobs.next().map(|next| *job = next).map(|()| Load::Heavy));
        let work = |&mut (first, cells): &mut (usize, &[u8])| {
            let answers = answer(first, cells)?;
            meter.advance((cells.len() / shape.cells()) as u64).map(|()| answers)
        };
        in_order(self.context().threads, next, work, deliver)
    }

    /// Whether the full table is open, or should be for these boards. Unsolvable ones need none.
    fn is_due_for(&self, positions: &[Option<Position>]) -> Result<bool> {
        if self.is_look_up() || positions.iter().all(Option::is_none) {
            return Ok(self.is_look_up());
        }
        Ok(SearchState::new(self, self.goal(), None).open_next_tier(positions.len())?.is_some())
    }

    /// The boards whose `cells` lie end to end in a batch, from the index `first` on.
    #[inline]
    pub(crate) fn boards_in(
        &self,
        first: usize,
        cells: &[u8],
    ) -> impl ExactSizeIterator<Item = Result<Board>> {
        let shape = self.goal().shape();
        let board = move |(at, cells)| {
            Board::from_cells(shape, cells).map_err(|cause| Error::from(cause).at_index(first + at))
        };
        cells.chunks(shape.cells()).enumerate().map(board)
    }

    fn collect_boards(&self, first: usize, cells: &[u8]) -> Result<Vec<Board>> {
        self.boards_in(first, cells).collect()
    }

    pub(crate) fn job_boards(&self) -> usize {
        if needs_search(self.goal().shape()) { 1 } else { JOB_BOARDS }
    }
}
