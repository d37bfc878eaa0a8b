//! What the library tells its caller during long work. It prints nothing itself.

use std::path::Path;
use std::time::Duration;

use crate::runtime::error::Error;

/// News from long work, given to the callback of [`Solver::on_event`](crate::Solver::on_event).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A table is about to be built and stored.
    #[non_exhaustive]
    Building {
        /// Its file.
        path: &'a Path,
        /// About how large it will be.
        bytes: u64,
    },
    /// The [deep tables](crate::Tablebase::generate_deep) of 5x5 are about to be built and stored.
    #[non_exhaustive]
    BuildingDeep {
        /// Their folder.
        folder: &'a Path,
        /// About how large they will be in all.
        bytes: u64,
    },
    /// A search of more than 16 cells goes on without tables that would make it quicker.
    #[non_exhaustive]
    WithoutTables {
        /// Whether only the deep ones are lacking.
        deep: bool,
        /// What stood in the way.
        cause: &'a Error,
    },
    /// [`generate`](crate::Tablebase::generate) has built a table, or found it sound.
    #[non_exhaustive]
    Stored {
        /// Its file.
        path: &'a Path,
        /// The file's size.
        bytes: u64,
        /// How many states it has.
        states: u64,
        /// Whether those are whole boards. Other tables tell only some of the tiles apart.
        has_every_board: bool,
        /// The greatest distance in it.
        max_distance: u32,
        /// How long building it took, unless it was there already.
        built_in: Option<Duration>,
    },
    /// Another process is building a table, and this one waits for it.
    #[non_exhaustive]
    Waiting {
        /// Its file.
        path: &'a Path,
    },
    /// A stored table cannot be used, and will be built again.
    #[non_exhaustive]
    Repairing {
        /// What is wrong with it.
        cause: &'a Error,
    },
    /// A table cannot be stored, and will be kept in memory.
    #[non_exhaustive]
    NotStored {
        /// What stood in the way.
        cause: &'a Error,
    },
    /// A task has done `done` of its `total` units.
    #[non_exhaustive]
    Progress {
        /// The task.
        task: Task,
        /// Units done.
        done: u64,
        /// Units in all.
        total: u64,
    },
    /// A task has ended, well or not.
    #[non_exhaustive]
    Finished {
        /// The task.
        task: Task,
    },
    /// A long search for one board's solution goes on.
    #[non_exhaustive]
    Searching {
        /// No solution is shorter than this.
        lower_bound: u32,
        /// The length of the best solution found, once there is one.
        upper_bound: Option<u32>,
    },
    /// Boards will be drawn from only the near part of a range of distances, since far ones take
    /// long to find. A [uniform](crate::Scramble::uniform) draw uses it all.
    #[non_exhaustive]
    RangeCut {
        /// The range's start.
        least: u32,
        /// Its end.
        most: u32,
        /// The end that is used instead.
        used: u32,
    },
}

/// Long work whose size is known beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// The breadth-first search.
    Sweeping,
    /// Writing a table.
    Writing,
    /// Building the deep tables, each of which is one unit.
    Building,
    /// Proving a table.
    Verifying,
    /// A pass over every board of a table.
    Scanning,
    /// Looking for boards at a distance.
    Scrambling,
    /// Answering a batch of boards.
    Solving,
    /// Looking for a short solution, without the proof that it is shortest.
    Shortening,
}
