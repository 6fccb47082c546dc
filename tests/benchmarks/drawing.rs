//! What a frame of still parts costs the program, apart from the adapter's own work.
//!
//! `cargo bench --bench drawing`

use std::time::Instant;

use glam::{Vec3, vec3};
use skidpad_core::{CFrame, Class, Color, Limits, Shape, Tree};
use skidpad_render::{DrawList, Finish, Gpu, Offscreen, Quality, Renderer, Solid, Viewpoint};

const FRAMES: usize = 21;

fn main() {
    let gpu = Gpu::without_window().unwrap();
    let target = Offscreen::new(&gpu, [64, 36]);
    println!("parts  see-through  camera  draw calls  parts sent  median ms");
    for (count, see_through, step) in [(100, 0, 1.0), (10_000, 0, 1.0), (10_000, 1000, 0.0), (10_000, 1000, 1.0)] {
        let (mut list, mut ids) = (DrawList::default(), Tree::new(Limits::default()));
        for index in 0..count {
            let frame = CFrame::at(vec3((index % 100) as f32 * 3.0, 0.0, (index / 100) as f32 * -3.0));
            let color = Color { a: if index < see_through { 0.5 } else { 1.0 }, ..Color::rgb(0.6, 0.6, 0.6) };
            let solid = Solid {
                finish: Finish::Plain,
                shape: Shape::ALL[index % 5],
                mesh: None,
                frame,
                size: Vec3::ONE,
                color,
                surface: Vec3::X,
            };
            list.set((ids.add(Class::Part, None, &[], None).unwrap(), 0), solid);
        }
        let mut renderer = Renderer::new(&gpu, Offscreen::FORMAT, Quality::LOW);
        let mut frames = Vec::from_iter((0..FRAMES).map(|frame| {
            let viewpoint = Viewpoint { frame: CFrame::at(vec3(frame as f32 * step, 9.0, 20.0)), field_of_view: 1.0 };
            let started = Instant::now();
            let cost = renderer.draw(&gpu, &target.view(), &mut list, viewpoint);
            let time = started.elapsed();
            target.pixels(&gpu).unwrap();
            (time, cost)
        }));
        let last = frames[FRAMES - 1].1;
        frames.sort_by_key(|(time, _)| *time);
        let (camera, median) = (if step > 0.0 { "moving" } else { "still" }, frames[FRAMES / 2].0.as_secs_f64() * 1e3);
        println!(
            "{count:>5}  {see_through:>11}  {camera:>6}  {:>10}  {:>10}  {median:>9.2}",
            last.draw_calls, last.instances_sent
        );
    }
}
