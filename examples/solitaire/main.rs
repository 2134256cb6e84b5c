//! Klondike. Drag cards, or tap them to send them where they fit.
//!
//! The arrows and Enter choose and play a card, Space draws, Z undoes and H gives a hint.

#[path = "../arcade/mod.rs"]
pub mod arcade;

mod advice;
mod board;
mod card;
mod celebration;
mod controls;
mod hud;
mod layout;
pub mod play;
pub mod rules;
mod scenery;

use nucifera::prelude::*;

pub fn app() -> App {
    App::new("Solitaire").id("nucifera/solitaire").size(1120, 700)
}

fn main() -> Result<()> {
    app().run(arcade::Title::new::<play::Solitaire>)
}
