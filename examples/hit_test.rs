//! Click the bar or its knob. Each press prints `hit NAME X Y`, in the space of the topmost node
//! there, or `miss`. Resize the window: the same spot of a node still gives the same numbers.

use nucifera::prelude::*;

fn main() -> Result<()> {
    let app = App::new("hit_test").design_size(800.0, 600.0).policy(ResolutionPolicy::ShowAll);
    app.background(Color::hex(0x1d3557)).run(|cx| {
        let white = Sprite::new(Texture::from_pixels(1, 1, [255; 4])?);
        let bar = white.clone().named("bar").size(200.0, 80.0).color(Color::hex(0xf1faee));
        let bar = cx.tree.add(cx.tree.root(), bar.at(400.0, 300.0).rotation(30.0));
        let knob = white.named("knob").size(60.0, 60.0).color(Color::hex(0xe63946));
        cx.tree.add(bar, knob.at(200.0, 40.0).rotation(45.0).scale(1.5));

        // Unlike `on_press`, this also hears presses on the bars around the design area.
        cx.on_input(cx.tree.root(), |_, cx, event| match event {
            InputEvent::MousePressed(_) => report(&cx.tree, cx.input.mouse()),
            InputEvent::Touch { phase: Phase::Began, position, .. } => {
                report(&cx.tree, Some(position));
            }
            _ => {}
        });
        Ok(())
    })
}

/// Rust flushes standard output after each line, even into a pipe.
fn report(tree: &Tree, press: Option<ScreenPoint>) {
    let hit = press.and_then(|point| tree.pick_on_screen(point));
    let line = match hit.and_then(|hit| Some((tree.name(hit.node)?, hit.local))) {
        Some((name, local)) => format!("hit {name} {:.2} {:.2}", local.x, local.y),
        None => "miss".to_owned(),
    };
    println!("{line}");
    // A browser has no standard output, but shows the log in its console.
    log::info!("{line}");
}
