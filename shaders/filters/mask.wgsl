// Turns a stencil into the share of each pixel that is kept.

struct Uniforms { threshold: f32, hardness: f32, inversion: f32 }

fn fragment(in: Fragment) -> vec4f {
    // Filtering can leak a trace of alpha that is less than any texel holds.
    let hard = f32(in.color.a > uniforms.threshold + 0.5 / 255.0);
    return vec4f(abs(uniforms.inversion - mix(in.color.a, hard, uniforms.hardness)));
}
