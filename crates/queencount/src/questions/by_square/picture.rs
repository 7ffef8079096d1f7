//! The heat map of the counts by square.

use std::fmt::Write;

use super::BySquare;

/// From the fewest solutions to the most. They darken steadily, so they read without colour too.
const COLOURS: [[u8; 3]; 4] = [[253, 246, 227], [244, 185, 96], [200, 72, 62], [66, 18, 78]];

impl BySquare {
    /// A heat map with a scale, as one line of SVG. Pointing at a square shows its count.
    pub fn to_svg(&self) -> String {
        Self::draw(&self.rows)
    }

    /// The same, for any rows of counts.
    pub fn draw(rows: &[Vec<u128>]) -> String {
        const SIDE: f64 = 480.0;
        let counts = || rows.iter().flatten().copied();
        let (n, least, most) = (rows.len(), counts().min().unwrap_or(0), counts().max().unwrap_or(0));
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 500 560\" width=\"500\" height=\"560\" role=\"img\" \
             font-family=\"sans-serif\" font-size=\"13\"><title>Solutions through each square, {n} by {width}</title>\
             <rect width=\"500\" height=\"560\" fill=\"#fff\"/><g transform=\"translate(10 10) scale({})\" shape-rendering=\"crispEdges\">\
             <path d=\"M0 0h{width}v{n}H0z\" fill=\"{}\"/>",
            SIDE / n.max(width).max(1) as f64,
            colour(0.0)
        );
        for (y, row) in rows.iter().enumerate() {
            // On a large board, nearly every square has none.
            for (x, &count) in row.iter().enumerate().filter(|&(_, &count)| count > 0 || n <= 64) {
                let fill = colour((count - least) as f64 / (most - least).max(1) as f64);
                _ = write!(
                    svg,
                    "<rect x=\"{x}\" y=\"{y}\" width=\"1\" height=\"1\" fill=\"{fill}\"><title>{},{}: {count}</title></rect>",
                    y + 1,
                    x + 1
                );
            }
        }
        svg += "</g><g shape-rendering=\"crispEdges\">";
        for step in 0..48 {
            _ = write!(
                svg,
                "<path d=\"M{} 504h10v16h-10z\" fill=\"{}\"/>",
                10 + 10 * step,
                colour(f64::from(step) / 47.0)
            );
        }
        svg + &format!(
            "</g><path d=\"M10 10h480v480H10zm0 494h480v16H10z\" fill=\"none\" stroke=\"#888\"/><text x=\"10\" y=\"537\">{least}</text>\
             <text x=\"490\" y=\"537\" text-anchor=\"end\">{most}</text>\
             <text x=\"250\" y=\"553\" text-anchor=\"middle\">solutions through a square</text></svg>\n"
        )
    }
}

/// For a heat from 0 to 1.
fn colour(heat: f64) -> String {
    let place = heat * (COLOURS.len() - 1) as f64;
    let low = (place as usize).min(COLOURS.len() - 2);
    let mix = |channel: usize| {
        let [from, to] = [low, low + 1].map(|stop| f64::from(COLOURS[stop][channel]));
        (from + (to - from) * (place - low as f64)).round() as u8
    };
    format!("#{:02x}{:02x}{:02x}", mix(0), mix(1), mix(2))
}
