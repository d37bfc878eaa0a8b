//! One whole board to aim for, of the many that count as solved.

use crate::puzzle::{Board, Variant};

/// A solved board that `start` can reach, and is near to. The start is solvable.
///
/// Alike tiles trade homes for as long as that lowers the sum of their squared distances.
pub(super) fn target(variant: &Variant, start: &Board) -> Board {
    let (shape, colours) = (start.shape(), variant.colouring.cells());
    let pairs = (0..shape.cells()).flat_map(|one| (0..one).map(move |other| [one, other]));
    let alike = pairs.filter(|&[one, other]| colours[one] == colours[other]);
    let traded = |target: &Board, [one, other]: [usize; 2]| {
        let partner = |cell| if cell == one || cell == other { one + other - cell } else { cell };
        Board::from_fn(shape, |cell| target.cells()[partner(cell)])
    };
    let cell_of = |tile| start.cells().iter().take_while(|&&other| other != tile).count();
    let places: Vec<_> = (0..shape.cells() as u8).map(|tile| shape.locate(cell_of(tile))).collect();
    let cost = |tile: u8, home: usize| {
        let (from, to) = (places[usize::from(tile)], shape.locate(home));
        let square = from.0.abs_diff(to.0).pow(2) + from.1.abs_diff(to.1).pow(2);
        if tile == 0 { 0 } else { square as i32 }
    };
    let change = |target: &Board, [one, other]: [usize; 2]| {
        let (first, second) = (target.cells()[one], target.cells()[other]);
        cost(first, other) + cost(second, one) - cost(first, one) - cost(second, other)
    };
    let (mut target, mut before) = (variant.goal, None);
    while before.replace(target) != Some(target) {
        for pair in alike.clone() {
            if change(&target, pair) < 0 {
                target = traded(&target, pair);
            }
        }
    }
    if start.can_reach(&target) {
        return target;
    }
    // If any solved board has the other parity, then one that is a single trade away has.
    let mending = alike.filter(|&pair| start.can_reach(&traded(&target, pair)));
    let cheapest = mending.min_by_key(|&pair| change(&target, pair));
    traded(&target, cheapest.expect("a solvable board can reach a solved one"))
}
