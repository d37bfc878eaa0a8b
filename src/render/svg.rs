//! What every picture starts with: its size, its title and its colours.

/// The start of a picture. It brings its own background, so it is legible on any page, and its
/// rules reach nothing else there. `title` is text of our own making, which needs no escapes.
pub(super) fn svg_start(width: usize, height: usize, title: &str) -> String {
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
