//! Terrain, Roads and materials on a client.

use glam::Vec2;
use skidpad_engine::Engine;

use super::{Party, find};

/// The height and the grip at some points, and the road's length.
fn survey(engine: &Engine) -> (Vec<(f32, f32)>, f32) {
    let (tree, landscape) = (engine.tree(), engine.landscape());
    let field = landscape.terrain(find(&tree, "Terrain")).unwrap();
    let spots = (-20..20).map(|step| field.surface(Vec2::new(step as f32 * 9.7, 60.0)).unwrap());
    (
        spots.map(|(height, _, material)| (height, material.grip)).collect(),
        landscape.road(find(&tree, "Road")).unwrap().length,
    )
}

#[test]
fn a_client_has_the_same_ground_when_it_joins_and_after_each_change() {
    let main = "game:add('Material', { name = 'oil', grip = 0.2 })
        world:add('Terrain'):generate() world.Terrain:paint(vec3(-100, 0, 60), 30, 'oil')
        world:add('Road', { track = 'res://lap.csv' })";
    let mut party = Party::new(main, &[("lap.csv", "0,0\n90,-40\n120,-200\n")]);
    party.join("Ada");
    let mut seen = vec![survey(&party.host.engine)];
    assert_eq!(survey(&party.guests[0].engine), seen[0]);
    for change in [
        "world.Terrain:raise(vec3(0, 0, 60), 40, 6) world.Terrain:paint(vec3(0, 0, 60), 20, 'ice')",
        "world.Road.position += vec3(15, 0, 0)",
        "game.oil.grip = 0.4",
        "world.Terrain.sculpted = nil",
        "world.Terrain.cellSize = 3 world.Terrain:fill(function(x) return x / 50 end)",
    ] {
        party.run(change);
        party.tick(90);
        let now = survey(&party.host.engine);
        assert!(!seen.contains(&now), "{change} changed nothing");
        assert_eq!(survey(&party.guests[0].engine), now, "{change}");
        seen.push(now);
    }
    party.join("Bo");
    assert_eq!(survey(&party.guests[1].engine), survey(&party.host.engine));
    party.expect_quiet();
}
