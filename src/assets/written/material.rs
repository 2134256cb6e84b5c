//! Materials, with their shaders and textures by name.

use super::{Loader, Namer, Storable, WrittenTexture};
use crate::assets::{Material, Shader, Texture, Uniform};
use crate::error::Cause;
use glam::{Mat4, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenMaterial {
    shader: WrittenShader,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    uniforms: BTreeMap<String, WrittenUniform>,
}

#[derive(Serialize, Deserialize)]
enum WrittenShader {
    File(String),
    Source(String),
}

#[derive(Serialize, Deserialize)]
enum WrittenUniform {
    F32(f32),
    I32(i32),
    U32(u32),
    Vec2(Vec2),
    Vec3(Vec3),
    Vec4(Vec4),
    Mat4(Mat4),
    Array(Vec<Vec4>),
    Texture(WrittenTexture),
}

/// Between [`Uniform`] and its written form, which differ only in how they hold a texture.
macro_rules! converted {
    ($value:expr, $from:ident => $to:ident, $texture:expr) => {
        match $value {
            $from::F32(value) => $to::F32(value),
            $from::I32(value) => $to::I32(value),
            $from::U32(value) => $to::U32(value),
            $from::Vec2(value) => $to::Vec2(value),
            $from::Vec3(value) => $to::Vec3(value),
            $from::Vec4(value) => $to::Vec4(value),
            $from::Mat4(value) => $to::Mat4(value),
            $from::Array(values) => $to::Array(values),
            $from::Texture(texture) => $to::Texture($texture(texture)?),
        }
    };
}

impl Storable for Material {
    type Written = WrittenMaterial;

    fn write(&self, namer: &Namer) -> Result<WrittenMaterial, Cause> {
        let (program, mut uniforms) = (self.shader().program(), BTreeMap::new());
        for (field, value) in program.fields.iter().filter_map(|it| Some((it, self.get(&it.name)?)))
        {
            let written =
                converted!(value, Uniform => WrittenUniform, |it: Texture| it.write(namer));
            uniforms.insert(field.name.clone(), written);
        }
        let shader = match &program.file {
            Some(file) => WrittenShader::File(namer.name(file)),
            None => WrittenShader::Source(self.shader().source().into()),
        };
        Ok(WrittenMaterial { shader, uniforms })
    }

    /// Materials that are written alike in one file become one, so that their nodes still batch.
    fn read(written: WrittenMaterial, loader: &Loader) -> Result<Self, Cause> {
        Ok(loader.once(&ron::to_string(&written)?, || {
            let shader = match &written.shader {
                WrittenShader::File(name) => loader.load(name)?,
                WrittenShader::Source(source) => loader.once(source, || Shader::new(source))?,
            };
            let texture = |written| Texture::read(written, loader).map_err(crate::Error::Shader);
            written.uniforms.into_iter().try_fold(Self::new(&shader), |material, (name, value)| {
                material.with(&name, converted!(value, WrittenUniform => Uniform, texture))
            })
        })?)
    }
}
