use crate::{Folder, assert_says, first_texel, png, with};
use nucifera::glam::uvec2;
use nucifera::prelude::*;
use nucifera::{AssetSource, Assets};
use std::borrow::Cow;
use std::io;

#[test]
fn the_package_s_assets_folder_needs_no_setting_up() {
    let mut assets = Assets::default();
    assert_eq!(assets.texture("star.png").unwrap(), assets.texture("assets/star.png").unwrap());
}

#[test]
fn a_shipped_binary_finds_the_assets_folder_beside_it() {
    let (shipped, elsewhere) =
        (Folder(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()), Folder::new());
    let (original, binary) = (std::env::current_exe().unwrap(), shipped.path("game.exe"));
    std::fs::hard_link(original, &binary).unwrap();
    let finds_star = || {
        let mut game = std::process::Command::new(&binary);
        game.arg("assets_folder_needs_no_setting_up").env_remove("CARGO_MANIFEST_DIR");
        game.current_dir(elsewhere.path("")).output().unwrap().status.success()
    };
    assert!(!finds_star());
    shipped.write("assets/star.png", png(1, Color::RED));
    assert!(finds_star());
}

#[test]
fn a_relative_folder_is_found_where_files_are() {
    let mut assets = Assets::default();
    assert!(assets.text("star.svg").is_err());
    assets.add_folder("art");
    assert_says(assets.text("star.svg").unwrap(), "<svg");
}

#[test]
fn a_file_is_read_again_only_once_nothing_uses_it() {
    let folder = Folder::new();
    let path = folder.write("a.png", png(1, Color::RED));
    let mut assets = folder.assets();
    let held = assets.texture("a.png").unwrap();
    folder.write("a.png", png(1, Color::BLUE));
    assert_eq!(assets.texture("a.png").unwrap(), held);
    assert_eq!(assets.texture(path).unwrap(), held);
    drop(held);
    assert_eq!(first_texel(&assets.texture("a.png").unwrap()), Color::BLUE);
}

#[test]
fn backslashes_dots_letter_case_and_accents_change_nothing() {
    let folder = Folder::new();
    folder.write("Héros/图/Idle.png", png(1, Color::RED));
    let mut assets = folder.assets();
    let held = assets.texture("Héros/图/Idle.png").unwrap();
    for name in [r"Héros\图\Idle.png", "./HÉROS/图/idle.PNG", r"héros\gone\..\图//Idle.png"] {
        assert_eq!(assets.texture(name).unwrap(), held, "{name}");
    }
    folder.write("Héros/图/Late.png", png(1, Color::BLUE));
    assert_eq!(first_texel(&assets.texture("héros/图/late.png").unwrap()), Color::BLUE);
}

#[test]
fn the_place_added_last_wins_and_the_others_fill_in() {
    let (base, patch) = (Folder::new(), Folder::new());
    for name in ["a.txt", "b.txt", "c.txt"] {
        base.write(name, "base");
    }
    patch.write("a.txt", "patch");
    let mut assets = base.assets();
    let _held = assets.text("a.txt").unwrap();
    assets.embed([("a.txt", &b"embedded"[..]), (r".\B.txt", b"embedded")]);
    assets.add_folder(patch.path(""));
    let found = ["a.txt", "b.txt", "c.txt"].map(|name| assets.text(name).unwrap().to_string());
    assert_eq!(found, ["patch", "embedded", "base"]);
}

struct Archive;

impl AssetSource for Archive {
    fn contains(&self, name: &str) -> bool {
        ["ui/ok@2x.png", "torn.png"].contains(&name)
    }

    fn read(&self, name: &str) -> io::Result<Cow<'static, [u8]>> {
        match name {
            "torn.png" => Err(io::Error::other("bad checksum")),
            _ => Ok(png(8, Color::GREEN).into()),
        }
    }
}

#[test]
fn a_source_of_the_game_s_own_gets_plain_names_and_its_errors_are_passed_on() {
    let mut assets = Assets::default();
    assets.add_source(Archive);
    assert_eq!(assets.texture(r"x\..\ui\ok.png").unwrap().size(), vec2(4.0, 4.0));
    let error = assets.texture("torn.png").unwrap_err();
    assert_eq!(error.to_string(), "cannot load \"torn.png\": bad checksum");
}

#[test]
fn a_missing_file_lists_where_it_was_looked_for() {
    let folder = Folder::new();
    let error = folder.assets().texture("nowhere.png").unwrap_err();
    assert_says(&error, "\"nowhere.png\": no such file in");
    assert_says(&error, &folder.0.path().display().to_string());
}

#[test]
fn a_folder_or_an_oversized_file_is_refused_unread() {
    let folder = Folder::new();
    assert_says(folder.assets().bytes(folder.path("")).unwrap_err(), "not a regular file");
    std::fs::File::create(folder.path("huge.png")).unwrap().set_len((512 << 20) + 1).unwrap();
    assert_says(folder.assets().texture("huge.png").unwrap_err(), "at most 512 MiB");
    assert_says(Texture::load(folder.path("huge.png")).unwrap_err(), "at most 512 MiB");
}

#[test]
fn text_loses_its_byte_order_mark_and_bytes_keep_it() {
    let folder = Folder::new();
    let units = || "\u{feff}é图".encode_utf16();
    folder.write("8", "\u{feff}é图");
    folder.write("le", units().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.write("be", units().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    let mut assets = folder.assets();
    for name in ["8", "le", "be"] {
        assert_eq!(*assets.text(name).unwrap(), "é图");
    }
    assert_eq!(*assets.bytes("8").unwrap(), "\u{feff}é图".as_bytes());
}

#[test]
fn the_default_filter_applies_to_shared_pixels() {
    let mut assets = Assets::default();
    let smooth = assets.texture("star.png").unwrap();
    assets.default_filter = TextureFilter::Nearest;
    assert_eq!(assets.texture("star.png").unwrap(), smooth.with_filter(TextureFilter::Nearest));
}

fn variants() -> Folder {
    let folder = Folder::new();
    for (name, side) in [("a", 10), ("a@2x", 20), ("a@3x", 30), ("b", 10), ("b-hd", 20), ("c", 10)]
    {
        folder.write(&format!("{name}.png"), png(side, Color::RED));
    }
    folder.write("d@2x.png", png(20, Color::RED));
    folder.write("e.pvr.ccz", png(10, Color::RED));
    folder.write("e-hd.pvr.ccz", png(20, Color::RED));
    folder
}

#[test]
fn the_variant_suits_the_density_and_the_size_in_points_stays() {
    let folder = variants();
    let mut assets = folder.assets();
    for (scale, expected) in [
        (f32::NAN, [1.0, 1.0, 1.0, 2.0, 1.0, 2.0]),
        (0.5, [1.0, 1.0, 1.0, 2.0, 1.0, 2.0]),
        (1.25, [1.0, 1.0, 1.0, 2.0, 1.0, 2.0]),
        (1.5, [2.0, 2.0, 1.0, 2.0, 2.0, 2.0]),
        (3.0, [3.0, 2.0, 1.0, 2.0, 2.0, 2.0]),
        (900.0, [3.0, 2.0, 1.0, 2.0, 2.0, 2.0]),
    ] {
        assets.density = Some(scale);
        let names = ["a.png", "b.png", "c.png", "d.png", "e.pvr.ccz", "a@2x.png"];
        let textures = names.map(|name| assets.texture(name).unwrap());
        assert_eq!(textures.each_ref().map(Texture::density), expected, "at {scale}");
        assert_eq!(textures.map(|texture| texture.size()), [Vec2::splat(10.0); 6]);
    }
}

#[test]
fn the_density_follows_the_window_and_the_design() {
    let folder = variants();
    let mut game = folder.game(App::new("").size(800, 600).design_size(400.0, 300.0));
    let load = |game: &mut Harness| with(game, |cx| cx.assets.texture("a.png").unwrap());
    let first = load(&mut game);
    assert_eq!(first.dimensions(), uvec2(20, 20));
    game.send(InputEvent::Resized { size: uvec2(1200, 900), scale_factor: 1.0 });
    game.step();
    assert_eq!(load(&mut game).density(), 3.0);
    with(&mut game, |cx| cx.set_design((1200.0, 900.0), ResolutionPolicy::ShowAll));
    assert_eq!(load(&mut game).density(), 1.0);
}
