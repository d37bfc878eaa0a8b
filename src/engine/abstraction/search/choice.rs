//! Which abstractions a variant is searched on.
//!
//! Each comes from listing the variant's colours in some order, and merging runs of them: the
//! shortest runs whose table is small enough. The blank's colour is left alone. Colours that follow
//! the rows or the columns do best, so those orders come first.

use crate::engine::abstraction::table::{sweep_bytes, table_for};
use crate::engine::storage::Identity;
use crate::puzzle::{Colouring, Metric, Symmetry, Variant};

/// How large a set of tables may be.
struct Size {
    tables: usize,
    /// Of each table.
    states: u64,
    sweep_bytes: u64,
    /// For 4x4 under the multi-tile metric, with the blank in the last cell. Found by trial.
    tuned: &'static [&'static [u8; 16]],
}

const SMALL: Size = Size {
    tables: 4,
    states: 24_000_000,
    sweep_bytes: 20 << 20,
    tuned: &[b"aaaaabbbbbccccc.", b"aaaabbbbbbcccca."],
};

const STORED: Size = Size {
    tables: 3,
    states: 260_000_000,
    sweep_bytes: 320 << 20,
    tuned: &[b"aaaabbbbccccddd.", b"aaaabbccbbcdddd.", b"aabbaaabccccddd."],
};

/// The orders of the colours, as keys of the row and the column of each one's first cell.
const ORDERS: [fn(usize, usize) -> [usize; 3]; 6] = [
    |row, col| [row, col, 0],
    |row, col| [col, row, 0],
    |row, col| [row / 2, col, row],
    |row, col| [row, !col, 0],
    |row, col| [!row, col, 0],
    |row, col| [!col, row, 0],
];

/// Tables that take a moment to build, and fit a browser's page together.
pub(crate) fn small_tables(variant: &Variant) -> Vec<Identity> {
    // They must cost much less than the variant's exact table.
    choose(variant, &Size { states: SMALL.states.min(variant.colouring.states() / 64), ..SMALL })
}

/// The best tables for a variant that has none of its own.
pub(crate) fn stored_tables(variant: &Variant) -> Vec<Identity> {
    choose(variant, &STORED)
}

fn choose(variant: &Variant, size: &Size) -> Vec<Identity> {
    // Goals that differ by a rotation or a mirror get the same tables. The blank comes last.
    let (shape, colours) = (variant.goal.shape(), variant.colouring.cells());
    let colouring = Symmetry::all(shape)
        .map(|symmetry| transformed(variant.colouring, symmetry))
        .max_by_key(|transformed| (transformed.shape(), transformed.ends().next()))
        .unwrap_or(variant.colouring);
    let (blank, is_whole) =
        (colouring.ends().next().unwrap_or(0), colouring.tiles().len() == colours.len());
    if is_whole
        && variant.metric == Metric::Multi
        && (shape.rows(), shape.cols(), blank) == (4, 4, 15)
    {
        let table = |colours: &&[u8; 16]| Colouring::new(shape, blank, |cell| colours[cell]);
        let identity = |colours: &&[u8; 16]| Identity::colours(variant.metric, table(colours));
        return size.tuned.iter().map(identity).collect();
    }
    let (mut tables, mut seen) = (Vec::new(), Vec::new());
    for order in ORDERS {
        if tables.len() < size.tables
            && let Some(table) = merged(variant.metric, colouring, order, size)
            && let Some((_, abstraction)) = table.rules()
            && !seen.contains(&abstraction)
            && knows_enough(variant, abstraction)
        {
            let keeps_the_variant =
                |symmetry: &Symmetry| transformed(colouring, *symmetry) == colouring;
            let symmetries = Symmetry::all(colouring.shape()).filter(keeps_the_variant);
            seen.extend(symmetries.map(|symmetry| transformed(abstraction, symmetry)));
            tables.push(table);
        }
    }
    tables
}

/// Whether a table tells more than the search would know without it.
fn knows_enough(variant: &Variant, abstraction: Colouring) -> bool {
    let bits = |colouring: Colouring| -> u32 {
        let bits_of_orders =
            |tiles: usize| (1..=tiles as u64).map(|nth| nth.pow(8).ilog2()).sum::<u32>();
        bits_of_orders(colouring.cells().len())
            - colouring.tiles().into_iter().map(bits_of_orders).sum::<u32>()
    };
    // The bound that needs no table counts steps well, and slides poorly.
    let share = if variant.metric == Metric::Multi { 4 } else { 2 };
    bits(abstraction) * share >= bits(variant.colouring)
}

fn transformed(colouring: Colouring, symmetry: Symmetry) -> Colouring {
    let mut colours = colouring.cells().to_vec();
    for (cell, &colour) in colouring.cells().iter().enumerate() {
        colours[symmetry.cell(cell)] = colour;
    }
    let blank = symmetry.cell(colouring.ends().next().unwrap_or(0));
    Colouring::new(symmetry.shape(), blank, |cell| colours[cell])
}

/// The finest table of this size whose colours are runs of those of `colouring`.
fn merged(
    metric: Metric,
    colouring: Colouring,
    order: fn(usize, usize) -> [usize; 3],
    size: &Size,
) -> Option<Identity> {
    let (shape, colours, tiles) = (colouring.shape(), colouring.cells(), colouring.tiles());
    let (blank, mut listed) = (colouring.ends().next()?, vec![colouring.blank()]);
    let mut cells: Vec<usize> = (0..colours.len()).collect();
    cells.sort_by_key(|&cell| order(cell / shape.cols(), cell % shape.cols()));
    for cell in cells {
        if !listed.contains(&colours[cell]) {
            listed.push(colours[cell]);
        }
    }
    let total: usize = listed[1..].iter().map(|&colour| tiles[usize::from(colour)]).sum();
    // The tiles after the last whole run are one more. They join the blank's colour if it has any.
    let with_runs = |(length, runs): (usize, usize)| {
        let (mut run_of, mut passed) = (vec![usize::MAX; tiles.len()], 0);
        let rest = if tiles[usize::from(colouring.blank())] > 0 { usize::MAX } else { runs };
        for colour in listed[1..].iter().map(|&colour| usize::from(colour)) {
            run_of[colour] = if passed / length < runs { passed / length } else { rest };
            passed += tiles[colour];
        }
        Colouring::new(shape, blank, |cell| run_of[usize::from(colours[cell])])
    };
    let fitting = |runs| {
        let table = table_for(metric, with_runs(runs))
            .filter(|table| table.rules().is_some_and(|(_, own)| own.states() <= size.states));
        table.filter(|&table| sweep_bytes(table) <= size.sweep_bytes)
    };
    let states = |table: &Identity| table.rules().map_or(0, |(_, own)| own.states());
    let finest = |length: usize| {
        (1..=total.div_ceil(length)).map_while(|runs| fitting((length, runs))).last()
    };
    let whole = (1..=total).find_map(|length| fitting((length, total.div_ceil(length))));
    let most = (1..=total).filter_map(finest).max_by_key(states);
    // A table that leaves no tile out is worth a few times its size.
    let whole = whole.into_iter().map(|table| (4 * states(&table), table));
    let all = whole.chain(most.map(|table| (states(&table), table)));
    all.max_by_key(|&(worth, _)| worth).map(|(_, table)| table)
}
