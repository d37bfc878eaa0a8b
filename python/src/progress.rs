//! What long work has to tell: notices for Python's `logging`, and a bar on a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use tilebase::render::phrase;
use tilebase::support::printable;
use tilebase::{Event, Task};

/// Work that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const BAR: &str = "{msg} {wide_bar} {percent:>3}% {elapsed:>3}";
const SPINNER: &str = "{spinner} {elapsed} {wide_msg}";

/// What the library has reported, from any of its threads.
#[derive(Default)]
pub struct News {
    pub notices: Vec<Notice>,
    progress: Option<Status>,
    search: Option<Status>,
}

#[derive(Clone, Copy)]
pub enum Status {
    Progress { task: Task, done: u64, total: u64 },
    Searching { lower_bound: u32, upper_bound: Option<u32> },
}

pub struct Notice {
    /// The logger's method.
    level: &'static str,
    message: String,
}

impl News {
    pub fn record(&mut self, event: Event<'_>) {
        if let Some(message) = phrase::notice(&event) {
            let is_routine = matches!(
                event,
                Event::Building { .. }
                    | Event::BuildingDeep { .. }
                    | Event::Stored { .. }
                    | Event::Waiting { .. }
            );
            self.notices
                .push(Notice { level: if is_routine { "info" } else { "warning" }, message });
        }
        match event {
            Event::Progress { task, done, total, .. } => {
                self.progress = Some(Status::Progress { task, done, total });
            }
            Event::Finished { .. } => self.progress = None,
            Event::Searching { lower_bound, upper_bound, .. } => {
                self.search = Some(Status::Searching { lower_bound, upper_bound });
            }
            _ => {}
        }
    }

    /// A batch's progress says more than that of one of its searches.
    pub fn status(&self) -> Option<Status> {
        self.progress.or(self.search)
    }
}

impl Notice {
    pub fn log(&self, py: Python<'_>) -> PyResult<()> {
        let logger = py.import("logging")?.call_method1("getLogger", ("tilebase",))?;
        logger.call_method1(self.level, (printable(&self.message),)).map(drop)
    }
}

/// A line on standard error, which is cleared when this is dropped.
pub struct Bar {
    began: Instant,
    shown: Option<ProgressBar>,
}

impl Bar {
    pub fn new() -> Self {
        Self { began: Instant::now(), shown: None }
    }

    pub fn show(&mut self, py: Python<'_>, status: Option<Status>) -> PyResult<()> {
        let Some(status) = status.filter(|_| self.began.elapsed() >= PATIENCE) else {
            return Ok(());
        };
        if self.shown.is_none() && !has_terminal(py)? {
            return Ok(());
        }
        let (template, message, done, total) = match status {
            Status::Progress { task, done, total } => (BAR, phrase::task(task, done), done, total),
            Status::Searching { lower_bound, upper_bound } => {
                (SPINNER, phrase::searching(lower_bound, upper_bound), 0, 0)
            }
        };
        let bar = self.shown.get_or_insert_with(ProgressBar::no_length);
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        bar.set_message(message);
        Ok(())
    }

    pub fn hide(&mut self) {
        if let Some(bar) = self.shown.take() {
            bar.finish_and_clear();
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.hide();
    }
}

/// Python's own `sys.stderr` decides, so that a notebook or a redirection gets no bar. Only the main
/// thread draws, since several would draw over each other.
fn has_terminal(py: Python<'_>) -> PyResult<bool> {
    let (stderr, threading) = (py.import("sys")?.getattr("stderr")?, py.import("threading")?);
    let is_main =
        threading.call_method0("current_thread")?.is(threading.call_method0("main_thread")?);
    match stderr.call_method0("isatty") {
        Ok(is_terminal) => Ok(is_main && is_terminal.is_truthy()?),
        // It may be `None`, or closed.
        Err(error) if error.is_instance_of::<PyException>(py) => Ok(false),
        Err(interrupt) => Err(interrupt),
    }
}
