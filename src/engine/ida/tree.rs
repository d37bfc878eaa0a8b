//! Expanding boards, on an explicit stack so that a search can pause, and be shared.
//!
//! Looking up an estimate is a long wait for memory. So each **round** replaces not just the top
//! board of the stack with its children, but the top few, and all their waits overlap. The stack
//! stays in the order of a depth-first search, and a solution is handed out only when it is on top.

use std::mem::take;
use std::sync::Arc;

use super::duplicates::Duplicates;
use super::path::Path;
use super::{Estimate, Explore, Sieve};
use crate::engine::storage::prefetch;
use crate::puzzle::{Order, Shape};
use crate::runtime::error::Result;
use crate::runtime::{Kernel, with_best_instructions};

/// The boards that are expanded together.
const ROUND_BOARDS: usize = 64;
/// The most branches that a round can have.
pub(super) const ROUND_BRANCHES: usize = 4 * ROUND_BOARDS;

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
    /// A byte each for the move's place in the order, the parent, and the two cells. As one word,
    /// they take one store.
    bytes: u32,
}

impl Branch {
    #[inline(always)]
    fn choice(self) -> u8 {
        self.bytes as u8
    }

    #[inline(always)]
    fn parent(self) -> usize {
        usize::from((self.bytes >> 8) as u8)
    }

    /// The cell of the tile that moves, and the one that it moves to.
    #[inline(always)]
    pub fn cells(self) -> [u8; 2] {
        ((self.bytes >> 16) as u16).to_le_bytes()
    }
}

impl<State: Copy> Node<State> {
    pub fn root(state: State, blank: usize) -> Self {
        Self { state, path: Path::default(), tail: Duplicates::START, blank: blank as u8 }
    }
}

/// The boards of one pass, under the plain rules.
pub(super) struct Tree<E> {
    pub estimate: E,
    duplicates: Arc<Duplicates>,
    bound: u32,
    /// For each cell of the blank, each move of the order. One that leaves the board is dropped.
    exits: Vec<[Branch; 4]>,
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
        let exit = |cell: usize, choice: usize| match shape.neighbour(cell, order.moves()[choice]) {
            Some(to) => Branch {
                tail: 0,
                bytes: u32::from_le_bytes([choice, 0, to, cell].map(|byte| byte as u8)),
            },
            None => Branch { tail: Duplicates::DROPPED, bytes: 0 },
        };
        let exits = (0..shape.cells()).map(|cell| std::array::from_fn(|choice| exit(cell, choice)));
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
                (&self.exits[usize::from(node.blank)], self.duplicates.after(node.tail));
            for choice in [3, 2, 1, 0] {
                let (exit, tail) = (exits[choice], tails[choice]);
                let branch = Branch { tail: exit.tail | tail, bytes: exit.bytes | parent << 8 };
                branches[kept % ROUND_BRANCHES] = branch;
                kept += usize::from(branch.tail != Duplicates::DROPPED);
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
        let (mut children, mut paths, mut boards) = (Vec::new(), Vec::new(), 0);
        with_best_instructions(
            self.kernel,
            #[inline(always)]
            || {
                while boards < most
                    && let taken @ 1.. = self.open_boards(stack, ROUND_BOARDS)
                {
                    let first = stack.len() - taken;
                    let branches = self.branches(&stack[first..], &mut branches);
                    let parents = &stack[first..];
                    let children = room(&mut children, branches.len(), parents[0].state);
                    for (child, branch) in children.iter_mut().zip(branches) {
                        *child = parents[branch.parent()].state;
                    }
                    let kept = sieve.sift(children, branches)?;
                    paths.clear();
                    paths.extend(stack[first..].iter_mut().map(|node| take(&mut node.path)));
                    // Writing over a board copies its state once, where pushing one would twice.
                    stack.resize(first + kept.len(), stack[first].clone());
                    for (node, &nth) in stack[first..].iter_mut().zip(kept) {
                        let branch = branches[usize::from(nth)];
                        node.state = children[usize::from(nth)];
                        node.path = paths[branch.parent()].then(branch.choice());
                        (node.tail, node.blank) = (branch.tail, branch.cells()[0]);
                        prefetch(bytemuck::bytes_of(self.duplicates.after(branch.tail)), 0);
                    }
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

/// The first `len` items of a list that only grows, so that a round seldom allocates or fills one.
#[inline(always)]
pub(super) fn room<T: Copy>(items: &mut Vec<T>, len: usize, filler: T) -> &mut [T] {
    if items.len() < len {
        items.resize(len, filler);
    }
    &mut items[..len]
}
