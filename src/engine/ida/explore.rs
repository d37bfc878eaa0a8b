//! What the iterations and the threads need of a search's nodes, whatever its rules.

use std::sync::Arc;

use super::{Automaton, Node, Path};
use crate::runtime::Result;

/// The nodes of one iteration, which all its threads explore. They wait on a stack, in the order of
/// a depth-first search.
pub(crate) trait Explore: Send + Sync + 'static {
    /// A board, and what is known of it.
    type State: Copy + Send;

    /// No solution is shorter.
    fn bound(&self) -> u32;

    /// Goes on to the next length that a solution can have.
    fn raise_bound(&mut self, root: &mut Self::State);

    /// Leaves these sequences of moves out of later iterations.
    fn set_automaton(&mut self, automaton: Arc<Automaton>);

    fn is_goal(&self, node: &Node<Self::State>) -> bool;

    /// Expands about so many nodes, or until the stack is empty or has a solution on top, and
    /// tells how many.
    fn expand(&self, stack: &mut Vec<Node<Self::State>>, most: u64) -> Result<u64>;

    /// Says whether to [look ahead](super::look_ahead) from now on, and gives the solution that doing
    /// so has found.
    fn look_ahead(&mut self, _is_wanted: bool) -> Option<Path> {
        None
    }

    /// Each whole move's place in the order, and the tiles that it slides.
    fn moves(&self, path: &Path) -> Vec<(u8, usize)>;

    /// Fails if only a wrong table has made this board a goal.
    fn confirm(&self, _: &Node<Self::State>) -> Result<()> {
        Ok(())
    }

    /// How many nodes lie above the first solution on a stack, up to `most`.
    #[inline(always)]
    fn open_nodes(&self, stack: &[Node<Self::State>], most: usize) -> usize {
        stack.iter().rev().take(most).take_while(|node| !self.is_goal(node)).count()
    }
}
