//! Walking many boards in step.
//!
//! One walk is a chain of loads, each waiting on the last. Taking one step for each of many boards
//! in turn overlaps those waits. The steps work on ranks alone, and make the checks of a single walk.

use super::{Entry, FullTable};
use crate::error::Result;
use crate::index::{Lines, MAX_CELLS, PerfectHash, Slide, SlideTable};
use crate::puzzle::{Board, Move, Moves};
use crate::storage::prefetch;
use crate::work::Context;

/// The boards that walk together.
const LANES: usize = 64;
/// No entry can claim a longer distance.
const MAX_MOVES: usize = 128;

/// Every move from every plane.
pub(super) struct Steps {
    from_plane: [[Step; 4]; MAX_CELLS],
    slides: SlideTable,
}

#[derive(Clone, Copy)]
struct Step {
    slide: Slide,
    plane: u8,
    /// The index of that plane's first entry.
    first: u32,
}

impl Steps {
    fn new(lines: &Lines) -> Self {
        let from_plane = std::array::from_fn(|plane| {
            Move::ALL.map(|step| {
                // A move off the board stays put, so its walk never reaches the goal.
                let (plane, slide) = (plane < lines.planes())
                    .then(|| lines.step(plane, step))
                    .flatten()
                    .unwrap_or((plane, Slide::new(0, 0)));
                Step {
                    slide,
                    plane: plane as u8,
                    first: (plane as u64 * lines.plane_len()) as u32,
                }
            })
        });
        let slides = from_plane.as_flattened().iter().map(|step| step.slide);
        Self {
            slides: SlideTable::new(lines.tiles(), slides),
            from_plane,
        }
    }
}

/// A board on its way to the goal.
#[derive(Clone, Copy, Default)]
struct Walker {
    index: u32,
    rank: u32,
    plane: u8,
    moves_left: u8,
    lane: u8,
}

impl FullTable {
    /// The first optimal solution of each board, in the default order. `None` if the boards are
    /// too few to repay checking the whole table, which walking in step needs.
    pub fn solve_batch(
        &self,
        hash: &PerfectHash,
        boards: &[&Board],
        context: &Context,
    ) -> Result<Option<Vec<Option<Moves>>>> {
        if boards.len() < (self.image.header().blocks() / 128).max(LANES / 2)
            && self.steps.get().is_none()
        {
            return Ok(None);
        }
        let entries = self.image.entries(context)?;
        let steps = self.steps.get_or_init(|| Steps::new(&self.lines));
        let goal = self.index(self.goal());
        let mut solutions = Vec::with_capacity(boards.len());
        let mut paths = [[Move::Up; MAX_MOVES]; LANES];
        for boards in boards.chunks(LANES) {
            let mut starts = [None; LANES];
            for (start, board) in starts.iter_mut().zip(boards) {
                *start = hash.position(board);
                prefetch(entries, start.map_or(0, |start| self.index(start)));
            }
            let (mut walkers, mut walking) = ([Walker::default(); LANES], 0);
            let (mut distances, mut sound) = ([None; LANES], entries[goal] == 0);
            for (lane, start) in starts.into_iter().enumerate() {
                let Some(start) = start else { continue };
                let index = self.index(start);
                let distance = Entry(entries[index]).distance(self.lines.colour(start.plane));
                sound &= distance > 0 || index == goal;
                distances[lane] = Some(distance as usize);
                walkers[walking] = Walker {
                    index: index as u32,
                    rank: start.rank as u32,
                    plane: start.plane as u8,
                    moves_left: distance as u8,
                    lane: lane as u8,
                };
                walking += usize::from(distance > 0);
            }
            if !(sound && walk(&mut walkers[..walking], &mut paths, entries, steps, goal)) {
                return Err(self.astray());
            }
            let lanes = paths.iter().zip(distances).take(boards.len());
            solutions.extend(lanes.map(|(path, distance)| Some(Moves::from(&path[..distance?]))));
        }
        Ok(Some(solutions))
    }
}

/// Writes each walker's moves in its lane of `paths`. Tells whether all of them kept to their
/// distances and ended on the goal.
fn walk(
    mut walkers: &mut [Walker],
    paths: &mut [[Move; MAX_MOVES]; LANES],
    entries: &[u8],
    steps: &Steps,
    goal: usize,
) -> bool {
    let mut sound = true;
    let mut depth = 0;
    while !walkers.is_empty() {
        let mut walking = 0;
        for at in 0..walkers.len() {
            let walker = walkers[at];
            let entry = Entry(entries[walker.index as usize]);
            sound &= entry.0 >> 2 == walker.moves_left / 2;
            paths[usize::from(walker.lane) % LANES][depth] = entry.parent();
            let step =
                steps.from_plane[usize::from(walker.plane) % MAX_CELLS][entry.parent() as usize];
            let rank = steps.slides.apply(step.slide, walker.rank);
            let (index, moves_left) = (step.first + rank / 2, walker.moves_left - 1);
            prefetch(entries, index as usize);
            sound &= (moves_left > 0) | (index as usize == goal);
            // The next walker overwrites one that has arrived, which saves an unpredictable branch.
            walkers[walking] = Walker {
                index,
                rank,
                plane: step.plane,
                moves_left,
                lane: walker.lane,
            };
            walking += usize::from(moves_left > 0);
        }
        (walkers, depth) = (&mut walkers[..walking], depth + 1);
    }
    sound
}
