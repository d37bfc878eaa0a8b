//! IDA*, with either estimate, against the full tables of small shapes.

use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::pattern::{PatternTable, Turn};
use crate::puzzle::{Board, Order};
use crate::storage::Table;
use crate::work::Context;
use crate::{Solver, oracle};

fn pattern_tables(goal: &Board) -> [Arc<PatternTable>; 2] {
    let context = Context::default();
    Turn::for_goal(goal).tables(goal).map(|identity| {
        let draft = PatternTable::draft(identity, &context).unwrap();
        let image = draft.to_image(Path::new("pattern"), &context).unwrap();
        Arc::new(PatternTable::from_image(image).unwrap())
    })
}

fn all_solutions(mut search: impl Search) -> Vec<Moves> {
    std::iter::from_fn(|| search.next_solution().unwrap()).collect()
}

#[test]
fn both_searches_list_what_a_full_table_lists() {
    let (solver, context) = (Solver::in_memory(), Context::default());
    let mut orders = ["UDLR", "RLDU", "LURD", "DRUL", "ULDR"].into_iter().cycle();
    for (rows, cols) in [(2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (2, 5)] {
        for goal in (0..rows * cols).map(|blank| oracle::odd_goal(rows, cols, blank)) {
            let (turn, tables) = (Turn::for_goal(&goal), pattern_tables(&goal));
            for board in solver.goal(&goal).scramble(20, None, 1).unwrap() {
                let order: Order = orders.next().unwrap().parse().unwrap();
                let full = solver.goal(&goal).with_order(order);
                let expected: Vec<Moves> = full.solutions(&board).unwrap().flatten().collect();

                let with_patterns = || {
                    let (board, goal) = (turn.board(&board), turn.board(&goal));
                    let steps = order.moves().map(|step| (turn.step(step), step));
                    let estimate = PatternSums::new(tables.clone(), &goal);
                    Ida::new(estimate, (&board, &goal), steps, Limits::default(), &context).unwrap()
                };
                assert_eq!(all_solutions(with_patterns()), expected, "{board} to {goal}");
                assert_eq!(with_patterns().first_moves().ok(), full.hints(&board).unwrap());

                if rows * cols < 10 {
                    let steps = order.moves().map(|step| (step, step));
                    let search = Ida::new(
                        LinearConflicts::new(&goal),
                        (&board, &goal),
                        steps,
                        Limits::default(),
                        &context,
                    );
                    assert_eq!(all_solutions(search.unwrap()), expected, "{board} to {goal}");
                }
            }
        }
    }
}

#[test]
fn the_pattern_estimate_lies_between_manhattan_and_the_truth() {
    for goal in [0, 1, 4].map(|blank| oracle::odd_goal(3, 3, blank)) {
        let (patterns, plain) =
            (PatternSums::new(pattern_tables(&goal), &goal), LinearConflicts::new(&goal));
        for (board, distance) in oracle::distances(&goal) {
            let homes = &board.homes(&goal)[..9];
            let (_, estimate) = patterns.root(homes, board.blank()).unwrap();
            assert!((plain.manhattan(homes)..=distance).contains(&estimate), "{board}");
            assert_eq!(estimate % 2, distance % 2);
        }
    }
}
