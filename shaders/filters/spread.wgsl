// The second half of an outline: covers all that is within `width` of the picture.

struct Uniforms { width: f32 }

fn fragment(in: Fragment) -> vec4f {
    var coverage = 0.0;
    let reach = ceil(uniforms.width) + 1.0;
    for (var y = -reach; y <= reach; y += 1.0) {
        let row = sample(in.uv + vec2f(0.0, y));
        if row.a > 0.1 {
            coverage = max(coverage, uniforms.width + row.a - length(vec2f(row.r * 255.0, y)));
        }
    }
    return vec4f(coverage);
}
