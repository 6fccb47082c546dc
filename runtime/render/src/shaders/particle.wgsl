@group(3) @binding(1) var particle_sampler: sampler;
@group(3) @binding(2) var particle_picture: texture_2d<f32>;

// `particles.rs` says what is in these.
struct Particle {
    @location(0) origin: vec4f,
    @location(1) velocity: vec4f,
    @location(2) acceleration: vec4f,
    @location(3) looks: vec4f,
    @location(4) first_color: vec4f,
    @location(5) last_color: vec4f,
    @location(6) manner: vec4f,
}

struct ParticlePoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // From -1 to 1 across and up it.
    @location(1) on_quad: vec2f,
    @location(2) color: vec4f,
    @location(3) @interpolate(flat) manner: vec3f,
    // Its turn, and the metres in front of a surface over which it fades in.
    @location(4) @interpolate(flat) extras: vec2f,
}

@vertex
fn particle_vertex(@builtin(vertex_index) index: u32, particle: Particle) -> ParticlePoint {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    var age = frame.air.seconds - particle.origin.w;
    var position: vec3f;
    var size = 0.0;
    var nearness = 1.0;
    var sun = 1.0;
    if particle.manner.y > 0.5 {
        let newer = select(particle.origin.xyz, particle.velocity.xyz, corner.x > 0.0);
        let older = select(particle.acceleration.xyz, particle.looks.xyz, corner.x > 0.0);
        // The newest stretch grows with what leaves it.
        let laid = particle.origin.w - particle.acceleration.w;
        position = mix(older, newer, saturate(1.0 + age / laid) * f32(corner.y > 0.0)) - frame.eye.xyz;
        age = max(age + laid * f32(corner.y < 0.0), 0.0);
    } else {
        let drag = max(particle.acceleration.w, 0.01);
        let left = exp(-drag * age);
        // The closed form loses its digits when the drag has hardly acted.
        let is_slight = drag * age < 0.05;
        let coasted = select((1.0 - left) / drag, age * (1.0 - drag * age / 2.0), is_slight);
        let fallen = select((age - coasted) / drag, age * age / 2.0 * (1.0 - drag * age / 3.0), is_slight);
        let middle = particle.origin.xyz - frame.eye.xyz + particle.velocity.xyz * coasted + particle.acceleration.xyz * fallen;
        let streak = (particle.velocity.xyz * left + particle.acceleration.xyz * coasted) * particle.looks.z;
        size = mix(particle.looks.x, particle.looks.y, saturate(age / particle.velocity.w)) * f32(age >= 0.0);
        let ray = normalize(middle);
        let camera_up = normalize((frame.to_ray * vec4f(0.0, 1.0, 0.0, 0.0)).xyz);
        let seen_streak = streak - ray * dot(streak, ray);
        let right = normalize(cross(ray, select(camera_up, seen_streak, length(seen_streak) > 1e-4)));
        let along = cross(right, ray) * (size + length(seen_streak) * f32(age >= 0.0));
        position = middle + (right * size * corner.x + along * corner.y) / 2.0;
        // One that is about to fill the screen fades, and costs nothing once it has.
        nearness = saturate(length(middle) / max(size, 0.01) - 0.6);
        position = select(position, middle, nearness == 0.0);
        sun = 0.35 + 0.65 * sunlit(middle, vec3f(0.0, 1.0, 0.0));
    }
    let color = mix(particle.first_color, particle.last_color, saturate(age / particle.velocity.w));
    let daylight = 0.6 * frame.air.from_above + 0.4 * frame.air.from_below + frame.air.sunlight * sun * 0.7;
    let light = color.rgb * mix(daylight, vec3f(1.6), particle.manner.x);
    let cover = color.a * nearness * f32(age < particle.velocity.w);
    let extras = vec2f(particle.looks.w, max(0.3 * size, 0.01));
    return ParticlePoint(frame.to_clip * vec4f(position, 1.0), position, corner, vec4f(light, cover), particle.manner.xyz, extras);
}

@fragment
fn particle_fragment(point: ParticlePoint) -> @location(0) vec4f {
    var picture = textureSample(particle_picture, particle_sampler, clamp(point.on_quad * vec2f(0.5, -0.5) + 0.5, vec2f(0.004), vec2f(0.996)));
    if point.manner.y < 0.5 && point.manner.z < 0.5 {
        let lumps = noise(point.on_quad * 1.7 + point.extras.x * vec2f(13.0, 29.0));
        let body = saturate(1.0 - dot(point.on_quad, point.on_quad));
        picture = vec4f(vec3f(0.9 + 0.1 * point.on_quad.y), saturate(body * body * (0.6 + 1.1 * lumps)));
    }
    let distance = length(point.position);
    // Depths are inverse distances. It thins out where it meets a surface, so that no edge shows.
    let gap = distance * (point.clip.z / max(textureLoad(behind, vec2i(point.clip.xy), 0).x, 1e-12) - 1.0);
    let cover = point.color.a * picture.a * saturate(gap / point.extras.y);
    let shown = through_fog(point.color.rgb * picture.rgb, point.position / distance, distance);
    return vec4f(shown * cover, cover * (1.0 - point.manner.x));
}
