//! Nodes whose content changes by itself as time passes.

use super::{Id, Layer, Tree};
use glam::{Affine2, DAffine2};

/// Moves a node's content on by some seconds of the node's own time, which may be none. Returns
/// whether the node still shows that content.
pub(crate) type Advance = fn(&mut Tree, Id, f32) -> bool;

#[derive(Default)]
pub(super) struct Advancing {
    nodes: Vec<Id>,
    seed: u64,
}

impl Tree {
    /// Seeds the emitters that are added from now on. In a scene, the tree starts with a seed that
    /// follows from the game's.
    pub fn set_seed(&mut self, seed: u64) {
        self.advancing.seed = seed;
    }

    pub(crate) fn next_seed(&mut self) -> u64 {
        // Generators with neighbouring seeds start alike, so these lie far apart.
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        self.advancing.seed = self.advancing.seed.wrapping_add(STRIDE);
        self.advancing.seed
    }

    /// Has `advance` called at the end of each frame, in place of any other, until the node is
    /// removed.
    pub(crate) fn keep_advancing(&mut self, id: Id, advance: Advance) {
        if self.extras_mut(id.slot).advance.replace(advance).is_none() {
            self.advancing.nodes.push(id);
        }
    }

    /// Puts contents and cameras where they start, with no time passing.
    pub(crate) fn prepare_first_picture(&mut self) {
        self.lay_out();
        self.advance_contents(0.0);
        self.move_cameras(|camera, view, target| camera.aim(view, target, 0.0));
    }

    pub(super) fn advance_contents(&mut self, dt: f32) {
        let mut nodes = std::mem::take(&mut self.advancing.nodes);
        nodes.retain(|&id| self.contains(id) && self.advance_content(id, dt));
        nodes.append(&mut self.advancing.nodes);
        self.advancing.nodes = nodes;
    }

    fn advance_content(&mut self, id: Id, dt: f32) -> bool {
        let own_dt = Some(dt * self.pace(id)).filter(|dt| dt.is_finite() && *dt > 0.0);
        let advance = self.extras(id.slot).and_then(|extras| extras.advance);
        let goes_on = advance.is_some_and(|advance| advance(self, id, own_dt.unwrap_or(0.0)));
        if !goes_on {
            self.extras_mut(id.slot).advance = None;
        }
        goes_on
    }

    /// From a node's space to the one that its nearest layer is placed in, or else the world's.
    /// Unlike its transform to the world, no camera changes it.
    pub(crate) fn node_to_layer(&self, id: Id) -> Affine2 {
        let mut transform = DAffine2::IDENTITY;
        for slot in self.lineage(id.slot) {
            transform = self.node(slot).precise_to_parent() * transform;
            if self.family(slot).is_some_and(|family| family.layer != Layer::World) {
                break;
            }
        }
        transform.as_affine2()
    }
}
