//! Results as bytes. Nothing here solves, reads or prints.

pub mod animation;
pub mod answer;
pub mod chart;
pub mod parquet;
pub mod row;
pub mod text;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {
        _ = std::fmt::Write::write_fmt(&mut *$out, format_args!($($format)*))
    };
}
pub(crate) use put;

/// The start of a picture. It brings its own background, so it is legible on any page.
fn svg_start(width: usize, height: usize, title: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" font-size="13" text-anchor="middle">
<title>{title}</title>
<style>
.page {{ fill: #f6f8fa; stroke: #d0d7de }} .well {{ fill: #d0d7de }} .rule {{ stroke: #d0d7de }}
.solid {{ fill: #1f6feb }} .mark {{ stroke: #bc4c00 }} text {{ fill: #1f2328 }} .tile text {{ fill: #fff }}
@media (prefers-color-scheme: dark) {{
.page {{ fill: #161b22; stroke: #30363d }} .well {{ fill: #30363d }} .rule {{ stroke: #30363d }}
.mark {{ stroke: #ffa657 }} text {{ fill: #e6edf3 }}
}}
</style>
<rect class="page" x="0.5" y="0.5" width="{}" height="{}" rx="8"/>
"#,
        width - 1,
        height - 1
    )
}
