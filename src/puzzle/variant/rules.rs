//! The rules as a user gives them, for any size and goal.

use std::fmt;
use std::str::FromStr;

use super::tiles::Tiles;
use crate::puzzle::echo::quoted;
use crate::puzzle::{Board, Colouring, Metric, ParseError};

/// Names that sort the goal's cells by their row and column, and the key that each sorts by.
type Names = [(&'static str, fn(usize, usize) -> usize)];

/// The key is 0 for the cells that must be solved.
const PARTS: &Names =
    &[("first-row", |row, _| row), ("first-column", |_, col| col), ("fringe", usize::min)];

const GROUPINGS: &Names = &[
    ("rows", |row, _| row),
    ("columns", |_, col| col),
    ("fringes", usize::min),
    ("split-fringes", |row, col| 2 * row.min(col) + usize::from(row > col)),
    ("diagonals", |row, col| row + col),
    ("checkerboard", |row, col| (row + col) % 2),
];

/// What counts as a move, and as solved, for
/// [`Tablebase::with_rules`](crate::Tablebase::with_rules). By default a move slides one tile, and
/// only the goal itself is solved.
///
/// It prints in words, such as `multi-tile moves; only first-row`, and as nothing by default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    metric: Metric,
    only: Option<Choice>,
    alike: Option<Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Choice {
    /// Its place among the names.
    Named(usize),
    Listed(Vec<Tiles>),
}

impl Rules {
    /// The rules that a metric, [`Rules::with_only`] and [`Rules::with_alike`] make.
    ///
    /// # Errors
    /// As for those two.
    pub fn new(
        metric: Metric,
        only: Option<&str>,
        alike: Option<&str>,
    ) -> Result<Self, ParseError> {
        let rules = only.into_iter().try_fold(Self::default().with_metric(metric), Self::with_only);
        alike.into_iter().try_fold(rules?, Self::with_alike)
    }

    /// Counts moves in this metric.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Only these tiles must be home: a list such as `1..4,5,9`, in which 0 is the blank, or what
    /// the goal has in its `first-row`, `first-column` or `fringe`, which is both.
    ///
    /// # Errors
    /// The text is none of those.
    pub fn with_only(self, tiles: &str) -> Result<Self, ParseError> {
        let listed = || Ok(vec![tiles.trim().parse()?]);
        Ok(Self { only: Some(Choice::read(tiles, PARTS, "1..4,5,9", listed)?), ..self })
    }

    /// The tiles of a group may stand in for each other: lists such as `1..4/5..8`, or the goal's
    /// `rows`, `columns`, `fringes`, `split-fringes`, `diagonals` or `checkerboard`.
    ///
    /// # Errors
    /// The text is none of those, a tile is in two groups, or the blank is in one.
    pub fn with_alike(self, groups: &str) -> Result<Self, ParseError> {
        let listed = || Tiles::disjoint_groups(groups);
        Ok(Self { alike: Some(Choice::read(groups, GROUPINGS, "1..4/5..8", listed)?), ..self })
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The tiles that must be home, in the goal's order.
    ///
    /// # Errors
    /// The rules name a tile that the goal lacks.
    pub fn tiles_aimed_at(&self, goal: &Board) -> Result<Vec<u8>, ParseError> {
        let listed = self.listed(goal)?;
        Ok(goal.cells().iter().copied().filter(|&tile| listed.has(tile)).collect())
    }

    fn listed(&self, goal: &Board) -> Result<Tiles, ParseError> {
        self.only.as_ref().map_or(Ok(Tiles(u128::MAX)), |only| Ok(only.sets(PARTS, goal)?[0]))
    }

    /// Alike tiles share a colour, and so do all that need not be home.
    pub(crate) fn colouring(&self, goal: &Board) -> Result<Colouring, ParseError> {
        let (shape, tiles, listed) = (goal.shape(), goal.cells(), self.listed(goal)?);
        let groups = self.alike.as_ref().map(|alike| alike.sets(GROUPINGS, goal)).transpose()?;
        let groups: Vec<Tiles> = groups.iter().flatten().map(|set| Tiles(set.0 & !1)).collect();
        for group in groups.iter().filter(|group| group.0 & listed.0 != 0) {
            if let Some(tile) = group.iter().find(|&tile| !listed.has(tile)) {
                return Err(ParseError::new(format!(
                    "tile {tile} need not be home, but others of its group {group} must be"
                )));
            }
        }
        Ok(Colouring::new(shape, goal.blank(), |cell| {
            let group = groups.iter().find(|group| group.has(tiles[cell]));
            listed.has(tiles[cell]).then(|| group.map_or(1 << tiles[cell], |group| group.0))
        }))
    }
}

impl Choice {
    fn read(
        text: &str,
        names: &Names,
        example: &str,
        listed: impl FnOnce() -> Result<Vec<Tiles>, ParseError>,
    ) -> Result<Self, ParseError> {
        if text.trim().starts_with(|first: char| first.is_ascii_digit()) {
            return listed().map(Self::Listed);
        }
        let name = text.trim().replace('_', "-");
        let place = names.iter().position(|(known, _)| known.eq_ignore_ascii_case(&name));
        place.map(Self::Named).ok_or_else(|| {
            let names: Vec<&str> = names.iter().map(|(name, _)| *name).collect();
            let (text, names) = (quoted(text), names.join(", "));
            ParseError::new(format!("{text} is not tiles such as {example}, nor one of {names}"))
        })
    }

    /// The sets of tiles that it stands for. Those of a name come in the order of their keys.
    fn sets(&self, names: &Names, goal: &Board) -> Result<Vec<Tiles>, ParseError> {
        let shape = goal.shape();
        match self {
            Self::Named(place) => {
                let key = |cell| names[*place].1(cell / shape.cols(), cell % shape.cols());
                let cells_with = |wanted| (0..shape.cells()).filter(move |&at| key(at) == wanted);
                let set = |wanted| cells_with(wanted).map(|cell| goal.cells()[cell]).collect();
                Ok((0..shape.cells()).map(set).collect())
            }
            Self::Listed(sets) => {
                let mut tiles = sets.iter().flat_map(|set| set.iter());
                match tiles.find(|&tile| usize::from(tile) >= shape.cells()) {
                    Some(tile) => Err(ParseError::new(format!("{shape} has no tile {tile}"))),
                    None => Ok(sets.clone()),
                }
            }
        }
    }

    fn text(&self, names: &Names) -> String {
        match self {
            Self::Named(place) => names[*place].0.to_owned(),
            Self::Listed(sets) => sets.iter().map(Tiles::to_string).collect::<Vec<_>>().join("/"),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.metric == Metric::Multi).then(|| "multi-tile moves".to_owned()),
            self.only.as_ref().map(|only| format!("only {}", only.text(PARTS))),
            self.alike.as_ref().map(|alike| format!("alike {}", alike.text(GROUPINGS))),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}

impl FromStr for Metric {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "single" | "stm" => Ok(Self::Single),
            "multi" | "mtm" => Ok(Self::Multi),
            _ => Err(ParseError::new(format!(
                "{} is not a metric: use single or multi",
                quoted(text)
            ))),
        }
    }
}
