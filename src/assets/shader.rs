//! A game's own WGSL, checked with no GPU.

use super::file::{Asset, AssetFile};
use crate::error::Cause;
use crate::{Assets, Error, Result};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{ArraySize, Module, Scalar, Span, TypeInner, VectorSize};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Weak};

const MAX_SOURCE_BYTES: usize = 256 << 10;
pub(crate) const MAX_UNIFORM_BYTES: u32 = 4096;
/// They take the place of sprites' pages in a draw call.
const MAX_TEXTURES: usize = 4;
const MAX_DEPTH: usize = 128;

const PUBLIC_NAMES: [&str; 4] = ["Fragment", "Texture", "sample", "sample_texture"];
const UNIFORMS: &str = "@group(0) @binding(1) var<uniform> uniforms: Uniforms;
fn nucifera_load_uniforms() {}\n";
/// WebGL2 refuses a block whose size is not a multiple of 16. Such a one holds only a few numbers.
const PADDED_UNIFORMS: &str = "struct nucifera_Padded { @align(16) own: Uniforms }
@group(0) @binding(1) var<uniform> nucifera_padded: nucifera_Padded;
var<private> uniforms: Uniforms;
fn nucifera_load_uniforms() { uniforms = nucifera_padded.own; }\n";
const NO_UNIFORMS: &str = "fn nucifera_load_uniforms() {}\n";
const SIGNATURE: &str = "it must have a `fn fragment(in: Fragment) -> vec4f`";

/// The runtime's side of every such shader, with its own names out of the game's way.
static PRELUDE: LazyLock<String> = LazyLock::new(|| {
    let text = concat!(
        include_str!("../../shaders/sprite.wgsl"),
        include_str!("../../shaders/material.wgsl")
    );
    let is_break = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let declared = text.lines().filter(|line| !line.starts_with([' ', '/'])).filter_map(|line| {
        let is_keyword = |word: &str| {
            matches!(word, "fn" | "struct" | "const" | "override") || word.starts_with("var")
        };
        line.split(' ').skip_while(|word| !is_keyword(word)).nth(1)?.split(is_break).next()
    });
    let private: Vec<_> = declared.filter(|name| !PUBLIC_NAMES.contains(name)).collect();
    let renamed = text.split_inclusive(is_break).flat_map(|word| {
        [if private.contains(&word.trim_end_matches(is_break)) { "nucifera_" } else { "" }, word]
    });
    renamed.collect()
});

/// A WGSL function, `fn fragment(in: Fragment) -> vec4f`, that colours the pixels of a
/// [`Material`](crate::Material). `docs/effects.md` lists what it can use. Clones are the same shader.
#[derive(Clone)]
#[doc(alias = "GLProgram")]
pub struct Shader(Arc<Program>);

pub(crate) struct Program {
    /// With the prelude.
    pub wgsl: String,
    pub fields: Vec<UniformField>,
    pub uniform_bytes: usize,
    pub file: Option<PathBuf>,
    own_start: usize,
}

pub(crate) struct UniformField {
    pub name: String,
    pub offset: usize,
    pub kind: UniformKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UniformKind {
    F32,
    I32,
    U32,
    Vec2,
    Vec3,
    Vec4,
    Mat4,
    Array(usize),
    Texture,
}

impl fmt::Display for UniformKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::F32 => "f32",
            Self::I32 => "i32",
            Self::U32 => "u32",
            Self::Vec2 => "vec2f",
            Self::Vec3 => "vec3f",
            Self::Vec4 => "vec4f",
            Self::Mat4 => "mat4x4f",
            Self::Array(length) => return write!(f, "array<vec4f, {length}>"),
            Self::Texture => "Texture",
        })
    }
}

impl Shader {
    /// Checks WGSL that is held in memory. [`Assets::shader`] loads it from a file.
    ///
    /// # Errors
    /// If it does not compile, with the line and column in `source`.
    pub fn new(source: &str) -> Result<Self> {
        Self::compile(source, None).map_err(Error::Shader)
    }

    fn compile(source: &str, file: Option<PathBuf>) -> Result<Self, Cause> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(format!("it is longer than {} KiB", MAX_SOURCE_BYTES >> 10).into());
        }
        let source = source.trim_start_matches('\u{feff}');
        if let Some(line) = too_deep_at(source) {
            return Err(format!(
                "line {line}: an expression is more than {MAX_DEPTH} operators deep"
            )
            .into());
        }
        let parsed = |uniforms: &str| {
            let wgsl = [&PRELUDE, uniforms, source].concat();
            let module = naga::front::wgsl::parse_str(&wgsl);
            (Place { source, start: wgsl.len() - source.len() }, wgsl, module)
        };
        let (place, wgsl, module) = match parsed(UNIFORMS) {
            // Only the prelude's mention of it is at fault when the game declares none.
            (place, _, Err(error))
                if error.message().contains("`Uniforms`")
                    && error.labels().all(|label| place.offset(label.0).is_none()) =>
            {
                parsed(NO_UNIFORMS)
            }
            (.., Ok(module)) if uniforms_of(&module).is_some_and(|it| it.2 % 16 != 0) => {
                parsed(PADDED_UNIFORMS)
            }
            attempt => attempt,
        };
        let module = module
            .map_err(|error| place.blame(error.labels().map(|label| label.0), error.message()))?;
        let (fields, uniform_bytes) = reflect(&module, &place)?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        validator.validate(&module).map_err(|error| {
            let first: &dyn std::error::Error = error.as_inner();
            let causes = std::iter::successors(Some(first), |error| error.source());
            let innermost = causes.last().unwrap_or(first).to_string();
            let spans: Vec<_> = error.spans().map(|span| span.0).collect();
            place.blame(spans.into_iter().rev(), &innermost)
        })?;
        Ok(Self(Arc::new(Program { wgsl, fields, uniform_bytes, file, own_start: place.start })))
    }

    /// The WGSL that it was made from.
    pub fn source(&self) -> &str {
        &self.0.wgsl[self.0.own_start..]
    }

    pub(crate) fn program(&self) -> &Arc<Program> {
        &self.0
    }
}

/// Where the game's text lies in the whole.
struct Place<'a> {
    source: &'a str,
    start: usize,
}

impl Place<'_> {
    fn offset(&self, span: Span) -> Option<usize> {
        span.to_range()?.start.checked_sub(self.start)
    }

    /// A fault that lies only in the prelude can only come of how it calls the game's function.
    fn blame(&self, spans: impl IntoIterator<Item = Span>, message: &str) -> String {
        let before = spans.into_iter().find_map(|span| self.source.get(..self.offset(span)?));
        before.map_or_else(
            || format!("{message}; {SIGNATURE}"),
            |before| {
                let column = before.chars().rev().take_while(|&letter| letter != '\n').count();
                format!("line {}, column {}: {message}", before.split('\n').count(), column + 1)
            },
        )
    }
}

/// The line, if any, on which operators and brackets pile up too far. naga recurses along a chain
/// of operators with no limit, and would overflow the stack.
fn too_deep_at(source: &str) -> Option<usize> {
    // How deep it was at each bracket that is still open.
    let (mut open, mut depth, mut comments) = (Vec::new(), 0, 0);
    for (number, line) in (1..).zip(source.lines()) {
        let mut rest = line.as_bytes();
        while let [letter, after @ ..] = rest {
            rest = after;
            match (letter, after.first()) {
                (b'/', Some(b'*')) => (comments, rest) = (comments + 1, &after[1..]),
                (b'*', Some(b'/')) if comments > 0 => {
                    (comments, rest) = (comments - 1, &after[1..])
                }
                _ if comments > 0 => {}
                (b'/', Some(b'/')) => break,
                (b'(' | b'[', _) => {
                    depth += 1;
                    open.push(depth);
                }
                (b')' | b']', _) => depth = open.pop().unwrap_or(depth),
                (b',' | b';' | b'{' | b'}', _) => depth = open.last().copied().unwrap_or(0),
                (b'.', Some(b'0'..=b'9')) => {}
                _ => depth += usize::from(b"+-*/%&|^!~.=".contains(letter)),
            }
            if depth > MAX_DEPTH {
                return Some(number);
            }
        }
    }
    None
}

/// Where `struct Uniforms` is declared, its members and its size.
fn uniforms_of(module: &Module) -> Option<(Span, &[naga::StructMember], u32)> {
    let (handle, ty) =
        module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Uniforms"))?;
    let TypeInner::Struct { members, span } = &ty.inner else { return None };
    Some((module.types.get_span(handle), members, *span))
}

/// The fields of `Uniforms` and its size. Refuses whatever else would need binding.
fn reflect(module: &Module, place: &Place) -> Result<(Vec<UniformField>, usize), String> {
    let globals = &module.global_variables;
    let bound = globals.iter().filter(|(_, global)| global.space != naga::AddressSpace::Private);
    let bound = bound.map(|(handle, _)| globals.get_span(handle));
    let overrides = module.overrides.iter().map(|(handle, _)| module.overrides.get_span(handle));
    if let Some(own) = bound.chain(overrides).find(|&span| place.offset(span).is_some()) {
        return Err(place.blame([own], "values and textures belong in `struct Uniforms`"));
    }
    if module.entry_points.iter().any(|entry| !entry.name.starts_with("nucifera_")) {
        return Err(format!("{SIGNATURE}, and no entry points"));
    }
    let Some((declared, members, size)) = uniforms_of(module) else { return Ok((Vec::new(), 0)) };
    let refuse = |message: &str| place.blame([declared], message);
    let field = |member: &naga::StructMember| {
        let name = member.name.clone().unwrap_or_default();
        let kinds = "f32, i32, u32, vec2f, vec3f, vec4f, mat4x4f, array<vec4f, N> or Texture";
        let kind = kind_of(module, &module.types[member.ty])
            .ok_or_else(|| refuse(&format!("the uniform `{name}` must be {kinds}")))?;
        Ok(UniformField { name, offset: member.offset as usize, kind })
    };
    let fields = members.iter().map(field).collect::<Result<Vec<_>, String>>()?;
    let textures = fields.iter().filter(|field| field.kind == UniformKind::Texture).count();
    if size > MAX_UNIFORM_BYTES || textures > MAX_TEXTURES {
        let most = format!("{MAX_UNIFORM_BYTES} bytes and {MAX_TEXTURES} textures");
        return Err(refuse(&format!("`Uniforms` may hold at most {most}")));
    }
    Ok((fields, size as usize))
}

fn kind_of(module: &Module, ty: &naga::Type) -> Option<UniformKind> {
    use VectorSize::{Bi, Quad, Tri};
    Some(match ty.inner {
        TypeInner::Scalar(Scalar::F32) => UniformKind::F32,
        TypeInner::Scalar(Scalar::I32) => UniformKind::I32,
        TypeInner::Scalar(Scalar::U32) => UniformKind::U32,
        TypeInner::Vector { size: Bi, scalar: Scalar::F32 } => UniformKind::Vec2,
        TypeInner::Vector { size: Tri, scalar: Scalar::F32 } => UniformKind::Vec3,
        TypeInner::Vector { size: Quad, scalar: Scalar::F32 } => UniformKind::Vec4,
        TypeInner::Matrix { columns: Quad, rows: Quad, scalar: Scalar::F32 } => UniformKind::Mat4,
        TypeInner::Array { base, size: ArraySize::Constant(length), .. }
            if kind_of(module, &module.types[base]) == Some(UniformKind::Vec4) =>
        {
            UniformKind::Array(length.get() as usize)
        }
        TypeInner::Struct { .. } if ty.name.as_deref() == Some("Texture") => UniformKind::Texture,
        _ => return None,
    })
}

impl Assets {
    /// The [`Shader`] in a `.wgsl` file.
    ///
    /// # Errors
    /// If the file is not found or does not compile, with the line and column.
    pub fn shader(&mut self, path: impl AsRef<Path>) -> Result<Shader> {
        self.load(path.as_ref())
    }
}

impl Asset for Shader {
    type Weak = Weak<Program>;

    fn decode(file: &AssetFile) -> Result<Self, Cause> {
        Self::compile(&file.text()?, Some(file.asked_name().to_owned()))
    }

    fn downgrade(&self) -> Weak<Program> {
        Arc::downgrade(&self.0)
    }

    fn upgrade(weak: &Weak<Program>) -> Option<Self> {
        weak.upgrade().map(Self)
    }
}

/// Two shaders are equal if their text is.
impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.source() == other.source()
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Shader").field(&self.0.file).finish()
    }
}
