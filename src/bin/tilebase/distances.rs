//! Records to distances, for the commands that add them up: `stats` and `audit`.

use std::sync::Arc;

use tilebase::records::{Batch, Record};
use tilebase::{Puzzle, Rules, Solver};

use crate::batches::{Batches, cells_of, share_a_goal};
use crate::failure::{Failure, Result, Status};
use crate::input::Reader;
use crate::options::{SolverOptions, under};
use crate::report::{Printer, Report};

/// A good record.
pub struct Measured<T> {
    pub puzzle: Puzzle,
    /// `None` if the board is unsolvable.
    pub distance: Option<u32>,
    /// What else the command has read from the record.
    pub value: T,
}

/// How many records got no distance.
#[derive(Default)]
pub struct Unmeasured {
    /// Those that are bad, or could not be answered.
    pub failed: u64,
    pub unsolvable: u64,
}

/// All threads `read` records and find their distances, and one gives them to `add` in the order of
/// the input. A record that fails gets its error; if `add` is blocked, the run ends.
pub fn add_up<T: Send>(
    options: &SolverOptions,
    reader: Reader,
    printer: &mut Printer,
    read: impl Fn(&Record) -> Result<T> + Sync,
    mut add: impl FnMut(&Measured<T>) -> Result<()> + Send,
) -> Result<Unmeasured> {
    let (solver, rules, mut rest) =
        (options.tables.solver(), reader.rules().clone(), Unmeasured::default());
    let work = |batch: &mut Batch| {
        let mut outcomes = Vec::with_capacity(batch.records.len());
        for records in batch.records.chunk_by(share_a_goal) {
            let mut each = records.iter();
            let mut keep = |distance: Result<Option<u32>>| {
                outcomes.extend(each.next().map(|record| {
                    let measured = || {
                        let puzzle = record.puzzle.clone()?;
                        Ok(Measured { puzzle, value: read(record)?, distance: distance? })
                    };
                    (record.line, measured())
                }));
            };
            if let Err(failure) = measure(options, &solver, &rules, records, &mut keep) {
                records.iter().for_each(|_| keep(Err(failure.clone())));
            }
        }
        (Arc::clone(&batch.source), outcomes)
    };
    Batches::open(reader)?.in_order(options.threads(), work, |(source, outcomes)| {
        let mut report = Report::default();
        for (line, outcome) in &outcomes {
            let failure: Failure = match outcome.as_ref().map(|one| (one, add(one))) {
                Ok((one, Ok(()))) => {
                    report.answer(Status::Done);
                    if one.distance.is_none() {
                        report.unsolvable.add(&one.puzzle);
                    }
                    continue;
                }
                Ok((_, Err(failure))) if failure.status == Status::Blocked => {
                    return Err(failure);
                }
                Ok((_, Err(failure))) => failure,
                Err(failure) => Failure::clone(failure),
            };
            rest.failed += 1;
            report.error(&source, *line, failure);
        }
        rest.unsolvable += report.unsolvable.count;
        printer.print(&report);
        Ok(())
    })?;
    Ok(rest)
}

/// Gives `keep` the distance of each of some records that have one goal.
fn measure(
    options: &SolverOptions,
    solver: &Solver,
    rules: &Rules,
    records: &[Record],
    keep: &mut (impl FnMut(Result<Option<u32>>) + Send),
) -> Result<()> {
    let tablebase =
        under(rules, solver, &records[0].puzzle.clone()?.goal)?.with_timeout(options.timeout());
    Ok(tablebase.for_each_distance(&cells_of(records), |distance| {
        keep(distance.map_err(Into::into));
        Ok(())
    })?)
}
