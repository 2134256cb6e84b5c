use super::Kind;
use crate::assets::{Loader, Namer, Storable, Texture, WrittenTexture, is_default};
use crate::error::Cause;
use crate::geometry::{Color, Rect, polygon_contains};
use crate::tree::{BlendMode, Blueprint, Brush, Build, Content, Corner, HitArea, Id, Tree};
use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// A corner of a [`Mesh`]'s triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshVertex {
    /// In the node's space. A triangle with a corner that is not finite is left out.
    pub position: Vec2,
    /// From (0, 0) at the texture's top-left to (1, 1) at its bottom-right. Past that, the edge
    /// texels go on.
    pub uv: Vec2,
    /// Multiplies the texture.
    pub color: Color,
}

impl MeshVertex {
    /// A white vertex, which shows the texture as it is.
    pub fn new(position: impl Into<Vec2>, uv: impl Into<Vec2>) -> Self {
        Self { position: position.into(), uv: uv.into(), color: Color::WHITE }
    }

    /// A vertex for a mesh with no texture.
    pub fn colored(position: impl Into<Vec2>, color: Color) -> Self {
        Self { position: position.into(), uv: Vec2::ZERO, color }
    }
}

/// Textured triangles, for ropes, flags, water and the output of skeleton runtimes.
///
/// The node has no content size, so the vertices' origin lies at its position. It is hit on its
/// triangles. They are drawn in order, from either side, and their edges are not smoothed.
#[derive(Clone, Debug)]
#[doc(alias = "TrianglesCommand", alias = "PolygonInfo")]
pub struct Mesh {
    vertices: Vec<MeshVertex>,
    indices: Vec<u32>,
    texture: Option<Texture>,
    extent: OnceLock<Rect>,
}

impl Mesh {
    /// A triangle for each three indices, in the vertices' colours until it is given a texture.
    ///
    /// # Panics
    /// If the indices do not come in threes, or one is past the last vertex.
    #[track_caller]
    pub fn new(
        vertices: impl IntoIterator<Item = MeshVertex>,
        indices: impl IntoIterator<Item = u32>,
    ) -> Self {
        let (vertices, indices) = (Vec::from_iter(vertices), Vec::from_iter(indices));
        check(&indices, vertices.len());
        Self { vertices, indices, texture: None, extent: OnceLock::new() }
    }

    /// Sets the texture that the vertices' `uv` lie in.
    pub fn textured(self, texture: Texture) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// The texture, if it has one.
    pub fn texture(&self) -> Option<&Texture> {
        self.texture.as_ref()
    }

    /// The vertices.
    pub fn vertices(&self) -> &[MeshVertex] {
        &self.vertices
    }

    /// Three for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The vertices, to move or recolour in place.
    pub fn vertices_mut(&mut self) -> &mut [MeshVertex] {
        self.extent.take();
        &mut self.vertices
    }

    /// Replaces the triangles, reusing their memory.
    ///
    /// # Panics
    /// As [`new`](Self::new), leaving the mesh as it was.
    #[track_caller]
    pub fn set_triangles(&mut self, vertices: &[MeshVertex], indices: &[u32]) {
        check(indices, vertices.len());
        vertices.clone_into(&mut self.vertices);
        indices.clone_into(&mut self.indices);
        self.extent.take();
    }

    /// Changes the texture, or takes it away.
    pub fn set_texture(&mut self, texture: Option<Texture>) {
        self.texture = texture;
    }

    fn triangles(&self) -> impl Iterator<Item = [MeshVertex; 3]> {
        let all = self.indices.as_chunks().0.iter();
        all.map(|triangle: &[u32; 3]| triangle.map(|index| self.vertices[index as usize]))
            .filter(|corners| corners.iter().all(|at| at.position.is_finite() && at.uv.is_finite()))
    }
}

#[track_caller]
fn check(indices: &[u32], vertices: usize) {
    if let Err(flaw) = validate(indices, vertices) {
        panic!("{flaw}");
    }
}

fn validate(indices: &[u32], vertices: usize) -> Result<(), String> {
    let count = indices.len();
    if !count.is_multiple_of(3) {
        return Err(format!("a mesh takes three indices for each triangle, not {count}"));
    }
    indices.iter().position(|&index| index as usize >= vertices).map_or(Ok(()), |at| {
        Err(format!("indices[{at}] is {}, but the mesh has {vertices} vertices", indices[at]))
    })
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        let Self { vertices, indices, texture, extent: _ } = self;
        (vertices, indices, texture) == (&other.vertices, &other.indices, &other.texture)
    }
}

impl Content for Mesh {
    fn extent(&self, _: Vec2) -> Rect {
        let positions = self.vertices.iter().map(|vertex| vertex.position);
        *self.extent.get_or_init(|| Rect::around(positions.filter(|point| point.is_finite())))
    }

    fn paint(&self, _: Vec2, brush: &mut Brush) {
        let size = self.texture().map_or(UVec2::ONE, Texture::dimensions);
        let corner = |MeshVertex { position, uv, color }| Corner {
            position,
            texel: uv * size.as_vec2(),
            color,
        };
        let region = [0, 0, size.x as u16, size.y as u16];
        brush.triangles(self.texture(), region, self.triangles().map(|three| three.map(corner)));
    }

    fn covers(&self, _: Vec2, point: Vec2) -> bool {
        self.triangles().any(|three| polygon_contains(&three.map(|at| at.position), point))
    }
}

impl Build for Mesh {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        Blueprint::showing(Vec2::ZERO, self).hit_area(HitArea::OpaquePixels)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mesh", deny_unknown_fields)]
pub(crate) struct Written {
    #[serde(default, skip_serializing_if = "is_default")]
    texture: Option<WrittenTexture>,
    vertices: Vec<WrittenVertex>,
    indices: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "MeshVertex", deny_unknown_fields)]
struct WrittenVertex {
    position: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    uv: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    color: Option<Color>,
}

impl Storable for Mesh {
    type Written = Written;

    fn write(&self, namer: &Namer) -> Result<Written, Cause> {
        let Self { vertices, indices, texture, extent: _ } = self;
        let vertices = vertices.iter().map(|&MeshVertex { position, uv, color }| WrittenVertex {
            position,
            uv,
            color: Some(color).filter(|&color| color != Color::WHITE),
        });
        Ok(Written {
            texture: texture.write(namer)?,
            vertices: vertices.collect(),
            indices: indices.clone(),
        })
    }

    fn read(written: Written, loader: &Loader) -> Result<Self, Cause> {
        let Written { texture, vertices, indices } = written;
        validate(&indices, vertices.len())?;
        let vertices = vertices.into_iter().map(|WrittenVertex { position, uv, color }| {
            MeshVertex { position, uv, color: color.unwrap_or(Color::WHITE) }
        });
        Ok(Self { texture: Storable::read(texture, loader)?, ..Self::new(vertices, indices) })
    }
}

impl Kind for Mesh {
    const NAME: &'static str = "Mesh";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        tree.content(id).cloned()
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        tree.set_content(id, self.clone(), BlendMode::Normal);
        tree.set_hit_area(id, self.natural_hit_area());
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(Vec2::ZERO)
    }

    fn natural_hit_area(&self) -> HitArea {
        HitArea::OpaquePixels
    }
}

impl Tree {
    /// What the node shows, if it is a mesh.
    #[track_caller]
    pub fn mesh<T>(&self, id: Id<T>) -> Option<&Mesh> {
        self.content(id.untyped())
    }

    /// A mesh to change, as often as every frame.
    ///
    /// # Panics
    /// If the node is not a mesh.
    #[track_caller]
    pub fn mesh_mut<T>(&mut self, id: Id<T>) -> &mut Mesh {
        self.content_mut(id.untyped())
    }
}
