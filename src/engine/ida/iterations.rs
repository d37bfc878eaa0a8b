//! The iterations of one search, each taken in **time slices** on a core.
//!
//! A time slice lasts a small part of a second. Only time slices count against the timeout. Between
//! them the search tells of its bound, and lets any other have the core.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::cores::Core;
use super::limits::Stopwatch;
use super::tree::Node;
use super::{
    Direction, Explore, Limits, Path, Pruner, Request, Search, Searched, Stop, Timeout, Until,
    UpperBound, workers,
};
use crate::puzzle::{Move, Moves, Order, Shape};
use crate::runtime::{Context, Error, Event, Result};

/// The nodes that are expanded between looks at the limits, and on each core in a time slice.
const CHECK_NODES: u64 = 1 << 12;
const TIME_SLICE_NODES: u64 = 1 << 19;
/// An iteration that has expanded so many is worth starting threads for.
const SHARED_ITERATION_NODES: u64 = 1 << 15;
/// Before an iteration, an upper bound gets one part in so many of the nodes so far. More effort
/// seldom shortens it.
const UPPER_BOUND_SHARE: u64 = 4;

pub(super) struct Ida<E: Explore> {
    tree: E,
    shape: Shape,
    order: Order,
    root: Node<E::State>,
    stack: Vec<Node<E::State>>,
    /// What each move of the order is called in a solution.
    names: [Move; 4],
    direction: Direction,
    pruner: Option<Arc<Pruner>>,
    /// Its whole moves. Once there is one, this iteration is the last.
    latest_solution: Option<Vec<(u8, usize)>>,
    /// The nodes expanded in the iteration before, in this one, since the last look at the limits,
    /// and since the last report.
    in_last_iteration: u64,
    in_iteration: u64,
    unchecked: u64,
    unreported: u64,
    limits: Limits,
    context: Context,
}

impl<E: Explore> Ida<E> {
    pub fn boxed(tree: E, root: E::State, request: Request) -> Result<Box<dyn Search>> {
        let Request {
            start,
            order,
            names,
            direction,
            pruner,
            lower_bound,
            mut limits,
            context,
            ..
        } = request;
        limits.timeout = limits.timeout.map(Timeout::shared);
        let mut search = Self {
            tree,
            shape: start.shape(),
            order,
            root: Node::root(root, start.blank()),
            stack: Vec::new(),
            names,
            direction,
            pruner,
            latest_solution: None,
            in_last_iteration: 0,
            in_iteration: 0,
            unchecked: 0,
            unreported: 0,
            limits,
            context,
        };
        while search.tree.bound() < lower_bound {
            search.raise_bound();
        }
        search.begin_iteration()?;
        Ok(Box::new(search))
    }

    fn raise_bound(&mut self) {
        self.tree.raise_bound(&mut self.root.state);
    }

    fn is_within_reach(&self) -> bool {
        self.limits.moves.is_none_or(|most| self.tree.bound() <= most)
    }

    fn begin_iteration(&mut self) -> Result<()> {
        let nodes = std::mem::take(&mut self.in_iteration);
        self.in_last_iteration = nodes;
        if let Some(pruner) = &self.pruner
            && let Some(automaton) = pruner.after(nodes, self.shape, self.order, &self.context)?
        {
            self.tree.set_automaton(automaton);
        }
        self.stack.push(self.root.clone());
        Ok(())
    }

    /// The next solution of this iteration.
    fn go_on_with_iteration(&mut self) -> Searched<Option<Moves>> {
        if matches!(self.limits.until, Until::IterationOf(nodes) if self.in_last_iteration >= nodes)
        {
            return Err(Stop::Due { lower_bound: self.tree.bound() });
        }
        while self.tree.open_nodes(&self.stack, 1) > 0 {
            self.take_time_slice()?;
            if self.unreported >= TIME_SLICE_NODES {
                self.unreported = 0;
                self.context.report(Event::Searching {
                    lower_bound: self.tree.bound(),
                    upper_bound: None,
                })?;
            }
        }
        let Some(goal) = self.stack.pop() else { return Ok(None) };
        self.tree.confirm(&goal)?;
        Ok(Some(self.solution(&goal.path)))
    }

    fn solution(&mut self, path: &Path) -> Moves {
        let moves = self.latest_solution.insert(self.tree.moves(path));
        let steps = |&(choice, tiles): &(u8, _)| {
            std::iter::repeat_n(self.names[usize::from(choice)], tiles)
        };
        let steps = moves.iter().flat_map(steps);
        if self.direction == Direction::Backward { steps.rev().collect() } else { steps.collect() }
    }

    /// Spends a time slice on finding an upper bound, which counts as searching.
    fn find_upper_bound(
        &self,
        upper_bound: &UpperBound,
        nodes: u64,
    ) -> Result<Option<(u32, Moves)>> {
        let _core = Core::wait_for_one(&self.context)?;
        let helpers = Core::all_idle(&self.context);
        let stopwatch = Arc::new(self.limits.timeout.as_ref().map(Timeout::start));
        let (watched, outer, lower_bound) =
            (Arc::clone(&stopwatch), self.context.clone(), self.tree.bound());
        let observer = move |_: Event<'_>| {
            let is_over = watched.iter().any(Stopwatch::has_run_out)
                || outer.report(Event::Searching { lower_bound, upper_bound: None }).is_err();
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let (observer, threads) =
            (Some(Arc::new(observer) as _), NonZeroUsize::new(1 + helpers.len()));
        match upper_bound(nodes, &Context { observer, threads, ..self.context.clone() }) {
            Err(Error::Cancelled) if stopwatch.iter().any(Stopwatch::has_run_out) => {
                Err(Error::gave_up(lower_bound))
            }
            Err(Error::NoMemory { .. }) => Ok(None),
            found => found,
        }
    }

    fn take_time_slice(&mut self) -> Searched<()> {
        let Self { tree, stack, limits, context, .. } = self;
        let _core = Core::wait_for_one(context)?;
        let stopwatch = limits.timeout.as_ref().map(Timeout::start);
        let check = || limits.check(stopwatch.as_ref(), tree.bound(), context);
        while self.unreported < TIME_SLICE_NODES && tree.open_nodes(stack, 1) > 0 {
            if self.unchecked >= CHECK_NODES {
                self.unchecked = 0;
                check()?;
            }
            let is_long =
                !crate::runtime::IN_BROWSER && self.in_iteration >= SHARED_ITERATION_NODES;
            let helpers = if is_long { Core::all_idle(context) } else { Vec::new() };
            let nodes = if helpers.is_empty() {
                tree.expand(stack, CHECK_NODES).inspect(|&nodes| limits.spend(nodes))?
            } else {
                let most = TIME_SLICE_NODES * (1 + helpers.len() as u64);
                workers::expand(tree, stack, helpers, most, |nodes| {
                    limits.spend(nodes);
                    check()
                })?
            };
            for count in [&mut self.in_iteration, &mut self.unchecked, &mut self.unreported] {
                *count += nodes;
            }
        }
        Ok(())
    }
}

impl<E: Explore> Search for Ida<E> {
    fn next_solution(&mut self) -> Searched<Option<Moves>> {
        while self.is_within_reach() {
            let solution = self.go_on_with_iteration()?;
            if self.latest_solution.is_some() {
                return Ok(solution);
            }
            self.raise_bound();
            self.begin_iteration()?;
        }
        Ok(None)
    }

    fn skip_first_move(&mut self) {
        let skipped = self.latest_solution.as_ref().and_then(|moves| moves.first());
        self.stack.retain(|node| self.tree.moves(&node.path).first() != skipped);
    }

    fn any_solution(&mut self, upper_bound: &UpperBound) -> Searched<Option<Moves>> {
        let mut best = None;
        while self.is_within_reach() {
            if let Some(path) = self.tree.look_ahead(false) {
                return Ok(Some(self.solution(&path)));
            }
            let (bound, effort) = (self.tree.bound(), self.limits.spending().1 / UPPER_BOUND_SHARE);
            if effort >= CHECK_NODES && best.as_ref().is_none_or(|&(length, _)| length > bound) {
                let found = self.find_upper_bound(upper_bound, effort)?;
                best = best.into_iter().chain(found).min_by_key(|&(length, _)| length);
            }
            if let Some((_, moves)) = best.take_if(|&mut (length, _)| length == bound) {
                return Ok(Some(moves));
            }
            // A solution that is known already needs no looking for.
            let is_wanted = best.as_ref().is_none_or(|&(length, _)| length > bound + 2);
            self.tree.look_ahead(is_wanted && effort >= CHECK_NODES);
            if let found @ Some(_) = self.go_on_with_iteration()? {
                return Ok(found);
            }
            self.raise_bound();
            self.begin_iteration()?;
        }
        Ok(None)
    }
}
