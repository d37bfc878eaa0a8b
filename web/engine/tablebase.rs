//! The questions about one goal: for one board, and for a batch.

use std::rc::Rc;
use std::sync::OnceLock;
use std::time::Duration;

use js_sys::{Function, Uint8Array};
use tilebase::render::phrase::one_move;
use tilebase::support::{each_solution, marked_distances, solve_as_asked};
use tilebase::{Board, Error, Notation, Rules, Solver};
use wasm_bindgen::prelude::*;

use crate::callback;
use crate::failure::{Failure, Result};
use crate::memory::{copied, ensure_room, gathered, solver_for};
use crate::values::{Grade, Solution, Stage, to_js};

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
        let board = self.board(board)?;
        self.inner
            .distance(&board)
            .map_err(|error| Failure::with_best(error, &board, Notation::Blank))
    }

    pub fn hints(&self, board: &str, order: &str, notation: &str) -> Result<Option<Vec<String>>> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        let hints = tablebase.hints(&board)?;
        Ok(hints.map(|all| all.iter().map(|steps| one_move(notation, &board, steps)).collect()))
    }

    /// With an `effort`, the solution is approximate.
    pub fn solve(
        &self,
        board: &str,
        effort: Option<String>,
        stages: Option<String>,
        order: &str,
        notation: &str,
    ) -> Result<JsValue> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        let stages = stages.map(|it| it.parse()).transpose()?;
        let effort = effort.map(|it| it.parse()).transpose()?;
        let found = solve_as_asked(&tablebase, &board, stages.as_ref(), effort);
        let (found, stages) = found.map_err(|error| Failure::with_best(error, &board, notation))?;
        let mut found = found.map(|found| Solution::new(&board, &found, notation));
        if let (Some(found), Some(stages)) = (&mut found, stages) {
            found.stages = Some(
                stages
                    .into_iter()
                    .map(|it| Stage::new(it, None, notation, tablebase.metric()))
                    .collect(),
            );
        }
        to_js(&found)
    }

    pub fn solutions(&self, board: &str, order: &str, notation: &str) -> Result<Solutions> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        Ok(Solutions { rest: tablebase.solutions(&board)?, board, notation })
    }

    #[wasm_bindgen(js_name = countSolutions)]
    pub fn count_solutions(&self, board: &str) -> Result<JsValue> {
        to_js(&self.inner.count_solutions(&self.board(board)?)?)
    }

    /// A board that runs out of time gets the `mark`, and the first one's error is added to `errors`.
    pub fn distances(
        &self,
        cells: &Uint8Array,
        mark: i16,
        errors: &js_sys::Array,
    ) -> Result<Vec<i16>> {
        let first = OnceLock::new();
        let (cells, distances) =
            self.ask_about(cells, |cells| marked_distances(&self.inner, cells, mark, &first))?;
        if let Some((at, error)) = first.into_inner() {
            errors.push(
                &Failure::with_best(error, &self.board_in(&cells, at)?, Notation::Blank).into(),
            );
        }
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

    /// A board that runs out of time has its error.
    #[wasm_bindgen(js_name = solveMany)]
    pub fn solve_many(
        &self,
        cells: &Uint8Array,
        order: &str,
        notation: &str,
    ) -> Result<js_sys::Array> {
        let (tablebase, notation) = self.styled(order, notation)?;
        let (cells, answers) = self.ask_about(cells, |cells| each_solution(&tablebase, cells))?;
        let convert = |(at, answer): (usize, Answer<Option<_>>)| {
            let start = self.board_in(&cells, at)?;
            match answer {
                Ok(found) => to_js(&found.map(|found| Solution::new(&start, &found, notation))),
                Err(error) => Ok(Failure::with_best(error, &start, notation).into()),
            }
        };
        answers.into_iter().enumerate().map(convert).collect()
    }

    pub fn check(
        &self,
        board: &str,
        answer: &str,
        notation: &str,
        stages: Option<String>,
    ) -> Result<JsValue> {
        let (board, metric) = (self.board(board)?, self.inner.metric());
        let grade = self.inner.check(&board, answer, Notation::parse_or_auto(notation)?)?;
        let (mut shown, notation) = (Grade::new(&grade), grade.notation().unwrap_or_default());
        if let Some(stages) = stages {
            let stages = self.inner.check_stages(&board, &grade, &stages.parse()?)?.into_iter();
            shown.stages = Some(
                stages
                    .map(|(stage, grade)| Stage::new(stage, Some(grade), notation, metric))
                    .collect(),
            );
        }
        to_js(&shown)
    }
}

impl Tablebase {
    pub(crate) fn board(&self, text: &str) -> Result<Board> {
        Ok(Board::parse(text, self.inner.goal().shape())?)
    }

    fn board_in(&self, cells: &[u8], index: usize) -> Result<Board> {
        let shape = self.inner.goal().shape();
        Ok(Board::from_cells(shape, &cells[index * shape.cells()..][..shape.cells()])?)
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

/// A board's optimal solutions, found one at a time.
#[wasm_bindgen]
pub struct Solutions {
    rest: tilebase::Solutions,
    board: Board,
    notation: Notation,
}

#[wasm_bindgen]
impl Solutions {
    /// The next solution, or null.
    pub fn take(&mut self) -> Result<JsValue> {
        let found = self.rest.next().transpose()?;
        to_js(&found.map(|found| Solution::new(&self.board, &found, self.notation)))
    }
}
