//! What a page shows is what a real touch hits.

use crate::chromium::Graphics;
use crate::probes::{Pixel, color_at, probes};
use crate::site::Site;
use crate::tab::Tab;
use nucifera::Color;

/// The page's size, the top-left corner of the design area in it, and its magnification.
type Layout = (Pixel, Pixel, f32);

const AT_DENSITY_2: [Layout; 3] =
    [((800, 600), (0, 0), 1.0), ((1400, 900), (100, 0), 1.5), ((400, 700), (0, 200), 0.5)];

fn check_hits(graphics: Graphics, density: f32, layouts: &[Layout]) {
    let (mut tab, site) = (Tab::new(graphics, layouts[0].0, density), Site::of("hit_test"));
    tab.play(&site);
    for &(size, corner, scale) in layouts {
        tab.resize(size);
        // A picture alone would not tell a stretched canvas from a resized one.
        tab.wait_for(&format!("nucifera.width == {} && nucifera.height == {}", size.0, size.1));
        let probes = probes(corner, scale);
        tab.wait_for_picture(&format!("it showed {probes:?} at {size:?}"), |picture| {
            picture.dimensions() == size
                && probes.iter().all(|&(at, color, _)| color_at(picture, at) == Some(color))
        });
        for (at, _, line) in probes {
            tab.tap(at);
            assert_eq!(tab.next_line(&["hit", "miss"]), line, "at {at:?} of {size:?}");
        }
    }
}

#[test]
fn touches_hit_what_is_shown_on_webgl2_at_density_2_through_resizes() {
    check_hits(Graphics::WebGl2, 2.0, &AT_DENSITY_2);
}

#[test]
fn touches_hit_what_is_shown_on_webgpu_at_density_2_through_resizes() {
    check_hits(Graphics::WebGpu, 2.0, &AT_DENSITY_2);
}

#[test]
fn touches_hit_what_is_shown_at_a_fractional_density() {
    check_hits(Graphics::WebGl2, 1.25, &[((1000, 600), (100, 0), 1.0)]);
}

#[test]
fn two_fingers_scale_and_turn_a_node_and_not_the_page() {
    for graphics in [Graphics::WebGl2, Graphics::WebGpu] {
        let (mut tab, site) = (Tab::new(graphics, (800, 600), 2.0), Site::subject());
        tab.play(&site);
        tab.touch("touchStart", &[(340, 300)]);
        tab.touch("touchStart", &[(340, 300), (460, 300)]);
        tab.touch("touchMove", &[(330, 240), (470, 360)]);
        tab.touch("touchMove", &[(400, 180), (400, 420)]);
        tab.touch("touchEnd", &[]);
        // 200x120 pixels have become 240x400.
        tab.wait_for_picture("the square had doubled and stood up", |picture| {
            let is_square = |at| color_at(picture, at) == Some(Color::GREEN);
            [(283, 103), (516, 496)].into_iter().all(is_square)
                && ![(276, 300), (400, 96)].into_iter().any(is_square)
        });
        tab.tap((400, 480));
        assert_eq!(tab.next_line(&["tapped"]), "tapped at scale 2.00 and angle 90");
        assert_eq!(tab.run("visualViewport.scale"), 1);
    }
}

#[test]
fn a_canvas_with_no_style_keeps_the_games_size_among_other_things() {
    let (mut tab, site) = (Tab::new(Graphics::WebGl2, (1200, 900), 2.0), Site::subject());
    let canvas = "<canvas id=nucifera data-assets=assets.txt></canvas>";
    let script = "<script type=module>import start from './game.js'; start()</script>";
    let page = format!("<title>Mine</title><body style='margin: 50px 100px'>{canvas}{script}");
    site.write("index.html", format!("<!doctype html>{page}"));
    tab.play(&site);
    tab.tap((200 + 400, 100 + 300));
    tab.next_line(&["tapped"]);
    assert_eq!(tab.run("`${document.title} ${nucifera.width} ${nucifera.height}`"), "Mine 800 600");
}
