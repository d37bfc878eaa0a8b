//! The ratios as bars on a logarithmic scale.

const ZERO: f64 = 245.0;
/// The pixels for each factor of ten.
const DECADE: f64 = 135.0;
const TOP: usize = 52;
const ROW: usize = 28;

pub fn draw(ratios: &[(f64, String)]) -> String {
    let bottom = TOP + ROW * ratios.len();
    let rules = (0..4).map(|power| {
        let (x, label, y) = (ZERO + DECADE * f64::from(power), 10u32.pow(power), bottom + 18);
        format!("<path d=\"M{x} {TOP}V{bottom}\" stroke=\"#d0d7de\"/><text x=\"{x}\" y=\"{y}\" text-anchor=\"middle\">{label}×</text>\n")
    });
    let bars = ratios.iter().enumerate().map(|(row, (ratio, name))| {
        let (width, top) = (DECADE * ratio.log10().max(0.0), TOP + ROW * row + 4);
        let (left, right, baseline) = (ZERO - 10.0, ZERO + width + 6.0, top + 15);
        let decimals = usize::from(*ratio < 10.0);
        format!(
            "<text x=\"{left}\" y=\"{baseline}\" text-anchor=\"end\">{name}</text>\
             <rect x=\"{ZERO}\" y=\"{top}\" width=\"{width:.1}\" height=\"20\" fill=\"#1f6feb\"/>\
             <text x=\"{right:.1}\" y=\"{baseline}\" font-weight=\"600\">{ratio:.decimals$}×</text>\n"
        )
    });
    let (height, body) = (bottom + 34, rules.chain(bars).collect::<String>());
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="680" height="{height}" viewBox="0 0 680 {height}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">
<title>How many times as fast as slidy 0.5.0</title>
<rect width="680" height="{height}" rx="8" fill="#f6f8fa"/>
<text x="340" y="30" font-size="17" font-weight="600" text-anchor="middle">How many times as fast as slidy 0.5.0</text>
{body}</svg>
"##
    )
}
