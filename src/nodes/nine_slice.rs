use super::Kind;
use super::cutout::paint_part;
use crate::assets::{Loader, Namer, SpriteFrame, Storable, WrittenFrame, is_default};
use crate::error::Cause;
use crate::geometry::{Color, Rect};
use crate::tree::{BlendMode, Blueprint, Brush, Build, Content, Id, Shading, Tree};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// A picture that fills its node's content size by stretching only its middle: for panels, buttons
/// and speech bubbles. Its corners keep their size, and its edges stretch only along their length.
///
/// In a node that is smaller than the borders, they shrink to fit and keep their proportions.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "Scale9Sprite", alias = "NinePatch")]
#[non_exhaustive]
pub struct NineSlice {
    /// The picture.
    pub frame: SpriteFrame,
    /// The part that stretches, in points from the frame's bottom-left corner. `None` is the
    /// frame's [own](SpriteFrame::center_slice), or else its middle third.
    #[doc(alias = "capInsets")]
    pub center: Option<Rect>,
}

/// The lines between the slices, from the bottom-left corner to the top-right.
struct Lines {
    /// In fractions of the picture.
    from: [Vec2; 4],
    onto: [Vec2; 4],
}

impl NineSlice {
    /// Anchored at its middle, and at the frame's size until it is given [another](Build::size).
    pub fn new(frame: impl Into<SpriteFrame>) -> Self {
        Self { frame: frame.into(), center: None }
    }

    /// Gives all four borders one width, in points.
    pub fn border(self, width: f32) -> Self {
        self.borders(width, width, width, width)
    }

    /// Sets the widths of the borders, in points.
    pub fn borders(self, left: f32, bottom: f32, right: f32, top: f32) -> Self {
        let center = Rect { min: vec2(left, bottom), max: self.frame.size() - vec2(right, top) };
        Self { center: Some(center), ..self }
    }

    /// `None` if the node has no area.
    fn lines(&self, size: Vec2) -> Option<Lines> {
        let (natural, texels) = (self.frame.size(), self.frame.untrimmed_texels());
        let thirds = Rect { min: natural / 3.0, max: natural * (2.0 / 3.0) };
        let center = self.center.or(self.frame.center_slice());
        let center = center.filter(|it| it.min.is_finite() && it.max.is_finite()).unwrap_or(thirds);
        // Borders that meet or cross still leave a texel to stretch.
        let in_texels = |point: Vec2| (point / natural * texels).round();
        let low = in_texels(center.min).min(texels - 1.0).max(Vec2::ZERO);
        let high = in_texels(center.max).min(texels).max(low + 1.0);
        let (low, high) = (low / texels, high / texels);
        let borders = [low * natural, (1.0 - high) * natural];
        let fit = (size / (borders[0] + borders[1])).min_element().min(1.0);
        let inner = borders[0] * fit;
        (size.is_finite() && size.min_element() > 0.0).then(|| Lines {
            from: [Vec2::ZERO, low, high, Vec2::ONE],
            onto: [Vec2::ZERO, inner, (size - borders[1] * fit).max(inner), size],
        })
    }
}

impl Lines {
    /// Each slice that has any room, and that room.
    fn slices(&self) -> impl Iterator<Item = [Rect; 2]> {
        let cells = (0..3).flat_map(|row| (0..3).map(move |column| (column, row)));
        let slice = |(column, row): (usize, usize)| {
            [self.from, self.onto].map(|lines| Rect {
                min: vec2(lines[column].x, lines[row].y),
                max: vec2(lines[column + 1].x, lines[row + 1].y),
            })
        };
        cells.map(slice).filter(|[_, onto]| onto.min.cmplt(onto.max).all())
    }
}

impl Content for NineSlice {
    fn extent(&self, size: Vec2) -> Rect {
        Rect::from_corners(Vec2::ZERO, size)
    }

    fn paint(&self, size: Vec2, brush: &mut Brush) {
        let (Some(lines), frame) = (self.lines(size), &self.frame) else { return };
        // Quads overlap by a hair, which shows when translucent, but only they snap to pixels.
        if frame.is_polygon() || !brush.snaps_to_pixels() {
            return lines.slices().for_each(|[part, onto]| paint_part(frame, part, onto, brush));
        }
        let pieces =
            lines.slices().filter_map(|[part, onto]| frame.piece(part, onto, Color::WHITE));
        brush.pieces(Some(frame.texture()), Shading::Plain, pieces);
    }

    fn covers(&self, size: Vec2, point: Vec2) -> bool {
        let slice = self
            .lines(size)
            .and_then(|lines| lines.slices().find(|[_, onto]| onto.contains(point)));
        slice.is_some_and(|[part, onto]| {
            self.frame.is_opaque_at(part.point_at((point - onto.min) / onto.size()))
        })
    }
}

impl Build for NineSlice {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        Blueprint::showing(self.frame.size(), self)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "NineSlice", deny_unknown_fields)]
pub(crate) struct Written {
    frame: WrittenFrame,
    #[serde(default, skip_serializing_if = "is_default")]
    center: Option<Rect>,
}

impl Storable for NineSlice {
    type Written = Written;

    fn write(&self, namer: &Namer) -> Result<Written, Cause> {
        let Self { frame, center } = self;
        Ok(Written { frame: frame.write(namer)?, center: *center })
    }

    fn read(written: Written, loader: &Loader) -> Result<Self, Cause> {
        Ok(Self { frame: Storable::read(written.frame, loader)?, center: written.center })
    }
}

impl Kind for NineSlice {
    const NAME: &'static str = "NineSlice";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        tree.content(id).cloned()
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        tree.set_content(id, self.clone(), BlendMode::Normal);
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(self.frame.size())
    }
}

impl Tree {
    /// What the node shows, if it is a nine-slice.
    #[track_caller]
    pub fn nine_slice<T>(&self, id: Id<T>) -> Option<&NineSlice> {
        self.content(id.untyped())
    }

    /// Makes a node show `picture` in place of whatever it showed. It keeps its size.
    #[track_caller]
    pub fn set_nine_slice<T>(&mut self, id: Id<T>, picture: NineSlice) {
        self.set_content(id.untyped(), picture, self.blend_mode(id));
    }

    /// A nine-slice to change. The node keeps its size.
    ///
    /// # Panics
    /// If the node is not a nine-slice.
    #[track_caller]
    pub fn nine_slice_mut<T>(&mut self, id: Id<T>) -> &mut NineSlice {
        self.content_mut(id.untyped())
    }
}
