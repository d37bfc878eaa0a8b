//! The table of `--summary`.

use clap::ValueEnum;
use tilebase::{Rules, Verdict, put};

use super::scorecard::{Counts, Scorecard, Tally};
use crate::format::row::{Row, Syntax};
use crate::format::text::Screen;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum By {
    /// A row for each file and distance
    Distance,
    /// A row for each file
    File,
}

pub struct Summary<'a> {
    scorecard: &'a Scorecard,
    by: By,
    rules: &'a Rules,
    /// What each column counts, and its name.
    columns: Vec<(Option<Verdict>, String)>,
}

impl<'a> Summary<'a> {
    pub fn new(scorecard: &'a Scorecard, by: By, has_assignment: bool, rules: &'a Rules) -> Self {
        let named = |&verdict: &Verdict| (Some(verdict), verdict.to_string());
        let usual = Verdict::ALL.iter().filter(|&&verdict| verdict != Verdict::Missing);
        let mut columns: Vec<_> = usual.map(named).chain([(None, "errors".into())]).collect();
        columns.extend(has_assignment.then(|| named(&Verdict::Missing)));
        Self { scorecard, by, rules, columns }
    }

    pub fn in_rows(&self, syntax: Syntax) -> String {
        let (mut summary, rules) = (String::new(), self.rules.to_string());
        if syntax == Syntax::Csv {
            let distance = if self.by == By::Distance { "distance," } else { "" };
            let names: Vec<_> = self.columns.iter().map(|(_, name)| name.as_str()).collect();
            let rules = if rules.is_empty() { "" } else { ",rules" };
            put!(&mut summary, "file,{distance}answers,{}{rules}\n", names.join(","));
        }
        for (file, tally) in &self.scorecard.files {
            for (distance, counts) in self.rows(tally) {
                let mut row = Row::new(syntax, &mut summary);
                row.text("file", file);
                if self.by == By::Distance {
                    row.number("distance", distance);
                }
                row.number("answers", Some(counts.total()));
                for (verdict, name) in &self.columns {
                    row.number(name, Some(counts.of(*verdict)));
                }
                row.rules(&rules);
                row.end();
            }
        }
        summary
    }

    /// With a column only for each verdict that any answer got.
    pub fn in_text(mut self, screen: Screen) -> String {
        let (files, totals) = (&self.scorecard.files, self.scorecard.totals());
        self.columns.retain(|&(verdict, _)| totals.of(verdict) > 0);
        let names: String = self.columns.iter().map(|(_, name)| format!(" {name}")).collect();
        let mut summary = String::new();
        let out = &mut summary;
        screen.rules(self.rules, out);
        if self.by == By::File {
            let width = files.iter().map(|(file, _)| file.chars().count()).fold(4, usize::max);
            put!(out, "{:width$}  Answers{names}\n", "File");
            for (file, tally) in files {
                self.line(&format!("{file:width$}"), &tally.totals(), out);
            }
            return summary;
        }
        for (file, tally) in files.iter().filter(|(_, tally)| tally.totals().total() > 0) {
            let gap = if out.is_empty() { "" } else { "\n" };
            put!(out, "{gap}{file}\nDistance  Answers{names}\n");
            for (distance, counts) in tally.rows() {
                let distance = distance.map_or("-".into(), |distance| distance.to_string());
                self.line(&format!("{distance:>8}"), &counts, out);
            }
        }
        summary
    }

    fn rows(&self, tally: &Tally) -> Vec<(Option<u32>, Counts)> {
        match self.by {
            By::Distance => tally.rows().collect(),
            By::File => vec![(None, tally.totals())],
        }
    }

    fn line(&self, heading: &str, counts: &Counts, out: &mut String) {
        put!(out, "{heading} {:>8}", counts.total());
        for (verdict, name) in &self.columns {
            put!(out, " {:>1$}", counts.of(*verdict), name.len());
        }
        out.push('\n');
    }
}
