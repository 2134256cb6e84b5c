//! A shader with values for its uniforms.

use super::shader::UniformKind;
use super::{Shader, Texture, lock, nearest_names};
use crate::geometry::Color;
use crate::{Error, Result};
use glam::{Mat4, Vec2, Vec3, Vec4};
use std::sync::{Arc, Mutex};

/// A value for a field of a shader's `struct Uniforms`. Each is made by `From`, and a [`Color`]
/// becomes a `vec4f` with premultiplied alpha.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Uniform {
    /// `f32`.
    F32(f32),
    /// `i32`.
    I32(i32),
    /// `u32`.
    U32(u32),
    /// `vec2f`.
    Vec2(Vec2),
    /// `vec3f`.
    Vec3(Vec3),
    /// `vec4f`.
    Vec4(Vec4),
    /// `mat4x4f`.
    Mat4(Mat4),
    /// `array<vec4f, N>`, of exactly that length.
    Array(Vec<Vec4>),
    /// `Texture`.
    Texture(Texture),
}

macro_rules! uniforms_from {
    ($($plain:ty => $variant:ident),*) => {$(
        impl From<$plain> for Uniform {
            fn from(value: $plain) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

uniforms_from!(f32 => F32, i32 => I32, u32 => U32, Vec2 => Vec2, Vec3 => Vec3, Vec4 => Vec4);
uniforms_from!(Mat4 => Mat4, Vec<Vec4> => Array, Texture => Texture);

impl From<Color> for Uniform {
    fn from(color: Color) -> Self {
        let straight = color.to_vec4() / 255.0;
        Self::Vec4((straight.truncate() * straight.w).extend(straight.w))
    }
}

impl Uniform {
    fn kind(&self) -> UniformKind {
        match self {
            Self::F32(_) => UniformKind::F32,
            Self::I32(_) => UniformKind::I32,
            Self::U32(_) => UniformKind::U32,
            Self::Vec2(_) => UniformKind::Vec2,
            Self::Vec3(_) => UniformKind::Vec3,
            Self::Vec4(_) => UniformKind::Vec4,
            Self::Mat4(_) => UniformKind::Mat4,
            Self::Array(values) => UniformKind::Array(values.len()),
            Self::Texture(_) => UniformKind::Texture,
        }
    }
}

/// A [`Shader`] and the values of its uniforms, for [`Tree::set_material`](crate::Tree::set_material)
/// or [`Filter::Custom`](crate::Filter::Custom).
///
/// Clones share the values, so setting one changes every node that has it, and those nodes share
/// draw calls. A uniform that has not been set is zero, or a white texture.
#[derive(Clone, Debug)]
#[doc(alias = "GLProgramState")]
pub struct Material {
    shader: Shader,
    /// One for each of the shader's fields.
    values: Arc<Mutex<Vec<Option<Uniform>>>>,
}

impl Material {
    /// A material with values of its own.
    pub fn new(shader: &Shader) -> Self {
        let values = vec![None; shader.program().fields.len()];
        Self { shader: shader.clone(), values: Arc::new(Mutex::new(values)) }
    }

    /// Sets a uniform.
    ///
    /// # Errors
    /// If the shader has none of that name, or it has another type.
    pub fn with(self, name: &str, value: impl Into<Uniform>) -> Result<Self> {
        self.try_set(name, value.into()).map_err(|cause| Error::Shader(cause.into()))?;
        Ok(self)
    }

    /// Sets a uniform, as a game does while it plays.
    ///
    /// # Panics
    /// Where [`with`](Self::with) would fail.
    #[doc(alias = "setUniformFloat")]
    #[track_caller]
    pub fn set(&self, name: &str, value: impl Into<Uniform>) {
        if let Err(problem) = self.try_set(name, value.into()) {
            panic!("{problem}");
        }
    }

    /// What a uniform has been set to.
    pub fn get(&self, name: &str) -> Option<Uniform> {
        lock(&self.values)[self.position(name)?].clone()
    }

    /// The shader.
    pub fn shader(&self) -> &Shader {
        &self.shader
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.shader.program().fields.iter().position(|field| field.name == name)
    }

    fn try_set(&self, name: &str, value: Uniform) -> Result<(), String> {
        let fields = &self.shader.program().fields;
        let at = self.position(name).ok_or_else(|| {
            let others = nearest_names(name, fields.iter().map(|field| &*field.name));
            format!("the shader has no uniform \"{name}\"{others}")
        })?;
        let (wanted, given) = (fields[at].kind, value.kind());
        if wanted != given {
            return Err(format!("the uniform \"{name}\" is of type {wanted}, not {given}"));
        }
        lock(&self.values)[at] = Some(value);
        Ok(())
    }

    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.values, &other.values)
    }

    /// Fills zeroed `bytes` as the shader reads them. `place` gives each of its `Texture`s.
    pub(crate) fn write_uniforms(
        &self,
        bytes: &mut [u8],
        mut place: impl FnMut(Option<&Texture>) -> [f32; 8],
    ) {
        use bytemuck::bytes_of;
        for (field, value) in self.shader.program().fields.iter().zip(&*lock(&self.values)) {
            let mut put =
                |value: &[u8]| bytes[field.offset..][..value.len()].copy_from_slice(value);
            match value {
                Some(Uniform::F32(value)) => put(bytes_of(value)),
                Some(Uniform::I32(value)) => put(bytes_of(value)),
                Some(Uniform::U32(value)) => put(bytes_of(value)),
                Some(Uniform::Vec2(value)) => put(bytes_of(value)),
                Some(Uniform::Vec3(value)) => put(bytes_of(value)),
                Some(Uniform::Vec4(value)) => put(bytes_of(value)),
                Some(Uniform::Mat4(value)) => put(bytes_of(value)),
                Some(Uniform::Array(values)) => put(bytemuck::cast_slice(values)),
                Some(Uniform::Texture(texture)) => put(bytes_of(&place(Some(texture)))),
                None if field.kind == UniformKind::Texture => put(bytes_of(&place(None))),
                None => {}
            }
        }
    }
}

/// Two materials are equal if their shaders and values are. Only clones share draw calls.
impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        let values = |material: &Self| lock(&material.values).clone();
        self.is_clone_of(other) || self.shader == other.shader && values(self) == values(other)
    }
}
