//! Audits as text, CSV and JSON.

use tilebase::render::{self, phrase};
use tilebase::{Audit, Estimated, Estimates, Rules, put};

use crate::format::chart::{self, Column};
use crate::format::row::{Row, Syntax};
use crate::format::text::{Grid, Screen};

/// An audit, and the name of its heuristic if that is a textbook one. Several are always of the
/// same boards.
pub type Named<'a> = (Option<&'a str>, Audit);

pub fn in_text(all: &[Named], rules: &Rules, screen: Screen, out: &mut String) {
    screen.rules(rules, out);
    for (name, audit) in all {
        if let Some(name) = name.filter(|_| all.len() > 1) {
            out.push_str(if out.is_empty() { "" } else { "\n" });
            screen.field("Heuristic", name, out);
        }
        findings(audit, screen, out);
    }
    if all[0].1.boards == 0 {
        return;
    }
    let column = |heading, audit: &Audit, cell: fn(Estimates) -> String| {
        Column::right(heading, audit.by_distance().map(cell))
    };
    let moves = column("Moves", &all[0].1, |at| at.distance.to_string());
    let boards = column("Boards", &all[0].1, |at| phrase::grouped(at.boards));
    let estimates = all.iter().map(|(name, audit)| {
        let min = column("Min", audit, |at| short(at.min));
        let mean = column("Mean", audit, |at| rounded(at.mean, 2));
        let max = column("Max", audit, |at| short(at.max));
        Column::group(name.unwrap_or("Estimate"), &[min, mean, max])
    });
    chart::table(&Column::group("", &[moves, boards]), &Vec::from_iter(estimates), screen, out);
}

/// A whole number as it is, and any other rounded.
fn short(number: f64) -> String {
    rounded(number, if number.fract() == 0.0 { 0 } else { 2 })
}

fn rounded(number: f64, decimals: usize) -> String {
    if number.abs() < 1e9 { format!("{number:.decimals$}") } else { format!("{number:.2e}") }
}

/// Every digit that counts, with an exponent in place of many zeros.
fn exact(number: f64) -> String {
    format!("{number:?}").trim_end_matches(".0").to_owned()
}

/// An estimate that is too high, rounded unless that would hide it.
fn above(estimate: f64, distance: u32) -> String {
    if estimate - f64::from(distance) < 0.01 { exact(estimate) } else { short(estimate) }
}

fn findings(audit: &Audit, screen: Screen, out: &mut String) {
    screen.field("Verdict", &render::audit_verdict(audit), out);
    screen.field("Boards", &phrase::grouped(audit.boards), out);
    screen.field("Too high", &phrase::count(audit.overestimates, "estimate"), out);
    let (jumps, pairs) =
        (phrase::grouped(audit.inconsistencies), phrase::count(audit.pairs, "pair"));
    screen.field("Jumps", &format!("{jumps} of {pairs} of neighbours more than 1 apart"), out);
    if let Some(error) = audit.mean_error() {
        let error = rounded(error, 2);
        screen.field("Error", &format!("{error} moves from the true distance, on average"), out);
    }
    if let Some(ratio) = audit.mean_ratio() {
        let ratio = rounded(ratio, 3);
        screen.field("Ratio", &format!("{ratio} of the true distance, on average"), out);
    }
    if let Some(wrong) = &audit.counterexample {
        let (estimate, distance) =
            (above(wrong.estimate, wrong.distance), phrase::count(wrong.distance.into(), "move"));
        let finding = format!(
            "The overestimate nearest the goal is {estimate}, for a board {distance} away:"
        );
        screen.paragraph(&finding, out);
        screen.grids(&[Grid::new("board", &wrong.board), Grid::new("goal", &wrong.goal)], out);
        if let Some(diagnosis) = render::audit_diagnosis(audit) {
            screen.paragraph(diagnosis, out);
        }
    }
    if let Some(pair) = &audit.inconsistent_pair {
        let finding =
            "These boards are one move apart, so their estimates may differ by 1 at most:";
        let grid =
            |one: Estimated| Grid::new(format!("estimate {}", exact(one.estimate)), &one.board);
        screen.paragraph(finding, out);
        screen.grids(&pair.map(grid), out);
    }
}

pub fn in_csv(all: &[Named], rules: &str, out: &mut String) {
    let last = match all.len() {
        2.. => ",heuristic",
        _ if rules.is_empty() => "",
        _ => ",rules",
    };
    put!(out, "distance,boards,min,mean,max{last}\n");
    for (name, audit) in all {
        for estimates in audit.by_distance() {
            let mut row = row_of(Syntax::Csv, &estimates, out);
            if let Some(name) = name.filter(|_| all.len() > 1) {
                row.word("heuristic", |out| out.push_str(name));
            }
            row.rules(rules);
            row.end();
        }
    }
}

pub fn in_json((name, audit): &Named, rules: &str, out: &mut String) {
    let evidence = |one: &Estimated, out: &mut String| {
        let mut object = Row::new(Syntax::Json, out);
        object.board("board", &one.board);
        put!(object.field("estimate"), "{}", one.estimate);
        object.number("distance", Some(one.distance));
        object.close();
    };
    let mut row = Row::new(Syntax::Json, out);
    row.number("boards", Some(audit.boards));
    row.number("overestimates", Some(audit.overestimates));
    match &audit.counterexample {
        Some(wrong) => evidence(wrong, row.field("counterexample")),
        None => row.null("counterexample"),
    }
    row.number("inconsistencies", Some(audit.inconsistencies));
    match &audit.inconsistent_pair {
        Some(pair) => row.list("inconsistent_pair", pair, evidence),
        None => row.null("inconsistent_pair"),
    }
    chart::fraction(&mut row, "mean_ratio", audit.mean_ratio());
    row.word_or_null("heuristic", *name);
    row.list("by_distance", &Vec::from_iter(audit.by_distance()), |estimates, out| {
        let mut row = row_of(Syntax::Json, estimates, out);
        chart::fraction(&mut row, "mean_error", Some(estimates.mean_error));
        row.close();
    });
    row.number("left_out", Some(audit.left_out));
    row.number("pairs", Some(audit.pairs));
    chart::fraction(&mut row, "mean_error", audit.mean_error());
    row.rules(rules);
    row.end();
}

fn row_of<'a>(syntax: Syntax, estimates: &Estimates, out: &'a mut String) -> Row<'a> {
    let mut row = Row::new(syntax, out);
    row.number("distance", Some(estimates.distance));
    row.number("boards", Some(estimates.boards));
    put!(row.field("min"), "{}", estimates.min);
    chart::fraction(&mut row, "mean", Some(estimates.mean));
    put!(row.field("max"), "{}", estimates.max);
    row
}
