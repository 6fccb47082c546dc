//! The sky, the lamps and the waves, from the world's instances.

use glam::Vec3;
use skidpad_core::classes::{Light, Lighting, SpotLight, Water};
use skidpad_core::waves::Waves;
use skidpad_core::{Census, Change, Class, InstanceId, Tree};
use skidpad_render::{DrawList, Lamp, Sky};

pub struct Lights([Census; 3]);

impl Lights {
    pub fn new(tree: &Tree) -> Self {
        Self([Class::Lighting, Class::Light, Class::Water].map(|class| Census::new(tree, class)))
    }

    pub fn note(&mut self, tree: &Tree, change: &Change) {
        self.0.iter_mut().for_each(|census| census.note(tree, change));
    }

    pub fn shine(&self, tree: &Tree, eye: Vec3, waves_of: &dyn Fn(InstanceId) -> Waves, list: &mut DrawList) {
        let [skies, lamps, waters] = &self.0;
        // How far outside each of its sides a point is.
        let outside = |water, point| {
            tree.world_frame(water).point_to_object_space(point).abs() - tree.get(water, Water::size) / 2.0
        };
        let mut seas = Vec::from_iter(waters.in_world(tree).map(|water| (water, waves_of(water))));
        seas.sort_by_key(|&(water, _)| outside(water, eye).max(Vec3::ZERO).length() as u32);
        let holds_eye = |(water, waves): &&(InstanceId, Waves)| {
            outside(*water, eye - Vec3::Y * waves.height_at(eye)).max_element() < 0.0
        };
        list.sky = skies.in_world(tree).last().map_or_else(Sky::default, |sky| Sky {
            time_of_day: tree.float(sky, Lighting::timeOfDay),
            brightness: tree.float(sky, Lighting::brightness),
            clouds: tree.float(sky, Lighting::clouds),
            fog_distance: tree.float(sky, Lighting::fogDistance),
            fog_tint: tree.get(sky, Lighting::fogColor),
            water: None,
        });
        list.sky.water = seas.iter().find(holds_eye).map(|&(water, _)| tree.get(water, Water::color));
        list.set_seas(seas.into_iter().map(|(water, waves)| ((water, 0), waves)));
        list.lamps = lamps.in_world(tree).filter_map(|light| lamp_of(tree, list, light)).collect();
    }
}

fn lamp_of(tree: &Tree, list: &DrawList, light: InstanceId) -> Option<Lamp> {
    let holder = tree.ancestor_of_class(light, Class::Spatial).filter(|_| tree.get(light, Light::enabled))?;
    // Where its part is drawn, which is between two ticks.
    let drawn = tree.ancestor_of_class(light, Class::Part).and_then(|part| {
        Some(list.frame((part, 0))? * tree.world_frame(part).to_object_space(tree.world_frame(holder)))
    });
    let frame = drawn.unwrap_or(tree.world_frame(holder));
    let half =
        (tree.class(light) == Class::SpotLight).then(|| tree.float(light, SpotLight::beamAngle).to_radians() / 2.0);
    let (bright_to, dark_from) = half.map_or((-2.0, -3.0), |half| ((half * 0.6).cos(), half.cos()));
    Some(Lamp {
        position: frame.position,
        range: tree.float(light, Light::range),
        light: Vec3::from(tree.get(light, Light::color).to_linear()) * tree.float(light, Light::brightness),
        bright_to,
        direction: frame.look(),
        dark_from,
    })
}
