//! The textbook search for variants. It is told the rules as colours or as lists of tiles, and
//! shares no logic with the library.

use std::collections::{HashMap, VecDeque};
use std::ops::Deref;

use tilebase::{Board, Metric, Rules, Solver, Tablebase};

use super::oracle;

/// What a [state](Naive::state) has in the blank's cell.
pub const BLANK: u8 = u8::MAX;

/// The distance of every state that can be solved.
pub struct Naive {
    /// By [`Naive::state`].
    pub distances: HashMap<Vec<u8>, u32>,
    metric: Metric,
    /// For each tile.
    colours: Vec<u8>,
}

impl Naive {
    /// A board is solved when each cell holds something of the colour that `colours` gives that
    /// cell. A tile has the colour of its cell in the goal, and so has the blank.
    pub fn of_colours(goal: &Board, metric: Metric, colours: &[u8]) -> Self {
        let home = |tile| goal.cells().iter().position(|&own| own == tile).unwrap();
        let ends = (0..colours.len()).filter(|&end| colours[end] == colours[home(0)]);
        let mut queue = VecDeque::from_iter(ends.map(|end| {
            let mut cells = goal.cells().to_vec();
            cells.swap(end, home(0));
            (Board::new(goal.shape(), &cells).unwrap(), 0)
        }));
        let colours = (0..colours.len() as u8).map(|tile| colours[home(tile)]).collect();
        let mut naive = Self { distances: HashMap::new(), metric, colours };
        while let Some((board, distance)) = queue.pop_front() {
            if naive.distance(&board).is_none() {
                naive.distances.insert(naive.state(&board), distance);
                let moves = naive.moves(&board, "UDLR");
                queue.extend(moves.into_iter().map(|(_, next)| (next, distance + 1)));
            }
        }
        naive
    }

    /// The colour in each cell, which boards share that differ only in alike or unlisted tiles.
    pub fn state(&self, board: &Board) -> Vec<u8> {
        let colour = |&tile: &u8| if tile == 0 { BLANK } else { self.colours[usize::from(tile)] };
        board.cells().iter().map(colour).collect()
    }

    /// `None` if the board cannot be solved.
    pub fn distance(&self, board: &Board) -> Option<u32> {
        self.distances.get(&self.state(board)).copied()
    }

    /// Each move in `order`, and the board after it.
    pub fn moves(&self, board: &Board, order: &str) -> Vec<(String, Board)> {
        let most = if self.metric == Metric::Multi { 100 } else { 1 };
        let slides = |way: char| {
            let slides = (1..=most).map(move |tiles| way.to_string().repeat(tiles));
            slides.map_while(|slide| oracle::replay(board, &slide).map(|next| (slide, next)))
        };
        order.chars().flat_map(slides).collect()
    }
}

/// The naive search and the library, under the same rules.
pub struct Ruled {
    /// The library's answers.
    pub tablebase: Tablebase,
    naive: Naive,
}

impl Ruled {
    /// An empty `only` wants every tile home.
    pub fn new(goal: &Board, metric: Metric, only: &[u8], alike: &[&[u8]]) -> Self {
        const FREE: u8 = BLANK - 1;
        let colour = |tile: &u8| match alike.iter().find(|group| group.contains(tile)) {
            _ if !only.is_empty() && !only.contains(tile) => FREE,
            group => group.map_or(*tile, |group| group[0]),
        };
        let colours = Vec::from_iter(goal.cells().iter().map(colour));
        let text = |tiles: &[u8]| Vec::from_iter(tiles.iter().map(u8::to_string)).join(",");
        let groups = Vec::from_iter(alike.iter().map(|group| text(group))).join("/");
        let rules = rules(metric, &text(only), &groups);
        let tablebase = Solver::in_memory().goal(goal).with_rules(&rules).unwrap();
        Self { tablebase, naive: Naive::of_colours(goal, metric, &colours) }
    }
}

impl Deref for Ruled {
    type Target = Naive;

    fn deref(&self) -> &Naive {
        &self.naive
    }
}

/// The library's rules. An empty text leaves its option out.
pub fn rules(metric: Metric, only: &str, alike: &str) -> Rules {
    let [only, alike] = [only, alike].map(|text| (!text.is_empty()).then_some(text));
    Rules::new(metric, only, alike).unwrap()
}
