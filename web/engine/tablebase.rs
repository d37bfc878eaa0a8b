//! The questions about one goal: for one board, and for a batch.

use std::rc::Rc;
use std::time::Duration;

use js_sys::{Function, Uint8Array};
use tilebase::render::phrase::one_move;
use tilebase::{Board, Effort, Error, Goal, Metric, Notation, Puzzle, Rules, Solver};
use wasm_bindgen::prelude::*;

use crate::callback;
use crate::failure::Result;
use crate::memory::{copied, ensure_room, gathered, solver_for};
use crate::values::{Grade, Solution, to_js};

type Answer<T> = std::result::Result<T, Error>;

#[wasm_bindgen]
pub struct Tablebase {
    pub(crate) inner: tilebase::Tablebase,
    /// Held so that other tablebases can find its tables.
    _solver: Rc<Solver>,
}

#[wasm_bindgen]
impl Tablebase {
    #[wasm_bindgen(constructor)]
    pub fn new(
        goal: &str,
        metric: &str,
        only: Option<String>,
        alike: Option<String>,
        budget_bytes: f64,
        timeout_seconds: Option<f64>,
        listener: Option<Function>,
    ) -> Result<Self> {
        let goal: Board = goal.parse()?;
        let rules = Rules::new(metric.parse()?, only.as_deref(), alike.as_deref())?;
        let shared = solver_for(&goal, &rules);
        let solver = Solver::clone(&shared)
            .on_event(move |event| callback::report(listener.as_ref(), event));
        let tablebase =
            solver.goal(&goal).with_rules(&rules)?.with_memory_budget(budget_bytes as u64);
        let inner = match timeout_seconds.and_then(|time| Duration::try_from_secs_f64(time).ok()) {
            Some(timeout) => tablebase.with_timeout(timeout),
            None => tablebase,
        };
        Ok(Self { inner, _solver: shared })
    }

    /// The rules in words.
    pub fn rules(&self) -> String {
        self.inner.rules().to_string()
    }

    /// The cells of a board of this tablebase's shape.
    pub fn cells(&self, board: &str) -> Result<Vec<u8>> {
        Ok(self.board(board)?.cells().to_vec())
    }

    pub fn distance(&self, board: &str) -> Result<Option<u32>> {
        Ok(self.inner.distance(&self.board(board)?)?)
    }

    pub fn hints(&self, board: &str, order: &str, notation: &str) -> Result<Option<Vec<String>>> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        let hints = tablebase.first_moves(&board)?;
        Ok(hints.map(|all| all.iter().map(|steps| one_move(notation, &board, steps)).collect()))
    }

    pub fn solve(&self, board: &str, order: &str, notation: &str) -> Result<JsValue> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        to_js(&tablebase.solution(&board)?.map(|found| Solution::new(&board, &found, notation)))
    }

    pub fn approximate(
        &self,
        board: &str,
        effort: &str,
        order: &str,
        notation: &str,
    ) -> Result<JsValue> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        let short = tablebase.approximate(&board, effort.parse::<Effort>()?)?;
        to_js(&short.map(|found| Solution::new(&board, &found, notation)))
    }

    pub fn solutions(&self, board: &str, order: &str, notation: &str) -> Result<Solutions> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        Ok(Solutions {
            rest: tablebase.solutions(&board)?,
            board,
            metric: tablebase.metric(),
            notation,
        })
    }

    #[wasm_bindgen(js_name = countSolutions)]
    pub fn count_solutions(&self, board: &str) -> Result<JsValue> {
        to_js(&self.inner.count_solutions(&self.board(board)?)?)
    }

    /// A board that runs out of time ends the batch, unless there is a `gave_up` for it.
    pub fn distances(&self, cells: &Uint8Array, gave_up: Option<i16>) -> Result<Vec<i16>> {
        let number = |distance: Answer<Option<u32>>| {
            let number = distance.map(|distance| distance.map_or(-1, |moves| moves as i16));
            Ok(in_time(number, gave_up.is_some())?.or(gave_up).unwrap_or_default())
        };
        let (_, distances) =
            self.ask_about(cells, |cells| self.inner.distances_as(cells, number))?;
        Ok(distances)
    }

    /// The letters of `order` are in `notation`.
    #[wasm_bindgen(js_name = optimalMoves)]
    pub fn optimal_moves(
        &self,
        cells: &Uint8Array,
        order: &str,
        notation: &str,
    ) -> Result<Vec<u8>> {
        let order = notation.parse::<Notation>()?.order_of_blank(order.parse()?);
        let tablebase = self.inner.clone().with_order(order);
        let (_, masks) = self.ask_about(cells, |cells| tablebase.optimal_moves(cells))?;
        gathered(masks.as_flattened().iter().copied().map(u8::from))
    }

    /// A board that runs out of time is undefined if it `may_give_up`.
    #[wasm_bindgen(js_name = solveMany)]
    pub fn solve_many(
        &self,
        cells: &Uint8Array,
        order: &str,
        notation: &str,
        may_give_up: bool,
    ) -> Result<js_sys::Array> {
        let (tablebase, notation) = self.styled(order, notation)?;
        let (cells, answers) = self.ask_about(cells, |cells| {
            tablebase.solutions_as(cells, |solution| in_time(solution, may_give_up))
        })?;
        let shape = tablebase.goal().shape();
        let convert = |(answer, cells): (Option<Option<_>>, &[u8])| {
            let Some(found) = answer else { return Ok(JsValue::UNDEFINED) };
            let start = Puzzle::from_cells(cells, &Goal::default(), Some(shape))?.board;
            to_js(&found.map(|found| Solution::new(&start, &found, notation)))
        };
        answers.into_iter().zip(cells.chunks(shape.cells())).map(convert).collect()
    }

    pub fn check(&self, board: &str, answer: &str, notation: &str) -> Result<JsValue> {
        let notation = Notation::parse_or_auto(notation)?;
        to_js(&Grade::new(&self.inner.check(&self.board(board)?, answer, notation)?))
    }
}

impl Tablebase {
    pub(crate) fn board(&self, text: &str) -> Result<Board> {
        Ok(Board::parse(text, self.inner.goal().shape())?)
    }

    /// A batch's cells, and the answer for each board.
    pub(crate) fn ask_about<T>(
        &self,
        cells: &Uint8Array,
        question: impl FnOnce(&[u8]) -> Answer<Vec<T>>,
    ) -> Result<(Vec<u8>, Vec<T>)> {
        let cells = copied(cells)?;
        ensure_room(
            (cells.len() / self.inner.goal().shape().cells()).saturating_mul(size_of::<T>()),
        )?;
        let answers = question(&cells)?;
        Ok((cells, answers))
    }

    pub(crate) fn styled(
        &self,
        order: &str,
        notation: &str,
    ) -> Result<(tilebase::Tablebase, Notation)> {
        Ok((self.inner.clone().with_order(order.parse()?), notation.parse()?))
    }
}

/// A board's result in a batch, or `None` if it ran out of time and `may_give_up`.
fn in_time<T>(result: Answer<T>, may_give_up: bool) -> Answer<Option<T>> {
    match result {
        Err(Error::GaveUp { .. }) if may_give_up => Ok(None),
        result => result.map(Some),
    }
}

/// A board's optimal solutions, found one at a time.
#[wasm_bindgen]
pub struct Solutions {
    rest: tilebase::Solutions,
    board: Board,
    metric: Metric,
    notation: Notation,
}

#[wasm_bindgen]
impl Solutions {
    /// The next solution, or null.
    pub fn take(&mut self) -> Result<JsValue> {
        let moves = self.rest.next().transpose()?;
        let found = moves.map(|moves| tilebase::Solution::new(moves, self.metric, None));
        to_js(&found.map(|found| Solution::new(&self.board, &found, self.notation)))
    }
}
