//! What the games share: a title screen, a pause menu, an ending and a saved best score.
//!
//! A game implements [`Game`], starts at [`Title::new`], calls [`add_pause`] as it builds its scene
//! and [saves](Outcome::save) and then shows its outcome when it is won or lost.

pub mod dialog;
mod ending;
mod pause;
mod title;

pub use ending::Outcome;
pub use pause::add_pause;
pub use title::Title;

use nucifera::prelude::*;

/// The keys of `cx.saved`.
pub const BEST: &str = "best";
pub const SOUND: &str = "sound";

const FADE_SECONDS: f32 = 0.4;

/// The scene that is played, with the words and colours of the screens around it.
pub trait Game: Scene {
    const NAME: &str;
    /// A line or two on how to play.
    const HELP: &str;
    /// The colour of panels.
    const BASE: Color;
    /// The colour of headings and of the main button.
    const ACCENT: Color;

    /// Builds a new game.
    fn start(cx: &mut Ctx<Self>) -> Result<Self>;

    /// Adds the picture behind the title's words. `emblem` is a group of 360x170 above the name.
    fn decorate<S: Scene>(cx: &mut Ctx<S>, emblem: Id) -> Result<()>;
}

/// Adds a screen layer that covers the window, and whose units are about a phone's points whatever
/// the game's design size. Widgets and a HUD are placed in it.
pub fn add_screen<S: Scene>(cx: &mut Ctx<S>) -> Id {
    let screen = Group.size(400.0, 480.0).place(Place::center().expand_to_fit());
    let screen = screen.layer(Layer::Screen).z(100).hit_area(HitArea::None);
    let screen = cx.tree.add(cx.tree.root(), screen);
    cx.tree.lay_out();
    screen
}

/// Ends every scene and builds another.
fn go_to<G: Game, N: Scene>(cx: &mut Ctx<()>, new: fn(&mut Ctx<N>) -> Result<N>) {
    let dark = G::BASE.lerp(Color::BLACK, 0.5);
    cx.replace(new).also_ending(1).transition(Transition::Fade(dark), FADE_SECONDS);
}
