//! Grading someone's moves for a board.

use std::fmt;

use crate::error::{Error, Result};
use crate::puzzle::{Board, Move, Moves, ParseError};
use crate::solver::Tablebase;
use crate::text::{Attempt, Notation, Step, read_attempt};

/// What an answer is worth. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// It solves the board in the fewest moves, or rightly calls it unsolvable.
    Optimal,
    /// It solves the board in more.
    Suboptimal,
    /// It is legal but ends elsewhere, or wrongly calls the board unsolvable.
    Incomplete,
    /// It leaves the board, or names a tile that is not next to the blank.
    Illegal,
    /// It offers moves for a board that has no solution.
    Unsolvable,
    /// It is not moves.
    Unreadable,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Optimal => "optimal",
            Self::Suboptimal => "suboptimal",
            Self::Incomplete => "incomplete",
            Self::Illegal => "illegal",
            Self::Unsolvable => "unsolvable",
            Self::Unreadable => "unreadable",
        })
    }
}

/// The grade of one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// The moves in the answer, unless it is unreadable.
    pub length: Option<usize>,
    /// Why the answer is unreadable, if it is.
    pub unreadable: Option<ParseError>,
    /// The moves before the first illegal one, or all of them.
    pub legal_moves: usize,
    /// The board's distance, if it is solvable.
    pub distance: Option<u32>,
    /// The first move that is illegal, or leads away from the goal.
    pub first_mistake: Option<Mistake>,
    /// The distance after the last legal move, if the board is solvable, the answer readable, and
    /// the timeout enough to find it.
    pub remaining: Option<u32>,
    /// For letters that do not solve the board, the notation under which they would.
    pub fitting_notation: Option<Notation>,
}

/// A wrong move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Which move it is, counted from 1.
    pub number: usize,
    /// The board that it was made on.
    pub board: Board,
    /// The way that it takes the blank, unless it is illegal.
    pub step: Option<Move>,
}

/// The legal part of an answer, played out.
struct Replay {
    start: Board,
    moves: Moves,
    end: Board,
}

impl Replay {
    fn new(start: &Board, steps: &[Step]) -> Self {
        let (mut moves, mut board) = (Moves::default(), *start);
        for step in steps {
            let played = Move::ALL.into_iter().find_map(|way| {
                let next = board.slide(way)?;
                let meant = match *step {
                    Step::Blank(named) => named == way,
                    Step::Tile(tile) => tile == u32::from(board.cells()[next.blank()]),
                };
                meant.then_some((way, next))
            });
            let Some((way, next)) = played else { break };
            board = next;
            moves.push(way);
        }
        Self { start: *start, moves, end: board }
    }

    fn solves(&self, steps: &[Step], goal: &Board) -> bool {
        self.moves.len() == steps.len() && self.end == *goal
    }

    fn board_after(&self, moves: usize) -> Board {
        let slide = |board: Board, &step| board.slide(step).unwrap_or(board);
        self.moves[..moves].iter().fold(self.start, slide)
    }

    /// The mistake that follows so many good moves.
    fn mistake_after(&self, good: usize) -> Mistake {
        Mistake {
            number: good + 1,
            board: self.board_after(good),
            step: self.moves.get(good).copied(),
        }
    }
}

impl Tablebase {
    /// Grades an answer: letters, words, runs, arrows or tile numbers, or a claim that the board is
    /// unsolvable. `notation` says whose way a direction names.
    ///
    /// ```
    /// use tilebase::{Notation, Solver, Verdict};
    ///
    /// let tablebase = Solver::in_memory().goal(&"123456780".parse()?);
    /// let grade = tablebase.check(&"123456078".parse()?, "R U D R", Notation::Blank)?;
    /// assert_eq!(grade.verdict, Verdict::Suboptimal);
    /// assert_eq!(grade.first_mistake.unwrap().number, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A distance cannot be found. An answer that cannot be read is a verdict, not an error.
    pub fn check(&self, board: &Board, answer: &str, notation: Notation) -> Result<Grade> {
        let tablebase = self.for_one_question();
        let distance = tablebase.distance(board)?;
        let mut grade = Grade {
            verdict: Verdict::Unreadable,
            length: None,
            unreadable: None,
            legal_moves: 0,
            distance,
            first_mistake: None,
            remaining: None,
            fitting_notation: None,
        };
        let (steps, gave_moves) = match read_attempt(answer, notation) {
            Ok(Attempt::Steps(steps)) => (steps, true),
            Ok(Attempt::Unsolvable) => (Vec::new(), false),
            Err(cause) => {
                grade.unreadable = Some(cause);
                return Ok(grade);
            }
        };
        let replay = Replay::new(board, &steps);
        let solved = gave_moves && replay.solves(&steps, self.goal());
        let legal = replay.moves.len();
        let mut good = legal;
        if let Some(distance) = distance {
            (good, grade.remaining) = tablebase.measure(&replay, distance)?;
        }
        grade.verdict = match distance {
            None if steps.is_empty() => Verdict::Optimal,
            None => Verdict::Unsolvable,
            Some(_) if solved && good == legal => Verdict::Optimal,
            Some(_) if solved => Verdict::Suboptimal,
            Some(_) if legal < steps.len() => Verdict::Illegal,
            Some(_) => Verdict::Incomplete,
        };
        (grade.length, grade.legal_moves) = (Some(steps.len()), legal);
        grade.first_mistake = (good < steps.len()).then(|| replay.mistake_after(good));
        if !solved && !steps.is_empty() {
            grade.fitting_notation = self.other_fitting_notation(board, answer, notation);
        }
        Ok(grade)
    }

    /// How many of the moves lead straight toward the goal, and the distance after them all.
    fn measure(&self, replay: &Replay, distance: u32) -> Result<(usize, Option<u32>)> {
        // Once a path has strayed it stays behind, so bisection finds the place in a few searches.
        let legal = replay.moves.len();
        let (mut good, mut bad) = (0, legal.min(distance as usize) + 1);
        let mut tried = bad - 1;
        while good + 1 < bad {
            match self.is_within(&replay.board_after(tried), distance - tried as u32) {
                Ok(true) => good = tried,
                Ok(false) => bad = tried,
                // The search's own bound is that of another board.
                Err(Error::GaveUp { .. }) => {
                    return Err(Error::GaveUp { lower_bound: distance });
                }
                Err(error) => return Err(error),
            }
            tried = good.midpoint(bad);
        }
        if good == legal {
            return Ok((good, Some(distance - good as u32)));
        }
        match self.distance(&replay.end) {
            // An answer can wander out of any search's reach. Its verdict stands all the same.
            Err(Error::GaveUp { .. }) => Ok((good, None)),
            remaining => Ok((good, remaining?)),
        }
    }

    fn other_fitting_notation(
        &self,
        board: &Board,
        answer: &str,
        tried: Notation,
    ) -> Option<Notation> {
        let other = match tried {
            Notation::Tile | Notation::SlidySim => Notation::Blank,
            Notation::Blank | Notation::Number => Notation::Tile,
        };
        let Ok(Attempt::Steps(steps)) = read_attempt(answer, other) else {
            return None;
        };
        Replay::new(board, &steps).solves(&steps, self.goal()).then_some(other)
    }
}
