//! The split by the blank's cell, drawn on the board.

use super::phrase::{self, put};
use super::svg::{heading, svg_start};
use crate::analysis::Stats;
use crate::puzzle::Board;

/// In pixels: a cell's side, the gap around it, and the margin around a board.
const CELL: usize = 80;
const GAP: usize = 3;
const MARGIN: usize = 20;
/// The room for the heading, and for a board's caption.
const HEADING: usize = 70;
const CAPTION: usize = 44;
/// The least width that holds a caption, and that holds the heading.
const PANEL: usize = 300;
const MIN_WIDTH: usize = 480;
const ABREAST: usize = 3;

/// For each goal, a board whose cells show the mean and the greatest distance with the blank there.
/// The splits are those of [`Tablebase::stats_by_blank`](crate::Tablebase::stats_by_blank).
pub fn blank_means(splits: &[(&Board, &[Stats])]) -> String {
    let shapes = || splits.iter().map(|(goal, _)| goal.shape());
    let panel_width =
        shapes().map(|shape| shape.cols() * CELL + 2 * MARGIN).fold(PANEL, usize::max);
    let panel_height = shapes().map(|shape| shape.rows() * CELL + CAPTION).max().unwrap_or(0);
    let abreast = splits.len().min(ABREAST);
    let width = MIN_WIDTH.max(abreast * panel_width);
    let height = HEADING + splits.len().div_ceil(ABREAST) * panel_height;
    let title = "Mean distance by the blank's cell";
    let mut svg = svg_start(width, height, title);
    let out = &mut svg;
    let rules = splits.iter().find_map(|(_, cells)| cells.first()).map(|one| one.rules.to_string());
    let key = "Stronger colour is farther. The goal's blank is outlined.";
    heading(width, title, rules.as_deref().filter(|rules| !rules.is_empty()).unwrap_or(key), out);

    let means = || splits.iter().flat_map(|(_, cells)| *cells).map(Stats::mean);
    let (least, most) = (means().fold(f64::MAX, f64::min), means().fold(0.0, f64::max));
    let margin = (width - abreast * panel_width) / 2;
    for (number, (goal, cells)) in splits.iter().enumerate() {
        let middle = margin + number % ABREAST * panel_width + panel_width / 2;
        let (shape, top) = (goal.shape(), HEADING + number / ABREAST * panel_height);
        for (cell, stats) in cells.iter().enumerate().take(shape.cells()) {
            let (row, col) = shape.locate(cell);
            let (x, y) = (middle - shape.cols() * CELL / 2 + col * CELL, top + row * CELL);
            // A difference of under one move is not made to look large.
            let strength = 0.15 + 0.5 * (stats.mean() - least) / (most - least).max(1.0);
            put!(out, r#"<g transform="translate({x} {y})">"#);
            draw_cell(stats, strength, cell == goal.blank(), out);
            out.push_str("</g>\n");
        }
        let y = top + shape.rows() * CELL + 20;
        put!(out, "<text x=\"{middle}\" y=\"{y}\">{}</text>\n", phrase::goal(goal));
    }
    svg + "</svg>\n"
}

fn draw_cell(stats: &Stats, strength: f64, is_home: bool, out: &mut String) {
    let (side, middle) = (CELL - 2 * GAP, CELL / 2);
    let class = if is_home { "solid mark" } else { "solid" };
    put!(
        out,
        r#"<rect class="{class}" fill-opacity="{strength:.2}" stroke-width="2" x="{GAP}" y="{GAP}" width="{side}" height="{side}" rx="7"/>"#
    );
    let (mean, max) = (stats.mean(), stats.max());
    put!(
        out,
        r#"<text x="{middle}" y="{middle}" font-size="19" font-weight="600">{mean:.2}</text>"#
    );
    put!(out, r#"<text x="{middle}" y="{}" font-size="12">max {max}</text>"#, middle + 19);
}
