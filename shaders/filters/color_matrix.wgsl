struct Uniforms { matrix: mat4x4f, offset: vec4f }

fn fragment(in: Fragment) -> vec4f {
    // Added light has colour and no alpha, so it is converted as if it had the least that it could.
    let weight = max(max(in.color.r, in.color.g), max(in.color.b, in.color.a));
    let straight = vec4f(in.color.rgb / max(weight, 1e-6), weight);
    let changed = saturate(uniforms.matrix * straight + uniforms.offset);
    return vec4f(changed.rgb, select(1.0, in.color.a / weight, weight > 0.0)) * changed.a;
}
