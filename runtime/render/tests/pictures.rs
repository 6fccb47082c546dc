//! Small pictures of small scenes, each judged by a few pixels.

use glam::{Vec3, vec3};
use skidpad_core::{CFrame, Class, Color, Limits, Shape, Tree, look_rotation};
use skidpad_render::{DrawList, Finish, FrameCost, Gpu, Lamp, Mark, Offscreen, Quality, Renderer, Solid, Viewpoint};

const SIDE: u32 = 128;
/// The camera looks straight down from here, and sees 32 m of the ground each way: 4 pixels a metre.
const EYE: Vec3 = vec3(0.0, 40.0, 0.0);
const WHITE: Color = Color::rgb(0.8, 0.8, 0.8);

struct Studio {
    gpu: Gpu,
    renderer: Renderer,
    list: DrawList,
    ids: Tree,
    eye: Vec3,
    cost: FrameCost,
}

struct Shot(Vec<u8>);

impl Shot {
    /// The colour over that point of the ground.
    fn at(&self, x: f32, z: f32) -> [i32; 3] {
        let [column, row] = [x, z].map(|metres| ((metres + 16.0) * 4.0) as usize);
        [0, 1, 2].map(|channel| self.0[(row * SIDE as usize + column) * 3 + channel].into())
    }
}

/// Runs a test at both qualities, over a white floor.
fn in_studio(test: fn(&mut Studio)) {
    for quality in [Quality::LOW, Quality::FULL] {
        let gpu = Gpu::without_window().expect("tests/run installs a software adapter");
        let (renderer, ids) = (Renderer::new(&gpu, Offscreen::FORMAT, quality), Tree::new(Limits::default()));
        let mut studio = Studio { gpu, renderer, list: DrawList::default(), ids, eye: EYE, cost: FrameCost::default() };
        studio.add(block(vec3(0.0, -0.5, 0.0), vec3(50.0, 1.0, 50.0), WHITE));
        test(&mut studio);
    }
}

fn block(position: Vec3, size: Vec3, color: Color) -> Solid {
    Solid {
        finish: Finish::Plain,
        shape: Shape::Block,
        mesh: None,
        frame: CFrame::at(position),
        size,
        color,
        surface: Vec3::X,
    }
}

impl Studio {
    fn add(&mut self, solid: Solid) {
        self.list.set((self.ids.add(Class::Part, None, &[], None).unwrap(), 0), solid);
    }

    fn shoot(&mut self) -> Shot {
        let frame = CFrame::new(self.eye, look_rotation(Vec3::NEG_Y, Vec3::NEG_Z));
        let (target, viewpoint) =
            (Offscreen::new(&self.gpu, [SIDE; 2]), Viewpoint { frame, field_of_view: 2.0 * 0.4_f32.atan() });
        self.cost = self.renderer.draw(&self.gpu, &target.view(), &mut self.list, viewpoint);
        Shot(target.pixels(&self.gpu).unwrap())
    }
}

#[test]
fn a_shadow_falls_away_from_the_sun_and_holds_still() {
    in_studio(|studio| {
        studio.add(block(vec3(0.0, 3.0, 0.0), vec3(3.0, 6.0, 3.0), WHITE));
        let morning = studio.shoot();
        let is_shaded = |shot: &Shot, x: f32| shot.at(x, -3.5)[0] < shot.at(0.0, 9.0)[0] - 50;
        assert!(is_shaded(&morning, -4.0) && !is_shaded(&morning, 4.0));
        // One pixel's worth, so the ground's picture should only shift.
        studio.eye.x += 0.25;
        let shifted = studio.shoot();
        let edge = (0..20).map(|step| -8.0 + step as f32 / 4.0);
        assert!(edge.into_iter().all(|x| (morning.at(x, -4.0)[0] - shifted.at(x - 0.25, -4.0)[0]).abs() <= 3));
        (studio.eye, studio.list.sky.time_of_day) = (EYE, 14.0);
        let afternoon = studio.shoot();
        assert!(!is_shaded(&afternoon, -4.0) && is_shaded(&afternoon, 4.0));
    });
}

#[test]
fn the_nearer_pane_is_drawn_over_the_further_whatever_their_order() {
    in_studio(|studio| {
        let [red, blue] = [Color::rgb(1.0, 0.0, 0.0), Color::rgb(0.0, 0.0, 1.0)].map(|color| Color { a: 0.6, ..color });
        for (x, height, color) in [(-4.0, 2.0, red), (-4.0, 1.0, blue), (4.0, 1.0, red), (4.0, 2.0, blue)] {
            studio.add(block(vec3(x, height, 0.0), vec3(4.0, 0.1, 4.0), color));
        }
        let shot = studio.shoot();
        let (left, right) = (shot.at(-4.0, 0.0), shot.at(4.0, 0.0));
        assert!(left[0] > left[2] + 50 && right[2] > right[0] + 50 && left[2] > left[1] + 30, "{left:?} {right:?}");
    });
}

#[test]
fn water_hides_more_the_deeper_it_is_and_moves() {
    in_studio(|studio| {
        let lake = block(vec3(0.0, 5.0, 0.0), vec3(60.0, 10.0, 60.0), Color::rgb(0.1, 0.35, 0.6));
        studio.add(Solid { finish: Finish::Water, ..lake });
        for (x, top) in [(-6.0, 11.0), (0.0, 9.2), (6.0, 6.0)] {
            studio.add(block(vec3(x, top - 0.1, 0.0), vec3(3.0, 0.2, 3.0), Color::rgb(1.0, 0.0, 0.0)));
        }
        let before = studio.shoot();
        let reds =
            [before.at(-8.0, 0.0), before.at(0.0, 0.0), before.at(7.0, 0.0), before.at(0.0, 10.0)].map(|[red, ..]| red);
        assert!(reds.windows(2).all(|pair| pair[0] > pair[1] + 15) && before.at(0.0, 10.0)[2] > 120, "{reds:?}");
        studio.list.seconds += 0.7;
        let after = studio.shoot();
        assert!(
            before.0.iter().zip(&after.0).filter(|(a, b)| a != b).count() > 10_000
                && before.at(-8.0, 0.0) == after.at(-8.0, 0.0)
        );
    });
}

#[test]
fn at_night_lamps_and_glowing_parts_stand_out() {
    in_studio(|studio| {
        studio.list.sky.time_of_day = 0.0;
        let spot = Lamp {
            position: vec3(-8.0, 5.0, 0.0),
            range: 20.0,
            light: Vec3::X,
            bright_to: 0.95,
            direction: Vec3::NEG_Y,
            dark_from: 0.9,
        };
        studio.list.lamps = vec![
            spot,
            Lamp {
                position: vec3(10.0, 2.0, 0.0),
                range: 8.0,
                light: Vec3::Y,
                bright_to: -2.0,
                dark_from: -3.0,
                ..spot
            },
        ];
        studio.add(Solid { surface: vec3(1.0, 0.0, 1.0), ..block(vec3(0.0, 0.1, 10.0), Vec3::splat(2.0), WHITE) });
        let shot = studio.shoot();
        assert!(
            shot.at(-8.0, 0.0)[0] > 150
                && shot.at(-8.0, 3.5)[0] < 80
                && shot.at(10.0, 1.0)[1] > 150
                && shot.at(0.0, 10.0)[0] > 190
        );
    });
}

#[test]
fn a_mark_fades() {
    in_studio(|studio| {
        let frame = CFrame::at(Vec3::Y * 0.01);
        studio.list.add_mark(Mark {
            frame,
            width: 2.0,
            length: 2.0,
            color: Color::rgb(0.0, 0.0, 0.0),
            seconds: 10.0,
            spread: 0.0,
        });
        let greys = [0.0, 5.0, 10.0].map(|seconds| {
            studio.list.seconds = seconds;
            studio.shoot().at(0.0, 0.0)[0]
        });
        assert!(greys[0] < 60 && (90..150).contains(&greys[1]) && greys[2] > 180, "{greys:?}");
    });
}

#[test]
fn still_parts_take_few_calls_and_are_sent_once() {
    in_studio(|studio| {
        for index in 0..1000 {
            let color = Color { a: if index % 2 == 0 { 1.0 } else { 0.5 }, ..WHITE };
            let size = Vec3::splat(if index % 3 == 0 { 7.0 } else { 0.5 });
            studio.add(Solid {
                shape: Shape::ALL[index % 5],
                ..block(vec3(100.0 + index as f32, 0.0, 0.0), size, color)
            });
        }
        studio.shoot();
        studio.shoot();
        assert!(studio.cost.draw_calls <= 50 && studio.cost.instances_sent == 0, "{:?}", studio.cost);
    });
}
