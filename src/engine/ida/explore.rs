//! What the passes and the threads need of a search's boards, whatever its rules.

use std::sync::Arc;

use super::{Duplicates, Node, Path};
use crate::runtime::error::Result;

/// The boards of one pass, which all its threads explore. They wait on a stack, in the order of a
/// depth-first search.
pub(crate) trait Explore: Send + Sync + 'static {
    /// A board, and what is known of it.
    type State: Copy + Send;

    /// No solution is shorter.
    fn bound(&self) -> u32;

    /// Goes on to the next length that a solution can have.
    fn raise_bound(&mut self, root: &mut Self::State);

    /// Leaves these strings of moves out of later passes.
    fn prune(&mut self, duplicates: Arc<Duplicates>);

    fn is_goal(&self, node: &Node<Self::State>) -> bool;

    /// Expands about so many boards, or until the stack is empty or has a solution on top, and
    /// tells how many.
    fn expand(&self, stack: &mut Vec<Node<Self::State>>, most: u64) -> Result<u64>;

    /// Each whole move's place in the order, and the tiles that it slides.
    fn moves(&self, path: &Path) -> Vec<(u8, usize)>;

    /// Fails if only a wrong table has made this board a goal.
    fn confirm(&self, _: &Node<Self::State>) -> Result<()> {
        Ok(())
    }

    /// How many boards lie above the first solution on a stack, up to `most`.
    #[inline(always)]
    fn open_boards(&self, stack: &[Node<Self::State>], most: usize) -> usize {
        stack.iter().rev().take(most).take_while(|node| !self.is_goal(node)).count()
    }
}
