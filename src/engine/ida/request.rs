//! What a search is asked, and the heuristics that it can be given.

use std::sync::Arc;

use super::iterations::Ida;
use super::patterns::PatternSums;
use super::tree::Tree;
use super::{Direction, Explore, Heuristic, Limits, LinearConflicts, Pruner, Search};
use crate::engine::pattern::{Collection, PatternTable};
use crate::puzzle::{Board, Move, Order, Symmetry};
use crate::runtime::{Context, Result};

/// A search that has yet to be given its heuristic.
#[derive(Clone)]
pub(crate) struct Request {
    /// It can reach the goal.
    pub start: Board,
    pub goal: Board,
    pub order: Order,
    /// What each move of the order is called in a solution.
    pub names: [Move; 4],
    pub direction: Direction,
    /// With one, no solution but the first is sure to be found.
    pub pruner: Option<Arc<Pruner>>,
    /// What an earlier search has proved.
    pub lower_bound: u32,
    pub limits: Limits,
    pub context: Context,
}

impl Request {
    /// For every solution, with no limit.
    pub fn new(start: Board, goal: Board, order: Order, context: Context) -> Self {
        let (names, direction) = (order.moves(), Direction::Forward);
        let (pruner, lower_bound, limits) = Default::default();
        Self { start, goal, order, names, direction, pruner, lower_bound, limits, context }
    }

    pub fn without_tables(self) -> Result<Box<dyn Search>> {
        let heuristic = LinearConflicts::new(&self.goal);
        self.with_heuristic(heuristic)
    }

    /// The collection is that of the [oriented](Request::oriented) goal, and `tables` are its own.
    pub fn with_tables(
        self,
        collection: &Arc<Collection>,
        tables: &[Arc<PatternTable>],
    ) -> Result<Box<dyn Search>> {
        const MANY: usize = Collection::MAX_GROUPS;
        // Every node on the stack has room for so many groups, so it pays to have no more.
        match collection.groups().len() {
            ..=4 => self.oriented().with_heuristic(PatternSums::<4>::new(collection, tables)),
            _ => self.oriented().with_heuristic(PatternSums::<MANY>::new(collection, tables)),
        }
    }

    /// A search of a variant, whose `tree` has the start's state as its `root`.
    pub fn explore<E: Explore>(self, tree: E, root: E::State) -> Result<Box<dyn Search>> {
        Ida::boxed(tree, root, self)
    }

    /// The same request, rotated and mirrored by [`Symmetry::for_goal`].
    pub(super) fn oriented(self) -> Self {
        let symmetry = Symmetry::for_goal(&self.goal);
        let (start, goal) = (symmetry.board(&self.start), symmetry.board(&self.goal));
        let order = Order::new(self.order.moves().map(|step| symmetry.step(step)));
        Self { start, goal, order: order.expect("a symmetry keeps the moves apart"), ..self }
    }

    pub(super) fn with_heuristic(self, heuristic: impl Heuristic) -> Result<Box<dyn Search>> {
        let (shape, homes) = (self.start.shape(), self.start.homes(&self.goal));
        let (root, bound) = heuristic.root(&homes[..shape.cells()], self.start.blank())?;
        let tree = Tree::new(heuristic, shape, self.order, bound, self.context.kernel);
        self.explore(tree, root)
    }
}
