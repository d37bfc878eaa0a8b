//! The distribution of distances as a histogram in text.

use anstyle::AnsiColor;
use tilebase::render::phrase;
use tilebase::{Stats, put};

use super::text::Screen;

/// A line for each distance: its boards, the share within it, and a bar.
pub fn in_text(stats: &Stats, screen: Screen, out: &mut String) {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let most = stats.counts().iter().copied().max().unwrap_or(1);
    let digits = phrase::grouped(most).len().max("Boards".len());
    let room = screen.width.min(100).saturating_sub(digits + 17).max(1) as u64;
    let colour = screen.style(AnsiColor::Blue.on_default());
    put!(out, "\nMoves  {:>digits$}  Within\n", "Boards");
    let mut within = 0;
    for (distance, &count) in stats.counts().iter().enumerate() {
        within += count;
        // Rounded down, so that only the last line reads 100%.
        let share = (within * 1000 / stats.states()) as f64 / 10.0;
        let eighths = (count * room * 8).div_ceil(most) as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        let count = phrase::grouped(count);
        put!(out, "{distance:>5}  {count:>digits$}  {share:>5.1}% {colour}{bar}{colour:#}\n");
    }
}
