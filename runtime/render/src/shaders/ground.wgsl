// The patterns of materials, which need no image, and Terrain and Roads.

const KERB = 3u;
const CONCRETE = 2u;
const KERB_STRIPE = 1.5;
const SLAB = 5.0;
const WHITE = vec3f(0.78);
// How much nearer a Road is drawn than it is, as a share of its distance, so that it wins against the ground under it.
const ROAD_LEAD = 0.004;

// Noise from -1 to 1 that fades out before it would shimmer. `pixel` is in metres.
fn speckle(at: vec2f, frequency: f32, pixel: f32) -> f32 {
    let turned = vec2f(0.8 * at.x + 0.6 * at.y, 0.8 * at.y - 0.6 * at.x);
    return (2.0 * noise(turned * frequency) - 1.0) * saturate(1.6 - 1.6 * pixel * frequency);
}

// `grain` is the contrast of its specks, its stones, its clumps and its patches.
fn grained(color: vec3f, grain: vec4f, at: vec2f, pixel: f32) -> vec3f {
    var shade = 0.0;
    if pixel < 0.15 {
        shade = grain.x * speckle(at, 24.0, pixel) + grain.y * speckle(at.yx, 6.7, pixel);
    }
    let clumps = grain.z * speckle(at, 1.1, pixel);
    let patches = grain.w * speckle(at.yx, 0.09, pixel);
    // A lighter patch is also warmer, as dry grass and dust are.
    return color * max(1.0 + shade + clumps * vec3f(1.2, 1.0, 0.8) + patches * vec3f(1.5, 1.0, 0.6), vec3f(0.1));
}

// How much of a pixel lies within `half_width` of a line that is `away`.
fn stripe(away: f32, half_width: f32, pixel: f32) -> f32 {
    let blur = max(pixel, 1e-4);
    return (min(away + 0.5 * blur, half_width) - min(max(away - 0.5 * blur, -half_width), half_width)) / blur;
}

// The same for lines that are `period` apart.
fn stripes(along: f32, period: f32, half_width: f32, pixel: f32) -> f32 {
    let sharp = stripe(abs(fract(along / period + 0.5) - 0.5) * period, half_width, pixel);
    return mix(sharp, 2.0 * half_width / period, saturate(3.0 * pixel / period - 0.5));
}

fn with_lines(color: vec3f, look: u32, at: vec2f, pixel: vec2f) -> vec3f {
    if look == KERB {
        return mix(color, WHITE, stripes(at.y, 2.0 * KERB_STRIPE, 0.5 * KERB_STRIPE, pixel.y));
    }
    if look == CONCRETE {
        return color * (1.0 - 0.5 * max(stripes(at.x, SLAB, 0.025, pixel.x), stripes(at.y, SLAB, 0.025, pixel.y)));
    }
    return color;
}

// A pixel that is seen at a slant covers far more ground one way. Going by that alone would blur all but what is near.
fn footprint(at: vec2f) -> f32 {
    let sides = vec2f(length(dpdx(at)), length(dpdy(at)));
    return mix(min(sides.x, sides.y), max(sides.x, sides.y), 0.4);
}

struct GroundVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // With its roughness.
    @location(2) color: vec4f,
    @location(3) grain: vec4f,
    // On a Road: metres across and along, metres from the middle to an edge, and the look. On Terrain: see `look_at`.
    @location(4) lane: vec4f,
    // How much it has of the left line, the middle one and the right one; and its layer.
    @location(5) lines: vec4f,
}

struct GroundPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    @location(3) grain: vec4f,
    @location(4) lane: vec4f,
    @location(5) lines: vec3f,
}

@vertex
fn terrain_vertex(vertex: GroundVertex) -> GroundPoint {
    let position = vertex.position - frame.eye.xyz;
    return GroundPoint(frame.to_clip * vec4f(position, 1.0), position, vertex.normal, vertex.color, vertex.grain, vertex.lane, vertex.lines.xyz);
}

@vertex
fn road_vertex(vertex: GroundVertex) -> GroundPoint {
    let position = vertex.position - frame.eye.xyz;
    // Close up the lead is small, or it would swallow the bottoms of tyres.
    let lead = ROAD_LEAD * (0.05 + saturate(length(position) / 400.0)) * (1.0 + 25.0 * vertex.lines.w);
    return GroundPoint(frame.to_clip * vec4f(position * (1.0 - lead), 1.0), position, vertex.normal, vertex.color, vertex.grain, vertex.lane, vertex.lines.xyz);
}

@vertex
fn road_shadow_vertex(vertex: GroundVertex) -> @builtin(position) vec4f {
    return frame.to_clip * vec4f(vertex.position - frame.eye.xyz - vec3f(0.0, 0.1, 0.0), 1.0);
}

fn lit_ground(point: GroundPoint, albedo: vec3f, roughness: f32) -> vec4f {
    let distance = length(point.position);
    let ray = point.position / distance;
    let normal = normalize(point.normal);
    return vec4f(through_fog(shade(Surface(albedo, normal, roughness, 0.0), point.position, normal, ray), ray, distance), 1.0);
}

@fragment
fn terrain_fragment(point: GroundPoint) -> @location(0) vec4f {
    let place = point.position + frame.eye.xyz;
    let pixel = footprint(place.xz);
    var paint = point.color.rgb;
    if any(point.lane.rgb != vec3f(0.0)) {
        let ragged = point.lane.w + 0.12 * speckle(place.xz, 0.9, pixel) + 0.07 * speckle(place.xz, 4.0, pixel);
        let blur = min(0.05 + 0.2 * pixel, 0.5);
        paint = max(paint + point.lane.rgb * (smoothstep(0.5 - blur, 0.5 + blur, ragged) - point.lane.w), vec3f(0.0));
    }
    var albedo = grained(paint, point.grain, place.xz, pixel);
    albedo *= 1.0 + point.grain.w * speckle(place.xz, 0.017, pixel) * vec3f(1.3, 0.7, 0.4);
    let level = normalize(point.normal).y;
    var rock = 0.0;
    if level < 0.86 {
        // Its beds lie level, so the pattern goes by height.
        let beds = vec2f((place.x + place.z) * 0.35, place.y * 1.6);
        let stone = grained(vec3f(0.3, 0.245, 0.19), vec4f(0.1, 0.22, 0.32, 0.15), beds, pixel);
        rock = smoothstep(0.8, 0.72, level + 0.05 * speckle(place.xz, 0.4, pixel));
        albedo = mix(albedo, stone, rock);
    }
    return lit_ground(point, albedo, mix(point.color.a, 0.9, rock));
}

@fragment
fn road_fragment(point: GroundPoint) -> @location(0) vec4f {
    let at = point.lane.xy;
    let pixel = fwidth(at);
    let side = abs(at.x);
    var albedo = with_lines(point.color.rgb, u32(point.lane.w + 0.5), at, pixel);
    // Wheels wear two tracks into each half.
    albedo *= 1.0 - 0.07 * cos(12.566 * side / point.lane.z + 3.1416) * step(side, point.lane.z) * saturate(1.0 - pixel.x);
    let edge = stripe(abs(side - point.lane.z + 0.3), 0.08, pixel.x) * select(point.lines.x, point.lines.z, at.x > 0.0);
    let middle = stripe(side, 0.07, pixel.x) * stripes(at.y, 9.0, 1.5, pixel.y) * point.lines.y;
    albedo = grained(mix(albedo, WHITE, max(edge, middle)), point.grain, at, footprint(at));
    return lit_ground(point, albedo, point.color.a);
}
