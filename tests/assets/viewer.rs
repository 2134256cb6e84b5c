use crate::support::pixel;
use crate::{Folder, assert_says, encode, pattern, png};
use nucifera::image::{self, ImageFormat, RgbaImage};
use nucifera::prelude::*;
use std::process::{Command, Output};

fn viewer(folder: &Folder, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nucifera-view"));
    command
        .args(arguments)
        .current_dir(folder.path(""))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

#[track_caller]
fn picture(folder: &Folder, command: &mut Command) -> RgbaImage {
    let Output { status, stderr, .. } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    image::open(folder.path("out.png")).unwrap().into_rgba8()
}

#[track_caller]
fn export(folder: &Folder, arguments: &[&str]) -> RgbaImage {
    picture(folder, viewer(folder, arguments).args(["--export", "out.png"]))
}

/// A picture as letters: red, green, blue, white, or a dot for nothing.
fn sketch(image: &RgbaImage) -> Vec<String> {
    let letter = |pixel: &image::Rgba<u8>| match pixel.0 {
        [.., 0] => '.',
        [255, 0, 0, 255] => 'r',
        [0, 255, 0, 255] => 'g',
        [0, 0, 255, 255] => 'b',
        [255, 255, 255, 255] => 'w',
        _ => '?',
    };
    image.rows().map(|row| row.map(letter).collect()).collect()
}

/// A sheet, a font and an animation over one image, whose rows are `rg` and `bw`.
fn files(suffix: &str) -> Folder {
    let folder = Folder::new();
    let texels = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]].concat();
    let image = RgbaImage::from_raw(2, 2, texels).unwrap();
    folder.write(&format!("art{suffix}.png"), encode(image, ImageFormat::Png));
    let sheet = r#"{"meta": {"image": "art.png"}, "frames": [
        {"filename": "top", "frame": {"x": 0, "y": 0, "w": 2, "h": 1}},
        {"filename": "turned", "frame": {"x": 0, "y": 1, "w": 1, "h": 2}, "rotated": true, "trimmed": true,
         "spriteSourceSize": {"x": 1, "y": 1, "w": 1, "h": 2}, "sourceSize": {"w": 3, "h": 3}}]}"#;
    folder.write(&format!("sheet{suffix}.json"), sheet);
    let font = "info face=\"x\" size=2\ncommon lineHeight=2 base=2 pages=1\npage id=0 file=\"art.png\"\n\
        char id=65 x=0 y=0 width=1 height=2 xoffset=0 yoffset=0 xadvance=2 page=0\n\
        char id=66 x=1 y=0 width=1 height=2 xoffset=0 yoffset=-1 xadvance=1 page=0\n";
    folder.write(&format!("font{suffix}.fnt"), font);
    let animation = "<plist><dict><key>animations</key><dict><key>go</key><dict><key>delay</key>\
        <real>0.1</real><key>frames</key><array><string>top</string></array></dict></dict></dict></plist>";
    folder.write("moves.plist", animation);
    folder
}

#[test]
fn an_image_is_exported_as_it_is_at_every_alpha() {
    let (folder, image) = (Folder::new(), pattern(601, 33));
    folder.write("图@3x.tiff", encode(image.clone(), ImageFormat::WebP));
    assert!(export(&folder, &["图@3x.tiff"]) == image);
}

#[test]
fn frames_are_exported_upright_and_untrimmed_at_one_pixel_per_texel() {
    for suffix in ["", "@2x"] {
        let (folder, sheet) = (files(suffix), &format!("sheet{suffix}.json"));
        assert_eq!(sketch(&export(&folder, &[sheet, "--frame", "turned"])), ["...", ".w.", ".b."]);
        assert_eq!(sketch(&export(&folder, &[sheet])), ["rg...", "...w.", "...b."]);
    }
}

#[test]
fn a_font_exports_what_it_has_or_the_given_text_with_its_overhang() {
    for suffix in ["", "@2x"] {
        let (folder, font) = (files(suffix), &format!("font{suffix}.fnt"));
        assert_eq!(sketch(&export(&folder, &[font])), ["..g", "r.w", "b.."]);
        assert_eq!(sketch(&export(&folder, &[font, "--text=AA"])), ["r.r.", "b.b."]);
    }
}

#[test]
fn an_animation_plist_takes_its_frames_from_the_sheets_given_or_beside_it() {
    let folder = files("");
    assert_eq!(sketch(&export(&folder, &["moves.plist", "--frame", "top"])), ["rg"]);
    folder.write("far/moves.plist", std::fs::read(folder.path("moves.plist")).unwrap());
    let arguments = ["far/moves.plist", "--sheet", "sheet.json", "--frame", "top"];
    assert_eq!(sketch(&export(&folder, &arguments)), ["rg"]);
}

#[test]
fn an_error_is_one_line_and_status_one_and_writes_nothing() {
    let folder = files("");
    folder.write("bad.json", "{\"frames\": [\n  oops");
    folder.write("bad.png", &png(9, Color::RED)[..40]);
    folder.write("notes", "hello");
    let cases: [(&[&str], &str); 10] = [
        (&[], "no file is named"),
        (&["art.png", "--zoom"], "--zoom"),
        (&["art.png", "font.fnt"], "font.fnt"),
        (&["gone.png"], "gone.png\": no such file"),
        (&["bad.json"], "line 2"),
        (&["bad.png"], "bad.png\": near byte 40"),
        (&["notes"], "notes\": it is not"),
        (&["sheet.json", "--frame", "tp"], "\"tp\""),
        (&["art.png", "--frame", "top"], "--frame needs a sprite sheet"),
        (&["sheet.json", "--text", "hi"], "--text needs a font"),
    ];
    for (arguments, expected) in cases {
        let output = viewer(&folder, arguments).args(["--export", "out.png"]).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_says(&message, expected);
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
        assert!(output.stdout.is_empty() && !folder.path("out.png").exists());
    }
    let unwritable = viewer(&folder, &["art.png", "--export", "gone/out.png"]).output().unwrap();
    assert_eq!(unwritable.status.code(), Some(1));
    assert_says(String::from_utf8_lossy(&unwritable.stderr), "cannot save \"gone/out.png\"");
}

#[test]
fn help_is_not_an_error() {
    let output = viewer(&Folder::new(), &["--help"]).output().unwrap();
    assert!(output.status.success());
    assert_says(String::from_utf8_lossy(&output.stdout), "--export OUT.png");
}

#[test]
fn the_window_fits_the_picture_and_then_zooms_and_pans_under_the_mouse() {
    let folder = files("");
    let replayed = |play: fn(&mut Harness)| {
        let app = App::new("").size(400, 428).record(folder.path("replay"));
        play(&mut app.harness(|_| Ok(())).unwrap());
        let mut command = viewer(&folder, &["art.png"]);
        picture(
            &folder,
            command.env("NUCIFERA_REPLAY", "replay").env("NUCIFERA_SCREENSHOT", "out.png"),
        )
    };
    let fitted = replayed(Harness::step);
    assert_eq!([pixel(&fitted, 20, 410), pixel(&fitted, 380, 50)], [Color::RED, Color::WHITE]);

    let moved = replayed(|game| {
        game.scroll((200.0, 228.0), -10.0);
        game.drag((200.0, 228.0), (100.0, 300.0));
    });
    assert_eq!([pixel(&moved, 98, 302), pixel(&moved, 102, 298)], [Color::RED, Color::WHITE]);
    assert_eq!(pixel(&moved, 160, 298), pixel(&fitted, 2, 425));
}
