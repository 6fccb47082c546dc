// The glow around a low sun.
fn afterglow(ray: vec3f) -> vec3f {
    let towards = max(dot(ray, frame.air.sun), 0.0);
    return frame.air.sunlight * (frame.air.dusk * 0.5 * towards * towards * towards * towards);
}

fn sky_color(ray: vec3f) -> vec3f {
    let haze = 1.0 - max(ray.y, 0.0);
    let haze_squared = haze * haze;
    return mix(frame.air.zenith, frame.air.horizon + afterglow(ray), haze_squared * haze_squared);
}

fn through_fog(light: vec3f, ray: vec3f, distance: f32) -> vec3f {
    let fog = frame.air.fog + afterglow(ray) * (1.0 - frame.air.submerged);
    return encode(mix(fog, light, exp2(-distance / frame.air.fog_distance)));
}

fn with_clouds(sky: vec3f, ray: vec3f) -> vec3f {
    let at = ray.xz / (ray.y + 0.12) * 1.5 + frame.air.seconds * vec2f(0.012, 0.005);
    let lumps = noise(at);
    var density = 0.58 * lumps + 0.28 * noise(at * 2.3 + 7.0);
    if IS_FINE {
        density += 0.1 * noise(at * 5.1) + 0.04 * noise(at * 12.7);
    } else {
        density += 0.14 * noise(at * 5.1);
    }
    let thickness = density - mix(0.8, 0.1, frame.air.clouds);
    let cover = smoothstep(0.0, 0.18, thickness) * saturate(ray.y * 9.0) * saturate(frame.air.clouds * 20.0);
    return mix(sky, frame.air.from_above * 1.3 + frame.air.sunlight * (0.68 - 1.1 * clamp(thickness, 0.0, 0.5)), cover);
}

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
    let from_sun = 1.0 - dot(ray, frame.air.sun);
    let disc = 9.0 * (1.0 - smoothstep(0.0003, 0.0005, from_sun));
    let among_stars = ray.xz / (1.0 + abs(ray.y)) * 160.0;
    let star = step(0.992, scramble(floor(among_stars))) * saturate(1.0 - 3.0 * length(fract(among_stars) - 0.5));
    let sky = sky_color(ray) + frame.air.sunlight * (disc + 0.003 / (from_sun + 0.004)) + star * frame.air.night;
    let upwards = vec3f(ray.x, max(ray.y, 0.0), ray.z);
    // The fog is a layer, which is endless along the horizon.
    return vec4f(through_fog(with_clouds(sky, upwards), ray, 60.0 / (upwards.y + 1e-3)), 1.0);
}

