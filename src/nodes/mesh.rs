use crate::assets::Texture;
use crate::geometry::{Color, Rect, polygon_contains};
use crate::tree::{Blueprint, Brush, Build, Content, Corner, HitArea, Id, Tree};
use glam::{UVec2, Vec2};
use std::cell::OnceCell;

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
    extent: OnceCell<Rect>,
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
        Self { vertices, indices, texture: None, extent: OnceCell::new() }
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
    let count = indices.len();
    assert!(count.is_multiple_of(3), "a mesh takes three indices for each triangle, not {count}");
    if let Some(at) = indices.iter().position(|&index| index as usize >= vertices) {
        panic!("indices[{at}] is {}, but the mesh has {vertices} vertices", indices[at]);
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
