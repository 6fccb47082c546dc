
struct SkyPoint {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

// One triangle over the whole screen, at infinity.
@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> SkyPoint {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return SkyPoint(vec4f(corner, 0.0, 1.0), (frame.to_ray * vec4f(corner, 1.0, 0.0)).xyz);
}

@fragment
fn sky_fragment(point: SkyPoint) -> @location(0) vec4f {
    let ray = normalize(point.ray);
    let from_sun = 1.0 - dot(ray, frame.sun.xyz);
    let disc = 8.0 * (1.0 - smoothstep(0.0003, 0.0005, from_sun));
    let glow = 0.003 / (from_sun + 0.004);
    return vec4f(encode(sky_color(ray) + SUNLIGHT * (disc + glow)), 1.0);
}
