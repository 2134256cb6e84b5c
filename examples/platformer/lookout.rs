//! Decides where the camera looks.

use super::fox::Fox;
use nucifera::prelude::*;

/// A leap no higher than this leaves the camera at the level of the ground.
const LEAP: f32 = 230.0;
/// Looking this far ahead of the fox makes up for the camera's lag.
const LEAD_SECONDS: f32 = 0.2;
/// How far from the fox the camera looks, in fractions of what it sees. The way home is right.
const OFFSET: Vec2 = vec2(0.12, 0.13);

/// An unseen node that the camera follows.
pub struct Lookout(Id);

impl Lookout {
    pub fn new(tree: &mut Tree, fox: &Fox) -> Self {
        let lookout = Self(tree.add(tree.root(), Group.position(fox.feet)));
        lookout.follow(tree, fox);
        lookout
    }

    pub fn follow(&self, tree: &mut Tree, fox: &Fox) {
        let lowest = if fox.is_grounded { fox.feet.y } else { fox.feet.y - LEAP };
        let at = &mut tree[self.0].position;
        *at = vec2(fox.feet.x + fox.velocity.x * LEAD_SECONDS, at.y.clamp(lowest, fox.feet.y));

        let offset = OFFSET * tree.view().visible_size() / tree.camera().zoom;
        let follow = Follow::new(self.0).smoothing(0.13).dead_zone(30.0, 0.0);
        tree.camera_mut().follow = Some(follow.offset(offset.x, offset.y));
    }
}
