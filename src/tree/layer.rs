//! How a camera's motion reaches a subtree: fully, by a fraction, or not at all.

use super::{Id, Mask, Node, Slot, Tree};
use crate::geometry::invert;
use glam::{DAffine2, DVec2, Vec2};

/// How a node and everything under it relate to the cameras.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Layer {
    /// Wherever its parent is.
    #[default]
    World,
    /// Follows only this fraction of a camera's travel on each axis: below 1 it seems far away,
    /// and at 0 it never scrolls. Nested fractions multiply. It lies where it would in the world
    /// while the camera is at the middle of the design area.
    #[doc(alias = "ParallaxNode")]
    Parallax(Vec2),
    /// As [`Parallax`](Self::Parallax), but lined up with a point of the scene, as Tiled's layers
    /// are, so that neither the design size nor moving the parent shifts it.
    ParallaxAbout {
        /// How much of a camera's travel it follows.
        fraction: Vec2,
        /// In the parent's space. The node lies where it would in the world while the camera
        /// looks at this point.
        origin: Vec2,
    },
    /// Fixed to the screen, for a HUD: its `position` is in GL space, whatever its ancestors and
    /// the cameras do. It is drawn once, in front of all cameras, or behind them if its z is
    /// negative. It still inherits visibility, colour, opacity and pauses.
    Screen,
}

/// The three things that are drawn, back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Plane {
    Backdrop,
    World,
    Overlay,
}

/// One camera's way of mapping the scene to a target space, which is the screen or the world.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    pub from_world: DAffine2,
    pub from_gl: DAffine2,
    /// How far the camera is from the middle of the design area.
    pub travel: DVec2,
    /// The point of the world that it looks at. `None` with no camera, when nothing lags.
    pub center: Option<DVec2>,
    /// `None` sees every node, even one that is masked from all cameras.
    pub mask: Option<Mask>,
}

/// A space in the tree as a lens sees it.
#[derive(Clone, Copy)]
pub(super) struct Basis {
    pub to_target: DAffine2,
    parallax: Vec2,
    pub plane: Plane,
}

impl Lens {
    /// The space that the root is placed in.
    #[inline]
    pub fn origin(&self) -> Basis {
        Basis { to_target: self.from_world, parallax: Vec2::ONE, plane: Plane::World }
    }
}

impl Basis {
    /// The space of a node that is placed in this one.
    #[inline]
    pub fn then(&self, node: &Node) -> Self {
        Self { to_target: self.to_target * node.precise_to_parent(), ..*self }
    }
}

impl Tree {
    /// How the node relates to the cameras, apart from what it inherits.
    #[track_caller]
    pub fn layer<T>(&self, id: Id<T>) -> Layer {
        self.family(self.slot(id)).map_or(Layer::World, |family| family.layer)
    }

    /// Fixes a subtree to the screen, or gives it parallax.
    ///
    /// The world coordinates of such nodes are those at which the main camera shows them, so
    /// conversions between a HUD and the world need nothing special.
    #[track_caller]
    pub fn set_layer<T>(&mut self, id: Id<T>, layer: Layer) {
        let slot = self.slot(id);
        let family = self.family_for(slot);
        let old = std::mem::replace(&mut self.families[family].layer, layer);
        match (old == Layer::World, layer == Layer::World) {
            (true, false) => self.layers.push(slot),
            (false, true) => self.layers.retain(|&other| other != slot),
            _ => {}
        }
        self.mark(slot);
    }

    /// The space that a node with this `layer` is placed in, given its parent's.
    #[inline]
    pub(super) fn placing_basis(
        &self,
        slot: Slot,
        layer: Layer,
        parent: &Basis,
        lens: &Lens,
    ) -> Basis {
        match layer {
            Layer::Screen => {
                let own = if self.links[slot].z < 0 { Plane::Backdrop } else { Plane::Overlay };
                let plane = if parent.plane == Plane::World { own } else { parent.plane };
                Basis { to_target: lens.from_gl, parallax: Vec2::ONE, plane }
            }
            Layer::Parallax(fraction) if parent.plane == Plane::World => {
                let mut basis = Basis { parallax: parent.parallax * fraction, ..*parent };
                let lag = lens.travel * (parent.parallax.as_dvec2() - basis.parallax.as_dvec2());
                basis.to_target.translation += lens.from_world.matrix2 * lag;
                basis
            }
            Layer::ParallaxAbout { fraction, origin } if parent.plane == Plane::World => {
                let mut basis = Basis { parallax: parent.parallax * fraction, ..*parent };
                let origin = parent.to_target.transform_point2(origin.as_dvec2());
                let travel = lens
                    .center
                    .zip(invert(&lens.from_world))
                    .map_or(DVec2::ZERO, |(center, to_world)| {
                        center - to_world.transform_point2(origin)
                    });
                let lag = travel * (1.0 - fraction.as_dvec2());
                basis.to_target.translation += lens.from_world.matrix2 * lag;
                basis
            }
            _ => *parent,
        }
    }
}
