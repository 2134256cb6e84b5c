//! The parts that the title, the pause menu and the ending are made of.

use super::{Game, SOUND, add_screen};
use nucifera::prelude::*;

/// Dims the game below and drops a panel in over it.
pub fn add_panel<G: Game>(cx: &mut Ctx<()>, heading: &str) -> Id {
    let screen = add_screen(cx);
    let shade = ColorRect::new(1.0, 1.0, Color::BLACK).opacity(0.0).place(Place::fill());
    let shade = cx.tree.add(screen, shade);
    cx.run(shade, fade_to(0.2, 0.55));

    let slide = cx.tree.add(screen, Group.opacity(0.0).place(Place::fill()));
    cx.run(slide, fade_in(0.15).with(jump_by(0.25, (0.0, 0.0), 12.0, 1)));
    let panel = cx.tree.add(slide, Panel.place(Place::center().margin(12.0).shrink_to_fit()));
    cx.tree.add(panel, Label::new(heading).font_size(36.0).bold().color(G::ACCENT));
    panel.untyped()
}

/// Adds a menu whose first button stands out.
pub fn add_menu<S: Scene>(
    cx: &mut Ctx<S>,
    parent: Id,
    first: &str,
    on_click: impl FnMut(&mut S, &mut Ctx<S>) + 'static,
) -> Result<Id<Menu>> {
    let menu = cx.tree.add(parent, Menu::new().size(240.0, 0.0));
    let button = cx.tree.add(menu, Button::new(first).primary().named(first));
    cx.on_click(button, on_click);
    let click = cx.assets.sound("arcade/click.wav")?;
    cx.on_click(menu, move |_, cx| _ = cx.audio.play(&click));
    Ok(menu)
}

/// Adds the switch for sound, and puts its saved setting into effect.
pub fn add_sound_toggle<S: Scene>(cx: &mut Ctx<S>, menu: Id<Menu>) {
    let is_on = cx.saved.get_or(SOUND, true);
    cx.audio.set_volume(SoundGroup::Master, f32::from(is_on));
    let toggle = cx.tree.add(menu, Toggle::new("Sound", is_on).named("Sound"));
    cx.on_toggle(toggle, |_, cx, is_on| {
        cx.saved.set(SOUND, is_on);
        cx.audio.set_volume(SoundGroup::Master, f32::from(is_on));
    });
}
