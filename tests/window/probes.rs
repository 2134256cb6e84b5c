//! What the `hit_test` example shows and reports, in a window or a browser.

use nucifera::Color;
use nucifera::image::{Rgb, RgbImage};

/// Physical pixels from a window's top-left corner.
pub type Pixel = (u32, u32);

const BACKGROUND: Color = Color::hex(0x1d3557);
const BAR: Color = Color::hex(0xf1faee);
const KNOB: Color = Color::hex(0xe63946);

/// A point in GL space, the colour there and what a press prints. The numbers come from
/// trigonometry: the bar's x axis is (cos 30, -sin 30), and the knob, whose centre is at
/// (486.60, 250), is turned by 75 degrees in all.
const PROBES: [((f32, f32), Color, &str); 6] = [
    ((400.0, 300.0), BAR, "hit bar 100.00 40.00"),
    ((340.0, 340.0), BAR, "hit bar 28.04 44.64"),
    // Over the bar too, and then beyond its end.
    ((460.0, 270.0), KNOB, "hit knob 12.53 16.32"),
    ((500.0, 240.0), KNOB, "hit knob 38.75 36.90"),
    // Inside the bar's bounding box.
    ((320.0, 240.0), BACKGROUND, "miss"),
    ((2.0, 2.0), BACKGROUND, "miss"),
];

/// `corner` is where the design area's top-left corner should be, and `scale` its magnification.
pub fn probes(corner: Pixel, scale: f32) -> Vec<(Pixel, Color, &'static str)> {
    let pixel = |(x, y): (f32, f32)| {
        (corner.0 + (x * scale) as u32, corner.1 + ((600.0 - y) * scale) as u32)
    };
    let mut probes = PROBES.map(|(point, color, line)| (pixel(point), color, line)).to_vec();
    if corner != (0, 0) {
        let last_of_bar = (corner.0.saturating_sub(1), corner.1.saturating_sub(1));
        probes.extend([(last_of_bar, Color::BLACK, "miss"), (corner, BACKGROUND, "miss")]);
    }
    probes
}

pub fn color_at(picture: &RgbImage, (x, y): Pixel) -> Option<Color> {
    picture.get_pixel_checked(x, y).map(|&Rgb([r, g, b])| Color::rgb(r, g, b))
}
