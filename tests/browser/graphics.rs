//! Graphics that are lost come back as they were, and pictures can be read from them.

use crate::chromium::Graphics;
use crate::probes::color_at;
use crate::site::Site;
use crate::tab::Tab;
use nucifera::Color;
use nucifera::image::RgbImage;

/// Calls the page's `onDevice` with each device that WebGPU gives.
const WATCH_DEVICES: &str = "{
    const request = GPUAdapter.prototype.requestDevice;
    GPUAdapter.prototype.requestDevice = async function (...options) {
        const device = await request.apply(this, options);
        onDevice(device);
        return device;
    };
}";

/// The square turns green once files have been loaded in the background.
fn settled_picture(tab: &mut Tab) -> RgbImage {
    let is_green = |picture: &RgbImage| color_at(picture, (200, 150)) == Some(Color::GREEN);
    tab.wait_for_picture("the preload was done", is_green)
}

fn with_webgpu(on_device: &str) -> (Tab, Site) {
    let mut tab = Tab::new(Graphics::WebGpu, (400, 300), 1.0);
    tab.prepare(&format!("window.onDevice = (device) => {on_device}; {WATCH_DEVICES}"));
    (tab, Site::subject())
}

#[test]
fn a_lost_webgl_context_is_announced_and_then_restored() {
    let (mut tab, _site) = Tab::with_subject(Graphics::WebGl2);
    let before = settled_picture(&mut tab);
    tab.run(
        "void (window.loser = nucifera.getContext('webgl2').getExtension('WEBGL_lose_context'))",
    );
    for _ in 0..2 {
        tab.run("loser.loseContext()");
        assert!(tab.wait_for_message("waiting").contains("Waiting for graphics"));
        tab.next_line(&["the graphics device was lost"]);
        tab.run("loser.restoreContext()");
        tab.wait_for_picture("it drew what it had before", |picture| *picture == before);
    }
}

#[test]
fn a_lost_webgpu_device_is_replaced() {
    let (mut tab, site) = with_webgpu("window.device = device");
    tab.play(&site);
    let before = settled_picture(&mut tab);
    tab.run("device.destroy()");
    tab.next_line(&["the graphics device was lost"]);
    tab.next_line(&["drawing with"]);
    tab.wait_for_picture("it drew what it had before", |picture| *picture == before);
}

#[test]
fn devices_that_never_work_end_in_a_message() {
    let (mut tab, site) = with_webgpu("device.destroy()");
    tab.visit(&site);
    let message = tab.wait_for_message("failed");
    assert!(message.contains("lost as soon as it is opened"), "{message}");
}

#[test]
fn a_render_texture_is_read_back_without_waiting() {
    for graphics in [Graphics::WebGl2, Graphics::WebGpu] {
        let (mut tab, _site) = Tab::with_subject(graphics);
        tab.strike('r', None);
        assert_eq!(tab.next_line(&["read "]), "read Ok([[1, 2, 3, 255], [0, 0, 0, 0]])");
    }
}
