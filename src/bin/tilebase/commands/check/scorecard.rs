//! What the answers came to, file by file, and the lines about it for standard error.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilebase::render::phrase::{count, grouped};
use tilebase::{Grade, Verdict, put};

use crate::console;

/// How many answers got each verdict. `None` is for those that got an error instead.
#[derive(Clone, Copy, Default)]
pub struct Counts([u64; Verdict::ALL.len() + 1]);

impl Counts {
    pub fn of(&self, verdict: Option<Verdict>) -> u64 {
        self.0[Self::place(verdict)]
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    fn place(verdict: Option<Verdict>) -> usize {
        verdict.map_or(Verdict::ALL.len(), |verdict| verdict as usize)
    }

    fn plus(self, other: &Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + other.0[at]))
    }
}

/// The answers of one file, or of one batch of it.
#[derive(Default)]
pub struct Tally {
    by_distance: BTreeMap<u32, Counts>,
    no_distance: Counts,
    /// The empty answers that count as calling a board unsolvable.
    empty: u64,
    /// The answers that would solve their board under another notation, by its name.
    misnamed: BTreeMap<String, u64>,
}

impl Tally {
    pub fn add(&mut self, grade: Option<&Grade>) {
        let counts = self.counts(grade.and_then(|grade| grade.distance));
        counts.0[Counts::place(grade.map(|grade| grade.verdict))] += 1;
        let Some(grade) = grade else { return };
        let is_excused = !grade.solvable && grade.verdict == Verdict::Optimal;
        self.empty += u64::from(is_excused && !grade.claims_unsolvable);
        if let Some(notation) = grade.fitting_notation {
            *self.misnamed.entry(notation.to_string()).or_default() += 1;
        }
    }

    pub fn merge(&mut self, later: Self) {
        for (distance, more) in later.rows() {
            let counts = self.counts(distance);
            *counts = counts.plus(&more);
        }
        self.empty += later.empty;
        for (notation, answers) in later.misnamed {
            *self.misnamed.entry(notation).or_default() += answers;
        }
    }

    /// The counts at each distance, nearest first, and then any whose distance is not known.
    pub fn rows(&self) -> impl Iterator<Item = (Option<u32>, Counts)> {
        let known = self.by_distance.iter().map(|(&distance, &counts)| (Some(distance), counts));
        known.chain((self.no_distance.total() > 0).then_some((None, self.no_distance)))
    }

    pub fn totals(&self) -> Counts {
        self.by_distance.values().fold(self.no_distance, Counts::plus)
    }

    fn counts(&mut self, distance: Option<u32>) -> &mut Counts {
        match distance {
            Some(distance) => self.by_distance.entry(distance).or_default(),
            None => &mut self.no_distance,
        }
    }
}

#[derive(Default)]
pub struct Scorecard {
    pub files: Vec<(Arc<str>, Tally)>,
}

impl Scorecard {
    pub fn totals(&self) -> Counts {
        self.files.iter().fold(Counts::default(), |all, (_, tally)| all.plus(&tally.totals()))
    }

    pub fn announce(&self) {
        for (file, tally) in &self.files {
            let whose = if self.files.len() > 1 { format!("{file}: ") } else { String::new() };
            for (notation, &answers) in &tally.misnamed {
                let answers = count(answers, "answer");
                console::notice(&format!(
                    "{whose}{answers} would solve the board with --notation {notation}"
                ));
            }
        }
        let (totals, mut parts) = (self.totals(), Vec::new());
        for &verdict in Verdict::ALL.iter().filter(|&&verdict| totals.of(Some(verdict)) > 0) {
            parts.push(format!("{} {verdict}", grouped(totals.of(Some(verdict)))));
        }
        let empty: u64 = self.files.iter().map(|(_, tally)| tally.empty).sum();
        if empty > 0 {
            put!(&mut parts[0], " ({} empty, for an unsolvable board)", grouped(empty));
        }
        parts.extend((totals.of(None) > 0).then(|| count(totals.of(None), "error")));
        if totals.total() > 1 || empty > 0 {
            console::notice(&format!("{}: {}", count(totals.total(), "answer"), parts.join(", ")));
        }
    }
}
