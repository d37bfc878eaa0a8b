//! What the answers came to, file by file, and the lines about it for standard error.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::str::FromStr;
use std::sync::Arc;

use foldhash::HashMap;
use tilebase::records::{Id, Record};
use tilebase::render::phrase::{count, grouped};
use tilebase::{Grade, Verdict};

use super::Options;
use crate::console;

/// What a summary has a row for.
#[derive(Clone, PartialEq)]
pub enum By {
    /// Each file and distance.
    Distance,
    File,
    /// Each value of this column, in all the files together.
    Column(String),
}

impl FromStr for By {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text {
            "distance" => Self::Distance,
            "file" => Self::File,
            column => Self::Column(column.to_owned()),
        })
    }
}

#[derive(Clone, Copy)]
pub enum Outcome<'a> {
    Graded(&'a Grade),
    Error,
    /// An error that answers no board of the assignment, and so takes nothing from the score.
    Stray,
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    verdicts: [u64; Verdict::ALL.len()],
    pub errors: u64,
    strays: u64,
}

impl Counts {
    pub fn of(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    pub fn total(&self) -> u64 {
        self.verdicts.iter().sum::<u64>() + self.errors
    }

    /// The share that is optimal: of the boards that were set, or else of the answers.
    pub fn score(&self) -> Option<f64> {
        let boards = self.total() - self.strays;
        (boards > 0).then(|| self.of(Verdict::Optimal) as f64 / boards as f64)
    }

    fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Graded(grade) => self.verdicts[grade.verdict as usize] += 1,
            Outcome::Error => self.errors += 1,
            Outcome::Stray => (self.errors, self.strays) = (self.errors + 1, self.strays + 1),
        }
    }

    fn merge(&mut self, other: &Self) {
        self.verdicts.iter_mut().zip(other.verdicts).for_each(|(own, more)| *own += more);
        (self.errors, self.strays) = (self.errors + other.errors, self.strays + other.strays);
    }
}

/// The answers of one file, or of one batch of it.
#[derive(Default)]
pub struct VerdictCounts {
    pub totals: Counts,
    /// A distance that is not known sorts last, as `u32::MAX`.
    pub by_distance: BTreeMap<u32, Counts>,
    /// In order of first appearance.
    pub by_value: Vec<(Option<Id>, Counts)>,
    place_of_value: HashMap<String, usize>,
    /// For each kept column, whether any record has it.
    has_column: Vec<bool>,
    /// The answers that would solve their board under another notation, by its name.
    misnamed: BTreeMap<&'static str, u64>,
}

impl VerdictCounts {
    #[inline]
    pub fn add(&mut self, options: &Options, record: &Record, outcome: Outcome) {
        let grade = if let Outcome::Graded(grade) = outcome { Some(grade) } else { None };
        let kept = record.fields().map_or(&[][..], |fields| &fields.kept);
        self.totals.add(outcome);
        self.note_columns(kept.iter().map(Option::is_some));
        match options.by {
            By::Distance if options.summary => {
                let distance = grade.and_then(|grade| grade.distance).unwrap_or(u32::MAX);
                self.by_distance.entry(distance).or_default().add(outcome);
            }
            By::Column(_) => self.of_value(kept.first().and_then(Option::as_ref)).add(outcome),
            _ => {}
        }
        if let Some(notation) = grade.and_then(|grade| grade.fitting_notation) {
            *self.misnamed.entry(notation.name()).or_default() += 1;
        }
    }

    /// Counts an error of the file itself, so that its row does not pass for silence.
    pub fn add_failure(&mut self) {
        self.totals.add(Outcome::Stray);
        self.by_distance.entry(u32::MAX).or_default().add(Outcome::Stray);
    }

    pub fn merge(&mut self, later: &Self) {
        self.totals.merge(&later.totals);
        self.note_columns(later.has_column.iter().copied());
        for (distance, counts) in &later.by_distance {
            self.by_distance.entry(*distance).or_default().merge(counts);
        }
        for (value, counts) in &later.by_value {
            self.of_value(value.as_ref()).merge(counts);
        }
        for (notation, answers) in &later.misnamed {
            *self.misnamed.entry(notation).or_default() += answers;
        }
    }

    fn of_value(&mut self, value: Option<&Id>) -> &mut Counts {
        let text = value.map_or("", Id::text).to_owned();
        let place = *self.place_of_value.entry(text).or_insert(self.by_value.len());
        if place == self.by_value.len() {
            self.by_value.push((value.cloned(), Counts::default()));
        }
        &mut self.by_value[place].1
    }

    #[inline]
    fn note_columns(&mut self, are_there: impl ExactSizeIterator<Item = bool>) {
        self.has_column.resize(self.has_column.len().max(are_there.len()), false);
        self.has_column.iter_mut().zip(are_there).for_each(|(has, is_there)| *has |= is_there);
    }
}

#[derive(Default)]
pub struct Scorecard {
    pub files: Vec<(Arc<str>, VerdictCounts)>,
}

impl Scorecard {
    pub fn of_all_files(&self) -> VerdictCounts {
        let mut all = VerdictCounts::default();
        self.files.iter().for_each(|(_, tally)| all.merge(tally));
        all
    }

    pub fn column_never_seen<'a>(&self, kept: &'a [String]) -> Option<&'a String> {
        let has_column = self.of_all_files().has_column;
        kept.iter().enumerate().find(|(at, _)| has_column.get(*at) != Some(&true)).map(|it| it.1)
    }

    pub fn announce(&self) {
        for (file, VerdictCounts { totals, misnamed, .. }) in &self.files {
            let whose = if self.files.len() > 1 { format!("{file}: ") } else { String::new() };
            for (notation, &answers) in misnamed {
                let answers = count(answers, "answer");
                console::notice(&format!(
                    "{whose}{answers} would solve the board with --notation {notation}, or auto"
                ));
            }
            if totals.total() > 1 && totals.of(Verdict::Missing) == totals.total() {
                console::notice(&format!(
                    "{whose}no answer was found; --field moves=COLUMN names their column"
                ));
            }
        }
        let totals = self.of_all_files().totals;
        let given = Verdict::ALL.iter().filter(|&&verdict| totals.of(verdict) > 0);
        let parts = given.map(|&verdict| format!("{} {verdict}", grouped(totals.of(verdict))));
        let parts =
            Vec::from_iter(parts.chain((totals.errors > 0).then(|| count(totals.errors, "error"))));
        if totals.total() > 1 {
            console::notice(&format!("{}: {}", count(totals.total(), "answer"), parts.join(", ")));
        }
    }
}
