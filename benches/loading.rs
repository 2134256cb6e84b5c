//! The worst frame of a window while large textures load, up to the frame that first draws them.
//!
//! `xvfb-run cargo bench --bench loading [-- at-once] [mipmapped]`

use nucifera::image::{Rgba, RgbaImage};
use nucifera::prelude::*;
use std::time::{Duration, Instant};

const SIDE: u32 = 4096;
const FILES: usize = 4;
const IDLE_FRAMES: usize = 200;
const WARM_UP_FRAMES: u64 = 20;

/// The time that this thread has run for, where the system tells it.
fn thread_time() -> Option<Duration> {
    let counters = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(Duration::from_nanos(counters.split(' ').next()?.parse().ok()?))
}

#[derive(Default)]
struct Frames {
    wall: Vec<Duration>,
    on_thread: Vec<Duration>,
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let Some(worst) = times.last() else { return "unknown".into() };
    format!("worst {worst:.1?}, 95th percentile {:.1?}", times[times.len() * 95 / 100])
}

enum Stage {
    Idle,
    Loading(Preload),
    Drawing,
}

struct Bench {
    is_in_background: bool,
    stage: Stage,
    last: (Instant, Option<Duration>),
    frames: Frames,
}

fn names() -> impl Iterator<Item = String> {
    (0..FILES).map(|index| format!("{index}.png"))
}

impl Bench {
    fn enter(&mut self, stage: Stage, finished: &str) {
        let Frames { wall, on_thread } = std::mem::take(&mut self.frames);
        println!("{finished}, {} frames", wall.len());
        println!("  by the clock: {}\n  on the game's thread: {}", spread(wall), spread(on_thread));
        self.stage = stage;
    }

    fn show(&mut self, cx: &mut Ctx<Self>, finished: &str) {
        for name in names() {
            let texture = cx.assets.texture(name).expect("it has just been written");
            cx.tree.add(cx.tree.root(), Sprite::new(texture).scale(0.01).at(32.0, 32.0));
        }
        self.enter(Stage::Drawing, finished);
    }
}

impl Scene for Bench {
    fn update(&mut self, cx: &mut Ctx<Self>, _: f32) {
        let (began, had_run) = std::mem::replace(&mut self.last, (Instant::now(), thread_time()));
        if cx.time.frame() > WARM_UP_FRAMES {
            let ran = self.last.1.zip(had_run).map(|(now, before)| now - before);
            self.frames.wall.push(self.last.0 - began);
            self.frames.on_thread.extend(ran);
        }
        match &self.stage {
            Stage::Idle if self.frames.wall.len() < IDLE_FRAMES => {}
            Stage::Idle if self.is_in_background => {
                let preload = cx.assets.preload(names().fold(Manifest::new(), Manifest::texture));
                self.enter(Stage::Loading(preload), "idle");
            }
            Stage::Idle => self.show(cx, "idle"),
            Stage::Loading(preload) if preload.is_done() => self.show(cx, "loading"),
            Stage::Drawing if self.frames.wall.len() == IDLE_FRAMES => {
                self.enter(Stage::Idle, "from the first draw");
                cx.quit();
            }
            Stage::Loading(_) | Stage::Drawing => {}
        }
    }
}

fn main() -> Result<()> {
    let is_given = |word: &str| std::env::args().any(|argument| argument == word);
    let folder = tempfile::tempdir().map_err(Error::other)?;
    let art = RgbaImage::from_fn(SIDE, SIDE, |x, y| Rgba([x, y, x ^ y, x + y].map(|n| n as u8)));
    names().try_for_each(|name| art.save(folder.path().join(name))).map_err(Error::other)?;
    let path = folder.path().to_owned();
    App::new("Loading").size(64, 64).vsync(false).run(move |cx| {
        cx.assets.add_folder(path);
        if is_given("mipmapped") {
            cx.assets.default_filter = TextureFilter::Mipmapped;
        }
        // The first sprite builds the pipeline, which a loading screen has done already.
        cx.tree.add(cx.tree.root(), ColorRect::new(8.0, 8.0, Color::WHITE).at(4.0, 4.0));
        let (is_in_background, last) = (!is_given("at-once"), (Instant::now(), thread_time()));
        Ok(Bench { is_in_background, stage: Stage::Idle, last, frames: Frames::default() })
    })
}
