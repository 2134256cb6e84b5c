//! What a widget's parts show.

use crate::{Build, Color, Group, HitArea, Id, NineSlice, Shape, Sprite, Tree};
use glam::Vec2;

/// What one part of a widget shows, stretched to that part's size. Each kind converts into it.
#[derive(Clone, Debug, PartialEq)]
pub enum Surface {
    /// A rectangle, rounded rectangle or ellipse, made at any size.
    Shape(Shape),
    /// A picture whose corners keep their size.
    NineSlice(NineSlice),
    /// A picture.
    Sprite(Sprite),
}

impl From<Shape> for Surface {
    fn from(shape: Shape) -> Self {
        Self::Shape(shape)
    }
}

impl From<NineSlice> for Surface {
    fn from(picture: NineSlice) -> Self {
        Self::NineSlice(picture)
    }
}

impl From<Sprite> for Surface {
    fn from(picture: Sprite) -> Self {
        Self::Sprite(picture)
    }
}

/// What a part shows in each state of its widget.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    /// At rest.
    pub normal: Surface,
    /// Under the mouse. `None` is `normal`, a little darker.
    pub hovered: Option<Surface>,
    /// While pressed. `None` is `normal`, darker.
    pub pressed: Option<Surface>,
    /// While disabled. `None` is `normal`, faded.
    pub disabled: Option<Surface>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum State {
    Normal,
    Hovered,
    Pressed,
    Disabled,
}

impl State {
    /// Tints what has no surface of its own for being disabled.
    pub fn fade(self) -> Color {
        Color::WHITE.with_alpha(if self == Self::Disabled { 100 } else { 255 })
    }
}

impl Skin {
    /// One surface, tinted for the other states.
    pub fn new(normal: impl Into<Surface>) -> Self {
        Self { normal: normal.into(), hovered: None, pressed: None, disabled: None }
    }

    pub(super) fn show(&self, tree: &mut Tree, part: Id, state: State) {
        let (own, tint) = match state {
            State::Normal => (&None, Color::WHITE),
            State::Hovered => (&self.hovered, Color::hex(0xececec)),
            State::Pressed => (&self.pressed, Color::hex(0xc0c0c0)),
            State::Disabled => (&self.disabled, state.fade()),
        };
        own.as_ref().unwrap_or(&self.normal).show(tree, part);
        tree[part].color = if own.is_some() { Color::WHITE } else { tint };
    }
}

impl Surface {
    /// The part keeps its size.
    pub(super) fn show(&self, tree: &mut Tree, part: Id) {
        let size = tree[part].content_size;
        match self.clone() {
            Self::Shape(shape) => tree.set_shape(part, shape),
            Self::NineSlice(picture) => tree.set_nine_slice(part, picture),
            Self::Sprite(picture) => tree.set_sprite(part, picture),
        }
        tree[part].content_size = size;
    }
}

/// Adds a piece of a widget, behind the children that the game gives it. Only the widget is hit.
pub(super) fn add_part<T>(tree: &mut Tree, widget: Id<T>, part: impl Build) -> Id {
    tree.add(widget, part.z(-1).hit_area(HitArea::None).internal()).untyped()
}

/// Adds a part that is placed by [`put`].
pub(super) fn add_blank<T>(tree: &mut Tree, widget: Id<T>) -> Id {
    add_part(tree, widget, Group.anchor(0.5, 0.5))
}

pub(super) fn remove_parts<T>(tree: &mut Tree, widget: Id<T>) {
    for child in tree.children(widget) {
        if tree.is_internal(child) {
            tree.remove(child);
        }
    }
}

pub(super) fn put(tree: &mut Tree, part: Id, center: Vec2, size: Vec2) {
    let node = &mut tree[part];
    (node.position, node.content_size) = (center, size.max(Vec2::ZERO));
}
