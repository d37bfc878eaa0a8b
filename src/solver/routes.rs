//! The solutions that are being followed.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::Tablebase;
use crate::puzzle::{Board, Move, Rules, Solution};
use crate::runtime::lock;

/// A few megabytes at most, which take far less time to look through than a search does.
const REMEMBERED: usize = 1000;

/// The most recently followed first.
#[derive(Default)]
pub(super) struct Routes(Mutex<VecDeque<Route>>);

struct Route {
    goal: Board,
    rules: Rules,
    start: Board,
    solution: Solution,
}

impl Routes {
    pub(super) fn remember(&self, tablebase: &Tablebase, start: &Board, solution: &Solution) {
        let mut routes = lock(&self.0);
        routes.truncate(REMEMBERED - 1);
        let (goal, rules) = (*tablebase.goal(), tablebase.rules().clone());
        routes.push_front(Route { goal, rules, start: *start, solution: solution.clone() });
    }

    /// The shortest solution that joins a route of this `tablebase` and follows it. `way_to` gives
    /// the steps to each board where a route may be joined.
    pub(super) fn join<'a>(
        &self,
        tablebase: &Tablebase,
        way_to: impl Fn(&Board) -> Option<&'a [Move]>,
    ) -> Option<Solution> {
        let (mut routes, way_to) = (lock(&self.0), &way_to);
        let is_own =
            |route: &Route| (&route.goal, &route.rules) == (tablebase.goal(), tablebase.rules());
        let joins = routes.iter().enumerate().filter(|(_, route)| is_own(route)).flat_map(
            |(place, Route { start, solution, .. })| {
                let boards = (0..).zip(solution.boards(start));
                boards
                    .filter_map(move |(made, board)| Some((place, solution, made, way_to(&board)?)))
            },
        );
        let (place, solution, made, way) = joins.min_by_key(|&(_, solution, made, way)| {
            (solution.metric().length(way) + solution.length() - made, !solution.is_optimal())
        })?;
        let (metric, rest) = (solution.metric(), solution.each_move().skip(made as usize));
        // No move brings the goal nearer by more than one.
        let bound = solution.lower_bound().saturating_sub(made + metric.length(way));
        let moves = way.iter().chain(rest.flatten()).copied().collect();
        routes.make_contiguous()[..=place].rotate_right(1);
        Some(Solution::bounded(moves, metric, bound))
    }
}
