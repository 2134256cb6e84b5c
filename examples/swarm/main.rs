//! A survival shooter against 20,000 enemies, each an ordinary sprite node.
//!
//! Drag anywhere to steer, or use the arrows, WASD or a gamepad. The guns aim themselves.

#[path = "../arcade/mod.rs"]
pub mod arcade;

mod crowding;
mod effects;
mod guns;
pub mod horde;
mod hud;
pub mod pickups;
pub mod play;
mod sea;
mod ship;
mod stick;
pub mod upgrades;

use nucifera::prelude::*;

pub fn app() -> App {
    let app = App::new("Swarm").id("nucifera/swarm").design_size(720.0, 720.0);
    app.policy(ResolutionPolicy::Expand).size(1280, 720)
}

fn main() -> Result<()> {
    app().run(arcade::Title::new::<play::Swarm>)
}
