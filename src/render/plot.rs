//! What all charts share: distance along the bottom, a value up the side, and a legend.

use std::ops::RangeInclusive;

use super::phrase::put;
use super::svg::{escaped, heading, shortened, svg_start};

const WIDTH: usize = 680;
/// Without the legend.
const HEIGHT: usize = 360;
/// The edges of the plot.
const LEFT: f64 = 76.0;
const RIGHT: f64 = 656.0;
pub(super) const TOP: f64 = 84.0;
pub(super) const BOTTOM: f64 = 306.0;
/// The height of a line of the legend, and the most characters in its label.
const LEGEND_LINE: usize = 20;
const LEGEND_CHARS: usize = 76;
/// Larger values are drawn as this, so that no sum overflows.
const LARGEST: f64 = 1e14;

/// The colours of the series, and of the line that a perfect heuristic would follow.
const STYLE: &str = "<style>
.tilebase .series0 { color: #0969da } .tilebase .series1 { color: #bc4c00 } .tilebase .series2 { color: #1a7f37 }
.tilebase .series3 { color: #8250df } .tilebase .series4 { color: #bf3989 } .tilebase .series5 { color: #57606a }
.tilebase .truth { stroke: #1f2328 }
@media (prefers-color-scheme: dark) {
.tilebase .series0 { color: #58a6ff } .tilebase .series1 { color: #ffa657 } .tilebase .series2 { color: #3fb950 }
.tilebase .series3 { color: #bc8cff } .tilebase .series4 { color: #f778ba } .tilebase .series5 { color: #8b949e }
.tilebase .truth { stroke: #e6edf3 }
}
</style>
";
/// Series take the colours and these dashes in turn, so that colour is never all that
/// tells two apart, and one shows through another that is equal.
const COLOURS: usize = 6;
const DASHES: [&str; 5] = ["none", "7 4", "2 3", "10 3 2 3", "4 6"];

/// All that a chart says in words, and what its axes cover.
pub(super) struct Frame<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    pub distances: RangeInclusive<u32>,
    pub values: RangeInclusive<f64>,
    pub value_name: &'a str,
    /// A label for each series.
    pub legend: &'a [String],
}

/// A chart that is being drawn.
pub(super) struct Plot {
    pub svg: String,
    nearest: f64,
    /// The width of one distance.
    pub slot: f64,
    floor: f64,
    ceiling: f64,
}

impl Plot {
    /// Draws the frame.
    pub fn new(frame: &Frame) -> Self {
        let height = HEIGHT + LEGEND_LINE * frame.legend.len();
        let (nearest, farthest) = (*frame.distances.start(), *frame.distances.end());
        let least = frame.values.start().clamp(-LARGEST, 0.0);
        let most = frame.values.end().clamp(1.0, LARGEST);
        let step = round_step(most - least, 7.0);
        let lines = (least / step).floor() as i64..=(most / step).ceil() as i64;
        let mut plot = Self {
            svg: svg_start(WIDTH, height, frame.title) + STYLE,
            nearest: nearest.into(),
            slot: (RIGHT - LEFT) / f64::from(farthest - nearest + 1),
            floor: *lines.start() as f64 * step,
            ceiling: *lines.end() as f64 * step,
        };
        heading(WIDTH, frame.title, frame.subtitle, &mut plot.svg);
        for value in lines.map(|line| line as f64 * step) {
            let (y, out) = (plot.y(value), &mut plot.svg);
            put!(out, r#"<path class="rule" d="M{LEFT} {y:.1}H{RIGHT}"/>"#);
            let (x, y, label) = (LEFT - 8.0, y + 4.0, abbreviated(value));
            put!(out, "<text x=\"{x}\" y=\"{y:.1}\" text-anchor=\"end\">{label}</text>\n");
        }
        let every = round_step((farthest - nearest).into(), 12.0) as u32;
        for distance in frame.distances.clone().filter(|distance| distance % every == 0) {
            let (x, y) = (plot.x(distance.into()), BOTTOM + 18.0);
            put!(&mut plot.svg, "<text x=\"{x:.1}\" y=\"{y}\">{distance}</text>\n");
        }
        let (out, x, y) = (&mut plot.svg, LEFT.midpoint(RIGHT), TOP.midpoint(BOTTOM));
        put!(out, "<text x=\"{x}\" y=\"{}\">Moves to the goal</text>\n", BOTTOM + 40.0);
        let name = frame.value_name;
        put!(out, "<text transform=\"translate(22 {y}) rotate(-90)\">{name}</text>\n");
        for (series, label) in frame.legend.iter().enumerate() {
            let (y, pen) = (HEIGHT + LEGEND_LINE * series + 2, pen(series));
            put!(out, r#"<path {pen} d="M{LEFT} {y}h28"/>"#);
            let (x, y, label) = (LEFT + 36.0, y + 4, escaped(&shortened(label, LEGEND_CHARS)));
            put!(out, "<text x=\"{x}\" y=\"{y}\" text-anchor=\"start\">{label}</text>\n");
        }
        plot
    }

    pub fn x(&self, distance: f64) -> f64 {
        LEFT + (distance - self.nearest + 0.5) * self.slot
    }

    pub fn y(&self, value: f64) -> f64 {
        let share = (value - self.floor) / (self.ceiling - self.floor);
        BOTTOM - (BOTTOM - TOP) * share.clamp(0.0, 1.0)
    }

    /// A path's data, for values at distances.
    pub fn path(&self, points: impl Iterator<Item = (u32, f64)>) -> String {
        let each =
            points.map(|(at, value)| format!("{:.1} {:.1}", self.x(at.into()), self.y(value)));
        format!("M{}", Vec::from_iter(each).join(" "))
    }

    /// A series as a line through values at distances. Each has a dot, with a note to hover over.
    pub fn line(&mut self, series: usize, points: &[(u32, f64, String)]) {
        if points.len() > 1 {
            let path = self.path(points.iter().map(|point| (point.0, point.1)));
            put!(&mut self.svg, "<path {} d=\"{path}\"/>\n", pen(series));
        }
        put!(&mut self.svg, "<g {}>\n", brush(series));
        for (distance, value, note) in points {
            let (x, y, out) = (self.x((*distance).into()), self.y(*value), &mut self.svg);
            put!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5">"#);
            put!(out, "<title>{distance}: {note}</title></circle>\n");
        }
        self.svg.push_str("</g>\n");
    }

    pub fn finish(self) -> String {
        self.svg + "</svg>\n"
    }
}

/// The attributes that fill a shape in a series' colour.
pub(super) fn brush(series: usize) -> String {
    format!(r#"class="series{}" fill="currentColor""#, series % COLOURS)
}

fn pen(series: usize) -> String {
    let (colour, dashes) = (series % COLOURS, DASHES[series % DASHES.len()]);
    format!(
        r#"class="series{colour}" fill="none" stroke="currentColor" stroke-width="2" stroke-dasharray="{dashes}""#
    )
}

/// The least of 1, 2, 5, 10, 20… that covers `total` in so many steps.
fn round_step(total: f64, steps: f64) -> f64 {
    let mut round =
        (0..18).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    round.find(|step| step * steps >= total).unwrap_or(total)
}

/// `500`, `5k`, `20M` or `1.5G`.
fn abbreviated(value: f64) -> String {
    let thousands = (value.abs() as u64).max(1).ilog10() / 3;
    let unit = ["", "k", "M", "G"].get(thousands as usize).unwrap_or(&"T");
    format!("{}{unit}", value / 1000f64.powi(thousands as i32))
}
