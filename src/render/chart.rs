//! The distribution of distances as a histogram.

use super::phrase;
use super::svg::svg_start;
use crate::analysis::Stats;
use crate::put;
use crate::puzzle::Board;

const WIDTH: usize = 680;
const HEIGHT: usize = 360;
/// The edges of the plot.
const LEFT: f64 = 76.0;
const RIGHT: f64 = 656.0;
const TOP: f64 = 84.0;
const BOTTOM: f64 = 306.0;

/// The boards at each distance from `goal`, with the mean marked.
pub fn histogram(stats: &Stats, goal: &Board) -> String {
    let title = format!(
        "Distances of all {} solvable {} boards",
        phrase::grouped(stats.states()),
        goal.shape()
    );
    let mut svg = svg_start(WIDTH, HEIGHT, &title);
    let (out, middle) = (&mut svg, WIDTH / 2);
    put!(
        out,
        "<text x=\"{middle}\" y=\"30\" font-size=\"17\" font-weight=\"600\">{title}</text>\n"
    );
    put!(out, "<text x=\"{middle}\" y=\"50\">to the goal {}</text>\n", phrase::goal(goal));

    let most = stats.counts().iter().copied().max().unwrap_or(1);
    let (step, slot) = (round_step(most, 6), (RIGHT - LEFT) / stats.counts().len() as f64);
    let ceiling = most.next_multiple_of(step);
    let x_of = |distance: f64| LEFT + (distance + 0.5) * slot;
    let y_of = |count: u64| BOTTOM - (BOTTOM - TOP) * count as f64 / ceiling as f64;

    for count in (0..=ceiling / step).map(|line| line * step) {
        let (y, label) = (y_of(count), abbreviated(count));
        put!(out, r#"<path class="rule" d="M{LEFT} {y:.1}H{RIGHT}"/>"#);
        put!(
            out,
            "<text x=\"{}\" y=\"{:.1}\" text-anchor=\"end\">{label}</text>\n",
            LEFT - 8.0,
            y + 4.0
        );
    }
    let label_every = round_step(stats.max().into(), 12);
    for (distance, &count) in (0..).zip(stats.counts()) {
        // Even a layer of one board shows.
        let (x, height) = (x_of(distance as f64), (BOTTOM - y_of(count)).max(1.0));
        let (left, top, width) = (x - 0.42 * slot, BOTTOM - height, 0.84 * slot);
        put!(
            out,
            r#"<rect class="solid" x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}">"#
        );
        put!(out, "<title>{distance}: {}</title></rect>\n", phrase::count(count, "board"));
        if distance % label_every == 0 {
            put!(out, "<text x=\"{x:.1}\" y=\"{}\">{distance}</text>\n", BOTTOM + 18.0);
        }
    }

    let (mean, x) = (stats.mean(), x_of(stats.mean()));
    put!(
        out,
        r#"<path class="mark" stroke-width="2" stroke-dasharray="5 4" d="M{x:.1} {}V{BOTTOM}"/>"#,
        TOP - 6.0
    );
    put!(out, "<text x=\"{x:.1}\" y=\"{}\">mean {mean:.2}</text>\n", TOP - 11.0);
    put!(
        out,
        "<text x=\"{}\" y=\"{}\">Moves to the goal</text>\n",
        LEFT.midpoint(RIGHT),
        BOTTOM + 40.0
    );
    put!(
        out,
        "<text transform=\"translate(22 {}) rotate(-90)\">Boards</text>\n</svg>\n",
        TOP.midpoint(BOTTOM)
    );
    svg
}

/// The least of 1, 2, 5, 10, 20… that covers `total` in so many steps.
fn round_step(total: u64, steps: u64) -> u64 {
    let mut round = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    round.find(|step| step * steps >= total).unwrap_or(total)
}

/// `500`, `5k`, `20M` or `1.5G`.
fn abbreviated(count: u64) -> String {
    let thousands = count.max(1).ilog10() / 3;
    let unit = ["", "k", "M", "G"].get(thousands as usize).unwrap_or(&"T");
    format!("{}{unit}", count as f64 / 1000f64.powi(thousands as i32))
}
