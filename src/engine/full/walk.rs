//! Answering for one board: walk its parents to the goal.
//!
//! Each step must find the distance one less, and the last must land on the goal itself. So even
//! a table whose checksums lie cannot make a walk loop, or end on moves that solve nothing.

use super::{FullTable, PackedEntry};
use crate::engine::index::{PerfectHash, Position};
use crate::puzzle::{Board, Move, Moves, Order};
use crate::runtime::{Error, Result};

impl FullTable {
    /// The first optimal solution in `order`, for a board that can reach the goal.
    pub fn solve(&self, hash: &PerfectHash, board: &Board, order: Order) -> Result<Moves> {
        let (mut board, mut moves) = (*board, Moves::default());
        let (mut distance, mut parent) = self.look_up(hash, &board)?;
        while distance > 0 {
            let step = if order == Order::default() {
                Some(parent)
            } else {
                self.nearer_moves(hash, &board, order)?.first().copied()
            };
            let next = step.and_then(|step| Some((step, board.slide(step)?)));
            let (step, next) = next.ok_or_else(|| self.astray())?;
            let (next_distance, next_parent) = self.look_up(hash, &next)?;
            if next_distance + 1 != distance {
                return Err(self.astray());
            }
            moves.push(step);
            (board, distance, parent) = (next, next_distance, next_parent);
        }
        Ok(moves)
    }

    /// The moves that lead nearer the goal, in `order`, from a board that can reach it.
    pub fn nearer_moves(&self, hash: &PerfectHash, board: &Board, order: Order) -> Result<Moves> {
        let (distance, _) = self.look_up(hash, board)?;
        let mut moves = Moves::default();
        for step in order.moves() {
            if let Some(next) = board.slide(step) {
                match self.look_up(hash, &next)?.0 {
                    next if next + 1 == distance => moves.push(step),
                    next if next == distance + 1 => {}
                    _ => return Err(self.astray()),
                }
            }
        }
        if moves.is_empty() && distance > 0 {
            return Err(self.astray());
        }
        Ok(moves)
    }

    /// The distance and the parent of a board that can reach the goal.
    #[inline]
    pub fn look_up(&self, hash: &PerfectHash, board: &Board) -> Result<(u32, Move)> {
        self.entry_at(hash.position(board).ok_or_else(|| self.astray())?)
    }

    /// The distance of each board that can reach the goal. Their waits for memory overlap.
    pub fn distances_at(&self, positions: &[Option<Position>]) -> Result<Vec<Option<u32>>> {
        let mut distances = Vec::with_capacity(positions.len());
        for positions in positions.chunks(64) {
            positions.iter().flatten().for_each(|&at| self.image.prefetch(self.index(at)));
            for position in positions {
                distances.push(match position {
                    Some(position) => Some(self.entry_at(*position)?.0),
                    None => None,
                });
            }
        }
        Ok(distances)
    }

    #[inline(always)]
    fn entry_at(&self, position: Position) -> Result<(u32, Move)> {
        let entry = PackedEntry(self.image.entry(self.index(position))?);
        let distance = entry.distance(self.lines.parity(position.plane));
        if (distance == 0) != (position == self.goal()) {
            return Err(self.astray());
        }
        Ok((distance, entry.parent()))
    }

    #[inline]
    pub(super) fn index(&self, position: Position) -> usize {
        position.plane * self.lines.plane_len() as usize + position.rank as usize / 2
    }

    #[inline]
    pub(super) fn goal(&self) -> Position {
        Position { plane: self.lines.goal_plane(), rank: 0 }
    }

    #[cold]
    pub fn astray(&self) -> Error {
        self.image.damaged("its entries do not lead to the goal")
    }
}
