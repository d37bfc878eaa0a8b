//! Making moves, and following hints.

use std::time::Duration;

use crate::common::{blank_last, board, in_memory, oracle, sample, shuffled};
use tilebase::{Board, Effort, ErrorKind, NamedGoal, Notation, Solution, Solver, Tablebase};

/// The guide's route, which is held to reach the goal.
fn route(tablebase: &Tablebase, board: &Board) -> Solution {
    let route = tablebase.route(board, Effort::new(1).unwrap()).unwrap().unwrap();
    assert_eq!(oracle::replay(board, &route.moves().to_string()), Some(*tablebase.goal()));
    assert!(route.lower_bound() <= route.length());
    route
}

#[test]
fn moves_are_made_in_any_notation() {
    let start = board("1 2 3/4 5 6/7 8 0");
    let (tablebase, end) = (Solver::in_memory().goal(&start), oracle::replay(&start, "LLU"));
    for (moves, notation) in [
        ("LLU", Notation::Blank),
        ("left, left, up", Notation::Blank),
        ("RRD", Notation::Tile),
        ("R2D", Notation::SlidySim),
        ("8 7 4", Notation::Number),
    ] {
        assert_eq!(tablebase.apply(&start, moves, notation).ok(), end);
    }
    assert_eq!(tablebase.apply(&start, "", Notation::Blank).unwrap(), start);
    for (moves, why) in [
        ("LLL", "move 3 would take the blank off the left edge"),
        ("8 1", "move 2 names tile 1, which is not next to the blank"),
        ("unsolvable", "is not a list of moves"),
        ("sideways", "is not a list of moves"),
    ] {
        let error = tablebase.apply(&start, moves, Notation::Blank).unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().ends_with(why), "{error}");
    }
}

#[test]
fn neighbours_follow_the_order() {
    let goal = blank_last("3x2");
    let tablebase = Solver::in_memory().goal(&goal).with_order("RULD".parse().unwrap());
    for board in oracle::distances(&goal).keys() {
        let legal =
            "RULD".chars().filter_map(|to| Some((to.to_string(), oracle::slide(board, to)?)));
        let found = tablebase.neighbours(board).unwrap().into_iter();
        assert!(found.map(|(moves, next)| (moves.to_string(), next)).eq(legal));
    }
    assert_eq!(tablebase.neighbours(&blank_last("2x3")).unwrap_err().kind(), ErrorKind::WrongShape);
}

#[test]
fn the_guide_is_optimal_where_that_is_quick() {
    for (size, moves) in [("2x3", 99), ("4x4", 10), ("6x6", 8)] {
        let goal = blank_last(size);
        let (tablebase, known) =
            (Solver::in_memory().goal(&goal), oracle::distances_within(&goal, moves));
        for board in sample(known.keys(), 23).into_iter().chain([goal]) {
            let route = route(&tablebase, &board);
            assert_eq!((route.length(), route.is_optimal()), (known[&board], true));
        }
        let unsolvable = oracle::with_two_tiles_swapped(&goal);
        assert_eq!(tablebase.route(&unsolvable, Effort::default()).unwrap(), None);
    }
}

#[test]
fn games_that_take_turns_on_one_solver_all_arrive() {
    let solver = Solver::in_memory();
    let goals =
        [blank_last("5x5"), oracle::odd_goal(5, 5, 7), blank_last("5x5"), blank_last("2x10")];
    let deal = |(seed, goal): (u64, Board)| (goal, shuffled(&goal, seed), u32::MAX);
    let mut games = Vec::from_iter((0..).zip(goals).map(deal));
    while !games.is_empty() {
        games.retain_mut(|(goal, board, left)| {
            let route = route(&solver.goal(goal), board);
            assert!(route.length() < *left && (route.is_optimal() || route.length() > 20));
            *left = route.length();
            route.moves().first().inspect(|&&hint| *board = board.slide(hint).unwrap()).is_some()
        });
    }
}

#[test]
fn straying_costs_no_more_than_the_way_back() {
    let tablebase = in_memory("7x7");
    let start = shuffled(tablebase.goal(), 1);
    let first = route(&tablebase, &start);
    for (made, on_route) in (0..).zip(first.boards(&start)).step_by(9).take(5) {
        let (left, near) = (first.length() - made, oracle::distances_within(&on_route, 4));
        for stray in sample(near.keys(), near.len() / 2) {
            assert!(route(&tablebase, &stray).length() <= left + near[&stray]);
        }
        assert!(route(&tablebase, &on_route).length() <= left);
    }
}

#[test]
fn the_guide_answers_where_the_exact_search_gives_up() {
    // Number 17 of Korf's hundred boards, at 66 moves.
    let hard = board("15 14 0 4/11 1 6 13/7 5 8 9/3 2 10 12");
    let goal = NamedGoal::BlankFirst.board(hard.shape());
    let route = route(&Solver::in_memory().goal(&goal).with_timeout(Duration::ZERO), &hard);
    assert!(!route.is_optimal());
}
