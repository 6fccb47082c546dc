@group(2) @binding(0) var behind: DepthTexture;

@fragment
fn depth_copy_fragment(point: SkyPoint) -> @builtin(frag_depth) f32 {
    return textureLoad(behind, vec2i(point.clip.xy), 0).x;
}

// Half of what lies behind is hidden by this many metres of water.
const CLARITY = 2.2;

// The slope of one train of waves, which flattens before it would shimmer.
fn wave(at: vec2f, way: vec2f, pixel: f32) -> vec2f {
    let number = length(way);
    let speed = 2.2 * sqrt(number);
    return way / number * cos(dot(at, way) - speed * frame.air.seconds) * saturate(1.0 - pixel * number * 0.5);
}

// The slope along X and Z, the height, and how sharply it crests, of the waves that steps of that many metres can show.
fn heave(sea: u32, at: vec2f, step: f32) -> vec4f {
    var sum = vec4f(0.0);
    for (var index = 0u; index < frame.seas[sea].count; index++) {
        let wave = frame.seas[sea].waves[index];
        let closeness = length(wave.xy);
        let amplitude = wave.z * saturate(2.0 - step * closeness * 0.8);
        let phase = dot(wave.xy, at) + wave.w;
        sum += amplitude * vec4f(wave.xy * cos(phase), vec2f(1.0, closeness) * sin(phase));
    }
    return sum;
}

struct WaterPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) color: vec4f,
    // From 1, or 0 for calm water.
    @location(3) @interpolate(flat) sea: u32,
    // Over 0 on the sides of a sea.
    @location(4) lowness: f32,
}

@vertex
fn water_vertex(@location(0) corner: vec3f, @location(1) normal: vec3f, instance: Instance) -> WaterPoint {
    // One with waves shrinks to nothing here.
    let position = place(corner * f32(instance.surface.x == 0.0), instance);
    return WaterPoint(frame.to_clip * vec4f(position, 1.0), position, rotate(instance.rotation, normal), instance.color, 0u, 0.0);
}

@vertex
fn sea_vertex(@location(0) node: vec4f, instance: Instance) -> WaterPoint {
    let sea = u32(instance.surface.x) - 1u;
    let wavelength = frame.seas[sea].length;
    let half = instance.size / 2.0;
    let eye = rotate(instance.rotation * vec4f(-1.0, -1.0, -1.0, 1.0), frame.eye.xyz - instance.position);
    let across = clamp(clamp(eye.xz, -half.xz, half.xz) + node.xy * wavelength, -half.xz, half.xz);
    var position = rotate(instance.rotation, vec3f(across.x, mix(half.y, -half.y, node.w), across.y) - eye);
    position.y += heave(sea, position.xz, node.z * wavelength).z * (1.0 - node.w);
    let up = rotate(instance.rotation, vec3f(0.0, 1.0, 0.0));
    return WaterPoint(frame.to_clip * vec4f(position, 1.0), position, up, instance.color, sea + 1u, node.w);
}

@fragment
fn water_fragment(point: WaterPoint) -> @location(0) vec4f {
    let distance = length(point.position);
    let ray = point.position / distance;
    let level = point.position.xz + frame.eye.xz;
    let pixel = length(fwidth(point.position.xz));
    // Bent, so that the crests do not line up.
    let at = level + 2.2 * sin(level.yx * vec2f(0.19, 0.13)) + 0.5 * sin(level.yx * vec2f(0.71, 0.93));
    let swell = wave(at, vec2f(0.33, 0.21), pixel) + wave(at, vec2f(-0.45, 0.76), pixel);
    let chop = wave(at, vec2f(1.9, -0.7), pixel) + wave(at, vec2f(1.1, 3.3), pixel) + wave(at, vec2f(-5.3, -2.6), pixel);
    let slope = 0.035 * swell + 0.03 * chop;
    var tilt = slope;
    var crest = 0.0;
    var whitecap = 0.0;
    if point.sea > 0u && point.lowness == 0.0 {
        let waves = heave(point.sea - 1u, point.position.xz, 2.0 * pixel);
        let grain = 9.0 / frame.seas[point.sea - 1u].length;
        let lace = 0.5 * noise(at * grain) + 0.3 * noise(level * grain * 3.1) + 0.2 * noise(level * grain * 9.7);
        tilt -= 1.5 * waves.xy;
        crest = waves.z / frame.seas[point.sea - 1u].reach;
        // Only steep waves break, and only at the top.
        whitecap = (0.35 + 0.6 * noise(level * grain * 17.0)) * smoothstep(0.0, 0.35, min(waves.w * 5.0, crest + 0.15) + 0.9 * lace - 1.1);
    }
    let normal = normalize(point.normal + vec3f(tilt.x, 0.0, tilt.y));

    // Depths are inverse distances.
    let thickness = min(distance * (point.clip.z / max(textureLoad(behind, vec2i(point.clip.xy), 0).x, 1e-12) - 1.0), 1e3);
    let murk = 1.0 - exp2(-max(thickness, 0.0) / CLARITY);
    let depth = thickness * abs(dot(ray, point.normal));
    let lapping = 0.13 + 0.06 * sin(frame.air.seconds * 1.3 + at.x * 0.6 + at.y * 0.4) + slope.x;
    let foam = max(whitecap, 0.7 * (1.0 - smoothstep(0.4 * lapping, lapping + 0.08, depth)));

    let sun = sunlit(point.position, point.normal);
    let daylight = frame.air.from_above + frame.air.sunlight * sun * max(dot(normal, frame.air.sun), 0.0);
    let shallows = point.color.rgb * vec3f(1.0, 1.7, 1.15) + vec3f(0.0, 0.08, 0.05);
    // Light comes through a crest, and not into a trough.
    let body = mix(shallows, point.color.rgb * 0.8, saturate(depth / 5.0) - 0.4 * max(crest, 0.0)) * (1.0 + 0.3 * crest) * daylight;
    let mirrored = reflect(ray, normal);
    let mirror = 0.02 + 0.6 * fifth_power(1.0 - abs(dot(ray, normal)));
    let surface = Surface(point.color.rgb * 0.2, normal, 0.16 + min(pixel * 0.1, 0.2), 0.0);
    let glints = frame.air.sunlight * sun * reflected(surface, ray, frame.air.sun) + from_lamps(surface, point.position, ray);
    let light = mix(body, sky_color(vec3f(mirrored.x, abs(mirrored.y), mirrored.z)), mirror) + glints;
    let cover = mix(mix(0.2, 1.0, murk), 1.0, max(mirror, foam));
    return vec4f(through_fog(mix(light, daylight * 0.85, foam), ray, distance), cover * point.color.a);
}

