const BALL = 1u;
const CYLINDER = 2u;
const SHAPES = 5u;
const WHEEL = 2u;
const RULED = 3u;
// Faces at least this wide get a grid, so that speed can be seen.
const GRID_FROM = 8.0;
const GRID_CELL = 4.0;

struct Instance {
    @location(2) position: vec3f,
    @location(3) rotation: vec4f,
    @location(4) size: vec3f,
    @location(5) color: vec4f,
    // Roughness, metal and emission.
    @location(6) surface: vec3f,
    // Its model; and its finish, look and tile, packed as `draw_list.rs` says.
    @location(7) kind: vec2u,
}

struct SolidPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Where it is on its face: in metres, or for a spin mark from -1 to 1 around a round shape's X.
    @location(2) on_face: vec2f,
    @location(3) @interpolate(flat) color: vec4f,
    @location(4) @interpolate(flat) surface: vec3f,
    // Whether it has a grid and a spin mark, and its material's look.
    @location(5) @interpolate(flat) patterns: vec3f,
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
    let shape = instance.kind.x % SHAPES;
    let is_round = shape == BALL || shape == CYLINDER;
    let is_cap = shape == CYLINDER && abs(normal.x) > 0.5;
    let finish = instance.kind.y & 15u;
    let look = (instance.kind.y >> 4u) & 0xfffu;
    let has_grid = finish == RULED && look == 0u && min(face_size.x, face_size.y) >= GRID_FROM && (is_cap || !is_round);
    let has_mark = finish == WHEEL && is_round && !has_grid;
    // A kerb's stripes go along its longer side.
    let on_face = along_face(corner * instance.size, normal);
    let in_metres = select(on_face, on_face.yx, look == KERB && face_size.x > face_size.y);
    return SolidPoint(
        frame.to_clip * vec4f(position, 1.0),
        position,
        rotate(instance.rotation, normal),
        select(in_metres, corner.zy * 2.0, has_mark),
        instance.color,
        instance.surface,
        vec3f(f32(has_grid), f32(has_mark), select(f32(look), 0.0, has_mark)),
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

@fragment
fn solid_fragment(point: SolidPoint) -> @location(0) vec4f {
    let pixel = fwidth(point.on_face);
    let is_dark = dot(point.color.rgb, vec3f(0.3, 0.6, 0.1)) < 0.12;
    let blur = footprint(point.on_face);
    var albedo = point.color.rgb;
    if point.patterns.z > 0.0 {
        let look = u32(point.patterns.z);
        albedo = grained(with_lines(albedo, look, point.on_face, pixel), GRAINS[look], point.on_face, blur);
    }
    albedo = mix(albedo, albedo * select(0.8, 1.5, is_dark) + 0.003, grid(point.on_face, pixel) * point.patterns.x);
    albedo = mix(albedo, select(albedo * 0.45, albedo + 0.4, is_dark), spin_mark(point.on_face, pixel) * point.patterns.y);

    let distance = length(point.position);
    let ray = point.position / distance;
    let normal = normalize(point.normal);
    let light = shade(Surface(albedo, normal, point.surface.x, point.surface.y), point.position, normal, ray);
    return vec4f(through_fog(light + albedo * point.surface.z, ray, distance), point.color.a);
}

