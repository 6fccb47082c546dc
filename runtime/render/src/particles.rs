//! Puffs, sparks and ribbons. Each is given once, and the shader works out where it has got to, so a frame only copies them.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use skidpad_core::Color;
use skidpad_core::mesh::{Material, Picture};

use crate::Gpu;
use crate::materials::{Materials, Textures};

/// With more, no new ones are made.
pub const MOST_PARTICLES: usize = 40_000;

/// How something looks over its life.
#[derive(Clone, Copy)]
pub struct Fade {
    pub seconds: f32,
    /// When new and at the end. Their alpha is how solid it looks.
    pub colors: [Color; 2],
    pub emission: f32,
}

#[derive(Clone, Copy)]
pub struct Puff {
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// How fast it loses its speed, per second.
    pub drag: f32,
    pub sizes: [f32; 2],
    /// It is drawn out along the way that it goes, over this many seconds of that.
    pub streak: f32,
    /// Radians that its picture is turned by.
    pub turn: f32,
}

/// Matches `Particle` in `shaders/particle.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Particle {
    /// A puff's position, velocity, acceleration, and sizes and streak; or a ribbon's corners. Their fourth numbers are its
    /// birth, its seconds, its drag (or the birth of a ribbon's older edge), and its turn.
    shape: [Vec4; 4],
    colors: [Vec4; 2],
    /// Its emission, whether it is a ribbon, and whether it has a picture.
    manner: Vec4,
}

pub(crate) struct Batch {
    picture: Option<Arc<Picture>>,
    particles: Vec<Particle>,
}

#[derive(Default)]
pub struct Particles(Vec<Batch>);

impl Particles {
    pub fn len(&self) -> usize {
        self.0.iter().map(|batch| batch.particles.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn add(&mut self, picture: Option<&Arc<Picture>>, shape: [Vec4; 4], fade: Fade, is_ribbon: bool) {
        if self.len() >= MOST_PARTICLES || fade.seconds <= 0.0 {
            return;
        }
        let known = self.0.iter().position(|batch| batch.picture.as_ref().map(Arc::as_ptr) == picture.map(Arc::as_ptr));
        let index = known.unwrap_or_else(|| {
            self.0.push(Batch { picture: picture.cloned(), particles: Vec::new() });
            self.0.len() - 1
        });
        let colors = fade.colors.map(|color| Vec3::from(color.to_linear()).extend(color.a.min(1.0)));
        let manner = Vec4::new(fade.emission, is_ribbon.into(), picture.is_some().into(), 0.0);
        self.0[index].particles.push(Particle { shape, colors, manner });
    }

    /// `birth` is on the clock of [`DrawList::seconds`](crate::DrawList::seconds).
    pub fn add_puff(&mut self, birth: f32, puff: Puff, fade: Fade, picture: Option<&Arc<Picture>>) {
        let looks = Vec4::new(puff.sizes[0], puff.sizes[1], puff.streak, puff.turn);
        let shape = [
            puff.position.extend(birth),
            puff.velocity.extend(fade.seconds),
            puff.acceleration.extend(puff.drag),
            looks,
        ];
        self.add(picture, shape, fade, false);
    }

    /// A stretch of ribbon between an older edge and a newer, each with its birth and its two ends.
    pub fn add_ribbon(&mut self, [(then, old), (now, new)]: [(f32, [Vec3; 2]); 2], fade: Fade) {
        self.add(
            None,
            [new[0].extend(now), new[1].extend(fade.seconds), old[0].extend(then), old[1].extend(0.0)],
            fade,
            true,
        );
    }

    /// Keeps only those that are alive at that time.
    pub fn keep_living(&mut self, seconds: f32) {
        self.0.retain_mut(|batch| {
            batch.particles.retain(|particle| (0.0..particle.shape[1].w).contains(&(seconds - particle.shape[0].w)));
            !batch.particles.is_empty()
        });
    }
}

/// The GPU's copy.
#[derive(Default)]
pub(crate) struct ParticleBuffers {
    buffer: Option<wgpu::Buffer>,
    /// Each batch's picture, its binding, and how many it has.
    batches: Vec<(Option<Arc<Picture>>, wgpu::BindGroup, u32)>,
}

impl ParticleBuffers {
    pub fn upload(&mut self, gpu: &Gpu, materials: &Materials, particles: &Particles) {
        let (mut before, mut offset) = (std::mem::take(&mut self.batches), 0);
        for Batch { picture, particles } in &particles.0 {
            let known =
                before.iter().position(|(own, ..)| own.as_ref().map(Arc::as_ptr) == picture.as_ref().map(Arc::as_ptr));
            let group = known.map(|index| before.swap_remove(index).1).unwrap_or_else(|| {
                let pictures = [picture.clone(), None, None, None];
                let material = Material {
                    roughness: 1.0,
                    metallic: 0.0,
                    emission: Vec3::ZERO,
                    cutoff: 0.0,
                    is_blended: true,
                    pictures,
                };
                materials.bind(gpu, &material, &mut Textures::default())
            });
            let buffer = self
                .buffer
                .get_or_insert_with(|| gpu.buffer(MOST_PARTICLES * size_of::<Particle>(), wgpu::BufferUsages::VERTEX));
            gpu.queue.write_buffer(buffer, offset, bytemuck::cast_slice(particles));
            offset += size_of_val(&particles[..]) as u64;
            self.batches.push((picture.clone(), group, particles.len() as u32));
        }
    }

    /// Returns the number of calls.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) -> usize {
        let mut offset = 0;
        for ((_, group, count), buffer) in self.batches.iter().zip(self.buffer.iter().cycle()) {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(3, group, &[]);
            pass.set_vertex_buffer(0, buffer.slice(offset..));
            pass.draw(0..4, 0..*count);
            offset += u64::from(*count) * size_of::<Particle>() as u64;
        }
        self.batches.len()
    }
}
