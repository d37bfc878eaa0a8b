//! Records to distances, for the commands that add them up: `stats` and `audit`.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use tilebase::records::{Batch, Record};
use tilebase::{Board, NamedGoal, Puzzle, Rules, Solver, host};

use crate::batches::{Batches, Input};
use crate::failure::{Result, Status};
use crate::input::Reader;
use crate::options::under;
use crate::report::{Printer, Report};

/// How distances are to be found.
pub struct DistanceFinder<'a> {
    pub solver: &'a Solver,
    pub rules: &'a Rules,
    pub timeout: Duration,
    pub threads: Option<NonZeroUsize>,
}

/// A good record.
pub struct Measured<T> {
    pub puzzle: Puzzle,
    /// `None` if the board is unsolvable.
    pub distance: Option<u32>,
    /// What else the command has read from the record.
    pub value: T,
}

/// The records that got no distance.
#[derive(Default)]
pub struct Unmeasured {
    /// Those that are bad, or could not be answered.
    pub failed: u64,
    pub unsolvable: u64,
    /// The latest unsolvable board's goal.
    goal: Option<Board>,
    /// A goal that all the unsolvable boards can reach.
    reachable: Option<NamedGoal>,
}

/// A record's line, and what has become of it.
type Outcome<T> = (u64, Result<Measured<T>>);

impl DistanceFinder<'_> {
    /// All threads `read` records and find their distances, and one gives them to `add` in the
    /// order of the input. A record that fails gets its error; if `add` is blocked, the run ends.
    pub fn add_up<T: Send>(
        &self,
        reader: Reader,
        printer: &mut Printer,
        read: impl Fn(&Record) -> Result<T> + Sync,
        mut add: impl FnMut(&Measured<T>) -> Result<()> + Send,
    ) -> Result<Unmeasured> {
        let (mut batches, mut rest) = (Batches::open(Input::from(reader))?, Unmeasured::default());
        let prepare = |record: &Record| {
            let puzzle = *record.puzzle.as_ref().map_err(Clone::clone)?;
            Ok(Measured { puzzle, distance: None, value: read(record)? })
        };
        let work = |batch: &mut Batch| {
            let outcomes = batch.records.iter().map(|record| (record.line, prepare(record)));
            let mut outcomes = Vec::from_iter(outcomes);
            let share_a_goal = |one: &Outcome<T>, next: &Outcome<T>| goal_of(one) == goal_of(next);
            outcomes.chunk_by_mut(share_a_goal).for_each(|run| self.measure(run));
            Ok((Arc::clone(&batch.source), outcomes))
        };
        let deliver = |(source, outcomes): (Arc<str>, Vec<Outcome<T>>)| {
            let mut report = Report::default();
            for (line, outcome) in &outcomes {
                let failure = match outcome.as_ref().map(|one| (one, add(one))) {
                    Ok((one, Ok(()))) => {
                        rest.note(one);
                        continue;
                    }
                    Ok((_, Err(failure))) if failure.status == Status::Blocked => {
                        return Err(failure);
                    }
                    Ok((_, Err(failure))) => failure,
                    Err(failure) => failure.clone(),
                };
                rest.failed += 1;
                report.error(&source, *line, failure);
            }
            printer.print(&report);
            Ok(())
        };
        host::in_order(self.threads, |batch| batches.next(batch), work, deliver)?;
        Ok(rest)
    }

    /// Fills in the distances of records that have one goal.
    fn measure<T>(&self, run: &mut [Outcome<T>]) {
        let Some(goal) = goal_of(&run[0]) else { return };
        let tablebase = match under(self.rules, self.solver, goal) {
            Ok(tablebase) => tablebase.with_timeout(self.timeout),
            Err(failure) => return run.iter_mut().for_each(|(_, one)| *one = Err(failure.clone())),
        };
        let boards = run.iter().flat_map(|(_, one)| one).map(|one| &one.puzzle.board);
        let distances: Vec<_> = tablebase.distances_of(boards).collect();
        for ((_, outcome), distance) in run.iter_mut().zip(distances) {
            match (distance, outcome.as_mut()) {
                (Ok(distance), Ok(one)) => one.distance = distance,
                (Err(error), _) => *outcome = Err(error.into()),
                _ => {}
            }
        }
    }
}

fn goal_of<T>((_, outcome): &Outcome<T>) -> Option<&Board> {
    outcome.as_ref().ok().map(|one| &one.puzzle.goal)
}

impl Unmeasured {
    fn note<T>(&mut self, Measured { puzzle, distance, .. }: &Measured<T>) {
        if distance.is_some() {
            return;
        }
        self.unsolvable += 1;
        // The boards that cannot reach one goal can all reach the same others.
        if self.goal != Some(puzzle.goal) {
            let reachable = NamedGoal::reachable_from(&puzzle.board);
            let agrees = self.goal.replace(puzzle.goal).is_none() || reachable == self.reachable;
            self.reachable = reachable.filter(|_| agrees);
        }
    }

    /// What to try for the unsolvable boards.
    pub fn advice(&self) -> String {
        let they = if self.unsolvable == 1 { "it" } else { "they" };
        match self.reachable {
            Some(name) => format!("{they} can reach the goal that --goal {name} sets"),
            None => "--goal sets another goal".into(),
        }
    }
}
