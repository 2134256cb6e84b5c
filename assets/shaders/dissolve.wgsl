// Burns a picture away, from where the noise is darkest.

struct Uniforms { progress: f32, ember: vec4f, noise: Texture }

fn fragment(in: Fragment) -> vec4f {
    let left = sample_texture(uniforms.noise, in.uv).r - (uniforms.progress * 1.2 - 0.15);
    let color = mix(uniforms.ember * in.color.a, in.color, smoothstep(0.04, 0.1, left));
    return color * smoothstep(0.0, 0.015, left);
}
