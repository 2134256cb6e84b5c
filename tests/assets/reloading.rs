use crate::support::pixel;
use crate::{Folder, encode, first_texel, png, with};
use nucifera::image::{ImageFormat, RgbaImage};
use nucifera::prelude::*;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

/// The system reports changes in its own time.
#[track_caller]
fn play_until(game: &mut Harness, condition: impl Fn(&Harness) -> bool) {
    let pause_and_check = |game: &Harness| {
        std::thread::sleep(Duration::from_millis(10));
        condition(game)
    };
    game.step();
    game.run_until(60.0, pause_and_check).unwrap();
}

#[track_caller]
fn await_reload(game: &mut Harness, name: &str) {
    play_until(game, |game| {
        game.cx::<()>().assets.reloaded().iter().any(|file| file == Path::new(name))
    });
}

/// A window that is filled by a red 4x4 image.
fn showing(folder: &Folder, name: &str) -> Harness {
    folder.write(name, png(4, Color::RED));
    let mut game = folder.game(App::new("").size(4, 4));
    with(&mut game, |cx| {
        let sprite = Sprite::new(cx.assets.texture(name).unwrap()).at(2.0, 2.0);
        cx.tree.add(cx.tree.root(), sprite);
    });
    assert_eq!(shown(&mut game), Color::RED);
    game
}

fn shown(game: &mut Harness) -> Color {
    pixel(&game.screenshot().unwrap(), 3, 0)
}

#[test]
fn a_sprite_follows_its_file_through_writes_renames_and_new_sizes() {
    let folder = Folder::new();
    let mut game = showing(&folder, "a.png");
    folder.write("a.png", png(4, Color::BLUE));
    await_reload(&mut game, "a.png");
    assert_eq!(shown(&mut game), Color::BLUE);
    assert!(game.cx::<()>().assets.reloaded().len() == 1);

    std::fs::rename(folder.write("a.tmp", png(2, Color::GREEN)), folder.path("a.png")).unwrap();
    await_reload(&mut game, "a.png");
    assert_eq!(shown(&mut game), Color::GREEN);
    assert_eq!(with(&mut game, |cx| cx.assets.texture("a.png").unwrap().size()), vec2(2.0, 2.0));

    folder.write("a.png", png(9, Color::WHITE));
    await_reload(&mut game, "a.png");
    assert_eq!(shown(&mut game), Color::WHITE);
}

struct Warnings(Mutex<Vec<String>>);

impl log::Log for Warnings {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

#[test]
fn a_half_written_file_keeps_the_old_content_and_logs_why() {
    static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));
    log::set_logger(&WARNINGS).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let folder = Folder::new();
    let mut game = showing(&folder, "half.png");
    let whole = png(4, Color::BLUE);
    folder.write("half.png", &whole[..45]);
    let is_the_warning = |line: &String| {
        line.contains("\"half.png\": near byte 45") && line.ends_with("keeping the old content")
    };
    play_until(&mut game, |_| WARNINGS.0.lock().unwrap().iter().any(is_the_warning));
    assert!(game.cx::<()>().assets.reloaded().is_empty());
    assert_eq!(shown(&mut game), Color::RED);
    assert_eq!(
        with(&mut game, |cx| first_texel(&cx.assets.texture("half.png").unwrap())),
        Color::RED
    );

    folder.write("half.png", whole);
    await_reload(&mut game, "half.png");
    assert_eq!(shown(&mut game), Color::BLUE);
}

#[test]
fn another_kind_of_asset_is_new_when_it_is_asked_for_again() {
    let folder = Folder::new();
    folder.write("level.txt", "old");
    let mut game = folder.game(App::new(""));
    let held = with(&mut game, |cx| cx.assets.text("level.txt").unwrap());
    folder.write("level.txt", "new");
    await_reload(&mut game, "level.txt");
    assert_eq!(*with(&mut game, |cx| cx.assets.text("level.txt").unwrap()), "new");
    assert_eq!(*held, "old");
}

#[test]
fn a_sheet_reloads_with_its_own_file_and_with_its_image() {
    let folder = Folder::new();
    let sheet = |width| {
        let frame = format!(r#"{{"frame": {{"x": 0, "y": 0, "w": {width}, "h": 1}}}}"#);
        format!(r#"{{"meta": {{"image": "a.png"}}, "frames": {{"one": {frame}}}}}"#)
    };
    folder.write("a.png", png(4, Color::RED));
    folder.write("a.json", sheet(1));
    let mut game = folder.game(App::new(""));
    let load =
        |game: &mut Harness| with(game, |cx| cx.assets.sheet("a.json")?.frame("one")).unwrap();
    let old = load(&mut game);

    folder.write("a.json", sheet(3));
    await_reload(&mut game, "a.json");
    assert_eq!((old.size().x, load(&mut game).size().x), (1.0, 3.0));

    folder.write("a.png", png(4, Color::BLUE));
    await_reload(&mut game, "a.json");
    assert_eq!(
        [&old, &load(&mut game)].map(|frame| first_texel(frame.texture())),
        [Color::BLUE; 2]
    );
}

#[test]
fn a_sprite_keeps_its_frame_when_the_sheet_is_packed_again() {
    let folder = Folder::new();
    let pack = |colors: [Color; 2], hero_x: u32| {
        let image = RgbaImage::from_fn(8, 4, |x, _| colors[x as usize / 4].to_array().into());
        folder.write("a.png", encode(image, ImageFormat::Png));
        let frame = format!(r#"{{"frame": {{"x": {hero_x}, "y": 0, "w": 4, "h": 4}}}}"#);
        folder.write("a.json", format!(r#"{{"frames": {{"hero": {frame}}}}}"#));
    };
    pack([Color::RED, Color::BLACK], 0);
    let mut game = folder.game(App::new("").size(4, 4));
    let hero = with(&mut game, |cx| {
        let frame = cx.assets.sheet("a.json").unwrap().frame("hero").unwrap();
        cx.tree.add(cx.tree.root(), Sprite::new(frame).at(2.0, 2.0))
    });
    let own_texel = |game: &Harness| first_texel(game.tree().sprite(hero).unwrap().texture());
    for (colors, x) in [([Color::BLACK, Color::BLUE], 4), ([Color::GREEN, Color::BLACK], 0)] {
        pack(colors, x);
        let wanted = colors[x as usize / 4];
        play_until(&mut game, |game| own_texel(game) == wanted);
        assert_eq!(shown(&mut game), wanted);
    }
}

#[test]
fn a_reloaded_sheet_is_freed_once_nothing_shows_it() {
    let folder = Folder::new();
    let sheet = r#"{"frames": {"one": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}}"#;
    folder.write("a.png", png(4, Color::RED));
    folder.write("a.json", sheet);
    let mut game = folder.game(App::new(""));
    let old = with(&mut game, |cx| cx.assets.sheet("a.json").unwrap());
    folder.write("a.json", sheet.replace("one", "two"));
    await_reload(&mut game, "a.json");
    let pixels = std::sync::Arc::downgrade(&old.textures()[0].image());
    drop(old);
    assert_eq!(pixels.strong_count(), 0);
}

#[test]
fn a_label_is_set_again_when_its_font_changes() {
    let folder = Folder::new();
    let font = |advance: u32| {
        "info size=4\ncommon lineHeight=4 base=4\npage id=0 file=a.png\n".to_owned()
            + &format!("char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance={advance}")
    };
    folder.write("a.png", png(4, Color::RED));
    folder.write("a.fnt", font(4));
    let mut game = folder.game(App::new(""));
    let label = with(&mut game, |cx| {
        let label = Label::new("AA").font(cx.assets.font("a.fnt").unwrap());
        cx.tree.add(cx.tree.root(), label)
    });
    for advance in [6, 9] {
        folder.write("a.fnt", font(advance));
        await_reload(&mut game, "a.fnt");
        assert_eq!(game.tree()[label].content_size.x, 2.0 * advance as f32);
    }
}
