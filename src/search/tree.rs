//! Expanding boards, on an explicit stack so that a search can pause, and be shared.
//!
//! Looking up an estimate is a long wait for memory. So each **round** replaces not just the top
//! board of the stack with its children, but the top few, and all their waits overlap. The stack
//! stays in the order of a depth-first search, and a solution is handed out only when it is on top.

use std::sync::Arc;

use super::duplicates::Duplicates;
use super::path::Path;
use super::{Estimate, Explore, Sieve};
use crate::error::Result;
use crate::puzzle::{Order, Shape};
use crate::work::{Kernel, with_best_instructions};

/// The boards that are expanded together.
const ROUND_BOARDS: usize = 64;
/// The most branches that a round can have.
pub(super) const ROUND_BRANCHES: usize = 4 * ROUND_BOARDS;

const OFF_THE_BOARD: u8 = u8::MAX;

/// A board that is within the bound.
#[derive(Clone)]
pub(crate) struct Node<State> {
    pub state: State,
    pub path: Path,
    /// What [`Duplicates`] remembers of the path.
    pub tail: u32,
    pub blank: u8,
}

/// A move from one of a round's boards.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    tail: u32,
    pub parent: u8,
    /// The move's place in the order.
    choice: u8,
    /// The cell of the tile that moves, and the one that it moves to.
    pub tile: u8,
    pub free: u8,
}

impl<State: Copy> Node<State> {
    pub fn root(state: State, blank: usize) -> Self {
        Self { state, path: Path::default(), tail: Duplicates::START, blank: blank as u8 }
    }

    /// Adds the board after a branch, and gives its state, which is still this one's.
    #[inline(always)]
    pub(super) fn push_child<'a>(
        &self,
        branch: Branch,
        children: &'a mut Vec<Self>,
    ) -> &'a mut State {
        let (path, at) = (self.path.then(branch.choice), children.len());
        // Unlike `push`, this makes room first, and so copies the state only once.
        let child = || Self { state: self.state, path, tail: branch.tail, blank: branch.tile };
        children.extend(std::iter::once_with(child));
        &mut children[at].state
    }
}

/// The boards of one pass, under the plain rules.
pub(super) struct Tree<E> {
    pub estimate: E,
    duplicates: Arc<Duplicates>,
    bound: u32,
    /// For each cell, where each move of the order takes the blank.
    exits: Vec<[u8; 4]>,
    kernel: Option<Kernel>,
}

impl<E: Estimate> Tree<E> {
    pub fn new(
        estimate: E,
        shape: Shape,
        order: Order,
        bound: u32,
        kernel: Option<Kernel>,
    ) -> Self {
        let exit = |cell, step| shape.neighbour(cell, step).map_or(OFF_THE_BOARD, |to| to as u8);
        let exits = (0..shape.cells()).map(|cell| order.moves().map(|step| exit(cell, step)));
        let duplicates = Arc::new(Duplicates::undoing(order));
        Self { estimate, duplicates, bound, exits: exits.collect(), kernel }
    }

    /// The moves worth trying from a round's boards, the first in order last.
    #[inline(always)]
    fn branches<'a>(
        &self,
        parents: &[Node<E::State>],
        branches: &'a mut [Branch; ROUND_BRANCHES],
    ) -> &'a [Branch] {
        // The next branch overwrites one that is not wanted, which saves unpredictable branches.
        let mut kept = 0;
        for (parent, node) in (0..).zip(parents) {
            let (exits, tails) =
                (self.exits[usize::from(node.blank)], self.duplicates.after(node.tail));
            for choice in [3, 2, 1, 0] {
                let (tile, tail) = (exits[usize::from(choice)], tails[usize::from(choice)]);
                branches[kept % ROUND_BRANCHES] =
                    Branch { tail, parent, choice, tile, free: node.blank };
                kept += usize::from((tile != OFF_THE_BOARD) & (tail != Duplicates::DROPPED));
            }
        }
        &branches[..kept]
    }
}

impl<E: Estimate> Explore for Tree<E> {
    type State = E::State;

    fn bound(&self) -> u32 {
        self.bound
    }

    /// All of a board's solutions have the same parity.
    fn raise_bound(&mut self, root: &mut E::State) {
        self.bound += 2;
        self.estimate.loosen(root);
    }

    fn prune(&mut self, duplicates: Arc<Duplicates>) {
        self.duplicates = duplicates;
    }

    /// A board that has used up the bound is estimated at 0.
    #[inline(always)]
    fn is_goal(&self, node: &Node<E::State>) -> bool {
        node.path.len == self.bound
    }

    fn expand(&self, stack: &mut Vec<Node<E::State>>, most: u64) -> Result<u64> {
        let (mut sieve, mut branches) =
            (self.estimate.sieve(), [Branch::default(); ROUND_BRANCHES]);
        let mut boards = 0;
        with_best_instructions(
            self.kernel,
            #[inline(always)]
            || {
                while boards < most
                    && let taken @ 1.. = self.open_boards(stack, ROUND_BOARDS)
                {
                    let first = stack.len() - taken;
                    let branches = self.branches(&stack[first..], &mut branches);
                    sieve.sift(stack, first, branches)?;
                    boards += taken as u64;
                }
                Ok(boards)
            },
        )
    }

    fn moves(&self, path: &Path) -> Vec<(u8, usize)> {
        path.choices().into_iter().map(|choice| (choice, 1)).collect()
    }

    fn confirm(&self, goal: &Node<E::State>) -> Result<()> {
        self.estimate.confirm(goal)
    }
}
