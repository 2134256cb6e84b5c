use crate::assets::Texture;
use crate::geometry::Rect;
use crate::tree::{BlendMode, Blueprint, Build, Id, Node, Picture, Tree};
use glam::{UVec2, Vec2};

/// A texture, or a rectangle of one, anchored at its middle and one unit to the texel.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    texture: Texture,
    /// The region's corners, in texels from the texture's top-left.
    min: UVec2,
    max: UVec2,
    flip_x: bool,
    flip_y: bool,
    blend: BlendMode,
}

impl Sprite {
    /// Shows the whole texture.
    #[inline]
    pub fn new(texture: Texture) -> Self {
        Self {
            min: UVec2::ZERO,
            max: texture.dimensions(),
            texture,
            flip_x: false,
            flip_y: false,
            blend: BlendMode::Normal,
        }
    }

    /// Shows only a rectangle of the texture, in texels from its top-left corner. Its neighbours
    /// never bleed into it, so a sheet needs no padding.
    ///
    /// # Panics
    /// If the rectangle is empty or reaches outside the texture.
    #[doc(alias = "setTextureRect")]
    #[track_caller]
    pub fn region(self, x: u32, y: u32, width: u32, height: u32) -> Self {
        let (min, size) = (UVec2::new(x, y), UVec2::new(width, height));
        let max = min.saturating_add(size);
        assert!(
            size.min_element() > 0 && max.cmple(self.texture.dimensions()).all(),
            "the {width}x{height} region at ({x}, {y}) is empty or lies outside {:?}",
            self.texture
        );
        Self { min, max, ..self }
    }

    /// Mirrors the picture left to right. Unlike a negative scale, it leaves children alone.
    pub fn flip_x(self, flip_x: bool) -> Self {
        Self { flip_x, ..self }
    }

    /// Mirrors the picture top to bottom.
    pub fn flip_y(self, flip_y: bool) -> Self {
        Self { flip_y, ..self }
    }

    /// Sets how the picture combines with what is behind it.
    pub fn blend(self, blend: BlendMode) -> Self {
        Self { blend, ..self }
    }

    /// The texture.
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// The part of the texture that is shown, in texels from its top-left corner.
    pub fn texture_rect(&self) -> Rect {
        Rect::from_corners(self.min.as_vec2(), self.max.as_vec2())
    }

    /// Whether the picture is mirrored left to right.
    pub fn is_flipped_x(&self) -> bool {
        self.flip_x
    }

    /// Whether the picture is mirrored top to bottom.
    pub fn is_flipped_y(&self) -> bool {
        self.flip_y
    }

    /// How the picture combines with what is behind it.
    pub fn blend_mode(&self) -> BlendMode {
        self.blend
    }

    #[inline]
    fn natural_size(&self) -> Vec2 {
        (self.max - self.min).as_vec2()
    }

    #[inline]
    fn into_picture(self) -> Picture {
        let (left, right) =
            if self.flip_x { (self.max.x, self.min.x) } else { (self.min.x, self.max.x) };
        let (bottom, top) =
            if self.flip_y { (self.min.y, self.max.y) } else { (self.max.y, self.min.y) };
        let texels = [left, bottom, right, top].map(|texel| texel as u16);
        Picture { texture: Some(self.texture), texels, blend: self.blend }
    }

    fn from_picture(picture: Picture) -> Option<Self> {
        let [left, bottom, right, top] = picture.texels.map(u32::from);
        let (from, to) = (UVec2::new(left, top), UVec2::new(right, bottom));
        let (min, max) = (from.min(to), from.max(to));
        Some(Self {
            texture: picture.texture?,
            min,
            max,
            flip_x: left > right,
            flip_y: top > bottom,
            blend: picture.blend,
        })
    }
}

impl Build for Sprite {
    type Kind = Self;

    #[inline]
    fn into_blueprint(self) -> Blueprint<Self> {
        let node =
            Node { anchor: Vec2::splat(0.5), content_size: self.natural_size(), ..Node::GROUP };
        Blueprint::new(node, Some(self.into_picture()))
    }
}

impl Tree {
    /// What the node shows, if it is a sprite.
    #[track_caller]
    pub fn sprite<T>(&self, id: Id<T>) -> Option<Sprite> {
        self.picture(id.untyped()).and_then(Sprite::from_picture)
    }

    /// Makes a node show `sprite`, with its flips and blend mode, and gives it that sprite's size.
    #[doc(alias = "setTexture", alias = "setSpriteFrame")]
    #[track_caller]
    pub fn set_sprite<T>(&mut self, id: Id<T>, sprite: Sprite) {
        self[id].content_size = sprite.natural_size();
        self.set_picture(id.untyped(), &sprite.into_picture());
    }

    /// Mirrors a sprite's picture left to right, or stops doing so. Other nodes stay as they are.
    #[doc(alias = "setFlippedX")]
    #[track_caller]
    pub fn set_flip_x<T>(&mut self, id: Id<T>, flipped: bool) {
        if let Some(sprite) = self.sprite(id) {
            self.set_picture(id.untyped(), &sprite.flip_x(flipped).into_picture());
        }
    }

    /// Mirrors a sprite's picture top to bottom, or stops doing so. Other nodes stay as they are.
    #[doc(alias = "setFlippedY")]
    #[track_caller]
    pub fn set_flip_y<T>(&mut self, id: Id<T>, flipped: bool) {
        if let Some(sprite) = self.sprite(id) {
            self.set_picture(id.untyped(), &sprite.flip_y(flipped).into_picture());
        }
    }
}
