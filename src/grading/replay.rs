//! The legal part of an answer, played out.

use std::collections::HashMap;

use super::grade::Mistake;
use crate::puzzle::{Board, Move, Moves};
use crate::text::Step;

pub(super) struct Replay {
    pub start: Board,
    pub moves: Moves,
    pub end: Board,
}

impl Replay {
    pub fn new(start: &Board, steps: &[Step]) -> Self {
        let (mut moves, mut end) = (Moves::default(), *start);
        for step in steps {
            let way = match *step {
                Step::Blank(way) => Some(way),
                Step::Tile(tile) => Move::ALL.into_iter().find(|&way| {
                    let cell = end.shape().neighbour(end.blank(), way);
                    cell.is_some_and(|cell| end.cells()[cell] == tile)
                }),
                Step::Board(slide) => slide.filter(|&(_, tiles)| tiles == 1).map(|(way, _)| way),
            };
            match way {
                Some(way) if end.play(way) => moves.push(way),
                _ => break,
            }
        }
        Self { start: *start, moves, end }
    }

    pub fn board_after(&self, moves: usize) -> Board {
        self.start.apply(&self.moves[..moves]).expect("the moves are legal")
    }

    /// The mistake that follows so many good moves.
    pub fn mistake_after(&self, good: usize) -> Mistake {
        Mistake {
            number: good + 1,
            board: self.board_after(good),
            step: self.moves.get(good).copied(),
        }
    }

    /// The moves that are left when every return to an earlier board is cut out.
    pub fn length_without_loops(&self) -> usize {
        let (mut fewest, mut moves) = (HashMap::new(), 0);
        for board in self.start.path(&self.moves) {
            let known = fewest.entry(board).or_insert(moves);
            *known = moves.min(*known);
            moves = *known + 1;
        }
        moves - 1
    }
}
