// Follows sprite.wgsl, and comes before a game's own `fn fragment`. All but the first four names
// are given a prefix when they are joined, so that they cannot clash with the game's.

struct Fragment {
    uv: vec2f,
    size: vec2f,
    texel: vec2f,
    pixel: vec2f,
    color: vec4f,
    tint: vec3f,
    time: f32,
}

struct Texture {
    // Left, top, right and bottom, in the texels of its page.
    region: vec4f,
    slot: vec4f,
}

fn sample(uv: vec2f) -> vec4f {
    let at = shaded.uv + mat2x2f(shaded.to_page.xy, shaded.to_page.zw) * (uv - shaded.local);
    let is_inside = all(at >= shaded.region.xy) && all(at <= shaded.region.zw);
    return select(vec4f(0.0), texel_of(unpacked(shaded), at), is_inside);
}

fn sample_texture(texture: Texture, uv: vec2f) -> vec4f {
    let slot = u32(texture.slot.x);
    let at = mix(texture.region.xy, texture.region.zw, uv);
    let inside = clamp(at, texture.region.xy + 0.5, texture.region.zw - 0.5);
    return sample_page(slot, inside * pages[slot].texel_size, 0.0);
}

// The instance after a quad, or after a triangle's rest, which maps pixels to the node's `uv`.
struct Mapping {
    @location(10) axes: vec4f,
    @location(11) origin: vec2f,
    @location(12) size: vec2u,
}

struct MaterialCorner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) uv_limits: vec4f,
    @location(2) tint: vec4f,
    // The level, the next alpha and the distance field.
    @location(3) @interpolate(flat, either) facts: vec4f,
    @location(4) @interpolate(flat, either) paint: u32,
    @location(5) coverage: f32,
    @location(6) @interpolate(flat, either) tiling: vec4f,
    @location(7) local: vec2f,
    @location(8) @interpolate(flat, either) size: vec2f,
    // How far `uv` moves in the page as `local` does.
    @location(9) @interpolate(flat, either) to_page: vec4f,
    @location(10) @interpolate(flat, either) region: vec4f,
}

var<private> shaded: MaterialCorner;

fn unpacked(corner: MaterialCorner) -> AnyCorner {
    return AnyCorner(
        corner.position, corner.uv, corner.uv_limits, corner.tint, corner.facts.x,
        corner.paint & SLOT_MASK, corner.facts.zw, corner.coverage, corner.facts.y,
        corner.paint & RADIAL, corner.tiling,
    );
}

fn inverse_of(m: mat2x2f) -> mat2x2f {
    let scale = select(0.0, 1.0 / determinant(m), abs(determinant(m)) > 1e-20);
    return mat2x2f(m[1].y, -m[0].y, -m[1].x, m[0].x) * scale;
}

@vertex
fn place_material(
    @builtin(vertex_index) index: u32, quad: Quad, rest: TriangleRest, after: Mapping,
) -> MaterialCorner {
    var covering = quad;
    covering.paint &= ~ADDITIVE;
    let corner = any_corner(index, covering, rest);
    let texels = vec4f(quad.texels);
    var mapping = Mapping(rest.far_texels, rest.first_texel, rest.far_colors);
    var edges = quad.axes;
    var texel_edges = vec4f(texels.z - texels.x, 0.0, 0.0, texels.w - texels.y);
    if (quad.paint & TRIANGLE) != 0u {
        mapping = after;
        edges -= quad.origin.xyxy;
        texel_edges = rest.far_texels - rest.first_texel.xyxy;
    }
    let to_local = mat2x2f(mapping.axes.xy, mapping.axes.zw);
    let pixel = (corner.position.xy * vec2f(0.5, -0.5) + 0.5) * stage.extent + stage.origin;
    let to_texels = mat2x2f(texel_edges.xy, texel_edges.zw) * inverse_of(to_local * mat2x2f(edges.xy, edges.zw));
    let texel_size = pages[corner.slot].texel_size.xyxy;
    // Gradients and repeats go on past their region, and no pixel may round out of its own.
    let slack = select(0.02, 1e9, (quad.paint & (TRIANGLE | REPEATING)) != 0u);
    let region = vec4f(min(texels.xy, texels.zw) - slack, max(texels.xy, texels.zw) + slack);
    return MaterialCorner(
        corner.position, corner.uv, corner.uv_limits, corner.tint,
        vec4f(corner.level, corner.next_alpha, corner.field), quad.paint, corner.coverage,
        corner.tiling, to_local * pixel + mapping.origin, bitcast<vec2f>(mapping.size),
        vec4f(to_texels[0], to_texels[1]) * texel_size, region * texel_size,
    );
}

@fragment
fn shade_material(corner: MaterialCorner) -> @location(0) vec4f {
    shaded = corner;
    // Declared with `uniforms`, to suit them.
    nucifera_load_uniforms();
    let to_texels = corner.to_page / pages[corner.paint & SLOT_MASK].texel_size.xyxy;
    let texel = 1.0 / max(vec2f(length(to_texels.xy), length(to_texels.zw)), vec2f(1.0));
    let tint = corner.tint.rgb / max(corner.tint.a, 1e-6);
    let color = texel_of(unpacked(corner), corner.uv) * vec4f(tint, 1.0);
    let pixel = stage.origin + corner.position.xy * stage.pixel_size;
    let made: vec4f = fragment(Fragment(corner.local, corner.size, texel, pixel, color, tint, stage.time));
    let covers = select(1.0, 0.0, (corner.paint & ADDITIVE) != 0u);
    let shown = saturate(made) * vec4f(1.0, 1.0, 1.0, covers) * corner.tint.a;
    return for_target(shown * share_of(unpacked(corner)), corner.position);
}
