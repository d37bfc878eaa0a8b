//! The textbook search under other rules, which it is told as lists of tiles.

use std::collections::{HashMap, VecDeque};

use tilebase::{Board, Metric, Rules, Solver, Tablebase};

use super::oracle;

/// A goal and rules, and the distance of every state that can be solved.
pub struct Ruled {
    /// The library's answers under the same rules.
    pub tablebase: Tablebase,
    /// By [`Ruled::state`].
    pub distances: HashMap<Vec<u8>, u32>,
    is_multi: bool,
    /// For each tile, the least that may stand in for it.
    stand_ins: Vec<u8>,
}

impl Ruled {
    /// An empty `only` wants every tile home.
    pub fn new(goal: &Board, metric: Metric, only: &[u8], alike: &[&[u8]]) -> Self {
        let text = |tiles: &[u8]| Vec::from_iter(tiles.iter().map(u8::to_string)).join(",");
        let mut rules = Rules::default().with_metric(metric);
        if !only.is_empty() {
            rules = rules.with_only(&text(only)).unwrap();
        }
        if !alike.is_empty() {
            let groups = Vec::from_iter(alike.iter().map(|group| text(group)));
            rules = rules.with_alike(&groups.join("/")).unwrap();
        }
        let is_free = |tile: &u8| !only.is_empty() && !only.contains(tile);
        let stand_in = |tile: u8| match alike.iter().find(|group| group.contains(&tile)) {
            _ if tile != 0 && is_free(&tile) => u8::MAX,
            group => group.map_or(tile, |group| group[0]),
        };
        let mut ruled = Self {
            tablebase: Solver::in_memory().goal(goal).with_rules(&rules).unwrap(),
            distances: HashMap::new(),
            is_multi: metric == Metric::Multi,
            stand_ins: (0..goal.cells().len() as u8).map(stand_in).collect(),
        };
        let ends = (0..goal.cells().len())
            .filter(|&end| end == goal.blank() || is_free(&0) && is_free(&goal.cells()[end]));
        let mut queue = VecDeque::from_iter(ends.map(|end| {
            let mut cells = goal.cells().to_vec();
            cells.swap(end, goal.blank());
            (Board::new(goal.shape(), &cells).unwrap(), 0)
        }));
        while let Some((board, distance)) = queue.pop_front() {
            if ruled.distance(&board).is_none() {
                ruled.distances.insert(ruled.state(&board), distance);
                queue.extend(ruled.moves(&board).into_iter().map(|(_, next)| (next, distance + 1)));
            }
        }
        ruled
    }

    /// What boards share that differ only in alike or unlisted tiles.
    pub fn state(&self, board: &Board) -> Vec<u8> {
        board.cells().iter().map(|&tile| self.stand_ins[usize::from(tile)]).collect()
    }

    /// `None` if the board cannot be solved.
    pub fn distance(&self, board: &Board) -> Option<u32> {
        self.distances.get(&self.state(board)).copied()
    }

    /// Each move in the default order, and the board after it.
    pub fn moves(&self, board: &Board) -> Vec<(String, Board)> {
        let slides = |way: &str| {
            let slides = (1..=if self.is_multi { 99 } else { 1 }).map(|tiles| way.repeat(tiles));
            let legal =
                slides.map_while(|slide| Some((slide.clone(), oracle::replay(board, &slide)?)));
            Vec::from_iter(legal)
        };
        ["U", "D", "L", "R"].into_iter().flat_map(slides).collect()
    }
}
