//! The whole of the example game at its peak, with every weapon at its strongest.

#[path = "../../../examples/swarm/main.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod game;

use game::arcade::Game;
use game::horde::{PEAK, PEAK_SECONDS};
use game::play::Swarm;
use game::upgrades::{TOP_LEVEL, Upgrade};
use nucifera::prelude::*;
use workload::Args;

/// How long the swarm takes to close in on the ship.
const CLOSING_SECONDS: f32 = 20.0;

pub fn swarm(args: Args) -> Result<()> {
    let mut game = game::app().harness(|cx| {
        let mut swarm = Swarm::start(cx)?;
        swarm.seconds = PEAK_SECONDS;
        for upgrade in Upgrade::ALL {
            (0..TOP_LEVEL).for_each(|_| swarm.upgrades.take(upgrade));
        }
        cx.on_update(cx.tree.root(), |swarm: &mut Swarm, cx, _| {
            swarm.ship.mend();
            cx.input.drive("move", Vec2::from_angle(swarm.seconds));
        });
        Ok(swarm)
    })?;
    game.advance(CLOSING_SECONDS);
    super::measure_game::<Swarm>(&Args { n: PEAK, ..args }, game)
}
