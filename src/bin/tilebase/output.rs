//! Where results go: standard output, or the file that `--output` names.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process;

use tilebase::host::NewFile;

use crate::console;
use crate::failure::{Failure, Result, Status};
use crate::format::text::{self, Screen};

/// Unbuffered: each write is a whole batch of results, which a reader may be waiting for.
pub struct Output {
    name: String,
    target: Target,
}

enum Target {
    Terminal,
    StandardOutput,
    /// A device or a pipe.
    Direct(File),
    /// A regular file, which appears at [`Output::finish`] or not at all.
    Whole(NewFile),
}

impl Output {
    pub fn standard() -> Self {
        Self {
            name: "standard output".into(),
            target: match io::stdout().is_terminal() {
                true => Target::Terminal,
                false => Target::StandardOutput,
            },
        }
    }

    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            return Ok(Self::standard());
        };
        let name = path.display().to_string();
        match open_file(path) {
            Ok(target) => Ok(Self { name, target }),
            Err(error) => Err(unwritable(&name, &error)),
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.target, Target::Terminal)
    }

    /// The width and the styles that text may use.
    pub fn screen(&self) -> Screen {
        match self.target {
            Target::Terminal => Screen::terminal(text::width_of(io::stdout())),
            _ => Screen::PLAIN,
        }
    }

    /// A failure ends the process here. Other threads may be deep in a search or waiting for input,
    /// and nothing that they find could be written.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        let flushed = |out: &mut dyn Write| out.write_all(bytes).and_then(|()| out.flush());
        let written = match &mut self.target {
            Target::Terminal => {
                console::hide_progress();
                flushed(&mut anstream::stdout().lock())
            }
            Target::StandardOutput => flushed(&mut io::stdout().lock()),
            Target::Direct(file) => flushed(file),
            Target::Whole(file) => flushed(&mut file.file()),
        };
        let Err(error) = written else { return };
        console::hide_progress();
        if error.kind() == ErrorKind::BrokenPipe {
            process::exit(Status::Done as i32);
        }
        // Dropping an unfinished file removes it.
        self.target = Target::StandardOutput;
        let failure = unwritable(&self.name, &error);
        console::error(&failure.message);
        process::exit(failure.status as i32);
    }

    pub fn finish(self) -> Result<()> {
        match self.target {
            Target::Whole(file) => file.commit().map_err(|error| unwritable(&self.name, &error)),
            _ => Ok(()),
        }
    }

    /// Writes a whole result, and finishes.
    pub fn finish_with(mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write(bytes);
        self.finish()
    }
}

fn open_file(path: &Path) -> io::Result<Target> {
    // These may stand for a regular file, but one that the caller has open.
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    let is_descriptor = descriptors.iter().any(|start| path.starts_with(start));
    if is_descriptor || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return File::options().append(true).open(path).map(Target::Direct);
    }
    // A link stays a link: the file that it leads to is replaced.
    match fs::read_link(path) {
        Ok(_) if fs::metadata(path).is_err_and(|error| error.kind() != ErrorKind::NotFound) => {
            Err(io::Error::other("the link leads nowhere"))
        }
        Ok(target) => open_file(&path.with_file_name(target)),
        Err(_) => NewFile::create(path).map(Target::Whole),
    }
}

fn unwritable(name: &str, error: &io::Error) -> Failure {
    Failure::blocked(format!("{name}: cannot write: {error}"))
}
