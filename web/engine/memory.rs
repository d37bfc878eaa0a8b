//! Keeping the engine's memory small, and asking for it in a way that can be refused. A failed
//! allocation would trap, and leave the engine broken.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::hint::black_box;
use std::rc::{Rc, Weak};

use js_sys::Uint8Array;
use tilebase::host::reserve;
use tilebase::{Board, Shape, Solver};

use crate::failure::Result;

/// Enough for the small allocations that cannot be refused.
const HEADROOM_BYTES: usize = 1 << 20;

thread_local! {
    /// By the shape and the blank's cell that their tables suit.
    static SOLVERS: RefCell<BTreeMap<(Shape, usize), Weak<Solver>>> = RefCell::default();
    /// It outlives its tablebase, so that each call of `solve` does not build again.
    static NEWEST: Cell<Option<Rc<Solver>>> = const { Cell::new(None) };
}

/// The solver of all the tablebases that can share tables with this goal's.
pub fn solver_for(goal: &Board) -> Rc<Solver> {
    SOLVERS.with_borrow_mut(|solvers| {
        let known = solvers.entry((goal.shape(), goal.blank())).or_default();
        let solver = known.upgrade().unwrap_or_else(|| Rc::new(Solver::in_memory()));
        *known = Rc::downgrade(&solver);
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
    let mut all = Vec::new();
    reserve(&mut all, items.len())?;
    all.extend(items);
    Ok(all)
}
