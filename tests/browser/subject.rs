//! The game that the browser tests play. It shows a fetched picture, a label and a square that two
//! fingers can scale and turn, and logs what it hears. Keys make it do things.

use nucifera::TextEvent;
use nucifera::prelude::*;

fn main() -> Result<()> {
    App::new("subject").design_size(400.0, 300.0).background(Color::BLUE).run(|cx| {
        let root = cx.tree.root();
        cx.tree.add(root, Sprite::new(cx.assets.texture("star.png")?).at(50.0, 250.0));
        cx.tree.add(root, Label::new("subject").at(330.0, 270.0));

        let square = cx.tree.add(root, ColorRect::new(100.0, 60.0, Color::RED).at(200.0, 150.0));
        cx.on_pinch(square, move |_, cx, pinch| {
            cx.tree[square].scale *= pinch.scale;
            cx.tree[square].rotation += pinch.rotation;
        });
        cx.on_tap(square, move |_, cx, _| {
            let node = &cx.tree[square];
            log::info!("tapped at scale {:.2} and angle {:.0}", node.scale.x, node.rotation);
        });

        if let Ok(hum) = cx.assets.sound("added by a test.wav") {
            cx.audio.play(&hum).looping(true);
        }

        let launches = cx.saved.get_or("launches", 0) + 1;
        cx.saved.set("launches", launches);
        log::info!("launch {launches} with {} saves", cx.saved.get_or("saves", 0));

        let preload = cx.assets.preload(Manifest::new().texture("ball.png").texture("ring.png"));
        cx.on_update(square, move |_, cx, _| {
            if preload.is_done() {
                cx.tree[square].color = Color::GREEN;
            }
        });

        cx.on_input(root, |_, cx, event| match event {
            InputEvent::Text(TextEvent::Composing { text, .. }) => log::info!("composing {text}"),
            InputEvent::Text(text) => log::info!("text {text:?}"),
            InputEvent::Focus(false) => log::info!("unfocused"),
            InputEvent::Key(KeyEvent { key, state: KeyState::Pressed }) => obey(cx, key),
            _ => {}
        });
        Ok(())
    })
}

fn obey(cx: &mut Ctx<()>, key: Key) {
    match key {
        Key::P => panic!("the subject has panicked"),
        Key::E => drop(cx.replace(|_: &mut Ctx<()>| Err(Error::other("the next scene failed")))),
        Key::Q => cx.quit(),
        Key::S => cx.saved.set("saves", cx.saved.get_or("saves", 0) + 1),
        Key::T => cx.window.text_input = Some(Rect::from_corners(Vec2::ZERO, vec2(100.0, 20.0))),
        Key::C => cx.window.copy("from the game"),
        Key::R => read_back(cx),
        Key::V | Key::W => cx.window.paste(),
        _ => {}
    }
    log::info!("key {key:?}");
}

fn read_back(cx: &mut Ctx<()>) {
    let Ok(target) = RenderTexture::new(8, 8) else { return };
    let patch = cx.tree.create(ColorRect::new(8.0, 4.0, Color::rgb(1, 2, 3)).at(4.0, 6.0));
    cx.tree.draw_once(patch, &target);
    let readback = cx.tree.read_back(&target);
    cx.on_update(cx.tree.root(), move |_, _, _| {
        if let Some(picture) = readback.take() {
            log::info!("read {:?}", picture.map(|picture| [picture[(0, 0)].0, picture[(0, 7)].0]));
        }
    });
}
