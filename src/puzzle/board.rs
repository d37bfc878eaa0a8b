//! A valid arrangement of tiles, the rule for sliding one, and the rule for solvability.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Move, ParseError, Shape};

/// Tiles on a grid: each of `1..cells` once, and 0 for the blank.
///
/// It prints as `1 2 3/4 5 6/7 8 0`, and parses from that and from most other ways of writing
/// one board.
///
/// ```
/// use tilebase::{Board, Move};
///
/// let board: Board = "[[1, 2, 3], [4, 5, 6], [7, 0, 8]]".parse()?;
/// assert_eq!(board.slide(Move::Right), Some("123456780".parse()?));
/// assert_eq!(board.slide(Move::Down), None);
/// # Ok::<(), tilebase::ParseError>(())
/// ```
#[derive(Clone, Copy, Eq, PartialOrd, Ord)]
pub struct Board {
    shape: Shape,
    /// Zero past the last cell, so that whole arrays compare.
    cells: [u8; Shape::MAX_CELLS],
    blank: u8,
}

impl Board {
    /// The board with these cells, row by row.
    ///
    /// # Errors
    /// The cells do not fill the shape, or a tile is repeated or out of range.
    #[inline]
    pub fn new(shape: Shape, cells: &[u8]) -> Result<Self, ParseError> {
        let (mut present, mut blank) = (0u128, 0);
        // A word that fits a register is several times as fast.
        if cells.len() < 64 {
            let mut few = 0u64;
            for (cell, &tile) in cells.iter().enumerate() {
                few |= 1 << tile.min(63);
                blank = if tile == 0 { cell } else { blank };
            }
            present = few.into();
        } else {
            for (cell, &tile) in cells.iter().enumerate() {
                present |= 1 << tile.min(127);
                blank = if tile == 0 { cell } else { blank };
            }
        }
        if cells.len() != shape.cells() || present != (1 << cells.len()) - 1 {
            return Err(fault(shape, cells));
        }
        let mut board = Self { shape, cells: [0; Shape::MAX_CELLS], blank: blank as u8 };
        board.cells[..cells.len()].copy_from_slice(cells);
        Ok(board)
    }

    /// [`Board::new`], where the blank may also be 9 on a 3x3, or 16 on a 4x4.
    ///
    /// # Errors
    /// As for [`Board::new`].
    #[inline]
    pub fn from_cells(shape: Shape, cells: &[u8]) -> Result<Self, ParseError> {
        Self::new(shape, cells).or_else(|cause| {
            let is_usual = matches!((shape.rows(), shape.cols()), (3, 3) | (4, 4));
            let renamed =
                |&tile: &u8| if is_usual && usize::from(tile) == shape.cells() { 0 } else { tile };
            Self::new(shape, &Vec::from_iter(cells.iter().map(renamed))).map_err(|_| cause)
        })
    }

    /// For callers that arrange the tiles themselves, each once.
    #[inline]
    pub(crate) fn from_fn(shape: Shape, mut tile_at: impl FnMut(usize) -> u8) -> Self {
        let (mut cells, mut blank) = ([0; Shape::MAX_CELLS], 0);
        for (cell, tile) in cells[..shape.cells()].iter_mut().enumerate() {
            *tile = tile_at(cell);
            blank = if *tile == 0 { cell as u8 } else { blank };
        }
        Self { shape, cells, blank }
    }

    /// The same from an array of a fixed length, which is zero past the last cell and quick to copy.
    #[inline]
    pub(crate) fn from_prefix<const LEN: usize>(shape: Shape, tiles: [u8; LEN], blank: u8) -> Self {
        let mut cells = [0; Shape::MAX_CELLS];
        cells[..LEN].copy_from_slice(&tiles);
        Self { shape, cells, blank }
    }

    /// The board's rows and columns.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tiles row by row, with 0 for the blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.shape.cells()]
    }

    /// The rows, from the top.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells().chunks(self.shape.cols())
    }

    /// Where in [`Board::cells`] the blank is.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The board that is meant if these numbers are a picture's pieces, as games store them: they
    /// count from 0, and the highest is the blank.
    #[must_use]
    pub fn renumber_pieces(&self) -> Self {
        Self::from_fn(self.shape, |cell| (self.cells[cell] + 1) % self.shape.cells() as u8)
    }

    /// Whether the board can reach the goal, and is much nearer to it, if its numbers are
    /// [pieces](Board::renumber_pieces).
    pub fn may_be_pieces(&self, goal: &Self) -> bool {
        let manhattan = |board: &Self| -> usize {
            let homes = board.homes(goal).into_iter().take(self.shape.cells()).enumerate();
            homes.map(|(cell, home)| self.shape.steps_between(cell, home.into())).sum()
        };
        let renumbered = self.renumber_pieces();
        renumbered.can_reach(goal) && 2 * manhattan(&renumbered) <= manhattan(self)
    }

    /// The board after the blank moves, or `None` if it would leave the board.
    #[inline]
    #[must_use]
    pub fn slide(&self, step: Move) -> Option<Self> {
        let mut next = *self;
        next.play(step).then_some(next)
    }

    /// The board after all the moves, or `None` if one would leave the board.
    #[must_use]
    pub fn apply(&self, moves: &[Move]) -> Option<Self> {
        let mut board = *self;
        moves.iter().all(|&step| board.play(step)).then_some(board)
    }

    /// This board, and the one after each move, up to any that would leave the board.
    pub fn path<'a>(&self, moves: &'a [Move]) -> impl Iterator<Item = Self> + use<'a> {
        let mut moves = moves.iter();
        std::iter::successors(Some(*self), move |board| board.slide(*moves.next()?))
    }

    /// Moves the blank, and tells whether it could.
    #[inline]
    pub(crate) fn play(&mut self, step: Move) -> bool {
        let Some(to) = self.shape.neighbour(self.blank(), step) else {
            return false;
        };
        self.cells.swap(self.blank.into(), to);
        self.blank = to as u8;
        true
    }

    /// Whether any moves lead to `goal`. Exactly half of a shape's boards can reach a given one.
    pub fn can_reach(&self, goal: &Self) -> bool {
        if self.shape != goal.shape {
            return false;
        }
        // A move is one swap and one step of the blank, so the two counts keep the same parity.
        self.has_odd_order() ^ goal.has_odd_order()
            == (self.shape.steps_between(self.blank(), goal.blank()) % 2 == 1)
    }

    /// Whether the cells, the blank among them, have an odd number of inversions.
    #[inline]
    fn has_odd_order(&self) -> bool {
        let (mut seen, mut larger) = (0u128, 0);
        for &tile in self.cells() {
            larger ^= seen >> tile;
            seen |= 1 << tile;
        }
        larger.count_ones() % 2 == 1
    }

    /// For each cell, the cell where `goal` has the same tile.
    pub(crate) fn homes(&self, goal: &Self) -> [u8; Shape::MAX_CELLS] {
        let (mut home_of, mut homes) = ([0; Shape::MAX_CELLS], [0; Shape::MAX_CELLS]);
        for (cell, &tile) in goal.cells().iter().enumerate() {
            home_of[usize::from(tile)] = cell as u8;
        }
        for (home, &tile) in homes.iter_mut().zip(self.cells()) {
            *home = home_of[usize::from(tile)];
        }
        homes
    }
}

/// Why `cells` is no board of this shape.
#[cold]
fn fault(shape: Shape, cells: &[u8]) -> ParseError {
    let count = shape.cells();
    if cells.len() != count {
        let found = cells.len();
        return ParseError::new(format!("a {shape} board has {count} cells, not {found}"));
    }
    let name = |tile: u8| match tile {
        0 => "the blank".to_owned(),
        _ => format!("tile {tile}"),
    };
    let out_of_range = cells
        .iter()
        .find(|&&tile| usize::from(tile) >= count)
        .map(|tile| format!("tile {tile} is out of range (1 to {})", count - 1));
    let repeated = (1..count)
        .find(|&cell| cells[..cell].contains(&cells[cell]))
        .map(|cell| format!("{} is repeated", name(cells[cell])));
    let missing = (0..count as u8)
        .find(|tile| !cells.contains(tile))
        .map(|tile| format!("{} is missing", name(tile)));
    let causes: Vec<String> = out_of_range.or(repeated).into_iter().chain(missing).collect();
    ParseError::new(causes.join(", and "))
}

impl PartialEq for Board {
    /// Most boards end within their first 16 cells, which compare in one step.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
            && self.cells[..16] == other.cells[..16]
            && (self.shape.cells() <= 16 || self.cells == other.cells)
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells().hash(state);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.cells().iter().enumerate() {
            let before = match (cell, cell % self.shape.cols()) {
                (0, _) => "",
                (_, 0) => "/",
                _ => " ",
            };
            write!(f, "{before}{tile}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
