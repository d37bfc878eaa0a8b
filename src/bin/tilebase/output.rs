//! Where results go: standard output, or the file that `--output` names.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{self, Path};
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
    /// A device, a pipe, or a file that the caller has open.
    Direct(File),
    /// A regular file, which appears at [`Output::finish`] or not at all.
    Whole(NewFile),
    /// A pipe that nothing reads any more.
    Closed,
}

impl Output {
    pub fn standard() -> Self {
        Self { name: "standard output".into(), target: Target::standard() }
    }

    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            return Ok(Self::standard());
        };
        let name = path.display().to_string();
        match Target::open(path) {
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
            Some(number) => return duplicate(number).or_else(|_| direct()).map(Self::Direct),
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
            (_, Ok(old)) => replacement(path, &old).map(Self::Whole),
            (_, Err(_)) => NewFile::create(path).map(Self::Whole),
        }
    }
}

/// A file to take the place of an old one, with its mode and, where that is allowed, its owner.
fn replacement(path: &Path, old: &Metadata) -> io::Result<NewFile> {
    // A rename would need no permission from the file itself.
    if old.permissions().readonly() {
        return Err(io::Error::other("the file is write-protected"));
    }
    File::options().append(true).open(path)?;
    let new = NewFile::create(path)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(new.file(), Some(old.uid()), Some(old.gid()));
    }
    new.file().set_permissions(old.permissions())?;
    Ok(new)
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

/// Shares the caller's place in the file. On Linux, opening its name would start a new one.
#[cfg(target_os = "linux")]
fn duplicate(descriptor: i32) -> io::Result<File> {
    use std::os::fd::AsFd;

    use rustix::process::{PidfdFlags, PidfdGetfdFlags, getpid, pidfd_getfd, pidfd_open};

    if descriptor == 2 {
        return io::stderr().as_fd().try_clone_to_owned().map(File::from);
    }
    let own = pidfd_open(getpid(), PidfdFlags::empty())?;
    Ok(pidfd_getfd(own, descriptor, PidfdGetfdFlags::empty())?.into())
}

#[cfg(not(target_os = "linux"))]
fn duplicate(_: i32) -> io::Result<File> {
    Err(ErrorKind::Unsupported.into())
}

fn unwritable(name: &str, error: &io::Error) -> Failure {
    Failure::blocked(format!("{name}: cannot write: {error}"))
}
