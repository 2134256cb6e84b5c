// A picture's silhouette in one colour.

struct Uniforms { color: vec4f, strength: f32 }

fn fragment(in: Fragment) -> vec4f {
    return uniforms.color * saturate(in.color.a * uniforms.strength);
}
