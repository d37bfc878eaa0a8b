//! Putting an outer row or column in place, which always can be done and leaves a smaller board.
//!
//! The line's tiles go home one by one and the last two together, each by a breadth-first search
//! that tells no other tiles apart and leaves alone those that are done. The line is taken from a
//! side of three or more, so at least two full lines stay free. Then no one free cell cuts the rest
//! in two and they are more than a ring, and there any two tiles can be brought anywhere (Wilson's
//! theorem). What remains at last is 2x2, which is a ring, but is solvable because the board was.

use std::mem::take;

use crate::puzzle::{Board, Colouring, Move, Shape};
use crate::runtime::{Context, Result, filled, reserve};

/// The rectangle that is still to be solved, as a puzzle of its own.
pub(super) struct Remainder {
    shape: Shape,
    /// For each cell, the goal cell of what is there.
    homes: Vec<u8>,
    blank_home: usize,
}

impl Remainder {
    pub fn new(start: &Board, goal: &Board) -> Self {
        let shape = goal.shape();
        Self { shape, homes: start.homes(goal)[..shape.cells()].into(), blank_home: goal.blank() }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn homes(&self) -> &[u8] {
        &self.homes
    }

    pub fn blank_home(&self) -> usize {
        self.blank_home
    }

    /// Every tile has a colour of its own.
    pub fn colouring(&self) -> Colouring {
        Colouring::new(self.shape, self.blank_home, |cell| cell)
    }

    pub fn manhattan(&self) -> u64 {
        let tiles = self.homes.iter().map(|&home| usize::from(home)).enumerate();
        let tiles = tiles.filter(|&(_, home)| home != self.blank_home);
        tiles.map(|(cell, home)| self.shape.steps_between(cell, home) as u64).sum()
    }

    pub fn is_solved(&self) -> bool {
        self.homes.is_sorted()
    }

    /// Makes a legal move, and adds it to `moves`, or takes away the one that it undoes.
    pub fn slide(&mut self, step: Move, moves: &mut Vec<Move>) {
        let blank = self.cell_of(self.blank_home);
        self.homes.swap(blank, self.shape.neighbour(blank, step).unwrap_or(blank));
        if moves.pop_if(|last| *last == step.opposite()).is_none() {
            moves.push(step);
        }
    }

    /// Solves the outer line that takes the fewest moves and leaves it out, or solves a 2x2.
    pub fn peel(&mut self, moves: &mut Vec<Move>, context: &Context) -> Result<()> {
        let lines = self.outer_lines().into_iter();
        let Some((line, rest)) = lines.min_by_key(|(line, _)| self.steps_from_home(line)) else {
            let tiles = [(self.blank_home + 1) % 4, (self.blank_home + 2) % 4, self.blank_home];
            return self.bring_home(&tiles, &[], moves);
        };
        let singles = line.len() - 2;
        for done in 0..=singles {
            context.go_on()?;
            let tiles = if done < singles { &line[done..=done] } else { &line[done..] };
            self.bring_home(tiles, &line[..done], moves)?;
        }
        let renumber = |cell: usize| cell - line.partition_point(|&gone| gone < cell);
        let kept = (0..self.shape.cells()).filter(|cell| !line.contains(cell));
        self.homes = kept.map(|cell| renumber(self.homes[cell].into()) as u8).collect();
        (self.shape, self.blank_home) = (rest, renumber(self.blank_home));
        Ok(())
    }

    /// The cells of each line that may be peeled, and the shape without it. The blank's home stays.
    fn outer_lines(&self) -> Vec<(Vec<usize>, Shape)> {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let mut lines: Vec<(Vec<usize>, Shape)> = Vec::new();
        if let Ok(rest) = Shape::new(rows - 1, cols) {
            lines.extend([0, rows - 1].map(|row| ((row * cols..).take(cols).collect(), rest)));
        }
        if let Ok(rest) = Shape::new(rows, cols - 1) {
            lines.extend(
                [0, cols - 1].map(|col| ((col..).step_by(cols).take(rows).collect(), rest)),
            );
        }
        lines.retain(|(line, _)| !line.contains(&self.blank_home));
        lines
    }

    fn cell_of(&self, home: usize) -> usize {
        self.homes.iter().take_while(|&&other| usize::from(other) != home).count()
    }

    fn steps_from_home(&self, tiles: &[usize]) -> usize {
        tiles.iter().map(|&home| self.shape.steps_between(self.cell_of(home), home)).sum()
    }

    /// Brings tiles, named by their homes, there in the fewest moves that avoid the `fixed` cells.
    fn bring_home(
        &mut self,
        tiles: &[usize],
        fixed: &[usize],
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        // A placement is the cell of the blank, then those of the tiles.
        let mut start = [self.cell_of(self.blank_home) as u8; 4];
        for (cell, &home) in start[1..].iter_mut().zip(tiles) {
            *cell = self.cell_of(home) as u8;
        }
        let cells = self.shape.cells();
        let index = |placement: [u8; 4]| {
            placement[..=tiles.len()]
                .iter()
                .fold(0, |index, &cell| index * cells + usize::from(cell))
        };
        let after = |placement: [u8; 4], step| {
            let blank = placement[0];
            let to =
                self.shape.neighbour(blank.into(), step).filter(|to| !fixed.contains(to))? as u8;
            Some(placement.map(|cell| match cell {
                _ if cell == blank => to,
                _ if cell == to => blank,
                _ => cell,
            }))
        };
        let mut reached_by = filled(cells.pow(tiles.len() as u32 + 1), || None::<Move>)?;
        let (mut layer, mut next_layer) = (vec![start].into_iter(), Vec::new());
        while let Some(mut placement) = layer.next() {
            if tiles.iter().zip(&placement[1..]).all(|(&home, &cell)| home == usize::from(cell)) {
                let mut path = Vec::new();
                while let Some(step) = reached_by[index(placement)] {
                    path.push(step);
                    placement = after(placement, step.opposite()).unwrap_or(start);
                }
                path.into_iter().rev().for_each(|step| self.slide(step, moves));
                return Ok(());
            }
            reserve(&mut next_layer, Move::ALL.len())?;
            for step in Move::ALL {
                if let Some(next) = after(placement, step).filter(|&next| next != start)
                    && reached_by[index(next)].is_none()
                {
                    reached_by[index(next)] = Some(step);
                    next_layer.push(next);
                }
            }
            if layer.len() == 0 {
                layer = take(&mut next_layer).into_iter();
            }
        }
        unreachable!("the tiles of a solvable board can be brought home")
    }
}
