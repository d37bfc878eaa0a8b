//! tilebase beside slidy, beside the textbook search and beside itself, as ratios from one run.
//!
//!     SLIDY=path/to/slidy cargo bench [-- SECTION...]
//!
//! `docs/performance.md` has the method, and names the sections and the programs to compare with.

mod approximate;
mod chart;
mod jobs;
mod large;
mod peer;
mod process;
mod release;
mod study;
mod textbook;

use std::time::{Duration, Instant};
use std::{env, fs};

use tilebase::support::Kernel;
use tilebase::{Board, NamedGoal, Solver};

use process::{Bench, Measured, measure};

/// A name to pick it by, and what prints its table.
type Section = (&'static str, fn(&Bench));

fn main() {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    // A child's peak memory starts from this process's, so the sections that report it go first.
    let sections: [Section; 13] = [
        ("costs", costs),
        ("count", count_2x7),
        ("approximate", approximate::compare),
        ("jobs", jobs::compare),
        ("large", large::compare),
        ("peer", peer::compare),
        ("release", release::compare),
        ("release-5x5", release::compare_5x5),
        ("kernels", kernels),
        ("itself", beside_itself),
        ("textbook", beside_the_textbook),
        ("study", study::compare),
        ("frontier", large::frontier),
    ];
    let bench = Bench::new();
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            section(&bench);
        }
    }
}

/// Both build the same entries in memory, within this process.
fn beside_the_textbook(_: &Bench) {
    heading(&["Table", "Textbook queue", "tilebase", "Ratio"]);
    for (size, queue_runs) in [("3x3", 25), ("3x4", 1)] {
        let goal = blank_last(size);
        let published = published_counts(size);
        let queue = median_time(queue_runs, || assert_eq!(textbook::search(&goal), published));
        let sweep = median_time(queue_runs.max(5), || build_in_memory(Solver::in_memory(), size));
        ratio_row(size, queue, sweep);
    }
}

/// On work that does not wait for the disk.
fn kernels(_: &Bench) {
    heading(&["Work, in memory", "Portable", "AVX2", "Ratio"]);
    let count = |solver: Solver, size: &str| {
        let stats = solver.goal(&blank_last(size)).stats();
        assert_eq!(stats.unwrap().counts(), published_counts(size));
    };
    for (name, work) in [("Count", count as fn(Solver, &str)), ("Build", build_in_memory)] {
        for (size, runs) in [("2x5", 101), ("3x4", 9)] {
            let [portable, avx2] = [Kernel::PORTABLE, Kernel::default()]
                .map(|kernel| median_time(runs, || work(Solver::in_memory().kernel(kernel), size)));
            ratio_row(&format!("{name} {size}"), portable, avx2);
        }
    }
}

/// Listing a table is what makes a solver build it whole.
fn build_in_memory(solver: Solver, size: &str) {
    assert!(solver.goal(&blank_last(size)).pages(None).unwrap().len() > 0);
}

fn median_time(runs: usize, work: impl Fn()) -> Duration {
    let time = |_| {
        let began = Instant::now();
        work();
        began.elapsed()
    };
    process::median((0..runs).map(time).collect())
}

fn beside_itself(bench: &Bench) {
    heading(&["Work", "Time, over that of the default"]);
    let query = |size, count| format!("query {} --format", bench.boards(size, count));
    let (small, medium, large) =
        (query("3x3", 1_000_000), query("3x4", 1_000_000), query("4x4", 100));
    let (build, count) = ("gen --size 3x4 --force", "stats --size 2x6");
    for size in ["3x3", "3x4", "4x4"] {
        bench.tilebase(&format!("gen --size {size}")).output();
    }
    let pair = |name: &str, changed: &str, default: &str| {
        let [changed, default] = measure(15, [&bench.tilebase(changed), &bench.tilebase(default)]);
        println!("| {name} | {:.2} |", changed.time.div_duration_f64(default.time));
    };
    for (name, arguments) in [
        ("a million 3x3 boards", format!("{small} moves")),
        ("a million 3x4 boards", format!("{medium} moves")),
        ("100 random 4x4 boards", format!("{large} moves")),
        ("count 2x6", count.into()),
        ("build and store 4x4", "gen --size 4x4 --force".into()),
        ("build and store 3x4", build.into()),
    ] {
        pair(&format!("One thread: {name}"), &format!("{arguments} --threads 1"), &arguments);
    }
    pair("Portable kernels: build and store 3x4", &format!("{build} --portable"), build);
    for format in ["json", "csv"] {
        let name = format!("`--format {format}` for `moves`: a million 3x3 boards");
        pair(&name, &format!("{small} {format}"), &format!("{small} moves"));
    }
}

fn costs(bench: &Bench) {
    heading(&["Build and store", "Time", "Peak memory", "On disk"]);
    let tables = [
        ("3x4", "--size 3x4"),
        ("3x5", "--size 3x5"),
        ("2x8", "--size 2x8"),
        ("4x4", "--size 4x4"),
        ("4x4, the spiral goal", "--size 4x4 --goal spiral"),
        ("4x4, the blank on an edge", "--goal 1,0,2,3/4,5,6,7/8,9,10,11/12,13,14,15"),
        ("5x5", "--size 5x5"),
        ("3x4, multi-tile", "--size 3x4 --metric multi"),
        ("4x4, multi-tile", "--size 4x4 --metric multi"),
        ("4x4, `--alike rows`", "--size 4x4 --alike rows"),
        ("5x5, `--only first-row`", "--size 5x5 --only first-row"),
    ];
    let jobs = tables.map(|(_, options)| bench.tilebase(&format!("gen {options} --force")));
    let measured = measure(3, jobs.each_ref());
    for (((name, _), job), one) in tables.iter().zip(&jobs).zip(measured) {
        let size = |path| fs::metadata(bench.path(path)).unwrap().len();
        let disk = megabytes(job.output().lines().map(size).sum());
        println!("| {name} | {} | {} | {disk} |", time(one.time), megabytes(one.memory));
    }
    println!();
    heading(&["Command", "Time", "Peak memory"]);
    for (arguments, runs) in [
        ("verify tables/3x4-blank11-v1.tb", 1),
        ("scramble --size 3x4 --distance 36 --count 1000", 5),
        ("export --size 3x4", 1),
        ("export --size 3x4 --format parquet", 1),
    ] {
        cost_row(&format!("`{arguments}`"), measure(runs, [&bench.tilebase(arguments)])[0]);
    }
}

fn count_2x7(bench: &Bench) {
    heading(&["Command", "Time", "Peak memory"]);
    for (size, runs) in [("2x6", 9), ("2x7", 1)] {
        let arguments = format!("stats --size {size} --format csv");
        let [measured] =
            measure(runs, [&bench.tilebase(&format!("{arguments} --output counts.csv"))]);
        let rows = bench.read("counts.csv");
        let counts =
            rows.lines().skip(1).map(|row| row.split_once(',').unwrap().1.parse().unwrap());
        assert_eq!(counts.collect::<Vec<u64>>(), published_counts(size));
        cost_row(&format!("`{arguments}`"), measured);
    }
    println!("\nBoth equal the published counts.");
}

fn blank_last(size: &str) -> Board {
    NamedGoal::BlankLast.board(size.parse().unwrap())
}

fn published_counts(size: &str) -> Vec<u64> {
    let mut rows = include_str!("../../data/distributions.csv").lines();
    let counts = rows.find(|row| row.starts_with(size)).unwrap().rsplit(',').next().unwrap();
    counts.split(' ').map(|count| count.parse().unwrap()).collect()
}

fn heading(columns: &[&str]) {
    println!("| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

/// Prints two times and their ratio, and gives that.
fn ratio_row(name: &str, one: Duration, other: Duration) -> f64 {
    let ratio = one.div_duration_f64(other);
    println!("| {name} | {} | {} | {} |", time(one), time(other), rounded(ratio));
    ratio
}

fn cost_row(name: &str, measured: Measured) {
    println!("| {name} | {} | {} |", time(measured.time), megabytes(measured.memory));
}

fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{} ms", rounded(seconds * 1e3)),
        seconds => format!("{} s", rounded(seconds)),
    }
}

fn megabytes(bytes: u64) -> String {
    format!("{:.0} MB", bytes as f64 / 1e6)
}

fn rounded(number: f64) -> String {
    let decimals = if number < 10.0 { 2 } else { 0 };
    format!("{number:.decimals$}")
}
