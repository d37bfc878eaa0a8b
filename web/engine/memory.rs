//! Keeping the engine's memory small, and asking for it in a way that can be refused. A failed
//! allocation would trap, and leave the engine broken.

use std::cell::{Cell, RefCell};
use std::hint::black_box;
use std::rc::{Rc, Weak};

use js_sys::Uint8Array;
use tilebase::support::{reserve, room_for};
use tilebase::{Board, Rules, Shape, Solver};

use crate::failure::Result;

/// Enough for the small allocations that cannot be refused.
const HEADROOM_BYTES: usize = 1 << 20;

/// The shape, the goal's blank and the rules that a solver's tables suit.
type Suits = (Shape, usize, Rules);

thread_local! {
    static SOLVERS: RefCell<Vec<(Suits, Weak<Solver>)>> = RefCell::default();
    /// It outlives its tablebase, so that the next has its tables and its routes.
    static NEWEST: Cell<Option<Rc<Solver>>> = const { Cell::new(None) };
}

/// The solver of all the tablebases that can share tables with this goal's.
pub fn solver_for(goal: &Board, rules: &Rules) -> Rc<Solver> {
    let suits = (goal.shape(), goal.blank(), rules.clone());
    SOLVERS.with_borrow_mut(|solvers| {
        solvers.retain(|(_, solver)| solver.strong_count() > 0);
        let known = solvers.iter().find(|(other, _)| *other == suits);
        let solver = known.and_then(|(_, solver)| solver.upgrade()).unwrap_or_else(|| {
            let solver = Rc::new(Solver::in_memory());
            solvers.push((suits, Rc::downgrade(&solver)));
            solver
        });
        NEWEST.set(Some(Rc::clone(&solver)));
        solver
    })
}

/// Fails unless so many bytes would fit, and leave some memory to work in.
pub fn ensure_room(bytes: usize) -> Result<()> {
    // An allocation that is never used may be optimised away.
    Ok(reserve(black_box(&mut Vec::<u8>::new()), bytes.saturating_add(HEADROOM_BYTES))?)
}

/// A batch's cells, in the engine's memory.
pub fn copied(cells: &Uint8Array) -> Result<Vec<u8>> {
    let mut copy = gathered(std::iter::repeat_n(0, cells.length() as usize))?;
    cells.copy_to(&mut copy);
    Ok(copy)
}

/// `collect`, for as many items as a batch has.
pub fn gathered<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = room_for(items.len())?;
    all.extend(items);
    Ok(all)
}
