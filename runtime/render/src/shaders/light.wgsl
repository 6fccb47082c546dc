@group(1) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

struct Surface {
    albedo: vec3f,
    normal: vec3f,
    roughness: f32,
    metallic: f32,
}

fn in_cascade(index: i32, position: vec3f, normal: vec3f) -> vec3f {
    // Lifting the point off the surface keeps it from shading itself.
    return (frame.cascades[index] * vec4f(position + normal * frame.texels[index] * select(1.8, 2.6, IS_FINE), 1.0)).xyz;
}

fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    let near = in_cascade(0, position, normal);
    let middle = in_cascade(1, position, normal);
    let is_near = max(abs(near.x), abs(near.y)) < 0.98;
    let is_middle = max(abs(middle.x), abs(middle.y)) < 0.98;
    let point = select(select(in_cascade(2, position, normal), middle, is_middle), near, is_near);
    let index = select(select(2, 1, is_middle), 0, is_near);
    let at = point.xy * vec2f(0.5, -0.5) + 0.5;
    var lit = 0.0;
    if IS_FINE {
        let reach = 0.7 / f32(textureDimensions(shadow_maps).x);
        for (var tap = 0; tap < 4; tap++) {
            let offset = (vec2f(f32(tap & 1), f32(tap >> 1u)) * 2.0 - 1.0) * reach;
            lit += 0.25 * textureSampleCompareLevel(shadow_maps, shadow_sampler, at + offset, index, point.z - 4e-6);
        }
    } else {
        lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, at, index, point.z - 4e-6);
    }
    let fade = select(smoothstep(0.8, 1.0, max(abs(point.x), abs(point.y))), 0.0, is_middle);
    return mix(lit, 1.0, fade);
}

// How much a surface mirrors when seen head on.
fn sheen(surface: Surface) -> vec3f {
    return mix(vec3f(0.04), surface.albedo, surface.metallic);
}

// The share of a light that reaches the eye: Lambert, and GGX with Smith's and Schlick's approximations.
fn reflected(surface: Surface, ray: vec3f, to_light: vec3f) -> vec3f {
    let halfway = normalize(to_light - ray + 1e-6);
    let lit = saturate(dot(surface.normal, to_light));
    let seen = saturate(-dot(surface.normal, ray));
    let aligned = saturate(dot(surface.normal, halfway));
    let width = max(surface.roughness * surface.roughness, 0.01);
    let peak = width / (aligned * aligned * (width * width - 1.0) + 1.0);
    let unshadowed = 0.5 / (mix(2.0 * lit * seen, lit + seen, width) + 1e-4);
    let mirror = mix(sheen(surface), vec3f(1.0), fifth_power(1.0 - saturate(dot(to_light, halfway))));
    return (surface.albedo * (1.0 - surface.metallic) + mirror * (peak * peak * unshadowed)) * lit;
}

fn fifth_power(value: f32) -> f32 {
    return value * value * value * value * value;
}

fn from_lamps(surface: Surface, position: vec3f, ray: vec3f) -> vec3f {
    var light = vec3f(0.0);
    for (var index = 0u; index < frame.air.lamp_count; index++) {
        let lamp = frame.lamps[index];
        let offset = (lamp.position - position) / lamp.range;
        let reach = dot(offset, offset);
        let to_light = offset * inverseSqrt(reach + 1e-9);
        let beam = smoothstep(lamp.dark_from, lamp.bright_to, -dot(to_light, lamp.direction));
        // The inverse square, softened close up and brought to 0 at its range.
        let edge = saturate(1.0 - reach * reach);
        light += lamp.light * reflected(surface, ray, to_light) * (beam * edge * edge * 0.0825 / (reach + 0.02));
    }
    return light;
}

fn ambient(way: vec3f) -> vec3f {
    return mix(frame.air.from_below, frame.air.from_above, way.y * 0.5 + 0.5);
}

// `flat` is the normal without bumps.
fn shade(surface: Surface, position: vec3f, flat: vec3f, ray: vec3f) -> vec3f {
    let mirrored = reflect(ray, surface.normal);
    let edge = 0.02 + surface.roughness * 0.7;
    let sharp = mix(frame.air.from_below, sky_color(mirrored), smoothstep(-edge, edge, mirrored.y));
    let polish = 1.0 - surface.roughness;
    let grazing = fifth_power(1.0 - saturate(-dot(surface.normal, ray))) * polish * polish;
    let around = mix(sharp, ambient(mirrored) * 1.3, surface.roughness) * mix(sheen(surface), vec3f(1.0), grazing);
    let sun = frame.air.sunlight * reflected(surface, ray, frame.air.sun) * sunlit(position, flat);
    return surface.albedo * (1.0 - surface.metallic) * ambient(surface.normal) + around + sun + from_lamps(surface, position, ray);
}

