//! What every picture starts with: its size, its title and its colours.

use super::phrase::put;
use crate::puzzle::echo::printable;

/// The start of a picture. It brings its own background, so it is legible on any page, and its
/// rules reach nothing else there.
pub(super) fn svg_start(width: usize, height: usize, title: &str) -> String {
    let title = escaped(title);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="tilebase" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" font-size="13" text-anchor="middle">
<title>{title}</title>
<style>
.tilebase .page {{ fill: #f6f8fa; stroke: #d0d7de }} .tilebase .well {{ fill: #d0d7de }}
.tilebase .rule {{ stroke: #d0d7de }} .tilebase .solid {{ fill: #1f6feb }} .tilebase .mark {{ stroke: #bc4c00 }}
.tilebase text {{ fill: #1f2328 }} .tilebase .tile text {{ fill: #fff }}
@media (prefers-color-scheme: dark) {{
.tilebase .page {{ fill: #161b22; stroke: #30363d }} .tilebase .well {{ fill: #30363d }}
.tilebase .rule {{ stroke: #30363d }} .tilebase .mark {{ stroke: #ffa657 }} .tilebase text {{ fill: #e6edf3 }}
}}
</style>
<rect class="page" x="0.5" y="0.5" width="{}" height="{}" rx="8"/>
"#,
        width - 1,
        height - 1
    )
}

/// Any text as the content of an element, where it stays text.
pub(super) fn escaped(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // XML has no way to write these two.
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// A title, and a line under it, each cut to fit.
pub(super) fn heading(width: usize, title: &str, subtitle: &str, out: &mut String) {
    let (middle, title) = (width / 2, escaped(&shortened(title, width / 10)));
    put!(
        out,
        "<text x=\"{middle}\" y=\"30\" font-size=\"17\" font-weight=\"600\">{title}</text>\n"
    );
    if !subtitle.is_empty() {
        let subtitle = escaped(&shortened(subtitle, width / 7));
        put!(out, "<text x=\"{middle}\" y=\"50\">{subtitle}</text>\n");
    }
}

/// The text made printable, with its middle left out if it has more than so many characters.
pub(super) fn shortened(text: &str, most: usize) -> String {
    let mut chars: Vec<char> = printable(text).chars().collect();
    if chars.len() > most {
        chars.splice(most / 4..chars.len() - most * 3 / 4, ['…']);
    }
    String::from_iter(chars)
}
