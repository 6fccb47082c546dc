//! `skidpad import`.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::Vec3;
use skidpad_core::classes::{Environment, Game, Water};
use skidpad_core::scene::{Loader, Scene, write_world};
use skidpad_core::{CFrame, Class, InstanceId, Transcript, Tree};
use skidpad_engine::{Engine, MemoryFiles, Options, Place};
use skidpad_import::{Craft, Import, Purpose, Request};

use crate::Failure;
use crate::editor::STARTER_SCENE;
use crate::session::write_error;

const EARTH: f64 = 9.81;
/// Metres between it and what is there already.
const GAP: f32 = 2.0;

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A .glb, .gltf, .rbxm, .rbxmx, .rbxl or .rbxlx file
    file: PathBuf,
    /// A place's folder, which is made if it is not there
    #[arg(default_value = ".")]
    place: PathBuf,
    /// What to make of a glTF file: car, bike, boat, plane or track
    #[arg(long = "as", value_name = "KIND", value_parser = purpose)]
    purpose: Option<Purpose>,
    /// Scale a glTF file to this many metres from end to end
    #[arg(long, value_name = "M", value_parser = length, allow_negative_numbers = true)]
    length: Option<f32>,
}

fn purpose(text: &str) -> Result<Purpose, &'static str> {
    let craft = Craft::ALL.into_iter().find(|craft| format!("{craft:?}").eq_ignore_ascii_case(text));
    let track = text.eq_ignore_ascii_case("track").then_some(Purpose::Track);
    craft.map(Purpose::Vehicle).or(track).ok_or("expected car, bike, boat, plane or track")
}

fn length(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|metres| (0.1..=100_000.0).contains(metres)).ok_or("expected metres, from 0.1 to 100000")
}

fn load(tree: &mut Tree, scene: &Scene) -> Result<(), Failure> {
    let mut loader = Loader::default();
    loader.build(tree, None, &scene.instances, Some(tree.world()))?;
    loader.link(tree, None, None);
    // It keeps references to what scripts build.
    loader.finish(tree);
    Ok(())
}

/// Stands it on the ground of `around`, at the first free spot along X.
fn set_down(tree: &mut Tree, roots: &[InstanceId], around: &Engine) {
    let parts = roots.iter().flat_map(|&root| tree.subtree(root)).filter(|&id| tree.is_a(id, Class::Part));
    let (middle, size) = tree.bounds(CFrame::IDENTITY, Vec::from_iter(parts));
    let spot = around.query(|_, scene| {
        let spots = (0..200_u8).map(|step| {
            let above = Vec3::new(f32::from(step) * (size.x + GAP), 2000.0, -size.z / 2.0);
            let ground =
                scene.raycast(above, Vec3::NEG_Y, 4000.0, &|part| scene.blocks_walkers(part) && !scene.is_loose(part));
            let level =
                ground.map(|hit| hit.distance).into_iter().chain(scene.height_over_water(above)).reduce(f32::min);
            above.with_y(level.map_or(0.0, |distance| above.y - distance) + size.y / 2.0)
        });
        let is_free = |&spot: &Vec3| {
            let volume = skidpad_engine::Volume::Box { frame: CFrame::at(spot), size: size + GAP };
            scene.overlaps(volume, &|part| scene.is_loose(part)).is_empty()
        };
        spots.into_iter().find(is_free).unwrap_or_default()
    });
    let mut movers = roots.to_vec();
    while let Some(id) = movers.pop() {
        if tree.is_a(id, Class::Spatial) {
            tree.place(id, CFrame::at(spot - middle.position) * tree.world_frame(id));
        } else {
            movers.extend(tree.children(id));
        }
    }
}

/// The ground and the spawn of a new place, or for a boat a sea and a jetty.
fn furnish(tree: &mut Tree, purpose: Purpose) -> Result<(), Failure> {
    load(tree, &Scene::parse("the first scene", STARTER_SCENE)?)?;
    let (world, ground) = (tree.world(), tree.find_child(tree.world(), "Ground").unwrap_or_default());
    if purpose == Purpose::Vehicle(Craft::Boat) {
        tree.destroy(ground);
        let sea = tree.add_named(Class::Water, Some(world), "Sea")?;
        tree.put(sea, Water::size, Vec3::new(4000.0, 20.0, 4000.0));
        tree.place(sea, CFrame::at(Vec3::NEG_Y * 10.3));
    } else if purpose == Purpose::Track {
        tree.destroy(ground);
    }
    Ok(())
}

fn bring(args: &ImportArgs, place: &Place) -> Result<Import, Failure> {
    let (is_new, purpose) = (place.expect_runnable().is_err(), args.purpose.unwrap_or_default());
    let (mut tree, scene) = (Tree::new(place.settings.limits), place.scene()?.unwrap_or_default());
    let text = |tree: &Tree| write_world(tree, &|_| false, &scene).text;
    let preview = |tree: &Tree| {
        Engine::start(
            &place.with_scene(&text(tree)),
            Rc::new(Transcript::default()),
            Options { previewing: true, ..Options::default() },
        )
    };
    load(&mut tree, &scene)?;
    let gravity = preview(&tree).map(|engine| engine.tree().get(engine.tree().game(), Game::gravity))?;
    let request = Request { purpose, length: args.length, gravity: if is_new { EARTH } else { gravity } as f32 };
    let mut import = Import::read(&args.file, &args.place, request)?;
    if is_new && !import.is_place {
        furnish(&mut tree, purpose)?;
    }
    let around = preview(&tree)?;
    let roots = import.build(&mut tree)?;
    match roots.iter().copied().find(|&id| tree.class(id) == Class::Environment) {
        Some(own) if !is_new && !import.is_place => {
            let wanted = tree.get(own, Environment::gravity);
            import.notes.extend(
                (gravity != wanted).then(|| format!("The gravity here is {gravity}, and Roblox's is {wanted}.")),
            );
            tree.destroy(own);
        }
        None if is_new => {
            let environment = tree.add_named(Class::Environment, Some(tree.world()), "Environment")?;
            tree.put(environment, Environment::gravity, EARTH);
        }
        _ => {}
    }
    if !import.is_place && purpose != Purpose::Track {
        let alive = Vec::from_iter(roots.into_iter().filter(|&id| tree.is_alive(id)));
        set_down(&mut tree, &alive, &around);
    }
    import.save(place, || place.save_text(place.scene_path(), &text(&tree)))?;
    Ok(import)
}

pub fn import(args: &ImportArgs, modules: MemoryFiles) -> Result<(), Failure> {
    let made = Vec::from_iter(args.place.ancestors().take_while(|folder| !folder.exists() && *folder != Path::new("")));
    std::fs::create_dir_all(&args.place).map_err(|why| format!("cannot make {}: {why}", args.place.display()))?;
    let brought = Place::open(&args.place, modules).map_err(Failure::from).and_then(|place| bring(args, &place));
    let import = brought.inspect_err(|_| made.iter().for_each(|folder| drop(std::fs::remove_dir(folder))))?;
    write_error(format_args!("Added {} to the scene of {}.", args.file.display(), args.place.display()));
    import.notes.iter().for_each(|note| write_error(format_args!("{note}")));
    Ok(())
}
