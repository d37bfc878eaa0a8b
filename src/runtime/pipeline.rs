//! Jobs done on many threads, and delivered in order.
//!
//! Each thread takes a job, does it, and hands in its result. Whichever hands in the result that is
//! due delivers it, with any later ones that were waiting. So no thread sleeps on another, and one
//! that is blocked on input holds up no output.

use std::any::Any;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::{self, Scope};

use super::memory::threads_that_fit;
use super::{IN_BROWSER, cores, lock};

/// How many results may wait for an earlier one, for each thread. This bounds the memory.
const LEAD: usize = 16;
/// How often a thread looks for its turn to take a job before it sleeps: about a millisecond. Where
/// reading is most of the work, waking for every job can make two threads slower than one.
const POLLS: usize = 2000;

/// What the source of the jobs says of the one that it has just filled in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Load {
    /// It is not worth starting a thread.
    Light,
    /// There is probably more like it.
    Heavy,
}

/// Runs `work` on each job that `next` fills in, and gives the results to `deliver` in order.
/// Threads start only as heavy jobs turn up, and never outnumber the cores. A panic in any of the
/// three functions stops the other threads, and reaches the caller.
pub fn in_order<Job: Default, Done: Send, Failure: Send>(
    threads: Option<NonZeroUsize>,
    mut next: impl FnMut(&mut Job) -> Result<Option<Load>, Failure> + Send,
    work: impl Fn(&mut Job) -> Result<Done, Failure> + Sync,
    mut deliver: impl FnMut(Done) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let pipeline = Pipeline {
        threads,
        intake: Mutex::new(Intake { next: Some(&mut next), taken: 0, threads: 1 }),
        work: &work,
        outlet: Mutex::new(Outlet {
            deliver: &mut deliver,
            delivered: 0,
            waiting: BTreeMap::new(),
            outcome: None,
            panic: None,
        }),
        advanced: Condvar::new(),
    };
    thread::scope(|scope| pipeline.run(scope));
    let outlet = pipeline.outlet.into_inner().unwrap_or_else(PoisonError::into_inner);
    match outlet.panic {
        Some(payload) => panic::resume_unwind(payload),
        None => outlet.outcome.unwrap_or(Ok(())),
    }
}

type Next<'a, Job, Failure> = &'a mut (dyn FnMut(&mut Job) -> Result<Option<Load>, Failure> + Send);

struct Pipeline<'a, Job, Done, Failure> {
    threads: Option<NonZeroUsize>,
    intake: Mutex<Intake<'a, Job, Failure>>,
    work: &'a (dyn Fn(&mut Job) -> Result<Done, Failure> + Sync),
    outlet: Mutex<Outlet<'a, Done, Failure>>,
    advanced: Condvar,
}

struct Intake<'a, Job, Failure> {
    /// `None` after the last job.
    next: Option<Next<'a, Job, Failure>>,
    taken: usize,
    threads: usize,
}

struct Outlet<'a, Done, Failure> {
    deliver: &'a mut (dyn FnMut(Done) -> Result<(), Failure> + Send),
    delivered: usize,
    waiting: BTreeMap<usize, Result<Done, Failure>>,
    /// Set when the work stops short.
    outcome: Option<Result<(), Failure>>,
    panic: Option<Box<dyn Any + Send>>,
}

impl<Job: Default, Done: Send, Failure: Send> Pipeline<'_, Job, Done, Failure> {
    fn run<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let mut job = Job::default();
        let do_jobs = || {
            while let Some((number, filled)) = self.take(&mut job, scope)
                && self.hand_in(number, filled.and_then(|()| (self.work)(&mut job)))
            {}
        };
        if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(do_jobs)) {
            let mut outlet = lock(&self.outlet);
            (outlet.outcome, outlet.panic) = (Some(Ok(())), Some(payload));
            self.advanced.notify_all();
        }
    }

    /// The next job's number. A failure to get one takes a number too, to be reported in its turn.
    fn take<'scope>(
        &'scope self,
        job: &mut Job,
        scope: &'scope Scope<'scope, '_>,
    ) -> Option<(usize, Result<(), Failure>)> {
        let poll = |_| self.intake.try_lock().inspect_err(|_| thread::yield_now()).ok();
        let mut intake = (0..POLLS).find_map(poll).unwrap_or_else(|| lock(&self.intake));
        let next = intake.next.take()?;
        let load = next(job).transpose()?;
        intake.next = load.is_ok().then_some(next);
        if !IN_BROWSER
            && matches!(load, Ok(Load::Heavy))
            && intake.threads < self.max_threads()
            && threads_that_fit(2) > 1
        {
            intake.threads += 1;
            // Where the system refuses a thread, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, || self.run(scope));
        }
        intake.taken += 1;
        Some((intake.taken - 1, load.map(drop)))
    }

    /// Tells whether to go on.
    fn hand_in(&self, number: usize, done: Result<Done, Failure>) -> bool {
        let mut guard = lock(&self.outlet);
        let outlet = &mut *guard;
        outlet.waiting.insert(number, done);
        while outlet.outcome.is_none()
            && let Some(done) = outlet.waiting.remove(&outlet.delivered)
        {
            outlet.outcome = done.and_then(&mut outlet.deliver).err().map(Err);
            outlet.delivered += 1;
        }
        self.advanced.notify_all();
        let is_far_ahead = |outlet: &mut Outlet<Done, Failure>| {
            let lead = number.saturating_sub(outlet.delivered);
            outlet.outcome.is_none() && lead > 0 && lead > LEAD * self.max_threads()
        };
        let guard = self.advanced.wait_while(guard, is_far_ahead);
        guard.unwrap_or_else(PoisonError::into_inner).outcome.is_none()
    }

    /// Asked only when it matters, since a single query must not pay for counting the cores.
    fn max_threads(&self) -> usize {
        self.threads.map_or_else(cores, |threads| threads.get().min(cores()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The squares of `0..1000`, where taking one job and doing another fail.
    fn squares(threads: usize, bad_take: u64, bad_work: u64) -> (Vec<u64>, Option<&'static str>) {
        let (mut jobs, mut delivered) = (0..1000, Vec::new());
        let outcome = in_order(
            NonZeroUsize::new(threads),
            |job: &mut u64| match jobs.next() {
                Some(next) if next == bad_take => Err("take"),
                next => Ok(next.map(|next| *job = next).map(|()| Load::Heavy)),
            },
            |&mut job| {
                (0..job % 7).for_each(|_| thread::yield_now());
                (job != bad_work).then_some(job * job).ok_or("work")
            },
            |square| {
                delivered.push(square);
                Ok(())
            },
        );
        (delivered, outcome.err())
    }

    #[test]
    fn results_keep_their_order_up_to_the_first_failure() {
        let first = |count: u64| (0..count).map(|n| n * n).collect::<Vec<_>>();
        for threads in [1, 2, 7] {
            assert_eq!(squares(threads, 1000, 1000), (first(1000), None));
            assert_eq!(squares(threads, 500, 501), (first(500), Some("take")));
            assert_eq!(squares(threads, 501, 500), (first(500), Some("work")));
        }
    }

    #[test]
    fn a_panic_in_one_of_endless_jobs_reaches_the_caller() {
        let run = || {
            let mut jobs = 0..;
            let next =
                |job: &mut u64| Ok(jobs.next().map(|next| *job = next).map(|()| Load::Heavy));
            let work = |job: &mut u64| if *job == 5 { panic!("job 5") } else { Ok(()) };
            in_order::<_, _, ()>(None, next, work, Ok)
        };
        assert_eq!(panic::catch_unwind(run).unwrap_err().downcast_ref(), Some(&"job 5"));
    }
}
