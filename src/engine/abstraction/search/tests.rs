use std::num::NonZeroUsize;

use super::*;
use crate::engine::abstraction::exact_table;
use crate::engine::abstraction::fixtures::{Dice, Naive, build, variant};
use crate::engine::ida::Pruner;
use crate::puzzle::{Board, Moves, Order};
use crate::runtime::Context;

fn request(variant: &Variant, start: Board, order: Order) -> Request {
    Request::new(start, variant.goal, order, Context::default())
}

fn built(tables: Vec<crate::engine::storage::Identity>) -> Vec<Arc<ColourTable>> {
    tables.into_iter().map(|table| Arc::new(build(table))).collect()
}

#[test]
fn searches_under_random_rules_find_what_a_naive_search_does() {
    let mut dice = Dice::new(4);
    let shapes = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (3, 3), (3, 4), (4, 4), (5, 4)];
    for (rows, cols) in [shapes; 8].concat() {
        let variant = dice.variant(rows, cols, 10_100);
        let (naive, own) = (Naive::new(&variant), vec![exact_table(&variant).unwrap()]);
        for tables in [Vec::new(), built(small_tables(&variant)), built(own)] {
            let most = if variant.metric == Metric::Multi { 11 } else { 17 };
            let boards = std::iter::repeat_with(|| dice.solvable_board(&variant)).take(40);
            let near: Vec<_> = boards.filter(|board| naive.distance(board) <= Some(most)).collect();
            for board in near.into_iter().take(4).chain([variant.goal]) {
                let order = dice.order();
                let begin = || search(request(&variant, board, order), &variant, &tables).unwrap();
                let mut all = begin();
                let found = std::iter::from_fn(|| all.next_solution().unwrap()).take(50);
                let expected = naive.solutions(&board, &order.to_string(), 50);
                let found = Vec::from_iter(found.map(|moves| moves.to_string()));
                assert_eq!(found, expected, "{variant:?}");
                let any = begin().any_solution(&|_, _| Ok(None)).unwrap();
                assert_eq!(any.map(|moves| variant.metric.length(&moves)), naive.distance(&board));
                let expected =
                    naive.hints(&board, &order.to_string()).into_iter().map(|hint| hint.0);
                let first_moves = begin().first_moves(variant.metric).unwrap();
                assert!(first_moves.iter().map(Moves::to_string).eq(expected));
            }
        }
    }
}

#[test]
fn long_searches_on_coarser_tables_equal_the_exact_table() {
    let mut dice = Dice::new(5);
    let on = |threads| Context { threads: NonZeroUsize::new(threads), ..Context::default() };
    for variant in [
        variant("3x3", Metric::Multi, "", ""),
        variant("2x5", Metric::Multi, "", ""),
        variant("2x5", Metric::Single, "1..8", ""),
        variant("4x4", Metric::Single, "", "fringes"),
        variant("4x4", Metric::Multi, "1..5", ""),
    ] {
        let (exact, tables) =
            (build(exact_table(&variant).unwrap()), built(small_tables(&variant)));
        assert!(!tables.is_empty());
        let pruner = Arc::new(Pruner::default());
        for threads in [1, 4, 4] {
            let (board, order) = (dice.solvable_board(&variant), dice.order());
            let asked = Request { context: on(threads), ..request(&variant, board, order) };
            let count = search(asked.clone(), &variant, &tables).unwrap().count().unwrap();
            assert_eq!(count, exact.count_solutions(&variant, &board).unwrap());
            let pruned = Request { pruner: Some(Arc::clone(&pruner)), ..asked };
            let first = search(pruned, &variant, &tables).unwrap().next_solution().unwrap();
            assert_eq!(first, Some(exact.solve(&variant, &board, order).unwrap()));
        }
    }
}

#[test]
fn coarser_tables_only_merge_colours_and_keep_to_their_size() {
    let mut dice = Dice::new(6);
    let shapes = [(3, 4), (4, 4), (4, 4), (2, 8), (5, 3), (5, 5), (4, 7), (10, 10)];
    let random =
        [shapes; 4].concat().into_iter().map(|(rows, cols)| dice.variant(rows, cols, u64::MAX));
    for variant in random.chain([variant("4x4", Metric::Multi, "", "")]) {
        for (tables, most_bytes) in
            [(small_tables(&variant), 25_000_000), (stored_tables(&variant), 199_000_000)]
        {
            let colourings = tables.iter().map(|table| table.rules().unwrap().1);
            assert!(colourings.clone().map(|own| own.states() / 4).sum::<u64>() < most_bytes);
            for own in colourings {
                let merges = |symmetry: crate::puzzle::Symmetry| {
                    let (colours, new) =
                        (variant.colouring.cells(), |cell| own.cells()[symmetry.cell(cell)]);
                    let first_like =
                        |cell: usize| colours.iter().position(|&other| other == colours[cell]);
                    symmetry.shape() == own.shape()
                        && new(variant.goal.blank()) == own.blank()
                        && (0..colours.len())
                            .all(|cell| new(cell) == new(first_like(cell).unwrap()))
                };
                assert!(
                    crate::puzzle::Symmetry::all(variant.goal.shape()).any(merges),
                    "{variant:?}"
                );
            }
        }
    }
}
