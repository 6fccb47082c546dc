// The program puts IS_FINE and DepthTexture before this. Positions are relative to the eye.

struct Air {
    sun: vec3f,
    night: f32,
    sunlight: vec3f,
    clouds: f32,
    zenith: vec3f,
    fog_distance: f32,
    horizon: vec3f,
    submerged: f32,
    fog: vec3f,
    dusk: f32,
    from_above: vec3f,
    lamp_count: u32,
    from_below: vec3f,
    seconds: f32,
}

struct Lamp {
    position: vec3f,
    range: f32,
    light: vec3f,
    bright_to: f32,
    direction: vec3f,
    dark_from: f32,
}

struct Sea {
    waves: array<vec4f, 10>,
    count: u32,
    length: f32,
    reach: f32,
    level: f32,
}

struct Frame {
    to_clip: mat4x4f,
    to_ray: mat4x4f,
    cascades: array<mat4x4f, 3>,
    texels: vec4f,
    eye: vec4f,
    air: Air,
    lamps: array<Lamp, 16>,
    seas: array<Sea, 8>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// Colours up to this bright are shown as they were given.
const SHOULDER = 0.7;

// Tone mapping: highlights roll off at their own hue, and whiten only far past that. Then the sRGB curve.
fn encode(light: vec3f) -> vec3f {
    let peak = max(max(light.r, light.g), max(light.b, SHOULDER));
    let over = peak - SHOULDER;
    let top = SHOULDER + (1.0 - SHOULDER) * over / (over + 1.0 - SHOULDER);
    let shown = mix(max(light, vec3f(0.0)) * (top / peak), vec3f(top), (peak - top) / (peak - top + 6.0));
    let root = sqrt(shown);
    let fourth_root = sqrt(root);
    return max(0.585122 * root + 0.783140 * fourth_root - 0.368262 * sqrt(fourth_root), vec3f(0.0));
}

fn scramble(cell: vec2f) -> f32 {
    let bits = bitcast<vec2u>(vec2i(cell));
    let mixed = (bits.x * 0x9e3779b1u) ^ (bits.y * 0x85ebca77u);
    return f32(((mixed ^ (mixed >> 15u)) * 0xc2b2ae3du) >> 16u) / 65535.0;
}

// Smooth, from 0 to 1, with bumps about 1 apart.
fn noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let share = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let low = mix(scramble(cell), scramble(cell + vec2f(1.0, 0.0)), share.x);
    return mix(low, mix(scramble(cell + vec2f(0.0, 1.0)), scramble(cell + 1.0), share.x), share.y);
}

