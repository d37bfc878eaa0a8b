//! The questions that can be asked about one board and one goal.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::coloured::Coloured;
use super::inquiry::Inquiry;
use super::method::{Lookup, Method};
use super::plain::Plain;
use super::question::Question;
use super::stages::{MAX_TABLE_CELLS, Stage};
use super::{Cache, Solution, Solutions};
use crate::engine::ida::{Search, Searched, Timeout};
use crate::puzzle::{Board, Metric, Moves, Order};
use crate::puzzle::{Game, Rules};
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::runtime::{Cancel, Context};
use crate::solver::Routes;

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
    pub(super) method: Arc<dyn Method>,
    pub(super) cache: Arc<Cache>,
}

/// Which of a board's optimal solutions a question is about.
#[derive(PartialEq)]
enum About {
    One,
    All,
}

impl Tablebase {
    /// Plays by other rules. Every distance and length then counts moves of their metric, to the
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
            let game =
                Some(Arc::new(Game::new(self.goal(), rules)?)).filter(|game| !game.is_plain());
            self.method = match &game {
                Some(game) => Arc::new(Coloured::new(game, &self.cache)),
                None => Arc::new(Plain::new(self.goal(), &self.cache)),
            };
            (self.question.rules, self.question.game) = (rules.clone(), game);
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
        let as_good = |game: &Game| board.shape() == game.goal.shape() && game.is_solved(board);
        self.game().map_or_else(|| board == self.goal(), as_good)
    }

    /// The first optimal solution, or `None` if the board cannot reach the goal.
    pub fn solve(&self, board: &Board) -> Result<Option<Moves>> {
        let look_up = |table: &dyn Lookup| table.solve(&self.question, board).map(Some);
        let search = |search: &mut dyn Search| match self.question.takes_any {
            true => self.any_solution(board, search),
            false => search.next_solution(),
        };
        Ok(self.ask(board, About::One, look_up, search)?.flatten())
    }

    /// [`Tablebase::solve`], with the solution's length, boards and tiles.
    pub fn solution(&self, board: &Board) -> Result<Option<Solution>> {
        Ok(self.solve(board)?.map(|moves| Solution::new(moves, self.metric(), None)))
    }

    /// The fewest moves that reach the goal, or `None` if none do.
    pub fn distance(&self, board: &Board) -> Result<Option<u32>> {
        let look_up = |table: &dyn Lookup| table.distance(&self.question, board).map(Some);
        let search = |search: &mut dyn Search| {
            Ok(self.any_solution(board, search)?.map(|moves| self.metric().length(&moves)))
        };
        Ok(self.ask(board, About::One, look_up, search)?.flatten())
    }

    /// Every move that begins an optimal solution, or `None` if the board cannot reach the goal.
    /// It refuses [`Metric::Multi`], whose moves are not single steps.
    pub fn hints(&self, board: &Board) -> Result<Option<Moves>> {
        self.ensure_single_steps()?;
        Ok(self.first_moves(board)?.map(|moves| moves.iter().flatten().copied().collect()))
    }

    /// [`Tablebase::hints`] in any metric, each as the steps of one whole move.
    pub fn first_moves(&self, board: &Board) -> Result<Option<Vec<Moves>>> {
        let look_up = |table: &dyn Lookup| table.first_moves(&self.question, board);
        self.ask(board, About::All, look_up, |search| search.first_moves(self.metric()))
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
        let look_up = |table: &dyn Lookup| table.count_solutions(&self.question, board);
        Ok(self.ask(board, About::All, look_up, |search| search.count())?.unwrap_or(0))
    }

    /// [`Solver::generate`](crate::Solver::generate), within this value's limits.
    pub fn generate(&self) -> Result<Vec<PathBuf>> {
        self.store(true)
    }

    /// [`Tablebase::generate`], replacing even sound tables.
    #[doc(hidden)]
    pub fn regenerate(&self) -> Result<Vec<PathBuf>> {
        self.store(false)
    }

    /// Whether a question about one board is answered at once, from a full table that is open.
    #[doc(hidden)]
    pub fn is_look_up(&self) -> bool {
        self.open_lookup().is_some()
    }

    #[inline]
    pub(super) fn open_lookup(&self) -> Option<&dyn Lookup> {
        self.method.lookup().filter(|table| table.is_open())
    }

    /// Answers by `look_up` or by `search`, or gives `None` if the board cannot be solved.
    #[inline]
    fn ask<R>(
        &self,
        board: &Board,
        about: About,
        look_up: impl FnOnce(&dyn Lookup) -> Result<R>,
        search: impl Fn(&mut dyn Search) -> Searched<R>,
    ) -> Result<Option<R>> {
        let answer = || match self.open_lookup() {
            Some(table) => look_up(table),
            None => {
                let pruner = (about == About::One).then(|| Arc::clone(&self.cache.pruner));
                Inquiry::new(self, board, pruner).ask(look_up, |new, _| search(new))
            }
        };
        self.is_solvable(board)?.then(answer).transpose()
    }

    /// Stores the best tables that there are.
    fn store(&self, keep_sound: bool) -> Result<Vec<PathBuf>> {
        let mut stages = [Stage::Full, Stage::Stored].into_iter().map(|at| self.method.tables(at));
        let Some(tables) = stages.find(|tables| !tables.is_empty()) else {
            let why = match self.game() {
                Some(_) => "these rules have too many states for a table".to_owned(),
                None => format!("tables go up to {MAX_TABLE_CELLS} cells"),
            };
            let message = format!("{why}; a {} board is searched without any", self.goal().shape());
            return Err(Error::impossible(ErrorKind::TooLarge, message));
        };
        tables.iter().map(|table| table.generate(&self.question.settings, keep_sound)).collect()
    }

    /// The distance of a solvable board, if it is at most `most`. That can take far less searching.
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

    pub(crate) fn routes(&self) -> &Routes {
        &self.cache.routes
    }

    pub(crate) fn context(&self) -> &Context {
        self.question.context()
    }

    /// The rules for this goal, unless they change nothing.
    #[inline]
    pub(crate) fn game(&self) -> Option<&Game> {
        self.question.game.as_deref()
    }

    /// Fails under other rules, for a `purpose` that cannot follow them.
    pub(crate) fn ensure_plain(&self, purpose: &str) -> Result<()> {
        let refusal = || format!("to {purpose}, use the plain rules and not {}", self.rules());
        self.game().map_or(Ok(()), |_| Err(Error::impossible(ErrorKind::Invalid, refusal())))
    }

    /// Fails unless a direction names a whole move.
    pub(super) fn ensure_single_steps(&self) -> Result<()> {
        let message = "a multi-tile move is more than a direction: ask for whole moves instead";
        let is_single = self.metric() == Metric::Single;
        is_single.then_some(()).ok_or_else(|| Error::impossible(ErrorKind::Invalid, message))
    }

    /// Whether the board can be solved, which takes no table. One of another shape is an error.
    pub fn is_solvable(&self, board: &Board) -> Result<bool> {
        self.check_shape(board)?;
        Ok(self.game().map_or_else(|| board.can_reach(self.goal()), |game| game.is_solvable(board)))
    }

    #[inline]
    pub(crate) fn check_shape(&self, board: &Board) -> Result<()> {
        match (board.shape(), self.goal().shape()) {
            (shape, goal) if shape == goal => Ok(()),
            (shape, goal) => Err(Error::impossible(
                ErrorKind::WrongShape,
                format!("the board is {shape}, but the goal is {goal}"),
            )),
        }
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Tablebase");
        fields.field("goal", self.goal()).finish_non_exhaustive()
    }
}
