//! Distinct random boards: any, at given distances, in rising difficulty, or unsolvable.
//!
//! Boards at given distances come from the first of these that serves:
//!
//! | Way | Serves | Uniform |
//! |---|---|---|
//! | [`tabled`] | Up to 12 cells | Yes |
//! | [`counted`] | Other rules, if they have a table | Yes |
//! | [`near`] | Where one board is solved, and few lie within those distances | Yes |
//! | [`uniform`] | The plain rules, when it is asked for | Yes |
//! | [`climb`] | Always | No |

mod any;
mod climb;
mod counted;
mod near;
mod shorthand;
mod tabled;
mod uniform;
mod walks;

use std::ops::RangeInclusive;

use counted::Counted;

use super::draw::Draw;
use super::room::list_for;
use super::supply::{Wanted, distance_limit};
use crate::engine::index::PerfectHash;
use crate::puzzle::Board;
use crate::puzzle::{Game, Rules};
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::solver::Tablebase;

type Boards = Box<dyn ExactSizeIterator<Item = Board> + Send>;

/// Which boards [`Tablebase::draw`] is to give. The same value gives the same boards in every
/// release.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// How many. They are distinct.
    pub count: u64,
    /// What decides the draw.
    pub seed: u64,
    /// Only boards in one of these ranges of distances. With none, any that is not solved.
    pub distances: Vec<RangeInclusive<u32>>,
    /// Makes all the boards at those distances equally likely above 12 cells too. That takes longer.
    pub uniform: bool,
    /// Only boards whose blank is where the goal has it. By the plain rules, their distances are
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

impl Tablebase {
    /// Distinct random boards.
    ///
    /// All that qualify are equally likely, except above 12 cells at given distances. There, unless
    /// [`Scramble::uniform`] is set, distances are exact but boards are not uniform, and a wide
    /// range is cut, with [`Event::RangeCut`](crate::Event::RangeCut).
    ///
    /// Under [other rules](Tablebase::with_rules), every board can still reach the whole goal. Where
    /// those have a table, boards at given distances are distinct and equally likely as
    /// [`Tablebase::stats`] counts them. Where they have none, a uniform draw is refused.
    ///
    /// Where the full table would have to be built and does not fit in the
    /// [memory budget](Tablebase::with_memory_budget), boards at given distances are drawn as above
    /// 12 cells, so a seed gives other boards than it does with the table.
    ///
    /// ```
    /// use tilebase::{NamedGoal, Scramble, Solver};
    ///
    /// let tablebase = Solver::in_memory().goal(&NamedGoal::BlankLast.board("4x4".parse()?));
    /// let mut scramble = Scramble::new(5, 2026);
    /// (scramble.distances, scramble.uniform, scramble.blank_home) = (vec![20..=20], true, true);
    /// for board in tablebase.draw(&scramble)? {
    ///     assert_eq!((tablebase.distance(&board)?, board.blank()), (Some(20), 15));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fewer boards qualify, no board lies in one of the ranges, memory is short, or the searches
    /// for one board run out of time.
    pub fn draw(
        &self,
        scramble: &Scramble,
    ) -> Result<impl ExactSizeIterator<Item = Board> + Send + use<>> {
        match scramble.distances.is_empty() {
            true => any::boards(self, scramble),
            false => self.draw_at_distances(scramble),
        }
    }

    /// Each of the distances, nearest first, with [`Scramble::count`] boards at it, or all if there
    /// are fewer. It ends at the greatest distance that there is, and with
    /// [`Scramble::blank_home`] it leaves out those that have no such board.
    ///
    /// Boards are drawn as by [`Tablebase::draw`]. Those at one distance do not depend on which
    /// other distances are asked for.
    ///
    /// # Errors
    /// No board lies at any of the distances, memory is short, or the searches for one board run out
    /// of time.
    pub fn draw_each(&self, scramble: &Scramble) -> Result<Vec<(u32, Vec<Board>)>> {
        let dealer = self.for_whole_goal()?;
        let all = Wanted::exactly(scramble, dealer.game().is_none())?;
        let each =
            || all.each().map(|(at, wanted)| (at, wanted, Draw::for_rung(scramble.seed, at)));
        if let Some(counted) = Counted::new(&dealer, scramble.blank_home)? {
            return counted.rungs(each());
        }
        let (mut rungs, mut held) = (Vec::new(), 0);
        for (distance, wanted, draw) in each() {
            match dealer.boards_at(&wanted, scramble.uniform, draw) {
                Ok(boards) => {
                    held += boards.len() as u64;
                    self.context().ensure_memory(held * size_of::<Board>() as u64)?;
                    let mut rung = list_for(boards.len() as u64, self.context())?;
                    rung.extend(boards);
                    rungs.push((distance, rung));
                }
                Err(error) if error.kind() == ErrorKind::TooFewBoards && !rungs.is_empty() => break,
                Err(error) => return Err(error),
            }
        }
        Ok(rungs)
    }

    fn draw_at_distances(&self, scramble: &Scramble) -> Result<Boards> {
        let (dealer, draw) = (self.for_whole_goal()?, Draw::new(scramble.seed));
        let wanted = Wanted::exactly(scramble, dealer.game().is_none())?;
        match Counted::new(&dealer, scramble.blank_home)? {
            Some(counted) => Ok(Box::new(counted.boards(&wanted, draw)?.into_iter())),
            None => dealer.boards_at(&wanted, scramble.uniform, draw),
        }
    }

    /// The same distances for the boards that can reach the whole goal, by rules that count no
    /// other board. They differ where leaving out the blank and one tile adds an end of the other
    /// parity.
    fn for_whole_goal(&self) -> Result<Self> {
        let adds_an_end = |game: &Game| !game.has_alike() && !game.colouring.keeps_parity();
        match self.game().is_some_and(adds_an_end) {
            true => self.clone().with_rules(&Rules::default().with_metric(self.metric())),
            false => Ok(self.clone()),
        }
    }

    fn boards_at(&self, wanted: &Wanted, is_uniform: bool, mut draw: Draw) -> Result<Boards> {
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
                indexes => return Ok(by_index(*hash, indexes?)),
            }
        }
        let max = distance_limit(goal);
        wanted.ensure_possible(max)?;
        let boards = match near::boards_at(self, wanted, &mut draw)? {
            Some(boards) => boards,
            None if is_uniform => {
                self.ensure_plain("draw uniformly at a distance without a table")?;
                uniform::boards_at(self, wanted, max, draw)?
            }
            None => climb::boards_at(self, wanted, max, draw)?,
        };
        Ok(Box::new(boards.into_iter()))
    }
}

fn by_index(hash: PerfectHash, indexes: Vec<u64>) -> Boards {
    Box::new(indexes.into_iter().map(move |index| hash.board(index)))
}
