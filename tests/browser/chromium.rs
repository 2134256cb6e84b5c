//! A headless Chromium, spoken to in its DevTools protocol through a pair of pipes.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use tempfile::TempDir;

/// Long enough for an unoptimised game, drawn in software on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(150);

const ALWAYS: &str = "--headless --remote-debugging-pipe --no-sandbox --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync --no-proxy-server \
    --disable-dev-shm-usage --force-color-profile=srgb --enable-unsafe-swiftshader \
    --autoplay-policy=document-user-activation-required";
/// Whatever Chromium would fetch for itself goes nowhere.
const LOOPBACK_ONLY: &str = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Graphics {
    WebGl2,
    WebGpu,
    Neither,
}

impl Graphics {
    fn flags(self) -> &'static str {
        match self {
            Self::WebGl2 => "--use-angle=swiftshader",
            Self::WebGpu => {
                "--use-angle=swiftshader --enable-unsafe-webgpu --enable-features=Vulkan \
                 --use-vulkan=swiftshader --use-webgpu-adapter=swiftshader"
            }
            Self::Neither => "--disable-3d-apis",
        }
    }
}

/// A browser with one tab.
pub struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    last_id: u64,
    session: Option<Value>,
    /// What the page has logged or thrown.
    pub console: Vec<String>,
    _profile: TempDir,
}

impl Chromium {
    pub fn start(graphics: Graphics, density: f32) -> Self {
        let profile = tempfile::tempdir().unwrap();
        // Chromium reads from descriptor 3 and writes to 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >&2"#, "sh"])
            .args(ALWAYS.split_whitespace().chain(graphics.flags().split_whitespace()))
            .arg(LOOPBACK_ONLY)
            // Without this, sizes come in CSS pixels while touches come in real ones.
            .arg(format!("--force-device-scale-factor={density}"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (output, (sender, messages)) = (process.stdout.take().unwrap(), channel());
        std::thread::spawn(move || {
            let mut texts = BufReader::new(output).split(0).map_while(Result::ok);
            texts.try_for_each(|text| sender.send(serde_json::from_slice(&text).unwrap()))
        });
        let (last_id, session, console) = (0, None, Vec::new());
        let mut browser = Self { process, messages, last_id, session, console, _profile: profile };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.enable", json!({}));
        browser
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.try_call(method, params).unwrap_or_else(|error| panic!("{method} failed: {error}"))
    }

    #[track_caller]
    pub fn try_call(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        // A browser that has gone is reported below.
        _ = self.process.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes());
        loop {
            let mut message = self.messages.recv_timeout(PATIENCE).unwrap_or_else(|error| {
                panic!("no answer to {method} from chromium (or $CHROMIUM): {error}")
            });
            if message["id"] == self.last_id {
                return message.get_mut("result").map(Value::take).ok_or(message);
            }
            let about = &message["params"];
            let thrown = &about["exceptionDetails"]["exception"]["description"];
            let line = about["args"][0]["value"].as_str().or(thrown.as_str());
            self.console.extend(line.map(str::to_owned));
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the console: {:#?}", self.console);
        }
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
