//! What the answers came to: a line for standard error, or the table of `--summary`.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilebase::render::phrase::{count, grouped};
use tilebase::{Grade, Verdict, put};

use crate::console;
use crate::format::row::{Row, Syntax};

/// How many answers got each of [`Verdict::ALL`], and then how many got none for an error.
type Counts = [u64; Verdict::ALL.len() + 1];
const ERRORS: usize = Verdict::ALL.len();
/// Stands for a distance that is not known, and sorts last.
const NO_DISTANCE: u32 = u32::MAX;

#[derive(Default)]
pub struct Scorecard {
    /// For each file in turn, the counts by distance.
    files: Vec<(Arc<str>, BTreeMap<u32, Counts>)>,
    /// The empty answers that count as calling a board unsolvable.
    empty: u64,
    /// The answers that would solve their board under another notation, by its name.
    misnamed: BTreeMap<String, u64>,
}

impl Scorecard {
    pub fn add(&mut self, file: &Arc<str>, grade: Option<&Grade>) {
        let verdict = grade.and_then(|grade| Verdict::ALL.iter().position(|&v| v == grade.verdict));
        let distance = grade.and_then(|grade| grade.distance).unwrap_or(NO_DISTANCE);
        self.counts(file, distance)[verdict.unwrap_or(ERRORS)] += 1;
        let Some(grade) = grade else { return };
        let is_excused = !grade.solvable && grade.verdict == Verdict::Optimal;
        self.empty += u64::from(is_excused && !grade.claims_unsolvable);
        if let Some(notation) = grade.fitting_notation {
            *self.misnamed.entry(notation.to_string()).or_default() += 1;
        }
    }

    /// Adds the scorecard of the answers that come next.
    pub fn merge(&mut self, later: Self) {
        for (file, distance, counts) in later.rows() {
            add(self.counts(file, distance.unwrap_or(NO_DISTANCE)), counts);
        }
        self.empty += later.empty;
        for (notation, answers) in later.misnamed {
            *self.misnamed.entry(notation).or_default() += answers;
        }
    }

    pub fn announce(&self) {
        for (notation, &answers) in &self.misnamed {
            let answers = count(answers, "answer");
            console::notice(&format!("{answers} would solve the board with --notation {notation}"));
        }
        let totals = self.totals();
        let (total, mut parts) = (totals.iter().sum(), Vec::new());
        for (verdict, &answers) in Verdict::ALL.iter().zip(&totals).filter(|&(_, &n)| n > 0) {
            parts.push(format!("{} {verdict}", grouped(answers)));
        }
        if self.empty > 0 {
            put!(&mut parts[0], " ({} empty, for an unsolvable board)", grouped(self.empty));
        }
        parts.extend((totals[ERRORS] > 0).then(|| count(totals[ERRORS], "error")));
        if total > 1 || self.empty > 0 {
            console::notice(&format!("{}: {}", count(total, "answer"), parts.join(", ")));
        }
    }

    pub fn summary_in(&self, syntax: Syntax) -> String {
        let (mut names, mut summary) = (names(), String::new());
        names.retain(|name| name != "missing");
        if syntax == Syntax::Csv {
            put!(&mut summary, "file,distance,answers,{}\n", names.join(","));
        }
        for (file, distance, counts) in self.rows() {
            let mut row = Row::new(syntax, &mut summary);
            row.text("file", file);
            row.number("distance", distance);
            row.number("answers", Some(counts.iter().sum::<u64>()));
            let counts = counts[..ERRORS - 1].iter().chain(&counts[ERRORS..]);
            names.iter().zip(counts).for_each(|(name, &count)| row.number(name, Some(count)));
            row.end();
        }
        summary
    }

    /// A table for each file, with a column for each verdict that any answer got.
    pub fn summary_in_text(&self) -> String {
        let (names, totals, mut summary) = (names(), self.totals(), String::new());
        let shown: Vec<usize> = (0..names.len()).filter(|&at| totals[at] > 0).collect();
        let out = &mut summary;
        for (file, by_distance) in &self.files {
            let gap = if out.is_empty() { "" } else { "\n" };
            put!(out, "{gap}{file}\nDistance  Answers");
            shown.iter().for_each(|&at| put!(out, " {}", names[at]));
            for (&distance, counts) in by_distance {
                let distance =
                    if distance == NO_DISTANCE { "-".into() } else { distance.to_string() };
                put!(out, "\n{distance:>8} {:>8}", counts.iter().sum::<u64>());
                shown.iter().for_each(|&at| put!(out, " {:>1$}", counts[at], names[at].len()));
            }
            out.push('\n');
        }
        summary
    }

    fn counts(&mut self, file: &Arc<str>, distance: u32) -> &mut Counts {
        if self.files.last().is_none_or(|(last, _)| last != file) {
            self.files.push((Arc::clone(file), BTreeMap::new()));
        }
        let last = self.files.len() - 1;
        self.files[last].1.entry(distance).or_default()
    }

    fn rows(&self) -> impl Iterator<Item = (&Arc<str>, Option<u32>, &Counts)> {
        self.files.iter().flat_map(|(file, by_distance)| {
            let known = |distance: u32| (distance != NO_DISTANCE).then_some(distance);
            by_distance.iter().map(move |(&distance, counts)| (file, known(distance), counts))
        })
    }

    fn totals(&self) -> Counts {
        let mut totals = Counts::default();
        self.rows().for_each(|(_, _, counts)| add(&mut totals, counts));
        totals
    }
}

fn add(totals: &mut Counts, counts: &Counts) {
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
}

/// What each of the [`Counts`] is called.
fn names() -> Vec<String> {
    Verdict::ALL.iter().map(Verdict::to_string).chain(["errors".into()]).collect()
}
