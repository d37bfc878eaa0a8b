use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::Path;

use super::*;
use crate::engine::abstraction::fixtures::{Dice, Naive, build, variant};
use crate::oracle;
use crate::puzzle::{Board, Moves, Order};
use crate::ruled::BLANK;

const SHAPES: [(usize, usize); 12] = [
    (2, 2),
    (2, 3),
    (3, 2),
    (2, 4),
    (4, 2),
    (3, 3),
    (2, 5),
    (3, 4),
    (4, 3),
    (4, 4),
    (5, 5),
    (6, 7),
];

fn random_variants(dice: &mut Dice) -> Vec<Variant> {
    let times =
        |&(rows, cols): &(usize, usize)| vec![(rows, cols); if rows * cols < 8 { 20 } else { 4 }];
    SHAPES.iter().flat_map(times).map(|(rows, cols)| dice.variant(rows, cols, 21_000)).collect()
}

#[test]
fn answers_under_random_rules_are_those_of_a_naive_search() {
    let mut dice = Dice::new(1);
    for variant in random_variants(&mut dice) {
        let (naive, table) = (Naive::new(&variant), build(exact_table(&variant).unwrap()));
        assert_eq!(
            table.counts(),
            oracle::counts(naive.distances.values().copied()),
            "{variant:?}"
        );
        for _ in 0..12 {
            let shape = variant.goal.shape();
            let (board, order) = (dice.board(shape.rows(), shape.cols()), dice.order());
            assert_eq!(variant.is_solvable(&board), naive.distance(&board).is_some());
            let Some(distance) = naive.distance(&board) else { continue };
            let solutions = naive.solutions(&board, &order.to_string(), 30);
            assert_eq!(table.distance(&variant, &board).unwrap(), distance);
            assert_eq!(table.solve(&variant, &board, order).unwrap().to_string(), solutions[0]);
            let count = table.count_solutions(&variant, &board).unwrap();
            assert_eq!(count.min(30), solutions.len() as u64);
            let hints = table.first_moves(&variant, &board, order).unwrap();
            let expected = naive.hints(&board, &order.to_string()).into_iter().map(|hint| hint.0);
            assert!(hints.iter().map(Moves::to_string).eq(expected));
        }
    }
}

#[test]
fn a_census_has_each_state_of_a_naive_search_once() {
    let context = Context::default();
    for variant in random_variants(&mut Dice::new(2)).into_iter().step_by(2) {
        let (naive, (all, by_blank)) = (Naive::new(&variant), census(&variant, &context).unwrap());
        let parts = by_blank.iter().enumerate().map(|(cell, part)| (Some(cell), part));
        for (blank, part) in parts.chain([(None, &all)]) {
            let is_in = |(state, _): &(&Vec<u8>, _)| blank.is_none_or(|cell| state[cell] == BLANK);
            let distances = naive.distances.iter().filter(is_in).map(|(_, &distance)| distance);
            assert_eq!(part.counts, oracle::counts(distances));
            let hardest: HashSet<_> = part.hardest.iter().map(|board| naive.state(board)).collect();
            assert_eq!(hardest.len() as u64, part.counts[part.counts.len() - 1].min(1000));
            let most = part.counts.len() as u32 - 1;
            assert!(hardest.iter().all(|state| naive.distances[state] == most));
        }

        let layers = (0..).zip(&all.counts);
        let mut picks: Vec<_> =
            layers.flat_map(|(at, &count)| (0..count).map(move |nth| (at, nth))).collect();
        picks.push(picks[picks.len() / 2]);
        let boards = boards_at(&variant, &picks, &context).unwrap();
        assert!(
            boards.iter().zip(&picks).all(|(board, pick)| naive.distance(board) == Some(pick.0))
        );
        let states: HashSet<_> = boards.iter().map(|board| naive.state(board)).collect();
        assert_eq!(states.len(), naive.distances.len());
        let has_alike = variant.colouring.tiles().iter().any(|&tiles| tiles > 1);
        if has_alike || variant.colouring.keeps_parity() {
            assert!(boards.iter().all(|board| board.can_reach(&variant.goal)));
        }
    }
}

/// As published at github.com/lightln2/SlidingTilesSolver.
#[test]
fn multi_tile_distributions_are_the_published_ones() {
    for (shapes, published) in [
        (&["2x2"][..], "1 2 2 2 2 2 1"),
        (&["2x3", "3x2"][..], "1 3 4 6 8 12 15 18 22 30 36 45 42 30 28 24 18 9 5 3 1"),
        (
            &["2x4", "4x2"][..],
            "1 4 6 12 18 36 53 96 136 232 324 544 728 1064 1366 1928 2321 2780 2884 2436 1825 \
             800 368 140 50 8",
        ),
        (
            &["2x5", "5x2"][..],
            "1 5 8 20 32 80 127 300 458 960 1458 3055 4540 8780 12694 23520 33370 57200 77373 \
             119315 151791 204225 235617 256305 246642 178775 120853 49655 20885 4530 1229 440 \
             113 30 8 5 1",
        ),
        (
            &["3x3"][..],
            "1 4 8 16 32 64 127 244 454 856 1576 2854 5117 8588 13466 19739 26558 31485 30985 \
             23494 11751 3390 589 41 1",
        ),
    ] {
        let published: Vec<u64> =
            published.split(' ').map(|count| count.parse().unwrap()).collect();
        for shape in shapes {
            let table = exact_table(&variant(shape, Metric::Multi, "", "")).unwrap();
            assert_eq!(build(table).counts(), published);
        }
    }
}

#[test]
fn the_largest_and_longest_shapes_have_tables() {
    for (shape, metric) in [("10x10", Metric::Multi), ("2x50", Metric::Single)] {
        let variant = variant(shape, metric, "1", "");
        let expected = oracle::counts(Naive::new(&variant).distances.into_values());
        assert_eq!(build(exact_table(&variant).unwrap()).counts(), expected);
    }
    let name = |variant: Variant| exact_table(&variant).map(Identity::file_name);
    assert_eq!(
        name(variant("5x5", Metric::Single, "first-row", "")).unwrap(),
        "5x5-blank5-single-abcdef20-v3.tb"
    );
    assert_eq!(
        name(variant("3x4", Metric::Multi, "", "")).unwrap(),
        "3x4-blank11-multi-abcdefghij2k-v3.tb"
    );
    assert_eq!(name(variant("10x10", Metric::Multi, "", "")), None);
}

#[test]
fn any_number_of_threads_and_any_piece_give_the_same_bytes() {
    let identity = exact_table(&variant("4x4", Metric::Multi, "", "fringes")).unwrap();
    let on = |threads| Context { threads: NonZeroUsize::new(threads), ..Context::default() };
    let table = build(identity);
    for context in [on(1), on(5), Context { kernel: crate::runtime::Kernel::PORTABLE, ..on(2) }] {
        table.prove(&context).unwrap();
    }

    let (context, variant) = (on(1), variant("3x5", Metric::Single, "1..3", ""));
    let table = build(exact_table(&variant).unwrap());
    let mut sweep = Sweep::new(&table.index, variant.metric, Keep::Marks, &context).unwrap();
    while sweep.advance().unwrap() > 0 {}
    let (marks, whole) = (sweep.into_marks(), table.image.entries(&context).unwrap());
    for (number, expected) in whole.chunks(101).enumerate() {
        let mut piece = vec![0; expected.len()];
        entries::fill(&table.index, &marks, 101 * number, &mut piece);
        assert_eq!(piece, expected);
    }
}

#[test]
fn a_walk_on_forged_entries_ends_in_an_error_or_at_the_goal() {
    let (context, variant) = (Context::default(), variant("2x4", Metric::Multi, "", ""));
    let (header, mut dice) =
        (build(exact_table(&variant).unwrap()).image.header().clone(), Dice::new(3));
    for _ in 0..20 {
        let noise: Vec<u8> =
            (0..header.entry_bytes).map(|_| dice.below(256) as u8 | 0x11).collect();
        let draft = Draft::new(header.clone(), move |_, bytes| bytes.copy_from_slice(&noise));
        let table =
            ColourTable::from_image(draft.to_image(Path::new(""), &context).unwrap()).unwrap();
        let board: Board = dice.solvable_board(&variant);
        match table.solve(&variant, &board, Order::default()) {
            Ok(moves) => assert_eq!(board.apply(&moves), Some(variant.goal)),
            Err(error) => assert!(table.image.is_blamed_by(&error)),
        }
        assert!(table.count_solutions(&variant, &board).is_err());
        assert!(table.prove(&context).is_err());
    }
}
