// A Gaussian blur along one axis. Here, as in the other built-in filters, `uv` is in texels.

struct Uniforms { along: vec2f, sigma: f32 }

fn fragment(in: Fragment) -> vec4f {
    let falloff = -0.5 / (uniforms.sigma * uniforms.sigma);
    var sum = in.color;
    var total = 1.0;
    // One filtered sample, placed between two texels, does for both.
    for (var near = 1.0; near <= 3.0 * uniforms.sigma + 0.5; near += 2.0) {
        let pair = vec2f(near, near + 1.0);
        let weights = exp(pair * pair * falloff);
        let weight = weights.x + weights.y;
        let offset = uniforms.along * (near + weights.y / weight);
        sum += (sample(in.uv + offset) + sample(in.uv - offset)) * weight;
        total += 2.0 * weight;
    }
    return sum / total;
}
