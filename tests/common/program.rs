//! The binary, run as a user would.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

/// The binary's path.
pub const BINARY: &str = env!("CARGO_BIN_EXE_tilebase");

/// The binary, with an empty working folder that holds its `tables`.
pub struct Program(TempDir);

/// How a run ended.
#[derive(Debug)]
pub struct Run {
    /// The exit status.
    pub status: i32,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

impl Default for Program {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Program {
    /// A path in the working folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Any program, set up to run in the working folder with pipes.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("TILEBASE_DIR", "tables");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts the binary. The arguments are split as a shell would.
    pub fn start(&self, arguments: &str) -> Child {
        self.command(BINARY).args(shlex::split(arguments).unwrap()).spawn().unwrap()
    }

    /// Runs the binary with no input.
    pub fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    /// Runs the binary on this standard input.
    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        Run::finish(self.start(arguments), input)
    }
}

impl Run {
    /// Gives a child its input, and waits for it.
    pub fn finish(mut child: Child, input: &str) -> Self {
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            child.wait_with_output().unwrap()
        });
        Self {
            status: output.status.code().expect("no signal"),
            out: String::from_utf8_lossy(&output.stdout).into(),
            err: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    /// Standard output, after checking the exit status.
    #[track_caller]
    pub fn exits(&self, status: i32) -> &str {
        assert_eq!(self.status, status, "{self:?}");
        &self.out
    }

    /// Standard output as JSON Lines, after checking the exit status.
    #[track_caller]
    pub fn json(&self, status: i32) -> Vec<Value> {
        self.exits(status).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks the exit status, and that standard error has these words.
    #[track_caller]
    pub fn says(&self, status: i32, words: &str) {
        self.exits(status);
        assert!(self.err.contains(words), "no {words:?} in {:?}", self.err);
    }
}
