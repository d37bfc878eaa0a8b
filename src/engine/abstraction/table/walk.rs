//! Answers from a table, by stepping to nearer neighbours until there is none.
//!
//! Each board can be solved, and the table is the variant's [`exact_table`](super::exact_table).

use std::collections::HashMap;

use super::{ColourTable, Mark, TableView};
use crate::puzzle::{Board, Metric, Move, Moves, Order, Variant};
use crate::runtime::Result;

/// A board, and what a table has for it.
#[derive(Clone, Copy)]
struct Spot {
    board: Board,
    entry: usize,
    mark: Mark,
}

/// Hears of a nearer neighbour, and of the way and the number of the steps to it. It tells whether
/// to go on.
type Visit<'a> = dyn FnMut(&Spot, Move, usize) -> bool + 'a;

impl ColourTable {
    pub fn distance(&self, variant: &Variant, board: &Board) -> Result<u32> {
        self.distance_by(&self.exact_view(variant, board), board)
    }

    /// The first optimal solution in `order`.
    pub fn solve(&self, variant: &Variant, board: &Board, order: Order) -> Result<Moves> {
        self.walk(&self.exact_view(variant, board), board, order)
    }

    /// The whole moves that begin an optimal solution, in `order`.
    pub fn first_moves(
        &self,
        variant: &Variant,
        board: &Board,
        order: Order,
    ) -> Result<Vec<Moves>> {
        let (view, mut moves) = (self.exact_view(variant, board), Vec::new());
        self.visit_nearer(&view, &self.spot(&view, board)?, 0, order, &mut |_, way, steps| {
            moves.push(std::iter::repeat_n(way, steps).collect());
            true
        })?;
        Ok(moves)
    }

    /// The optimal solutions, up to `u64::MAX`. The paths to a state are the sum of those to its
    /// neighbours one layer back.
    pub fn count_solutions(&self, variant: &Variant, board: &Board) -> Result<u64> {
        let view = self.exact_view(variant, board);
        let (mut layer, mut walked) = (vec![(self.spot(&view, board)?, 1u64)], 0);
        loop {
            let (mut nearer, mut numbers) = (Vec::<(Spot, u64)>::new(), HashMap::new());
            for (spot, paths) in &layer {
                self.visit_nearer(&view, spot, walked, Order::default(), &mut |next, _, _| {
                    let number = *numbers.entry(next.entry).or_insert_with(|| {
                        nearer.push((*next, 0));
                        nearer.len() - 1
                    });
                    nearer[number].1 = nearer[number].1.saturating_add(*paths);
                    true
                })?;
            }
            if nearer.is_empty() {
                return Ok(layer.iter().map(|(_, paths)| *paths).fold(0, u64::saturating_add));
            }
            (layer, walked) = (nearer, walked + 1);
        }
    }

    /// The distance of the state that `view` sees in any board.
    pub(in crate::engine::abstraction) fn distance_by(
        &self,
        view: &TableView,
        board: &Board,
    ) -> Result<u32> {
        Ok(self.metric.length(&self.walk(view, board, Order::default())?))
    }

    fn exact_view(&self, variant: &Variant, board: &Board) -> TableView {
        debug_assert!(variant.is_solvable(board));
        debug_assert_eq!(super::exact_table(variant), Some(self.image.header().identity));
        self.view(variant, &|cell| cell).expect("a table only merges colours")
    }

    fn walk(&self, view: &TableView, board: &Board, order: Order) -> Result<Moves> {
        let (mut at, mut moves, mut walked) = (Some(self.spot(view, board)?), Moves::default(), 0);
        while let Some(spot) = at.take() {
            self.visit_nearer(view, &spot, walked, order, &mut |next, way, steps| {
                (0..steps).for_each(|_| moves.push(way));
                at = Some(*next);
                false
            })?;
            walked += 1;
        }
        Ok(moves)
    }

    fn spot(&self, view: &TableView, board: &Board) -> Result<Spot> {
        let entry = self.entry(view, board.cells(), board.blank());
        Ok(Spot { board: *board, entry, mark: self.mark(entry)? })
    }

    #[inline(always)]
    fn mark(&self, entry: usize) -> Result<Mark> {
        Ok(Mark::within(self.image.entry(entry / 4)?, entry))
    }

    /// Fails if a walk that has made so many moves is too long, or ends before it is solved.
    fn visit_nearer(
        &self,
        view: &TableView,
        from: &Spot,
        walked: usize,
        order: Order,
        visit: &mut Visit<'_>,
    ) -> Result<()> {
        if walked >= self.counts().len() || from.mark == Mark(0) {
            return Err(self.lost());
        }
        let most = if self.metric == Metric::Multi { usize::MAX } else { 1 };
        let (nearer, mut has_nearer) = (from.mark.nearer(), false);
        for way in order.moves() {
            let (mut spot, mut steps) = (*from, 0);
            while steps < most && spot.board.play(way) {
                spot.entry = if way as usize / 2 == view.axis() {
                    view.along(spot.entry, 1, 2 * (way as usize % 2))
                } else {
                    self.entry(view, spot.board.cells(), spot.board.blank())
                };
                (spot.mark, steps) = (self.mark(spot.entry)?, steps + 1);
                has_nearer |= spot.mark == nearer;
                if spot.mark == nearer && !visit(&spot, way, steps) {
                    return Ok(());
                }
            }
        }
        if has_nearer || view.is_solved(&self.index, from.board.cells()) {
            Ok(())
        } else {
            Err(self.lost())
        }
    }
}
