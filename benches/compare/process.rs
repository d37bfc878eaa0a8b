//! Timing whole processes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use wait4::Wait4;

/// A folder for boards and tables, on the disk that holds the build.
pub struct Bench(TempDir);

/// A command line, to be run any number of times in the bench's folder.
pub struct Job<'a> {
    bench: &'a Bench,
    program: PathBuf,
    arguments: Vec<String>,
    input: Option<String>,
    /// A folder to remove before each run.
    fresh: Option<&'static str>,
}

/// The median time of some runs, and the most memory that any held.
#[derive(Clone, Copy)]
pub struct Measured {
    pub time: Duration,
    pub memory: u64,
}

impl Bench {
    pub fn new() -> Self {
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// The arguments are split as a shell would.
    pub fn job(&self, program: impl AsRef<Path>, arguments: &str) -> Job<'_> {
        let (program, arguments) = (program.as_ref().into(), shlex::split(arguments).unwrap());
        Job { bench: self, program, arguments, input: None, fresh: None }
    }

    pub fn tilebase(&self, arguments: &str) -> Job<'_> {
        self.job(env!("CARGO_BIN_EXE_tilebase"), arguments)
    }

    /// A query of each of some random boards, in a process of its own with no table.
    pub fn first_queries(&self, size: &str, count: usize, options: &str) -> Vec<Measured> {
        let query = |board: &str| self.tilebase(&format!("query '{board}' {options} --dir none"));
        let boards = self.read(&self.boards(size, count));
        boards.lines().map(|board| query(board).without("none").run()).collect()
    }

    /// The name of a file of seeded random boards. They are distinct, up to 100,000 of 3x3.
    pub fn boards(&self, size: &str, count: usize) -> String {
        let (name, at_once) =
            (format!("{count}-{size}.txt"), if size == "3x3" { 100_000 } else { count });
        let draw = |seed| {
            self.tilebase(&format!("scramble --size {size} --count {at_once} --seed {seed}"))
                .output()
        };
        if !self.path(&name).exists() {
            self.write(&name, &String::from_iter((0..count / at_once).map(draw)));
        }
        name
    }
}

impl Job<'_> {
    pub fn reading(self, file: &str) -> Self {
        Self { input: Some(file.into()), ..self }
    }

    pub fn without(self, folder: &'static str) -> Self {
        Self { fresh: Some(folder), ..self }
    }

    /// Runs it once, untimed.
    pub fn output(&self) -> String {
        let output = self.command().output().unwrap();
        assert!(output.status.success(), "{:?} failed", self.arguments);
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs it once, and gives its output whatever its status.
    pub fn any_output(&self) -> String {
        String::from_utf8(self.command().output().unwrap().stdout).unwrap()
    }

    fn run(&self) -> Measured {
        let mut command = self.command();
        let began = Instant::now();
        let used =
            command.stdout(Stdio::null()).spawn().and_then(|mut child| child.wait4()).unwrap();
        // 1 is the answer "no".
        assert!(matches!(used.status.code(), Some(0 | 1)), "{:?} failed", self.arguments);
        Measured { time: began.elapsed(), memory: used.rusage.maxrss }
    }

    fn command(&self) -> Command {
        if let Some(folder) = self.fresh {
            _ = fs::remove_dir_all(self.bench.path(folder));
        }
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(self.bench.0.path()).stderr(Stdio::null());
        command.env("TILEBASE_DIR", "tables").env("XDG_CACHE_HOME", self.bench.path("cache"));
        // Cargo's search path would slow every start by the same amount, and flatter the ratios.
        command.env_remove("LD_LIBRARY_PATH");
        if let Some(file) = &self.input {
            command.stdin(File::open(self.bench.path(file)).unwrap());
        }
        command
    }
}

/// Runs the jobs in turn, so that a change in the machine's speed falls on all alike.
pub fn measure<const JOBS: usize>(runs: usize, jobs: [&Job; JOBS]) -> [Measured; JOBS] {
    let rounds: Vec<[Measured; JOBS]> = (0..runs).map(|_| jobs.map(Job::run)).collect();
    std::array::from_fn(|job| Measured {
        time: median(rounds.iter().map(|round| round[job].time).collect()),
        memory: rounds.iter().map(|round| round[job].memory).max().unwrap(),
    })
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
