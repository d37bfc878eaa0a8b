//! `verify`: every byte of each table, and then a proof of its content.

use std::fs;
use std::path::PathBuf;

use tilebase::support::printable;

use crate::console;
use crate::failure::{Failure, Result, Status};
use crate::options::{FolderOptions, OutputPath};

#[derive(clap::Args)]
#[command(after_help = "\
A full table is proved from the rules of the game. A pattern database is built again and compared. Nothing is changed.

Examples:
  tilebase verify
  tilebase verify backup/*.tb")]
pub struct Options {
    /// The tables [default: every one in the folder]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputPath,

    #[command(flatten)]
    folder: FolderOptions,
}

pub fn run(options: &Options) -> Result<Status> {
    let solver = options.folder.solver();
    let files = if options.files.is_empty() { solver.files()? } else { options.files.clone() };
    if files.is_empty() {
        let folder = options.folder.folder()?;
        return Err(Failure::blocked(format!("there are no tables in {}", folder.display())));
    }
    let mut output = options.output.open(&files)?;
    let mut status = Status::Done;
    for path in files {
        let name = path.to_string_lossy();
        let name = printable(&name);
        match solver.verify(&path) {
            Ok(bytes) => output.write(format!("{name}: ok, {bytes} bytes\n")),
            Err(error) => {
                let size = fs::metadata(&path).map(|file| format!(", {} bytes", file.len()));
                output.write(format!("{name}: FAILED{}\n", size.unwrap_or_default()));
                console::error(&error.to_string());
                status = Status::Blocked;
            }
        }
    }
    output.finish()?;
    Ok(status)
}
