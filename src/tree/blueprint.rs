use super::{
    Basics, BlendMode, Clip, Filter, Flags, HitArea, Id, Layer, Mask, Node, Picture, Place, Slot,
    Stack, Tree,
};
use crate::assets::Material;
use crate::geometry::Color;
use glam::Vec2;
use std::any::Any;
use std::marker::PhantomData;

/// A node that is not in a tree yet, as the methods of [`Build`] return it.
#[must_use = "pass it to `Tree::add`"]
pub struct Blueprint<T> {
    plan: Plan,
    kind: PhantomData<fn() -> T>,
}

pub(super) struct Plan {
    node: Node,
    picture: Option<Picture>,
    z: i32,
    tag: Option<i32>,
    mask: Mask,
    /// The rarer settings, made through the tree's own methods once the node exists.
    finishing: Vec<Finish>,
    /// Makes its descendants once it has its parent, which spares a second visit to each.
    growth: Option<Finish>,
}

type Finish = Box<dyn FnOnce(&mut Tree, Id)>;

impl<T> Blueprint<T> {
    #[inline]
    pub(crate) fn new(node: Node, picture: Option<Picture>) -> Self {
        let plan = Plan {
            node,
            picture,
            z: 0,
            tag: None,
            mask: Mask::NONE,
            finishing: Vec::new(),
            growth: None,
        };
        Self { plan, kind: PhantomData }
    }

    #[inline]
    pub(super) fn into_plan(self) -> Plan {
        self.plan
    }

    #[inline]
    fn edited(mut self, edit: impl FnOnce(&mut Plan)) -> Self {
        edit(&mut self.plan);
        self
    }

    #[inline]
    pub(super) fn set_links(&mut self, z: i32, tag: Option<i32>, mask: Mask) {
        (self.plan.z, self.plan.tag, self.plan.mask) = (z, tag, mask);
    }

    pub(crate) fn grown_by(self, grow: impl FnOnce(&mut Tree, Id) + 'static) -> Self {
        self.edited(|plan| plan.growth = Some(Box::new(grow)))
    }

    pub(crate) fn finished_by(self, finish: impl FnOnce(&mut Tree, Id) + 'static) -> Self {
        self.edited(|plan| plan.finishing.push(Box::new(finish)))
    }
}

/// Whatever [`Tree::add`] accepts, with methods that set the new node's properties.
///
/// ```
/// use nucifera::prelude::*;
///
/// let mut tree = Tree::new();
/// let door = ColorRect::new(40.0, 80.0, Color::RED).at(10.0, 0.0).anchor(0.0, 0.0).named("door");
/// let door = tree.add(tree.root(), door);
/// assert_eq!(tree.find("door"), Some(door.untyped()));
/// ```
pub trait Build: Sized {
    /// What the new node's [`Id`] is typed with.
    type Kind;

    /// The node as it stands.
    fn into_blueprint(self) -> Blueprint<Self::Kind>;

    /// Sets any of the plain properties.
    #[inline]
    fn with(self, edit: impl FnOnce(&mut Node)) -> Blueprint<Self::Kind> {
        self.into_blueprint().edited(|plan| edit(&mut plan.node))
    }

    /// Sets [`Node::position`].
    #[inline]
    fn at(self, x: f32, y: f32) -> Blueprint<Self::Kind> {
        self.position(Vec2::new(x, y))
    }

    /// Sets [`Node::position`] from a vector.
    #[inline]
    fn position(self, position: Vec2) -> Blueprint<Self::Kind> {
        self.with(|node| node.position = position)
    }

    /// Sets [`Node::anchor`].
    #[inline]
    fn anchor(self, x: f32, y: f32) -> Blueprint<Self::Kind> {
        self.with(|node| node.anchor = Vec2::new(x, y))
    }

    /// Sets [`Node::content_size`].
    #[inline]
    fn size(self, width: f32, height: f32) -> Blueprint<Self::Kind> {
        self.with(|node| node.content_size = Vec2::new(width, height))
    }

    /// Sets [`Node::rotation`], in clockwise degrees.
    #[inline]
    fn rotation(self, degrees: f32) -> Blueprint<Self::Kind> {
        self.with(|node| node.rotation = degrees)
    }

    /// Sets [`Node::scale`] on both axes.
    #[inline]
    fn scale(self, scale: f32) -> Blueprint<Self::Kind> {
        self.scale_xy(scale, scale)
    }

    /// Sets [`Node::scale`].
    #[inline]
    fn scale_xy(self, x: f32, y: f32) -> Blueprint<Self::Kind> {
        self.with(|node| node.scale = Vec2::new(x, y))
    }

    /// Sets [`Node::color`].
    #[inline]
    fn color(self, color: Color) -> Blueprint<Self::Kind> {
        self.with(|node| node.color = color)
    }

    /// Sets [`Node::opacity`].
    #[inline]
    fn opacity(self, opacity: f32) -> Blueprint<Self::Kind> {
        self.with(|node| node.opacity = opacity)
    }

    /// Clears [`Node::visible`].
    #[inline]
    fn hidden(self) -> Blueprint<Self::Kind> {
        self.with(|node| node.visible = false)
    }

    /// As [`Tree::set_z`].
    #[inline]
    fn z(self, z: i32) -> Blueprint<Self::Kind> {
        self.into_blueprint().edited(|plan| plan.z = z)
    }

    /// As [`Tree::set_tag`].
    #[inline]
    fn tag(self, tag: i32) -> Blueprint<Self::Kind> {
        self.into_blueprint().edited(|plan| plan.tag = Some(tag))
    }

    /// As [`Tree::set_mask`].
    #[inline]
    fn mask(self, mask: Mask) -> Blueprint<Self::Kind> {
        self.into_blueprint().edited(|plan| plan.mask = mask)
    }

    /// As [`Tree::set_name`].
    fn named(self, name: impl Into<String>) -> Blueprint<Self::Kind> {
        let name = name.into();
        self.into_blueprint().finished_by(move |tree, id| tree.set_name(id, Some(&name)))
    }

    /// As [`Tree::set_global_z`].
    fn global_z(self, z: f32) -> Blueprint<Self::Kind> {
        self.into_blueprint().finished_by(move |tree, id| tree.set_global_z(id, z))
    }

    /// As [`Tree::set_blend_mode`].
    fn blend(self, blend: BlendMode) -> Blueprint<Self::Kind> {
        self.into_blueprint().finished_by(move |tree, id| tree.set_blend_mode(id, blend))
    }

    /// As [`Tree::set_hit_area`].
    fn hit_area(self, area: HitArea) -> Blueprint<Self::Kind> {
        self.into_blueprint().finished_by(|tree, id| tree.set_hit_area(id, area))
    }

    /// As [`Tree::set_clip`].
    fn clip(self, clip: Clip) -> Blueprint<Self::Kind> {
        self.into_blueprint().finished_by(|tree, id| tree.set_clip(id, clip))
    }

    /// As [`Tree::set_material`].
    fn material(self, material: &Material) -> Blueprint<Self::Kind> {
        let material = material.clone();
        self.into_blueprint().finished_by(|tree, id| tree.set_material(id, material))
    }

    /// Adds one to the node's [filters](Tree::set_filters).
    fn filter(self, filter: Filter) -> Blueprint<Self::Kind> {
        self.into_blueprint().finished_by(|tree, id| {
            tree.edit_effects(id.slot, |effects| effects.filters.push(filter))
        })
    }

    /// As [`Tree::set_layer`].
    fn layer(self, layer: Layer) -> Blueprint<Self::Kind> {
        self.into_blueprint().finished_by(move |tree, id| tree.set_layer(id, layer))
    }

    /// As [`Tree::set_camera_mask`].
    fn camera_mask(self, mask: Mask) -> Blueprint<Self::Kind> {
        self.into_blueprint().finished_by(move |tree, id| tree.set_camera_mask(id, Some(mask)))
    }

    /// As [`Tree::set_y_sorted`].
    fn y_sorted(self) -> Blueprint<Self::Kind> {
        self.into_blueprint().finished_by(|tree, id| tree.set_y_sorted(id, true))
    }

    /// As [`Tree::set_place`].
    fn place(self, place: Place) -> Blueprint<Self::Kind> {
        self.into_blueprint().finished_by(move |tree, id| tree.set_place(id, place))
    }

    /// As [`Tree::set_stack`].
    fn stack(self, stack: Stack) -> Blueprint<Self::Kind> {
        self.into_blueprint().finished_by(move |tree, id| tree.set_stack(id, stack))
    }

    /// As [`Tree::set_internal`].
    fn internal(self) -> Blueprint<Self::Kind> {
        self.into_blueprint().finished_by(|tree, id| tree.set_internal(id, true))
    }

    /// As [`Tree::insert_data`]: the new node's handle is an `Id<D>`.
    fn data<D: Any>(self, data: D) -> Blueprint<D> {
        let carrying = self.into_blueprint().finished_by(|tree, id| _ = tree.insert_data(id, data));
        Blueprint { plan: carrying.plan, kind: PhantomData }
    }
}

impl<T> Build for Blueprint<T> {
    type Kind = T;

    #[inline]
    fn into_blueprint(self) -> Self {
        self
    }
}

impl Tree {
    /// Makes a node, which is detached if it has no parent.
    #[track_caller]
    pub(super) fn realize(&mut self, plan: Plan, parent: Option<Slot>) -> Id {
        let Plan { node, picture, z, tag, mask, finishing, growth } = plan;
        let slot = self.realize_plain(&Basics { node, z, tag, mask }, picture.as_ref());
        let id = self.id_of(slot);
        for finish in finishing {
            finish(self, id);
        }
        if let Some(parent) = parent {
            self.adopt(parent, slot);
        }
        if let Some(grow) = growth {
            grow(self, id);
        }
        id
    }

    #[inline(always)]
    pub(super) fn realize_plain(&mut self, basics: &Basics, picture: Option<&Picture>) -> Slot {
        let slot = self.realize_blank(basics);
        self.set_look(slot, picture);
        slot
    }

    #[inline(always)]
    pub(super) fn realize_blank(&mut self, basics: &Basics) -> Slot {
        let slot = self.occupy(basics.node);
        self.flags[slot].set(Flags::BEHIND_PARENT, basics.z < 0);
        let links = &mut self.links[slot];
        (links.z, links.tag, links.mask) = (basics.z, basics.tag, basics.mask);
        slot
    }
}
