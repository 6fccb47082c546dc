//! `Enum.Material`, and the material that each of its items is here.

#[rustfmt::skip]
pub const MATERIALS: &[(&str, u16)] = &[
    ("Plastic", 256), ("SmoothPlastic", 272), ("Neon", 288), ("Wood", 512), ("WoodPlanks", 528), ("Marble", 784),
    ("Basalt", 788), ("Slate", 800), ("CrackedLava", 804), ("Concrete", 816), ("Limestone", 820), ("Granite", 832),
    ("Pavement", 836), ("Brick", 848), ("Pebble", 864), ("Cobblestone", 880), ("Rock", 896), ("Sandstone", 912),
    ("CorrodedMetal", 1040), ("DiamondPlate", 1056), ("Foil", 1072), ("Metal", 1088), ("Grass", 1280), ("LeafyGrass", 1284),
    ("Sand", 1296), ("Fabric", 1312), ("Snow", 1328), ("Mud", 1344), ("Ground", 1360), ("Asphalt", 1376), ("Salt", 1392),
    ("Ice", 1536), ("Glacier", 1552), ("Glass", 1568), ("ForceField", 1584), ("Air", 1792), ("Water", 2048),
    ("Cardboard", 2304), ("Carpet", 2305), ("CeramicTiles", 2306), ("ClayRoofTiles", 2307), ("RoofShingles", 2308),
    ("Leather", 2309), ("Plaster", 2310), ("Rubber", 2311),
];

/// The first for one of Skidpad's is how that reads. Roblox's others are `"plain"`.
#[rustfmt::skip]
const PAIRS: [(&str, &str); 13] = [
    ("Plastic", "plain"), ("Asphalt", "tarmac"), ("Concrete", "concrete"), ("Pavement", "concrete"), ("Ground", "dirt"),
    ("Pebble", "gravel"), ("Sand", "sand"), ("Grass", "grass"), ("LeafyGrass", "grass"), ("Mud", "mud"), ("Snow", "snow"),
    ("Ice", "ice"), ("Glacier", "ice"),
];

/// How brightly Neon glows.
pub const NEON: f64 = 2.0;

/// Skidpad's name for one of Roblox's. Any other name stays.
pub fn own_material(name: &str) -> &str {
    let other = if MATERIALS.iter().any(|(known, _)| *known == name) { "plain" } else { name };
    PAIRS.iter().find(|(roblox, _)| *roblox == name).map_or(other, |(_, own)| own)
}

/// The other way round.
pub fn roblox_material(name: &str) -> &str {
    PAIRS.iter().find(|(_, own)| *own == name).map_or(name, |(roblox, _)| roblox)
}

/// About the density and friction that Roblox gives a material.
pub fn physics_of(material: &str) -> [f32; 2] {
    match material {
        "Metal" | "DiamondPlate" | "CorrodedMetal" => [7.85, 0.4],
        "Wood" | "WoodPlanks" => [0.35, 0.48],
        "Concrete" | "Asphalt" | "Brick" | "Pavement" | "Cobblestone" => [2.4, 0.7],
        "Marble" | "Granite" | "Slate" | "Rock" | "Basalt" | "Pebble" | "Foil" | "Glass" => [2.6, 0.4],
        "Grass" | "LeafyGrass" | "Ground" | "Mud" | "Snow" | "Ice" | "Glacier" => [0.9, 0.4],
        "Sand" => [1.6, 0.5],
        "Rubber" => [1.3, 1.5],
        "SmoothPlastic" => [0.7, 0.2],
        _ => [0.7, 0.3],
    }
}
