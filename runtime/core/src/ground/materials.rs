//! What the ground is made of: the built-in materials, and what Material instances add or change.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::classes::{Instance, Material as MaterialClass};
use crate::{Class, Color, InstanceId, Tree, did_you_mean};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Its place in [`Materials`].
    pub id: u16,
    pub grip: f32,
    /// Added to a Tyre's.
    pub rolling_resistance: f32,
    pub looseness: f32,
    /// The height of its bumps, in metres.
    pub bumpiness: f32,
    pub color: Color,
    /// The place in [`BUILT_IN`] of the one whose pattern it is drawn with.
    pub look: u8,
}

/// Each with its grip, rolling resistance, looseness and bumpiness, and its colour.
pub const BUILT_IN: [(&str, [f32; 4], [u8; 3]); 11] = [
    ("plain", [1.0, 0.0, 0.0, 0.0], [163, 163, 166]),
    ("tarmac", [1.0, 0.0, 0.0, 0.0], [72, 73, 78]),
    ("concrete", [0.95, 0.0, 0.0, 0.001], [178, 175, 166]),
    ("kerb", [0.9, 0.0, 0.0, 0.008], [200, 44, 38]),
    ("dirt", [0.7, 0.015, 0.6, 0.012], [134, 96, 62]),
    ("gravel", [0.65, 0.02, 1.0, 0.008], [168, 156, 136]),
    ("sand", [0.55, 0.1, 1.0, 0.01], [222, 194, 134]),
    ("grass", [0.5, 0.03, 0.4, 0.012], [92, 134, 58]),
    ("mud", [0.4, 0.09, 0.8, 0.015], [78, 56, 38]),
    ("snow", [0.3, 0.03, 0.8, 0.006], [236, 240, 246]),
    ("ice", [0.12, 0.0, 0.0, 0.0], [160, 204, 226]),
];

impl Material {
    pub const PLAIN: Self = Self::built_in(0);
    /// How a new material looks.
    const SPECKLED: u8 = 4;

    const fn built_in(place: usize) -> Self {
        let (_, [grip, rolling_resistance, looseness, bumpiness], [r, g, b]) = BUILT_IN[place];
        let color = Color::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0);
        Self { id: place as u16, grip, rolling_resistance, looseness, bumpiness, color, look: place as u8 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Materials(IndexMap<Arc<str>, Material, rustc_hash::FxBuildHasher>);

impl Default for Materials {
    fn default() -> Self {
        Self((0..BUILT_IN.len()).map(|place| (BUILT_IN[place].0.into(), Material::built_in(place))).collect())
    }
}

/// The built-in name that `name` is, in any letter case.
pub fn built_in_name(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().map(|(own, ..)| *own).find(|own| own.eq_ignore_ascii_case(name))
}

impl Materials {
    /// With those Material instances. Of two with one name, the later has the last word.
    pub fn of(tree: &Tree, instances: impl IntoIterator<Item = InstanceId>) -> Self {
        let mut all = Self::default();
        for id in instances.into_iter().take(usize::from(u16::MAX) - BUILT_IN.len()) {
            let name = built_in_name(tree.name(id)).map_or_else(|| tree.get(id, Instance::name), Into::into);
            let new = Material { id: all.0.len() as u16, look: Material::SPECKLED, ..Material::PLAIN };
            let own = all.0.entry(name).or_insert(new);
            for (number, property) in [
                (&mut own.grip, MaterialClass::grip),
                (&mut own.rolling_resistance, MaterialClass::rollingResistance),
                (&mut own.looseness, MaterialClass::looseness),
                (&mut own.bumpiness, MaterialClass::bumpiness),
            ] {
                *number = tree.get(id, property).map_or(*number, |given| given as f32);
            }
            own.color = tree.get(id, MaterialClass::color).unwrap_or(own.color);
        }
        all
    }

    /// It searches the whole game.
    pub fn in_game(tree: &Tree) -> Self {
        Self::of(tree, tree.descendants(tree.game()).filter(|&id| tree.class(id) == Class::Material))
    }

    pub fn find(&self, name: &str) -> Option<Material> {
        self.0.get(name).or_else(|| self.0.get(built_in_name(name)?)).copied()
    }

    /// A name that is not known counts as plain.
    #[inline]
    pub fn get(&self, name: &str) -> Material {
        if name == "plain" { self.0[0] } else { self.find(name).unwrap_or(self.0[0]) }
    }

    pub fn name(&self, id: u16) -> Arc<str> {
        self.0.get_index(id.into()).map_or_else(|| "plain".into(), |(name, _)| name.clone())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &Material)> {
        self.0.iter()
    }

    /// The rest of a sentence, for a name that is not known.
    pub fn refusal(&self, name: &str) -> String {
        let shown = String::from_iter(name.chars().take(60));
        match did_you_mean(name, self.0.keys().map(|name| &**name)) {
            hint if hint.is_empty() => {
                let known = Vec::from_iter(self.0.keys().take(30).map(|name| &**name)).join(", ");
                format!("expects a material, and there is no \"{shown}\"; there are {known}")
            }
            hint => format!("expects a material, and there is no \"{shown}\"{hint}"),
        }
    }
}
