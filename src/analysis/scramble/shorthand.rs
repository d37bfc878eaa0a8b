//! The usual draws, with no [`Scramble`] to fill in.

use std::ops::RangeInclusive;

use super::Scramble;
use crate::puzzle::Board;
use crate::runtime::error::Result;
use crate::solver::Tablebase;

impl Tablebase {
    /// [`Tablebase::draw`], for so many solvable boards: any but the goal, or those at the given
    /// `distances`.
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
    pub fn scramble(
        &self,
        count: u64,
        distances: Option<RangeInclusive<u32>>,
        seed: u64,
    ) -> Result<impl ExactSizeIterator<Item = Board> + Send + use<>> {
        self.draw(&Scramble { distances: Vec::from_iter(distances), ..Scramble::new(count, seed) })
    }

    /// [`Tablebase::draw`], from all the boards in any of one or more ranges of distances.
    pub fn scramble_among(
        &self,
        count: u64,
        distances: &[RangeInclusive<u32>],
        seed: u64,
    ) -> Result<impl ExactSizeIterator<Item = Board> + Send + use<>> {
        self.draw_at_distances(&Scramble {
            distances: distances.to_vec(),
            ..Scramble::new(count, seed)
        })
    }

    /// [`Tablebase::draw`], for so many boards that cannot reach the goal.
    pub fn scramble_unsolvable(
        &self,
        count: u64,
        seed: u64,
    ) -> Result<impl ExactSizeIterator<Item = Board> + Send + use<>> {
        self.draw(&Scramble { unsolvable: true, ..Scramble::new(count, seed) })
    }

    /// [`Tablebase::draw_each`], for so many boards at each of the `distances`.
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
    pub fn ladder(
        &self,
        count: u64,
        distances: &[RangeInclusive<u32>],
        seed: u64,
    ) -> Result<Vec<(u32, Vec<Board>)>> {
        self.draw_each(&Scramble { distances: distances.to_vec(), ..Scramble::new(count, seed) })
    }
}
