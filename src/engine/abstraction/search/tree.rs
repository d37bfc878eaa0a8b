//! Expanding nodes, in batches as the standard search does, so that the waits for memory overlap.
//!
//! A move along a table's lines leads to an entry beside the last one, which costs nearly nothing.
//! So those heuristics prune a batch's children as they are made. The others then each prune what
//! is left. Under the multi-tile metric the axes alternate, so the entries beside a child's are
//! those of its own children, and it is dropped if none of them is within the bound.

use std::sync::Arc;

use super::crossings::Crossings;
use super::heuristic::{MAX_HEURISTICS, TableHeuristic, Value};
use super::{Tiles, coordinates};
use crate::engine::abstraction::ColourTable;
use crate::engine::abstraction::table::EntryReader;
use crate::engine::ida::{Automaton, Explore, Node, Path, Request, Search};
use crate::puzzle::{Metric, Move, Order, Shape, Variant};
use crate::runtime::{Kernel, Result, with_kernel};

/// The nodes that are expanded together.
const BATCH_NODES: usize = 64;
/// In a path, a slide is its choice, this for each tile but the first, and then a 0. So the shorter
/// of two comes first.
const FURTHER: u8 = 1;

#[derive(Clone, Copy)]
pub(super) struct State<const CELLS: usize> {
    tiles: [u8; CELLS],
    /// What [`Crossings`] keeps.
    surplus: [u8; CELLS],
    values: [Value; MAX_HEURISTICS],
    /// A bit for each row or column where the next slide may not end.
    barred: u16,
    moves: u32,
    /// That of the last move.
    axis: Option<u8>,
}

/// For boards of at most `CELLS` cells.
pub(super) struct VariantTree<const CELLS: usize> {
    metric: Metric,
    shape: Shape,
    order: Order,
    coordinates: [[u8; Shape::MAX_CELLS]; 2],
    /// For each cell, the tile whose colour it has.
    homes: Tiles,
    /// None where the tables are sure to know better.
    crossings: Option<Crossings>,
    heuristics: Vec<TableHeuristic>,
    automaton: Arc<Automaton>,
    bound: u32,
    /// 2 if all solutions have the same parity, and otherwise 1.
    rise: u32,
    kernel: Kernel,
}

impl<const CELLS: usize> VariantTree<CELLS> {
    pub fn search(
        request: Request,
        variant: &Variant,
        tables: &[Arc<ColourTable>],
    ) -> Result<Box<dyn Search>> {
        let (start, order, metric, shape) =
            (&request.start, request.order, variant.metric, variant.goal.shape());
        let mut by_colour = [0; Shape::MAX_CELLS];
        for (&colour, &tile) in variant.colouring.cells().iter().zip(variant.goal.cells()) {
            by_colour[usize::from(colour)] = tile.max(by_colour[usize::from(colour)]);
        }
        let [mut homes, mut tiles] = [&variant.goal, start].map(|board| variant.colours(board));
        for tiles in [&mut homes, &mut tiles] {
            tiles[..shape.cells()]
                .iter_mut()
                .for_each(|tile| *tile = by_colour[usize::from(*tile)]);
        }
        tiles[start.blank()] = 0;

        let (crossings, surplus) = Crossings::new(shape, metric, &homes, &tiles);
        let mut bound = crossings.estimate(&surplus, start.blank(), None);
        let (heuristics, mut values) =
            (TableHeuristic::all(variant, tables), [Value::default(); MAX_HEURISTICS]);
        for (value, heuristic) in values.iter_mut().zip(&heuristics) {
            *value = heuristic.value(start)?;
            bound = bound.max(value.distance);
        }
        let parity_to = |end| shape.steps_between(start.blank(), end) as u32 % 2;
        let parity = parity_to(variant.goal.blank());
        let has_parity = metric == Metric::Single
            && variant.colouring.ends().all(|end| parity_to(end) == parity);
        bound = bound.max((!variant.is_solved(start)).into());
        let tree = Self {
            metric,
            shape,
            order,
            coordinates: coordinates(shape),
            homes,
            crossings: (metric == Metric::Single || tables.is_empty() || shape.cells() > 16)
                .then_some(crossings),
            heuristics,
            automaton: Arc::new(Automaton::undoing(order)),
            bound: bound + u32::from(has_parity && bound % 2 != parity),
            rise: 1 + u32::from(has_parity),
            kernel: request.context.kernel,
        };
        let [tiles, surplus] = [tiles, surplus].map(|all| std::array::from_fn(|cell| all[cell]));
        request.explore(tree, State { tiles, surplus, values, barred: 0, moves: 0, axis: None })
    }

    /// Adds a board's children in order, but for those that are cheap to rule out.
    #[inline(always)]
    fn add_successors(
        &self,
        parent: &Node<State<CELLS>>,
        lookups: &[EntryReader<'_>],
        children: &mut Vec<Node<State<CELLS>>>,
    ) -> Result<()> {
        let (is_multi, from) = (self.metric == Metric::Multi, usize::from(parent.blank));
        let left = self.bound - parent.state.moves - 1;
        for ((choice, way), automaton_state) in
            (0..).zip(self.order.moves()).zip(*self.automaton.after(parent.automaton_state))
        {
            let axis = way as usize / 2;
            if automaton_state == Automaton::DROPPED
                || (is_multi && parent.state.axis == Some(axis as u8))
            {
                continue;
            }
            let line = usize::from(self.coordinates[axis][from]);
            let (stride, room) = match way {
                Move::Up => (-(self.shape.cols() as isize), line),
                Move::Down => (self.shape.cols() as isize, self.shape.rows() - 1 - line),
                Move::Left => (-1, line),
                Move::Right => (1, self.shape.cols() - 1 - line),
            };
            let cell_after = |steps: usize| from.wrapping_add_signed(stride * steps as isize);
            for steps in 1..=if is_multi { room } else { room.min(1) } {
                let blank = cell_after(steps);
                let end = usize::from(self.coordinates[axis][blank]);
                if u64::from(parent.state.barred) >> end & 1 == 1 {
                    continue;
                }
                let at = children.len();
                let child = || Node {
                    state: parent.state,
                    path: Path::default(),
                    automaton_state,
                    blank: blank as u8,
                };
                children.extend(std::iter::once_with(child));
                let Node { state, path, .. } = &mut children[at];
                (state.barred, state.moves, state.axis) = (0, state.moves + 1, Some(axis as u8));
                for step in 0..steps {
                    let (from, to) = (cell_after(step + 1), cell_after(step));
                    state.tiles.swap(from, to);
                    if let Some(crossings) = &self.crossings {
                        crossings.follow(&mut state.surplus, &state.tiles, axis, from, to);
                    }
                }
                let mut fits = match &self.crossings {
                    _ if left == 0 => self.is_solved(&state.tiles),
                    Some(crossings) => {
                        crossings.estimate(&state.surplus, blank, Some(axis)) <= left
                    }
                    None => true,
                };
                for ((heuristic, lookup), value) in
                    self.heuristics.iter().zip(lookups).zip(&mut state.values)
                {
                    if fits && heuristic.axis == axis {
                        value.entry = heuristic.view.along(value.entry as usize, line, end) as u32;
                        value.distance =
                            lookup.distance_beside(value.entry as usize, value.distance)?;
                        fits = value.distance <= left;
                    }
                }
                if !fits {
                    children.pop();
                } else if is_multi {
                    let further =
                        (1..steps).fold(parent.path.then(choice), |path, _| path.then(FURTHER));
                    *path = further.then(0);
                } else {
                    *path = parent.path.then(choice);
                }
            }
        }
        Ok(())
    }

    /// Finds the entries of children that have moved across a heuristic's lines.
    #[inline(always)]
    fn locate(
        &self,
        nth: usize,
        lookup: &EntryReader<'_>,
        children: &mut [Node<State<CELLS>>],
        kept: &[usize],
    ) {
        let TableHeuristic { table, view, .. } = &self.heuristics[nth];
        for &child in kept {
            let Node { state, blank, .. } = &mut children[child];
            state.values[nth].entry = table.entry(view, &state.tiles, (*blank).into()) as u32;
        }
        // Only in a loop this short does the processor look up many pages at once.
        for &child in kept {
            lookup.prefetch(children[child].state.values[nth].entry as usize);
        }
    }

    /// Leaves those of the `kept` children that fit a heuristic, once they are located.
    #[inline(always)]
    fn prune(
        &self,
        nth: usize,
        lookup: &EntryReader<'_>,
        children: &mut [Node<State<CELLS>>],
        kept: &mut Vec<usize>,
    ) -> Result<()> {
        let TableHeuristic { view, axis, .. } = &self.heuristics[nth];
        let (lanes, mut len) = ([self.shape.rows(), self.shape.cols()][*axis], 0);
        for at in 0..kept.len() {
            let Node { state, blank, .. } = &mut children[kept[at]];
            let (left, value) = (self.bound - state.moves, &mut state.values[nth]);
            value.distance = lookup.distance_beside(value.entry as usize, value.distance)?;
            let mut fits = value.distance <= left;
            if self.metric == Metric::Multi {
                let own = usize::from(self.coordinates[*axis][usize::from(*blank)]);
                let first = view.along(value.entry as usize, own, view.first_lane(lanes));
                let far = lookup.at_least(first, lanes, value.distance, left)?;
                state.barred |= 1 << own | view.in_board_order(far, lanes);
                fits &= (left == 0) | (state.barred != (1 << lanes) - 1);
            }
            kept[len] = kept[at];
            len += usize::from(fits);
        }
        kept.truncate(len);
        Ok(())
    }

    fn is_solved(&self, tiles: &[u8]) -> bool {
        tiles.iter().zip(&self.homes).all(|(&tile, &home)| tile == home || tile == 0)
    }
}

impl<const CELLS: usize> Explore for VariantTree<CELLS> {
    type State = State<CELLS>;

    fn bound(&self) -> u32 {
        self.bound
    }

    fn raise_bound(&mut self, _: &mut State<CELLS>) {
        self.bound += self.rise;
    }

    fn set_automaton(&mut self, automaton: Arc<Automaton>) {
        self.automaton = automaton;
    }

    /// No other board that has used up the bound is kept.
    #[inline(always)]
    fn is_goal(&self, node: &Node<State<CELLS>>) -> bool {
        node.state.moves == self.bound
    }

    fn expand(&self, stack: &mut Vec<Node<State<CELLS>>>, most: u64) -> Result<u64> {
        let lookups: Vec<_> =
            self.heuristics.iter().map(|heuristic| heuristic.table.lookup()).collect();
        // The children are listed by the axis of their move.
        let (mut children, mut kept, mut nodes) = (Vec::new(), [Vec::new(), Vec::new()], 0);
        with_kernel!(self.kernel, {
            while nodes < most
                && let taken @ 1.. = self.open_nodes(stack, BATCH_NODES)
            {
                let first = stack.len() - taken;
                children.clear();
                for parent in stack[first..].iter().rev() {
                    self.add_successors(parent, &lookups, &mut children)?;
                }
                kept.iter_mut().for_each(Vec::clear);
                for (nth, child) in children.iter().enumerate() {
                    kept[usize::from(child.state.axis == Some(1))].push(nth);
                }
                // A heuristic's entries load while the next heuristic's entries are located.
                let across = |nth: usize| 1 - self.heuristics[nth].axis;
                for nth in 0..=lookups.len() {
                    if let Some(lookup) = lookups.get(nth) {
                        self.locate(nth, lookup, &mut children, &kept[across(nth)]);
                    }
                    if let Some(nth) = nth.checked_sub(1) {
                        self.prune(nth, &lookups[nth], &mut children, &mut kept[across(nth)])?;
                    }
                }
                stack.truncate(first);
                // Merges the two axes' children, so that the stack gets them last to first.
                while let Some(child) = kept[usize::from(kept[0].last() < kept[1].last())].pop() {
                    stack.push(children[child].clone());
                }
                nodes += taken as u64;
            }
            Ok(nodes)
        })
    }

    fn moves(&self, path: &Path) -> Vec<(u8, usize)> {
        let (mut choices, mut moves) = (path.choices().into_iter(), Vec::new());
        while let Some(choice) = choices.next() {
            let further = match self.metric {
                Metric::Single => 0,
                Metric::Multi => choices.by_ref().take_while(|&next| next == FURTHER).count(),
            };
            moves.push((choice, 1 + further));
        }
        moves
    }
}
