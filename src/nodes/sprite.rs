use super::Kind;
use crate::assets::{Loader, Namer, SpriteFrame, Storable, Texture, WrittenFrame, is_default};
use crate::error::Cause;
use crate::geometry::{Color, Rect};
use crate::tree::{
    BlendMode, Blueprint, Brush, Build, Content, Corner, Id, Node, Picture, Tree, mirrored,
};
use glam::{BVec2, Vec2};
use serde::{Deserialize, Serialize};

const MIDDLE: Vec2 = Vec2::splat(0.5);

/// A texture or a frame of a sheet, at its size in points and anchored at its middle, or at the
/// frame's [pivot](SpriteFrame::pivot) if it has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    frame: SpriteFrame,
    flip: BVec2,
    blend: BlendMode,
}

impl Sprite {
    /// Shows a whole [`Texture`] or a [`SpriteFrame`].
    #[doc(alias = "createWithSpriteFrame")]
    #[inline]
    pub fn new(frame: impl Into<SpriteFrame>) -> Self {
        Self { frame: frame.into(), flip: BVec2::FALSE, blend: BlendMode::Normal }
    }

    /// Shows only a rectangle of the texture, in texels from its top-left corner. Its neighbours
    /// never bleed into it, so a sheet needs no padding.
    ///
    /// # Panics
    /// If the rectangle is empty or reaches outside the texture.
    #[doc(alias = "setTextureRect")]
    #[track_caller]
    pub fn region(self, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { frame: SpriteFrame::new(self.frame.texture, x, y, width, height), ..self }
    }

    /// Mirrors the picture left to right. Unlike a negative scale, it leaves children alone.
    pub fn flip_x(self, flip_x: bool) -> Self {
        Self { flip: BVec2::new(flip_x, self.flip.y), ..self }
    }

    /// Mirrors the picture top to bottom.
    pub fn flip_y(self, flip_y: bool) -> Self {
        Self { flip: BVec2::new(self.flip.x, flip_y), ..self }
    }

    /// Sets how the picture combines with what is behind it.
    pub fn blend(self, blend: BlendMode) -> Self {
        Self { blend, ..self }
    }

    /// The frame that is shown.
    #[doc(alias = "getSpriteFrame")]
    pub fn frame(&self) -> &SpriteFrame {
        &self.frame
    }

    /// The texture.
    pub fn texture(&self) -> &Texture {
        self.frame.texture()
    }

    /// The part of the texture that is shown, in texels from its top-left corner.
    pub fn texture_rect(&self) -> Rect {
        self.frame.texture_rect()
    }

    /// Whether the picture is mirrored left to right.
    pub fn is_flipped_x(&self) -> bool {
        self.flip.x
    }

    /// Whether the picture is mirrored top to bottom.
    pub fn is_flipped_y(&self) -> bool {
        self.flip.y
    }

    /// How the picture combines with what is behind it.
    pub fn blend_mode(&self) -> BlendMode {
        self.blend
    }

    #[inline]
    fn into_picture(self) -> Picture {
        Picture::of_frame(self.frame, self.flip, self.blend)
    }

    #[cold]
    fn into_polygon_blueprint(self, node: Node) -> Blueprint<Self> {
        Blueprint::new(node, None).finished_by(|tree, id| tree.show_sprite(id, self))
    }
}

impl Build for Sprite {
    type Kind = Self;

    #[inline]
    fn into_blueprint(self) -> Blueprint<Self> {
        let node =
            Node { anchor: self.natural_anchor(), content_size: self.frame.size(), ..Node::GROUP };
        if self.frame.is_polygon() {
            return self.into_polygon_blueprint(node);
        }
        Blueprint::new(node, Some(self.into_picture()))
    }
}

/// A sprite whose frame was packed as a polygon, which one quad cannot show.
struct PolygonSprite {
    frame: SpriteFrame,
    flip: BVec2,
}

impl Content for PolygonSprite {
    fn extent(&self, size: Vec2) -> Rect {
        Rect::from_corners(Vec2::ZERO, size)
    }

    fn paint(&self, size: Vec2, brush: &mut Brush) {
        let triangles = self.frame.polygon().into_iter().flatten().map(|corners| {
            corners.map(|corner| Corner {
                position: mirrored(corner.at, self.flip) * size,
                texel: corner.texel,
                color: Color::WHITE,
            })
        });
        brush.triangles(Some(self.frame.texture()), self.frame.region, triangles);
    }

    fn covers(&self, size: Vec2, point: Vec2) -> bool {
        self.frame.is_opaque_at(mirrored(point / size, self.flip))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sprite", deny_unknown_fields)]
pub(crate) struct Written {
    frame: WrittenFrame,
    #[serde(default, skip_serializing_if = "is_default")]
    flip_x: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    flip_y: bool,
}

impl Storable for Sprite {
    type Written = Written;

    fn write(&self, namer: &Namer) -> Result<Written, Cause> {
        // Blending is a setting of the node.
        let Self { frame, flip, blend: _ } = self;
        Ok(Written { frame: frame.write(namer)?, flip_x: flip.x, flip_y: flip.y })
    }

    fn read(written: Written, loader: &Loader) -> Result<Self, Cause> {
        let Written { frame, flip_x, flip_y } = written;
        Ok(Self::new(SpriteFrame::read(frame, loader)?).flip_x(flip_x).flip_y(flip_y))
    }
}

impl Kind for Sprite {
    const NAME: &'static str = "Sprite";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        Some(tree.sprite(id)?.blend(BlendMode::Normal))
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        if self.frame.is_polygon() {
            tree.show_sprite(id, self.clone());
        }
    }

    fn picture(&self) -> Option<Picture> {
        (!self.frame.is_polygon()).then(|| self.clone().into_picture())
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(self.frame.size())
    }

    #[inline]
    fn natural_anchor(&self) -> Vec2 {
        self.frame.pivot().unwrap_or(MIDDLE)
    }
}

impl Tree {
    /// What the node shows, if it is a sprite.
    #[track_caller]
    pub fn sprite<T>(&self, id: Id<T>) -> Option<Sprite> {
        let blend = self.blend_mode(id);
        if let Some(picture) = self.picture(id.untyped()) {
            return Some(Sprite { flip: picture.flip(), frame: picture.into_frame()?, blend });
        }
        let PolygonSprite { frame, flip } = self.content(id.untyped())?;
        Some(Sprite { frame: frame.clone(), flip: *flip, blend })
    }

    /// Makes a node show `sprite`, with its flips and blend mode, and gives it that sprite's size.
    #[doc(alias = "setTexture")]
    #[track_caller]
    pub fn set_sprite<T>(&mut self, id: Id<T>, sprite: Sprite) {
        self[id].content_size = sprite.frame.size();
        self.show_sprite(id.untyped(), sprite);
    }

    /// Makes a node show another frame or texture, and gives it that size. Its flips and blend
    /// mode stay.
    ///
    /// The anchor moves to the frame's [pivot](SpriteFrame::pivot) only if that differs from the
    /// last frame's, so an anchor that the game has set lasts through frames with a common pivot.
    #[doc(alias = "setSpriteFrame", alias = "setDisplayFrame")]
    #[track_caller]
    pub fn set_frame<T>(&mut self, id: Id<T>, frame: impl Into<SpriteFrame>) {
        let polygon =
            || self.content::<PolygonSprite>(id.untyped()).map(|old| (old.flip, old.frame.pivot()));
        let (flip, old_pivot) =
            self.picture_pose(id.untyped()).or_else(polygon).unwrap_or_default();
        let sprite = Sprite { frame: frame.into(), flip, blend: self.blend_mode(id) };
        if sprite.natural_anchor() != old_pivot.unwrap_or(MIDDLE) {
            self[id].anchor = sprite.natural_anchor();
        }
        self.set_sprite(id, sprite);
    }

    /// Mirrors a sprite's picture left to right, or stops doing so. Other nodes stay as they are.
    #[doc(alias = "setFlippedX")]
    #[track_caller]
    pub fn set_flip_x<T>(&mut self, id: Id<T>, flipped: bool) {
        if let Some(sprite) = self.sprite(id) {
            self.show_sprite(id.untyped(), sprite.flip_x(flipped));
        }
    }

    /// Mirrors a sprite's picture top to bottom, or stops doing so. Other nodes stay as they are.
    #[doc(alias = "setFlippedY")]
    #[track_caller]
    pub fn set_flip_y<T>(&mut self, id: Id<T>, flipped: bool) {
        if let Some(sprite) = self.sprite(id) {
            self.show_sprite(id.untyped(), sprite.flip_y(flipped));
        }
    }

    fn show_sprite(&mut self, id: Id, sprite: Sprite) {
        if !sprite.frame.is_polygon() {
            return self.set_picture(id, &sprite.into_picture());
        }
        let Sprite { frame, flip, blend } = sprite;
        // An animation of polygon frames reuses the one box.
        if self.content::<PolygonSprite>(id).is_some() {
            *self.content_mut(id) = PolygonSprite { frame, flip };
            self.set_blend_mode(id, blend);
        } else {
            self.set_content(id, PolygonSprite { frame, flip }, blend);
        }
    }
}
