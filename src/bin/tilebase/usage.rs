//! Usage errors: clap's own, made safe to print, with a tip for some usual first guesses.

use std::io::{self, IsTerminal, Write};
use std::process;

use clap::error::{ContextKind, ContextValue, Error};
use tilebase::Shape;
use tilebase::support::printable;

use crate::format::text;

/// Prints the error, or the help or version that it stands for.
pub fn exit(mut error: Error) -> ! {
    if let Some(tip) = tip(&error) {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    // clap echoes arguments as they are.
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
    {
        if let Some(ContextValue::String(text)) = error.get(kind) {
            let shown: String = printable(text).chars().take(80).collect();
            if shown != *text {
                error.insert(kind, ContextValue::String(shown + "..."));
                error.remove(ContextKind::Suggested);
            }
        }
    }
    if !error.use_stderr() || !io::stderr().is_terminal() {
        error.exit();
    }
    let message = error.render().ansi().to_string();
    let message = text::wrapped(&message, text::width_of(io::stderr()), "");
    _ = anstream::stderr().write_all(message.as_bytes());
    process::exit(error.exit_code())
}

fn tip(error: &Error) -> Option<String> {
    if error.get(ContextKind::InvalidSubcommand).is_some()
        && error.get(ContextKind::SuggestedSubcommand).is_none()
    {
        return Some("'tilebase query BOARD' solves a board".into());
    }
    let argument = error.get(ContextKind::InvalidArg)?.to_string();
    if std::env::args_os().any(|it| it == "--goal")
        && argument.starts_with(|c: char| c.is_ascii_digit())
        && !argument.contains('x')
    {
        return Some("put quotes round the goal".into());
    }
    Some(format!("write --size {}", argument.parse::<Shape>().ok()?))
}
