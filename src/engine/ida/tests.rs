//! IDA*, with every estimate, against the full tables of small shapes and the naive search.

use std::path::Path;
use std::sync::Arc;

use super::automaton::Automaton;
use super::patterns::PatternSums;
use super::tree::Tree;
use super::*;
use crate::engine::pattern::{Catalogues, Collection, PatternTable};
use crate::engine::storage::{Identity, Table};
use crate::puzzle::{Board, Move, NamedGoal, Order, Symmetry};
use crate::runtime::Context;
use crate::solver::Solver;
use crate::{Scramble, oracle};

/// Korf's board 2, which is 55 moves from the blank-first goal.
const KORF_2: &str = "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6";

/// A collection for a goal, with its tables.
struct Patterns(Arc<Collection>, Vec<Arc<PatternTable>>);

impl Patterns {
    fn new(goal: &Board, size: usize, most_tables: usize) -> Self {
        let goal = Symmetry::for_goal(goal).board(goal);
        let collection =
            Collection::of_compact_groups(goal.shape(), goal.blank(), size, most_tables);
        let tables = built(collection.tables());
        Self(Arc::new(collection), tables)
    }

    fn search(&self, request: Request) -> Box<dyn Search> {
        request.with_tables(&self.0, &self.1).unwrap()
    }
}

fn built(tables: &[Identity]) -> Vec<Arc<PatternTable>> {
    let table = |&identity| {
        let draft = PatternTable::draft(identity, &Context::default()).unwrap();
        let image = draft.to_image(Path::new("pattern"), &Context::default()).unwrap();
        Arc::new(PatternTable::from_image(image).unwrap())
    };
    tables.iter().map(table).collect()
}

fn request(start: &Board, goal: &Board, order: Order) -> Request {
    Request::new(*start, *goal, order, Context::default())
}

fn all_solutions(mut search: Box<dyn Search>) -> Vec<Moves> {
    std::iter::from_fn(|| search.next_solution().unwrap()).collect()
}

fn all_orders() -> impl Iterator<Item = Order> + Clone {
    let moves = |number: usize| std::array::from_fn(|at| Move::ALL[number >> (2 * at) & 3]);
    (0..256).filter_map(move |number| Order::new(moves(number)).ok())
}

#[test]
fn every_estimate_lists_what_a_full_table_lists() {
    let (solver, mut orders) = (Solver::in_memory(), all_orders().cycle());
    for (rows, cols, size) in [(2, 3, 3), (3, 2, 3), (2, 4, 4), (4, 2, 3), (3, 3, 4), (2, 5, 6)] {
        for goal in (0..rows * cols).map(|blank| oracle::odd_goal(rows, cols, blank)) {
            let patterns = Patterns::new(&goal, size, 11);
            for board in solver.goal(&goal).scramble(&Scramble::new(10, 1)).unwrap() {
                let order = orders.next().unwrap();
                let (full, request) =
                    (solver.goal(&goal).with_order(order), request(&board, &goal, order));
                let all = full.solutions(&board).unwrap();
                let expected = Vec::from_iter(all.map(|found| found.unwrap().moves().clone()));
                let search = || patterns.search(request.clone());
                assert_eq!(all_solutions(search()), expected, "{board} to {goal}");
                assert_eq!(search().first_moves(Metric::Single).ok(), full.hints(&board).unwrap());
                if rows * cols < 10 {
                    let table_free = request.without_tables().unwrap();
                    assert_eq!(all_solutions(table_free), expected, "{board} to {goal}");
                }
            }
        }
    }
}

#[test]
fn collections_on_wide_boards_list_what_the_naive_search_lists() {
    for (rows, cols, blank) in [(5, 5, 0), (5, 5, 12), (4, 6, 9), (2, 12, 23)] {
        let goal = oracle::odd_goal(rows, cols, blank);
        let (patterns, known) = (Patterns::new(&goal, 3, 30), oracle::distances_within(&goal, 11));
        assert!(patterns.0.partitions().len() > 1);
        let mut boards: Vec<&Board> = known.keys().collect();
        boards.sort();
        for board in boards.into_iter().step_by(known.len() / 40) {
            let found = all_solutions(patterns.search(request(board, &goal, Order::default())));
            let found: Vec<String> = found.iter().map(Moves::to_string).collect();
            assert_eq!(found, oracle::solutions(&known, board, "UDLR"), "{board} to {goal}");
        }
    }
}

#[test]
fn pruning_keeps_the_first_solution_in_every_order() {
    let solver = Solver::in_memory();
    for goal in [oracle::odd_goal(3, 3, 0), oracle::odd_goal(2, 4, 6)] {
        for (seed, order) in (0..).zip(all_orders()) {
            let full = solver.goal(&goal).with_order(order);
            let pruner = Arc::new(Pruner::prepaid(goal.shape(), order, 1 << 17));
            for board in full.scramble(&Scramble::new(25, seed)).unwrap() {
                let pruner = Some(Arc::clone(&pruner));
                let search = Request { pruner, ..request(&board, &goal, order) }.without_tables();
                let expected = full.solve(&board).unwrap().map(|found| found.moves().clone());
                assert_eq!(search.unwrap().next_solution().unwrap(), expected);
            }
        }
    }
}

#[test]
fn the_strings_that_are_kept_are_each_boards_first_and_few_others() {
    let (goal, order, len) = (oracle::odd_goal(5, 5, 12), Order::default(), 9);
    let automaton = Automaton::new(goal.shape(), order, 1 << 16, &Context::default()).unwrap();
    let is_kept = |moves: &String| {
        let mut choices = moves.chars().map(|letter| "UDLR".find(letter).unwrap());
        let next = |automaton_state, choice| {
            Some(automaton.after(automaton_state)[choice])
                .filter(|&next| next != Automaton::DROPPED)
        };
        choices.try_fold(Automaton::START, next).is_some()
    };
    let (known, mut dropped) = (oracle::distances_within(&goal, len), 0);
    for board in known.keys() {
        let solutions = oracle::solutions(&known, board, "UDLR");
        assert!(is_kept(&solutions[0]) && !solutions[1..].iter().any(is_kept), "{solutions:?}");
        dropped += solutions.len() - 1;
    }
    assert!(dropped > 100);
}

#[test]
fn a_solution_as_long_as_the_bound_saves_the_last_iteration() {
    let (goal, board) =
        (NamedGoal::BlankFirst.board("4x4".parse().unwrap()), KORF_2.parse().unwrap());
    let patterns = Patterns::new(&goal, 3, 5);
    let nodes_with = |known: u32| {
        let request = request(&board, &goal, Order::default());
        let spent = Arc::clone(&request.limits.spent_here);
        let upper_bound =
            |_, _: &Context| Ok(Some((known, (0..known).map(|_| Move::Up).collect())));
        let found = patterns.search(request).any_solution(&upper_bound);
        assert_eq!(found.unwrap().unwrap().len(), 55);
        Arc::into_inner(spent).unwrap().into_inner()
    };
    assert!(nodes_with(55) < nodes_with(57));
}

#[test]
fn chosen_partitions_give_the_first_solution_and_either_direction_an_optimal_one() {
    let (solver, mut orders, mut backward) = (Solver::in_memory(), all_orders().cycle(), 0);
    let catalogues = Catalogues::new("3x3".parse().unwrap(), 4, 12);
    let tables = built(catalogues.tables());
    for goal in (0..9).map(|blank| oracle::odd_goal(3, 3, blank)) {
        let known = oracle::distances(&goal);
        for board in solver.goal(&goal).scramble(&Scramble::new(20, 1)).unwrap() {
            let order = orders.next().unwrap();
            let solve = |direction| {
                let request = Request {
                    direction,
                    lower_bound: known[&board],
                    ..request(&board, &goal, order)
                };
                let found = request.with_catalogues(&catalogues, &tables).unwrap().next_solution();
                found.unwrap().unwrap().to_string()
            };
            let optimal = oracle::solutions(&known, &board, &order.to_string());
            assert_eq!(solve(Direction::Forward), optimal[0], "{board} to {goal}");
            let either = solve(Direction::Either);
            assert!(optimal.contains(&either), "{board} to {goal}");
            backward += usize::from(either != optimal[0]);
        }
    }
    assert!(backward > 0);
}

#[test]
fn looking_ahead_finds_optimal_solutions_an_iteration_early_and_nothing_else() {
    let goal = oracle::odd_goal(3, 3, 0);
    let (patterns, known, mut found) = (Patterns::new(&goal, 3, 11), oracle::distances(&goal), 0);
    assert!(patterns.0.partitions().len() > 1);
    for board in Solver::in_memory().goal(&goal).scramble(&Scramble::new(200, 1)).unwrap() {
        let sums = PatternSums::<{ Collection::MAX_GROUPS }>::new(&patterns.0, &patterns.1);
        let (mut root, estimate) = sums.root(&board.homes(&goal)[..9], board.blank()).unwrap();
        let mut tree =
            Tree::new(sums, goal.shape(), Order::default(), estimate, Default::default());
        while tree.bound() < known[&board] {
            tree.look_ahead(true);
            tree.expand(&mut vec![Node::root(root, board.blank())], 1 << 20).unwrap();
            tree.raise_bound(&mut root);
            if let Some(path) = tree.look_ahead(false) {
                let moves: Moves =
                    path.choices().iter().map(|&at| Move::ALL[at as usize]).collect();
                assert_eq!(oracle::replay(&board, &moves.to_string()), Some(goal));
                assert_eq!([moves.len() as u32, tree.bound()], [known[&board]; 2]);
                found += 1;
            }
        }
    }
    assert!(found > 50, "{found}");
}
