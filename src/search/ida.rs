//! The search itself, on an explicit stack so that it can pause at each solution.

use std::time::Instant;

use super::{Estimate, Limits, Search};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Move, Moves, Shape};
use crate::work::{Context, Event};

/// The nodes between looks at the limits, and between reports.
const NODES_PER_CHECK: u64 = 1 << 12;
const NODES_PER_REPORT: u64 = 1 << 20;

/// A move of the blank from some cell.
#[derive(Clone, Copy)]
struct Exit {
    /// What the move is called in a solution.
    name: Move,
    to: u8,
}

/// A board on the current path, and its children that are within the bound.
struct Frame<Node> {
    blank: u8,
    children: [Child<Node>; 4],
    len: u8,
    /// How many of the children have been entered.
    entered: u8,
}

#[derive(Clone, Copy)]
struct Child<Node> {
    node: Node,
    exit: Exit,
    is_goal: bool,
}

/// IDA* from one board that can reach its goal.
pub(crate) struct Ida<E: Estimate> {
    estimate: E,
    start: Board,
    start_homes: [u8; Shape::MAX_CELLS],
    root: E::Node,
    /// For each cell, its moves in the order to try them.
    exits: Vec<([Exit; 4], usize)>,
    /// The board at the end of the current path.
    homes: [u8; Shape::MAX_CELLS],
    /// A frame for each move that the bound allows; the first `depth` are the current path.
    frames: Vec<Frame<E::Node>>,
    depth: usize,
    /// No solution is shorter.
    bound: u32,
    state: State,
    nodes: u64,
    limits: Limits,
    context: Context,
}

#[derive(PartialEq)]
enum State {
    Unstarted,
    /// Within a pass, with no solution yet.
    Deepening,
    /// Within the last pass: the bound is the distance.
    Solved,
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
        let (root, bound) = estimate.root(&homes[..shape.cells()], start.blank())?;
        let exits = (0..shape.cells()).map(|cell| {
            let (mut exits, mut len) = ([Exit::NONE; 4], 0);
            for (step, name) in order {
                if let Some(to) = shape.neighbour(cell, step) {
                    exits[len] = Exit { name, to: to as u8 };
                    len += 1;
                }
            }
            (exits, len)
        });
        Ok(Self {
            estimate,
            start: *start,
            start_homes: homes,
            root,
            exits: exits.collect(),
            homes,
            frames: Vec::new(),
            depth: 0,
            bound,
            state: State::Unstarted,
            nodes: 0,
            limits,
            context: context.clone(),
        })
    }

    fn begin_pass(&mut self) -> Result<()> {
        self.frames.resize_with(self.bound as usize, Frame::empty);
        self.homes = self.start_homes;
        self.push(self.root, self.start.blank() as u8, u8::MAX)
    }

    /// Adds the current board to the path. The blank came from cell `previous`.
    #[inline(always)]
    fn push(&mut self, node: E::Node, blank: u8, previous: u8) -> Result<()> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.check_limits()?;
        }
        let frame = &mut self.frames[self.depth];
        self.depth += 1;
        let (exits, len) = &self.exits[usize::from(blank)];
        let mut begun = 0;
        for &exit in exits[..*len].iter().filter(|exit| exit.to != previous) {
            let child = &mut frame.children[begun];
            child.node = self
                .estimate
                .child(&node, &self.homes, exit.to.into(), blank.into());
            child.exit = exit;
            begun += 1;
        }
        let (moves_left, mut kept) = (self.bound - self.depth as u32, 0);
        for at in 0..begun {
            let mut child = frame.children[at];
            let estimate = self.estimate.settle(&mut child.node)?;
            child.is_goal = estimate == 0;
            frame.children[kept] = child;
            kept += usize::from(estimate <= moves_left);
        }
        (frame.blank, frame.len, frame.entered) = (blank, kept as u8, 0);
        Ok(())
    }

    #[inline]
    fn pop(&mut self) {
        self.depth -= 1;
        if let [.., parent, frame] = &self.frames[..=self.depth] {
            self.homes.swap(parent.blank.into(), frame.blank.into());
        }
    }

    /// Goes on with the current pass, to its next solution or its end.
    fn resume(&mut self) -> Result<Option<Moves>> {
        while self.depth > 0 {
            let frame = &mut self.frames[self.depth - 1];
            if frame.entered == frame.len {
                self.pop();
                continue;
            }
            let (child, blank) = (frame.children[usize::from(frame.entered)], frame.blank);
            frame.entered += 1;
            if child.is_goal {
                let path = self.frames[..self.depth].iter();
                let names =
                    path.map(|frame| frame.children[usize::from(frame.entered) - 1].exit.name);
                return Ok(Some(names.collect()));
            }
            self.homes.swap(blank.into(), child.exit.to.into());
            self.push(child.node, child.exit.to, blank)?;
        }
        Ok(None)
    }

    #[cold]
    fn check_limits(&self) -> Result<()> {
        let lower_bound = self.bound;
        if self.limits.nodes.is_some_and(|nodes| self.nodes >= nodes)
            || self
                .limits
                .deadline
                .is_some_and(|end| Instant::now() >= end)
        {
            return Err(Error::GaveUp { lower_bound });
        }
        if self.nodes.is_multiple_of(NODES_PER_REPORT) {
            self.context.report(Event::Searching { lower_bound })?;
        }
        Ok(())
    }
}

impl<E: Estimate + Send> Search for Ida<E>
where
    E::Node: Send,
{
    fn next_solution(&mut self) -> Result<Option<Moves>> {
        if self.state == State::Unstarted {
            if self.bound == 0 {
                self.state = State::Solved;
                return Ok(Some(Moves::default()));
            }
            self.state = State::Deepening;
            self.begin_pass()?;
        }
        loop {
            let solution = self.resume()?;
            if solution.is_some() || self.state == State::Solved {
                self.state = State::Solved;
                return Ok(solution);
            }
            // All of a board's solutions have the same parity.
            self.bound += 2;
            self.begin_pass()?;
        }
    }

    fn skip_first_move(&mut self) {
        while self.depth > 1 {
            self.pop();
        }
    }
}

impl Exit {
    const NONE: Self = Self {
        name: Move::Up,
        to: 0,
    };
}

impl<Node: Copy + Default> Frame<Node> {
    fn empty() -> Self {
        let child = Child {
            node: Node::default(),
            exit: Exit::NONE,
            is_goal: false,
        };
        Self {
            blank: 0,
            children: [child; 4],
            len: 0,
            entered: 0,
        }
    }
}
