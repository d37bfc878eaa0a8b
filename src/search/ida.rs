//! The search itself, on an explicit stack so that it can pause at each solution.
//!
//! Looking up an estimate is a long wait for memory. So each round replaces not just the top board
//! of the stack with its children, but the top few, and all their waits overlap. The stack stays in
//! the order of a depth-first search, and a solution is handed out only when it is on top.

use super::path::Path;
use super::{Estimate, Limits, MAX_VIEWS, Search, Stopwatch};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Move, Moves};
use crate::work::{Context, Event};

/// The boards that are expanded together.
const ROUND_BOARDS: usize = 32;
/// The rounds between looks at the limits, and between reports.
const ROUNDS_PER_CHECK: u64 = 1 << 7;
const ROUNDS_PER_REPORT: u64 = 1 << 15;

/// A move of the blank from some cell.
#[derive(Clone, Copy, Default)]
struct Exit {
    /// The move's place in the order.
    rank: u8,
    to: u8,
}

/// A board that is within the bound.
#[derive(Clone)]
struct Node<State> {
    state: State,
    path: Path,
    blank: u8,
    /// The cell that the blank came from, and need not go back to.
    previous: u8,
    is_goal: bool,
}

/// A move from one of a round's boards, until it proves to be within the bound or not.
#[derive(Clone, Copy, Default)]
struct Child<Probe> {
    probes: [Probe; MAX_VIEWS],
    parent: u8,
    exit: Exit,
    is_goal: bool,
    is_within: bool,
}

/// IDA* from one board that can reach its goal.
pub(crate) struct Ida<E: Estimate> {
    estimate: E,
    root: Node<E::State>,
    /// What each move of the order is called in a solution.
    names: [Move; 4],
    /// For each cell, its moves in the reverse of the order.
    exits: Vec<Vec<Exit>>,
    stack: Vec<Node<E::State>>,
    /// The current round's boards and their moves. They are here to save allocating.
    parents: Vec<Node<E::State>>,
    children: Vec<Child<E::Probe>>,
    /// No solution is shorter.
    bound: u32,
    /// Once there is one, the bound is the distance and this pass is the last.
    latest_solution: Option<Moves>,
    rounds: u64,
    limits: Limits,
    context: Context,
}

impl<E: Estimate> Ida<E> {
    /// `order` has the moves to try, each with its name in the solutions.
    pub fn new(
        estimate: E,
        (start, goal): (&Board, &Board),
        order: [(Move, Move); 4],
        limits: Limits,
        context: &Context,
    ) -> Result<Self> {
        let (shape, homes) = (start.shape(), start.homes(goal));
        let (state, bound) = estimate.root(&homes[..shape.cells()], start.blank())?;
        let exits_of = |cell| {
            let exit = |rank: u8| {
                let to = shape.neighbour(cell, order[usize::from(rank)].0)? as u8;
                Some(Exit { rank, to })
            };
            (0..4).rev().filter_map(exit).collect()
        };
        let root = Node {
            state,
            path: Path::default(),
            blank: start.blank() as u8,
            previous: u8::MAX,
            is_goal: bound == 0,
        };
        Ok(Self {
            estimate,
            stack: vec![root.clone()],
            root,
            names: order.map(|(_, name)| name),
            exits: (0..shape.cells()).map(exits_of).collect(),
            parents: Vec::new(),
            children: vec![Child::default(); 4 * ROUND_BOARDS],
            bound,
            latest_solution: None,
            rounds: 0,
            limits,
            context: context.clone(),
        })
    }

    /// Replaces the top boards, down to any solution, with their children within the bound.
    fn round(&mut self) -> Result<()> {
        let top = self.stack.iter().rev().take(ROUND_BOARDS);
        let taken = top.take_while(|node| !node.is_goal).count();
        self.parents.clear();
        self.parents.extend(self.stack.drain(self.stack.len() - taken..));
        let (estimate, parents, children) =
            (&self.estimate, &self.parents[..], &mut self.children[..]);

        // The next child overwrites one that is not wanted, which saves unpredictable branches.
        let mut kept = 0;
        for (number, parent) in parents.iter().enumerate() {
            for &exit in &self.exits[usize::from(parent.blank)] {
                (children[kept].parent, children[kept].exit) = (number as u8, exit);
                kept += usize::from(exit.to != parent.previous);
            }
        }
        for view in 0..estimate.views() {
            for child in &mut children[..kept] {
                let parent = &parents[usize::from(child.parent)];
                let (tile, blank) = (child.exit.to.into(), parent.blank.into());
                child.probes[view] = estimate.probe(view, &parent.state, tile, blank);
            }
            for child in &mut children[..kept] {
                let parent = &parents[usize::from(child.parent)];
                let moves_left = estimate.settle(view, &parent.state, &mut child.probes[view])?;
                child.is_goal = moves_left == 0;
                child.is_within = parent.path.len + 1 + moves_left <= self.bound;
            }
            for at in 0..std::mem::take(&mut kept) {
                let child = children[at];
                children[kept] = child;
                kept += usize::from(child.is_within);
            }
        }
        self.stack.extend(children[..kept].iter().map(|child| {
            let parent = &parents[usize::from(child.parent)];
            let (tile, blank) = (child.exit.to.into(), parent.blank.into());
            Node {
                state: estimate.child(&parent.state, &child.probes, tile, blank),
                path: parent.path.then(self.names[usize::from(child.exit.rank % 4)]),
                blank: child.exit.to,
                previous: parent.blank,
                is_goal: child.is_goal,
            }
        }));
        Ok(())
    }

    #[cold]
    fn check_limits(&self) -> Result<()> {
        let (lower_bound, boards) = (self.bound, self.rounds * ROUND_BOARDS as u64);
        if self.limits.boards.is_some_and(|limit| boards >= limit)
            || self.limits.stopwatch.as_ref().is_some_and(Stopwatch::has_run_out)
        {
            return Err(Error::GaveUp { lower_bound });
        }
        if self.rounds.is_multiple_of(ROUNDS_PER_REPORT) {
            self.context.report(Event::Searching { lower_bound })?;
        }
        Ok(())
    }
}

impl<E: Estimate> Search for Ida<E> {
    fn next_solution(&mut self) -> Result<Option<Moves>> {
        while self.limits.moves.is_none_or(|most| self.bound <= most) {
            if let Some(goal) = self.stack.pop_if(|node| node.is_goal) {
                self.latest_solution = Some(goal.path.moves());
                return Ok(self.latest_solution.clone());
            }
            if self.stack.is_empty() {
                if self.latest_solution.is_some() {
                    return Ok(None);
                }
                // All of a board's solutions have the same parity.
                self.bound += 2;
                self.stack.push(self.root.clone());
                continue;
            }
            self.rounds += 1;
            if self.rounds.is_multiple_of(ROUNDS_PER_CHECK) {
                self.check_limits()?;
            }
            self.round()?;
        }
        Ok(None)
    }

    fn skip_first_move(&mut self) {
        let skipped = self.latest_solution.as_ref().and_then(|moves| moves.first());
        self.stack.retain(|node| node.path.moves().first() != skipped);
    }
}
