//! Turns a draw list into pixels. It knows nothing of places, ticks or windows.

mod camera;
mod draw_list;
mod gpu;
mod ground;
mod instances;
mod light;
mod materials;
mod meshes;
mod particles;
mod pipelines;
mod renderer;
mod seas;

pub use camera::Viewpoint;
pub use draw_list::{DrawList, Dress, Finish, Key, Mark, Solid};
pub use gpu::{Gpu, GpuError, Offscreen};
pub use ground::roughness_of;
pub use light::{Lamp, Sky};
pub use particles::{Fade, MOST_PARTICLES, Particles, Puff};
pub use renderer::{FrameCost, Quality, Renderer};
