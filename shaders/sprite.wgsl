// Draws one textured parallelogram per instance, from any of twelve pages. The `_any` entry points
// also draw triangles, which take two instances each, and distance fields.

// How many pages the batch uses, rounded up. Software rasterisers pay for every branch.
@id(0) override SLOTS: u32 = 12u;
// An sRGB target encodes what it is given, so colours must be decoded first.
@id(1) override SRGB_TARGET: bool = false;
// Whether the first page is a clip's mask.
@id(2) override MASKED: bool = false;

const SLOT_MASK = 15u;
const ADDITIVE = 16u;
const PIXEL_SNAP = 32u;
const TRIANGLE = 64u;
const TRIANGLE_REST = 128u;
const RADIAL = 1u << 24u;
const REPEATING = 1u << 25u;

// More than rounding can part two abutting quads, and less than the rasteriser can resolve.
const OVERLAP = 1.0 / 2048.0;
// Half a level sharper than the hardware would choose, which suits flat art.
const LEVEL_BIAS = -0.5;

struct Page {
    texel_size: vec2f,
    last_level: f32,
    // Keeps a nearest sample that falls between two texels from going now one way, now the other.
    nudge: f32,
}

// How the target lies on the screen, in the screen's pixels.
struct Stage {
    origin: vec2f,
    extent: vec2f,
    // Of one of the target's own.
    pixel_size: vec2f,
    mask_origin: vec2f,
    @align(16) time: f32,
}

@group(0) @binding(0) var<uniform> stage: Stage;
@group(1) @binding(0) var<uniform> pages: array<Page, 12>;
@group(1) @binding(1) var page_0: texture_2d<f32>;
@group(1) @binding(2) var sampler_0: sampler;
@group(1) @binding(3) var page_1: texture_2d<f32>;
@group(1) @binding(4) var sampler_1: sampler;
@group(1) @binding(5) var page_2: texture_2d<f32>;
@group(1) @binding(6) var sampler_2: sampler;
@group(1) @binding(7) var page_3: texture_2d<f32>;
@group(1) @binding(8) var sampler_3: sampler;
@group(1) @binding(9) var page_4: texture_2d<f32>;
@group(1) @binding(10) var sampler_4: sampler;
@group(1) @binding(11) var page_5: texture_2d<f32>;
@group(1) @binding(12) var sampler_5: sampler;
@group(1) @binding(13) var page_6: texture_2d<f32>;
@group(1) @binding(14) var sampler_6: sampler;
@group(1) @binding(15) var page_7: texture_2d<f32>;
@group(1) @binding(16) var sampler_7: sampler;
@group(1) @binding(17) var page_8: texture_2d<f32>;
@group(1) @binding(18) var sampler_8: sampler;
@group(1) @binding(19) var page_9: texture_2d<f32>;
@group(1) @binding(20) var sampler_9: sampler;
@group(1) @binding(21) var page_10: texture_2d<f32>;
@group(1) @binding(22) var sampler_10: sampler;
@group(1) @binding(23) var page_11: texture_2d<f32>;
@group(1) @binding(24) var sampler_11: sampler;

struct Quad {
    @location(0) axes: vec4f,
    @location(1) origin: vec2f,
    @location(2) texels: vec4u,
    @location(3) paint: u32,
    @location(4) color: vec4f,
}

// The instance after a triangle's own.
struct TriangleRest {
    @location(5) far_texels: vec4f,
    @location(6) first_texel: vec2f,
    // For a repeating triangle, its period in texels.
    @location(7) far_colors: vec2u,
    // At each corner; then the alpha of what will cover the rest of a partly covered pixel.
    @location(9) coverage: vec4f,
}

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // Samples stay inside this box, so neighbours in a page or a sheet never bleed in.
    @location(1) @interpolate(flat, either) uv_limits: vec4f,
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) level: f32,
    @location(4) @interpolate(flat, either) slot: u32,
}

struct AnyCorner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) uv_limits: vec4f,
    @location(2) tint: vec4f,
    @location(3) @interpolate(flat, either) level: f32,
    @location(4) @interpolate(flat, either) slot: u32,
    // The pixels that a distance field's range covers, or zero; and where its edge is.
    @location(5) @interpolate(flat, either) field: vec2f,
    @location(6) coverage: f32,
    @location(7) @interpolate(flat, either) next_alpha: f32,
    @location(8) @interpolate(flat, either) radial: u32,
    // The size of a region that repeats, and its period; or zero.
    @location(9) @interpolate(flat, either) tiling: vec4f,
}

fn snap(pixel: vec2f) -> vec2f {
    // Off the half, where the corners of neighbouring tiles could round apart.
    return floor(pixel + 0.4927);
}

// `density` is texels to the pixel.
fn corner_at(quad: Quad, pixel: vec2f, texel: vec2f, density: f32, color: vec4f) -> Corner {
    let slot = quad.paint & SLOT_MASK;
    let page = pages[slot];
    let low = vec2f(min(quad.texels.xy, quad.texels.zw));
    let high = vec2f(max(quad.texels.xy, quad.texels.zw));
    let level = clamp(log2(max(density, 1e-6)) + LEVEL_BIAS, 0.0, page.last_level);
    let inset = min(vec2f(exp2(ceil(level))), high - low) * 0.5;

    var corner: Corner;
    corner.position = vec4f((pixel - stage.origin) / stage.extent * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
    corner.uv = (texel + page.nudge) * page.texel_size;
    corner.uv_limits = vec4f(low + inset, high - inset) * page.texel_size.xyxy;
    // With premultiplied alpha, light that covers nothing is added to what is behind.
    corner.tint = vec4f(color.rgb * color.a, select(color.a, 0.0, (quad.paint & ADDITIVE) != 0u));
    corner.level = level;
    corner.slot = slot;
    return corner;
}

fn sides_of(quad: Quad) -> vec2f {
    return max(vec2f(length(quad.axes.xy), length(quad.axes.zw)), vec2f(1e-6));
}

fn density_of(quad: Quad) -> f32 {
    let density = abs(vec2f(quad.texels.zw) - vec2f(quad.texels.xy)) / sides_of(quad);
    return max(density.x, density.y);
}

fn quad_corner(index: u32, quad: Quad) -> Corner {
    let unit = vec2f(f32(index & 1u), f32(index >> 1u));
    let axes = mat2x2f(quad.axes.xy, quad.axes.zw);
    var pixel = quad.origin + axes * (unit + (unit * 2.0 - 1.0) * OVERLAP / sides_of(quad));
    // Snapping each corner keeps tiles joined, but would make a turned sprite wobble.
    if (quad.paint & PIXEL_SNAP) != 0u && all(quad.axes.xz * quad.axes.yw == vec2f(0.0)) {
        pixel = snap(quad.origin + axes * unit);
    }
    let texel = mix(vec2f(quad.texels.xy), vec2f(quad.texels.zw), unit);
    return corner_at(quad, pixel, texel, density_of(quad), quad.color);
}

fn area(first: vec2f, others: vec4f) -> f32 {
    return abs(determinant(mat2x2f(others.xy - first, others.zw - first)));
}

// The fourth vertex repeats the third, so the strip's second triangle is empty.
fn triangle_corner(index: u32, quad: Quad, rest: TriangleRest) -> Corner {
    var pixel = quad.origin;
    var texel = rest.first_texel;
    var color = quad.color;
    if index > 0u {
        pixel = select(quad.axes.zw, quad.axes.xy, index == 1u);
        texel = select(rest.far_texels.zw, rest.far_texels.xy, index == 1u);
        let packed = select(rest.far_colors.y, rest.far_colors.x, index == 1u);
        if (quad.paint & REPEATING) == 0u {
            color = vec4f((vec4u(packed) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
        }
    }
    let density = sqrt(area(rest.first_texel, rest.far_texels) / max(area(quad.origin, quad.axes), 1e-6));
    return corner_at(quad, pixel, vec2f(quad.texels.xy) + texel, density, color);
}

@vertex
fn place_plain(@builtin(vertex_index) index: u32, quad: Quad) -> Corner {
    return quad_corner(index, quad);
}

@vertex
fn place_any(@builtin(vertex_index) index: u32, quad: Quad, rest: TriangleRest) -> AnyCorner {
    return any_corner(index, quad, rest);
}

fn any_corner(index: u32, quad: Quad, rest: TriangleRest) -> AnyCorner {
    var corner = quad_corner(index, quad);
    var coverage = vec2f(1.0, 0.0);
    if (quad.paint & TRIANGLE) != 0u {
        corner = triangle_corner(index, quad, rest);
        coverage = vec2f(rest.coverage[min(index, 2u)], rest.coverage.w);
    } else if (quad.paint & TRIANGLE_REST) != 0u {
        corner.position = vec4f(2.0, 2.0, 0.0, 1.0);
    }
    var tiling = vec4f(0.0);
    if (quad.paint & REPEATING) != 0u {
        let region = vec2f(quad.texels.zw - quad.texels.xy);
        tiling = vec4f(region, bitcast<vec2f>(rest.far_colors)) * pages[corner.slot].texel_size.xyxy;
    }
    let range = f32((quad.paint >> 8u) & 255u);
    let sharpness = select(0.0, max(range / density_of(quad), 1.0), range > 0.0);
    let field = vec2f(sharpness, f32((quad.paint >> 16u) & 255u) / 255.0);
    return AnyCorner(
        corner.position, corner.uv, corner.uv_limits, corner.tint, corner.level, corner.slot,
        field, coverage.x, coverage.y, quad.paint & RADIAL, tiling,
    );
}

fn sample_page(slot: u32, uv: vec2f, level: f32) -> vec4f {
    if SLOTS > 1u && slot == 1u { return textureSampleLevel(page_1, sampler_1, uv, level); }
    if SLOTS > 2u && slot == 2u { return textureSampleLevel(page_2, sampler_2, uv, level); }
    if SLOTS > 3u && slot == 3u { return textureSampleLevel(page_3, sampler_3, uv, level); }
    if SLOTS > 4u && slot == 4u { return textureSampleLevel(page_4, sampler_4, uv, level); }
    if SLOTS > 5u && slot == 5u { return textureSampleLevel(page_5, sampler_5, uv, level); }
    if SLOTS > 6u && slot == 6u { return textureSampleLevel(page_6, sampler_6, uv, level); }
    if SLOTS > 7u && slot == 7u { return textureSampleLevel(page_7, sampler_7, uv, level); }
    if SLOTS > 8u && slot == 8u { return textureSampleLevel(page_8, sampler_8, uv, level); }
    if SLOTS > 9u && slot == 9u { return textureSampleLevel(page_9, sampler_9, uv, level); }
    if SLOTS > 10u && slot == 10u { return textureSampleLevel(page_10, sampler_10, uv, level); }
    if SLOTS > 11u && slot == 11u { return textureSampleLevel(page_11, sampler_11, uv, level); }
    return textureSampleLevel(page_0, sampler_0, uv, level);
}

fn decode_srgb(premultiplied: vec4f) -> vec4f {
    let alpha = select(premultiplied.a, 1.0, premultiplied.a == 0.0);
    let encoded = premultiplied.rgb / alpha;
    let curve = pow((encoded + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, encoded / 12.92, encoded <= vec3f(0.04045)) * alpha, premultiplied.a);
}

fn for_target(whole: vec4f, position: vec4f) -> vec4f {
    var color = whole;
    if MASKED {
        let texel = stage.origin + position.xy * stage.pixel_size - stage.mask_origin;
        let kept = textureSampleLevel(page_0, sampler_0, texel * pages[0].texel_size, 0.0).a;
        // Under some blend modes, even a transparent colour changes what is behind it.
        if kept < 0.002 {
            discard;
        }
        color *= kept;
    }
    if SRGB_TARGET {
        return decode_srgb(color);
    }
    return color;
}

@fragment
fn shade_plain(corner: Corner) -> @location(0) vec4f {
    let uv = clamp(corner.uv, corner.uv_limits.xy, corner.uv_limits.zw);
    return for_target(sample_page(corner.slot, uv, corner.level) * corner.tint, corner.position);
}

@fragment
fn shade_any(corner: AnyCorner) -> @location(0) vec4f {
    return for_target(texel_of(corner, corner.uv) * corner.tint * share_of(corner), corner.position);
}

fn texel_of(corner: AnyCorner, at: vec2f) -> vec4f {
    let first = corner.uv_limits.xy;
    var uv = at;
    var is_in_gap = false;
    if corner.radial != 0u {
        uv = first + vec2f(length(uv - first), 0.0);
    } else if corner.tiling.x > 0.0 {
        let size = corner.tiling.xy;
        let period = corner.tiling.zw;
        let start = (first + corner.uv_limits.zw - size) * 0.5;
        let within = fract((uv - start) / period) * period;
        uv = start + within;
        is_in_gap = any(within > size);
    }
    let sampled = sample_page(corner.slot, clamp(uv, first, corner.uv_limits.zw), corner.level);
    let texel = select(sampled, vec4f(0.0), is_in_gap);
    let distance = max(min(texel.r, texel.g), min(max(texel.r, texel.g), texel.b));
    let coverage = saturate((distance - corner.field.y) * corner.field.x + 0.5);
    return select(texel, vec4f(coverage), corner.field.x > 0.0);
}

fn share_of(corner: AnyCorner) -> f32 {
    // What is drawn next lets through only this much, of this colour as of the background.
    let kept = 1.0 - corner.next_alpha * (1.0 - corner.coverage);
    return saturate(corner.coverage / max(kept, 1e-4));
}
