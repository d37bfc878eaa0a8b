//! The legal part of an answer, played out.

use std::collections::HashMap;

use crate::input::answer::Step;
use crate::puzzle::{Board, Metric, Move, Moves};
use crate::runtime::ensure_memory;
use crate::runtime::error::Result;

/// Its counts are of whole moves.
pub(super) struct Replay {
    pub metric: Metric,
    pub start: Board,
    /// The blank's steps.
    pub moves: Moves,
    pub end: Board,
    pub legal: usize,
    /// The moves of the whole answer.
    pub length: usize,
    /// The first step that cannot be made.
    pub illegal: Option<Step>,
}

impl Replay {
    pub fn new(metric: Metric, start: &Board, steps: &[Step]) -> Self {
        // The usual answer has only directions, which need none of the rest.
        let mut end = *start;
        let is_made = |step: &&Step| matches!(step, Step::Blank(way) if end.play(*way));
        let (made, mut rest) = steps.split_at(steps.iter().take_while(is_made).count());
        let way_of = |step: &Step| if let Step::Blank(way) = *step { way } else { Move::Up };
        let mut moves = Moves::from_iter(made.iter().map(way_of));
        while let [step, later @ ..] = rest
            && let Some((way, tiles)) = slide_of(*step, &end)
            && (tiles == 1 || metric == Metric::Multi)
            && (0..tiles).all(|_| end.play(way))
        {
            (0..tiles).for_each(|_| moves.push(way));
            rest = later;
        }
        let is_one_move = |step: &Step, next: &Step| {
            metric == Metric::Multi && matches!(step, Step::Blank(_)) && step == next
        };
        // A slide that goes too far is illegal as a whole.
        if let (Some(step), Some(&way)) = (rest.first(), moves.last())
            && is_one_move(step, &Step::Blank(way))
        {
            moves = moves[..moves.iter().rposition(|&other| other != way).map_or(0, |at| at + 1)]
                .into();
            end = start.apply(&moves).unwrap_or(end);
        }
        let legal = metric.length(&moves) as usize;
        let length = legal + rest.chunk_by(is_one_move).count();
        Self { metric, start: *start, moves, end, legal, length, illegal: rest.first().copied() }
    }

    /// The steps of the first so many moves.
    pub fn steps_in(&self, moves: usize) -> usize {
        match self.metric {
            Metric::Single => moves,
            metric => metric.split(&self.moves).take(moves).map(<[Move]>::len).sum(),
        }
    }

    pub fn board_after(&self, moves: usize) -> Board {
        self.start.apply(&self.moves[..self.steps_in(moves)]).expect("the moves are legal")
    }

    /// The moves that are left when every return to an earlier board is cut out.
    pub fn length_without_loops(&self) -> Result<usize> {
        // A map may be half empty while it moves to one of twice its size.
        ensure_memory(4 * (self.legal * size_of::<(Board, usize)>()) as u64)?;
        let (mut fewest, mut moves) = (HashMap::new(), 0);
        for board in self.metric.boards(&self.start, &self.moves) {
            let known = fewest.entry(board).or_insert(moves);
            *known = moves.min(*known);
            moves = *known + 1;
        }
        Ok(moves - 1)
    }
}

impl Step {
    /// Why it cannot be made, as the move with this `number`.
    pub(crate) fn why_illegal(self, board: &Board, metric: Metric, number: usize) -> String {
        match self {
            Self::Tile(tile) if (1..board.shape().cells() as u8).contains(&tile) => {
                let near = if metric == Metric::Single { "next to" } else { "in line with" };
                format!("move {number} names tile {tile}, which is not {near} the blank")
            }
            Self::Tile(tile) => format!("move {number} names tile {tile}, and there is none"),
            Self::Board(_) => {
                format!("move {number} shows a board that is not one move from the one before")
            }
            Self::Blank(step) => {
                let edge = match step {
                    Move::Up => "top",
                    Move::Down => "bottom",
                    Move::Left => "left",
                    Move::Right => "right",
                };
                format!("move {number} would take the blank off the {edge} edge")
            }
        }
    }
}

/// The way that a step takes the blank, and past how many tiles.
#[inline]
fn slide_of(step: Step, board: &Board) -> Option<(Move, u8)> {
    match step {
        Step::Blank(way) => Some((way, 1)),
        Step::Board(slide) => slide,
        Step::Tile(tile) => Move::ALL.into_iter().find_map(|way| {
            let next = |&cell: &usize| board.shape().neighbour(cell, way);
            let mut line = std::iter::successors(next(&board.blank()), next);
            Some((way, line.position(|cell| board.cells()[cell] == tile)? as u8 + 1))
        }),
    }
}
