// The first half of an outline: in red, how far along its row the picture is; in alpha, how opaque
// it is there.

struct Uniforms { width: f32 }

// Fainter texels, such as those of a soft shadow, are not outlined.
const FAINT = 0.2;

fn fragment(in: Fragment) -> vec4f {
    var best = vec2f(255.0, 0.0);
    let reach = ceil(uniforms.width) + 1.0;
    for (var x = -reach; x <= reach; x += 1.0) {
        let alpha = sample(in.uv + vec2f(x, 0.0)).a;
        if alpha > FAINT && abs(x) - alpha < best.x - best.y {
            best = vec2f(abs(x), alpha);
        }
    }
    return vec4f(best.x / 255.0, 0.0, 0.0, best.y);
}
