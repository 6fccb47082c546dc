// Positions are relative to the eye.
struct Frame {
    to_clip: mat4x4f,
    to_ray: mat4x4f,
    cascades: array<mat4x4f, 3>,
    texels: vec4f,
    eye: vec4f,
    sun: vec4f,
}

@group(0) @binding(0) var<uniform> frame: Frame;

const SUNLIGHT = vec3f(1.08, 1.0, 0.86);
const ZENITH = vec3f(0.10, 0.28, 0.78);
const HORIZON = vec3f(0.62, 0.76, 0.92);
const BELOW = vec3f(0.42, 0.54, 0.70);

fn sky_color(ray: vec3f) -> vec3f {
    let haze = 1.0 - abs(ray.y);
    let haze_squared = haze * haze;
    return mix(select(BELOW, ZENITH, ray.y > 0.0), HORIZON, haze_squared * haze_squared);
}

// Rolls off highlights and leaves darker colours as they were given, then applies the sRGB curve.
fn encode(light: vec3f) -> vec3f {
    let over = max(light - 0.7, vec3f(0.0));
    let shown = min(light, vec3f(0.7)) + 0.3 * over / (over + 0.3);
    let root = sqrt(shown);
    let fourth_root = sqrt(root);
    return max(0.585122 * root + 0.783140 * fourth_root - 0.368262 * sqrt(fourth_root), vec3f(0.0));
}
