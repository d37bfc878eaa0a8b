//! Grading someone's moves for a board.
//!
//! The [`replay`] alone tells most verdicts, so they never wait for a search. Only moves that solve
//! the board need its distance. The other figures are filled in as far as [`measure`] can reach.

mod apply;
mod grade;
mod measure;
mod replay;
mod stages;

use std::time::Duration;

pub use grade::{Grade, Mistake, Verdict};
use measure::{Measurer, Reach};
use replay::Replay;

use crate::engine::beam::Effort;
use crate::input::answer::{Answer, Attempt, read_answer};
use crate::puzzle::{Board, Move, Notation};
use crate::runtime::ensure_memory;
use crate::runtime::error::Result;
use crate::solver::{MAX_TABLE_CELLS, Tablebase};

/// A search with no table that is so many moves short of a known solution would take years.
const HOPELESS_GAP: u32 = 40;
/// The most memory that reading and grading take for each byte of a long answer.
const BYTES_PER_LETTER: u64 = 32;

impl Tablebase {
    /// Grades an answer: letters, words, runs, arrows, tile numbers, a path of boards, or a claim
    /// that the board is unsolvable, bare or inside a longer reply.
    ///
    /// `notation` says whose way a direction names. With `None`, directions are the blank's, or the
    /// tile's if only that solves the board.
    ///
    /// ```
    /// use tilebase::{Notation, Solver, Verdict};
    ///
    /// let tablebase = Solver::in_memory().goal(&"123456780".parse()?);
    /// let grade = tablebase.check(&"123456078".parse()?, "R U D R", Notation::Blank)?;
    /// assert_eq!(grade.verdict, Verdict::Suboptimal);
    /// assert_eq!(grade.first_mistake.unwrap().number, 2);
    ///
    /// let grade = tablebase.check(&"123456078".parse()?, "The answer is left, left.", None)?;
    /// assert_eq!((grade.verdict, grade.notation()), (Verdict::Optimal, Some(Notation::Tile)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A table is damaged, or is missing and the moves solve the board. An answer that cannot be
    /// read is a verdict, not an error, and so is running out of time.
    pub fn check(
        &self,
        board: &Board,
        answer: &str,
        notation: impl Into<Option<Notation>>,
    ) -> Result<Grade> {
        let notation = notation.into();
        ensure_memory(BYTES_PER_LETTER * answer.len().min(1 << 21) as u64)?;
        let attempt = match read_answer(answer, notation.unwrap_or_default(), Some(board)) {
            Ok(Answer::Moves(attempt)) => attempt,
            Ok(Answer::Empty) if self.is_solved(board) => Attempt::default(),
            Ok(Answer::Empty | Answer::Null) => return self.check_missing(board),
            Ok(Answer::Unsolvable) => return self.grade_claim(board),
            Err(cause) => {
                let grade = self.check_missing(board)?;
                return Ok(Grade {
                    verdict: Verdict::Unreadable,
                    unreadable: Some(cause),
                    ..grade
                });
            }
        };
        let replay = Replay::new(self.metric(), board, &attempt.steps);
        let solves = |replay: &Replay| replay.illegal.is_none() && self.is_solved(&replay.end);
        let mirrored = (!solves(&replay)).then(|| attempt.mirrored()).flatten();
        let mirrored = mirrored.map(|it| (Replay::new(self.metric(), board, &it.steps), it));
        match mirrored.filter(|(replay, _)| solves(replay)) {
            Some((replay, attempt)) if notation.is_none() => self.grade_replay(&replay, attempt),
            mirrored => {
                let mut grade = self.grade_replay(&replay, attempt)?;
                grade.fitting_notation = mirrored.map(|(_, attempt)| attempt.notation);
                Ok(grade)
            }
        }
    }

    /// [`Tablebase::check`], for moves that need no reading.
    pub fn grade(&self, board: &Board, moves: &[Move]) -> Result<Grade> {
        let attempt = Attempt::of_directions(moves.iter().copied(), Notation::Blank);
        self.grade_replay(&Replay::new(self.metric(), board, &attempt.steps), attempt)
    }

    /// The grade of a board that has no answer at all, with its distance if that is in reach.
    ///
    /// # Errors
    /// A table is damaged.
    pub fn check_missing(&self, board: &Board) -> Result<Grade> {
        let replay = Replay::new(self.metric(), board, &[]);
        let mut grade = Grade::new(Verdict::Missing, &replay, self.is_solvable(board)?, None);
        if grade.solvable {
            Measurer::new(self, Some(spare_time(board)), &replay)
                .if_cheap(board)?
                .record(&mut grade);
        }
        Ok(grade)
    }

    fn grade_claim(&self, board: &Board) -> Result<Grade> {
        let grade = self.check_missing(board)?;
        Ok(Grade {
            verdict: if grade.solvable { Verdict::Incomplete } else { Verdict::Optimal },
            length: Some(0),
            remaining: grade.distance,
            mistakes: grade.distance.map(|_| Vec::new()),
            claims_unsolvable: true,
            ..grade
        })
    }

    fn grade_replay(&self, replay: &Replay, attempt: Attempt) -> Result<Grade> {
        let (board, solvable) = (&replay.start, self.is_solvable(&replay.start)?);
        let verdict = match replay.illegal {
            _ if !solvable => Verdict::Unsolvable,
            Some(_) => Verdict::Illegal,
            None if self.is_solved(&replay.end) => Verdict::Solves,
            None => Verdict::Incomplete,
        };
        let mut grade = Grade::new(verdict, replay, solvable, Some(attempt));
        if verdict == Verdict::Solves {
            self.weigh_solution(replay, &mut grade)?;
        } else if solvable {
            let measurer = Measurer::new(self, Some(spare_time(board)), replay);
            measurer.if_cheap(board)?.record(&mut grade);
            measurer.find_mistakes(&mut grade)?;
        }
        // An illegal move is the first mistake only if those before it are known to be none.
        let is_blameless = replay.moves.is_empty() || !solvable || grade.mistakes == Some(vec![]);
        if is_blameless && grade.illegal.is_some() {
            grade.first_mistake = Some(Mistake::after(replay.legal, replay));
        }
        Ok(grade)
    }

    /// Tells a solution's verdict by the distance or, failing that, by finding a shorter one.
    fn weigh_solution(&self, replay: &Replay, grade: &mut Grade) -> Result<()> {
        let (board, length) = (&replay.start, replay.legal as u32);
        let shortest_found = || -> Result<u32> {
            let found = self.short_solution(board, Effort::default(), self.context())?;
            Ok(self.metric().length(&found).min(replay.length_without_loops()? as u32))
        };
        let (mut reach, mut shortest) = (None, None);
        if board.shape().cells() > MAX_TABLE_CELLS {
            let glance = Measurer::new(self, Some(spare_time(board)), replay);
            if let Reach::AtLeast(bound) = glance.given_solution(board, length)? {
                let found = *shortest.insert(shortest_found()?);
                reach = (found > bound + HOPELESS_GAP).then_some(Reach::AtLeast(bound));
            }
        }
        let measurer = Measurer::new(self, None, replay);
        let upper = shortest.unwrap_or(length);
        reach.map_or_else(|| measurer.given_solution(board, upper), Ok)?.record(grade);
        let best = grade.distance.or(shortest).map_or_else(shortest_found, Ok)?;
        (grade.shortest_known, grade.remaining) = (Some(best), Some(0));
        if best < length {
            grade.verdict = Verdict::Suboptimal;
        } else if grade.lower_bound == Some(length) {
            (grade.verdict, grade.distance) = (Verdict::Optimal, Some(length));
        }
        measurer.find_mistakes(grade)
    }
}

/// The searching that figures are worth when the verdict does not need them. It is enough for any
/// 15-puzzle.
fn spare_time(board: &Board) -> Duration {
    Duration::from_millis(if board.shape().cells() <= 16 { 5000 } else { 250 })
}
