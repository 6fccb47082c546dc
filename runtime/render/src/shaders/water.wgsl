@group(2) @binding(0) var behind: DepthTexture;

// Half of what lies behind is hidden by this many metres of water.
const CLARITY = 2.2;

// The slope of one train of waves, which flattens before it would shimmer.
fn wave(at: vec2f, way: vec2f, pixel: f32) -> vec2f {
    let number = length(way);
    let speed = 2.2 * sqrt(number);
    return way / number * cos(dot(at, way) - speed * frame.air.seconds) * saturate(1.0 - pixel * number * 0.5);
}

@fragment
fn water_fragment(point: SolidPoint) -> @location(0) vec4f {
    let distance = length(point.position);
    let ray = point.position / distance;
    let level = point.position.xz + frame.eye.xz;
    let pixel = length(fwidth(point.position.xz));
    // Bent, so that the crests do not line up.
    let at = level + 2.2 * sin(level.yx * vec2f(0.19, 0.13)) + 0.5 * sin(level.yx * vec2f(0.71, 0.93));
    let swell = wave(at, vec2f(0.33, 0.21), pixel) + wave(at, vec2f(-0.45, 0.76), pixel);
    let chop = wave(at, vec2f(1.9, -0.7), pixel) + wave(at, vec2f(1.1, 3.3), pixel) + wave(at, vec2f(-5.3, -2.6), pixel);
    let slope = 0.035 * swell + 0.03 * chop;
    let normal = normalize(point.normal + vec3f(slope.x, 0.0, slope.y));

    // Depths are inverse distances.
    let thickness = min(distance * (point.clip.z / max(textureLoad(behind, vec2i(point.clip.xy), 0).x, 1e-12) - 1.0), 1e3);
    let murk = 1.0 - exp2(-max(thickness, 0.0) / CLARITY);
    let depth = thickness * abs(dot(ray, point.normal));
    let lapping = 0.13 + 0.06 * sin(frame.air.seconds * 1.3 + at.x * 0.6 + at.y * 0.4) + slope.x;
    let foam = 0.7 * (1.0 - smoothstep(0.4 * lapping, lapping + 0.08, depth));

    let sun = sunlit(point.position, point.normal);
    let daylight = frame.air.from_above + frame.air.sunlight * sun * max(dot(normal, frame.air.sun), 0.0);
    let shallows = point.color.rgb * vec3f(1.0, 1.7, 1.15) + vec3f(0.0, 0.08, 0.05);
    let body = mix(shallows, point.color.rgb * 0.8, saturate(depth / 5.0)) * daylight;
    let mirrored = reflect(ray, normal);
    let mirror = 0.02 + 0.6 * fifth_power(1.0 - abs(dot(ray, normal)));
    let surface = Surface(point.color.rgb * 0.2, normal, 0.16 + min(pixel * 0.1, 0.2), 0.0);
    let glints = frame.air.sunlight * sun * reflected(surface, ray, frame.air.sun) + from_lamps(surface, point.position, ray);
    let light = mix(body, sky_color(vec3f(mirrored.x, abs(mirrored.y), mirrored.z)), mirror) + glints;
    let cover = mix(mix(0.2, 1.0, murk), 1.0, max(mirror, foam));
    return vec4f(through_fog(mix(light, daylight * 0.85, foam), ray, distance), cover * point.color.a);
}

