//! Keeping the engine's memory small, and asking for it in a way that can be refused. A failed
//! allocation would trap, and leave the engine broken.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use js_sys::Uint8Array;
use tilebase::{Board, Shape, Solver};

use crate::failure::{Failure, Result};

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

/// A batch's cells, in the engine's memory.
pub fn copied(cells: &Uint8Array) -> Result<Vec<u8>> {
    let mut copy = gathered(std::iter::repeat_n(0, cells.length() as usize))?;
    cells.copy_to(&mut copy);
    Ok(copy)
}

/// `collect`, for as many items as a batch has.
pub fn gathered<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    let refused = |_| Failure::no_memory("there is no memory for so large a batch");
    all.try_reserve_exact(items.len()).map_err(refused)?;
    all.extend(items);
    Ok(all)
}
