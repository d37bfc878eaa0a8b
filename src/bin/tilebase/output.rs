//! Where results go: standard output, or the file that `--output` names.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{self, Path, PathBuf};
use std::process;

use tilebase::support::NewFile;

use crate::console;
use crate::failure::{Failure, Result, Status};
use crate::format::text::{self, Screen};

/// Unbuffered: each write is a whole batch of results, which a reader may be waiting for.
pub struct Output {
    name: String,
    target: Target,
    was_there: bool,
}

enum Target {
    Terminal,
    StandardOutput,
    StandardError,
    /// A device, a pipe, or a file that the caller has open.
    Direct(File),
    /// A regular file, which appears at [`Output::finish`] or not at all.
    Whole(NewFile),
    /// A pipe that nothing reads any more.
    Closed,
}

impl Output {
    pub fn standard() -> Self {
        Self { name: "standard output".into(), target: Target::standard(), was_there: false }
    }

    /// It is refused if it is one of the `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            return Ok(Self::standard());
        };
        let name = path.display().to_string();
        if inputs.iter().any(|input| is_same_file(input, path)) {
            return Err(Failure::invalid(format!(
                "{name} is also an input: give --output another file"
            )));
        }
        match Target::open(path) {
            Ok(target) => Ok(Self { name, target, was_there: path.exists() }),
            Err(error) => Err(unwritable(&name, &error)),
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.target, Target::Terminal)
    }

    pub fn replaces_a_file(&self) -> bool {
        self.was_there && matches!(self.target, Target::Whole(_))
    }

    /// The width and the styles that text may use.
    pub fn screen(&self) -> Screen {
        match self.target {
            Target::Terminal => Screen::terminal(text::width_of(io::stdout())),
            _ => Screen::PLAIN,
        }
    }

    /// A closed pipe takes anything. Any other failure ends the process here: other threads may be
    /// deep in a search or waiting for input, and nothing that they find could be written.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        let flushed = |out: &mut dyn Write| out.write_all(bytes).and_then(|()| out.flush());
        let written = match &mut self.target {
            Target::Terminal => {
                console::hide_progress();
                flushed(&mut anstream::stdout().lock())
            }
            Target::StandardOutput => flushed(&mut io::stdout().lock()),
            Target::StandardError => flushed(&mut io::stderr().lock()),
            Target::Direct(file) => flushed(file),
            Target::Whole(file) => flushed(&mut file.file()),
            Target::Closed => Ok(()),
        };
        let Err(error) = written else { return };
        // Dropping an unfinished file removes it.
        self.target = Target::Closed;
        if error.kind() != ErrorKind::BrokenPipe {
            let failure = unwritable(&self.name, &error);
            console::error(&failure.message);
            self.exit_if_closed(failure.status);
        }
    }

    /// For work whose only purpose is its output: ends the process quietly once nothing reads that.
    pub fn exit_if_closed(&self, status: Status) {
        if matches!(self.target, Target::Closed) {
            console::hide_progress();
            process::exit(status as i32);
        }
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

impl Target {
    fn standard() -> Self {
        if io::stdout().is_terminal() { Self::Terminal } else { Self::StandardOutput }
    }

    fn open(path: &Path) -> io::Result<Self> {
        let direct = || File::options().append(true).open(path);
        match descriptor_named(path) {
            Some(1) => return Ok(Self::standard()),
            Some(2) => return Ok(Self::StandardError),
            Some(_) => return direct().map(Self::Direct),
            None => {}
        }
        let existing = fs::metadata(path);
        if path.starts_with("/proc") || existing.as_ref().is_ok_and(|found| !found.is_file()) {
            return direct().map(Self::Direct);
        }
        let name = path.to_string_lossy();
        if name.strip_suffix('.').unwrap_or(&name).ends_with(path::is_separator) {
            return Err(io::Error::other("that is the name of a folder"));
        }
        // A link stays a link: the file that it leads to is replaced.
        match (fs::read_link(path), existing) {
            (Ok(_), Err(error)) if error.kind() != ErrorKind::NotFound => {
                Err(io::Error::other("the link leads nowhere"))
            }
            (Ok(target), _) => Self::open(&path.with_file_name(target)),
            (_, Ok(old)) if old.permissions().readonly() => {
                Err(io::Error::other("the file is write-protected"))
            }
            (_, Ok(_)) => NewFile::replace(path).map(Self::Whole),
            (_, Err(_)) => NewFile::create(path).map(Self::Whole),
        }
    }
}

/// The caller's open file that a path stands for.
fn descriptor_named(path: &Path) -> Option<i32> {
    let name = path.file_name()?.to_str()?;
    match (path.parent()?.to_str()?, name) {
        ("/dev", "stdout") => Some(1),
        ("/dev", "stderr") => Some(2),
        ("/dev/fd" | "/proc/self/fd", _) => name.parse().ok(),
        _ => None,
    }
}

/// Whether two paths lead to one regular file. Opening them to ask could block, or empty a pipe.
fn is_same_file(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path| {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| (file.dev(), file.ino()))
    };
    #[cfg(not(unix))]
    let identity = |path| fs::canonicalize(path).ok();
    identity(one).is_some_and(|one| Some(one) == identity(other))
}

fn unwritable(name: &str, error: &io::Error) -> Failure {
    Failure::blocked(format!("{name}: cannot write: {error}"))
}
