struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
}

// One triangle that covers the whole target.
@vertex
fn place(@builtin(vertex_index) index: u32) -> Corner {
    let point = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Corner(vec4f(point, 0.0, 1.0), point);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
    let ray = smoothstep(-0.05, 0.05, sin(12.0 * atan2(corner.point.y, corner.point.x)));
    let glow = mix(vec3f(0.25, 0.62, 0.75), vec3f(0.09, 0.16, 0.33), length(corner.point) / 1.4);
    return vec4f(glow * (0.88 + 0.12 * ray), 1.0);
}
