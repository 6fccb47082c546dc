//! The ready-made vehicles. Each is built by its example's own code, and arrives as an ordinary Model.

use std::rc::Rc;

use glam::Vec3;
use skidpad_core::classes::{Instance, Part};
use skidpad_core::scene::write_instances;
use skidpad_core::{CFrame, Class, InstanceId, Tree};
use skidpad_engine::{Engine, MemoryFiles, Options, Place};

use super::building::{parts_in, paste};
use super::document::Edited;
use super::picking::pick;
use super::workspace::Workspace;
use crate::session::Quiet;

/// Metres between a new vehicle and what is there already.
const ELBOW_ROOM: f32 = 1.0;

/// A vehicle goes on a Road that is within this many metres, facing along it.
const NEAR_A_ROAD: f32 = 80.0;

#[derive(Clone, Copy, Debug)]
pub struct Stock {
    pub name: &'static str,
    pub help: &'static str,
    example: &'static str,
    /// A module of the example's `shared` folder, and the arguments that come before the pose.
    builder: [&'static str; 2],
}

const fn stock(name: &'static str, help: &'static str, example: &'static str, builder: [&'static str; 2]) -> Stock {
    Stock { name, help, example, builder }
}

pub const STOCK: [Stock; 8] = [
    stock("Sports car", "Drives its rear wheels, and drifts", "drift", ["buildCar", "'Drifter',"]),
    stock("Hatchback", "Drives its front wheels, and forgives", "drift", ["buildCar", "'Hatchback',"]),
    stock("Racing car", "Light and stiff, with wings", "drift", ["buildCar", "'Prototype',"]),
    stock("Motorbike", "Leans into its turns", "garage", ["bike", ""]),
    stock("Tracked tank", "Turns on the spot", "garage", ["tank", ""]),
    stock("Speedboat", "Needs some Water", "boat", ["speedboat", ""]),
    stock("Aeroplane", "A light trainer, which stalls and glides", "airfield", ["buildAeroplane", "world,"]),
    stock("Light helicopter", "Hovers by itself", "airfield", ["buildHelicopter", "world,"]),
];

impl Stock {
    /// As the text of a scene, standing at the origin, with springs that suit that gravity.
    fn build(self, examples: &MemoryFiles, modules: &MemoryFiles, gravity: f32) -> Edited<String> {
        let [module, arguments] = self.builder;
        let main = format!("game.gravity = {gravity} require('@shared/{module}')({arguments} cframe.identity)");
        let shared = examples.iter().filter_map(|(path, bytes)| {
            let path = path.strip_prefix(self.example)?.strip_prefix('/').filter(|path| path.starts_with("shared/"))?;
            Some((path.to_owned(), bytes.to_vec()))
        });
        let files = MemoryFiles::from_iter(shared.chain([("server/main.luau".to_owned(), main.into_bytes())]));
        let options = Options { previewing: true, ..Options::default() };
        let run =
            Engine::start(&Place::from_files(self.name, files, modules.clone())?, Rc::new(Quiet::default()), options)?;
        let tree = run.tree();
        let model = tree.children(tree.world()).find(|&id| tree.class(id) == Class::Model && run.error_count() == 0);
        Ok(write_instances(&tree, &[model.ok_or_else(|| format!("the {} could not be built", self.name))?]))
    }
}

/// `spot`, or the first place to its right where a box of that size is clear of loose parts and spawns.
fn clear_spot(tree: &Tree, mut spot: Vec3, size: Vec3, own: InstanceId) -> Vec3 {
    let is_in_the_way = |&id: &InstanceId| {
        tree.is_a(id, Class::Part)
            && !tree.contains(own, id)
            && (!tree.get(id, Part::anchored) || tree.class(id) == Class::SpawnLocation)
    };
    let boxed = |id| {
        (
            tree.world_frame(id).position,
            tree.world_frame(id).half_bounds(tree.get(id, Part::size)) + size / 2.0 + ELBOW_ROOM,
        )
    };
    let mut boxes = Vec::from_iter(tree.descendants(tree.world()).filter(is_in_the_way).map(boxed));
    boxes.sort_by(|a, b| (a.0.x - a.1.x).total_cmp(&(b.0.x - b.1.x)));
    for (middle, reach) in boxes {
        if (spot - middle).abs().cmplt(reach).all() {
            spot.x = middle.x + reach.x;
        }
    }
    spot
}

impl Workspace {
    fn road_near(&self, spot: Vec3) -> Option<CFrame> {
        let landscape = self.landscape();
        let roads = landscape.solids().filter_map(|(id, _)| landscape.road(id));
        let nearest = roads.map(|road| road.frame_at(road.nearest(spot).0.into()).0);
        nearest
            .filter(|frame| frame.position.distance(spot) < NEAR_A_ROAD)
            .min_by(|a, b| a.position.distance(spot).total_cmp(&b.position.distance(spot)))
    }

    /// From far off, the middle of the view says little, and a vehicle is best where players arrive.
    fn spot_for_a_vehicle(&self) -> Vec3 {
        let (tree, spot) = (self.tree(), self.building_spot);
        let is_on_something =
            pick(self, spot + Vec3::Y * 0.5, Vec3::NEG_Y, |_| true).is_some_and(|hit| hit.distance < 1.0);
        let spawn = tree
            .descendants(tree.world())
            .find(|&id| tree.class(id) == Class::SpawnLocation)
            .filter(|_| !is_on_something);
        spawn.map_or(spot, |spawn| tree.world_frame(spawn) * (Vec3::NEG_Z * 9.0))
    }

    pub(super) fn insert_stock(&mut self, stock: Stock, parent: InstanceId) {
        let built = stock.build(&self.extras.examples, &self.extras.modules, self.gravity());
        let Some(text) = self.ok_or_report(built) else { return };
        let (gesture, spot) = (Some(self.gesture), self.spot_for_a_vehicle());
        let Some(&[model]) = self.edit(gesture, |tree| paste(tree, &text, parent)).as_deref() else { return };

        let tree = self.tree();
        let (middle, size) = tree.bounds(CFrame::IDENTITY, parts_in(&tree, &[model]));
        let on_road = self.road_near(spot).filter(|_| stock.example != "boat");
        let start = on_road.unwrap_or(CFrame::at(spot));
        let spot = clear_spot(&tree, start.position, size, model);
        let is_ground = |id| !tree.is_a(id, Class::Part) || tree.get(id, Part::anchored);
        let ground = pick(self, spot + Vec3::Y * 10.0, Vec3::NEG_Y, is_ground);
        let lacks_water = stock.example == "boat" && ground.is_none_or(|hit| tree.class(hit.part) != Class::Water);
        let goal =
            CFrame { position: ground.map_or(spot, |hit| hit.position), ..start } * CFrame::at(Vec3::Y * size.y / 2.0);
        drop(tree);

        self.selection = vec![model];
        self.edit(gesture, |tree| {
            tree.place(model, goal * CFrame::at(-middle.position) * tree.world_frame(model));
            tree.put(model, Instance::name, stock.name.into());
            Ok(())
        });
        self.wanted_view = Some((goal.position, 0.7 * size.length()));
        self.status = if lacks_water {
            "It is on dry land. Add part > Water makes a pool to drag it into"
        } else {
            "Press Play to start in its seat"
        }
        .into();
    }
}
