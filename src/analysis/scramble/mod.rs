//! Distinct random boards: any, at given distances, in rising difficulty, or unsolvable.
//!
//! Boards at given distances come from the first of these that serves:
//!
//! | Way | Serves | Uniform |
//! |---|---|---|
//! | [`tabled`] | Up to 12 cells | Yes |
//! | [`counted`] | A variant that has a table | Yes |
//! | [`near`] | Where few boards lie within those distances | Yes |
//! | [`uniform`] | The standard rules, wherever it ends in seconds | Yes |
//! | [`climb`] | Always | No |

mod any;
mod climb;
mod counted;
mod near;
mod tabled;
mod uniform;
mod walks;

use std::ops::RangeInclusive;

use counted::CountedStates;

use super::draw::Draw;
use super::room::list_for;
use super::supply::{Wanted, distance_limit};
use crate::engine::index::PerfectHash;
use crate::puzzle::{Board, Metric, Rules, Variant};
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::solver::{TableFile, Tablebase};

type Boards = Box<dyn ExactSizeIterator<Item = Board> + Send>;

/// Which boards [`Tablebase::scramble`] or [`Tablebase::ladder`] is to give. The same value gives
/// the same boards in every release.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// How many. They are distinct.
    pub count: u64,
    /// What decides the draw.
    pub seed: u64,
    /// Only boards in one of these ranges of distances. With none, any that is not solved.
    pub distances: Vec<RangeInclusive<u32>>,
    /// Whether all the boards at those distances are to be equally likely above 12 cells too. With
    /// `None` they are, wherever such a draw ends in seconds. `Some(false)` is quicker, but its
    /// boards flatter a heuristic.
    pub uniform: Option<bool>,
    /// Only boards whose blank is where the goal has it. By the standard rules, their distances are
    /// even.
    pub blank_home: bool,
    /// Boards that cannot reach the goal, instead of those that can.
    pub unsolvable: bool,
}

impl Scramble {
    /// So many solvable boards, at any distance but 0.
    pub fn new(count: u64, seed: u64) -> Self {
        let (uniform, blank_home, unsolvable) = Default::default();
        Self { count, seed, distances: Vec::new(), uniform, blank_home, unsolvable }
    }
}

/// The boards from [`Tablebase::scramble`].
pub struct Scrambled {
    boards: Boards,
    is_uniform: bool,
}

impl Scrambled {
    fn uniform(boards: Boards) -> Self {
        Self { boards, is_uniform: true }
    }

    /// Whether all the boards that qualify were equally likely.
    pub fn is_uniform(&self) -> bool {
        self.is_uniform
    }
}

impl Iterator for Scrambled {
    type Item = Board;

    #[inline]
    fn next(&mut self) -> Option<Board> {
        self.boards.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.boards.size_hint()
    }
}

impl ExactSizeIterator for Scrambled {}

/// The boards at one distance, from [`Tablebase::ladder`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rung {
    /// Their distance.
    pub distance: u32,
    /// The boards.
    pub boards: Vec<Board>,
    /// Whether all the boards at that distance were equally likely.
    pub is_uniform: bool,
}

impl Tablebase {
    /// Distinct random boards. All that qualify are equally likely, unless
    /// [`Scrambled::is_uniform`] says otherwise. Even then their distances are exact, but a wide
    /// range is cut, with [`Event::RangeCut`](crate::Event::RangeCut).
    ///
    /// In a [variant](Tablebase::with_rules), every board can still reach the whole goal.
    /// Boards at given distances are then distinct and equally likely as [`Tablebase::stats`]
    /// counts them, if the rules have a table or the boards are near the goal.
    ///
    /// Where the full table would have to be built and does not fit in the
    /// [memory budget](Tablebase::with_memory_budget), boards at given distances are drawn as above
    /// 12 cells, so a seed gives other boards than it does with the table.
    ///
    /// ```
    /// use tilebase::{Scramble, Tablebase};
    ///
    /// let (tablebase, mut scramble) = (Tablebase::new("4x4")?, Scramble::new(5, 2026));
    /// (scramble.distances, scramble.blank_home) = (vec![20..=20], true);
    /// for board in tablebase.scramble(&scramble)? {
    ///     assert_eq!((tablebase.distance(&board)?, board.blank()), (Some(20), 15));
    /// }
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// Fewer boards qualify, no board lies in one of the ranges, memory is short, or the searches
    /// for one board run out of time.
    pub fn scramble(&self, scramble: &Scramble) -> Result<Scrambled> {
        if scramble.distances.is_empty() {
            return any::boards(self, scramble).map(Scrambled::uniform);
        }
        let (dealer, draw) = (self.for_whole_goal()?, Draw::new(scramble.seed));
        let wanted = Wanted::exactly(scramble, dealer.has_even_ends())?;
        match CountedStates::new(&dealer, scramble.blank_home)? {
            Some(counted) => {
                Ok(Scrambled::uniform(Box::new(counted.boards(&wanted, draw)?.into_iter())))
            }
            None => dealer.boards_at(&wanted, scramble.uniform, draw),
        }
    }

    /// Each of the distances, nearest first, with [`Scramble::count`] boards at it, or all if there
    /// are fewer. It ends at the greatest distance that there is, and with
    /// [`Scramble::blank_home`] it leaves out those that have no such board.
    ///
    /// Boards are drawn as by [`Tablebase::scramble`]. Those at one distance do not depend on which
    /// other distances are asked for.
    ///
    /// # Errors
    /// No board lies at any of the distances, memory is short, or the searches for one board run out
    /// of time.
    pub fn ladder(&self, scramble: &Scramble) -> Result<Vec<Rung>> {
        let dealer = self.for_whole_goal()?;
        let all = Wanted::exactly(scramble, dealer.has_even_ends())?;
        let each =
            || all.each().map(|(at, wanted)| (at, wanted, Draw::for_rung(scramble.seed, at)));
        if let Some(counted) = CountedStates::new(&dealer, scramble.blank_home)? {
            return counted.rungs(each());
        }
        let (mut rungs, mut held) = (Vec::new(), 0);
        for (distance, wanted, draw) in each() {
            match dealer.boards_at(&wanted, scramble.uniform, draw) {
                Ok(drawn) => {
                    held += drawn.len() as u64;
                    self.context().ensure_memory(held * size_of::<Board>() as u64)?;
                    let (mut boards, is_uniform) =
                        (list_for(drawn.len() as u64, self.context())?, drawn.is_uniform);
                    boards.extend(drawn);
                    rungs.extend((!boards.is_empty() || scramble.count == 0).then_some(Rung {
                        distance,
                        boards,
                        is_uniform,
                    }));
                }
                Err(error) if error.kind() == ErrorKind::TooFewBoards && !rungs.is_empty() => break,
                Err(error) => return Err(error),
            }
        }
        Ok(rungs)
    }

    /// Whether every board that has the blank at home is an even number of moves from the goal.
    fn has_even_ends(&self) -> bool {
        self.metric() == Metric::Single
            && self.variant().is_none_or(|variant| variant.colouring.ends().count() == 1)
    }

    /// The same distances for the boards that can reach the whole goal, by rules that count no
    /// other board. They differ where leaving out the blank and one tile adds an end of the other
    /// parity.
    fn for_whole_goal(&self) -> Result<Self> {
        let adds_an_end =
            |variant: &Variant| !variant.has_alike() && !variant.colouring.keeps_parity();
        match self.variant().is_some_and(adds_an_end) {
            true => self.clone().with_rules(&Rules::default().with_metric(self.metric())),
            false => Ok(self.clone()),
        }
    }

    fn boards_at(
        &self,
        wanted: &Wanted,
        uniform: Option<bool>,
        mut draw: Draw,
    ) -> Result<Scrambled> {
        let (goal, context) = (self.goal(), self.context());
        if let Some((hash, table)) = self.full_table() {
            let (settings, budget) = (&self.question.settings, context.memory_budget);
            let indexes = table.with(settings, |table| {
                let among = tabled::indexes(hash, goal, wanted.blank_home);
                tabled::indexes_at(table, among, wanted, draw.clone(), context)
            });
            match indexes {
                // Only the caller's own limit changes the method, so a seed's boards never depend
                // on what else the machine is doing.
                Err(Error::NoMemory { available: Some(bytes), .. })
                    if budget == Some(bytes) && !table.exists(settings) => {}
                indexes => return Ok(Scrambled::uniform(by_index(*hash, indexes?))),
            }
        }
        let max = distance_limit(goal);
        wanted.ensure_possible(max)?;
        // A seed that climbs under colours keeps doing so near the goal.
        let is_listed = uniform != Some(false) || !self.variant().is_some_and(Variant::has_colours);
        let near =
            is_listed.then(|| near::boards_at(self, wanted, &mut draw)).transpose()?.flatten();
        let (boards, is_uniform) = match near {
            Some(boards) => (boards, true),
            None if uniform.unwrap_or_else(|| {
                self.variant().is_none() && uniform::is_quick(goal.shape(), wanted)
            }) =>
            {
                self.ensure_standard("draw uniformly so far from the goal without a table")?;
                (uniform::boards_at(self, wanted, max, draw)?, true)
            }
            None => (climb::boards_at(self, wanted, max, draw)?, false),
        };
        Ok(Scrambled { boards: Box::new(boards.into_iter()), is_uniform })
    }
}

fn by_index(hash: PerfectHash, indexes: Vec<u64>) -> Boards {
    Box::new(indexes.into_iter().map(move |index| hash.board(index)))
}
