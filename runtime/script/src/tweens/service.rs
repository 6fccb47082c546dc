//! `TweenService`.

use glam::{DVec3, Quat, Vec2, Vec3};
use skidpad_core::{CFrame, Class, Range, TICK_SECONDS, Type, Value};

use super::info::{direction_at, easing_at};
use crate::library::{Builtin, Call, builtin};
use crate::luau::{Kind, Outcome, Reply};

pub static TWEEN_SERVICE: &[Builtin] = &[
    builtin(
        "Create",
        "(instance: Instance, info: TweenInfo, goals: { [string]: any }) -> Tween",
        "Like `tween`, but it waits for `Play`.",
        |call| {
            let (target, info) = (call.instance(2, Class::Instance)?, call.userdata(3, "a TweenInfo")?);
            call.give_key(call.runtime.new_tween(call.stack, target, 4, info)?)
        },
    ),
    builtin(
        "GetValue",
        "(share: number, style: EnumItem | string, direction: EnumItem | string) -> number",
        "A point on an easing curve.",
        |call| call.give(easing_at(call, 3)?.at(direction_at(call, 4)?, call.number(2)?)),
    ),
    builtin(
        "SmoothDamp",
        "(current: any, target: any, velocity: any, smoothTime: number, maxSpeed: number?, dt: number?) -> (any, any)",
        "One step of a critically damped spring, for numbers, Vector2, Vector3 and CFrame. Returns the value and its velocity.",
        smooth_damp,
    ),
];

fn smooth_damp(call: Call) -> Outcome {
    let amount =
        |index, ty| call.runtime.argument(call.stack, index, ty).map_err(|why| format!("argument {} {why}", index - 1));
    let or = |value: Value, default: f64| value.get().unwrap_or(default);
    let time = or(amount(5, &Type::Number(Range::NOT_NEGATIVE))?, 0.0).max(1e-4);
    let reach = or(amount(6, &Type::Optional(&Type::Number(Range::CEILING)))?, f64::INFINITY) * time;
    let dt = or(amount(7, &Type::Optional(&Type::Number(Range::NOT_NEGATIVE)))?, TICK_SECONDS);
    let step = |current: DVec3, target: DVec3, velocity: DVec3| {
        let (offset, rate) = (current - target, 2.0 / time);
        let offset = if offset.length() > reach { offset.normalize() * reach } else { offset };
        let (drift, fade) = ((velocity + offset * rate) * dt, (-rate * dt).exp());
        [current - offset + (offset + drift) * fade, (velocity - drift * rate) * fade]
    };
    let of_vectors = |[a, b, c]: [Vec3; 3]| step(a.into(), b.into(), c.into()).map(|result| result.as_vec3());
    match call.stack.kind(2) {
        Kind::Number => call.give_all(
            step(DVec3::X * call.number(2)?, DVec3::X * call.number(3)?, DVec3::X * call.number(4)?)
                .map(|result| result.x),
        ),
        Kind::Vector => call.give_all(of_vectors([call.vector(2)?, call.vector(3)?, call.vector(4)?])),
        _ if call.stack.userdata::<Vec2>(2).is_some() => {
            let results =
                of_vectors([call.vector2(2)?, call.vector2(3)?, call.vector2(4)?].map(|flat| flat.extend(0.0)));
            results.into_iter().for_each(|result| call.stack.push_userdata(result.truncate()));
            Ok(Reply::Values(2))
        }
        _ => {
            let (current, target, velocity) =
                (call.userdata::<CFrame>(2, "a number, Vector2, Vector3 or CFrame")?, call.frame(3)?, call.frame(4)?);
            let [position, speed] = of_vectors([current.position, target.position, velocity.position]);
            // A rotation can hold no more than half a turn, so the spin is kept for each tick.
            let axis = |rotation: Quat| (rotation * rotation.w.signum()).to_scaled_axis();
            let per_tick = TICK_SECONDS as f32;
            let [turn, spin] = of_vectors([
                axis(current.rotation * { target.rotation }.conjugate()),
                Vec3::ZERO,
                axis(velocity.rotation) / per_tick,
            ]);
            call.give_all([
                CFrame::new(position, (Quat::from_scaled_axis(turn) * target.rotation).normalize()),
                CFrame::new(speed, Quat::from_scaled_axis(spin * per_tick)),
            ])
        }
    }
}
