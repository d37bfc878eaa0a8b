//! The table of `--summary`.

use tilebase::records::Id;
use tilebase::support::printable;
use tilebase::{Rules, Verdict, put};

use super::scorecard::{By, Counts, Scorecard};
use super::{Format, Options};
use crate::format::row::{Row, Syntax, column_name};
use crate::format::text::Screen;

/// What one row is about.
enum Group<'a> {
    File(&'a str),
    Distance(&'a str, Option<u32>),
    Value(Option<&'a Id>),
}

pub fn write(
    scorecard: &Scorecard,
    options: &Options,
    format: Format,
    rules: &Rules,
    screen: Screen,
) -> String {
    let (all, files) = (scorecard.of_all_files(), scorecard.files.iter());
    let rows: Vec<(Group, &Counts)> = match options.by {
        By::File => files.map(|(file, tally)| (Group::File(file), &tally.totals)).collect(),
        By::Column(_) => all
            .by_value
            .iter()
            .map(|(value, counts)| (Group::Value(value.as_ref()), counts))
            .collect(),
        By::Distance => (files
            .flat_map(|(file, tally)| tally.by_distance.iter().map(move |row| (file, row))))
        .map(|(file, (&at, counts))| {
            (Group::Distance(file, (at != u32::MAX).then_some(at)), counts)
        })
        .collect(),
    };
    let mut out = String::new();
    match format {
        Format::Text => {
            screen.rules(rules, &mut out);
            in_text(&rows, &options.by, &all.totals, &mut out);
        }
        _ => in_rows(&rows, options, format.syntax(), &rules.to_string(), &mut out),
    }
    out
}

fn in_rows(
    rows: &[(Group, &Counts)],
    options: &Options,
    syntax: Syntax,
    rules: &str,
    out: &mut String,
) {
    let heading = match &options.by {
        By::Distance => "file,distance".into(),
        By::File => "file".into(),
        By::Column(name) => column_name(syntax, name),
    };
    let verdicts = Verdict::ALL.iter().filter(|&&verdict| verdict != Verdict::Missing);
    let mut names = Vec::from_iter(
        verdicts.map(|verdict| verdict.name()).chain(["errors", "missing", "score"]),
    );
    if !rules.is_empty() {
        names.insert(names.len() - if options.assignment.is_some() { 1 } else { 2 }, "rules");
    }
    if syntax == Syntax::Csv {
        put!(out, "{heading},answers,{}\n", names.join(","));
    }
    for (group, counts) in rows {
        let mut row = Row::new(syntax, out);
        match *group {
            Group::File(file) => row.text("file", file),
            Group::Value(value) => row.value(&heading, value),
            Group::Distance(file, distance) => {
                row.text("file", file);
                row.number("distance", distance);
            }
        }
        row.number("answers", Some(counts.total()));
        for &name in &names {
            match (name, Verdict::ALL.iter().find(|verdict| verdict.name() == name)) {
                (_, Some(&verdict)) => row.number(name, Some(counts.of(verdict))),
                ("errors", _) => row.number(name, Some(counts.errors)),
                ("rules", _) => row.text(name, rules),
                _ => row.fraction(name, counts.score()),
            }
        }
        row.end();
    }
}

/// With a column only for each verdict that any answer got, and by distance a table for each file.
fn in_text(rows: &[(Group, &Counts)], by: &By, totals: &Counts, out: &mut String) {
    let label = |group: &Group| match *group {
        Group::File(file) => file.to_owned(),
        Group::Distance(_, distance) => {
            format!("{:>8}", distance.map_or("-".into(), |it| it.to_string()))
        }
        Group::Value(value) => printable(value.map_or("-", Id::text)).into_owned(),
    };
    let heading = match by {
        By::Distance => "Distance".into(),
        By::File => "File".into(),
        By::Column(name) => printable(name),
    };
    let widths = rows.iter().map(|(group, _)| label(group).chars().count());
    let width = widths.fold(heading.chars().count(), usize::max);
    let cells = |counts: &Counts| {
        let verdicts = Verdict::ALL.iter().map(|&it| (it.name(), counts.of(it), totals.of(it)));
        let all = verdicts.chain([("errors", counts.errors, totals.errors)]);
        Vec::from_iter(all.filter(|cell| cell.2 > 0))
    };
    let is_same_table = |one: &(Group, _), next: &(Group, _)| match (&one.0, &next.0) {
        (Group::Distance(file, _), Group::Distance(other, _)) => file == other,
        _ => true,
    };
    for table in rows.chunk_by(is_same_table) {
        if let Group::Distance(file, _) = table[0].0 {
            let gap = if out.is_empty() { "" } else { "\n" };
            put!(out, "{gap}{file}\n");
        }
        let names: String = cells(totals).iter().map(|(name, ..)| format!(" {name}")).collect();
        put!(out, "{heading:width$}  Answers{names}  Score\n");
        for (group, counts) in table {
            put!(out, "{:width$} {:>8}", label(group), counts.total());
            cells(counts).iter().for_each(|(name, count, _)| put!(out, " {count:>0$}", name.len()));
            // Only a perfect score shows as 100%.
            let shown = |score: f64| if score < 1.0 { score.min(0.999) } else { score };
            let score = counts.score().map(|score| format!("{:.1}%", 100.0 * shown(score)));
            put!(out, " {:>6}\n", score.as_deref().unwrap_or("-"));
        }
    }
}
