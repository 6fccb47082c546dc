struct Material {
    emission: vec3f,
    cutoff: f32,
    roughness: f32,
    metallic: f32,
    is_blended: f32,
    has_bumps: f32,
}

@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var picture_sampler: sampler;
@group(2) @binding(2) var color_picture: texture_2d<f32>;
@group(2) @binding(3) var emission_picture: texture_2d<f32>;
@group(2) @binding(4) var finish_picture: texture_2d<f32>;
@group(2) @binding(5) var bump_picture: texture_2d<f32>;

struct MeshPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    // Roughness, metal, emission, and how solid the part is.
    @location(4) @interpolate(flat) surface: vec4f,
}

@vertex
fn mesh_vertex(
    @location(0) corner: vec3f,
    @location(1) normal: vec3f,
    @location(8) uv: vec2f,
    @location(9) color: vec4f,
    instance: Instance,
) -> MeshPoint {
    let position = place(corner, instance);
    let stretched = normal / instance.size;
    let tile = bitcast<f32>(instance.kind.y & 0xffff0000u);
    // From a corner, and upright and unmirrored on the sides.
    let facing = abs(stretched);
    let is_side = facing.y < max(facing.x, facing.z);
    let way = select(vec2f(1.0), vec2f(sign(select(normal.z, -normal.x, facing.x > facing.z)), -1.0), is_side);
    let tiled = (along_face(corner * instance.size, stretched) * way + 0.5 * along_face(instance.size, stretched)) / max(tile, 1e-6);
    return MeshPoint(
        frame.to_clip * vec4f(position, 1.0),
        position,
        rotate(instance.rotation, stretched / max(length(stretched), 1e-20)),
        select(uv, tiled, tile > 0.0),
        color * vec4f(instance.color.rgb, 1.0),
        vec4f(instance.surface, instance.color.a),
    );
}

@fragment
fn masked_shadow_fragment(point: MeshPoint) {
    if textureSample(color_picture, picture_sampler, point.uv).a * point.color.a < material.cutoff {
        discard;
    }
}

// The directions of the picture's axes come from how its coordinates change across the screen.
fn bumped(point: MeshPoint, normal: vec3f) -> vec3f {
    let bump = textureSample(bump_picture, picture_sampler, point.uv).xyz * 2.0 - 1.0;
    let across = cross(dpdy(point.position), normal);
    let down = cross(normal, dpdx(point.position));
    let u = across * dpdx(point.uv.x) + down * dpdy(point.uv.x);
    let v = across * dpdx(point.uv.y) + down * dpdy(point.uv.y);
    let scale = sign(dot(across, dpdx(point.position))) * inverseSqrt(max(max(dot(u, u), dot(v, v)), 1e-30));
    return normalize(mix(normal, (u * bump.x - v * bump.y) * scale + normal * max(bump.z, 0.01), material.has_bumps));
}

@fragment
fn mesh_fragment(point: MeshPoint, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let color = point.color * textureSample(color_picture, picture_sampler, point.uv);
    let finish = textureSample(finish_picture, picture_sampler, point.uv).gb * point.surface.xy;
    let glow = material.emission * textureSample(emission_picture, picture_sampler, point.uv).rgb;
    let facet = normalize(cross(dpdy(point.position), dpdx(point.position)));
    let given = point.normal * select(-1.0, 1.0, is_front);
    let flat = normalize(select(facet, given, dot(given, given) > 1e-4));
    let surface = Surface(color.rgb, bumped(point, flat), saturate(finish.x * material.roughness), saturate(finish.y * material.metallic));
    if color.a < material.cutoff {
        discard;
    }
    let distance = length(point.position);
    let ray = point.position / distance;
    let light = shade(surface, point.position, flat, ray) + glow + color.rgb * point.surface.z;
    return vec4f(through_fog(light, ray, distance), point.surface.w * mix(1.0, color.a, material.is_blended));
}

