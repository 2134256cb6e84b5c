//! No failure leaves a blank page.

use crate::chromium::Graphics;
use crate::site::Site;
use crate::tab::Tab;

#[track_caller]
fn assert_says(tab: &mut Tab, state: &str, expected: &str) {
    let message = tab.wait_for_message(state);
    assert!(message.contains(expected), "the page says: {message}");
    let lit = tab.picture().pixels().filter(|pixel| pixel.0.iter().all(|&c| c > 160)).count();
    assert!(lit > 100, "the message cannot be seen");
}

#[test]
fn a_browser_with_no_graphics_is_told_what_it_needs() {
    let (mut tab, site) = (Tab::new(Graphics::Neither, (400, 300), 1.0), Site::subject());
    tab.visit(&site);
    assert_says(&mut tab, "failed", "needs WebGPU or WebGL2");
}

#[test]
fn a_site_with_a_missing_or_damaged_file_says_which() {
    let mut tab = Tab::new(Graphics::WebGl2, (400, 300), 1.0);
    let mut check = |expected, damage: fn(&Site)| {
        let site = Site::subject();
        damage(&site);
        tab.visit(&site);
        assert_says(&mut tab, "failed", expected);
    };
    check("could not be loaded", |site| site.remove("game_bg.wasm"));
    check("could not be loaded", |site| site.write("game_bg.wasm", "<html>"));
    check("game.js", |site| site.remove("game.js"));
    check("\"assets.txt\": the host answered 404", |site| site.remove("assets.txt"));
    check("\"assets/star.png\": the host answered 404", |site| site.remove("assets/star.png"));
    check("\"star.png\": no such file among those that were shipped", |site| {
        site.replace_in("assets.txt", "assets/star.png\n", "");
    });
    check("cannot load \"star.png\"", |site| site.write("assets/star.png", "not a picture"));
    check("no <canvas id=\"nucifera\">", |site| {
        site.replace_in("index.html", "<canvas id=\"nucifera\"", "<canvas");
    });
}

#[test]
fn a_panic_a_failed_scene_and_the_games_end_are_each_shown() {
    let (mut tab, site) = (Tab::new(Graphics::WebGl2, (400, 300), 1.0), Site::subject());
    for (key, state, expected) in [
        ('p', "failed", "the subject has panicked"),
        ('e', "failed", "the next scene failed"),
        ('q', "ended", "The game has ended"),
    ] {
        tab.play(&site);
        tab.strike(key, None);
        assert_says(&mut tab, state, expected);
    }
}

#[test]
fn odd_names_and_windows_line_ends_in_the_manifest_are_no_failure() {
    let (mut tab, site) = (Tab::new(Graphics::WebGl2, (400, 300), 1.0), Site::subject());
    std::fs::rename(site.path("assets/star.png"), site.path("assets/Star.PNG")).unwrap();
    site.write("assets/50% é #1?.txt", "");
    site.write("assets.txt", "\u{feff}assets\\Star.PNG\r\n\r\nassets/50% é #1?.txt\r\n");
    tab.play(&site);
    assert_eq!(tab.run("document.title"), "subject");
}
