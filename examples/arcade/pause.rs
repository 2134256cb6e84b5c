//! The pause button and its menu.

use super::dialog::{add_menu, add_panel, add_sound_toggle};
use super::{Game, Title, go_to};
use nucifera::prelude::*;

/// Adds a button to the top-right corner of a [screen](super::add_screen). Escape, P, the gamepad's
/// start button and losing the focus pause too.
pub fn add_pause<G: Game>(cx: &mut Ctx<G>, screen: Id) -> Id<Button> {
    let button = Button::new("").size(44.0, 44.0).place(Place::align(1.0, 1.0).margin(8.0));
    let button = cx.tree.add(screen, button.named("Pause"));
    for x in [-5.0, 5.0] {
        let bar = Shape::rounded_rect(5.0, 18.0, 1.5).hit_area(HitArea::None);
        cx.tree.add(button, bar.place(Place::center().offset(x, 0.0)));
    }

    cx.input.bindings.add("pause", Key::Escape).add("pause", Key::P);
    cx.input.bindings.add("pause", GamepadButton::Start);
    let pause = |cx: &mut Ctx<G>| _ = cx.push(menu::<G>).overlay();
    cx.on_click(button, move |_, cx| pause(cx));
    cx.on_named_press(screen, "pause", move |_, cx| pause(cx));
    cx.on_input(screen, move |_, cx, event| {
        if matches!(event, InputEvent::Focus(false)) {
            pause(cx);
        }
    });
    button
}

fn menu<G: Game>(cx: &mut Ctx<()>) -> Result<()> {
    let panel = add_panel::<G>(cx, "Paused");
    let menu = add_menu(cx, panel, "Resume", |_, cx| _ = cx.pop())?;
    cx.on_named_press(panel, "pause", |_, cx| _ = cx.pop());
    cx.add_button(menu, "New game", |_, cx| go_to::<G, _>(cx, G::start));
    cx.add_button(menu, "Title screen", |_, cx| go_to::<G, _>(cx, Title::new::<G>));
    add_sound_toggle(cx, menu);
    Ok(())
}
