//! An audit in words, and its estimates drawn against the true distance.

use super::phrase::{count, put};
use super::plot::{Frame, Plot, brush};
use crate::analysis::{Audit, Estimates};

/// What an audit found, and how many rows it left out.
pub fn audit_verdict(audit: &Audit) -> String {
    let pairs = count(audit.pairs, "pair");
    let verdict = match (audit.boards, audit.overestimates, audit.inconsistencies) {
        (0, ..) => "nothing was audited",
        (_, 0, 0) if audit.pairs == 0 => {
            "admissible on these boards; no two are neighbours, so consistency is untested"
        }
        (_, 0, 0) => {
            &format!("admissible on these boards, and consistent on their {pairs} of neighbours")
        }
        (_, 0, _) => "admissible on these boards, but not consistent",
        _ => "not admissible: A* may miss the shortest solution",
    };
    verdict.to_owned() + &left_out(audit)
}

/// The mistake that makes a heuristic overestimate, if one explains every estimate.
pub fn audit_diagnosis(audit: &Audit) -> Option<&'static str> {
    let advice = "That is what counting the blank as a tile gives. Leave the blank out.";
    audit.counts_the_blank().then_some(advice)
}

/// Labelled audits in one chart: at each true distance, the mean estimate and the range of them all.
pub fn estimates(audits: &[(&str, &Audit)]) -> String {
    let series: Vec<Vec<Estimates>> =
        audits.iter().map(|(_, audit)| audit.by_distance().collect()).collect();
    let all = || series.iter().flatten();
    let farthest = all().map(|at| at.distance).max().unwrap_or(0);
    let least = all().map(|at| at.min).fold(0.0, f64::min);
    let most = all().map(|at| at.max).fold(farthest.into(), f64::max);
    let legend = audits.iter().map(|(label, audit)| format!("{label}: {}", in_short(audit)));
    let mut plot = Plot::new(&Frame {
        title: "Estimates against the true distance",
        subtitle: "Lines are means, and bands go from the lowest to the highest. Above the diagonal is too high.",
        distances: 0..=farthest,
        values: least..=most,
        value_name: "Estimate",
        legend: &Vec::from_iter(legend),
    });
    for (number, rows) in series.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
        let highest = rows.iter().map(|at| (at.distance, at.max));
        let outline = plot.path(highest.chain(rows.iter().rev().map(|at| (at.distance, at.min))));
        // The stroke shows a band that has one distance, and so no width.
        let look = r#"fill-opacity="0.14" stroke="currentColor" stroke-opacity="0.35""#;
        put!(&mut plot.svg, "<path {} {look} d=\"{outline}Z\"/>\n", brush(number));
    }
    let diagonal = plot.path([0, farthest].into_iter().map(|at| (at, at.into())));
    put!(&mut plot.svg, "<path class=\"truth\" d=\"{diagonal}\"/>\n");
    for (number, rows) in series.iter().enumerate() {
        let point = |&Estimates { distance, boards, min, mean, max, .. }: &Estimates| {
            let note = format!("mean {mean:.2}, from {min} to {max} on {}", count(boards, "board"));
            (distance, mean, note)
        };
        plot.line(number, &Vec::from_iter(rows.iter().map(point)));
    }
    plot.finish()
}

/// The verdict, to fit in a legend.
fn in_short(audit: &Audit) -> String {
    let mut words = match (audit.overestimates, audit.mean_ratio()) {
        (0, Some(ratio)) => format!("{ratio:.3} of the distance"),
        (0, None) => count(audit.boards, "board"),
        (overestimates, _) => count(overestimates, "overestimate"),
    };
    if audit.inconsistencies > 0 {
        words.push_str(", not consistent");
    }
    words + &left_out(audit)
}

fn left_out(audit: &Audit) -> String {
    match audit.left_out {
        0 => String::new(),
        rows => format!("; {} left out", count(rows, "row")),
    }
}
