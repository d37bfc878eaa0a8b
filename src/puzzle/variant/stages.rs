//! A goal split into stages, as people solve it: one row, then the next.

use std::ops::Range;
use std::str::FromStr;

use super::Rules;
use super::tiles::Tiles;
use crate::puzzle::{Board, ParseError};

/// Which tiles are brought home first, which next, and so on, for any size and goal.
///
/// It parses from sets of tiles between slashes, each as [`Rules::with_only`] takes it, such as
/// `first-row/5..8`. `rows` is a stage for each row, toward the goal's blank, with the last two rows
/// as one. `fringes` takes a row and a column at a time, until 3x3 is left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stages(Plan);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Plan {
    Rows,
    Fringes,
    Listed(Vec<Rules>),
}

impl Stages {
    /// Each stage's own tiles, and the rules under which it is solved: those tiles and all earlier
    /// ones are home. The last stage has the `rules` themselves.
    pub(crate) fn aims(
        &self,
        goal: &Board,
        rules: &Rules,
    ) -> Result<Vec<(Vec<u8>, Rules)>, ParseError> {
        let whole: Tiles = rules.tiles_aimed_at(goal)?.into_iter().collect();
        let sets = match &self.0 {
            Plan::Rows => outer_lines(goal, 2, usize::MAX),
            Plan::Fringes => outer_lines(goal, 3, 3),
            Plan::Listed(sets) => {
                sets.iter().map(|set| set.tiles_aimed_at(goal)).collect::<Result<_, _>>()?
            }
        };
        let (mut aims, mut home) = (Vec::new(), Tiles::default());
        for (number, set) in (1..).zip(sets) {
            let refusal = |cause| Err(ParseError::new(format!("stage {number} {cause}")));
            let own: Tiles = set.into_iter().filter(|&tile| !home.has(tile)).collect();
            if let Some(tile) = own.iter().find(|&tile| !whole.has(tile)) {
                return refusal(format!("has tile {tile}, which need not be home under {rules}"));
            } else if own == Tiles::default() {
                return refusal("has only tiles of earlier stages".to_owned());
            }
            home.0 |= own.0;
            aims.push((own.iter().collect(), rules.clone().with_only(&home.to_string())?));
        }
        // With every tile home, the blank is too.
        let rest: Vec<u8> = whole.iter().filter(|&tile| tile != 0 && !home.has(tile)).collect();
        match aims.last_mut() {
            Some((_, last)) if rest.is_empty() => *last = rules.clone(),
            _ => aims.push((rest, rules.clone())),
        }
        Ok(aims)
    }
}

/// The tiles of each outer row and column in turn, until so many `rows` and `cols` are left. Of two
/// outer lines, the one that is farther from the goal's blank goes first.
fn outer_lines(goal: &Board, rows: usize, cols: usize) -> Vec<Vec<u8>> {
    let shape = goal.shape();
    let shrink = |lines: &Range<usize>, blank: usize, least: usize| match lines.clone() {
        lines if lines.len() <= least => lines,
        Range { start, end } if blank - start >= end - 1 - blank => start + 1..end,
        Range { start, end } => start..end - 1,
    };
    let (blank_row, blank_col) = shape.locate(goal.blank());
    let (mut left, mut sets) = ((0..shape.rows(), 0..shape.cols()), Vec::new());
    while left.0.len() > rows || left.1.len() > cols {
        left = (shrink(&left.0, blank_row, rows), shrink(&left.1, blank_col, cols));
        let is_left = |(row, col)| left.0.contains(&row) && left.1.contains(&col);
        let outside = (0..shape.cells()).filter(|&cell| !is_left(shape.locate(cell)));
        sets.push(outside.map(|cell| goal.cells()[cell]).collect());
    }
    sets
}

impl FromStr for Stages {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let set = |tiles| {
            Rules::default().with_only(tiles).map_err(|cause| {
                ParseError::new(format!(
                    "stages are rows, fringes, or sets between slashes: {cause}"
                ))
            })
        };
        Ok(Self(match text.trim().to_ascii_lowercase().as_str() {
            "rows" => Plan::Rows,
            "fringes" => Plan::Fringes,
            _ => Plan::Listed(text.split('/').map(set).collect::<Result<_, _>>()?),
        }))
    }
}
