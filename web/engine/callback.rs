//! Calls back into JavaScript. What the function throws must not unwind through Rust, so it is put
//! aside, the work is ended with an error, and the caller gets what was thrown in its place.

use std::cell::Cell;
use std::ops::ControlFlow;

use js_sys::{Array, Function};
use tilebase::{Audit, Board, Error, Event, Tablebase, Task};
use wasm_bindgen::JsValue;

thread_local! {
    static THROWN: Cell<Option<JsValue>> = const { Cell::new(None) };
}

/// What a callback has thrown, if the work has ended for that.
pub fn take_thrown() -> Option<JsValue> {
    THROWN.take()
}

fn call(function: &Function, arguments: &Array) -> Option<JsValue> {
    function.apply(&JsValue::NULL, arguments).map_err(|thrown| THROWN.set(Some(thrown))).ok()
}

/// Calls `listener(task, done, total)`. A search has no total, and `done` is its lower bound.
pub fn report(listener: &Function, event: Event<'_>) -> ControlFlow<()> {
    let (task, done, total) = match event {
        Event::Progress { task, done, total, .. } => (name(task), done as f64, total as f64),
        Event::Searching { lower_bound, .. } => ("searching", lower_bound.into(), 0.0),
        _ => return ControlFlow::Continue(()),
    };
    match call(listener, &Array::of3(&task.into(), &done.into(), &total.into())) {
        Some(_) => ControlFlow::Continue(()),
        None => ControlFlow::Break(()),
    }
}

fn name(task: Task) -> &'static str {
    match task {
        Task::Scanning => "scanning",
        Task::Scrambling => "scrambling",
        Task::Solving => "solving",
        Task::Shortening => "shortening",
        _ => "building",
    }
}

/// Audits a function of a board's cells.
pub fn audit(tablebase: &Tablebase, heuristic: &Function) -> Result<Audit, Error> {
    THROWN.take();
    let audit = tablebase.audit(|board| estimate(heuristic, board));
    let Some(thrown) = THROWN.take() else { return audit };
    THROWN.set(Some(thrown));
    Err(Error::Cancelled)
}

/// Anything but a number is NaN, which ends an audit.
fn estimate(heuristic: &Function, board: &Board) -> f64 {
    let cells: Array = board.cells().iter().map(|&tile| JsValue::from(tile)).collect();
    call(heuristic, &Array::of1(&cells)).and_then(|value| value.as_f64()).unwrap_or(f64::NAN)
}
