//! The questions about one goal.

use std::rc::Rc;
use std::time::Duration;

use js_sys::{Function, Uint8Array};
use tilebase::render::phrase::written;
use tilebase::{Board, Effort, Move, Notation, Order, Solver};
use wasm_bindgen::prelude::*;

use crate::callback;
use crate::failure::Result;
use crate::memory::{copied, gathered, solver_for};
use crate::values::{Audit, Grade, Rows, Rung, Solution, Stats, rows_of, to_js};

#[wasm_bindgen]
pub struct Tablebase {
    inner: tilebase::Tablebase,
    /// Held so that other tablebases can find its tables.
    _solver: Rc<Solver>,
}

#[wasm_bindgen]
impl Tablebase {
    #[wasm_bindgen(constructor)]
    pub fn new(
        goal: &str,
        budget_bytes: f64,
        timeout_seconds: Option<f64>,
        listener: Option<Function>,
    ) -> Result<Self> {
        let goal: Board = goal.parse()?;
        let shared = solver_for(&goal);
        let mut solver = Solver::clone(&shared);
        if let Some(listener) = listener {
            solver = solver.on_event(move |event| callback::report(&listener, event));
        }
        let tablebase = solver.goal(&goal).with_memory_budget(budget_bytes as u64);
        let inner = match timeout_seconds.and_then(|time| Duration::try_from_secs_f64(time).ok()) {
            Some(timeout) => tablebase.with_timeout(timeout),
            None => tablebase,
        };
        Ok(Self { inner, _solver: shared })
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
        let hints = tablebase.hints(&board)?;
        Ok(hints
            .map(|hints| hints.iter().map(|&step| written(notation, &board, &[step])).collect()))
    }

    pub fn solve(&self, board: &str, order: &str, notation: &str) -> Result<JsValue> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        to_js(&tablebase.solve(&board)?.map(|moves| Solution::optimal(&board, &moves, notation)))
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
        to_js(&short.map(|it| Solution::new(&board, it.moves(), notation, it.lower_bound())))
    }

    pub fn solutions(&self, board: &str, order: &str, notation: &str) -> Result<Solutions> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        Ok(Solutions { rest: tablebase.solutions(&board)?, board, notation })
    }

    #[wasm_bindgen(js_name = countSolutions)]
    pub fn count_solutions(&self, board: &str) -> Result<JsValue> {
        to_js(&self.inner.count_solutions(&self.board(board)?)?)
    }

    pub fn distances(&self, cells: &Uint8Array) -> Result<Vec<i16>> {
        let distances = self.inner.distances(&copied(cells)?)?.into_iter();
        gathered(distances.map(|distance| distance.map_or(-1, |moves| moves as i16)))
    }

    /// The letters of `order` are the tile's ways if `of_tiles`, and else the blank's.
    #[wasm_bindgen(js_name = optimalMoves)]
    pub fn optimal_moves(
        &self,
        cells: &Uint8Array,
        order: &str,
        of_tiles: bool,
    ) -> Result<Vec<u8>> {
        let order: Order = order.parse()?;
        let order = if of_tiles { Order::new(order.moves().map(Move::opposite))? } else { order };
        let masks = self.inner.clone().with_order(order).optimal_moves(&copied(cells)?)?;
        gathered(masks.as_flattened().iter().copied().map(u8::from))
    }

    #[wasm_bindgen(js_name = solveMany)]
    pub fn solve_many(&self, cells: &Uint8Array, order: &str, notation: &str) -> Result<JsValue> {
        let ((tablebase, notation), shape) =
            (self.styled(order, notation)?, self.inner.goal().shape());
        let (cells, solutions) = (&copied(cells)?, js_sys::Array::new());
        for (moves, cells) in tablebase.solve_many(cells)?.iter().zip(cells.chunks(shape.cells())) {
            let board = Board::new(shape, cells)?;
            let solution = moves.as_ref().map(|moves| Solution::optimal(&board, moves, notation));
            solutions.push(&to_js(&solution)?);
        }
        Ok(solutions.into())
    }

    pub fn scramble(
        &self,
        count: u32,
        least: Option<u32>,
        most: Option<u32>,
        seed: u64,
    ) -> Result<js_sys::Array> {
        let distances = least.zip(most).map(|(least, most)| least..=most);
        self.inner
            .scramble(count.into(), distances, seed)?
            .map(|board| to_js(&Rows(board)))
            .collect()
    }

    pub fn ladder(&self, count: u32, distances: &[u32], seed: u64) -> Result<JsValue> {
        let distances: Vec<_> = distances.iter().map(|&distance| distance..=distance).collect();
        let rungs = self.inner.ladder(count.into(), &distances, seed)?.into_iter();
        let rungs = rungs.map(|(distance, boards)| Rung { distance, boards: rows_of(&boards) });
        to_js(&rungs.collect::<Vec<_>>())
    }

    pub fn stats(&self, by_blank: bool) -> Result<JsValue> {
        if !by_blank {
            return to_js(&Stats::new(&self.inner.stats()?, None));
        }
        let (whole, parts) = self.inner.stats_by_blank()?;
        to_js(&Stats::new(&whole, Some(&parts)))
    }

    pub fn sample(&self, count: u32, seed: u64) -> Result<JsValue> {
        to_js(&Stats::new(&self.inner.sample(count.into(), seed)?, None))
    }

    pub fn check(&self, board: &str, answer: &str, notation: &str) -> Result<JsValue> {
        to_js(&Grade::new(&self.inner.check(&self.board(board)?, answer, notation.parse()?)?))
    }

    pub fn audit(&self, heuristic: &Function) -> Result<JsValue> {
        to_js(&Audit::new(&callback::audit(&self.inner, heuristic)?))
    }

    #[wasm_bindgen(js_name = allBoards)]
    pub fn all_boards(&self) -> Result<js_sys::Array> {
        let parts = js_sys::Array::new();
        for page in self.inner.pages(None)? {
            let entries = page.read()?;
            let cells: Vec<u8> = entries.iter().flat_map(|it| it.board.cells()).copied().collect();
            parts.push(&Uint8Array::from(&cells[..]));
        }
        Ok(parts)
    }
}

impl Tablebase {
    fn board(&self, text: &str) -> Result<Board> {
        Ok(Board::parse(text, self.inner.goal().shape())?)
    }

    fn styled(&self, order: &str, notation: &str) -> Result<(tilebase::Tablebase, Notation)> {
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
        let moves = self.rest.next().transpose()?;
        to_js(&moves.map(|moves| Solution::optimal(&self.board, &moves, self.notation)))
    }
}
