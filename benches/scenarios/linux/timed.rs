//! Actions, timers and updates by the hundred thousand.

use super::{add_sprites, measure, upright};
use nucifera::prelude::*;
use workload::Args;

/// Each sprite repeats an eased move and a rotation, with durations of its own. It goes back and
/// forth, so that it stays in view.
pub fn actions(args: Args) -> Result<()> {
    measure(args, |cx: &mut Ctx<()>, args| {
        let root = cx.tree.root();
        for sprite in add_sprites(&mut cx.tree, root, &workload::bodies(args))? {
            let offset = (cx.rng.point_in(cx.view.visible_rect()) - cx.tree[sprite].position) / 4.0;
            let there = move_by(cx.rng.range(0.2..1.5), offset).ease(Easing::SINE_IN_OUT);
            let turn = rotate_by(cx.rng.range(0.2..1.5), 180.0);
            cx.run(
                sprite,
                sequence([there.clone(), turn.clone(), there.reversed(), turn]).repeat_forever(),
            );
        }
        Ok(())
    })
}

/// Timers that wait, each on a node of its own, with nothing to draw.
pub fn timers(args: Args) -> Result<()> {
    measure(args, |cx: &mut Ctx<()>, args| {
        for _ in 0..args.n {
            let (node, wait) = (cx.tree.add(cx.tree.root(), Group), cx.rng.range(1000.0..2000.0));
            cx.after(node, wait, move |(), cx| cx.tree.remove(node));
        }
        Ok(())
    })
}

/// `bunnies`, with an update closure for each.
pub fn updates(args: Args) -> Result<()> {
    measure(args, |cx: &mut Ctx<()>, args| {
        let (bodies, root) = (workload::bodies(args), cx.tree.root());
        for (sprite, mut body) in add_sprites(&mut cx.tree, root, &bodies)?.into_iter().zip(bodies)
        {
            cx.on_update(sprite, move |(), cx, _| {
                body.fall();
                cx.tree[sprite].position = upright(body.pos);
            });
        }
        Ok(())
    })
}
