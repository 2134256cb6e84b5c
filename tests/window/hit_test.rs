//! What a real window shows is what a real click hits.

use crate::desktop::{Desktop, Pixel, Window, color_at};
use crate::probes::probes;
use crate::program::example;
use std::process::Command;

fn check_layout(window: &mut Window, size: Pixel, corner: Pixel, scale: f32) {
    let probes = probes(corner, scale);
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
