//! One iteration on many threads.
//!
//! The threads share the one stack. Each takes nodes off its top, explores them for a millisecond
//! or so, and sorts what is left back in. So all of them work near where a lone thread would be,
//! little is spent beyond the first solution, and afterwards the stack is in order again.

use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::cores::Core;
use super::{Explore, Node, Searched, Stop};
use crate::runtime::{Error, OnPanic, lock};

/// The nodes that a thread expands before it comes back to the stack.
const WORK_UNIT_NODES: u64 = 1 << 13;

struct Pool<'a, E: Explore> {
    tree: &'a E,
    threads: usize,
    shared: Mutex<SharedStack<'a, E::State>>,
    changed: Condvar,
}

struct SharedStack<'a, State> {
    stack: &'a mut Vec<Node<State>>,
    /// The threads that have nodes out.
    busy: usize,
    nodes: u64,
    /// Set when the threads are to stop.
    outcome: Option<Searched<()>>,
}

/// [`Explore::expand`], on this thread and one for each of the `helpers`. It also stops when one of
/// those must give way. `spend` hears of the nodes as they are expanded. After an error the stack
/// is of no use.
pub(super) fn expand<E: Explore>(
    tree: &E,
    stack: &mut Vec<Node<E::State>>,
    helpers: Vec<Core>,
    most: u64,
    spend: impl Fn(u64) -> Searched<()> + Sync,
) -> Searched<u64> {
    let shared = Mutex::new(SharedStack { stack, busy: 0, nodes: 0, outcome: None });
    let pool = Pool { tree, threads: 1 + helpers.len(), shared, changed: Condvar::new() };
    let work = |helper: Option<Core>| {
        let _stop = OnPanic(|| {
            lock(&pool.shared).outcome = Some(Err(Error::Cancelled.into()));
            pool.changed.notify_all();
        });
        let mut own = Vec::new();
        while pool.take(&mut own) {
            let expanded = tree.expand(&mut own, WORK_UNIT_NODES).map_err(Stop::from);
            let expanded = expanded.and_then(|nodes| spend(nodes).map(|()| nodes));
            let must_give_way = helper.as_ref().is_some_and(Core::must_give_way);
            pool.give_back(&mut own, expanded, if must_give_way { 0 } else { most });
        }
    };
    thread::scope(|scope| {
        for helper in helpers {
            // Where the system refuses a thread, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, || work(Some(helper)));
        }
        work(None);
    });
    let mut shared = lock(&pool.shared);
    shared.outcome.take().unwrap_or(Ok(())).map(|()| shared.nodes)
}

impl<E: Explore> Pool<'_, E> {
    /// Moves a share of the nodes above the first solution to `own`, or tells that it is time to
    /// stop.
    fn take(&self, own: &mut Vec<Node<E::State>>) -> bool {
        let must_wait = |shared: &mut SharedStack<E::State>| {
            shared.outcome.is_none()
                && shared.busy > 0
                && self.tree.open_nodes(shared.stack, 1) == 0
        };
        let shared = self.changed.wait_while(lock(&self.shared), must_wait);
        let shared = &mut *shared.unwrap_or_else(PoisonError::into_inner);
        let open = self.tree.open_nodes(shared.stack, usize::MAX);
        if open == 0 || shared.outcome.is_some() {
            return false;
        }
        own.extend(shared.stack.drain(shared.stack.len() - open.div_ceil(self.threads)..));
        shared.busy += 1;
        true
    }

    /// Stops all the threads after an error, or once they have expanded the `most` nodes.
    fn give_back(&self, own: &mut Vec<Node<E::State>>, expanded: Searched<u64>, most: u64) {
        let mut shared = lock(&self.shared);
        let later_first = |a: &Node<E::State>, b: &Node<E::State>| b.path.cmp_in_order(&a.path);
        if let Some(last) = own.first() {
            let sorted = shared.stack.partition_point(|node| later_first(node, last).is_lt());
            shared.stack.append(own);
            shared.stack[sorted..].sort_by(later_first);
        }
        shared.busy -= 1;
        match expanded {
            Ok(nodes) => shared.nodes += nodes,
            Err(error) => shared.outcome = Some(Err(error)),
        }
        if shared.nodes >= most {
            shared.outcome.get_or_insert(Ok(()));
        }
        self.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::ida::tree::Tree;
    use crate::engine::ida::{Heuristic, LinearConflicts};
    use crate::puzzle::{Board, NamedGoal};

    #[test]
    fn many_threads_expand_the_boards_that_one_does_and_find_its_solutions_in_order() {
        // Korf's board 13 is 46 moves from the goal. A higher bound gives more solutions to order.
        let start: Board = "3 6 5 2/10 0 15 14/1 4 13 12/9 8 11 7".parse().unwrap();
        let (shape, bound) = (start.shape(), 48);
        let goal = NamedGoal::BlankFirst.board(shape);
        let (order, kernel) = Default::default();
        let tree = Tree::new(LinearConflicts::new(&goal), shape, order, bound, kernel);
        let (mut root, estimate) = tree.heuristic.root(&start.homes(&goal)[..16], 5).unwrap();
        (estimate..bound).step_by(2).for_each(|_| tree.heuristic.raise_bound(&mut root));
        let explore = |helpers: usize| {
            let (mut stack, mut solutions, mut nodes) = (vec![Node::root(root, 5)], Vec::new(), 0);
            while !stack.is_empty() {
                let helpers = (0..helpers).map(|_| Core::extra()).collect();
                nodes += expand(&tree, &mut stack, helpers, 100_000, |_| Ok(())).unwrap();
                solutions.extend(
                    stack.pop_if(|node| tree.is_goal(node)).map(|goal| goal.path.choices()),
                );
            }
            (solutions, nodes)
        };
        let (solutions, nodes) = explore(0);
        assert!(solutions.len() > 1 && solutions.is_sorted() && nodes > 20 * WORK_UNIT_NODES);
        assert_eq!(explore(3), (solutions, nodes));
    }
}
