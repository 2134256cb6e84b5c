//! The first screen.

use super::dialog::{add_menu, add_sound_toggle};
use super::{BEST, FADE_SECONDS, Game, add_screen};
use nucifera::prelude::*;

pub struct Title;

impl Scene for Title {}

impl Title {
    pub fn new<G: Game>(cx: &mut Ctx<Self>) -> Result<Self> {
        cx.set_theme(Theme::new(G::BASE, G::ACCENT));
        let screen = add_screen(cx);
        let column = Stack::column().gap(12.0).place(Place::center().margin(16.0).shrink_to_fit());
        let column = cx.tree.add(screen, column).untyped();
        let emblem = cx.tree.add(column, Group.size(360.0, 170.0));
        G::decorate(cx, emblem)?;

        let shade = Color::BLACK.with_alpha(130);
        let name = Label::new(G::NAME).font_size(60.0).bold().shadow((0.0, -3.0), shade);
        cx.tree.add(column, name.color(G::ACCENT));
        let help = Label::new(G::HELP).font_size(17.0).wrap(350.0).align(Align::Center);
        cx.tree.add(column, help.shadow((0.0, -1.0), shade));
        let menu =
            add_menu(cx, column, "Play", |_, cx| _ = cx.replace(G::start).fade(FADE_SECONDS))?;
        add_sound_toggle(cx, menu);

        let best = cx.saved.get_or(BEST, 0_u32);
        if best > 0 {
            let label = Label::new(format_args!("Best {best}")).font_size(20.0).bold();
            cx.tree.add(column, label.shadow((0.0, -1.0), shade).color(G::ACCENT).named("best"));
        }
        Ok(Self)
    }
}
