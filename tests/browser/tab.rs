//! Using a page as a player would.

use crate::chromium::{Chromium, Graphics, PATIENCE};
use crate::probes::Pixel;
use crate::site::Site;
use base64::Engine;
use nucifera::image::{self, RgbImage};
use serde_json::{Value, json};
use std::path::Path;
use std::time::{Duration, Instant};

const CONTROL: u8 = 2;
const MESSAGE: &str = "document.getElementById('nucifera-message')";
/// Drawing in software at the display's rate would leave the browser no time for anything else.
const SLOW_FRAMES: &str = "{
    const request = requestAnimationFrame;
    requestAnimationFrame = (draw) => setTimeout(request, 100, draw);
    cancelAnimationFrame = clearTimeout;
}";

/// Sizes and places are in real pixels.
pub struct Tab {
    pub browser: Chromium,
    graphics: Graphics,
    density: f32,
    lines_read: usize,
}

impl Tab {
    pub fn new(graphics: Graphics, size: Pixel, density: f32) -> Self {
        let browser = Chromium::start(graphics, density);
        let mut tab = Self { browser, graphics, density, lines_read: 0 };
        let touch = json!({ "enabled": true, "maxTouchPoints": 5 });
        tab.browser.call("Emulation.setTouchEmulationEnabled", touch);
        tab.browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        tab.prepare(SLOW_FRAMES);
        tab.resize(size);
        tab
    }

    /// The subject, running at its design size.
    pub fn with_subject(graphics: Graphics) -> (Self, Site) {
        let (mut tab, site) = (Self::new(graphics, (400, 300), 1.0), Site::subject());
        tab.play(&site);
        (tab, site)
    }

    pub fn visit(&mut self, site: &Site) {
        self.run("window.isOld = true");
        self.lines_read = self.browser.console.len();
        self.browser.call("Page.navigate", json!({ "url": site.url }));
        self.wait_for("!window.isOld && document.readyState == 'complete'");
    }

    /// Visits a game, and waits for its first frame on the graphics that the test is for.
    #[track_caller]
    pub fn play(&mut self, site: &Site) {
        self.visit(site);
        self.wait_for(&format!("['running', 'failed'].includes({MESSAGE}?.dataset.state)"));
        assert_eq!(self.message(), None);
        let backend = if self.graphics == Graphics::WebGpu { " on webgpu" } else { " on gl" };
        let lines = &self.browser.console[self.lines_read..];
        assert!(lines.iter().any(|line| line.ends_with(backend)), "it is not drawn{backend}");
    }

    /// Runs a script before those of every later page.
    pub fn prepare(&mut self, script: &str) {
        self.browser.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
    }

    /// The value of a script, or null if it threw.
    pub fn run(&mut self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let answer = self.browser.try_call("Runtime.evaluate", params);
        answer.map_or(Value::Null, |mut answer| answer["result"]["value"].take())
    }

    #[track_caller]
    pub fn wait<T>(&mut self, what: &str, mut find: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(found) = find(self) {
                return found;
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser-failure.png");
        self.picture().save(&path).unwrap();
        panic!("gave up waiting until {what}; {} shows the page", path.display());
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        self.wait(condition, |tab| (tab.run(condition) == true).then_some(()));
    }

    #[track_caller]
    pub fn wait_for_picture(&mut self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        self.wait(what, |tab| {
            assert_ne!(tab.run(&format!("{MESSAGE}.dataset.state")), "failed");
            Some(tab.picture()).filter(&test)
        })
    }

    /// The next line on the console that starts with one of these words.
    #[track_caller]
    pub fn next_line(&mut self, starts: &[&str]) -> String {
        self.wait(&format!("it logged {starts:?}"), |tab| {
            tab.run("0");
            let mut unread = tab.browser.console.iter().enumerate().skip(tab.lines_read);
            let (index, line) =
                unread.find(|(_, line)| starts.iter().any(|start| line.starts_with(start)))?;
            tab.lines_read = index + 1;
            Some(line.clone())
        })
    }

    /// What the player is being told, if anything.
    pub fn message(&mut self) -> Option<String> {
        let text = self.run(&format!("{MESSAGE}.checkVisibility() && {MESSAGE}.innerText"));
        text.as_str().map(str::to_owned)
    }

    #[track_caller]
    pub fn wait_for_message(&mut self, state: &str) -> String {
        self.wait_for(&format!("{MESSAGE}?.dataset.state == '{state}'"));
        self.message().expect("the message is hidden")
    }

    pub fn picture(&mut self) -> RgbImage {
        let shot = self.browser.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }));
        let png = base64::prelude::BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        image::load_from_memory(&png).unwrap().into()
    }

    pub fn resize(&mut self, (width, height): Pixel) {
        let css = |pixels: u32| (pixels as f32 / self.density).round() as u32;
        let metrics = json!({
            "width": css(width), "height": css(height),
            "deviceScaleFactor": self.density, "mobile": false,
        });
        self.browser.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// `kind` is `touchStart` or `touchMove` with every finger that is down, or else `touchEnd` or
    /// `touchCancel` with none.
    pub fn touch(&mut self, kind: &str, fingers: &[Pixel]) {
        let css = |pixels: u32| pixels as f32 / self.density;
        let point = |(id, &(x, y)): (usize, _)| json!({ "id": id, "x": css(x), "y": css(y) });
        let points: Vec<_> = fingers.iter().enumerate().map(point).collect();
        self.browser
            .call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }

    pub fn tap(&mut self, at: Pixel) {
        self.touch("touchStart", &[at]);
        self.touch("touchEnd", &[]);
    }

    /// Strikes a letter's key. `command` is what the browser does for it with Control held.
    pub fn strike(&mut self, letter: char, command: Option<&str>) {
        let capital = letter.to_ascii_uppercase();
        let event = json!({
            "key": letter, "code": format!("Key{capital}"), "windowsVirtualKeyCode": capital as u32,
        });
        let event = match command {
            Some(command) => with(with(event, "modifiers", CONTROL), "commands", [command]),
            None => with(event, "text", letter.to_string()),
        };
        let control = command.map(|_| json!({ "key": "Control", "code": "ControlLeft" }));
        self.key("keyDown", control.clone().map(|key| with(key, "modifiers", CONTROL)));
        self.key("keyDown", Some(event.clone()));
        self.key("keyUp", Some(event));
        self.key("keyUp", control);
    }

    fn key(&mut self, kind: &str, event: Option<Value>) {
        if let Some(event) = event {
            self.browser.call("Input.dispatchKeyEvent", with(event, "type", kind));
        }
    }
}

fn with(mut object: Value, key: &str, value: impl Into<Value>) -> Value {
    object[key] = value.into();
    object
}
