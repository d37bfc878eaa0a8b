//! A lower bound that needs no table.
//!
//! Take a **border** between two rows or two columns. Where one side has more tiles of a colour than
//! cells of it, those must cross. Each that does takes the blank across the other way, so crossings
//! alternate. A step makes one crossing, and a slide at most one of each border, all the same way.
//! With all tiles distinct, the steps are at least the Manhattan distance.

use super::{Tiles, coordinates};
use crate::puzzle::{Metric, Shape};

/// The borders of 2x50.
const MAX_BORDERS: usize = Shape::MAX_CELLS / 2;

/// For each border, the tiles that must cross it forwards, and then those that must cross it back.
/// That takes no more bytes than there are cells.
type Surplus = [u8];

pub(super) struct Crossings {
    metric: Metric,
    coordinates: [[u8; Shape::MAX_CELLS]; 2],
    /// The borders between rows come first. So many are on each axis.
    borders: [usize; 2],
    /// For each tile, those of its colour, and for each border the cells of that colour before it.
    alike: [u8; Shape::MAX_CELLS],
    room: Vec<[u8; MAX_BORDERS]>,
    /// For each tile, the cells of its colour.
    cells: [u8; Shape::MAX_CELLS],
}

impl Crossings {
    /// `homes` has, for each cell, the tile whose colour it has. The surplus is that of `start`.
    pub fn new(shape: Shape, metric: Metric, homes: &Tiles, start: &Tiles) -> (Self, Tiles) {
        let (alike, cells) = ([0; Shape::MAX_CELLS], [0; Shape::MAX_CELLS]);
        let (coordinates, borders) = (coordinates(shape), [shape.rows() - 1, shape.cols() - 1]);
        let room = vec![[0; MAX_BORDERS]; shape.cells()];
        let mut own = Self { metric, coordinates, borders, alike, room, cells };
        for (&home, &tile) in homes.iter().zip(start).take(shape.cells()) {
            own.cells[usize::from(home)] += 1;
            own.alike[usize::from(tile)] += 1;
        }
        let mut surplus = [0; Shape::MAX_CELLS];
        for tile in (1..shape.cells()).filter(|&tile| own.alike[tile] > 0).collect::<Vec<_>>() {
            let lines = (0..2).flat_map(|axis| (0..borders[axis] as u8).map(move |at| (axis, at)));
            for (border, (axis, line)) in lines.enumerate() {
                own.room[tile][border] = own.count_before(homes, tile as u8, axis, line);
                let before = own.count_before(start, tile as u8, axis, line);
                let [forwards, back] = own.surplus_of(tile, border, before);
                surplus[2 * border] += forwards;
                surplus[2 * border + 1] += back;
            }
        }
        (own, surplus)
    }

    /// Takes account of a step along `axis`, in which a tile has gone between two cells.
    #[inline(always)]
    pub fn follow(&self, surplus: &mut Surplus, tiles: &[u8], axis: usize, from: usize, to: usize) {
        let (tile, lines) =
            (usize::from(tiles[to]), [from, to].map(|at| self.coordinates[axis][at]));
        let (line, is_back) = (lines[0].min(lines[1]), u8::from(lines[1] < lines[0]));
        let border = axis * self.borders[0] + usize::from(line);
        let before = match self.alike[tile] {
            1 => is_back,
            _ => self.count_before(tiles, tile as u8, axis, line),
        };
        let earlier = self.surplus_of(tile, border, before + 1 - 2 * is_back);
        let now = self.surplus_of(tile, border, before);
        for (way, tiles) in surplus[2 * border..][..2].iter_mut().enumerate() {
            *tiles = *tiles - earlier[way] + now[way];
        }
    }

    /// No solution is shorter. Under the multi-tile metric, `last` is the axis of the move before.
    #[inline(always)]
    pub fn estimate(&self, surplus: &Surplus, blank: usize, last: Option<usize>) -> u32 {
        let (mut steps, mut slides) = (0, [0; 2]);
        for (axis, slides) in slides.iter_mut().enumerate() {
            let (blank, mut most) = (usize::from(self.coordinates[axis][blank]), [0; 3]);
            for line in 0..self.borders[axis] {
                let [forwards, back] =
                    [0, 1].map(|way| u32::from(surplus[2 * (axis * self.borders[0] + line) + way]));
                let crossings = if blank > line {
                    alternating(forwards, back)
                } else {
                    alternating(back, forwards)
                };
                most = [most[0].max(forwards), most[1].max(back), most[2].max(crossings)];
                steps += crossings;
            }
            *slides = most[2].max(most[0] + most[1]);
        }
        let after = |last: usize| alternating(slides[1 - last], slides[last]);
        match self.metric {
            Metric::Single => steps,
            Metric::Multi => last.map_or(after(0).min(after(1)), after),
        }
    }

    /// How often `tile` is in the lines up to this one.
    #[inline(always)]
    fn count_before(&self, tiles: &[u8], tile: u8, axis: usize, line: u8) -> u8 {
        let cells = tiles.iter().zip(&self.coordinates[axis]);
        cells.map(|(&own, &at)| u8::from((own == tile) & (at <= line))).sum()
    }

    /// One colour's part of the surplus, with so many of its tiles before the border.
    #[inline(always)]
    fn surplus_of(&self, tile: usize, border: usize, before: u8) -> [u8; 2] {
        let room = self.room[tile][border];
        let (after, room_after) = (self.alike[tile] - before, self.cells[tile] - room);
        [before.saturating_sub(room), after.saturating_sub(room_after)]
    }
}

/// Two kinds of move alternate, so `first` of one kind and `second` of the other need this many.
#[inline(always)]
fn alternating(first: u32, second: u32) -> u32 {
    (2 * first).saturating_sub(1).max(2 * second)
}
