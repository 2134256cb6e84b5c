//! A private X server, and windows on it that xdotool drives.

pub use crate::probes::{Pixel, color_at};
use crate::program::output_of;
use nucifera::image::{self, RgbImage};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Only a test that is about to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A running program and the lines that it prints. Dropping it ends the program.
struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    fn start(command: &mut Command) -> Self {
        let spawned = command.stdout(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    #[track_caller]
    fn next_line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the program should have printed a line")
    }

    /// Asks until there is an answer, for as long as the program lives.
    #[track_caller]
    fn wait_for<T>(&mut self, what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                panic!("the program ended with {status} before {what}");
            }
            if let Some(answer) = answer() {
                return answer;
            }
            assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // `Child::kill` would give Xvfb no chance to remove its socket.
        if matches!(self.child.try_wait(), Ok(None)) {
            _ = Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status();
        }
        _ = self.child.wait();
    }
}

pub struct Desktop {
    display: String,
    _server: Process,
}

impl Desktop {
    pub fn start() -> Self {
        // Without `-noreset` the pointer is recentred whenever the last client leaves.
        let options = "-displayfd 1 -screen 0 1600x1200x24 -nolisten tcp -noreset";
        // It complains of each display number that it finds taken.
        let server =
            Process::start(Command::new("Xvfb").args(options.split(' ')).stderr(Stdio::null()));
        Self { display: format!(":{}", server.next_line()), _server: server }
    }

    /// Makes a program use this desktop, at this scale factor.
    pub fn host<'a>(&self, program: &'a mut Command, scale_factor: u32) -> &'a mut Command {
        program
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", scale_factor.to_string())
    }

    /// Starts a program and waits for its window.
    #[track_caller]
    pub fn open(&self, program: &mut Command, title: &str, scale_factor: u32) -> Window<'_> {
        let mut process = Process::start(self.host(program, scale_factor));
        let mut search = self.tool("xdotool");
        search.args(["search", "--onlyvisible", "--name", &format!("^{title}$")]);
        let id = process.wait_for("its window opened", || {
            let found = search.output().expect("xdotool should be installed").stdout;
            String::from_utf8_lossy(&found).lines().next().map(str::to_owned)
        });
        Window { desktop: self, process, id }
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    process: Process,
    id: String,
}

impl Window<'_> {
    #[track_caller]
    pub fn xdotool(&self, script: &str) {
        output_of(self.desktop.tool("xdotool").args(script.split(' ')));
    }

    pub fn move_mouse(&self, (x, y): Pixel) {
        self.xdotool(&format!("mousemove --window {} {x} {y}", self.id));
    }

    pub fn click(&self, at: Pixel) {
        self.move_mouse(at);
        self.xdotool("click 1");
    }

    pub fn drag(&self, from: Pixel, to: Pixel) {
        self.move_mouse(from);
        self.xdotool("mousedown 1");
        self.move_mouse((from.0.midpoint(to.0), from.1.midpoint(to.1)));
        self.move_mouse(to);
        self.xdotool("mouseup 1");
    }

    /// With no window manager, nothing else gives a window the keyboard.
    pub fn focus(&self) {
        self.xdotool(&format!("windowfocus --sync {}", self.id));
    }

    /// Sends what a window manager does for the close button, which xdotool cannot.
    pub fn ask_to_close(&self) {
        use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};
        let (server, _) = x11rb::connect(Some(&self.desktop.display)).unwrap();
        let atom = |name: &[u8]| server.intern_atom(false, name).unwrap().reply().unwrap().atom;
        let (id, data) = (self.id.parse().unwrap(), [atom(b"WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        let message = ClientMessageEvent::new(32, id, atom(b"WM_PROTOCOLS"), data);
        server.send_event(false, id, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    pub fn hold_key(&self, key: &str) {
        self.xdotool(&format!("keydown {key}"));
    }

    pub fn release_key(&self, key: &str) {
        self.xdotool(&format!("keyup {key}"));
    }

    pub fn resize(&self, (width, height): Pixel) {
        self.xdotool(&format!("windowsize --sync {} {width} {height}", self.id));
    }

    #[track_caller]
    pub fn next_line(&self) -> String {
        self.process.next_line()
    }

    /// Waits until what the X server shows passes a check, and returns that picture.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, check: impl Fn(&RgbImage) -> bool) -> RgbImage {
        let mut import = self.desktop.tool("import");
        import.args(["-silent", "-window", &self.id, "-quality", "10", "png24:-"]);
        self.process.wait_for(what, || {
            Some(image::load_from_memory(&output_of(&mut import)).unwrap().into()).filter(&check)
        })
    }
}
