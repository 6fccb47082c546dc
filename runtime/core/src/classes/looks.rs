//! The sky, lamps, and models from files.

use super::prelude::*;
use super::{Instance, Part};

crate::value::choice! {
    /// What a MeshPart collides as.
    Collision { Box = "box", Hull = "hull", Triangles = "triangles" }
}

class! {
    /// A part that looks like a glTF model, stretched to its `size`. It weighs and floats like its `shape`. Its
    /// `color`, `roughness` and `metallic` multiply the model's.
    MeshPart: Part {
        defaults {
            Part::color = Color::rgb(1.0, 1.0, 1.0);
            Part::roughness = 1.0;
            Part::metallic = 1.0;
        }
        stored {
            /// A `.glb` or `.gltf` file, such as `"res://models/body.glb"`. Given to `add` without a `size`, it sets that.
            mesh: Text [TEXT] = "".into();
            /// `"box"` is its plain `shape`, and `"hull"` wraps the model. `"triangles"` is exact, but is a hull while loose.
            collision: Collision [Type::Choice(Collision::WORDS)] = Collision::Hull;
            /// The name of the one node of that file that it shows, or `"node#material"` for a piece of that. Empty shows all.
            node: Text [TEXT] = "".into();
        }
        live {
            /// The size of the model in its file.
            meshSize: VECTOR;
            /// Where the middle of that box is in the file.
            meshCenter: VECTOR;
        }
    }
}

class! {
    /// The sky and the sun. The newest one in the world counts.
    Lighting: Instance {
        stored {
            /// Hours. The sun rises over +X at 6 and sets at 18.
            timeOfDay: f64 [between(0.0, 24.0)] = 10.0;
            /// Multiplies the light of the sun and the moon.
            brightness: f64 [between(0.0, 10.0)] = 1.0;
            /// The share of the sky that has clouds.
            clouds: f64 [SHARE] = 0.35;
            /// Half of the view is lost to fog over this many metres.
            fogDistance: f64 [between(1.0, 1e6)] = 1500.0;
            /// Tints the fog, which is otherwise the colour of the horizon.
            fogColor: Color [COLOR] = Color::rgb(1.0, 1.0, 1.0);
        }
    }
}

class! {
    /// Shines from the part or attachment that it is in. It casts no shadows.
    Light: Instance [engine_only] {
        stored {
            /// Whether it shines.
            enabled: bool [BOOL] = true;
            /// Its colour.
            color: Color [COLOR] = Color::rgb(1.0, 0.95, 0.85);
            /// At 1 it is as bright as the sun, a quarter of its range away.
            brightness: f64 [between(0.0, 1000.0)] = 1.0;
            /// How far it reaches, in metres.
            range: f64 [between(0.01, 10_000.0)] = 16.0;
        }
    }
}

class! {
    /// A light that shines all around.
    PointLight: Light {}
}

class! {
    /// A light that shines out of its holder's front.
    SpotLight: Light {
        stored {
            /// The width of its beam, in degrees.
            beamAngle: f64 [between(1.0, 180.0)] = 60.0;
        }
    }
}
