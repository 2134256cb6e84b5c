//! The game that the window tests play. Its last picture depends on the seed, on the length of
//! every frame and on all the input.
//!
//! The tray can be dragged, and sheds confetti where it is dropped. Space stops the spinner, and
//! the corner turns green once everything has come to rest. Focus and keys are printed.

use nucifera::prelude::*;

fn main() -> Result<()> {
    App::new("subject").design_size(400.0, 300.0).background(Color::BLUE).run(|cx| {
        let root = cx.tree.root();
        let lamp = cx.tree.add(root, ColorRect::new(20.0, 20.0, Color::RED).at(10.0, 290.0).z(1));
        cx.on_update(lamp, move |_, cx, _| {
            cx.tree[lamp].color = if cx.action_count() == 0 { Color::GREEN } else { Color::RED };
        });

        let spinner = cx.tree.add(root, ColorRect::new(200.0, 8.0, Color::YELLOW).at(200.0, 150.0));
        cx.run(spinner, rotate_by(1.0, 100.0).repeat_forever());
        cx.on_input(root, move |_, cx, event| match event {
            InputEvent::Focus(true) => println!("focused"),
            InputEvent::Key(KeyEvent { key, state }) if state != KeyState::Repeated => {
                println!("{key:?} {state:?}");
                if key == Key::Space {
                    cx.stop(spinner);
                }
            }
            _ => {}
        });

        let tray = cx.tree.add(root, ColorRect::new(60.0, 60.0, Color::WHITE).at(50.0, 50.0).z(1));
        cx.on_drag(tray, |_, cx, e| cx.tree.translate_in_world(e.node, e.delta));
        cx.on_drop(tray, |_, cx, e| (0..20).for_each(|_| throw_confetto(cx, e.world)));
        Ok(())
    })
}

fn throw_confetto(cx: &mut Ctx<()>, from: WorldPoint) {
    let confetto = ColorRect::new(12.0, 6.0, Color::hex(cx.rng.bits() >> 8)).at(from.x, from.y);
    let confetto = cx.tree.add(cx.tree.root(), confetto);
    let (seconds, offset) = (cx.rng.range(0.1..0.4), cx.rng.direction() * 90.0);
    let flight = jump_by(seconds, offset, 30.0, 1).with(rotate_by(seconds, 900.0 * seconds));
    cx.run(confetto, flight);
}
