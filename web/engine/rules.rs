//! What needs no table and no search, and so returns at once: reading boards, and sliding tiles.

use serde::Serialize;
use tilebase::{Board, Goal, Metric, Move, Moves, NamedGoal, Puzzle, Rules, Solution};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::values::{Rows, to_js};

/// A board and its goal, brought to one shape: `[board, goal]`.
#[wasm_bindgen(js_name = readPuzzle)]
pub fn read_puzzle(board: &str, goal: &str, size: Option<String>, pieces: bool) -> Result<JsValue> {
    let (size, goal) = (size.map(|size| size.parse()).transpose()?, goal.parse::<Goal>()?);
    pieces.then(|| Puzzle::ensure_pieces(board)).transpose()?;
    let Puzzle { board, goal } =
        Puzzle::parse(board, &if pieces { goal.renumber_pieces() } else { goal }, size)?;
    to_js(&[Rows(if pieces { board.renumber_pieces() } else { board }), Rows(goal)])
}

#[wasm_bindgen(js_name = tilesOfPieces)]
pub fn tiles_of_pieces(text: &str) -> String {
    tilebase::support::tiles_of_pieces(text)
}

/// `[board, goal]` of a text that labels its own goal, or else null.
#[wasm_bindgen(js_name = readLabelled)]
pub fn read_labelled(text: &str, size: Option<String>) -> Result<JsValue> {
    let puzzle = Puzzle::parse_labelled(text, size.map(|size| size.parse()).transpose()?)?;
    to_js(&puzzle.map(|Puzzle { board, goal }| [Rows(board), Rows(goal)]))
}

/// The board, and the one after each move of a metric, up to any that would leave the board.
#[wasm_bindgen]
pub fn boards(board: &str, moves: &str, metric: &str) -> Result<JsValue> {
    let solution = Solution::bounded(moves.parse()?, metric.parse()?, 0);
    to_js(&solution.boards(&board.parse()?).map(Rows).collect::<Vec<_>>())
}

/// The board after the blank's steps, up to any that would leave the board.
#[wasm_bindgen]
pub fn after(board: &str, moves: &str) -> Result<JsValue> {
    let (board, moves): (Board, Moves) = (board.parse()?, moves.parse()?);
    to_js(&board.path(&moves).last().map(Rows))
}

/// One move, as the blank makes it and as a hand does, which pushes the farthest tile.
#[derive(Serialize)]
struct Slide {
    letters: String,
    tile: u8,
    way: char,
}

fn slides_along(start: &Board, steps: &[Move], metric: Metric) -> Vec<Slide> {
    let slide = |(tile, steps): (u8, &[Move])| Slide {
        letters: steps.iter().map(|step| step.letter()).collect(),
        tile,
        way: steps[0].opposite().letter(),
    };
    let solution = Solution::bounded(steps.into(), metric, 0);
    solution.tiles(start).zip(metric.split(steps)).map(slide).collect()
}

/// The blank's steps as the moves of a metric, up to any that would leave the board.
#[wasm_bindgen]
pub fn slides(board: &str, moves: &str, metric: &str) -> Result<JsValue> {
    to_js(&slides_along(&board.parse()?, &moves.parse::<Moves>()?, metric.parse()?))
}

/// A slide for each tile that is in line with the blank.
#[wasm_bindgen]
pub fn pushes(board: &str) -> Result<JsValue> {
    let board: Board = board.parse()?;
    let along = |step: Move| {
        (1..).map_while(move |tiles| slides_along(&board, &vec![step; tiles], Metric::Multi).pop())
    };
    to_js(&Move::ALL.into_iter().flat_map(along).collect::<Vec<_>>())
}

/// The goal's tiles that must be home.
#[wasm_bindgen(js_name = tilesAimedAt)]
pub fn tiles_aimed_at(goal: &str, only: Option<String>) -> Result<Vec<u8>> {
    Ok(Rules::new(Metric::Single, only.as_deref(), None)?.tiles_aimed_at(&goal.parse()?)?)
}

/// A named goal that the board can reach, if there is one.
#[wasm_bindgen(js_name = reachableGoal)]
pub fn reachable_goal(board: &str) -> Result<Option<String>> {
    Ok(NamedGoal::reachable_from(&board.parse()?).map(|name| name.to_string()))
}

/// A goal alone, in `size`, else in its own shape, else 3x3.
#[wasm_bindgen(js_name = readGoal)]
pub fn read_goal(goal: &str, size: Option<String>) -> Result<JsValue> {
    let size = size.map(|size| size.parse()).transpose()?;
    to_js(&Rows(goal.parse::<Goal>()?.resolve(size)?))
}

/// The goal's name, if it has one.
#[wasm_bindgen(js_name = goalName)]
pub fn goal_name(goal: &str) -> Result<Option<String>> {
    Ok(NamedGoal::of(&goal.parse()?).map(|name| name.to_string()))
}
