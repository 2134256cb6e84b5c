use crate::support::on_each_backend;
use crate::{Folder, assert_says, first_texel, pattern, png, with};
use nucifera::prelude::*;
use nucifera::{AssetSource, View};
use std::borrow::Cow;
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, ThreadId};

/// A loading screen that notes its progress in every frame.
struct Loading {
    preload: Preload,
    seen: Vec<f32>,
}

impl Scene for Loading {
    fn update(&mut self, _: &mut Ctx<Self>, _: f32) {
        self.seen.push(self.preload.progress());
    }
}

fn loading(folder: PathBuf) -> impl FnOnce(&mut Ctx<Loading>) -> Result<Loading> {
    |cx| {
        cx.assets.add_folder(folder);
        let files =
            Manifest::new().texture("a.png").texture("gone.png").text("b.txt").bytes("b.txt");
        Ok(Loading { preload: cx.assets.preload(files), seen: Vec::new() })
    }
}

fn files() -> Folder {
    let folder = Folder::new();
    folder.write("a.png", png(4, Color::RED));
    folder.write("b.txt", "level");
    folder
}

#[test]
fn under_a_harness_one_file_lands_each_frame_and_failures_are_reported() {
    let folder = files();
    let mut game = Harness::new(loading(folder.path(""))).unwrap();
    assert_eq!(game.scene::<Loading>().preload.progress(), 0.0);
    game.run_until(1.0, |game| game.scene::<Loading>().preload.is_done()).unwrap();
    assert_eq!(game.scene::<Loading>().seen, [0.25, 0.5, 0.75, 1.0]);
    let errors = game.with(|scene: &mut Loading, _| scene.preload.take_errors());
    assert_eq!(errors.len(), 1);
    assert_says(&errors[0], "\"gone.png\": no such file");
}

#[test]
fn a_replay_lands_files_on_the_recorded_frames() {
    let folder = files();
    let path = folder.path("game.replay");
    App::new("").record(&path).harness(loading(folder.path(""))).unwrap().advance(0.1);
    let replayed = || Harness::replay(&path, loading(folder.path(""))).unwrap();
    assert_eq!(replayed().scene::<Loading>().seen, [0.25, 0.5, 0.75, 1.0, 1.0, 1.0]);

    let recording = std::fs::read_to_string(&path).unwrap();
    assert_eq!(recording.matches("\"jobs\"").count(), 4);
    let frames = r#"{"dt":0.1} {"dt":0.1,"jobs":3} {"dt":0.1} {"dt":0.1,"jobs":99}"#;
    folder.write("game.replay", format!("{}\n{frames}", recording.lines().next().unwrap()));
    assert_eq!(replayed().scene::<Loading>().seen, [0.0, 0.75, 0.75, 1.0]);
}

#[test]
fn preloaded_files_stay_until_the_preload_is_dropped() {
    let folder = files();
    let mut game = folder.game(App::new(""));
    let preload = with(&mut game, |cx| cx.assets.preload(Manifest::new().texture("a.png")));
    game.step();
    folder.write("a.png", png(4, Color::BLUE));
    let mut color = || with(&mut game, |cx| first_texel(&cx.assets.texture("a.png").unwrap()));
    assert_eq!(color(), Color::RED);
    drop(preload);
    assert_eq!(color(), Color::BLUE);
}

#[test]
fn an_empty_manifest_is_done_and_a_dropped_one_holds_nothing_up() {
    let folder = files();
    let mut game = folder.game(App::new(""));
    let empty = with(&mut game, |cx| cx.assets.preload(Manifest::new()));
    assert_eq!((empty.progress(), empty.is_done()), (1.0, true));
    let kept = with(&mut game, |cx| {
        drop(cx.assets.preload(Manifest::new().texture("a.png").text("b.txt").bytes("b.txt")));
        cx.assets.preload(Manifest::new().texture("a.png"))
    });
    game.step();
    assert!(kept.is_done());
}

/// Says which thread reads `slow.png`, and holds it there until it is let go.
struct Gate {
    entered: Sender<ThreadId>,
    opened: Mutex<Receiver<()>>,
}

impl AssetSource for Gate {
    fn contains(&self, name: &str) -> bool {
        ["slow.png", "panic.png"].contains(&name)
    }

    fn read(&self, name: &str) -> io::Result<Cow<'static, [u8]>> {
        assert_eq!(name, "slow.png");
        self.entered.send(thread::current().id()).unwrap();
        self.opened.lock().unwrap().recv().unwrap();
        Ok(png(1, Color::RED).into())
    }
}

#[test]
fn loading_runs_on_another_thread_blocks_no_other_load_and_survives_a_panic() {
    let ((entered, reader), (open, opened)) = (channel(), channel());
    let folder = files();
    let mut game = folder.game(App::new(""));
    let mut preload = with(&mut game, |cx| {
        cx.assets.add_source(Gate { entered, opened: Mutex::new(opened) });
        cx.assets.preload(Manifest::new().texture("panic.png").texture("slow.png"))
    });
    assert_ne!(reader.recv().unwrap(), thread::current().id());
    assert!(with(&mut game, |cx| cx.assets.texture("a.png")).is_ok());
    open.send(()).unwrap();
    game.run_until(1.0, |_| preload.is_done()).unwrap();
    let errors: Vec<_> = preload.take_errors().iter().map(Error::to_string).collect();
    assert_eq!(errors, ["cannot load \"panic.png\": loading it panicked"]);
}

#[test]
fn a_large_texture_goes_to_the_gpu_in_slices_and_draws_the_same() {
    let image = pattern(1100, 1300);
    on_each_backend(|renderer| {
        for filter in [TextureFilter::Linear, TextureFilter::Mipmapped] {
            let new_texture = || Texture::from_image(image.clone()).unwrap().with_filter(filter);
            let empty = Tree::with_view(View::new((1, 1), 1.0));
            let (whole, partial) = (new_texture(), new_texture());
            let mut frames = 1;
            while !renderer.upload_ahead(&whole).unwrap() {
                assert!(!renderer.upload_ahead(&partial).unwrap());
                renderer.draw_to_image(&empty, Color::BLACK).unwrap();
                frames += 1;
            }
            assert_eq!(frames, 3);
            renderer.draw_to_image(&empty, Color::BLACK).unwrap();
            assert!(!renderer.upload_ahead(&partial).unwrap());
            let [whole, partial, at_once] = [whole, partial, new_texture()].map(|texture| {
                let mut tree = Tree::with_view(View::new((275, 325), 1.0));
                tree.add(tree.root(), Sprite::new(texture).at(137.5, 162.5).scale(0.25));
                renderer.draw_to_image(&tree, Color::BLACK).unwrap()
            });
            assert!(whole == at_once && partial == at_once);
        }
    });
}

#[test]
fn a_mipmap_is_the_mean_of_the_texels_that_it_covers() {
    let checks = |x: u32, y: u32| {
        if (x + y).is_multiple_of(2) { Color::rgb(200, 0, 41) } else { Color::rgb(0, 100, 255) }
    };
    let texture = crate::support::texture(600, 600, checks).with_filter(TextureFilter::Mipmapped);
    let mut tree = Tree::with_view(View::new((150, 150), 1.0));
    tree.add(tree.root(), Sprite::new(texture).at(75.0, 75.0).scale(0.25));
    on_each_backend(|renderer| {
        let drawn = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
        assert!(drawn.pixels().all(|pixel| pixel.0 == [100, 50, 148, 255]));
    });
}

#[test]
fn every_channel_is_premultiplied_to_the_nearest_value() {
    let color = |x: u32, y: u32| Color::from([x, 255 - x, x * 7, y].map(|channel| channel as u8));
    let mut tree = Tree::with_view(View::new((256, 256), 1.0));
    tree.add(tree.root(), Sprite::new(crate::support::texture(256, 256, color)).at(128.0, 128.0));
    on_each_backend(|renderer| {
        for (x, y, drawn) in renderer.draw_to_image(&tree, Color::BLACK).unwrap().enumerate_pixels()
        {
            let scaled = |channel: u8| (f32::from(channel) * y as f32 / 255.0).round() as u8;
            assert_eq!(drawn.0[..3], color(x, y).to_array().map(scaled)[..3], "at {x}, {y}");
        }
    });
}

#[test]
fn sheets_and_fonts_preload_with_the_images_that_they_name() {
    let folder = files();
    let frames = r#"{"one": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}"#;
    folder.write("a.json", format!(r#"{{"meta": {{"image": "a.png"}}, "frames": {frames}}}"#));
    folder.write("a.ttf", notosans::REGULAR_TTF);
    let mut game = folder.game(App::new(""));
    let preload =
        with(&mut game, |cx| cx.assets.preload(Manifest::new().sheet("a.json").font("a.ttf")));
    game.run_until(1.0, |_| preload.is_done()).unwrap();
    for name in ["a.json", "a.png", "a.ttf"] {
        folder.write(name, "");
    }
    with(&mut game, |cx| {
        assert_eq!(
            cx.assets.sheet("a.json").unwrap().textures(),
            [cx.assets.texture("a.png").unwrap()]
        );
        assert!(cx.assets.font("a.ttf").unwrap().has('a'));
    });
}

#[test]
fn a_file_that_is_no_recording_is_refused_with_the_place_and_the_cause() {
    let folder = Folder::new();
    for (path, expected) in [
        (folder.write("empty", "\n"), "it is empty"),
        (folder.write("text", r#"{"nucifera_replay": "1"}"#), "expected u32 at line 1 column 23"),
        (folder.path(""), "not a regular file"),
    ] {
        assert_says(Harness::replay(path, |_| Ok(())).err().unwrap(), expected);
    }
}
