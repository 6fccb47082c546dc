
@group(1) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

const BALL = 1u;
const CYLINDER = 2u;
const WATER = 1u;
// Faces at least this wide get a grid, so that speed can be seen.
const GRID_FROM = 8.0;
const GRID_CELL = 4.0;
// Half of the light is lost to haze over this many metres.
const HAZE_DISTANCE = 1500.0;

struct Instance {
    @location(2) position: vec3f,
    @location(3) rotation: vec4f,
    @location(4) size: vec3f,
    @location(5) color: vec4f,
    // Its shape and its finish.
    @location(6) kind: vec2u,
}

struct SolidPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Where it is on its face: metres for a grid, or from -1 to 1 around a round shape's X.
    @location(2) on_face: vec2f,
    @location(3) @interpolate(flat) color: vec4f,
    // Whether it has a grid, has a spin mark, and is water.
    @location(4) @interpolate(flat) patterns: vec3f,
}

fn rotate(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

fn place(corner: vec3f, instance: Instance) -> vec3f {
    return (instance.position - frame.eye.xyz) + rotate(instance.rotation, corner * instance.size);
}

// The two coordinates along the face that has this normal.
fn along_face(vector: vec3f, normal: vec3f) -> vec2f {
    let facing = abs(normal);
    return select(select(vector.xy, vector.zy, facing.x > facing.z), vector.xz, facing.y >= max(facing.x, facing.z));
}

@vertex
fn shadow_vertex(@location(0) corner: vec3f, instance: Instance) -> @builtin(position) vec4f {
    return frame.to_clip * vec4f(place(corner, instance), 1.0);
}

@vertex
fn solid_vertex(@location(0) corner: vec3f, @location(1) unit_normal: vec3f, instance: Instance) -> SolidPoint {
    let position = place(corner, instance);
    let normal = normalize(unit_normal / instance.size);
    let face_size = along_face(instance.size, normal);
    let is_round = instance.kind.x == BALL || instance.kind.x == CYLINDER;
    let is_cap = instance.kind.x == CYLINDER && abs(normal.x) > 0.5;
    let has_grid = min(face_size.x, face_size.y) >= GRID_FROM && (is_cap || !is_round);
    let has_mark = instance.kind.x == CYLINDER && !has_grid && instance.size.y > instance.size.x;
    return SolidPoint(
        frame.to_clip * vec4f(position, 1.0),
        position,
        rotate(instance.rotation, normal),
        select(corner.zy * 2.0, along_face(corner * instance.size, normal), has_grid),
        instance.color,
        vec3f(f32(has_grid), f32(has_mark), f32(instance.kind.y == WATER)),
    );
}

// How much of a pixel the grid's lines cover. They fade out before they would shimmer.
fn grid(on_face: vec2f, pixel: vec2f) -> f32 {
    let to_line = abs(fract(on_face / GRID_CELL + 0.5) - 0.5) * GRID_CELL;
    let width = max(vec2f(0.04), pixel);
    let lines = saturate((width - to_line) / max(pixel, vec2f(1e-5)) + 0.5) * 0.04 / width * saturate(1.5 - pixel);
    return max(lines.x, lines.y);
}

// A hub with spokes on the side of a wheel.
fn spin_mark(on_face: vec2f, pixel: vec2f) -> f32 {
    let blur = max(max(pixel.x, pixel.y), 1e-4);
    let radius = length(on_face);
    let spokes = max(min(abs(on_face.x), abs(on_face.y)) - 0.09, radius - 0.58);
    let rim = abs(radius - 0.58) - 0.05;
    return saturate(0.5 - min(min(spokes, rim), radius - 0.2) / blur);
}

fn in_cascade(index: i32, position: vec3f, normal: vec3f) -> vec3f {
    // Lifting the point off the surface keeps it from shading itself.
    return (frame.cascades[index] * vec4f(position + normal * frame.texels[index] * 1.8, 1.0)).xyz;
}

fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    let near = in_cascade(0, position, normal);
    let middle = in_cascade(1, position, normal);
    let is_near = max(abs(near.x), abs(near.y)) < 0.98;
    let is_middle = max(abs(middle.x), abs(middle.y)) < 0.98;
    let point = select(select(in_cascade(2, position, normal), middle, is_middle), near, is_near);
    let index = select(select(2, 1, is_middle), 0, is_near);
    let at = point.xy * vec2f(0.5, -0.5) + 0.5;
    let lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, at, index, point.z - 4e-6);
    let fade = select(smoothstep(0.8, 1.0, max(abs(point.x), abs(point.y))), 0.0, is_middle);
    return mix(lit, 1.0, fade);
}

// Still ripples, which flatten with distance, and more of the sky at a low angle.
fn water(point: SolidPoint, ray: vec3f, distance: f32) -> vec4f {
    let at = point.position.xz + frame.eye.xz;
    let bend = sin(at.yx * vec2f(0.31, 0.23));
    let slope = sin(at * vec2f(0.9, 1.3) + 2.0 * bend) + 0.6 * sin(vec2f(at.x + at.y, at.x - at.y) * 1.7 - 3.0 * bend.yx);
    let ripple = 0.05 * slope / (1.0 + distance * distance * 0.0002);
    let normal = normalize(point.normal + vec3f(ripple.x, 0.0, ripple.y));
    let mirrored = reflect(ray, normal);
    let grazing = 1.0 - abs(dot(ray, normal));
    let mirror = 0.03 + 0.6 * grazing * grazing * grazing * grazing;
    let sun = sunlit(point.position, point.normal);
    let glint = max(dot(mirrored, frame.sun.xyz), 0.0);
    let body = point.color.rgb * (0.55 + sun * (0.5 + 2.0 * (ripple.x + ripple.y)));
    let light = mix(body, sky_color(vec3f(0.0, abs(mirrored.y), 0.0)), mirror) + SUNLIGHT * sun * glint / (400.0 - 399.0 * glint);
    return vec4f(light, mix(point.color.a, 1.0, grazing * grazing));
}

fn through_haze(light: vec4f, ray: vec3f, distance: f32) -> vec4f {
    return vec4f(encode(mix(light.rgb, sky_color(ray), distance / (distance + HAZE_DISTANCE))), light.a);
}

fn matte(point: SolidPoint, ray: vec3f) -> vec4f {
    let pixel = fwidth(point.on_face);
    let is_dark = dot(point.color.rgb, vec3f(0.3, 0.6, 0.1)) < 0.12;
    var albedo = point.color.rgb;
    albedo = mix(albedo, albedo * select(0.72, 1.7, is_dark) + 0.004, grid(point.on_face, pixel) * point.patterns.x);
    albedo = mix(albedo, select(albedo * 0.45, albedo + 0.4, is_dark), spin_mark(point.on_face, pixel) * point.patterns.y);

    let normal = normalize(point.normal);
    let sun = max(dot(normal, frame.sun.xyz), 0.0) * sunlit(point.position, normal);
    let ambient = mix(vec3f(0.20, 0.19, 0.18), vec3f(0.30, 0.36, 0.47), normal.y * 0.5 + 0.5);
    let glint = max(dot(normal, normalize(frame.sun.xyz - ray)), 0.0);
    let highlight = 0.12 * glint / (48.0 - 47.0 * glint);
    let light = albedo * ambient + (albedo + highlight) * SUNLIGHT * sun;
    return vec4f(light, point.color.a);
}

@fragment
fn solid_fragment(point: SolidPoint) -> @location(0) vec4f {
    let distance = length(point.position);
    let ray = point.position / distance;
    return through_haze(matte(point, ray), ray, distance);
}

@fragment
fn see_through_fragment(point: SolidPoint) -> @location(0) vec4f {
    let distance = length(point.position);
    let ray = point.position / distance;
    return through_haze(select(matte(point, ray), water(point, ray, distance), point.patterns.z > 0.5), ray, distance);
}
