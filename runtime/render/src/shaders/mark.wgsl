struct MarkPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // From -1 to 1 across and along it.
    @location(1) on_mark: vec2f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) is_foam: f32,
}

@vertex
fn mark_vertex(@location(0) corner: vec3f, instance: Instance) -> MarkPoint {
    let age = saturate((frame.air.seconds - instance.surface.x) / instance.surface.y);
    let widened = corner * vec3f(1.0 + age * instance.surface.z / instance.size.x, 1.0, 1.0);
    // One that has faded, or is yet to be made while the world is looked back at, shrinks to nothing.
    var position = place(widened * f32(age < 1.0 && frame.air.seconds >= instance.surface.x), instance);
    // Foam rides the nearest sea.
    if instance.surface.z > 0.0 && abs(position.y - frame.seas[0].level) < frame.seas[0].reach + 0.1 {
        position.y = frame.seas[0].level + heave(0u, position.xz, 0.0).z + 0.012;
    }
    let color = vec4f(instance.color.rgb, instance.color.a * (1.0 - age));
    return MarkPoint(frame.to_clip * vec4f(position, 1.0), position, corner.xz * 2.0, color, f32(instance.surface.z > 0.0));
}

@fragment
fn mark_fragment(point: MarkPoint) -> @location(0) vec4f {
    let distance = length(point.position);
    let edges = 1.0 - point.on_mark * point.on_mark;
    let froth = edges.x * edges.y * (0.3 + 0.7 * noise((point.position.xz + frame.eye.xz) * 4.0));
    let light = point.color.rgb * (frame.air.from_above + frame.air.sunlight * frame.air.sun.y * sunlit(point.position, vec3f(0.0, 1.0, 0.0)));
    let cover = mix(saturate(edges.x * 2.5), froth, point.is_foam);
    return vec4f(through_fog(light, point.position / distance, distance), point.color.a * cover);
}
