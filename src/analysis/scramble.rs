//! Distinct random boards that can reach the goal.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::climb;
use super::draw::Draw;
use super::supply::{ensure_enough, ensure_possible};
use crate::error::Result;
use crate::index::PerfectHash;
use crate::puzzle::Board;
use crate::solver::Tablebase;
use crate::table::FullTable;
use crate::work::ensure_memory;

type Boards = Box<dyn ExactSizeIterator<Item = Board> + Send>;

impl Tablebase {
    /// So many distinct solvable boards: any but the goal, or those at the given `distances`.
    ///
    /// Draws are uniform, except that above 12 cells boards at given distances are exact but not
    /// uniform. The same arguments give the same boards in every release.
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
        let draw = &mut Draw::new(seed);
        let boards: Boards = match (self.full_table(), distances) {
            (Some((&hash, _)), None) => by_index(hash, self.any_indexes(&hash, count, draw)?),
            (Some((hash, table)), Some(distances)) => {
                let indexes = table.with(&self.question.settings, |table| {
                    self.indexes_at(table, &distances, count, seed)
                })?;
                by_index(*hash, indexes)
            }
            (None, None) => Box::new(self.shuffles(count, draw)?.into_iter()),
            (None, Some(distances)) => {
                Box::new(climb::boards_at(self, &distances, count, draw)?.into_iter())
            }
        };
        Ok(boards)
    }

    fn any_indexes(&self, hash: &PerfectHash, count: u64, draw: &mut Draw) -> Result<Vec<u64>> {
        let (others, goal) = (hash.lines().states() - 1, hash.index(self.goal()));
        ensure_enough(count, others, None)?;
        let numbers = draw.distinct(count, others)?.into_iter();
        Ok(numbers.map(|number| number + u64::from(Some(number) >= goal)).collect())
    }

    /// Draws the boards' numbers first, so that one pass finds them and no layer is ever listed.
    fn indexes_at(
        &self,
        table: &FullTable,
        distances: &RangeInclusive<u32>,
        count: u64,
        seed: u64,
    ) -> Result<Vec<u64>> {
        ensure_possible(distances, table.max_distance())?;
        let total = table.count_at(distances);
        ensure_enough(count, total, Some(distances))?;
        let mut drawn = Draw::new(seed).distinct(count, total)?;
        let mut rising: Vec<&mut u64> = drawn.iter_mut().collect();
        rising.sort_unstable();
        let ordinals = rising.iter().map(|ordinal| **ordinal);
        let indexes = table.select(distances.clone(), ordinals, self.context())?;
        rising.into_iter().zip(indexes).for_each(|(ordinal, index)| *ordinal = index);
        Ok(drawn)
    }

    fn shuffles(&self, count: u64, draw: &mut Draw) -> Result<Vec<Board>> {
        let (goal, cells) = (self.goal(), self.goal().shape().cells());
        let states = (3..=cells as u64).fold(1, u64::saturating_mul);
        ensure_enough(count, states - 1, None)?;
        ensure_memory(count.saturating_mul(4 * size_of::<Board>() as u64))?;
        let (mut boards, mut seen) = (Vec::new(), HashSet::from([*goal]));
        let mut tiles = goal.cells().to_vec();
        while (boards.len() as u64) < count {
            for place in 1..cells {
                tiles.swap(place, draw.below(place as u64 + 1) as usize);
            }
            let board = Board::from_fn(goal.shape(), |cell| tiles[cell]);
            if board.can_reach(goal) && seen.insert(board) {
                boards.push(board);
            }
        }
        Ok(boards)
    }
}

fn by_index(hash: PerfectHash, indexes: Vec<u64>) -> Boards {
    Box::new(indexes.into_iter().map(move |index| hash.board(index)))
}
