//! The one front door: opens, builds or repairs a goal's tables, and answers from them.
//!
//! A [`Tablebase`] checks a board, and asks its [`lookup`] if the table of every board is open.
//! Otherwise a [`search`] takes it through the [`tiers`], on the goal's [`tables`]. Each table is
//! reached through its [`handle`].

mod approximation;
mod batch;
mod deep;
mod guide;
mod handle;
mod lookup;
pub(crate) mod packages;
mod question;
mod routes;
mod search;
mod solutions;
mod stages;
mod tablebase;
mod tables;
mod tiers;
mod upper_bound;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use batch::BatchItem;
pub(crate) use handle::TableFile;
use question::{Question, Settings};
use routes::Routes;
pub use solutions::Solutions;
pub use stages::Stage;
pub use tablebase::Tablebase;
use tables::{GoalTables, TableCache};
pub(crate) use tiers::MAX_TABLE_CELLS;
pub use tiers::needs_search;

use crate::engine::abstraction::ColourTable;
use crate::engine::full::FullTable;
use crate::engine::ida::Pruner;
use crate::engine::pattern::PatternTable;
use crate::engine::storage::{self, Access, Identity, Image, Kind, Table};
use crate::puzzle::Board;
use crate::runtime::{Context, Event, Kernel, Result};

/// Keeps tables, and hands out a [`Tablebase`] for any goal.
///
/// Clones share their tables, also when their settings differ. So do
/// goals that have the blank in the same cell.
///
/// ```
/// use tilebase::{Board, Solver};
///
/// let folder = tempfile::tempdir()?;
/// let solver = Solver::in_folder(folder.path());
/// let goal: Board = "1 2 3/4 5 0".parse()?;
/// let files = solver.generate(&goal)?;
/// assert!(files[0].ends_with("2x3-blank5-v1.tb"));
/// assert_eq!(solver.goal(&goal).distance(&"4 1 2/5 0 3".parse()?)?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    settings: Settings,
    cache: Arc<Cache>,
}

/// All that a solver and its clones have built, and what their searches have cost.
#[derive(Default)]
struct Cache {
    tables: Arc<TableCache>,
    pruner: Arc<Pruner>,
    routes: Routes,
}

impl Solver {
    /// A solver that touches no file. It builds each table in memory when it is first needed.
    pub fn in_memory() -> Self {
        let (access, context) = (Access::Mapped, Context::default());
        let settings = Settings { folder: None, may_build: true, access, context };
        Self { settings, cache: Arc::default() }
    }

    /// A solver that maps its tables from `folder`, and builds or repairs them there on first need.
    ///
    /// Any number of solvers and processes may share a folder. If another program writes to a table
    /// that is in use, the table is opened again or built again, and no answer is wrong. To outlive
    /// a file that is cut short, the library handles `SIGBUS` for its own maps, on Unix.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self::in_memory().changed(|settings| settings.folder = Some(folder.into().into()))
    }

    /// Where the command keeps its tables: `TILEBASE_DIR`, or else in the user's cache folder.
    /// `None` if there is neither, as in a browser.
    pub fn default_folder() -> Option<PathBuf> {
        let named = std::env::var_os("TILEBASE_DIR").filter(|folder| !folder.is_empty());
        named.map(Self::expand_home).or_else(|| Some(storage::cache_folder()?.join("tilebase")))
    }

    /// The folder, with the user's home in the place of a leading `~`, which a shell leaves as it is
    /// inside quotes.
    pub fn expand_home(folder: impl Into<PathBuf>) -> PathBuf {
        let folder = folder.into();
        let expanded =
            folder.strip_prefix("~").ok().and_then(|rest| Some(storage::home_folder()?.join(rest)));
        expanded.unwrap_or(folder)
    }

    /// Works on so many threads, instead of on all cores. With one, no thread is
    /// ever started.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        self.changed(|settings| settings.context.threads = Some(threads))
    }

    /// Works with this kernel, instead of the fastest that the processor has.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        self.changed(|settings| settings.context.kernel = kernel)
    }

    /// Makes a missing or damaged table an error, instead of building it on first need.
    #[must_use]
    pub fn no_build(self) -> Self {
        self.changed(|settings| settings.may_build = false)
    }

    /// Reads each table file whole instead of mapping it, so that nothing done to the file later
    /// can matter. Tables that are mapped already are opened again.
    #[must_use]
    pub fn copy_into_memory(mut self) -> Self {
        if self.settings.access == Access::Mapped && self.settings.folder.is_some() {
            self.cache = Arc::default();
        }
        self.changed(|settings| settings.access = Access::Copied)
    }

    /// Reports long work to `callback`, perhaps from several threads at once.
    ///
    /// When it returns [`ControlFlow::Break`], the work ends with
    /// [`Error::Cancelled`](crate::Error::Cancelled). It must not use this solver.
    #[must_use]
    pub fn on_event(
        self,
        callback: impl Fn(Event<'_>) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.changed(|settings| settings.context.observer = Some(Arc::new(callback)))
    }

    /// The answers for one goal. This is cheap: its tables are opened when a board needs them.
    pub fn goal(&self, goal: &Board) -> Tablebase {
        let question = Question::new(*goal, self.settings.clone());
        let tables = Arc::new(GoalTables::new(goal, None, &self.cache.tables));
        Tablebase { question, tables, cache: Arc::clone(&self.cache) }
    }

    /// Builds and stores the tables for `goal`, keeping any whose checksums all pass, and gives
    /// their paths.
    ///
    /// # Errors
    /// The solver has no folder, the goal has more than 25 cells, or a table cannot be built or
    /// stored. An older table is then left as it was.
    pub fn generate(&self, goal: &Board) -> Result<Vec<PathBuf>> {
        self.goal(goal).generate()
    }

    /// The table files in the solver's folder, sorted.
    ///
    /// # Errors
    /// The folder is there but cannot be read.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let folder = self.settings.folder.as_deref();
        folder.map_or(Ok(Vec::new()), storage::table_files)
    }

    /// Checks every byte of a table file, proves its content, and gives its size in bytes.
    ///
    /// A full table is proved from the rules of the game. Any other is built again, in memory,
    /// and compared.
    ///
    /// # Errors
    /// The file is missing, unreadable or not right.
    pub fn verify(&self, path: impl AsRef<Path>) -> Result<u64> {
        let (path, context) = (path.as_ref(), &self.settings.context);
        let image = Image::open(path, self.settings.access)?;
        let (identity, bytes) = (image.header().identity, image.file_bytes());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if Identity::is_file_name(&name) && name != identity.file_name() {
            return Err(image.damaged(format!("it holds {identity}")));
        }
        image.check_whole(context)?;
        fn prove(table: impl Table, context: &Context) -> Result<()> {
            let proof = table.prove(context);
            table.image().ensure_unchanged().and(proof)
        }
        match identity.kind {
            Kind::Full => prove(FullTable::from_image(image)?, context)?,
            Kind::Pattern(_) => prove(PatternTable::from_image(image)?, context)?,
            Kind::Colours(..) => prove(ColourTable::from_image(image)?, context)?,
        }
        Ok(bytes)
    }

    fn changed(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }
}

/// A solver in the [default folder](Solver::default_folder), or in memory if there is none.
impl Default for Solver {
    fn default() -> Self {
        Self::default_folder().map_or_else(Self::in_memory, Self::in_folder)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields.field("folder", &self.settings.folder).finish_non_exhaustive()
    }
}
