//! What a real window shows is what a real click hits.

use crate::desktop::{Desktop, Pixel, Window, color_at};
use crate::program::example;
use nucifera::Color;
use std::process::Command;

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
fn check_layout(window: &mut Window, size: Pixel, corner: Pixel, scale: f32) {
    let pixel = |(x, y): (f32, f32)| {
        (corner.0 + (x * scale) as u32, corner.1 + ((600.0 - y) * scale) as u32)
    };
    let mut probes = PROBES.map(|(point, color, line)| (pixel(point), color, line)).to_vec();
    if corner != (0, 0) {
        let last_of_bar = (corner.0.saturating_sub(1), corner.1.saturating_sub(1));
        probes.extend([(last_of_bar, Color::BLACK, "miss"), (corner, BACKGROUND, "miss")]);
    }
    window.wait_until(&format!("it showed {probes:?} at {size:?}"), |picture| {
        picture.dimensions() == size
            && probes.iter().all(|&(at, color, _)| color_at(picture, at) == Some(color))
    });
    for (at, _, line) in probes {
        window.click(at);
        assert_eq!(window.next_line(), line, "at {at:?} of {size:?}");
    }
}

fn check_through_resizes(program: &mut Command, scale_factor: u32) {
    let desktop = Desktop::start();
    let mut window = desktop.open(program, "hit_test", scale_factor);
    let size = (800 * scale_factor, 600 * scale_factor);
    check_layout(&mut window, size, (0, 0), scale_factor as f32);
    for (size, corner, scale) in [((1400, 900), (100, 0), 1.5), ((400, 700), (0, 200), 0.5)] {
        window.resize(size);
        check_layout(&mut window, size, corner, scale);
    }
}

#[test]
fn clicks_hit_what_is_shown_at_scale_factor_1() {
    check_through_resizes(&mut example("hit_test"), 1);
}

#[test]
fn clicks_hit_what_is_shown_at_scale_factor_2() {
    check_through_resizes(&mut example("hit_test"), 2);
}

#[test]
fn clicks_hit_what_is_shown_on_opengl() {
    check_through_resizes(example("hit_test").env("WGPU_BACKEND", "gl"), 1);
}
