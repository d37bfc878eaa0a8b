//! Expanding nodes, on an explicit stack so that a search can pause, and be shared.
//!
//! Looking up an estimate is a long wait for memory. So each **batch** replaces not just the top
//! node of the stack with its children, but the top few, and all their waits overlap. The stack
//! stays in the order of a depth-first search, and a solution is handed out only when it is on top.

use std::mem::take;
use std::sync::Arc;

use super::automaton::Automaton;
use super::look_ahead::LookAhead;
use super::path::Path;
use super::{Explore, Filter, Heuristic};
use crate::engine::storage::prefetch;
use crate::puzzle::{Order, Shape};
use crate::runtime::{Kernel, Result, with_kernel};

/// The nodes that are expanded together.
const BATCH_NODES: usize = 64;
/// The most successors that a batch can have.
pub(super) const BATCH_SUCCESSORS: usize = 4 * BATCH_NODES;

/// A board that is within the bound.
#[derive(Clone)]
pub(crate) struct Node<State> {
    pub state: State,
    pub path: Path,
    /// What [`Automaton`] remembers of the path.
    pub automaton_state: u32,
    pub blank: u8,
}

/// A move from one of a batch's nodes.
#[derive(Clone, Copy, Default)]
pub(super) struct Successor {
    automaton_state: u32,
    /// A byte each for the move's place in the order, the parent, and the two cells. As one word,
    /// they take one store.
    bytes: u32,
}

impl Successor {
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
        Self { state, path: Path::default(), automaton_state: Automaton::START, blank: blank as u8 }
    }
}

/// The nodes of one iteration of the standard puzzle.
pub(super) struct Tree<E> {
    pub heuristic: E,
    automaton: Arc<Automaton>,
    bound: u32,
    /// For each cell of the blank, each move of the order. One that leaves the board is dropped.
    exits: Vec<[Successor; 4]>,
    kernel: Kernel,
    ahead: Option<LookAhead>,
}

impl<E: Heuristic> Tree<E> {
    pub fn new(heuristic: E, shape: Shape, order: Order, bound: u32, kernel: Kernel) -> Self {
        let exit = |cell: usize, choice: usize| match shape.neighbour(cell, order.moves()[choice]) {
            Some(to) => Successor {
                automaton_state: 0,
                bytes: u32::from_le_bytes([choice, 0, to, cell].map(|byte| byte as u8)),
            },
            None => Successor { automaton_state: Automaton::DROPPED, bytes: 0 },
        };
        let exits = (0..shape.cells()).map(|cell| std::array::from_fn(|choice| exit(cell, choice)));
        let automaton = Arc::new(Automaton::undoing(order));
        Self { heuristic, automaton, bound, exits: exits.collect(), kernel, ahead: None }
    }

    /// [`Explore::expand`] for states that fit any `bound`. Each new node at the `depth` is also
    /// copied to a list.
    #[inline(never)]
    pub fn expand_within(
        &self,
        bound: u32,
        stack: &mut Vec<Node<E::State>>,
        most: u64,
        (depth, at_depth): (u32, &mut Vec<Node<E::State>>),
    ) -> Result<u64> {
        let is_open = |node: &&Node<E::State>| node.path.len < bound;
        let (mut filter, mut successors) =
            (self.heuristic.filter(), [Successor::default(); BATCH_SUCCESSORS]);
        let (mut children, mut paths, mut nodes) = (Vec::new(), Vec::new(), 0);
        with_kernel!(self.kernel, {
            while nodes < most
                && let taken @ 1.. =
                    stack.iter().rev().take(BATCH_NODES).take_while(is_open).count()
            {
                let first = stack.len() - taken;
                let successors = self.successors(&stack[first..], &mut successors);
                let parents = &stack[first..];
                let children = room(&mut children, successors.len(), parents[0].state);
                for (child, successor) in children.iter_mut().zip(successors) {
                    *child = parents[successor.parent()].state;
                }
                let kept = filter.prune(children, successors)?;
                paths.clear();
                paths.extend(stack[first..].iter_mut().map(|node| take(&mut node.path)));
                // Writing over a board copies its state once, where pushing one would twice.
                stack.resize(first + kept.len(), stack[first].clone());
                for (node, &nth) in stack[first..].iter_mut().zip(kept) {
                    let successor = successors[usize::from(nth)];
                    node.state = children[usize::from(nth)];
                    node.path = paths[successor.parent()].then(successor.choice());
                    (node.automaton_state, node.blank) =
                        (successor.automaton_state, successor.cells()[0]);
                    prefetch(
                        bytemuck::bytes_of(self.automaton.after(successor.automaton_state)),
                        0,
                    );
                    if node.path.len == depth {
                        at_depth.push(node.clone());
                    }
                }
                nodes += taken as u64;
            }
            Ok(nodes)
        })
    }

    /// The moves worth trying from a batch's nodes, the first in order last.
    #[inline(always)]
    fn successors<'a>(
        &self,
        parents: &[Node<E::State>],
        successors: &'a mut [Successor; BATCH_SUCCESSORS],
    ) -> &'a [Successor] {
        // The next successor overwrites one that is not wanted, which saves unpredictable jumps.
        let mut kept = 0;
        for (parent, node) in (0..).zip(parents) {
            let (exits, automaton_states) =
                (&self.exits[usize::from(node.blank)], self.automaton.after(node.automaton_state));
            for choice in [3, 2, 1, 0] {
                let (exit, automaton_state) = (exits[choice], automaton_states[choice]);
                let successor = Successor {
                    automaton_state: exit.automaton_state | automaton_state,
                    bytes: exit.bytes | parent << 8,
                };
                successors[kept % BATCH_SUCCESSORS] = successor;
                kept += usize::from(successor.automaton_state != Automaton::DROPPED);
            }
        }
        &successors[..kept]
    }
}

impl<E: Heuristic> Explore for Tree<E> {
    type State = E::State;

    fn bound(&self) -> u32 {
        self.bound
    }

    /// All of a board's solutions have the same parity.
    fn raise_bound(&mut self, root: &mut E::State) {
        self.bound += 2;
        self.heuristic.raise_bound(root);
    }

    fn set_automaton(&mut self, automaton: Arc<Automaton>) {
        self.automaton = automaton;
    }

    /// A board that has used up the bound is estimated at 0.
    #[inline(always)]
    fn is_goal(&self, node: &Node<E::State>) -> bool {
        node.path.len == self.bound
    }

    fn expand(&self, stack: &mut Vec<Node<E::State>>, most: u64) -> Result<u64> {
        match &self.ahead {
            Some(ahead) if ahead.is_looking() => ahead.expand(self, stack, most),
            _ => self.expand_within(self.bound, stack, most, (0, &mut Vec::new())),
        }
    }

    fn look_ahead(&mut self, is_wanted: bool) -> Option<Path> {
        std::mem::replace(&mut self.ahead, is_wanted.then(LookAhead::default))?.into_solution()
    }

    fn moves(&self, path: &Path) -> Vec<(u8, usize)> {
        path.choices().into_iter().map(|choice| (choice, 1)).collect()
    }

    fn confirm(&self, goal: &Node<E::State>) -> Result<()> {
        self.heuristic.confirm(goal)
    }
}

/// The first `len` items of a list that only grows, so that a batch seldom allocates or fills one.
#[inline(always)]
pub(super) fn room<T: Copy>(items: &mut Vec<T>, len: usize, filler: T) -> &mut [T] {
    if items.len() < len {
        items.resize(len, filler);
    }
    &mut items[..len]
}
