//! For tests: random rules, and the textbook search under them. That shares only the colour of each
//! tile with the code under test.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::ColourTable;
use crate::engine::storage::{Identity, Table};
use crate::oracle;
use crate::puzzle::{Board, Metric, Move, NamedGoal, Order};
use crate::puzzle::{Game, Rules};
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

    pub fn solvable_board(&mut self, game: &Game) -> Board {
        let shape = game.goal.shape();
        let mut boards = std::iter::repeat_with(|| self.board(shape.rows(), shape.cols()));
        boards.find(|board| game.is_solvable(board)).unwrap()
    }

    /// Any goal and rules that have at most so many states.
    pub fn game(&mut self, rows: usize, cols: usize, most_states: u64) -> Game {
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
            let game = Game::new(&self.board(rows, cols), &rules).unwrap();
            if game.colouring.states() <= most_states {
                return game;
            }
        }
    }
}

/// A game to `blank-last`. An empty text leaves its option out.
pub fn game(shape: &str, metric: Metric, only: &str, alike: &str) -> Game {
    let rules = Rules::default().with_metric(metric);
    let rules = if only.is_empty() { rules } else { rules.with_only(only).unwrap() };
    let rules = if alike.is_empty() { rules } else { rules.with_alike(alike).unwrap() };
    Game::new(&NamedGoal::BlankLast.board(shape.parse().unwrap()), &rules).unwrap()
}

pub fn build(table: Identity) -> ColourTable {
    let context = Context::default();
    let image = ColourTable::draft(table, &context).unwrap().to_image(Path::new(""), &context);
    ColourTable::from_image(image.unwrap()).unwrap()
}

/// The distance of every state that can be solved.
pub struct Naive {
    metric: Metric,
    /// For each tile.
    colours: Vec<u8>,
    pub distances: HashMap<Vec<u8>, u32>,
}

impl Naive {
    pub fn new(game: &Game) -> Self {
        let (goal, shape) = (game.goal.cells(), game.goal.shape());
        let home = |tile| goal.iter().position(|&own| own == tile).unwrap();
        let colours: Vec<u8> =
            (0..goal.len() as u8).map(|tile| game.colouring.cells()[home(tile)]).collect();
        let mut naive = Self { metric: game.metric, colours, distances: HashMap::new() };
        let mut queue = VecDeque::new();
        for end in
            (0..goal.len()).filter(|&at| naive.colours[usize::from(goal[at])] == naive.colours[0])
        {
            let mut cells = goal.to_vec();
            cells.swap(end, home(0));
            queue.push_back((oracle::board(shape.rows(), shape.cols(), &cells), 0));
        }
        while let Some((board, distance)) = queue.pop_front() {
            if naive.distance(&board).is_none() {
                naive.distances.insert(naive.state(&board), distance);
                queue.extend(
                    naive.moves(&board, "UDLR").into_iter().map(|(_, next)| (next, distance + 1)),
                );
            }
        }
        naive
    }

    /// The colour in each cell, with `u8::MAX` for the blank.
    pub fn state(&self, board: &Board) -> Vec<u8> {
        let colour = |&tile: &u8| if tile == 0 { u8::MAX } else { self.colours[usize::from(tile)] };
        board.cells().iter().map(colour).collect()
    }

    pub fn distance(&self, board: &Board) -> Option<u32> {
        self.distances.get(&self.state(board)).copied()
    }

    fn moves(&self, board: &Board, order: &str) -> Vec<(String, Board)> {
        let most = if self.metric == Metric::Multi { 100 } else { 1 };
        let slides = |way: char| {
            let slides = (1..=most).map(move |tiles| way.to_string().repeat(tiles));
            slides.map_while(|slide| oracle::replay(board, &slide).map(|next| (slide, next)))
        };
        order.chars().flat_map(slides).collect()
    }

    /// The moves that lead nearer, and where to.
    pub fn hints(&self, board: &Board, order: &str) -> Vec<(String, Board)> {
        let mut moves = self.moves(board, order);
        moves.retain(|(_, next)| self.distance(next) < self.distance(board));
        moves
    }

    /// The first optimal solutions, up to `most`.
    pub fn solutions(&self, board: &Board, order: &str, most: usize) -> Vec<String> {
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
