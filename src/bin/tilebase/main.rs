//! The command line: arguments become options, then work, then output.
//!
//! | Module | Its job |
//! |---|---|
//! | [`commands`] | A file for each command, with its own options |
//! | [`options`] | The options that commands share |
//! | [`input`] | Arguments, files and standard input into records |
//! | [`batches`], [`pipeline`] | Records through all cores, in order |
//! | [`format`] | Results as text, JSON, CSV, Parquet or SVG |
//! | [`output`], [`console`] | Standard output or a file; standard error |

mod batches;
mod commands;
mod console;
mod failure;
mod format;
mod input;
mod options;
mod output;
mod pipeline;

use std::process::ExitCode;

fn main() -> ExitCode {
    let status = commands::parse().run().unwrap_or_else(|failure| {
        console::error(&failure.message);
        failure.status
    });
    console::hide_progress();
    ExitCode::from(status as u8)
}
