//! Long work that Ctrl-C can stop.
//!
//! Python handles a signal only on its main thread, and only when asked. The library's calling
//! thread may be waiting for workers or for a lock, and cannot ask. So the work gets a thread of its
//! own, while the caller wakes now and then to ask, to log and to draw. No other thread ever touches
//! Python.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, panic, thread};

use pyo3::prelude::*;
use tilebase::support::lock;
use tilebase::{Cancel, Error, Event};

use crate::error::exception;
use crate::memory::ensure_room;
use crate::progress::{Bar, News};

const TICK: Duration = Duration::from_millis(50);

/// The calls that are running without the GIL.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// Whether any thread is in the library, and so may hold one of its locks.
#[pyfunction]
pub fn is_busy() -> bool {
    BUSY.load(SeqCst) > 0
}

/// Counts as a call in the library while it lives. It is made with the GIL held, as a fork is.
struct Busy;

impl Busy {
    fn new(_: Python<'_>) -> Self {
        BUSY.fetch_add(1, SeqCst);
        Self
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        BUSY.fetch_sub(1, SeqCst);
    }
}

/// Does work that is too short to need watching, without the GIL.
pub fn briefly<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    let _busy = Busy::new(py);
    py.detach(work)
}

/// The switch that stops one piece of work, and the news from it.
#[derive(Default)]
pub struct Watch {
    pub cancel: Cancel,
    news: Arc<Mutex<News>>,
}

impl Watch {
    /// The library's callback.
    pub fn observer(&self) -> impl Fn(Event<'_>) -> ControlFlow<()> + Send + Sync + use<> {
        let news = Arc::clone(&self.news);
        move |event| {
            lock(&news).record(event);
            ControlFlow::Continue(())
        }
    }

    /// Does `work`, which heeds this watch's switch, and waits for it without the GIL.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        ensure_room(0)?;
        let _busy = Busy::new(py);
        let (running, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, || {
                let _running = running;
                work()
            })?;
            let waited = self.wait(py, ended).inspect_err(|_| self.cancel.cancel());
            let outcome = py.detach(|| worker.join());
            let answer = outcome.unwrap_or_else(|payload| panic::resume_unwind(payload));
            waited.and_then(|()| answer.map_err(exception))
        })
    }

    /// Passes the news on, and fails if a signal's handler does, as that of Ctrl-C does.
    pub fn tend(&self, py: Python<'_>, bar: &mut Bar) -> PyResult<()> {
        let (notices, status) = {
            let mut news = lock(&self.news);
            (mem::take(&mut news.notices), news.status())
        };
        for notice in notices {
            bar.hide();
            notice.log(py)?;
        }
        bar.show(py, status)?;
        py.check_signals()
    }

    fn wait(&self, py: Python<'_>, mut ended: mpsc::Receiver<()>) -> PyResult<()> {
        let mut bar = Bar::new();
        loop {
            let ended = &mut ended;
            let heard = py.detach(move || ended.recv_timeout(TICK));
            self.tend(py, &mut bar)?;
            if heard != Err(RecvTimeoutError::Timeout) {
                return Ok(());
            }
        }
    }
}
