//! Foxglow: run home through a level made in Tiled, by touch, mouse, keys or gamepad.
//!
//! `course`, `fox` and `run` are the rules, and know nothing of nodes. `level` steps them at a fixed
//! rate and has the other modules show what happens. Open `assets/platformer/level.tmx` in Tiled to
//! change the course.

#[path = "../arcade/mod.rs"]
pub mod arcade;
mod cast;
mod controls;
pub mod course;
mod effects;
pub mod fox;
mod hud;
pub mod level;
mod lookout;
mod music;
pub mod run;
mod scenery;

use nucifera::prelude::*;

fn main() -> Result<()> {
    app().run(arcade::Title::new::<level::Level>)
}

pub fn app() -> App {
    let app = App::new("Foxglow").id("nucifera/platformer").size(1280, 720);
    app.design_size(704.0, 704.0).policy(ResolutionPolicy::Expand)
}
