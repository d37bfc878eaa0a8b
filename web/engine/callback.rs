//! Calls back into JavaScript. What the function throws must not unwind through Rust, so it is put
//! aside, the work is ended with an error, and the caller gets what was thrown in its place.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use js_sys::{Array, Function};
use tilebase::render::phrase;
use tilebase::{Audit, Board, Error, Event, Tablebase, Task};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = console)]
    fn warn(notice: &str) -> Result<(), JsValue>;
}

thread_local! {
    static THROWN: Cell<Option<JsValue>> = const { Cell::new(None) };
}

/// What a callback has thrown, if the work has ended for that.
pub fn take_thrown() -> Option<JsValue> {
    THROWN.take()
}

/// Calls `listener(task, done, total)`. For a search, those are its lower bound, and its upper
/// bound or 0. A notice goes to the console.
pub fn report(listener: Option<&Function>, event: Event<'_>) -> ControlFlow<()> {
    if let Some(notice) = phrase::notice(&event) {
        return go_on_unless(warn(&notice).err());
    }
    let (task, done, total) = match event {
        Event::Progress { task, done, total, .. } => (name(task), done as f64, total as f64),
        Event::Searching { lower_bound, upper_bound, .. } => {
            ("searching", lower_bound.into(), upper_bound.unwrap_or(0).into())
        }
        _ => return ControlFlow::Continue(()),
    };
    let call = |listener: &Function| {
        listener.call3(&JsValue::NULL, &task.into(), &done.into(), &total.into()).err()
    };
    go_on_unless(listener.and_then(call))
}

fn go_on_unless(thrown: Option<JsValue>) -> ControlFlow<()> {
    let Some(thrown) = thrown else { return ControlFlow::Continue(()) };
    THROWN.set(Some(thrown));
    ControlFlow::Break(())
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

/// Audits a function of a board's cells. That may ask questions of its own, and they may fail, so
/// what it throws is kept apart until the end.
pub fn audit(tablebase: &Tablebase, heuristic: &Function) -> Result<Audit, Error> {
    let thrown = OnceLock::new();
    let estimate = |board: &Board| {
        let cells: Array = board.cells().iter().map(|&tile| JsValue::from(tile)).collect();
        let value = thrown.get().is_none().then(|| heuristic.call1(&JsValue::NULL, &cells))?;
        value.map_err(|error| thrown.set(error)).ok()?.as_f64()
    };
    // Anything but a number is NaN, which ends an audit.
    let audit = tablebase.audit(|board| estimate(board).unwrap_or(f64::NAN));
    let Some(thrown) = thrown.into_inner() else { return audit };
    THROWN.set(Some(thrown));
    Err(Error::Cancelled)
}
