//! Standard error: errors, notices, and one progress bar on a terminal.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use tilebase::Event;
use tilebase::render::phrase;
use tilebase::support::{lock, printable};

use crate::format::text;

/// Work that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(200);
/// A search that has taken so long gets its tip.
const LONG_SEARCH: Duration = Duration::from_secs(4);
const BAR_STEPS: u64 = 1000;

static CONSOLE: LazyLock<Mutex<Console>> = LazyLock::new(|| {
    Mutex::new(Console {
        is_terminal: io::stderr().is_terminal(),
        quiet: false,
        began: Instant::now(),
        bar: None,
        tip: None,
    })
});

struct Console {
    is_terminal: bool,
    quiet: bool,
    began: Instant,
    bar: Option<ProgressBar>,
    /// Said once on a terminal, during a long search.
    tip: Option<&'static str>,
}

fn console() -> MutexGuard<'static, Console> {
    lock(&CONSOLE)
}

/// Turns notices and progress off.
pub fn silence() {
    console().quiet = true;
}

pub fn tip_for_long_searches(tip: &'static str) {
    console().tip = Some(tip);
}

pub fn error(message: &str) {
    console().print("error:", AnsiColor::Red.on_default(), message);
}

pub fn notice(message: &str) {
    let console = console();
    if !console.quiet {
        console.print("note:", AnsiColor::Cyan.on_default(), message);
    }
}

/// Shows that a share of some work is done.
pub fn progress(label: &str, share: f64) {
    if let Some(bar) = console().bar(Some(BAR_STEPS)) {
        bar.set_message(label.to_owned());
        bar.set_position((share * BAR_STEPS as f64) as u64);
    }
}

/// Shows that work of an unknown length goes on.
pub fn activity(message: impl FnOnce() -> String) {
    if let Some(spinner) = console().bar(None) {
        spinner.set_message(message());
    }
}

pub fn hide_progress() {
    if let Some(bar) = console().bar.take() {
        bar.finish_and_clear();
    }
}

/// The library's callback.
pub fn report(event: Event<'_>) -> ControlFlow<()> {
    match event {
        Event::Progress { task, done, total, .. } => {
            progress(&phrase::task(task, done), done as f64 / total as f64);
        }
        Event::Finished { .. } => hide_progress(),
        Event::Searching { lower_bound, upper_bound, .. } => {
            activity(|| phrase::searching(lower_bound, upper_bound));
            console().give_tip();
        }
        _ => phrase::notice(&event).iter().for_each(|message| notice(message)),
    }
    ControlFlow::Continue(())
}

impl Console {
    /// Nothing can be done about a standard error that fails, so that is ignored.
    fn print(&self, kind: &str, style: Style, message: &str) {
        let line = format!("{kind} {}", printable(message));
        if !self.is_terminal {
            _ = io::stderr().write_all((line + "\n").as_bytes());
            return;
        }
        let wrapped = text::wrapped(&line, text::width_of(io::stderr()), "  ");
        let (style, rest) = (style.bold(), &wrapped[kind.len()..]);
        let print = || _ = writeln!(anstream::stderr(), "{style}{kind}{style:#}{rest}");
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn give_tip(&mut self) {
        // There is a bar only where notices are wanted, and seen.
        let is_due = self.bar.as_ref().is_some_and(|bar| bar.elapsed() >= LONG_SEARCH);
        if let Some(tip) = self.tip.take_if(|_| is_due) {
            self.print("note:", AnsiColor::Cyan.on_default(), tip);
        }
    }

    /// The bar, or without a length the spinner, if it is to be shown. A bar replaces a spinner.
    fn bar(&mut self, length: Option<u64>) -> Option<&ProgressBar> {
        if self.quiet || !self.is_terminal || self.began.elapsed() < PATIENCE {
            return None;
        }
        if let Some(spinner) = self.bar.take_if(|bar| bar.length() < length) {
            spinner.finish_and_clear();
        }
        let bar = self.bar.get_or_insert_with(|| {
            let (bar, template) = match length {
                Some(length) => {
                    (ProgressBar::new(length), "{msg} {wide_bar} {percent:>3}% {elapsed:>3}")
                }
                None => (ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}"),
            };
            if let Ok(style) = ProgressStyle::with_template(template) {
                bar.set_style(style);
            }
            bar.enable_steady_tick(PATIENCE);
            bar
        });
        (bar.length() == length).then_some(bar)
    }
}
