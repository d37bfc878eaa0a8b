//! Distinct random boards: any, at given distances, in rising difficulty, or unsolvable.

use std::ops::RangeInclusive;

use foldhash::{HashSet, HashSetExt};

use super::climb;
use super::draw::Draw;
use super::supply::{Wanted, ensure_enough};
use crate::error::{Error, ErrorKind, Result};
use crate::index::PerfectHash;
use crate::puzzle::Board;
use crate::solver::Tablebase;
use crate::table::FullTable;

type Boards = Box<dyn ExactSizeIterator<Item = Board> + Send>;

impl Tablebase {
    /// So many distinct solvable boards: any but the goal, or those at the given `distances`.
    ///
    /// Draws are uniform, except that above 12 cells boards at given distances are exact but not
    /// uniform. The same arguments give the same boards in every release.
    ///
    /// Where the full table would have to be built and does not fit in the
    /// [memory budget](Tablebase::with_memory_budget), boards at given distances are drawn as above
    /// 12 cells, so a seed gives other boards than it does with the table.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let tablebase = Solver::in_memory().goal(&"123456780".parse()?);
    /// for board in tablebase.scramble(5, Some(12..=12), 2026)? {
    ///     assert_eq!(tablebase.distance(&board)?, Some(12));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fewer boards qualify, or a search for one gives up.
    pub fn scramble(
        &self,
        count: u64,
        distances: Option<RangeInclusive<u32>>,
        seed: u64,
    ) -> Result<impl ExactSizeIterator<Item = Board> + Send + use<>> {
        let draw = Draw::new(seed);
        match distances {
            Some(distances) => self.boards_at(&Wanted::exactly(count, &[distances])?, draw),
            None => self.any_boards(count, self.goal(), draw),
        }
    }

    /// [`Tablebase::scramble`], from all the boards in any of several ranges of distances.
    ///
    /// # Errors
    /// As for [`Tablebase::scramble`], or no board lies in one of the ranges.
    pub fn scramble_among(
        &self,
        count: u64,
        distances: &[RangeInclusive<u32>],
        seed: u64,
    ) -> Result<impl ExactSizeIterator<Item = Board> + Send + use<>> {
        self.boards_at(&Wanted::exactly(count, distances)?, Draw::new(seed))
    }

    /// So many distinct boards that cannot reach the goal, drawn uniformly.
    ///
    /// # Errors
    /// There are fewer, or memory is short.
    pub fn scramble_unsolvable(
        &self,
        count: u64,
        seed: u64,
    ) -> Result<impl ExactSizeIterator<Item = Board> + Send + use<>> {
        // They are the boards that can reach the goal with two tiles swapped.
        let swapped = Board::from_fn(self.goal().shape(), |cell| match self.goal().cells()[cell] {
            tile @ (1 | 2) => 3 - tile,
            tile => tile,
        });
        self.any_boards(count, &swapped, Draw::new(seed))
    }

    /// Each of the `distances`, nearest first, with `count` boards at it, or all if there are
    /// fewer. It ends at the greatest distance that there is.
    ///
    /// Boards are drawn as by [`Tablebase::scramble`]. Those at one distance do not depend on which
    /// other distances are asked for.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let tablebase = Solver::in_memory().goal(&"123456780".parse()?);
    /// let rungs = tablebase.ladder(3, &[12..=12, 30..=40], 7)?;
    /// let sizes: Vec<_> = rungs.iter().map(|(distance, boards)| (*distance, boards.len())).collect();
    /// assert_eq!(sizes, [(12, 3), (30, 3), (31, 2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// No board lies at any of the distances, or a search for one gives up.
    pub fn ladder(
        &self,
        count: u64,
        distances: &[RangeInclusive<u32>],
        seed: u64,
    ) -> Result<Vec<(u32, Vec<Board>)>> {
        let (all, mut rungs, mut held) = (Wanted::exactly(count, distances)?, Vec::new(), 0);
        for distance in all.ranges().iter().cloned().flatten() {
            match self.boards_at(&Wanted::up_to(count, distance), Draw::for_rung(seed, distance)) {
                Ok(boards) => {
                    held += boards.len() as u64;
                    self.context().ensure_memory(held * size_of::<Board>() as u64)?;
                    rungs.push((distance, boards.collect()));
                }
                Err(error) if error.kind() == ErrorKind::TooFewBoards && !rungs.is_empty() => break,
                Err(error) => return Err(error),
            }
        }
        Ok(rungs)
    }

    /// Boards that can reach `end`, and are not the goal.
    fn any_boards(&self, count: u64, end: &Board, mut draw: Draw) -> Result<Boards> {
        let (goal, context) = (self.goal(), self.context());
        let states = (3..=goal.shape().cells() as u64).fold(1, u64::saturating_mul);
        let (total, which) = match end == goal {
            true => (states - 1, "besides the goal"),
            false => (states, "that cannot reach the goal"),
        };
        ensure_enough(count, total, which)?;
        if self.full_table().is_some() {
            let hash = PerfectHash::new(end);
            let skipped = hash.index(goal).unwrap_or(states);
            let mut indexes = draw.distinct(count, total, context)?;
            indexes.iter_mut().for_each(|index| *index += u64::from(*index >= skipped));
            return Ok(by_index(hash, indexes));
        }
        context.ensure_memory(count.saturating_mul(climb::BYTES_PER_BOARD))?;
        let mut seen = HashSet::with_capacity(count as usize);
        let new = draw.shuffles(*end).filter(|board| board != goal && seen.insert(*board));
        let boards = new.take(count as usize).map(|board| context.go_on().map(|()| board));
        Ok(Box::new(boards.collect::<Result<Vec<_>>>()?.into_iter()))
    }

    fn boards_at(&self, wanted: &Wanted, mut draw: Draw) -> Result<Boards> {
        if let Some((hash, table)) = self.full_table() {
            let (settings, budget) = (&self.question.settings, self.context().memory_budget);
            match table.with(settings, |table| self.indexes_at(table, wanted, draw.clone())) {
                // Only the caller's own limit changes the method, so a seed's boards never depend
                // on what else the machine is doing.
                Err(Error::NoMemory { available: Some(bytes), .. })
                    if budget == Some(bytes) && !table.exists(settings) => {}
                indexes => return Ok(by_index(*hash, indexes?)),
            }
        }
        Ok(Box::new(climb::boards_at(self, wanted, &mut draw)?.into_iter()))
    }

    /// Draws the boards' numbers first, so that one pass for each range finds them, and no layer is
    /// ever listed.
    fn indexes_at(&self, table: &FullTable, wanted: &Wanted, mut draw: Draw) -> Result<Vec<u64>> {
        wanted.ensure_possible(table.max_distance())?;
        let total = wanted.ranges().iter().map(|range| table.count_at(range)).sum();
        let mut drawn = draw.distinct(wanted.count_from(total)?, total, self.context())?;
        let mut rising: Vec<&mut u64> = drawn.iter_mut().collect();
        rising.sort_unstable();
        let (mut rest, mut first) = (&mut rising[..], 0);
        for range in wanted.ranges() {
            let end = first + table.count_at(range);
            let (here, later) = rest.split_at_mut(rest.partition_point(|number| **number < end));
            let ordinals = here.iter().map(|number| **number - first);
            let indexes = table.select(range.clone(), ordinals, self.context())?;
            here.iter_mut().zip(indexes).for_each(|(number, index)| **number = index);
            (rest, first) = (later, end);
        }
        Ok(drawn)
    }
}

fn by_index(hash: PerfectHash, indexes: Vec<u64>) -> Boards {
    Box::new(indexes.into_iter().map(move |index| hash.board(index)))
}
