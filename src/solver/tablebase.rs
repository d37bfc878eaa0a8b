//! The questions that can be asked about one board and one goal.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::lookup::Lookup;
use super::question::Question;
use super::search::SearchState;
use super::tables::GoalTables;
use super::tiers::{MAX_TABLE_CELLS, Tier};
use super::upper_bound::UpperBound;
use super::{Cache, Solutions};
use crate::engine::ida::{Direction, Search, Searched, Timeout};
use crate::puzzle::{Board, Metric, Moves, Order, Rules, Solution, Variant};
use crate::runtime::{Cancel, Context, Error, ErrorKind, Result};

/// Optimal answers for one goal, from [`Solver::goal`](crate::Solver::goal). Cheap to clone, and
/// usable from many threads.
///
/// Up to 12 cells, answers are looked up in a full table. Beyond that they come from a search,
/// which may well need [`Tablebase::with_timeout`]. An unsolvable board is told at once at any size.
///
/// ```
/// use tilebase::{Board, Solver};
///
/// let tablebase = Solver::in_memory().goal(&"1 2 3/4 5 6/7 8 0".parse()?);
/// let hardest: Board = "8 6 7/2 5 4/3 0 1".parse()?;
/// assert_eq!(tablebase.distance(&hardest)?, Some(31));
/// assert_eq!(tablebase.count_solutions(&hardest)?, 40);
/// assert_eq!(tablebase.solve(&"2 1 3/4 5 6/7 8 0".parse()?)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Every question fails if the board's shape is not the goal's, if a table cannot be had, if a
/// search runs out of time, or if it is cancelled.
#[derive(Clone)]
pub struct Tablebase {
    pub(crate) question: Question,
    pub(super) tables: Arc<GoalTables>,
    pub(super) cache: Arc<Cache>,
}

impl Tablebase {
    /// Plays a variant. Every distance and length then counts moves of its metric, to the
    /// nearest board that they call solved. A call that cannot follow them is an error.
    ///
    /// ```
    /// use tilebase::{Metric, Rules, Solver};
    ///
    /// let rules = Rules::default().with_metric(Metric::Multi).with_only("first-row")?;
    /// let tablebase = Solver::in_memory().goal(&"123456780".parse()?).with_rules(&rules)?;
    /// assert_eq!(tablebase.distance(&"0 1 2/4 5 3/7 8 6".parse()?)?, Some(2));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// The rules name a tile that the goal lacks, or want only part of a group home.
    pub fn with_rules(mut self, rules: &Rules) -> Result<Self> {
        if *rules != self.question.rules {
            let variant = Some(Arc::new(Variant::new(self.goal(), rules)?))
                .filter(|variant| !variant.is_standard());
            self.tables =
                Arc::new(GoalTables::new(self.goal(), variant.clone(), &self.cache.tables));
            (self.question.rules, self.question.variant) = (rules.clone(), variant);
        }
        Ok(self)
    }

    /// Lists solutions and hints in this order, and solves with the first solution in it.
    #[must_use]
    pub fn with_order(mut self, order: Order) -> Self {
        self.question.takes_any = order == Order::ANY;
        self.question.order = if order == Order::ANY { Order::default() } else { order };
        self
    }

    /// Ends each question whose search takes this long with [`Error::GaveUp`]. Building tables does
    /// not count.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.question.timeout = Some(Timeout::new(timeout));
        self
    }

    /// [`Tablebase::with_timeout`], for all the questions to this value and its clones together.
    #[must_use]
    pub fn with_total_timeout(mut self, timeout: Duration) -> Self {
        self.question.timeout = Some(Timeout::new(timeout).shared());
        self
    }

    /// Ends any build, batch, search or wait with [`Error::Cancelled`] soon after `cancel` is used.
    /// The solver's other questions go on.
    #[must_use]
    pub fn with_cancel(mut self, cancel: &Cancel) -> Self {
        self.question.settings.context.cancel = Some(cancel.clone());
        self
    }

    /// Begins no table, beam or list of boards that takes more than so many bytes. A search does
    /// without the table; other work ends with [`Error::NoMemory`]. Mapped files do not count.
    #[must_use]
    pub fn with_memory_budget(mut self, bytes: u64) -> Self {
        self.question.settings.context.memory_budget = Some(bytes);
        self
    }

    /// The board that solutions lead to.
    #[inline]
    pub fn goal(&self) -> &Board {
        &self.question.goal
    }

    /// What counts as a move, and as solved.
    pub fn rules(&self) -> &Rules {
        &self.question.rules
    }

    /// What counts as one move.
    #[inline]
    pub fn metric(&self) -> Metric {
        self.question.rules.metric()
    }

    /// Whether the board is the goal, or as good as the goal under the rules.
    pub fn is_solved(&self, board: &Board) -> bool {
        let as_good =
            |variant: &Variant| board.shape() == variant.goal.shape() && variant.is_solved(board);
        self.variant().map_or_else(|| board == self.goal(), as_good)
    }

    /// The first optimal solution, or `None` if the board cannot reach the goal.
    pub fn solve(&self, board: &Board) -> Result<Option<Solution>> {
        match self.open_lookup() {
            _ if !self.is_solvable(board)? => Ok(None),
            Some(table) => {
                Ok(Some(Solution::optimal(table.solve(&self.question, board)?, self.metric())))
            }
            None => self.search_for_one(board, self.question.takes_any),
        }
    }

    /// The fewest moves that reach the goal, or `None` if none do.
    pub fn distance(&self, board: &Board) -> Result<Option<u32>> {
        match self.open_lookup() {
            _ if !self.is_solvable(board)? => Ok(None),
            Some(table) => table.distance(&self.question, board).map(Some),
            None => Ok(self.search_for_one(board, true)?.map(|solution| solution.length())),
        }
    }

    /// Every move that begins an optimal solution, or `None` if the board cannot reach the goal.
    /// Each is given as its steps, of which a multi-tile move may have several.
    pub fn hints(&self, board: &Board) -> Result<Option<Vec<Moves>>> {
        let look_up = |table: &Lookup| table.hints(&self.question, board);
        self.ask_about_all(board, look_up, |search| search.first_moves(self.metric()))
    }

    /// Every optimal solution, found as it is asked for. An unsolvable board has none.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let tablebase = Solver::in_memory().goal(&"1 2/3 0".parse()?);
    /// let mut both = Vec::new();
    /// for solution in tablebase.solutions(&"0 3/2 1".parse()?)? {
    ///     both.push(solution?.to_string());
    /// }
    /// assert_eq!(both, ["DRULDR", "RDLURD"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The order is [`Order::ANY`].
    pub fn solutions(&self, board: &Board) -> Result<Solutions> {
        if self.question.takes_any {
            let message =
                "the order any is for one solution; to list them all, give one such as UDLR";
            return Err(Error::impossible(ErrorKind::Invalid, message));
        }
        Ok(if self.is_solvable(board)? { Solutions::new(self, board) } else { Solutions::none() })
    }

    /// How many optimal solutions there are: 1 for the goal, and 0 for an unsolvable board.
    pub fn count_solutions(&self, board: &Board) -> Result<u64> {
        let look_up = |table: &Lookup| table.count_solutions(&self.question, board);
        Ok(self.ask_about_all(board, look_up, |search| search.count())?.unwrap_or(0))
    }

    /// [`Solver::generate`](crate::Solver::generate), within this value's limits.
    pub fn generate(&self) -> Result<Vec<PathBuf>> {
        self.store(true)
    }

    /// [`Tablebase::generate`], replacing even sound tables.
    pub fn regenerate(&self) -> Result<Vec<PathBuf>> {
        self.store(false)
    }

    /// Whether a question about one board is answered at once, from a full table that is open.
    pub fn is_look_up(&self) -> bool {
        self.open_lookup().is_some()
    }

    #[inline]
    pub(super) fn open_lookup(&self) -> Option<&Lookup> {
        self.tables.lookup.as_ref().filter(|lookup| lookup.file().is_open())
    }

    /// An optimal solution of a solvable board: the first, unless it `takes_any`. `None` if it would
    /// be longer than the question allows.
    fn search_for_one(&self, board: &Board, takes_any: bool) -> Result<Option<Solution>> {
        let mut state = SearchState::new(self, board, Some(Arc::clone(&self.cache.pruner)));
        let (upper_bound, is_asked) =
            (UpperBound::new(self, board), self.question.most_moves.is_none());
        if takes_any {
            state.request.direction = Direction::Either;
        }
        if is_asked {
            state.request.context = upper_bound.reporting(self.context());
        }
        let look_up = |table: &Lookup| table.solve(&self.question, board).map(Some);
        let moves = state.ask(look_up, |search, _| match takes_any {
            true => search.any_solution(&|nodes, context| upper_bound.improve(nodes, context)),
            false => search.next_solution(),
        });
        let moves = moves.map_err(|error| {
            if is_asked { upper_bound.add_to(error, state.nodes(), state.time) } else { error }
        })?;
        Ok(moves.map(|moves| {
            Solution::optimal(moves, self.metric()).with_work(state.nodes(), state.time)
        }))
    }

    /// Answers a question about all optimal solutions, or gives `None` if the board cannot be
    /// solved.
    fn ask_about_all<R>(
        &self,
        board: &Board,
        look_up: impl FnOnce(&Lookup) -> Result<R>,
        search: impl Fn(&mut dyn Search) -> Searched<R>,
    ) -> Result<Option<R>> {
        let answer = || match self.open_lookup() {
            Some(table) => look_up(table),
            None => SearchState::new(self, board, None).ask(look_up, |new, _| search(new)),
        };
        self.is_solvable(board)?.then(answer).transpose()
    }

    /// Stores the best tables that there are.
    pub(super) fn store(&self, keep_sound: bool) -> Result<Vec<PathBuf>> {
        let mut tiers = [Tier::Full, Tier::Stored].into_iter().map(|tier| self.tables.files(tier));
        let Some(tables) = tiers.find(|tables| !tables.is_empty()) else {
            let why = match self.variant() {
                Some(_) => "these rules have too many states for a table".to_owned(),
                None => format!("tables go up to {MAX_TABLE_CELLS} cells"),
            };
            let message = format!("{why}; a {} board is searched without any", self.goal().shape());
            return Err(Error::impossible(ErrorKind::TooLarge, message));
        };
        tables.iter().map(|table| table.generate(&self.question.settings, keep_sound)).collect()
    }

    /// The distance of a solvable board, if it is at most `most`. That can take far less searching.
    /// If it gives up, it spends no time on an upper bound.
    pub(crate) fn distance_within(&self, board: &Board, most: u32) -> Result<Option<u32>> {
        let distance = match self.open_lookup() {
            Some(table) => Some(table.distance(&self.question, board)?),
            None => {
                let mut capped = self.clone();
                capped.question.most_moves = Some(most);
                capped.distance(board)?
            }
        };
        Ok(distance.filter(|&distance| distance <= most))
    }

    /// A clone whose searches share one timeout, for a question that takes several.
    pub(crate) fn for_one_question(&self) -> Self {
        let mut tablebase = self.clone();
        tablebase.question.timeout = tablebase.question.timeout.map(Timeout::shared);
        tablebase
    }

    /// [`Tablebase::for_one_question`], with no more than this `time` either.
    pub(crate) fn within(&self, time: Duration) -> Self {
        match self.question.timeout.as_ref().is_none_or(|timeout| time < timeout.left()) {
            true => self.clone().with_total_timeout(time),
            false => self.for_one_question(),
        }
    }

    pub(crate) fn context(&self) -> &Context {
        self.question.context()
    }

    /// The rules for this goal, unless they change nothing.
    #[inline]
    pub(crate) fn variant(&self) -> Option<&Variant> {
        self.question.variant.as_deref()
    }

    /// Fails in a variant, for a `purpose` that cannot follow them.
    pub(crate) fn ensure_standard(&self, purpose: &str) -> Result<()> {
        let refusal =
            || format!("to {purpose}, use the standard rules instead of these: {}", self.rules());
        self.variant().map_or(Ok(()), |_| Err(Error::impossible(ErrorKind::Invalid, refusal())))
    }

    /// Whether the board can be solved, which takes no table. One of another shape is an error.
    pub fn is_solvable(&self, board: &Board) -> Result<bool> {
        self.check_shape(board)?;
        Ok(self
            .variant()
            .map_or_else(|| board.can_reach(self.goal()), |variant| variant.is_solvable(board)))
    }

    #[inline]
    pub(crate) fn check_shape(&self, board: &Board) -> Result<()> {
        Error::ensure_same_shape(board.shape(), self.goal().shape())
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Tablebase");
        fields.field("goal", self.goal()).finish_non_exhaustive()
    }
}
