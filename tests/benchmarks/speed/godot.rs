//! The scenes in Godot 3, where `godot3-server` is installed: its whole frame, with a script on every car.

use std::process::Command;

use glam::Vec3;
use serde_json::{Value, json};

use crate::scene::{GRAVITY, Scene, car, median};

/// Runs `scenes.gd` on a job, and returns its answer.
fn ask(job: Value) -> Option<Value> {
    let folder = tempfile::tempdir().unwrap();
    let settings = format!(
        "config_version=4\n[physics]\n3d/default_gravity={GRAVITY:?}\n3d/default_linear_damp=0.0\n3d/default_angular_damp=0.0\n"
    );
    for (name, text) in
        [("project.godot", settings.as_str()), ("scenes.gd", include_str!("scenes.gd")), ("job.json", &job.to_string())]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut godot = Command::new("godot3-server");
    let output = godot.args(["--fixed-fps", "60", "-s", "scenes.gd"]).current_dir(&folder).output().ok()?;
    let answer = std::fs::read(folder.path().join("answer.json"));
    Some(serde_json::from_slice(&answer.unwrap_or_else(|_| panic!("Godot failed: {output:?}"))).unwrap())
}

/// The median tick, in milliseconds.
pub fn tick(scene: Scene) -> Option<f64> {
    let (untimed, timed) = scene.ticks();
    let poses = Vec::from_iter(scene.poses().iter().map(|(at, turn)| json!([at.to_array(), turn.to_array()])));
    let car = matches!(scene, Scene::Cars(_)).then(|| {
        json!({
            "chassis": car::CHASSIS.to_array(), "height": car::HEIGHT, "mass": car::MASS, "radius": car::RADIUS,
            "width": car::WIDTH, "grip": car::GRIP, "speed": car::SPEED, "torque": car::TORQUE,
            "hubs": car::HUBS.map(|hub| hub.to_array()),
        })
    });
    let answer = ask(json!({ "poses": poses, "car": car, "ticks": untimed + timed }))?;
    let (mut times, bodies): (Vec<f64>, Vec<[[f32; 3]; 2]>) = serde_json::from_value(answer).unwrap();
    // Its solver presses the lowest boxes of a pile into the floor, but not through it.
    scene.check("Godot", &Vec::from_iter(bodies.into_iter().map(|body| body.map(Vec3::from).into())), -0.5);
    Some(median(times.split_off(untimed)))
}

/// Nanoseconds for GDScript to read a property, write one, and call a method.
pub fn accesses() -> Option<[f64; 3]> {
    Some(serde_json::from_value::<[Vec<f64>; 3]>(ask(json!({}))?).unwrap().map(median))
}
