// Draws one textured parallelogram per instance, from any of twelve pages.

// How many pages the batch uses, rounded up. Software rasterisers pay for every branch.
override SLOTS: u32 = 12u;
// An sRGB target encodes what it is given, so colours must be decoded first.
override SRGB_TARGET: bool = false;

const SLOT_MASK = 15u;
const ADDITIVE = 16u;
const PIXEL_SNAP = 32u;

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

@group(0) @binding(0) var<uniform> window_size: vec4f;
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

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // Samples stay inside this box, so neighbours in a page or a sheet never bleed in.
    @location(1) @interpolate(flat, either) uv_limits: vec4f,
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) level: f32,
    @location(4) @interpolate(flat, either) slot: u32,
}

fn snap(pixel: vec2f) -> vec2f {
    // Off the half, where the corners of neighbouring tiles could round apart.
    return floor(pixel + 0.4927);
}

@vertex
fn place(
    @builtin(vertex_index) index: u32,
    @location(0) axes: vec4f,
    @location(1) origin: vec2f,
    @location(2) texels: vec4u,
    @location(3) paint: u32,
    @location(4) color: vec4f,
) -> Corner {
    let unit = vec2f(f32(index & 1u), f32(index >> 1u));
    let sides = max(vec2f(length(axes.xy), length(axes.zw)), vec2f(1e-6));
    let grown = unit + (unit * 2.0 - 1.0) * OVERLAP / sides;
    var pixel = origin + axes.xy * grown.x + axes.zw * grown.y;
    if (paint & PIXEL_SNAP) != 0u {
        // Snapping each corner keeps tiles joined, but would make a turned sprite wobble.
        let is_square_on = axes.x * axes.y == 0.0 && axes.z * axes.w == 0.0;
        pixel = select(pixel, snap(origin + axes.xy * unit.x + axes.zw * unit.y), is_square_on);
    }

    let slot = paint & SLOT_MASK;
    let page = pages[slot];
    let start = vec2f(texels.xy);
    let end = vec2f(texels.zw);
    let span = abs(end - start);
    let density = span / sides;
    let level = clamp(log2(max(density.x, density.y)) + LEVEL_BIAS, 0.0, page.last_level);
    let inset = min(vec2f(exp2(ceil(level))), span) * 0.5;

    var corner: Corner;
    corner.position = vec4f(pixel / window_size.xy * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
    corner.uv = (mix(start, end, unit) + page.nudge) * page.texel_size;
    corner.uv_limits = vec4f(min(start, end) + inset, max(start, end) - inset) * page.texel_size.xyxy;
    // With premultiplied alpha, light that covers nothing is added to what is behind.
    corner.tint = vec4f(color.rgb * color.a, select(color.a, 0.0, (paint & ADDITIVE) != 0u));
    corner.level = level;
    corner.slot = slot;
    return corner;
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

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
    let uv = clamp(corner.uv, corner.uv_limits.xy, corner.uv_limits.zw);
    let color = sample_page(corner.slot, uv, corner.level) * corner.tint;
    if SRGB_TARGET {
        return decode_srgb(color);
    }
    return color;
}
