//! Short solutions for any board, without the proof that they are shortest.
//!
//! A beam search follows the boards that [`score`] likes best, and nearly always reaches the goal.
//! Where it stalls, [`peel`] puts an outer row or column in place by searches that cannot fail, and
//! the beam goes on with the smaller board. So every board is solved, whatever the score says.
//!
//! In a variant it is the same beam. Its children are the metric's moves, and the score takes a
//! tile's home to be the nearest cell of its colour. Where one whole board is needed, to start from
//! or to peel towards, [`target`] chooses it.
//!
//! All arithmetic is on integers and all work is counted in boards, so the moves are the same on
//! every machine.

mod attempt;
mod effort;
mod layers;
mod method;
mod pairs;
mod peel;
mod score;
mod target;
mod terms;
#[cfg(test)]
mod tests;
mod trail;
#[cfg(test)]
mod training;

pub use effort::Effort;
pub(crate) use method::short_solution;
