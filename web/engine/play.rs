//! What a game asks: making moves, and hints at any size.

use tilebase::Notation;
use tilebase::render::phrase::one_move;
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::tablebase::Tablebase;
use crate::values::{Neighbour, Rows, Solution, to_js};

#[wasm_bindgen]
impl Tablebase {
    #[wasm_bindgen(js_name = isSolved)]
    pub fn is_solved(&self, board: &str) -> Result<bool> {
        Ok(self.inner.is_solved(&self.board(board)?))
    }

    #[wasm_bindgen(js_name = isSolvable)]
    pub fn is_solvable(&self, board: &str) -> Result<bool> {
        Ok(self.inner.is_solvable(&self.board(board)?)?)
    }

    pub fn apply(&self, board: &str, moves: &str, notation: &str, undo: bool) -> Result<JsValue> {
        let play = if undo { tilebase::Tablebase::undo } else { tilebase::Tablebase::apply };
        to_js(&Rows(play(&self.inner, &self.board(board)?, moves, notation.parse()?)?))
    }

    #[wasm_bindgen(js_name = scrambleMoves)]
    pub fn scramble_moves(&self, board: &str, notation: &str) -> Result<Option<String>> {
        let (moves, notation) =
            (self.inner.scramble_moves(&self.board(board)?)?, notation.parse::<Notation>()?);
        Ok(moves.map(|moves| notation.written(self.inner.metric(), self.inner.goal(), &moves)))
    }

    pub fn neighbours(&self, board: &str, order: &str, notation: &str) -> Result<JsValue> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        let each = tablebase.neighbours(&board)?.into_iter().map(|(steps, after)| Neighbour {
            r#move: one_move(notation, &board, &steps),
            board: Rows(after),
        });
        to_js(&each.collect::<Vec<_>>())
    }

    pub fn route(&self, board: &str, effort: &str, order: &str, notation: &str) -> Result<JsValue> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        let route = tablebase.route(&board, effort.parse()?)?;
        to_js(&route.map(|found| Solution::new(&board, &found, notation)))
    }

    pub fn guide(
        &self,
        board: &str,
        effort: &str,
        order: &str,
        notation: &str,
    ) -> Result<Option<String>> {
        let (board, (tablebase, notation)) = (self.board(board)?, self.styled(order, notation)?);
        Ok(tablebase
            .guide(&board, effort.parse()?)?
            .map(|steps| one_move(notation, &board, &steps)))
    }
}
