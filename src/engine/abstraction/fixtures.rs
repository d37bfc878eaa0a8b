//! For tests: variants, random or named, with their tables and their naive search.

use std::path::Path;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::ColourTable;
use crate::engine::storage::{Identity, Table};
use crate::oracle;
use crate::puzzle::{Board, Metric, Move, NamedGoal, Order, Rules, Variant};
pub use crate::ruled::Naive;
use crate::ruled::rules;
use crate::runtime::Context;

pub struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        (1..items.len()).for_each(|at| items.swap(at, self.below(at + 1)));
        items
    }

    pub fn order(&mut self) -> Order {
        Order::new(self.shuffled(Move::ALL.to_vec()).try_into().unwrap()).unwrap()
    }

    pub fn board(&mut self, rows: usize, cols: usize) -> Board {
        oracle::board(rows, cols, &self.shuffled((0..(rows * cols) as u8).collect()))
    }

    pub fn solvable_board(&mut self, variant: &Variant) -> Board {
        let shape = variant.goal.shape();
        let mut boards = std::iter::repeat_with(|| self.board(shape.rows(), shape.cols()));
        boards.find(|board| variant.is_solvable(board)).unwrap()
    }

    /// Any goal and rules that have at most so many states.
    pub fn variant(&mut self, rows: usize, cols: usize, most_states: u64) -> Variant {
        let text =
            |tiles: &[usize]| tiles.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        loop {
            let mut listed = self.shuffled((0..rows * cols).collect());
            listed.truncate(1 + self.below(rows * cols + 2));
            let metric = [Metric::Single, Metric::Multi][self.below(2)];
            let mut rules = Rules::default().with_metric(metric).with_only(&text(&listed)).unwrap();
            listed.retain(|&tile| tile != 0);
            if !listed.is_empty() && self.below(2) == 0 {
                let groups: Vec<String> = listed.chunks(2 + self.below(5)).map(text).collect();
                rules = rules.with_alike(&groups.join("/")).unwrap();
            }
            let variant = Variant::new(&self.board(rows, cols), &rules).unwrap();
            if variant.colouring.states() <= most_states {
                return variant;
            }
        }
    }
}

/// A variant to `blank-last`. An empty text leaves its option out.
pub fn variant(shape: &str, metric: Metric, only: &str, alike: &str) -> Variant {
    let goal = NamedGoal::BlankLast.board(shape.parse().unwrap());
    Variant::new(&goal, &rules(metric, only, alike)).unwrap()
}

pub fn build(table: Identity) -> ColourTable {
    let context = Context::default();
    let image = ColourTable::draft(table, &context).unwrap().to_image(Path::new(""), &context);
    ColourTable::from_image(image.unwrap()).unwrap()
}

impl Naive {
    /// It shares only the colour of each cell with the code under test.
    pub(super) fn new(variant: &Variant) -> Self {
        Self::of_colours(&variant.goal, variant.metric, variant.colouring.cells())
    }

    /// The moves that lead nearer, and where to.
    pub(super) fn hints(&self, board: &Board, order: &str) -> Vec<(String, Board)> {
        let mut moves = self.moves(board, order);
        moves.retain(|(_, next)| self.distance(next) < self.distance(board));
        moves
    }

    /// The first optimal solutions, up to `most`.
    pub(super) fn solutions(&self, board: &Board, order: &str, most: usize) -> Vec<String> {
        let mut all =
            if self.distance(board) == Some(0) { vec![String::new()] } else { Vec::new() };
        for (first, next) in self.hints(board, order) {
            if all.len() < most {
                let rests = self.solutions(&next, order, most - all.len());
                all.extend(rests.iter().map(|rest| format!("{first}{rest}")));
            }
        }
        all
    }
}
