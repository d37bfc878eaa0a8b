//! Distributions of distances: one as a histogram, or several as lines.

use super::phrase::{self, count, grouped, put};
use super::plot::{BOTTOM, Frame, Plot, TOP};
use crate::analysis::{Scope, Stats};
use crate::puzzle::{Board, Shape};

/// The boards at each distance from `goal`, with the mean marked.
pub fn histogram(stats: &Stats, goal: &Board) -> String {
    histograms(&[(goal, stats)])
}

/// [`histogram`] for several goals in one chart. The first says in the title what was counted.
pub fn histograms(all: &[(&Board, &Stats)]) -> String {
    let start = if all.len() == 1 { "to the goal " } else { "" };
    let label = |(goal, stats): &(&Board, &Stats)| {
        format!("{start}{}{}", phrase::goal(goal), phrase::under(&stats.rules))
    };
    let labels = Vec::from_iter(all.iter().map(label));
    let series = labels.iter().zip(all).map(|(label, &(_, stats))| (label.as_str(), stats));
    let which =
        all.first().map_or("no boards".into(), |(goal, stats)| counted(stats, goal.shape()));
    distributions(&format!("Distances of {which}"), &Vec::from_iter(series))
}

fn counted(stats: &Stats, shape: Shape) -> String {
    match stats.scope {
        Scope::All => format!("all {} solvable {shape} boards", grouped(stats.states())),
        Scope::Sample => count(stats.states(), &format!("random {shape} board")),
        Scope::List => count(stats.states(), &format!("{shape} board")),
        Scope::Blank(cell) => {
            let (row, col) = shape.locate(cell);
            format!("{shape} boards with the blank in row {}, column {}", row + 1, col + 1)
        }
    }
}

/// Labelled distributions in one chart. A single one is a histogram, with its label under the title.
pub fn distributions(title: &str, series: &[(&str, &Stats)]) -> String {
    let all = || series.iter().map(|&(_, stats)| stats);
    let nearest = all().map(|stats| stats.counts().iter().take_while(|&&count| count == 0).count());
    let most = all().flat_map(Stats::counts).max().map_or(0.0, |&count| count as f64);
    let (subtitle, legend) = match series {
        [(label, _)] => (*label, Vec::new()),
        _ => {
            ("", series.iter().map(|(label, stats)| format!("{label}: {}", mean(stats))).collect())
        }
    };
    let mut plot = Plot::new(&Frame {
        title,
        subtitle,
        // Starting at a multiple of ten shows that a sample's nearest board is not the goal.
        distances: nearest.min().unwrap_or(0) as u32 / 10 * 10
            ..=all().map(Stats::max).max().unwrap_or(0),
        values: 0.0..=most,
        value_name: "Boards",
        legend: &legend,
    });
    for (number, stats) in all().enumerate() {
        let layers = (0..).zip(stats.counts()).filter(|&(_, &boards)| boards > 0);
        let points = layers.map(|(at, &boards)| (at, boards as f64, count(boards, "board")));
        match series.len() {
            1 => draw_bars(&mut plot, stats, points),
            _ => plot.line(number, &Vec::from_iter(points)),
        }
    }
    plot.finish()
}

fn draw_bars(plot: &mut Plot, stats: &Stats, points: impl Iterator<Item = (u32, f64, String)>) {
    for (distance, boards, note) in points {
        // Even a layer of one board shows.
        let (height, width) = ((BOTTOM - plot.y(boards)).max(1.0), 0.84 * plot.slot);
        let (left, top) = (plot.x(distance.into()) - width / 2.0, BOTTOM - height);
        put!(
            &mut plot.svg,
            r#"<rect class="solid" x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}">"#
        );
        put!(&mut plot.svg, "<title>{distance}: {note}</title></rect>\n");
    }
    let (x, out) = (plot.x(stats.mean()), &mut plot.svg);
    put!(
        out,
        r#"<path class="mark" stroke-width="2" stroke-dasharray="5 4" d="M{x:.1} {}V{BOTTOM}"/>"#,
        TOP - 6.0
    );
    // Near the right edge, the words keep clear of it.
    put!(out, "<text x=\"{:.1}\" y=\"{}\">{}</text>\n", x.min(610.0), TOP - 11.0, mean(stats));
}

fn mean(stats: &Stats) -> String {
    let error = stats.mean_error().map_or(String::new(), |error| format!(" ± {error:.2}"));
    format!("mean {:.2}{error}", stats.mean())
}
