//! Which end a search starts from.
//!
//! A solution that is played backward leads from the goal to the board, so both searches prove the
//! same distance. One tree is often half the size of the other.

use crate::engine::ida::Request;
use crate::puzzle::Symmetry;
use crate::runtime::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    /// From the board to the goal, which alone finds the solutions in order.
    Forward,
    /// Forward, unless the other way is known to be cheaper.
    Either,
    /// The request's start is the question's goal, and its solutions are turned round.
    Backward,
}

/// The request for the direction whose `plan` costs least, [oriented](Request::oriented), and that
/// plan.
pub(super) fn cheaper<Plan: Send>(
    request: Request,
    plan: impl Fn(&Request) -> Result<(f32, Plan)> + Sync,
) -> Result<(Request, Plan)> {
    let forward = request.oriented();
    let backward = (forward.direction == Direction::Either).then(|| backward(&forward));
    let context = forward.context.clone();
    let requests = [forward].into_iter().chain(backward);
    let mut plans = Vec::from_iter(requests.map(|request| (request, None)));
    context.for_each(plans.iter_mut(), |(request, planned)| {
        plan(request).map(|plan| *planned = Some(plan))
    })?;
    let plans = plans.into_iter().filter_map(|(request, planned)| Some((request, planned?)));
    let cheaper = plans.min_by(|(_, (one, _)), (_, (other, _))| one.total_cmp(other));
    let (request, (_, plan)) = cheaper.expect("there is a forward plan");
    Ok((request, plan))
}

/// It has the order of `forward`, so that the two share their move pruning.
fn backward(forward: &Request) -> Request {
    let (symmetry, order) = (Symmetry::for_goal(&forward.start), forward.order.moves());
    let mut names = order;
    for (step, name) in order.into_iter().zip(forward.names) {
        let place = order.iter().position(|&other| other == symmetry.step(step));
        names[place.expect("an order has every move")] = name.opposite();
    }
    let (start, goal) = (symmetry.board(&forward.goal), symmetry.board(&forward.start));
    Request { start, goal, names, direction: Direction::Backward, ..forward.clone() }
}
