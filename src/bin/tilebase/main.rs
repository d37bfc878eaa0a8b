//! The command line: arguments become options, then work, then output.
//!
//! | Module | Its job |
//! |---|---|
//! | [`commands`] | A file for each command, with its own options |
//! | [`options`], [`usage`] | The options that commands share, and errors in them |
//! | [`input`] | Arguments, files and standard input, as sources of records |
//! | [`batches`], [`distances`] | Records through all cores, in order |
//! | [`format`] | Results as text, JSON, CSV or Parquet. A new format is a case of its command's `Format`. |
//! | [`report`] | A batch's results and errors, in step |
//! | [`unsolvable`] | What to try for boards that cannot reach their goal |
//! | [`output`], [`console`] | Standard output or a file; standard error |

mod batches;
mod commands;
mod console;
mod distances;
mod failure;
mod format;
mod input;
mod options;
mod output;
mod report;
mod unsolvable;
mod usage;

use std::process::ExitCode;

use clap::Parser;

use failure::Failure;

/// What the buffers of one thread take, however long its input is.
const STREAMING_BYTES: u64 = 2 << 20;

fn main() -> ExitCode {
    // Output past a limit on file size is then an error like a full disk, and no silent end.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let command = commands::Command::try_parse().unwrap_or_else(|error| usage::exit(error));
    let room = tilebase::support::ensure_memory(STREAMING_BYTES).map_err(Failure::from);
    let status = room.and_then(|()| command.run()).unwrap_or_else(|failure| {
        console::error(&failure.message);
        failure.status
    });
    console::hide_progress();
    ExitCode::from(status as u8)
}
